//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Helpers for IR transforms that reason about the lanes of a wave.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULANEUTILS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULANEUTILS_H

#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm {
class Function;
class GCNSubtarget;
class Instruction;

namespace AMDGPU {

/// Return false if the uniform \p V only reaches instructions in which each
/// lane uses its own copy, and that are as well off with it in a VGPR.
bool hasScalarUser(const Instruction &V, const GCNSubtarget &ST,
                   const UniformityInfo &UI);

/// Return true if fewer lanes may be enabled after \p I than before it, with no
/// branch to show for it.
bool mayStopLanes(const Instruction &I);

/// Return true if some code in \p F may run with lanes enabled that are not
/// active in IR, for whole-wave or whole-quad mode. Which instructions do is
/// only decided after selection, from their users.
bool mayEnableInactiveLanes(const Function &F);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULANEUTILS_H
