//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUStrictUniformity.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::AMDGPU;

/// Return true if \p Phi is uniform only because its undefined inputs are
/// ignored, should lanes arrive by different edges.
static bool ignoresUndef(const PHINode &Phi, const UniformityInfo &UI) {
  return UI.isUniformAtDef(&Phi) &&
         any_of(Phi.incoming_values(), IsaPred<UndefValue>) &&
         any_of(Phi.operand_values(),
                [&](const Value *V) {
                  return V != &Phi && !isa<UndefValue>(V);
                }) &&
         Phi.hasConstantOrUndefValue();
}

/// Return true if lanes that are together in \p Top, which dominates \p Preds,
/// may end up in different ones.
static bool mayPart(const BasicBlock *Top, ArrayRef<const BasicBlock *> Preds,
                    const UniformityInfo &UI) {
  SmallSetVector<const BasicBlock *, 16> Region(from_range, Preds);
  if (Region.size() < 2)
    return false;
  for (unsigned Idx = 0; Idx != Region.size(); ++Idx) {
    const BasicBlock *BB = Region[Idx];
    if (UI.isDivergentTerminator(BB->getTerminator()))
      return true;
    if (BB != Top)
      Region.insert_range(predecessors(BB));
  }
  return false;
}

/// Return true if lanes that execute \p BB together may have come by different
/// edges. Those that enter a loop never meet those that go round it.
static bool mayBeDivergentJoin(const BasicBlock &BB, const UniformityInfo &UI,
                               const DominatorTree &DT, const CycleInfo &CI) {
  SmallVector<const BasicBlock *, 4> Latches, Others;
  for (const BasicBlock *Pred : predecessors(&BB)) {
    if (DT.isReachableFromEntry(Pred))
      (DT.dominates(&BB, Pred) ? Latches : Others).push_back(Pred);
  }
  // In a cycle that they have left, they may have passed a dominator in
  // different iterations.
  const DomTreeNode *Top = DT.getNode(&BB)->getIDom();
  while (const Cycle *C = CI.getCycle(Top->getBlock())) {
    if (C->contains(&BB))
      break;
    Top = Top->getIDom();
  }
  return mayPart(&BB, Latches, UI) || mayPart(Top->getBlock(), Others, UI);
}

/// Return true if all lanes that execute \p I get its value, whatever they had.
static bool isDefinedInAllLanes(const Instruction &I) {
  // A lane that lacks the address cannot execute a load.
  const auto *II = dyn_cast<IntrinsicInst>(&I);
  return isa<LoadInst>(I) ||
         (II && isIntrinsicAlwaysUniform(II->getIntrinsicID()));
}

StrictUniformity::StrictUniformity(Function &F, const UniformityInfo &UI,
                                   const DominatorTree &DT)
    : UI(UI) {
  SmallVector<PHINode *> Others;
  std::optional<CycleInfo> CI;
  for (BasicBlock &BB : F) {
    std::optional<bool> IsJoin;
    for (PHINode &Phi : BB.phis()) {
      if (!ignoresUndef(Phi, UI) || !DT.isReachableFromEntry(&BB))
        continue;
      if (!CI)
        CI.emplace().compute(F);
      if (!IsJoin)
        IsJoin = mayBeDivergentJoin(BB, UI, DT, *CI);
      (*IsJoin ? PartialPHIs : Others).push_back(&Phi);
    }
  }

  SmallVector<const Value *> Worklist(PartialPHIs.begin(), PartialPHIs.end());
  Partial.insert_range(Worklist);
  while (!Worklist.empty()) {
    for (const User *U : Worklist.pop_back_val()->users()) {
      const auto *I = cast<Instruction>(U);
      if (I->isTerminator())
        HasPartialBranch |=
            I->getNumSuccessors() > 1 && UI.isUniformTerminator(I);
      else if (UI.isUniformAtDef(I) && !isDefinedInAllLanes(*I) &&
               Partial.insert(I).second)
        Worklist.push_back(I);
    }
  }
  if (HasPartialBranch)
    append_range(PartialPHIs, Others);
}

bool StrictUniformity::isUniform(const Use &U) const {
  if (HasPartialBranch && isa<Instruction>(U.get()))
    return false;
  return UI.isUniformAtUse(U) && !Partial.contains(U.get());
}

bool StrictUniformity::isUniformTerminator(const Instruction &Term) const {
  return Term.getNumSuccessors() < 2 ||
         (!HasPartialBranch && UI.isUniformTerminator(&Term));
}
