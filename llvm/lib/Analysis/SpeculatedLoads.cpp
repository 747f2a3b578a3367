//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/SpeculatedLoads.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// How many values, and how many blocks, are looked at for one load.
static constexpr unsigned SearchLimit = 32;

/// Returns blocks that act on the value of \p Load or on one computed from it.
static SmallPtrSet<const BasicBlock *, 4>
findNeedingBlocks(const Instruction &Load, const DominatorTree &DT) {
  SmallPtrSet<const BasicBlock *, 4> Needing;
  SmallSetVector<const Instruction *, 8> Values;
  Values.insert(&Load);
  for (unsigned Idx = 0; Idx != Values.size() && Idx != SearchLimit; ++Idx) {
    for (const Use &U : Values[Idx]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      // These stop poison, as does a phi that chooses between values.
      if (isa<FreezeInst>(User) ||
          (isa<SelectInst>(User) && U.getOperandNo() != 0))
        continue;
      if (const auto *Phi = dyn_cast<PHINode>(User)) {
        // The next iteration of a loop is taken to need what it is handed.
        if (DT.dominates(Phi->getParent(), Load.getParent()))
          Needing.insert(Phi->getIncomingBlock(U));
        else if (Phi->hasConstantValue())
          Values.insert(Phi);
      } else if (User->isTerminator() || User->mayHaveSideEffects()) {
        Needing.insert(User->getParent());
      } else {
        Values.insert(User);
      }
    }
  }
  return Needing;
}

bool llvm::mayBeSpeculatedLoad(const Instruction &I, const DominatorTree &DT) {
  if (!isa<LoadInst>(I) || I.hasMetadata(LLVMContext::MD_noundef))
    return false;

  // Look for a way back to the load that passes no use. Once a path leaves the
  // blocks that the load dominates, it can no longer meet one.
  SmallPtrSet<const BasicBlock *, 4> Needing = findNeedingBlocks(I, DT);
  SmallSetVector<const BasicBlock *, 8> Reached;
  Reached.insert(I.getParent());
  for (unsigned Idx = 0; Idx != Reached.size(); ++Idx) {
    if (Idx == SearchLimit)
      return true;
    if (Needing.contains(Reached[Idx]))
      continue;
    for (const BasicBlock *Succ : successors(Reached[Idx])) {
      if (!DT.properlyDominates(I.getParent(), Succ))
        return true;
      Reached.insert(Succ);
    }
  }
  return false;
}
