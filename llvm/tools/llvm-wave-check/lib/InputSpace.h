//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The inputs that a function allows, and those that are worth trying.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTSPACE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTSPACE_H

#include "Geometry.h"
#include "WaveTarget.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>

namespace llvm {
class Function;

namespace wavecheck {

bool isKernel(const Function &F);

/// What is the same in all runs of a function.
struct InputSpace {
  const Function *F;
  WaveTarget Target;
  std::optional<Dim3> FixedGroupSize;
  unsigned MinItems = 1, MaxItems = MaxGroupSize;
  Dim3 MaxGroups;
  bool AllowsPartialGroups;
  /// F, and each function that it names directly or through others.
  SmallVector<const Function *> Functions;
  /// The constants that these compare values with.
  SmallVector<uint64_t> Thresholds;

  /// \p GroupSize applies unless \p F requires a size of its own.
  static Expected<InputSpace> create(const Function &F, WaveTarget Target,
                                     std::optional<Dim3> GroupSize);
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INPUTSPACE_H
