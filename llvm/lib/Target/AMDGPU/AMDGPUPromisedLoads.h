//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// If all lanes promise that they load the same value, one lane's address will
/// do, though the addresses may differ. The load can then be a scalar one.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPROMISEDLOADS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPROMISEDLOADS_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Function;
class IntrinsicInst;

namespace AMDGPU {
class StrictUniformity;

/// Give the first lane's address to each load in \p F that only calls of
/// readanylane use, other than those in \p Unneeded. This only adds uniform
/// values, so \p SU stays true. Return true if anything changed.
bool scalarizePromisedLoads(Function &F, const StrictUniformity &SU,
                            ArrayRef<IntrinsicInst *> Unneeded);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPROMISEDLOADS_H
