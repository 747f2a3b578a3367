//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPULaneCombiner.h"
#include "AMDGPULaneUtils.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-uniform-intrinsic-combine"

STATISTIC(NumWaveBroadcasts, "Number of shuffles replaced by readlane");
STATISTIC(NumWaveCopies, "Number of lane operations replaced by their source");

/// Return true if ballot(true) gives the enabled lanes all over the function.
/// After a kill it may not, as SelectionDAG merges the ballots of a block. A
/// function that may still be inlined, if only after linking, has to wait.
bool AMDGPULaneCombiner::canTrustBallots() {
  if (!CanTrustBallots) {
    const Function &F = UI.getFunction();
    bool MayBeInlined =
        !InCodeGen && !AMDGPU::isEntryFunctionCC(F.getCallingConv());
    CanTrustBallots = !MayBeInlined && !AMDGPU::mayEnableInactiveLanes(F) &&
                      none_of(instructions(F), AMDGPU::mayStopLanes);
  }
  return *CanTrustBallots;
}

/// Return false if all users of \p V would be as well off with it in a VGPR.
static bool hasScalarUser(const Instruction &V, const GCNSubtarget &ST,
                          const UniformityInfo &UI, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return Depth == MaxDepth || any_of(V.uses(), [&](const Use &U) {
           const auto *User = cast<Instruction>(U.getUser());
           if (isa<StoreInst>(User))
             return U.getOperandNo() == StoreInst::getPointerOperandIndex();
           // Shaders return integers in SGPRs.
           if (isa<ReturnInst>(User))
             return AMDGPU::isShader(V.getFunction()->getCallingConv()) &&
                    !V.getType()->isFPOrFPVectorTy();
           // A scalar condition saves a lane mask.
           if (isa<SelectInst>(User) && U.getOperandNo() == 0)
             return true;

           const auto *II = dyn_cast<IntrinsicInst>(User);
           if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst,
                    SelectInst>(User) &&
               !(II && isTriviallyVectorizable(II->getIntrinsicID())))
             return true;
           if (UI.isDivergent(User))
             return false;

           // These gain nothing themselves, but their users may.
           bool IsNeutral =
               isa<BitCastInst>(User) ||
               (User->getType()->isFPOrFPVectorTy() && !ST.hasSALUFloatInsts());
           return !IsNeutral || hasScalarUser(*User, ST, UI, Depth + 1);
         });
}

void AMDGPULaneCombiner::examine(IntrinsicInst &II) {
  auto IsUniform = [&](unsigned Arg) {
    return !UI.isDivergentUse(II.getArgOperandUse(Arg));
  };
  auto IsBroadcast = [&] {
    // The optimizer has had its chance with uniform data in an entry point.
    bool SelectAsGiven =
        InCodeGen && IsUniform(1) &&
        AMDGPU::isEntryFunctionCC(II.getFunction()->getCallingConv());
    return IsUniform(0) && !SelectAsGiven && ST.isKnownWaveWideBPermute();
  };
  auto IsClear = [&](unsigned Arg) {
    return match(II.getArgOperand(Arg), m_Zero());
  };
  // Without fi and bound_ctrl, a lane gets either the source from an active
  // lane or its own old value. Code generation selects what it is given.
  auto ExaminePermute = [&](unsigned Old, unsigned Src) {
    Value *OldValue = II.getArgOperand(Old);
    if (!InCodeGen && IsUniform(Src) &&
        (OldValue == II.getArgOperand(Src) || isa<PoisonValue>(OldValue)))
      Copies.emplace_back(&II, Src);
  };

  switch (II.getIntrinsicID()) {
  case Intrinsic::amdgcn_readanylane: {
    // A uniform value need not be in an SGPR, but one of these is.
    auto *Src = dyn_cast<IntrinsicInst>(II.getArgOperand(0));
    bool IsScalar = Src &&
                    AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) &&
                    IsUniform(0);
    // Until code generation, a scalar user may still appear.
    if (IsScalar || (InCodeGen && !hasScalarUser(II, ST, UI)))
      Copies.emplace_back(&II, 0);
    break;
  }
  case Intrinsic::amdgcn_wave_shuffle:
    // An inactive lane reads as poison, which the value refines.
    if (IsUniform(0))
      Copies.emplace_back(&II, 0);
    else if (IsUniform(1) && II.getType()->getPrimitiveSizeInBits() == 32)
      Broadcasts.push_back(&II);
    break;
  case Intrinsic::amdgcn_ds_bpermute:
    // The rewrite takes the enabled lanes from a ballot.
    if (IsBroadcast() && canTrustBallots())
      Broadcasts.push_back(&II);
    break;
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    if (IsBroadcast())
      Broadcasts.push_back(&II);
    break;
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
  case Intrinsic::amdgcn_permlane16_var:
  case Intrinsic::amdgcn_permlanex16_var:
    if (IsClear(II.arg_size() - 2) && IsClear(II.arg_size() - 1))
      ExaminePermute(0, 1);
    break;
  case Intrinsic::amdgcn_update_dpp:
    if (IsClear(5))
      ExaminePermute(0, 1);
    break;
  case Intrinsic::amdgcn_mov_dpp:
    if (IsClear(4))
      ExaminePermute(0, 0);
    break;
  default:
    break;
  }
}

