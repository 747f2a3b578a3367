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
  SmallVector<BasicBlock *> LastBlocks;
  L.getExitingBlocks(LastBlocks);
  L.getLoopLatches(LastBlocks);

  // An iteration also ends at a call that throws or does not return.
  SmallVector<const Instruction *> IterationEnds, Divisions;
  for (const BasicBlock *BB : LastBlocks)
    IterationEnds.push_back(BB->getTerminator());
  for (const BasicBlock *BB : L.blocks()) {
    for (const Instruction &I : *BB) {
      if (I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I))
        Divisions.push_back(&I);
      if (!isGuaranteedToTransferExecutionToSuccessor(&I))
        IterationEnds.push_back(&I);
    }
  }

  return any_of(Divisions, [&](const Instruction *Div) {
    return any_of(IterationEnds, [&](const Instruction *End) {
      return !DT.dominates(Div, End);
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
