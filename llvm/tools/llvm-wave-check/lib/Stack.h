//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The private memory of one wave. As on the hardware, an object has the same
/// address in all lanes, and each lane has its own bytes there.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_STACK_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_STACK_H

#include "Cell.h"
#include "RunStatus.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Alignment.h"
#include <cstdint>
#include <vector>

namespace llvm::wavecheck {

class Stack {
public:
  /// Unoptimized code keeps every variable here, and most are the same in all
  /// lanes. So the lanes share one copy of an object until they store apart.
  struct Object {
    /// A flat address.
    uint64_t Address;
    uint64_t Size;
    /// The lanes that can use it.
    LaneSet Owners;
    std::vector<Cell> Cells;

    bool isShared() const { return Cells.size() == Size; }
    Cell *at(uint64_t Where, unsigned Lane) {
      return Cells.data() + (isShared() ? 0 : Lane * Size) + (Where - Address);
    }
  };

  Stack(unsigned NumLanes, RunStatus &Status)
      : NumLanes(NumLanes), Status(Status) {}

  /// Starts the frame of a function that \p Lanes call.
  void push(LaneSet Lanes) { Frames.push_back({Objects.size(), Lanes}); }
  void pop();

  /// Makes an undef object in the top frame, and returns its flat address.
  uint64_t allocate(uint64_t Size, Align Alignment);
  /// Makes the object at \p Address undef again in \p Lanes.
  void forget(uint64_t Address, LaneSet Lanes);
  /// The object that has these bytes, if there is one.
  Object *find(uint64_t Address, uint64_t Size);
  /// Gives each lane a copy of its own.
  void separate(Object &O) const;

private:
  struct Frame {
    size_t FirstObject;
    LaneSet Lanes;
  };

  unsigned NumLanes;
  RunStatus &Status;
  /// In the order of their addresses.
  std::vector<Object> Objects;
  SmallVector<Frame> Frames;
  size_t LastFound = 0;

  uint64_t bytesFor(uint64_t Size) const {
    return Size * NumLanes * sizeof(Cell);
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_STACK_H
