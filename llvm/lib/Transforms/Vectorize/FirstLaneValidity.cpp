//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FirstLaneValidity.h"
#include "LoopVectorizationPlanner.h"
#include "VPlan.h"
#include "VPlanCFG.h"
#include "VPlanUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

using namespace llvm;

static bool isUnsignedDivision(const Instruction &I) {
  return I.getOpcode() == Instruction::UDiv ||
         I.getOpcode() == Instruction::URem;
}

SmallVector<Instruction *> FirstLaneValidity::getSlice(Value *V) const {
  SetVector<Instruction *, SmallVector<Instruction *>> Slice;
  auto Visit = [&](Value *Op) {
    auto *I = dyn_cast<Instruction>(Op);
    if (I && TheLoop.contains(I) &&
        !(isa<PHINode>(I) && I->getParent() == TheLoop.getHeader()))
      Slice.insert(I);
  };
  Visit(V);
  for (unsigned Idx = 0; Idx != Slice.size(); ++Idx)
    for (Value *Op : Slice[Idx]->operands())
      Visit(Op);
  return Slice.takeVector();
}

SmallVector<Value *>
FirstLaneValidity::getScalarArguments(CallInst &Call) const {
  Intrinsic::ID ID = getVectorIntrinsicIDForCall(&Call, TLI);
  SmallVector<VFInfo, 8> Variants = VFDatabase::getMappings(Call);
  SmallVector<Value *> Arguments;
  for (unsigned Idx = 0; Idx != Call.arg_size(); ++Idx) {
    auto TakesScalar = [Idx](const VFInfo &Info) {
      return any_of(Info.Shape.Parameters, [Idx](const VFParameter &Param) {
        return Param.ParamPos == Idx && Param.ParamKind != VFParamKind::Vector;
      });
    };
    if (isVectorIntrinsicWithScalarOpAtArg(ID, Idx, /*TTI=*/nullptr) ||
        any_of(Variants, TakesScalar))
      Arguments.push_back(Call.getArgOperand(Idx));
  }
  return Arguments;
}

bool FirstLaneValidity::dependsOnMask(Instruction &I, bool FoldTail) const {
  bool IsConditional = Legal.blockNeedsPredication(I.getParent());
  if ((!IsConditional && !FoldTail) || isRepaired(&I))
    return false;

  // A blend may yield any of its inputs in a lane that took none of its edges.
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return !SE.isSCEVable(Phi->getType()) ||
           !all_equal(map_range(Phi->incoming_values(),
                                [&](Value *V) { return SE.getSCEV(V); }));

  // The first iteration has already divided by an invariant divisor.
  if (!IsConditional && isUnsignedDivision(I) &&
      Legal.isInvariant(I.getOperand(1)))
    return false;
  return !isSafeToSpeculativelyExecute(&I);
}

bool FirstLaneValidity::isValid(Value *V, bool FoldTail) const {
  return none_of(getSlice(V),
                 [&](Instruction *I) { return dependsOnMask(*I, FoldTail); });
}

bool FirstLaneValidity::mayBePoisonInSomeLanes(Value *V,
                                               ElementCount VF) const {
  return any_of(getSlice(V), [&](Instruction *I) {
    // A widened induction is usually truncated with flags that always hold.
    if (isa<TruncInst>(I) &&
        SE.getUnsignedRangeMax(SE.getSCEV(I->getOperand(0)))
            .isIntN(I->getType()->getIntegerBitWidth() - 1))
      return false;
    return I->hasPoisonGeneratingAnnotations() &&
           any_of(I->operands(),
                  [&](Value *Op) { return !Legal.isUniform(Op, VF); });
  });
}

/// Return the one input of \p Phi that is not undefined, if it is available on
/// the other edges too.
static Value *findSoleInput(const PHINode &Phi, const DominatorTree &DT) {
  Value *Input = find_singleton<Value>(
      Phi.incoming_values(),
      [](Value *V, bool) { return isa<UndefValue>(V) ? nullptr : V; },
      /*AllowRepeats=*/true);
  return Input && DT.dominates(Input, &Phi) ? Input : nullptr;
}

void FirstLaneValidity::repair(Value *V, bool FoldTail) {
  for (Instruction *I : getSlice(V)) {
    auto *Phi = dyn_cast<PHINode>(I);
    bool CanRepair =
        Phi ? findSoleInput(*Phi, *Legal.getDominatorTree()) != nullptr
            : I->isIntDivRem() && !PatternMatch::match(I->getOperand(1),
                                                       PatternMatch::m_Zero());
    if (CanRepair && dependsOnMask(*I, FoldTail))
      Repaired.insert(I);
  }
}

