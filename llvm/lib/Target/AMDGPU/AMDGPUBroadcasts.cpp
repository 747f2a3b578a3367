//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUBroadcasts.h"
#include "AMDGPULaneUtils.h"
#include "AMDGPUStrictUniformity.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-broadcasts"

STATISTIC(NumBroadcasts, "Number of ds.bpermute calls replaced by readlane");

using BlockSet = SmallPtrSet<const BasicBlock *, 16>;

/// Return the blocks that may run with only some of the lanes that entered
/// \p F: those between a divergent branch and its post-dominator.
static BlockSet findDivergentBlocks(Function &F, const StrictUniformity &SU) {
  PostDominatorTree PDT(F);
  BlockSet Divergent;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    // The region of an inner branch is part of the outer one.
    if (Divergent.contains(BB) || SU.isUniformTerminator(*BB->getTerminator()))
      continue;
    const BasicBlock *Join = PDT.getNode(BB)->getIDom()->getBlock();
    SmallSetVector<const BasicBlock *, 16> Region(from_range, successors(BB));
    for (unsigned Idx = 0; Idx != Region.size(); ++Idx) {
      if (Region[Idx] == Join)
        continue;
      Divergent.insert(Region[Idx]);
      Region.insert_range(successors(Region[Idx]));
    }
  }
  return Divergent;
}

/// Return true if the lane that \p Call reads is active when its kernel starts.
static bool readsLaunchedLane(const IntrinsicInst &Call,
                              const GCNSubtarget &ST) {
  const Function &F = *Call.getFunction();
  if (!isKernel(F.getCallingConv()))
    return false;
  // A wave is filled from lane 0.
  auto [Min, Max] = ST.getFlatWorkGroupSizes(F);
  return match(Call.getArgOperand(0), m_Zero()) ||
         (Min == Max && Min % ST.getWavefrontSize() == 0 &&
          F.hasFnAttribute("uniform-work-group-size"));
}

SmallVector<Broadcast> AMDGPU::findBroadcasts(Function &F,
                                              const GCNSubtarget &ST,
                                              const StrictUniformity &SU) {
  if (!ST.isKnownWaveWideBPermute())
    return {};

  SmallVector<Broadcast> Found;
  std::optional<bool> CanTrustBallots;
  std::optional<BlockSet> Divergent;
  // In unreachable code, a call may be its own operand.
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : *BB) {
      bool FetchesInactive =
          match(&I, m_Intrinsic<Intrinsic::amdgcn_ds_bpermute_fi_b32>());
      if ((!FetchesInactive &&
           !match(&I, m_Intrinsic<Intrinsic::amdgcn_ds_bpermute>())) ||
          !SU.isUniform(I.getOperandUse(0)))
        continue;
      auto *Call = cast<IntrinsicInst>(&I);
      if (FetchesInactive) {
        Found.push_back({Call, /*MayReadZero=*/false});
        continue;
      }

      // ballot(true) must give the lanes that are enabled at the call.
      if (!CanTrustBallots)
        CanTrustBallots = !mayEnableInactiveLanes(F) &&
                          none_of(instructions(F), mayStopLanes);
      if (!*CanTrustBallots)
        continue;

      bool IsLaunched = readsLaunchedLane(*Call, ST);
      if (IsLaunched && !Divergent)
        Divergent = findDivergentBlocks(F, SU);
      Found.push_back({Call, !IsLaunched || Divergent->contains(BB)});
    }
  }
  return Found;
}

void AMDGPU::rewriteBroadcast(const Broadcast &Read, const GCNSubtarget &ST) {
  IntrinsicInst &Call = *Read.Call;
  SmallVector<OperandBundleDef, 1> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  IRBuilder<> B(&Call, /*FPMathTag=*/nullptr, Bundles);
  auto CreateCall = [&](Intrinsic::ID IID, Type *Ty, ArrayRef<Value *> Args) {
    return B.CreateCall(
        Intrinsic::getOrInsertDeclaration(Call.getModule(), IID, Ty), Args);
  };

  // The address is in bytes, and wraps around.
  Value *Lane = B.CreateAnd(B.CreateLShr(Call.getArgOperand(0), 2),
                            ST.getWavefrontSize() - 1);
  Value *Result = CreateCall(Intrinsic::amdgcn_readlane, B.getInt32Ty(),
                             {Call.getArgOperand(1), Lane});
  if (Read.MayReadZero) {
    // The select also hides any poison that is read.
    Type *MaskTy = B.getIntNTy(ST.getWavefrontSize());
    Value *Active = CreateCall(Intrinsic::amdgcn_ballot, MaskTy, B.getTrue());
    Value *Bit = B.CreateLShr(Active, B.CreateZExt(Lane, MaskTy));
    Result = B.CreateSelect(B.CreateTrunc(Bit, B.getInt1Ty()), Result,
                            B.getInt32(0));
    // This costs nothing, and keeps casts out of the select: one of floats
    // would be a vector instruction on most subtargets.
    Result =
        CreateCall(Intrinsic::amdgcn_readfirstlane, B.getInt32Ty(), Result);
  }

  Result->takeName(&Call);
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
  ++NumBroadcasts;
}
