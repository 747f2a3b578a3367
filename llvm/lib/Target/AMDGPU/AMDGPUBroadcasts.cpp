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
#include "SIDefines.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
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
using BlockList = SmallSetVector<const BasicBlock *, 16>;

/// Return true if lanes that go through \p Region to \p Join all arrive in the
/// same iteration of each cycle around it. They do not if some go round first:
///
///   header <--+--+
///     |       |  |
///   branch ---+  |   a divergent `continue`
///     |          |
///   join --------+   post-dominates branch, if only it leaves the cycle
///     |
static bool arriveTogether(const BasicBlock *Join, const BlockList &Region,
                           const CycleInfo &CI) {
  for (const Cycle *C = CI.getCycle(Join); C; C = C->getParentCycle()) {
    if (!C->isReducible() ||
        (C->getHeader() != Join && Region.contains(C->getHeader())))
      return false;
  }
  return true;
}

/// Return true if \p I replaces the lanes with which a wave was launched.
static bool initializesExec(const Instruction &I) {
  return match(&I, m_Intrinsic<Intrinsic::amdgcn_init_exec>()) ||
         match(&I, m_Intrinsic<Intrinsic::amdgcn_init_exec_from_input>());
}

/// Return the blocks that may run with only some of the lanes that entered
/// \p F: those between a divergent branch and the first of its post-dominators
/// at which the lanes arrive together.
static BlockSet findDivergentBlocks(Function &F, const StrictUniformity &SU) {
  if (any_of(instructions(F), initializesExec))
    return BlockSet(from_range, make_pointer_range(F));

  PostDominatorTree PDT(F);
  CycleInfo CI;
  CI.compute(F);
  BlockSet Divergent;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    // The region of an inner branch is part of the outer one.
    if (Divergent.contains(BB) || SU.isUniformTerminator(*BB->getTerminator()))
      continue;
    BlockList Region(from_range, successors(BB));
    auto Pass = [&](const BasicBlock *Passed) {
      Divergent.insert(Passed);
      Region.insert_range(successors(Passed));
    };
    unsigned Idx = 0;
    for (auto *Node = PDT.getNode(BB)->getIDom();; Node = Node->getIDom()) {
      const BasicBlock *Join = Node->getBlock();
      for (; Idx != Region.size(); ++Idx) {
        if (Region[Idx] != Join)
          Pass(Region[Idx]);
      }
      if (!Join || arriveTogether(Join, Region, CI))
        break;
      Pass(Join);
    }
  }
  return Divergent;
}

static bool hasFullWaves(const Function &F, const GCNSubtarget &ST) {
  auto [Min, Max] = ST.getFlatWorkGroupSizes(F);
  return Min == Max && Min % ST.getWavefrontSize() == 0 &&
         F.hasFnAttribute("uniform-work-group-size");
}

/// Return true if the lane that \p Call reads is active when its kernel starts.
static bool readsLaunchedLane(const IntrinsicInst &Call,
                              const GCNSubtarget &ST) {
  const Function &F = *Call.getFunction();
  if (!isKernel(F.getCallingConv()))
    return false;
  // A wave is filled from lane 0.
  return match(Call.getArgOperand(0), m_Zero()) || hasFullWaves(F, ST);
}

/// Return true if \p V is only stored, alone or as a part of a wider value.
static bool isOnlyStored(const Value &V, unsigned Depth = 0) {
  return all_of(V.users(), [&](const User *U) {
    bool Packs = isa<BitCastInst, ZExtInst, InsertElementInst>(U) ||
                 match(U, m_Shl(m_Value(), m_SpecificInt(32))) ||
                 match(U, m_DisjointOr(m_Value(), m_Value()));
    return isa<StoreInst>(U) || (Packs && Depth < MaxAnalysisRecursionDepth &&
                                 isOnlyStored(*U, Depth + 1));
  });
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
      bool MayReadZero = !IsLaunched || Divergent->contains(BB);
      // A store needs the value back in a VGPR. With the select, that makes
      // four instructions of one, and no computation waits for the result.
      if (MayReadZero && !SU.isUniform(Call->getArgOperandUse(1)) &&
          isOnlyStored(*Call))
        continue;
      Found.push_back({Call, MayReadZero});
    }
  }
  return Found;
}

/// Return the operand of which \p II gives each lane some lane's copy, provided
/// that all lanes are active.
static Use *getPermutedOperand(IntrinsicInst &II) {
  auto Imm = [&](unsigned Arg) {
    return cast<ConstantInt>(II.getArgOperand(Arg))->getZExtValue();
  };
  switch (II.getIntrinsicID()) {
  case Intrinsic::amdgcn_ds_swizzle:
  case Intrinsic::amdgcn_mov_dpp8:
    return &II.getArgOperandUse(0);
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    return &II.getArgOperandUse(1);
  case Intrinsic::amdgcn_update_dpp: {
    // Shifts and row broadcasts leave some lanes without a source.
    using namespace AMDGPU::DPP;
    uint64_t Ctrl = Imm(2);
    bool HasSources =
        Ctrl <= QUAD_PERM_LAST ||
        (Ctrl >= ROW_ROR_FIRST && Ctrl <= ROW_ROR_LAST) ||
        (Ctrl >= ROW_SHARE_FIRST && Ctrl <= ROW_XMASK_LAST) ||
        is_contained({WAVE_ROL1, WAVE_ROR1, ROW_MIRROR, ROW_HALF_MIRROR}, Ctrl);
    return HasSources && Imm(3) == 0xF && Imm(4) == 0xF
               ? &II.getArgOperandUse(1)
               : nullptr;
  }
  default:
    return nullptr;
  }
}

SmallVector<Use *> AMDGPU::findPermutedUniforms(Function &F,
                                                const GCNSubtarget &ST,
                                                const StrictUniformity &SU) {
  if (!isKernel(F.getCallingConv()) || !ST.isWaveSizeKnown() ||
      !hasFullWaves(F, ST))
    return {};

  SmallVector<Use *> Found;
  // In unreachable code, a call may be its own operand.
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : *BB) {
      if (mayStopLanes(I))
        return {};
      auto *II = dyn_cast<IntrinsicInst>(&I);
      if (Use *Data = II ? getPermutedOperand(*II) : nullptr;
          Data && SU.isUniform(*Data))
        Found.push_back(Data);
    }
  }
  if (!Found.empty()) {
    BlockSet Divergent = findDivergentBlocks(F, SU);
    erase_if(Found, [&](const Use *Data) {
      return Divergent.contains(
          cast<Instruction>(Data->getUser())->getParent());
    });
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

  // The lane that is tested must be the one that is read.
  Value *Address = Call.getArgOperand(0);
  if (Read.MayReadZero && !isGuaranteedNotToBeUndef(Address))
    Address = B.CreateFreeze(Address);
  // The address is in bytes, and wraps around.
  Value *Lane =
      B.CreateAnd(B.CreateLShr(Address, 2), ST.getWavefrontSize() - 1);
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
