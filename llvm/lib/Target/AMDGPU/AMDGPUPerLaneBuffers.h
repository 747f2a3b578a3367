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
/// Whether the bit is known to be clear is decided on IR. The flag MONoAddTid
/// carries the answer to SelectionDAG and MIR.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H

namespace llvm {
class GCNSubtarget;
class Instruction;
class MachineInstr;
class SDNode;

namespace AMDGPU {

/// Return true if \p I is a buffer load that heeds ADD_TID_ENABLE, and the bit
/// is known to be clear.
bool isBufferLoadWithoutAddTid(const Instruction &I);

/// Return true for a buffer load whose descriptor may have ADD_TID_ENABLE.
/// @{
bool isPerLaneBufferLoad(const Instruction &I, const GCNSubtarget &ST);
bool isPerLaneBufferLoad(const SDNode &N, const GCNSubtarget &ST);
bool isPerLaneBufferLoad(const MachineInstr &MI, const GCNSubtarget &ST);
/// @}

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPERLANEBUFFERS_H
