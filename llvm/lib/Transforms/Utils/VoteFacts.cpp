//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/VoteFacts.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static constexpr unsigned MaxSteps = 64;
static constexpr unsigned MaxUsersToScan = 32;

/// Look through what leaves a number as it is. A phi with several inputs may
/// hold a vote on an earlier value of the condition, and a freeze may hide that
/// the condition was poison.
static Value *stripCopies(Value *V) {
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    auto *Phi = dyn_cast<PHINode>(V);
    if (!isa<ZExtInst>(V) && !(Phi && Phi->getNumIncomingValues() == 1))
      break;
    V = cast<Instruction>(V)->getOperand(0);
  }
  return V;
}

static ImpliedCompare swapped(const ImpliedCompare &C) {
  return {CmpInst::getSwappedPredicate(C.Pred), C.RHS, C.LHS};
}

/// Return the value of \p Cmp, one of whose operands is that on the left of
/// \p Known, if \p Known decides it.
static std::optional<bool> evaluate(const CmpInst &Cmp,
                                    const ImpliedCompare &Known) {
  ImpliedCompare Asked = {Cmp.getPredicate(), Cmp.getOperand(0),
                          Cmp.getOperand(1)};
  if (Asked.LHS != Known.LHS)
    Asked = swapped(Asked);

  if (Cmp.isFPPredicate()) {
    // Such a predicate is a set of the four possible relations.
    if (Asked.RHS != Known.RHS)
      return std::nullopt;
    unsigned Common = Known.Pred & Asked.Pred;
    if (Common == 0 || Common == Known.Pred)
      return Common != 0;
    return std::nullopt;
  }

  if (Asked.RHS == Known.RHS)
    return ICmpInst::isImpliedByMatchingCmp(Known.Pred, Asked.Pred);
  const APInt *KnownC, *AskedC;
  if (!match(Known.RHS, m_APInt(KnownC)) || !match(Asked.RHS, m_APInt(AskedC)))
    return std::nullopt;
  auto Range = ConstantRange::makeExactICmpRegion(Known.Pred, *KnownC);
  if (Range.icmp(Asked.Pred, *AskedC))
    return true;
  if (Range.icmp(CmpInst::getInversePredicate(Asked.Pred), *AskedC))
    return false;
  return std::nullopt;
}

/// Return true if \p C is only true of values with the same bits.
static bool impliesSameBits(const ImpliedCompare &C) {
  // Zeros of both signs are equal, and so are denormals that are flushed.
  const APFloat *F;
  return C.Pred == CmpInst::ICMP_EQ ||
         (C.Pred == CmpInst::FCMP_OEQ && match(C.RHS, m_APFloat(F)) &&
          !F->isZero() && !F->isDenormal());
}

void VoteFacts::addVote(Value *Vote, Value *Result) {
  auto *II = dyn_cast<IntrinsicInst>(stripCopies(Vote));
  if (!II)
    return;
  if (std::optional<ImpliedCompare> Known = Query(*II, *stripCopies(Result))) {
    SawVote = true;
    addCompare(*Known);
  }
}

void VoteFacts::addCompare(ImpliedCompare Known) {
  if (isa<Constant>(Known.LHS))
    Known = swapped(Known);
  if (isa<Constant>(Known.LHS) || ++Steps > MaxSteps)
    return;

  // A boolean that is not one of its values is the other.
  Value *Bool = Known.LHS;
  match(Known.LHS, m_ZExtOrSExt(m_Value(Bool)));
  if (Bool->getType()->isIntegerTy(1) && Known.Pred == CmpInst::ICMP_NE) {
    bool NotFalse = match(Known.RHS, m_Zero());
    if (NotFalse || (match(Known.RHS, m_One()) && !isa<SExtInst>(Known.LHS))) {
      Worklist.emplace_back(Bool,
                            ConstantInt::getBool(Bool->getType(), NotFalse));
      return;
    }
  }

  if (impliesSameBits(Known))
    Worklist.emplace_back(Known.LHS, Known.RHS);

  // The condition of a vote is often a second, inverted copy of a comparison.
  unsigned Scanned = 0;
  for (User *U : Known.LHS->users()) {
    if (++Scanned > MaxUsersToScan)
      break;
    auto *Cmp = dyn_cast<CmpInst>(U);
    if (!Cmp || Decided.contains(Cmp))
      continue;
    std::optional<bool> Result = evaluate(*Cmp, Known);
    // Nothing has branched on Cmp, so it may be poison. Its nnan flag must not
    // lead the caller to take a NaN for the other operand.
    if (!Result ||
        (CmpInst::isUnordered(Known.Pred) && Cmp->isEquivalence(!*Result)))
      continue;
    Decided.insert(Cmp);
    Worklist.emplace_back(Cmp, ConstantInt::getBool(Cmp->getType(), *Result));
  }
}

void VoteFacts::addEquality(Value *A, Value *B) {
  if (isa<Constant>(A))
    std::swap(A, B);
  addVote(A, B);
  addVote(B, A);

  auto *C = dyn_cast<ConstantInt>(B);
  if (!SawVote || !C || !C->getType()->isIntegerTy())
    return;
  Value *X;
  if (match(A, m_ZExtOrSExt(m_Value(X))) && X->getType()->isIntegerTy(1)) {
    addCompare({CmpInst::ICMP_EQ, X,
                ConstantInt::getBool(X->getType(), !C->isZero())});
  } else if (auto *Cmp = dyn_cast<CmpInst>(A);
             Cmp && Decided.insert(Cmp).second) {
    addCompare({C->isOne() ? Cmp->getPredicate() : Cmp->getInversePredicate(),
                Cmp->getOperand(0), Cmp->getOperand(1)});
  }
}
