//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUReuseReadAnyLane.h"
#include "AMDGPULaneUtils.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-reuse-readanylane"

STATISTIC(NumWaveHintsHoisted, "Number of readanylane calls hoisted");
STATISTIC(NumWaveHintsReused, "Number of readanylane calls reused");
STATISTIC(NumWaveUsesReplaced, "Number of uses replaced by a readanylane call");
STATISTIC(NumWaveHintsOpaque, "Number of readanylane calls made readfirstlane");

static bool isReadAnyLane(const Instruction &I) {
  return match(&I, m_Intrinsic<Intrinsic::amdgcn_readanylane>());
}

static bool isBindingPromise(const Instruction &I) {
  return isReadAnyLane(I) && cast<CallInst>(I).hasRetAttr(Attribute::NoUndef);
}

/// Return true if \p Call is part of an address in \p C that differs between
/// lanes. Were the call outside the cycle, LICM would hoist each such address,
/// whatever the register pressure, and a large tile has dozens. Their number is
/// no guide, as an inner loop may yet be unrolled.
static bool feedsLaneAddress(const Instruction &Call, const Cycle &C,
                             const UniformityInfo &UI) {
  SmallSetVector<const Instruction *, 16> Values;
  Values.insert(&Call);
  for (unsigned Idx = 0; Idx != Values.size(); ++Idx) {
    bool IsDivergent = UI.isDivergentAtDef(Values[Idx]);
    for (const Use &U : Values[Idx]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (!C.contains(User->getParent()))
        continue;
      if (!User->mayReadOrWriteMemory()) {
        Values.insert(User);
      } else if (!IsDivergent) {
        if (UI.isUniformAtDef(User))
          Values.insert(User);
      } else if (U->getType()->isPointerTy() ||
                 (isa<CallBase>(User) && U->getType()->isIntegerTy(32))) {
        // A buffer access takes its offset as an integer.
        return true;
      }
    }
  }
  return false;
}

/// Move \p Call from the header of a loop to its preheader. The lanes there are
/// those of the first iteration, in which the promise is made anyway.
static bool hoist(CallInst &Call, const CycleInfo &CI,
                  const UniformityInfo &UI) {
  BasicBlock *Header = Call.getParent();
  const Cycle *C = CI.getCycle(Header);
  if (!C || !C->isReducible() || C->getHeader() != Header)
    return false;

  BasicBlock *Preheader = C->getCyclePreheader();
  auto *Def = dyn_cast<Instruction>(Call.getArgOperand(0));
  if (!Preheader || (Def && C->contains(Def->getParent())) ||
      feedsLaneAddress(Call, *C, UI))
    return false;

  // The call must be executed, as a broken promise is undefined behaviour.
  if (!all_of(make_range(Header->begin(), Call.getIterator()),
              [](const Instruction &I) {
                return isGuaranteedToTransferExecutionToSuccessor(&I);
              }))
    return false;

  if (Call.hasOperandBundles()) {
    // An anchor may choose other lanes in each iteration.
    auto *Heart =
        cast_or_null<ConvergenceControlInst>(Call.getConvergenceControlToken());
    if (Call.getNumOperandBundles() != 1 || !Heart || !Heart->isLoop() ||
        Heart->getParent() != Header)
      return false;

    // A token from outside an enclosing cycle may only be used by its heart.
    auto *Parent = cast<Instruction>(Heart->getConvergenceControlToken());
    if (C->getParentCycle() &&
        !C->getParentCycle()->contains(Parent->getParent()))
      return false;
    Call.replaceUsesOfWith(Heart, Parent);
  }

  Call.moveBefore(Preheader->getTerminator()->getIterator());
  Call.updateLocationAfterHoist();
  ++NumWaveHintsHoisted;
  return true;
}

/// Let \p Call stand for its operand wherever it is still uniform.
static bool reuse(CallInst &Call, const DominatorTree &DT, const CycleInfo &CI,
                  const UniformityInfo &UI) {
  Value *Src = Call.getArgOperand(0);
  // Some users, such as lifetime markers, need the alloca itself.
  if (isa<Constant, AllocaInst>(Src))
    return false;

  const Cycle *C = CI.getCycle(Call.getParent());
  if (C && !C->isReducible())
    return false;

  bool Changed = false;
  for (Use &U : make_early_inc_range(Src->uses())) {
    auto *User = cast<Instruction>(U.getUser());
    // Lanes may leave the cycle at different times, with different values.
    if (isa<PHINode>(User) || (C && !C->contains(User->getParent())) ||
        !DT.isReachableFromEntry(U) || !DT.dominates(&Call, U))
      continue;

    if (isReadAnyLane(*User)) {
      // Reuse from outside a cycle amounts to hoisting.
      const Cycle *Inner = CI.getCycle(User->getParent());
      if (Inner != C && feedsLaneAddress(*User, *Inner, UI))
        continue;
      User->replaceAllUsesWith(&Call);
      User->eraseFromParent();
      ++NumWaveHintsReused;
    } else if (auto *CB = dyn_cast<CallBase>(User); CB && CB->isConvergent()) {
      // This may read the operand in a lane that made no promise.
      continue;
    } else {
      U.set(&Call);
      ++NumWaveUsesReplaced;
    }
    Changed = true;
  }
  return Changed;
}

/// Return true if \p V is outside \p C, or will be once LICM has run.
static bool isInvariant(const Value *V, const Cycle &C, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !C.contains(I->getParent()))
    return true;
  return Depth < MaxAnalysisRecursionDepth && !I->mayReadFromMemory() &&
         isSafeToSpeculativelyExecute(I) &&
         all_of(
             I->operand_values(),
             [&](const Value *Op) { return isInvariant(Op, C, Depth + 1); });
}

/// Turn an invariant index that has to stay in its cycle into a readfirstlane.
/// Its known bits would let LICM regroup each address, and hoist the part that
/// differs between lanes.
static bool makeOpaque(CallInst &Call, const CycleInfo &CI,
                       const UniformityInfo &UI) {
  Type *Ty = Call.getType();
  const Cycle *C = CI.getCycle(Call.getParent());
  if (!C || (!Ty->isIntegerTy(32) && !Ty->isIntegerTy(64)) ||
      !isInvariant(Call.getArgOperand(0), *C) ||
      !feedsLaneAddress(Call, *C, UI))
    return false;

  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Intrinsic::amdgcn_readfirstlane, Ty));
  Call.removeRetAttr(Attribute::Range);
  ++NumWaveHintsOpaque;
  return true;
}

PreservedAnalyses AMDGPUReuseReadAnyLanePass::run(Function &F,
                                                  FunctionAnalysisManager &AM) {
  // Extra lanes make no promise, and may not have executed the call.
  if (none_of(instructions(F), isBindingPromise) ||
      AMDGPU::mayEnableInactiveLanes(F))
    return PreservedAnalyses::all();

  SmallVector<WeakVH> Calls;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : make_filter_range(*BB, isBindingPromise))
      Calls.emplace_back(&I);
  }

  const auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  const auto &CI = AM.getResult<CycleAnalysis>(F);
  // This goes stale, but only decides what is profitable.
  const auto &UI = AM.getResult<UniformityInfoAnalysis>(F);
  bool Changed = false;
  for (Value *V : Calls) {
    auto *Call = cast_or_null<CallInst>(V);
    if (!Call)
      continue;
    while (hoist(*Call, CI, UI))
      Changed = true;
    Changed |= reuse(*Call, DT, CI, UI);
    Changed |= makeOpaque(*Call, CI, UI);
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
