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
#include "GCNSubtarget.h"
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

/// Return true if \p I may have only a vector instruction.
static bool mayDefineVGPR(const Instruction &I, const GCNSubtarget &ST) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !AMDGPU::isConstantAddressSpace(Load->getPointerAddressSpace());
  if (const auto *II = dyn_cast<IntrinsicInst>(&I); II && I.mayReadFromMemory())
    return AMDGPU::lookupRsrcIntrinsic(II->getIntrinsicID());
  if (!isa<FPToSIInst, FPToUIInst, FCmpInst>(I))
    return false;
  // Where there is scalar floating point, it lacks much but these.
  const auto *Src = dyn_cast<Instruction>(I.getOperand(0));
  return !ST.hasSALUFloatInsts() ||
         I.getOperand(0)->getType()->getScalarSizeInBits() > 32 ||
         isa_and_nonnull<CallInst>(Src);
}

/// A wrong guess costs a copy or a loop, and never changes a result.
static bool mayBeInVGPR(const Value *V, const GCNSubtarget &ST) {
  constexpr unsigned MaxValues = 32;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(V);
  for (unsigned Idx = 0; Idx != Sources.size() && Idx != MaxValues; ++Idx) {
    const auto *I = dyn_cast<Instruction>(Sources[Idx]);
    const auto *II = dyn_cast_or_null<IntrinsicInst>(I);
    if (!I || (II && AMDGPU::isIntrinsicAlwaysUniform(II->getIntrinsicID())))
      continue;
    if (mayDefineVGPR(*I, ST))
      return true;
    if (!isa<LoadInst>(I))
      Sources.insert_range(I->operand_values());
  }
  return false;
}

SmallVector<Use *> AMDGPU::findUniformsInVGPRs(Function &F,
                                               const GCNSubtarget &ST,
                                               const StrictUniformity &SU) {
  SmallSetVector<Use *, 8> Uses;
  for (Instruction &I : instructions(F))
    Uses.insert_range(getScalarOperands(I));

  // A helper lane may not have computed the value.
  if (Uses.empty() || mayEnableInactiveLanes(F))
    return {};

  SmallVector<Use *> Found;
  for (unsigned Idx = 0; Idx != Uses.size(); ++Idx) {
    Use *U = Uses[Idx];
    auto *Def = dyn_cast<Instruction>(U->get());
    if (!Def || !SU.isUniform(*U) || !Def->getInsertionPointAfterDef())
      continue;
    auto *II = dyn_cast<IntrinsicInst>(Def);
    if (II && II->getIntrinsicID() == Intrinsic::amdgcn_make_buffer_rsrc)
      Uses.insert_range(make_pointer_range(II->args()));
    else if (mayBeInVGPR(Def, ST))
      Found.push_back(U);
  }
  return Found;
}

void AMDGPU::moveToSGPR(Use &U) {
  // At the definition, which may be outside a loop, all uses share one read.
  auto *Def = cast<Instruction>(U.get());
  BasicBlock::iterator After = *Def->getInsertionPointAfterDef();
  auto *Read = dyn_cast<IntrinsicInst>(After);
  if (Read && Read->getIntrinsicID() == Intrinsic::amdgcn_readanylane &&
      Read->getArgOperand(0) == Def)
    return U.set(Read);
  IRBuilder<> B(Def->getParent(), After);
  U.set(B.CreateIntrinsic(Intrinsic::amdgcn_readanylane, {Def->getType()},
                          {Def}));
}
