//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneUtils.h"
#include "GCNSubtarget.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ThreadExits.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Return true if \p I has a vector form that takes any operand from a VGPR.
static bool isLanewise(const Instruction &I) {
  const auto *II = dyn_cast<IntrinsicInst>(&I);
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, FreezeInst,
             SelectInst, PHINode>(I) ||
         (II && isTriviallyVectorizable(II->getIntrinsicID()));
}

bool AMDGPU::hasScalarUser(const Instruction &V, const GCNSubtarget &ST,
                           const UniformityInfo &UI) {
  constexpr unsigned MaxValues = 32;
  SmallSetVector<const Instruction *, 8> Values;
  Values.insert(&V);
  for (unsigned Idx = 0; Idx != Values.size(); ++Idx) {
    if (Idx == MaxValues)
      return true;
    for (const Use &U : Values[Idx]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (isa<StoreInst>(User) &&
          U.getOperandNo() != StoreInst::getPointerOperandIndex())
        continue;
      // Shaders return integers in SGPRs.
      if (isa<ReturnInst>(User) &&
          (!isShader(V.getFunction()->getCallingConv()) ||
           U->getType()->isFPOrFPVectorTy()))
        continue;
      // A scalar condition saves a lane mask.
      if (!isLanewise(*User) ||
          (isa<SelectInst>(User) && U.getOperandNo() == 0))
        return true;
      if (UI.isDivergentAtDef(User))
        continue;

      // These are no scalar instructions themselves, but their users may be.
      if (!isa<BitCastInst, FreezeInst, PHINode>(User) &&
          (!User->getType()->isFPOrFPVectorTy() || ST.hasSALUFloatInsts() ||
           isa<SelectInst>(User)))
        return true;
      Values.insert(User);
    }
  }
  return false;
}

bool AMDGPU::mayStopLanes(const Instruction &I) {
  if (!mayStopThreads(I))
    return false;
  const auto *Call = cast<CallInst>(&I);
  if (Call->isInlineAsm() || Call->doesNotReturn())
    return false;
  Intrinsic::ID IID = Call->getIntrinsicID();
  if (IID == Intrinsic::amdgcn_kill || IID == Intrinsic::amdgcn_wqm_demote)
    return true;
  // A callee may hold one of those, if a shader can get here.
  return !isKernel(I.getFunction()->getCallingConv()) &&
         I.getModule()->getTargetTriple().getOS() != Triple::AMDHSA;
}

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