static Value *createReadLane(IntrinsicInst &II, const GCNSubtarget &ST) {
  SmallVector<OperandBundleDef, 1> Bundles;
  II.getOperandBundlesAsDefs(Bundles);
  IRBuilder<> B(&II, /*FPMathTag=*/nullptr, Bundles);
  Module *M = II.getModule();
  Type *Ty = II.getType();

  // The index wraps around. That of ds.bpermute is in bytes.
  bool IsShuffle = II.getIntrinsicID() == Intrinsic::amdgcn_wave_shuffle;
  Value *Data = II.getArgOperand(IsShuffle ? 0 : 1);
  Value *Index =
      IsShuffle ? II.getArgOperand(1) : B.CreateLShr(II.getArgOperand(0), 2);
  Value *Lane = ST.isWaveSizeKnown()
                    ? B.CreateAnd(Index, ST.getWavefrontSize() - 1)
                    : Index;
  Value *Read = B.CreateCall(
      Intrinsic::getOrInsertDeclaration(M, Intrinsic::amdgcn_readlane, Ty),
      {Data, Lane});
  if (II.getIntrinsicID() != Intrinsic::amdgcn_ds_bpermute)
    return Read;

  // ds.bpermute reads 0 from an inactive lane.
  Type *MaskTy = B.getIntNTy(ST.getWavefrontSize());
  Value *Active = B.CreateCall(
      Intrinsic::getOrInsertDeclaration(M, Intrinsic::amdgcn_ballot, MaskTy),
      B.getTrue());
  Value *Bit = B.CreateLShr(Active, B.CreateZExt(Lane, MaskTy));
  Read = B.CreateSelect(B.CreateTrunc(Bit, B.getInt1Ty()), Read, B.getInt32(0));
  // This costs nothing, and keeps casts out of the select: one of floats would
  // be a vector instruction on most subtargets.
  return B.CreateCall(
      Intrinsic::getOrInsertDeclaration(M, Intrinsic::amdgcn_readfirstlane, Ty),
      Read);
}

static void replaceCall(IntrinsicInst &II, Value *With) {
  II.replaceAllUsesWith(With);
  II.eraseFromParent();
}

bool AMDGPULaneCombiner::rewrite() {
  for (IntrinsicInst *II : Broadcasts) {
    Value *Read = createReadLane(*II, ST);
    Read->takeName(II);
    replaceCall(*II, Read);
  }
  for (auto [II, Arg] : Copies)
    replaceCall(*II, II->getArgOperand(Arg));
  NumWaveBroadcasts += Broadcasts.size();
  NumWaveCopies += Copies.size();
  return !Broadcasts.empty() || !Copies.empty();
}
