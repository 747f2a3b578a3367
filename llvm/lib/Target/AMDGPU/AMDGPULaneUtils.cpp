//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneUtils.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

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

bool AMDGPU::mayStopLanes(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->isInlineAsm())
    return false;
  Intrinsic::ID IID = Call->getIntrinsicID();
  if (IID == Intrinsic::amdgcn_kill || IID == Intrinsic::amdgcn_wqm_demote)
    return true;
  // A callee may hold one of those, if a shader can get here.
  return !I.willReturn() && I.mayWriteToMemory() &&
         !isKernel(I.getFunction()->getCallingConv()) &&
         I.getModule()->getTargetTriple().getOS() != Triple::AMDHSA;
}
