//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The intrinsics whose uniformity depends on one argument alone. IR,
/// SelectionDAG and MIR all ask here, so that they agree.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H

#include <optional>

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

/// Return the argument of the intrinsic \p IID that is uniform exactly when the
/// result is, if there is one. This overrides isIntrinsicSourceOfDivergence.
std::optional<unsigned> getUniformityDecidingArg(unsigned IID,
                                                 const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYRULES_H