void FirstLaneValidity::collectRepairs(
    const InterleavedAccessInfo &IAI, bool FoldTail,
    function_ref<bool(Instruction &)> IsWideIfValid) {
  auto MayUseFirstLane = [&](Instruction &Access, Value *Ptr) {
    // The stride query may add predicates, so it comes last.
    return !isValid(Ptr, /*FoldTail=*/false) &&
           (IAI.isInterleaved(&Access) ||
            Legal.isUniform(Ptr, ElementCount::getFixed(2)) ||
            IsWideIfValid(Access));
  };

  for (BasicBlock *BB : TheLoop.blocks()) {
    bool IsConditional = Legal.blockNeedsPredication(BB);
    for (Instruction &I : *BB) {
      Value *Ptr = getLoadStorePointerOperand(&I);
      if (IsConditional) {
        if (Ptr && MayUseFirstLane(I, Ptr))
          repair(Ptr, /*FoldTail=*/false);
        if (auto *Call = dyn_cast<CallInst>(&I))
          for (Value *Arg : getScalarArguments(*Call))
            repair(Arg, /*FoldTail=*/false);
        continue;
      }
      // An invariant address or divisor is used without the tail's mask.
      Value *Op = isUnsignedDivision(I) ? I.getOperand(1) : Ptr;
      if (FoldTail && Op && Legal.isInvariant(Op))
        repair(Op, /*FoldTail=*/true);
    }
  }
}

void FirstLaneValidity::guard(Instruction &Div) {
  assert(Div.isIntDivRem() && "only a division can be guarded");
  Repaired.insert(&Div);
}

/// Make \p Div divide by one where it would trap, and only there.
static void guardDivision(VPInstruction &Div, VPlan &Plan) {
  const Instruction &I = *Div.getUnderlyingInstr();
  unsigned Bits = I.getType()->getIntegerBitWidth();
  DebugLoc DL = Div.getDebugLoc();
  VPBuilder Builder(&Div);
  auto Freeze = [&](unsigned Idx) {
    return Builder.createNaryOp(Instruction::Freeze, {Div.getOperand(Idx)}, DL);
  };
  auto Equals = [&](VPValue *V, const APInt &C) {
    return Builder.createICmp(CmpInst::ICMP_EQ, V, Plan.getConstantInt(C), DL);
  };

  VPValue *Divisor = Freeze(1);
  VPValue *Traps = Equals(Divisor, APInt::getZero(Bits));
  if (!isUnsignedDivision(I)) {
    Div.setOperand(0, Freeze(0));
    VPValue *IsMin = Equals(Div.getOperand(0), APInt::getSignedMinValue(Bits));
    VPValue *Negates = Equals(Divisor, APInt::getAllOnes(Bits));
    Traps = Builder.createOr(Traps, Builder.createAnd(IsMin, Negates, DL), DL);
  }
  Div.setOperand(1, Builder.createSelect(Traps, Plan.getConstantInt(Bits, 1),
                                         Divisor, DL));
}

void FirstLaneValidity::applyRepairs(VPlan &Plan) const {
  if (Repaired.empty())
    return;

  for (VPBasicBlock *VPBB : VPBlockUtils::blocksOnly<VPBasicBlock>(
           vp_depth_first_deep(Plan.getEntry()))) {
    for (VPRecipeBase &R : *VPBB) {
      auto *VPI = dyn_cast<VPInstruction>(&R);
      if (!VPI || !VPI->getUnderlyingValue() ||
          !isRepaired(VPI->getUnderlyingInstr()))
        continue;
      if (!VPI->isPhi()) {
        guardDivision(*VPI, Plan);
        continue;
      }
      auto *Input = find_if(VPI->operands(), [](VPValue *Op) {
        return !isa_and_nonnull<UndefValue>(Op->getUnderlyingValue());
      });
      if (Input != VPI->op_end())
        VPI->replaceAllUsesWith(*Input);
    }
  }
}

bool FirstLaneValidity::hasValidAddress(Instruction &Access) const {
  // If only the tail masks the first lane off, it masks all the others too.
  return !Legal.blockNeedsPredication(Access.getParent()) ||
         isValid(getLoadStorePointerOperand(&Access), /*FoldTail=*/false);
}

bool FirstLaneValidity::hasValidUniformAddress(Instruction &Access,
                                               ElementCount VF) const {
  if (!Legal.blockNeedsPredication(Access.getParent()))
    return true;
  return hasValidAddress(Access) &&
         !mayBePoisonInSomeLanes(getLoadStorePointerOperand(&Access), VF);
}

bool FirstLaneValidity::isValidInAllLanes(Value *V, ElementCount VF) const {
  return isValid(V, /*FoldTail=*/true) && !mayBePoisonInSomeLanes(V, VF);
}

bool FirstLaneValidity::hasValidArguments(CallInst &Call) const {
  return !Legal.blockNeedsPredication(Call.getParent()) ||
         all_of(getScalarArguments(Call),
                [&](Value *Arg) { return isValid(Arg, /*FoldTail=*/false); });
}

bool FirstLaneValidity::isInvariantInTail(Value *V) const {
  return Legal.isInvariant(V) && isValid(V, /*FoldTail=*/true);
}
