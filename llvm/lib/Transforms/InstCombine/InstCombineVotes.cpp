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
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/InstCombine/InstCombiner.h"
#include "llvm/Transforms/Utils/VoteFacts.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "instcombine"

STATISTIC(NumWaveAssumedUses, "Number of uses decided by an assumed vote");

/// Append the values that the operands of \p Cond must have for it to be \p C.
static void splitCondition(Value *Cond, Constant *C,
                           SmallVectorImpl<VoteFacts::Equality> &Worklist) {
  if (!isa<ConstantInt>(C) || !C->getType()->isIntegerTy(1))
    return;
  bool IsTrue = C->isOneValue();
  Value *X, *Y;
  if (IsTrue ? match(Cond, m_LogicalAnd(m_Value(X), m_Value(Y)))
             : match(Cond, m_LogicalOr(m_Value(X), m_Value(Y))))
    Worklist.append({{X, C}, {Y, C}});
  else if (match(Cond, m_Not(m_Value(X))))
    Worklist.emplace_back(X, ConstantInt::getBool(C->getType(), !IsTrue));
  else if (auto *Cmp = dyn_cast<ICmpInst>(Cond);
           Cmp && Cmp->isEquivalence(/*Invert=*/!IsTrue))
    Worklist.emplace_back(Cmp->getOperand(0), Cmp->getOperand(1));
}

// A second assume, of the condition itself, would also apply to the
// instructions just before it, and so fold the operand of the vote.
bool llvm::propagateAssumedVotes(InstCombiner &IC, AssumeInst &Assume) {
  auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
    return IC.targetCompareImpliedByResult(Vote, Result);
  };
  SmallVector<VoteFacts::Equality, 4> Worklist;
  Worklist.emplace_back(Assume.getArgOperand(0),
                        ConstantInt::getTrue(Assume.getContext()));
  VoteFacts Votes(Query, Worklist);

  constexpr unsigned MaxSteps = 64;
  bool Changed = false;
  for (unsigned Step = 0; Step != MaxSteps && !Worklist.empty(); ++Step) {
    auto [V, Other] = Worklist.pop_back_val();
    if (isa<Constant>(V))
      std::swap(V, Other);
    // What is known without a vote is left to the other folds of an assume.
    bool FromVote = Votes.sawVote();
    Votes.addEquality(V, Other);
    auto *Equal = dyn_cast<Constant>(Other);
    if (!Equal || isa<Constant>(V))
      continue;
    splitCondition(V, Equal, Worklist);
    if (!FromVote)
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
