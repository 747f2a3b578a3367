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
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

using namespace llvm;

static bool isUnsignedDivision(const Instruction &I) {
  return I.getOpcode() == Instruction::UDiv ||
         I.getOpcode() == Instruction::URem;
}

/// Return true if \p Phi has one input that is not poison. Predication uses
/// that input in place of a blend.
static bool hasSoleInput(const PHINode &Phi) {
  return all_equal(make_filter_range(Phi.incoming_values(), [](const Use &U) {
    return !isa<PoisonValue>(U.get());
  }));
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
FirstLaneValidity::getScalarArguments(CallInst &Call,
                                      ArrayRef<VFInfo> Variants) const {
  Intrinsic::ID ID = getVectorIntrinsicIDForCall(&Call, TLI);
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
  if ((!IsConditional && !FoldTail) || isGuarded(&I))
    return false;

  // A blend may yield any of its inputs in a lane that took none of its edges.
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return !hasSoleInput(*Phi) &&
           (!SE.isSCEVable(Phi->getType()) ||
            !all_equal(map_range(Phi->incoming_values(),
                                 [&](Value *V) { return SE.getSCEV(V); })));

  // The first iteration has already divided by an invariant divisor.
  if (!IsConditional && isUnsignedDivision(I) &&
      Legal.isInvariant(I.getOperand(1)))
    return false;
  return !isSafeToSpeculativelyExecute(&I);
}

bool FirstLaneValidity::isMaskIndependent(Value *V, bool FoldTail) const {
  return none_of(getSlice(V),
                 [&](Instruction *I) { return dependsOnMask(*I, FoldTail); });
}

bool FirstLaneValidity::mayCreatePoison(Instruction &I, bool KeepsFlags) const {
  // A widened induction is usually truncated with flags that always hold.
  if (isa<TruncInst>(I) && SE.getUnsignedRangeMax(SE.getSCEV(I.getOperand(0)))
                               .isIntN(I.getType()->getIntegerBitWidth() - 1))
    return false;

  // A plan cannot drop samesign, or the attributes of a call. And noundef does
  // not hold in a lane that is masked off.
  bool WithFlags =
      isa<CallInst, ICmpInst>(I) || (KeepsFlags && !Unflagged.contains(&I));
  return I.hasUBImplyingAttrs() ||
         canCreatePoison(cast<Operator>(&I), WithFlags);
}

/// Return true if all inputs of \p Phi are computed in the same way.
static bool hasIdenticalInputs(const PHINode &Phi) {
  const auto *First = dyn_cast<Instruction>(Phi.getIncomingValue(0));
  return First && all_of(Phi.incoming_values(), [First](const Value *V) {
           const auto *I = dyn_cast<Instruction>(V);
           return I && I->isIdenticalTo(First);
         });
}

bool FirstLaneValidity::mayBePoisonInSomeLanes(
    Value *V, bool KeepsFlags, std::optional<ElementCount> VF) const {
  auto Varies = [&](Value *Op) { return !Legal.isUniform(Op, VF); };
  auto IsRecurrence = [&](Value *Op) {
    auto *Phi = dyn_cast<PHINode>(Op);
    return Phi && Phi->getParent() == TheLoop.getHeader() &&
           !Legal.isInductionPhi(Phi);
  };

  // SCEV may have cancelled any of these out, but their poison remains.
  return any_of(getSlice(V), [&](Instruction *I) {
    if (any_of(I->operands(), IsRecurrence))
      return true;
    // A choice is poison in the lanes that pick an input that is.
    if (auto *Phi = dyn_cast<PHINode>(I))
      return !hasSoleInput(*Phi) && !hasIdenticalInputs(*Phi);
    if (isa<SelectInst>(I) && Varies(I->getOperand(0)))
      return true;
    return mayCreatePoison(*I, KeepsFlags) && any_of(I->operands(), Varies);
  });
}

bool FirstLaneValidity::isAlwaysValid(Value *Ptr) const {
  return TheLoop.isLoopInvariant(Ptr) || any_of(Ptr->users(), [&](User *U) {
           auto *I = cast<Instruction>(U);
           return getLoadStorePointerOperand(I) == Ptr && TheLoop.contains(I) &&
                  !Legal.blockNeedsPredication(I->getParent());
         });
}

void FirstLaneValidity::guardDivisions(Value *V, bool FoldTail) {
  using namespace PatternMatch;
  for (Instruction *I : getSlice(V))
    if (I->isIntDivRem() && !match(I->getOperand(1), m_Zero()) &&
        dependsOnMask(*I, FoldTail))
      Guarded.insert(I);
}

void FirstLaneValidity::dropFlags(Value *V) {
  // SCEV reads a disjoint or as an add, which it is not without the flag.
  for (Instruction *I : getSlice(V))
    if (I->hasPoisonGeneratingFlags() && !isa<PossiblyDisjointInst>(I))
      Unflagged.insert(I);
}

void FirstLaneValidity::repairArgument(Value *Arg) {
  // Any other argument can only go to a variant that takes a vector.
  if (!SE.isSCEVable(Arg->getType()) ||
      (!Legal.isInvariant(Arg) && !isa<SCEVAddRecExpr>(SE.getSCEV(Arg))))
    return;
  guardDivisions(Arg);
  dropFlags(Arg);
}

void FirstLaneValidity::collectRepairs(
    const InterleavedAccessInfo &IAI,
    function_ref<bool(Instruction &)> IsWideIfValid) {
  auto MayUseFirstLane = [&](Instruction &Access, Value *Ptr) {
    return IAI.isInterleaved(&Access) ||
           Legal.isUniform(Ptr, ElementCount::getFixed(2)) ||
           IsWideIfValid(Access);
  };

  for (BasicBlock *BB : TheLoop.blocks()) {
    if (!Legal.blockNeedsPredication(BB))
      continue;
    for (Instruction &I : *BB) {
      Value *Ptr = getLoadStorePointerOperand(&I);
      if (Ptr && !isMaskIndependent(Ptr) && MayUseFirstLane(I, Ptr))
        guardDivisions(Ptr);
      if (auto *Call = dyn_cast<CallInst>(&I))
        for (Value *Arg :
             getScalarArguments(*Call, VFDatabase::getMappings(*Call)))
          repairArgument(Arg);
    }
  }
}

void FirstLaneValidity::collectTailRepairs() {
  for (BasicBlock *BB : TheLoop.blocks()) {
    if (Legal.blockNeedsPredication(BB))
      continue;
    // An invariant address or divisor is used without the tail's mask.
    for (Instruction &I : *BB) {
      Value *Op = isUnsignedDivision(I) ? I.getOperand(1)
                                        : getLoadStorePointerOperand(&I);
      if (Op && Legal.isInvariant(Op))
        guardDivisions(Op, /*FoldTail=*/true);
    }
  }
}

/// Return true if the flags of \p GEP hold whenever its result is in the object
/// that is known to be dereferenceable. They do if it starts at the base of
/// that object, and its indices are neither negative nor huge.
static bool hasFlagsImpliedByResult(GetElementPtrInst &GEP,
                                    ScalarEvolution &SE) {
  auto IsSmall = [](const SCEV *S) {
    const auto *C = dyn_cast<SCEVConstant>(S);
    return C && C->getAPInt().isSignedIntN(32);
  };
  return isa<SCEVUnknown>(SE.getSCEV(GEP.getPointerOperand())) &&
         all_of(GEP.indices(), [&](Value *Index) {
           const SCEV *S = SE.getSCEV(Index);
           return SE.isKnownNonNegative(S) &&
                  (isa<SCEVAddRecExpr>(S) ? all_of(S->operands(), IsSmall)
                                          : IsSmall(S));
         });
}

/// If \p Load starts in the first iteration and moves up from an invariant
/// base, return the GEP that indexes that base. Its flags held at the start,
/// and so hold further up the object, as do those of the fields added to it.
static GetElementPtrInst *getAscendingGEP(LoadInst &Load, const Loop &L,
                                          ScalarEvolution &SE) {
  const auto *AR =
      dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Load.getPointerOperand()));
  if (Load.getParent() != L.getHeader() || !AR ||
      !SE.isKnownPositive(AR->getStepRecurrence(SE)))
    return nullptr;
  auto *GEP = dyn_cast<GetElementPtrInst>(Load.getPointerOperand());
  while (GEP && GEP->hasAllConstantIndices() && GEP->hasNoUnsignedWrap())
    GEP = dyn_cast<GetElementPtrInst>(GEP->getPointerOperand());
  return GEP && GEP->getNumIndices() == 1 &&
                 L.isLoopInvariant(GEP->getPointerOperand())
             ? GEP
             : nullptr;
}

