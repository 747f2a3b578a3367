//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

bool AMDGPU::mayEnableInactiveLanes(const Function &F) {
  // A pixel shader has helper lanes for derivatives.
  if (F.getCallingConv() == CallingConv::AMDGPU_PS ||
      F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave)
    return true;

  return any_of(instructions(F), [](const Instruction &I) {
    const auto *II = dyn_cast<IntrinsicInst>(&I);
    switch (II ? II->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::amdgcn_init_whole_wave:
    case Intrinsic::amdgcn_set_inactive:
    case Intrinsic::amdgcn_set_inactive_chain_arg:
    case Intrinsic::amdgcn_softwqm:
    case Intrinsic::amdgcn_strict_wqm:
    case Intrinsic::amdgcn_strict_wwm:
    case Intrinsic::amdgcn_wqm:
    case Intrinsic::amdgcn_wwm:
      return true;
    default:
      return false;
    }
  });
}
