//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With ADD_TID_ENABLE in its descriptor, a buffer instruction adds the lane's
/// id to the index. Each lane then reads an element of its own, though all
/// operands are uniform.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H

namespace llvm {
class Instruction;

namespace AMDGPU {

/// Return true if \p I loads through a buffer descriptor that is built in its
/// function, and in which ADD_TID_ENABLE may be set.
bool isPerLaneBufferLoad(const Instruction &I);

/// Return true if \p I loads through a descriptor whose bit cannot be seen.
bool isUnknownBufferLoad(const Instruction &I);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H