/// Return true if \p V is an integer that may be poison when \p L is entered. A
/// pointer is not, if it is known to be dereferenceable.
static bool mayBePoisonOnEntry(Value *V, const Loop &L,
                               const LoopVectorizationLegality &Legal) {
  auto *Phi = dyn_cast<PHINode>(V);
  if (Phi && Phi->getParent() == L.getHeader())
    V = Phi->getIncomingValueForBlock(L.getLoopPreheader());
  return L.isLoopInvariant(V) && V->getType()->isIntegerTy() &&
         !isGuaranteedNotToBePoison(V, /*AC=*/nullptr,
                                    L.getLoopPreheader()->getTerminator(),
                                    Legal.getDominatorTree());
}

void FirstLaneValidity::repairSpeculatedLoad(LoadInst &Load) {
  Value *Ptr = Load.getPointerOperand();
  // After an early exit, even a load in the header runs for later iterations.
  if (!Legal.hasUncountableEarlyExit() && isAlwaysValid(Ptr))
    return;

  // Poison in all lanes matters too, as there may be no active lane.
  SimplifyQuery Query(Load.getDataLayout(), Legal.getDominatorTree(),
                      /*AC=*/nullptr, /*CXTI=*/nullptr, /*UseInstrInfo=*/false);
  auto GetBits = [&](Value *V) {
    return computeKnownBits(V, Query).unionWith(
        SE.getUnsignedRange(SE.getSCEV(V)).toKnownBits());
  };
  auto StaysPoison = [&](Instruction *I) {
    auto *Or = dyn_cast<PossiblyDisjointInst>(I);
    if (Or && Or->isDisjoint())
      return !KnownBits::haveNoCommonBitsSet(GetBits(Or->getOperand(0)),
                                             GetBits(Or->getOperand(1)));
    if (I->hasMetadata(LLVMContext::MD_noundef))
      return Legal.blockNeedsPredication(I->getParent());
    return mayCreatePoison(*I, /*KeepsFlags=*/false);
  };
  // Legality has checked the invariants only where it predicates blocks.
  auto HasPoisonInput = [&](Instruction *I) {
    return Legal.hasUncountableEarlyExit() &&
           Load.getParent() != TheLoop.getHeader() &&
           any_of(I->operands(), [&](Value *Op) {
             return mayBePoisonOnEntry(Op, TheLoop, Legal);
           });
  };
  SmallVector<Instruction *> Slice = getSlice(Ptr);
  if (!hasValidAddress(Load) || any_of(Slice, StaysPoison) ||
      any_of(Slice, HasPoisonInput)) {
    MaskedLoads.insert(&Load);
    return;
  }

  GetElementPtrInst *GEP = getAscendingGEP(Load, TheLoop, SE);
  bool KeepsFlags = GEP;
  if (!GEP) {
    GEP = dyn_cast<GetElementPtrInst>(Ptr);
    KeepsFlags = GEP && hasFlagsImpliedByResult(*GEP, SE);
  }
  if (!KeepsFlags) {
    dropFlags(Ptr);
    return;
  }
  for (Value *Op : GEP->operands())
    dropFlags(Op);
}

