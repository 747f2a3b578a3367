//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUUniformityRemarks.h"
#include "AMDGPUBroadcasts.h"
#include "AMDGPUScalarOperands.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

#define DEBUG_TYPE "amdgpu-uniformity"

static Intrinsic::ID getIntrinsicID(const Value *V) {
  const auto *II = dyn_cast<IntrinsicInst>(V);
  return II ? II->getIntrinsicID() : Intrinsic::not_intrinsic;
}

static bool isLaneId(const Value *V) {
  return getIntrinsicID(V) == Intrinsic::amdgcn_mbcnt_lo;
}

/// The place of \p I in the user's code, outside inlined functions with
/// reserved names, such as __shfl.
static DebugLoc getUserLocation(const Instruction &I) {
  const DILocation *Loc = I.getDebugLoc();
  while (Loc && Loc->getInlinedAt() &&
         Loc->getScope()->getSubprogram()->getName().starts_with("__"))
    Loc = Loc->getInlinedAt();
  return Loc;
}

namespace {
/// Why an operand is divergent.
struct Cause {
  /// The nearest value that makes it so. This is the lane id only if there is
  /// no other.
  const Value *Source = nullptr;
  /// Whether the operand also depends on a uniform value that is no constant.
  bool HasVariable = false;
};
} // namespace

static Cause findCause(const Use &Operand, const UniformityInfo &UI) {
  Cause Found;
  SmallSetVector<const Value *, 16> Values;
  Values.insert(Operand.get());
  for (unsigned Idx = 0; Idx != Values.size(); ++Idx) {
    const Value *V = Values[Idx];
    const auto *I = dyn_cast<Instruction>(V);
    // Calls, atomics and private memory differ whatever their operands are.
    bool IsOwnSource = !I || UI.isUniformAtDef(V) ||
                       isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                       (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) ||
                       none_of(I->operands(), [&](const Use &U) {
                         return UI.isDivergentAtUse(U);
                       });
    if (IsOwnSource) {
      Found.Source = V;
      if (!isLaneId(V))
        return Found;
      continue;
    }
    for (const Use &U : I->operands()) {
      if (UI.isDivergentAtUse(U))
        Values.insert(U.get());
      else
        Found.HasVariable |= !isa<Constant>(U);
    }
    // A phi that only feeds itself has lanes that came by different paths.
    if (!Found.Source && isa<PHINode>(I))
      Found.Source = I;
  }
  if (!Found.Source)
    Found.Source = Operand.get();
  return Found;
}

static std::string describe(const Value *Source, const UniformityInfo &UI) {
  if (const auto *Arg = dyn_cast<Argument>(Source))
    return ("argument " + Twine(Arg->getArgNo() + 1) +
            " of a function that is not inlined")
        .str();
  if (UI.isUniformAtDef(Source))
    return "a value of a loop that lanes leave at different times";
  if (isa<PHINode>(Source))
    return "a value that is set under a divergent branch";
  if (isa<LoadInst>(Source))
    return "a load from memory that may be private";
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(Source))
    return "the result of an atomic operation";
  switch (Intrinsic::ID IID = getIntrinsicID(Source)) {
  case Intrinsic::amdgcn_workitem_id_x:
    return "threadIdx.x";
  case Intrinsic::amdgcn_workitem_id_y:
    return "threadIdx.y";
  case Intrinsic::amdgcn_workitem_id_z:
    return "threadIdx.z";
  case Intrinsic::amdgcn_mbcnt_lo:
    return "the lane id";
  case Intrinsic::not_intrinsic:
    return isa<CallBase>(Source) ? "the result of a call" : "a divergent value";
  default:
    return ("the result of " + Intrinsic::getBaseName(IID)).str();
  }
}

