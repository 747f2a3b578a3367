//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Uses an assumption about the result of a vote, such as a ballot.
///
//===----------------------------------------------------------------------===//

#include "InstCombineVotes.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/InstCombine/InstCombiner.h"
#include "llvm/Transforms/Utils/VoteFacts.h"

using namespace llvm;

#define DEBUG_TYPE "instcombine"

STATISTIC(NumWaveAssumedUses, "Number of uses decided by an assumed vote");

// A second assume, of the condition itself, would also apply to the
// instructions just before it, and so fold the operand of the vote.
bool llvm::propagateAssumedVotes(InstCombiner &IC, AssumeInst &Assume) {
  auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
    return IC.targetCompareImpliedByResult(Vote, Result);
  };
  Value *True = ConstantInt::getTrue(Assume.getContext());

  bool Changed = false;
  for (auto [V, Equal] :
       collectVoteFacts(Assume.getArgOperand(0), True, Query)) {
    if (!isa<Constant>(Equal))
      continue;
    for (Use &U : make_early_inc_range(V->uses())) {
      if (!IC.getDominatorTree().dominates(&Assume, U) ||
          !canReplacePointersInUseIfEqual(U, Equal, IC.getDataLayout()))
        continue;
      IC.replaceUse(U, Equal);
      IC.addToWorklist(cast<Instruction>(U.getUser()));
      ++NumWaveAssumedUses;
      Changed = true;
    }
  }
  return Changed;
}
