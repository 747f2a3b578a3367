//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopBody.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::blocksplit;

/// A set of blocks has to fit in a word.
static constexpr unsigned MaxBlocks = 64;
/// Accesses are compared in pairs.
static constexpr unsigned MaxAccesses = 64;

bool blocksplit::canSpeculate(const Instruction &I) {
  // What makes a load safe may hold only under the conditions that lead to it.
  return !I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I);
}

bool blocksplit::isAnnotation(const Instruction &I) {
  return isa<AssumeInst, NoAliasScopeDeclInst, PseudoProbeInst>(I);
}

bool blocksplit::maySetErrno(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getMemoryEffects() ==
                     MemoryEffects::errnoMemOnly(ModRefInfo::Mod);
}

static const char *findObstacleIn(const Instruction &I) {
  if (I.isTerminator())
    return isa<UncondBrInst, CondBrInst>(I) ? nullptr
                                            : "it has a switch or an invoke";
  if (isa<LoadInst, StoreInst>(I)) {
    if (I.isVolatile() || I.isAtomic())
      return "it has a volatile or atomic access";
    return getLoadStoreType(&I)->isScalableTy() ? "it has a scalable access"
                                                : nullptr;
  }
  if (isAnnotation(I))
    return nullptr;
  if (const auto *Call = dyn_cast<CallInst>(&I))
    if (Call->isConvergent() || Call->cannotDuplicate() || Call->isStrictFP() ||
        Call->isInlineAsm() || Call->hasOperandBundles())
      return "it has a call that cannot be moved";
  if (isa<AllocaInst>(I) || I.getType()->isTokenTy() ||
      !isGuaranteedToTransferExecutionToSuccessor(&I))
    return "it has an instruction with side effects";
  if (maySetErrno(I))
    return nullptr;
  return I.mayReadOrWriteMemory() ? "it has an instruction with side effects"
                                  : nullptr;
}

const char *LoopBody::findObstacle(Loop &L, LoopInfo &LI, ScalarEvolution &SE) {
  if (!L.isLoopSimplifyForm() || L.getExitingBlock() != L.getLoopLatch())
    return "it may end in the middle of an iteration";
  if (!SE.hasLoopInvariantBackedgeTakenCount(&L))
    return "its trip count is unknown";
  if (L.getNumBlocks() > MaxBlocks)
    return "it has too many branches";

  unsigned NumAccesses = 0;
  for (BasicBlock *BB : L.blocks()) {
    for (Instruction &I : *BB) {
      if (const char *Obstacle = findObstacleIn(I))
        return Obstacle;
      NumAccesses += isa<LoadInst, StoreInst>(I);
    }
  }
  if (NumAccesses > MaxAccesses)
    return "it has too many memory accesses";

  // An irreducible cycle is not a subloop.
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  return containsIrreducibleCFG<const BasicBlock *>(Order, LI)
             ? "it contains a cycle"
             : nullptr;
}

LoopBody::LoopBody(Loop &L, LoopInfo &LI, DominatorTree &DT,
                   ScalarEvolution &SE)
    : L(L) {
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    Numbers[BB] = Blocks.size();
    Blocks.push_back(BB);
    for (Instruction &I : *BB) {
      if (isa<LoadInst, StoreInst>(I))
        Accesses.push_back(&I);
      if (maySetErrno(I))
        ErrnoCalls.push_back(cast<CallInst>(&I));
      DeclaresScopes |= isa<NoAliasScopeDeclInst>(I);
    }
  }

  Nodes.resize(Blocks.size());
  for (BasicBlock *BB : reverse(Blocks)) {
    Node &N = Nodes[Numbers[BB]];
    if (BB != L.getLoopLatch()) {
      N.PostDominators = ~uint64_t(0);
      for (BasicBlock *Succ : successors(BB)) {
        N.PostDominators &= Nodes[Numbers[Succ]].PostDominators;
        N.Reachable |= Nodes[Numbers[Succ]].Reachable;
      }
    }
    N.PostDominators |= uint64_t(1) << Numbers[BB];
    N.Reachable |= uint64_t(1) << Numbers[BB];
    N.Dominator = DT[BB]->getIDom()->getBlock();
  }

  using namespace SCEVPatternMatch;
  for (PHINode &Phi : L.getHeader()->phis()) {
    const APInt *Step;
    if (SE.isSCEVable(Phi.getType()) &&
        match(SE.getSCEV(&Phi),
              m_scev_AffineAddRec(m_SCEV(), m_scev_APInt(Step),
                                  m_SpecificLoop(&L))) &&
        Step->getBitWidth() <=
            L.getHeader()->getDataLayout().getIndexSizeInBits(0) &&
        Step->isSignedIntN(32))
      Inductions.push_back({&Phi, Step->getSExtValue()});
    else
      Recurrences.push_back(&Phi);
  }
}

