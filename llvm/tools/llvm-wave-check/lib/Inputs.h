//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Everything that one run starts from: what a seed chooses, or a launch gives.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H

#include "Geometry.h"
#include "InputSpace.h"
#include "WaveTarget.h"
#include "WaveValue.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>

namespace llvm {
class Argument;

namespace wavecheck {
struct Launch;

/// How much of a grid runs.
enum class Extent { Wave, Group, Grid };

/// Two versions of a function are compared by running them on one Inputs.
class Inputs {
public:
  /// One work-group of a kernel, or with \p OneWave one of its waves. Any other
  /// function has only one wave.
  Inputs(const InputSpace &Space, uint64_t Seed, bool OneWave = false);
  /// The whole grid of \p Given. The seed decides only what that leaves open.
  Inputs(const InputSpace &Space, uint64_t Seed, const Launch &Given);

  WaveTarget Target;
  Extent Scope;
  Geometry Grid;
  /// The wave that runs, or one of those.
  WavePlace Place;
  SmallVector<WaveValue> Arguments;
  const Launch *Given = nullptr;

  /// A number that only the seed, \p A and \p B decide.
  uint64_t hash(uint64_t A, uint64_t B) const;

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
  /// each comparison, and never end a loop. Seeds take these in turn. A run of
  /// one wave leaves out the last two, which suit the kernels of libraries.
  enum class Family {
    Tiny,
    Small,
    Thresholds,
    LaneNumbers,
    MostlyEqual,
    Mixed,
    OneSize,
    Ascending,
  };
  static constexpr unsigned NumWaveFamilies = 6, NumFamilies = 8;

  const InputSpace &Space;
  Family Kind;
  uint64_t Key;
  uint64_t Draws = 0;
  /// The chosen bytes of each aligned word.
  DenseMap<uint64_t, std::array<std::optional<uint8_t>, 4>> Image;
  StringMap<unsigned> Variables;

  uint64_t draw(uint64_t Bound);
  APInt chooseInteger(unsigned Width, uint64_t Where) const;
  APInt chooseScalar(Type *Ty, unsigned Width, uint64_t Where) const;
  Dim3 chooseGroupSize();
  void choosePlace();
  void chooseLanes();
  WaveValue chooseArgument(const Argument &A);
  std::optional<uint8_t> knownByte(uint64_t Address) const;
  void write(uint64_t Address, const APInt &Bits);

  // In KernelSegments.cpp.
  void layOutKernelArguments();
  void layOutDispatch();
};

/// What the pointer argument \p A points to. Each has a buffer of its own, in
/// case it is noalias.
APInt bufferOf(const Argument &A, unsigned Width, uint64_t Offset = 0);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTS_H