/// Say that the operand depends on \p Source, and how to get rid of that.
static void explain(OptimizationRemarkMissed &R, const Value *Source,
                    const UniformityInfo &UI) {
  R << " depends on " << ore::NV("Source", describe(Source, UI));
  if (const auto *I = dyn_cast<Instruction>(Source)) {
    if (DebugLoc Loc = getUserLocation(*I); Loc && Loc.getLine())
      R << " at " << ore::NV("SourceLocation", Loc);
  }
  R << "; if it is the same in all lanes, pass it through "
       "__builtin_amdgcn_readanylane";

  const auto *Id = dyn_cast<IntrinsicInst>(Source);
  if (Id && !Id->getFunction()->hasMetadata("reqd_work_group_size") &&
      is_contained({Intrinsic::amdgcn_workitem_id_x,
                    Intrinsic::amdgcn_workitem_id_y,
                    Intrinsic::amdgcn_workitem_id_z},
                   Id->getIntrinsicID()))
    R << ", or state the block's shape with reqd_work_group_size";
}

static void remarkOnWaterfall(Instruction &I, const UniformityInfo &UI,
                              OptimizationRemarkEmitter &ORE) {
  for (auto [Idx, Operand] : enumerate(getScalarOperands(I))) {
    if (UI.isUniformAtUse(*Operand))
      continue;
    StringRef Name = !isa<IntrinsicInst>(I)                ? "callee"
                     : Idx == 0                            ? "descriptor"
                     : (*Operand)->getType()->isVectorTy() ? "sampler"
                                                           : "scalar offset";
    OptimizationRemarkMissed R(DEBUG_TYPE, "WaterfallLoop", getUserLocation(I),
                               I.getParent());
    R << "waterfall loop: the " << ore::NV("Operand", Name);
    explain(R, findCause(*Operand, UI).Source, UI);
    ORE.emit(R);
  }
}

static void remarkOnShuffle(Instruction &I, const UniformityInfo &UI,
                            OptimizationRemarkEmitter &ORE) {
  Intrinsic::ID IID = getIntrinsicID(&I);
  if (!is_contained({Intrinsic::amdgcn_ds_bpermute,
                     Intrinsic::amdgcn_ds_swizzle,
                     Intrinsic::amdgcn_wave_shuffle},
                    IID))
    return;

  OptimizationRemarkMissed R(DEBUG_TYPE, "ShuffleInLDS", getUserLocation(I),
                             I.getParent());
  R << "shuffle goes through LDS: ";
  const Use &Index = I.getOperandUse(IID != Intrinsic::amdgcn_ds_bpermute);
  bool IsSwizzle = IID == Intrinsic::amdgcn_ds_swizzle;
  Cause Why = IsSwizzle ? Cause() : findCause(Index, UI);
  if (!IsSwizzle && UI.isUniformAtUse(Index)) {
    R << "its index is uniform, but it is not made a readlane in whole-wave "
         "code, in wave64 on gfx10 and gfx11, or if it is only stored and its "
         "source lane may be inactive";
  } else if (IsSwizzle || (isLaneId(Why.Source) && !Why.HasVariable)) {
    R << "no DPP or permlane instruction of this processor has its pattern; a "
         "width of 16 or less may avoid that";
  } else if (isLaneId(Why.Source)) {
    R << "its lane or distance is not a constant; make it one, for example by "
         "unrolling the loop";
  } else {
    R << "its index";
    explain(R, Why.Source, UI);
  }
  ORE.emit(R);
}

void AMDGPU::emitUniformityRemarks(Function &F, const UniformityInfo &UI,
                                   ArrayRef<Broadcast> Broadcasts) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, DEBUG_TYPE))
    return;

  SmallPtrSet<const Instruction *, 8> Replaced;
  for (const Broadcast &Read : Broadcasts)
    Replaced.insert(Read.Call);
  OptimizationRemarkEmitter ORE(&F);
  for (Instruction &I : instructions(F)) {
    remarkOnWaterfall(I, UI, ORE);
    if (!Replaced.contains(&I))
      remarkOnShuffle(I, UI, ORE);
  }
}