void LoopBody::findInvariants(bool WithLoads) {
  Invariants.clear();
  // A load that follows a store may give another value ahead of the loop than
  // in the first iteration. Until that is ruled out, it is no safe address.
  SmallPtrSet<Value *, 8> Unconfirmed;
  bool AfterWrite = false;
  for (BasicBlock *BB : Blocks) {
    for (Instruction &I : *BB) {
      AfterWrite |= I.mayWriteToMemory() && !isAnnotation(I);
      if (!all_of(I.operands(), [&](Value *Op) { return isInvariant(Op); }))
        continue;
      bool UsesUnconfirmed = any_of(
          I.operands(), [&](Value *Op) { return Unconfirmed.contains(Op); });
      bool IsLoad = isa<LoadInst>(I);
      if (IsLoad ? !WithLoads || UsesUnconfirmed || !runsInEveryIteration(BB)
                 : !canSpeculate(I))
        continue;
      Invariants.insert(&I);
      if (UsesUnconfirmed || (IsLoad && AfterWrite))
        Unconfirmed.insert(&I);
    }
  }
}

bool LoopBody::isInvariant(Value *V) const {
  return L.isLoopInvariant(V) || Invariants.contains(cast<Instruction>(V));
}

const Induction *LoopBody::getInduction(const Value *V) const {
  const auto *It =
      find_if(Inductions, [V](const Induction &IV) { return IV.Phi == V; });
  return It == Inductions.end() ? nullptr : It;
}

bool LoopBody::comesBefore(const Instruction *A, const Instruction *B) const {
  if (A->getParent() == B->getParent())
    return A->comesBefore(B);
  return Numbers.at(A->getParent()) < Numbers.at(B->getParent());
}

BasicBlock *LoopBody::getCommonDominator(BasicBlock *A, BasicBlock *B) const {
  while (A != B) {
    if (Numbers.at(A) < Numbers.at(B))
      std::swap(A, B);
    A = getDominator(A);
  }
  return A;
}

SmallVector<Value *, 4> LoopBody::getDecidingConditions(BasicBlock *BB,
                                                        BasicBlock *Root,
                                                        bool AndEdge) const {
  SmallVector<Value *, 4> Conditions;
  SmallSetVector<BasicBlock *, 8> Worklist;
  Worklist.insert(BB);
  for (unsigned Next = 0; Next != Worklist.size(); ++Next) {
    BasicBlock *Current = Worklist[Next];
    if (Current == Root)
      continue;
    if (postDominates(Current, getDominator(Current)) &&
        !(AndEdge && Current == BB)) {
      Worklist.insert(getDominator(Current));
      continue;
    }
    for (BasicBlock *Pred : predecessors(Current)) {
      Worklist.insert(Pred);
      if (auto *Branch = dyn_cast<CondBrInst>(Pred->getTerminator()))
        Conditions.push_back(Branch->getCondition());
    }
  }
  return Conditions;
}
