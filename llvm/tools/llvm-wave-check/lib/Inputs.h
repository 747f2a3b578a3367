//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Everything that one run starts from, as a function of a seed.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H

#include "WaveTarget.h"
#include "WaveValue.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <optional>

namespace llvm {
class Argument;
class Function;

namespace wavecheck {

using Dim3 = std::array<unsigned, 3>;
constexpr unsigned MaxGroupSize = 1024;

/// What is the same in all runs of a function.
struct InputSpace {
  const Function *F;
  WaveTarget Target;
  std::optional<Dim3> FixedGroupSize;
  unsigned MinItems = 1, MaxItems = MaxGroupSize;
  Dim3 MaxGroups;
  /// F, and each function that it may call directly or through others.
  SmallVector<const Function *> Functions;
  /// The constants that these compare values with.
  SmallVector<uint64_t> Thresholds;

  /// \p GroupSize applies unless \p F requires a size of its own.
  static Expected<InputSpace> create(const Function &F, WaveTarget Target,
                                     std::optional<Dim3> GroupSize);
};

/// Two versions of a function are compared by running them on one Inputs.
class Inputs {
public:
  Inputs(const InputSpace &Space, uint64_t Seed);

  WaveTarget Target;
  /// The work-group that runs, which may be smaller than fullGroupSize().
  Dim3 GroupSize, GroupId;
  /// Which wave of its work-group this is.
  unsigned WaveIndex;
  LaneSet Active;
  SmallVector<WaveValue> Arguments;

  /// The size that the launch asked for.
  const Dim3 &fullGroupSize() const { return FullSize; }
  unsigned workItemId(unsigned Lane, unsigned Dimension) const;

  /// Memory is unbounded, so its contents are chosen when they are first read,
  /// to suit the type \p Ty that they are read as. Later calls do not change
  /// bytes that have been chosen.
  void chooseMemory(uint64_t Address, Type *Ty, unsigned Width);
  uint8_t initialByte(uint64_t Address);

  /// The flat address of a variable that the host or the caller can see, unless
  /// there is no room. \p IsLocal puts it in local memory.
  std::optional<uint64_t> variableAddress(StringRef Name, bool IsLocal);
  /// The name of such a variable, or an empty string if none is at \p Address.
  StringRef variableAt(uint64_t Address) const;

private:
  /// Values that are all wide and random would send every lane the same way at
  /// each comparison, and never end a loop. Seeds take these in turn.
  enum class Family {
    Tiny,
    Small,
    Thresholds,
    LaneNumbers,
    MostlyEqual,
    Mixed
  };
  static constexpr unsigned NumFamilies = 6;

  const InputSpace &Space;
  Family Kind;
  uint64_t Key;
  uint64_t Draws = 0;
  DenseMap<uint64_t, uint8_t> Image;
  StringMap<unsigned> Variables;
  Dim3 FullSize;

  uint64_t hash(uint64_t A, uint64_t B) const;
  uint64_t draw(uint64_t Bound);

  APInt chooseInteger(unsigned Width, uint64_t Place) const;
  APInt chooseScalar(Type *Ty, unsigned Width, uint64_t Place) const;
  void chooseGroup();
  void cutGroup();
  void chooseLanes();
  WaveValue chooseArgument(const Argument &A);
  void layOutKernelArguments();
  void layOutDispatch();
  void write(uint64_t Address, const APInt &Bits);
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H
