//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One call of a function: its registers, and where each lane is.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FRAME_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FRAME_H

#include "Routine.h"
#include "WaveValue.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <cstdint>
#include <vector>

namespace llvm::wavecheck {

/// A lane that waits keeps its values while the others go on, which is how
/// lanes come out of a loop with those of different iterations.
struct Register {
  WaveValue Value;
  /// The lanes that may still read it.
  LaneSet Holders;
  /// Whether Value has the shape of the register's type.
  bool IsReady = false;

  /// Whether \p Lanes may put one value there for all.
  bool canShare(LaneSet Lanes) const { return Lanes.covers(Holders); }

  /// Prepares for \p Lanes to write: one value for all if \p Shared, which
  /// canShare must allow, or one for each of \p NumLanes.
  WaveValue &open(LaneSet Lanes, bool Shared, unsigned NumLanes) {
    if (Shared)
      Value.share();
    else
      Value.separate(NumLanes, Holders.without(Lanes));
    Holders = Holders.with(Lanes);
    return Value;
  }

  void assign(const WaveValue &From, LaneSet Lanes, unsigned NumLanes) {
    open(Lanes, From.isShared() && canShare(Lanes), NumLanes);
    for (unsigned Lane : Value.distinct(Lanes))
      Value.set(Lane, From[Lane]);
  }
};

struct Frame {
  const Routine *Code;
  /// The lanes that made the call.
  LaneSet Callers;
  std::vector<Register> Registers;
  uint64_t HeldBytes = 0;

  /// The lanes at each position of the routine's order, other than the active.
  SmallVector<LaneSet> Waiting;
  std::array<const BasicBlock *, MaxLanes> CameFrom = {};
  /// No lane waits before this position.
  unsigned Position = 0;
  /// Empty between blocks.
  LaneSet Active;
  const Routine::Step *Next = nullptr;
  /// While Next is a call, the active lanes that have made it. They may have
  /// different callees.
  LaneSet Called;

  Frame(const Routine &Code, LaneSet Callers)
      : Code(&Code), Callers(Callers), Registers(Code.Registers.size()),
        Waiting(Code.FirstSteps.size()) {
    Waiting[0] = Callers;
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FRAME_H
