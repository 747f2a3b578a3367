//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The intrinsics whose result can be uniform though some arguments are not.
/// IR, SelectionDAG and MIR all ask here, so that they agree.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

/// Return the arguments of the intrinsic \p IID of which any one, if it is
/// uniform, makes the result uniform. If there are some, the result is
/// divergent otherwise, whatever isIntrinsicSourceOfDivergence says.
SmallVector<unsigned, 2> getUniformityDecidingArgs(unsigned IID,
                                                   const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H
