//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUWaveIndex.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-uniform-intrinsic-combine"

STATISTIC(NumWaveIndices, "Number of wave indices computed from uniform terms");

/// The number of low bits of its first operand that \p I ignores.
static unsigned getDiscardedBits(Instruction &I) {
  const APInt *C;
  if (match(&I, m_Shr(m_Value(), m_APInt(C))) && C->ult(C->getBitWidth()))
    return C->getZExtValue();
  if (match(&I, m_UDiv(m_Value(), m_APInt(C))) ||
      match(&I, m_And(m_Value(), m_APInt(C))))
    return C->countr_zero();
  return 0;
}

/// Match a shift or mask that discards the lane from any sum with the id.
static std::optional<AMDGPU::WaveIndex> matchForm(Instruction &I,
                                                  const GCNSubtarget &ST) {
  if (!I.isBinaryOp() || getDiscardedBits(I) < ST.getWavefrontSizeLog2() ||
      I.use_empty())
    return std::nullopt;

  Value *Id, *Base;
  auto IsId = m_Value(Id, m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>());
  auto IsTerm = m_ZExtOrSelf(IsId);
  auto *Sum = dyn_cast<Instruction>(I.getOperand(0));
  if (!Sum ||
      !match(Sum, m_CombineOr(m_c_Add(IsTerm, m_Value(Base)),
                              m_c_DisjointOr(IsTerm, m_Value(Base)))) ||
      !ST.hasWavefrontsEvenlySplittingXDim(*I.getFunction()))
    return std::nullopt;

  Use &BaseUse = Sum->getOperandUse(Sum->getOperand(1) == Base);
  return AMDGPU::WaveIndex{&I.getOperandUse(0), &BaseUse, Id};
}

bool AMDGPU::mayBeWaveIndex(Instruction &I, const GCNSubtarget &ST) {
  return matchForm(I, ST).has_value();
}

std::optional<AMDGPU::WaveIndex>
AMDGPU::matchWaveIndex(Instruction &I, const GCNSubtarget &ST,
                       const UniformityInfo &UI, const CycleInfo &CI) {
  std::optional<WaveIndex> Index = matchForm(I, ST);
  if (!Index)
    return std::nullopt;

  Value *Base = Index->Base->get();
  if (UI.isDivergentAtUse(*Index->Base) ||
      computeKnownBits(Base, I.getDataLayout()).countMinTrailingZeros() <
          ST.getWavefrontSizeLog2())
    return std::nullopt;

  // The base will be used at I, so it must not leave a cycle on the way there.
  if (auto *Def = dyn_cast<Instruction>(Base)) {
    const Cycle *C = CI.getCycle(Def->getParent());
    if (C && !C->contains(I.getParent()))
      return std::nullopt;
  }
  return Index;
}

void AMDGPU::rewriteWaveIndex(const WaveIndex &Index, const GCNSubtarget &ST) {
  auto *I = cast<Instruction>(Index.Sum->getUser());
  Type *Ty = I->getType();
  unsigned LaneBits = ST.getWavefrontSizeLog2();

  // Shifting the sum back wraps as the original one did, and adds no poison.
  IRBuilder<> B(I);
  Value *First = B.CreateLShr(Index.Base->get(), LaneBits);
  Value *InGroup = B.CreateZExt(B.CreateLShr(Index.Id, LaneBits), Ty);
  Value *Wave = B.CreateAdd(First, InGroup);
  ++NumWaveIndices;
  if (I->getOpcode() != Instruction::LShr) {
    Index.Sum->set(B.CreateShl(Wave, LaneBits));
    return;
  }

  // InstCombine would turn a shift there and back into the original sum.
  unsigned Width = Ty->getIntegerBitWidth();
  Index.Sum->set(
      B.CreateAnd(Wave, APInt::getLowBitsSet(Width, Width - LaneBits)));
  I->setOperand(1, ConstantInt::get(Ty, getDiscardedBits(*I) - LaneBits));
}
