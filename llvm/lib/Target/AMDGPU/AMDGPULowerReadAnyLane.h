//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prepares calls of llvm.amdgcn.readanylane for instruction selection, which
/// only handles scalars of 32 and 64 bits.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULOWERREADANYLANE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULOWERREADANYLANE_H

namespace llvm {
class Function;

namespace AMDGPU {

/// Lower the calls of the intrinsic in \p F, where that is needed.
/// Return true if anything changed.
bool lowerReadAnyLane(Function &F);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULOWERREADANYLANE_H
