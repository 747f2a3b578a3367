//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/RuntimeCheckDivisions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

bool llvm::hasConditionalDivision(const Loop &L, const DominatorTree &DT) {
  SmallVector<BasicBlock *> IterationEnds;
  L.getExitingBlocks(IterationEnds);
  L.getLoopLatches(IterationEnds);

  auto MayTrap = [](const Instruction &I) {
    return I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I);
  };
  return any_of(L.blocks(), [&](const BasicBlock *BB) {
    return any_of(*BB, MayTrap) &&
           any_of(IterationEnds, [&](const BasicBlock *End) {
             return !DT.dominates(BB, End);
           });
  });
}

void llvm::guardExpandedDivisions(const SCEVExpander &Expander) {
  SmallPtrSet<Instruction *, 4> Divisions;
  for (Instruction *I : Expander.getAllInsertedInstructions())
    if (I->isIntDivRem() && !isSafeToSpeculativelyExecute(I))
      Divisions.insert(I);
  if (Divisions.empty())
    return;

  // The expander's list has no fixed order, and use lists must have one.
  for (Instruction &I : instructions((*Divisions.begin())->getFunction())) {
    if (!Divisions.contains(&I))
      continue;
    IRBuilder<> Builder(&I);
    Value *Divisor = Builder.CreateFreeze(I.getOperand(1));
    Value *One = ConstantInt::get(I.getType(), 1);
    I.setOperand(1,
                 Builder.CreateBinaryIntrinsic(Intrinsic::umax, Divisor, One));
  }
}