void FirstLaneValidity::collectSpeculationRepairs() {
  // A loop with an early exit and no stores has no masks at all.
  bool SpeculatesAll = Legal.hasUncountableEarlyExit() &&
                       !Legal.hasUncountableExitWithSideEffects();
  for (BasicBlock *BB : TheLoop.blocks()) {
    if (!SpeculatesAll && !Legal.blockNeedsPredication(BB))
      continue;
    for (Instruction &I : *BB)
      if (isa<LoadInst>(I) &&
          (SpeculatesAll || !Legal.isMaskRequired(&I, /*TailFolded=*/false)))
        repairSpeculatedLoad(cast<LoadInst>(I));
  }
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
  for (VPBasicBlock *VPBB : VPBlockUtils::blocksOnly<VPBasicBlock>(
           vp_depth_first_shallow(Plan.getVectorLoopRegion()->getEntry()))) {
    for (VPRecipeBase &R : *VPBB) {
      auto *VPI = dyn_cast<VPInstruction>(&R);
      if (!VPI || !VPI->getUnderlyingValue())
        continue;
      const Instruction *I = VPI->getUnderlyingInstr();
      if (isGuarded(I))
        guardDivision(*VPI, Plan);
      if (Unflagged.contains(I))
        VPI->dropPoisonGeneratingFlags();
    }
  }
}

bool FirstLaneValidity::hasValidAddress(Instruction &Access) const {
  // If only the tail masks the first lane off, it masks all the others too.
  Value *Ptr = getLoadStorePointerOperand(&Access);
  return isAlwaysValid(Ptr) ||
         (isMaskIndependent(Ptr) &&
          !mayBePoisonInSomeLanes(Ptr, /*KeepsFlags=*/false));
}

bool FirstLaneValidity::hasValidUniformAddress(
    Instruction &Access, std::optional<ElementCount> VF) const {
  Value *Ptr = getLoadStorePointerOperand(&Access);
  return isAlwaysValid(Ptr) ||
         (isMaskIndependent(Ptr) &&
          !mayBePoisonInSomeLanes(Ptr, /*KeepsFlags=*/true, VF));
}

bool FirstLaneValidity::hasValidArguments(CallInst &Call,
                                          ArrayRef<VFInfo> Variants) const {
  return !Legal.blockNeedsPredication(Call.getParent()) ||
         all_of(getScalarArguments(Call, Variants), [&](Value *Arg) {
           return isMaskIndependent(Arg) &&
                  !mayBePoisonInSomeLanes(Arg, /*KeepsFlags=*/true);
         });
}

bool FirstLaneValidity::isInvariantInTail(Value *V) const {
  // The range that vouches for a truncation's flags ends at the trip count.
  auto MayOverflow = [&](Instruction *I) {
    return isa<TruncInst>(I) && I->hasPoisonGeneratingFlags() &&
           !Legal.isInvariant(I->getOperand(0));
  };
  return Legal.isInvariant(V) && isMaskIndependent(V, /*FoldTail=*/true) &&
         !mayBePoisonInSomeLanes(V, /*KeepsFlags=*/true) &&
         none_of(getSlice(V), MayOverflow);
}
