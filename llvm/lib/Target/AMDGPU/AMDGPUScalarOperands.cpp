//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUScalarOperands.h"
#include "AMDGPUInstrInfo.h"
#include "AMDGPULaneUtils.h"
#include "AMDGPUStrictUniformity.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

SmallVector<Use *, 2> AMDGPU::getScalarOperands(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return {};
  if (Call->isIndirectCall())
    return {&Call->getCalledOperandUse()};

  Intrinsic::ID IID = Call->getIntrinsicID();
  const RsrcIntrinsic *Info = IID ? lookupRsrcIntrinsic(IID) : nullptr;
  if (!Info || IID == Intrinsic::amdgcn_s_buffer_prefetch_data)
    return {};
  SmallVector<Use *, 2> Operands{&Call->getArgOperandUse(Info->RsrcArg)};
  if (Info->IsImage) {
    const ImageDimIntrinsicInfo *Image = getImageDimIntrinsicInfo(IID);
    if (Image && getMIMGBaseOpcodeInfo(Image->BaseOpcode)->Sampler)
      Operands.push_back(&Call->getArgOperandUse(Image->SampIndex));
  } else if (!Call->doesNotAccessMemory()) {
    // Only immediates follow soffset. A scalar buffer load has none.
    unsigned Arg = Call->arg_size() - 1;
    while (Call->paramHasAttr(Arg, Attribute::ImmArg))
      --Arg;
    Operands.push_back(&Call->getArgOperandUse(Arg));
  }
  return Operands;
}

/// Return true if \p I may have only a vector instruction. A wrong guess costs
/// a copy or a loop, and never changes a result.
static bool mayDefineVGPR(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !AMDGPU::isConstantAddressSpace(Load->getPointerAddressSpace());
  return isa<FPToSIInst, FPToUIInst>(I) ||
         (isa<BitCastInst>(I) && isa<Instruction>(I.getOperand(0)) &&
          I.getOperand(0)->getType()->isFPOrFPVectorTy());
}

SmallVector<Use *> AMDGPU::findUniformsInVGPRs(Function &F,
                                               const StrictUniformity &SU) {
  // A uniform callee is read from a lane already.
  SmallSetVector<Use *, 8> Uses;
  for (Instruction &I :
       make_filter_range(instructions(F), IsaPred<IntrinsicInst>))
    Uses.insert_range(getScalarOperands(I));

  // A helper lane may not have computed the value.
  if (Uses.empty() || mayEnableInactiveLanes(F))
    return {};

  SmallVector<Use *> Found;
  for (unsigned Idx = 0; Idx != Uses.size(); ++Idx) {
    Use *U = Uses[Idx];
    auto *Def = dyn_cast<Instruction>(U->get());
    if (!Def || !SU.isUniform(*U) || !Def->getType()->isSingleValueType() ||
        Def->getType()->isIntOrIntVectorTy(1))
      continue;
    auto *II = dyn_cast<IntrinsicInst>(Def);
    if (mayDefineVGPR(*Def))
      Found.push_back(U);
    else if (!Def->mayReadOrWriteMemory() &&
             !(II && isIntrinsicAlwaysUniform(II->getIntrinsicID())))
      Uses.insert_range(make_pointer_range(Def->operands()));
  }
  return Found;
}

void AMDGPU::moveToSGPR(Use &U) {
  // At the definition, which may be outside a loop, all uses share one read.
  auto *Def = cast<Instruction>(U.get());
  BasicBlock::iterator After = std::next(Def->getIterator());
  auto *Read = dyn_cast<IntrinsicInst>(After);
  if (Read && Read->getIntrinsicID() == Intrinsic::amdgcn_readanylane &&
      Read->getArgOperand(0) == Def)
    return U.set(Read);
  IRBuilder<> B(Def->getParent(), After);
  U.set(B.CreateIntrinsic(Intrinsic::amdgcn_readanylane, {Def->getType()},
                          {Def}));
}
