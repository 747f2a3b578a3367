//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockOrder.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::wavecheck;

void BlockOrder::append(const Loop *L, const MemberTable &Members,
                        const LoopInfo &LI) {
  for (const BasicBlock *BB : Members.at(L)) {
    const Loop *Inner = LI.getLoopFor(BB);
    if (Inner == L) {
      Start[BB] = Positions.size();
      Positions.push_back({BB, 0});
    } else {
      append(Inner, Members, LI);
      LoopEnd[BB] = Positions.size();
      Positions.push_back({nullptr, Start.at(BB)});
    }
  }
}

/// Such a token keeps apart lanes that leave the loop in different iterations.
static bool hasTokenThatLeavesLoop(const Function &F, const LoopInfo &LI) {
  for (const Instruction &I : instructions(F))
    if (const Loop *L = LI.getLoopFor(I.getParent());
        L && isa<ConvergenceControlInst>(I))
      for (const User *U : I.users())
        if (!L->contains(cast<Instruction>(U)))
          return true;
  return false;
}

Expected<BlockOrder> BlockOrder::create(const Function &F) {
  DominatorTree DT(const_cast<Function &>(F));
  LoopInfo LI(DT);
  ReversePostOrderTraversal<const Function *> RPO(&F);
  if (containsIrreducibleCFG<const BasicBlock *>(RPO, LI))
    return createStringError("irreducible control flow");
  if (hasTokenThatLeavesLoop(F, LI))
    return createStringError("use of a convergence token outside its loop");
  MemberTable Members;
  for (const BasicBlock *BB : RPO) {
    const Loop *L = LI.getLoopFor(BB);
    Members[L].push_back(BB);
    if (LI.isLoopHeader(BB))
      Members[L->getParentLoop()].push_back(BB);
  }
  BlockOrder Order;
  Order.append(nullptr, Members, LI);
  return Order;
}
