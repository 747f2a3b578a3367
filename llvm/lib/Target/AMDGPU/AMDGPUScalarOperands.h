//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Some operands have to be in SGPRs. If one is in a VGPR, its instruction is
/// put in a waterfall loop, which runs once for each value that the lanes hold.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALAROPERANDS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALAROPERANDS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Function;
class Instruction;
class Use;

namespace AMDGPU {
class StrictUniformity;

/// Return the operands of \p I that cause a waterfall loop if they are in
/// VGPRs.
SmallVector<Use *, 2> getScalarOperands(Instruction &I);

/// Return the uses in \p F by which a uniform value that may be in a VGPR
/// reaches such an operand.
SmallVector<Use *> findUniformsInVGPRs(Function &F, const StrictUniformity &SU);

/// Make \p U, which is uniform, use a copy in SGPRs.
void moveToSGPR(Use &U);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSCALAROPERANDS_H
