//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the operations of a loop that give the same value in all lanes of a
/// vector, and computes them once where that is cheaper. In
///
///   for (i = 0; i < n; i++)
///     o[i] = x[i] * expf(s[i / 8]);
///
/// the load of s, its conversion and the call become single scalars for a VF of
/// up to 8. The lanes are equal within one vector. Unrolled parts may differ.
///
/// Equal lanes start at a load that the cost model calls uniform, at the
/// quotient of a counter that no vector takes across a multiple of the divisor,
/// or at a conditional load from an invariant address. They pass through
/// operations without side effects, which map equal operands to equal results.
/// That includes loads, as all lanes of a vector read at one moment. They end
/// at phis and blends.
///
/// Each single scalar has the value that its instruction has in any lane that
/// executes it, whether or not lane 0 does.
///
/// An operation that cannot be speculated is guarded: it runs if any lane of
/// its mask is set, and then does what the scalar loop does in that iteration.
/// Otherwise its result is poison, as it would be in each masked-off lane.
///
//===----------------------------------------------------------------------===//

#include "LoopVectorizationPlanner.h"
#include "VPRecipeBuilder.h"
#include "VPlan.h"
#include "VPlanCFG.h"
#include "VPlanHelpers.h"
#include "VPlanPatternMatch.h"
#include "VPlanTransforms.h"
#include "VPlanUtils.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

using namespace llvm;
using namespace llvm::VPlanPatternMatch;
using namespace llvm::SCEVPatternMatch;

#define DEBUG_TYPE "loop-vectorize"

namespace {
/// Why the lanes of an operation are equal.
enum class Reason {
  /// Its operands are the same in all iterations.
  Invariant,
  /// It loads from an address that is uniform for the VF.
  UniformLoad,
  /// It discards the bits in which the lanes of a counter differ.
  Quotient,
  /// Its operands have equal lanes, but it cannot leave the loop.
  Derived
};

/// How an operation is computed once.
enum class Form {
  /// Whatever its mask.
  Unmasked,
  /// Behind a branch on whether any lane is active.
  Guarded,
  /// As lane 0 of a masked load, which is set if any lane is active.
  MaskedLoad
};

/// An operation to compute once.
struct Choice {
  VPInstruction *VPI;
  Reason Why;
  Form How;

  bool operator==(const Choice &Other) const {
    return VPI == Other.VPI && Why == Other.Why && How == Other.How;
  }
};

/// The operations of a plan that have equal lanes for one VF.
class EqualLanes {
  const VPRecipeBuilder &RecipeBuilder;
  VPCostContext &Ctx;
  ElementCount VF;

  /// The operations, each after its operands.
  MapVector<VPInstruction *, Reason> Equal;

  std::optional<Reason> findReason(VPInstruction &VPI) const;
  bool needsGuard(VPInstruction &VPI) const;
  bool canMaskLoad(VPInstruction &VPI) const;
  bool needsBroadcast(VPInstruction &VPI) const;
  InstructionCost getScalarCost(VPInstruction &VPI) const;
  InstructionCost getWideCost(VPInstruction &VPI) const;
  bool isCheaperOnce(ArrayRef<VPInstruction *> Group) const;

public:
  EqualLanes(ArrayRef<VPInstruction *> Candidates,
             const VPRecipeBuilder &RecipeBuilder, VPCostContext &Ctx,
             ElementCount VF);

  /// Return the operations to compute once, each after its operands.
  SmallVector<Choice> choose() const;
};
} // namespace

/// Return true if one execution of \p VPI can stand for several with the same
/// operands, and its result can be broadcast.
static bool canRunOnce(const VPInstruction &VPI) {
  auto *I = dyn_cast_or_null<Instruction>(VPI.getUnderlyingValue());
  if (!I || I->mayHaveSideEffects() ||
      !VectorType::isValidElementType(I->getType()))
    return false;
  if (auto *Call = dyn_cast<CallInst>(I))
    return Call->doesNotAccessMemory() && !Call->isConvergent() &&
           !Call->hasOperandBundles();
  return isa<BinaryOperator, CastInst, CmpInst, FreezeInst, GetElementPtrInst,
             LoadInst, SelectInst, UnaryOperator>(I);
}

/// Return the integer extends that feed a sum, directly or through a product or
/// a difference. Partial and extending reductions absorb them while wide.
static SmallPtrSet<VPValue *, 4> findReductionExtends(VPRegionBlock &Loop) {
  SetVector<VPSingleDefRecipe *> Chain;
  for (VPRecipeBase &R : Loop.getEntryBasicBlock()->phis()) {
    auto *Phi = dyn_cast<VPReductionPHIRecipe>(&R);
    if (Phi && is_contained({RecurKind::Add, RecurKind::Sub,
                             RecurKind::AddChainWithSubs},
                            Phi->getRecurrenceKind()))
      Chain.insert(Phi);
  }
  for (unsigned Idx = 0; Idx != Chain.size(); ++Idx)
    for (VPUser *U : Chain[Idx]->users())
      if (auto *Link = dyn_cast<VPSingleDefRecipe>(U);
          Link && Link->getRegion() == &Loop)
        Chain.insert(Link);

  SmallPtrSet<VPValue *, 4> Extends;
  for (unsigned Idx = 0; Idx != Chain.size(); ++Idx) {
    for (VPValue *Op : Chain[Idx]->operands()) {
      auto *Call = dyn_cast_or_null<CallInst>(Op->getUnderlyingValue());
      bool IsAbs = Call && Op->hasDefiningRecipe() &&
                   Call->getIntrinsicID() == Intrinsic::abs;
      if (match(Op, m_ZExtOrSExt(m_VPValue())))
        Extends.insert(Op);
      else if (!match(Op, m_Mul(m_VPValue(), m_VPValue())) &&
               !match(Op, m_Sub(m_VPValue(), m_VPValue())) && !IsAbs)
        continue;
      Chain.insert(cast<VPSingleDefRecipe>(Op));
    }
  }
  return Extends;
}

/// Return the operations in the loop of \p Plan that could be computed once,
/// each after its operands.
static SmallVector<VPInstruction *> collectCandidates(VPlan &Plan) {
  VPRegionBlock *Loop = Plan.getVectorLoopRegion();
  SmallPtrSet<VPValue *, 4> Extends = findReductionExtends(*Loop);
  SmallVector<VPInstruction *> Candidates;
  for (VPBasicBlock *VPBB : VPBlockUtils::blocksOnly<VPBasicBlock>(
           vp_depth_first_shallow(Loop->getEntry())))
    for (VPRecipeBase &R : *VPBB)
      if (auto *VPI = dyn_cast<VPInstruction>(&R);
          VPI && canRunOnce(*VPI) && !Extends.contains(VPI))
        Candidates.push_back(VPI);
  return Candidates;
}

/// If \p VPI offsets, scales or casts one value of the loop, return that.
static VPValue *getCounterOperand(VPInstruction &VPI) {
  if (!VPI.getUnderlyingValue())
    return nullptr;
  switch (VPI.getOpcode()) {
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::ZExt:
    return VPI.getOperand(0);
  case Instruction::Add:
  case Instruction::Mul:
  case Instruction::Shl:
  case Instruction::Sub:
  case Instruction::Xor:
    if (isa<VPIRValue>(VPI.getOperand(1)))
      return VPI.getOperand(0);
    return isa<VPIRValue>(VPI.getOperand(0)) ? VPI.getOperand(1) : nullptr;
  default:
    return nullptr;
  }
}

/// Return true if \p V is computed from one induction and live-ins, by
/// operations that cannot trap.
static bool isCounter(VPValue *V) {
  // This bounds the work for each quotient.
  constexpr unsigned MaxDepth = 6;
  for (unsigned Depth = 0; V && Depth != MaxDepth; ++Depth) {
    auto *VPI = dyn_cast<VPInstruction>(V);
    if (!VPI)
      return isa<VPWidenIntOrFpInductionRecipe>(V);
    V = getCounterOperand(*VPI);
  }
  return false;
}

/// Return N if each vector of \p VF lanes takes \p Counter through one aligned
/// range of 2^N numbers. Its lanes then differ only in their low N bits, even
/// if it wraps.
static std::optional<unsigned>
getNumVaryingBits(const SCEV *Counter, unsigned VF, VPCostContext &Ctx) {
  if (isa<SCEVZeroExtendExpr, SCEVSignExtendExpr>(Counter))
    return getNumVaryingBits(cast<SCEVCastExpr>(Counter)->getOperand(), VF,
                             Ctx);

  const SCEV *Start;
  const APInt *Step;
  if (!match(Counter, m_scev_AffineAddRec(m_SCEV(Start), m_scev_APInt(Step),
                                          m_SpecificLoop(Ctx.L))) ||
      !Step->abs().isPowerOf2())
    return std::nullopt;
  unsigned Bits = Step->countr_zero() + Log2_32(VF);
  if (Bits >= Step->getBitWidth())
    return std::nullopt;

  // A counter that goes down starts one step below the end of its range.
  ScalarEvolution &SE = *Ctx.PSE.getSE();
  if (Step->isNegative())
    Start = SE.getMinusSCEV(Start, SE.getConstant(*Step));
  if (SE.getMinTrailingZeros(Start) < Bits)
    return std::nullopt;
  return Bits;
}

/// Return true if \p VPI divides or masks a counter so that the bits in which
/// \p VF lanes differ have no effect.
static bool isEqualQuotient(VPInstruction &VPI, unsigned VF,
                            VPCostContext &Ctx) {
  unsigned Opcode = VPI.getOpcode();
  bool IsShift = Opcode == Instruction::LShr || Opcode == Instruction::AShr;
  if (!IsShift && Opcode != Instruction::And && Opcode != Instruction::UDiv &&
      Opcode != Instruction::SDiv)
    return false;
  const APInt *C;
  if (!match(VPI.getOperand(1), m_APInt(C)) || C->isZero() ||
      !isCounter(VPI.getOperand(0)))
    return false;

  // Unlike the SCEV of the instruction, this one owes nothing to its flags.
  const SCEV *Counter =
      vputils::getSCEVExprForVPValue(VPI.getOperand(0), Ctx.PSE, Ctx.L);
  std::optional<unsigned> Bits = getNumVaryingBits(Counter, VF, Ctx);
  if (!Bits)
    return false;
  // A signed division rounds toward zero, which shifts the negative blocks.
  if (Opcode == Instruction::SDiv &&
      !Ctx.PSE.getSE()->isKnownNonNegative(Counter))
    return false;
  return IsShift ? C->uge(*Bits) : C->countr_zero() >= *Bits;
}

EqualLanes::EqualLanes(ArrayRef<VPInstruction *> Candidates,
                       const VPRecipeBuilder &RecipeBuilder, VPCostContext &Ctx,
                       ElementCount VF)
    : RecipeBuilder(RecipeBuilder), Ctx(Ctx), VF(VF) {
  for (VPInstruction *VPI : Candidates)
    if (std::optional<Reason> Why = findReason(*VPI))
      Equal.try_emplace(VPI, *Why);
}

std::optional<Reason> EqualLanes::findReason(VPInstruction &VPI) const {
  Instruction *I = VPI.getUnderlyingInstr();
  bool AllEqual = true;
  bool AllInvariant = true;
  for (VPValue *Op : VPI.operandsWithoutMask()) {
    if (isa<VPIRValue>(Op))
      continue;
    const auto *It = Equal.find(dyn_cast<VPInstruction>(Op));
    AllEqual &= It != Equal.end();
    AllInvariant &= It != Equal.end() && It->second == Reason::Invariant;
  }

  // Hoisting cannot help a load that needs its mask. Without a gather it would
  // be repeated for each lane, where one masked load can do.
  if (AllInvariant && canMaskLoad(VPI) && RecipeBuilder.isPredicatedInst(I) &&
      Ctx.willBeScalarized(I, VF))
    return Reason::Derived;
  if (AllInvariant)
    return Reason::Invariant;
  if (AllEqual)
    return Reason::Derived;
  if (RecipeBuilder.isUniformLoad(I, VF))
    return Reason::UniformLoad;
  if (isEqualQuotient(VPI, VF.getFixedValue(), Ctx))
    return Reason::Quotient;
  return std::nullopt;
}

/// Return true if \p VPI is to run only for a vector with an active lane.
bool EqualLanes::needsGuard(VPInstruction &VPI) const {
  if (!VPI.isMasked())
    return false;
  Instruction *I = VPI.getUnderlyingInstr();
  if (RecipeBuilder.isPredicatedInst(I))
    return true;

  // A real call is worth a branch, so that a rare condition means a rare call.
  // But the lanes past an early exit may have poison in their masks.
  auto *Call = dyn_cast<CallInst>(I);
  if (!Call || Equal.lookup(&VPI) == Reason::Invariant ||
      VPI.getParent()->getPlan()->hasEarlyExit())
    return false;
  return getScalarCost(VPI) >=
         Ctx.TTI.getCallInstrCost(Call->getCalledFunction(), Call->getType(),
                                  Call->getFunctionType()->params(),
                                  Ctx.CostKind);
}

/// Return true if \p VPI is a load for whose type the target has a masked load.
bool EqualLanes::canMaskLoad(VPInstruction &VPI) const {
  auto *Load = dyn_cast<LoadInst>(VPI.getUnderlyingInstr());
  return Load && !hasIrregularType(Load->getType(), Load->getDataLayout()) &&
         Ctx.TTI.isLegalMaskedLoad(VectorType::get(Load->getType(), VF),
                                   Load->getAlign(),
                                   Load->getPointerAddressSpace());
}

/// Return true if \p VPI has a user that would want it as a vector.
bool EqualLanes::needsBroadcast(VPInstruction &VPI) const {
  return any_of(VPI.users(), [&](VPUser *U) {
    auto *R = cast<VPRecipeBase>(U);
    return R->getRegion() && !Equal.contains(dyn_cast<VPInstruction>(R));
  });
}

/// Return the cost of \p VPI as a single scalar.
InstructionCost EqualLanes::getScalarCost(VPInstruction &VPI) const {
  ElementCount One = ElementCount::getFixed(1);
  Instruction *I = VPI.getUnderlyingInstr();
  if (isa<LoadInst>(I))
    return Ctx.getLegacyCost(I, One);
  auto *Call = dyn_cast<CallInst>(I);
  if (!Call)
    return VPI.getCostForRecipeWithOpcode(VPI.getOpcode(), One, Ctx);
  SmallVector<const VPValue *> Args(drop_end(VPI.operandsWithoutMask()));
  return VPReplicateRecipe::computeCallCost(Call->getCalledFunction(),
                                            Call->getType(), Args,
                                            /*IsSingleScalar=*/true, VF, Ctx);
}

/// Return the cost of the recipe that computes all lanes of \p VPI.
InstructionCost EqualLanes::getWideCost(VPInstruction &VPI) const {
  Instruction *I = VPI.getUnderlyingInstr();
  if (isa<LoadInst>(I))
    return Ctx.getLegacyCost(I, VF);
  auto *Call = dyn_cast<CallInst>(I);
  if (!Call && !Ctx.willBeScalarized(I, VF))
    return VPI.getCostForRecipeWithOpcode(VPI.getOpcode(), VF, Ctx);
  if (!Call) {
    InstructionCost Cost = getScalarCost(VPI) * VF.getFixedValue();
    // Each lane would test its bit of the mask.
    if (needsGuard(VPI))
      Cost += Ctx.getScalarizationOverhead(Type::getVoidTy(I->getContext()),
                                           VPI.getMask(), VF);
    if (needsBroadcast(VPI))
      Cost += Ctx.getScalarizationOverhead(I->getType(), {}, VF);
    return Cost;
  }

  SmallVector<const VPValue *> Args(drop_end(VPI.operandsWithoutMask()));
  InstructionCost Cost = VPReplicateRecipe::computeCallCost(
      Call->getCalledFunction(), Call->getType(), Args,
      /*IsSingleScalar=*/false, VF, Ctx);
  if (Intrinsic::ID ID = getVectorIntrinsicIDForCall(Call, &Ctx.TLI))
    Cost = std::min(
        Cost, VPWidenIntrinsicRecipe::computeCallCost(ID, Args, VPI, VF, Ctx));
  // The target gives all calls one cost, though a vector variant does the work
  // of each lane. It is thus left out, or it would always seem as cheap.
  return Cost;
}

bool EqualLanes::isCheaperOnce(ArrayRef<VPInstruction *> Group) const {
  InstructionCost Wide = 0;
  InstructionCost Once = 0;
  SmallPtrSet<VPValue *, 2> Masks;
  for (VPInstruction *VPI : Group) {
    // The cost of an address is part of that of its access.
    if (VPI->getOpcode() == Instruction::GetElementPtr)
      continue;

    InstructionCost Cost = getScalarCost(*VPI);
    auto *Ty = VectorType::get(VPI->getScalarType(), VF);
    InstructionCost Broadcast =
        Ctx.TTI.getShuffleCost(TTI::SK_Broadcast, Ty, Ty, {}, Ctx.CostKind);
    Once += needsBroadcast(*VPI) ? Cost + Broadcast : Cost;

    // Some operations are single scalars in any case.
    Instruction *I = VPI->getUnderlyingInstr();
    if (!RecipeBuilder.isUniformAfterVectorization(I, VF))
      Wide += getWideCost(*VPI);
    else if (any_of(VPI->users(), [&](VPUser *U) {
               auto *UserVPI = dyn_cast<VPInstruction>(U);
               return !Equal.contains(UserVPI) ||
                      !RecipeBuilder.isUniformAfterVectorization(
                          UserVPI->getUnderlyingInstr(), VF);
             }))
      Wide += Cost + Broadcast;
    else
      Wide += Cost;

    if (needsGuard(*VPI) && Masks.insert(VPI->getMask()).second)
      Once += VPInstruction(VPInstruction::AnyActive, VPI->getMask())
                  .computeCost(VF, Ctx);
  }
  LLVM_DEBUG(dbgs() << "LV: Equal lanes from "
                    << *Group.front()->getUnderlyingInstr() << " cost " << Once
                    << " once and " << Wide << " for VF " << VF << ".\n");

  // A small saving is not real: a target can often broadcast as it loads, and
  // the costs show neither that nor the move into a vector register.
  return Once + 2 * TTI::TCC_Basic < Wide;
}

SmallVector<Choice> EqualLanes::choose() const {
  // A single scalar wants scalar operands, so what is connected is decided
  // together. Invariants cost nothing in the loop, and connect nothing.
  EquivalenceClasses<VPInstruction *> Classes;
  for (auto [VPI, Why] : Equal) {
    if (Why == Reason::Invariant)
      continue;
    Classes.insert(VPI);
    for (VPValue *Op : VPI->operandsWithoutMask())
      if (auto *OpVPI = dyn_cast<VPInstruction>(Op);
          OpVPI && Classes.contains(OpVPI))
        Classes.unionSets(OpVPI, VPI);
  }

  SmallPtrSet<VPValue *, 16> Chosen;
  SmallPtrSet<VPInstruction *, 2> MaskedLoads;
  for (const auto *Class : Classes) {
    if (!Class->isLeader())
      continue;
    SmallVector<VPInstruction *> Group(Classes.members(*Class));
    if (!isCheaperOnce(Group))
      continue;
    Chosen.insert_range(Group);

    // A lone load can do without a branch, which might be mispredicted.
    erase_if(Group, [&](VPInstruction *VPI) { return !needsGuard(*VPI); });
    if (Group.size() == 1 && canMaskLoad(*Group.front()))
      MaskedLoads.insert(Group.front());
  }

  // Take invariant operands along. Left wide, they could be narrowed to the
  // bits that are demanded, and the flags of a scalar user need the others too.
  for (auto [VPI, Why] : reverse(Equal))
    if (Chosen.contains(VPI))
      Chosen.insert_range(VPI->operandsWithoutMask());

  SmallVector<Choice> Choices;
  for (auto [VPI, Why] : Equal) {
    if (!Chosen.contains(VPI))
      continue;
    Form How = needsGuard(*VPI) ? Form::Guarded : Form::Unmasked;
    if (MaskedLoads.contains(VPI))
      How = Form::MaskedLoad;
    Choices.push_back({VPI, Why, How});
  }
  return Choices;
}

/// Insert a single-scalar form of \p VPI before it. If there is a \p Guard, it
/// runs only if that is true.
static VPSingleDefRecipe *createScalar(VPInstruction &VPI,
                                       VPValue *Guard = nullptr) {
  VPSingleDefRecipe *Scalar = VPBuilder::createSingleScalarOp(
      VPI.getOpcode(), VPI.operandsWithoutMask(), Guard, VPI, VPI,
      VPI.getDebugLoc(), VPI.getUnderlyingInstr());
  Scalar->insertBefore(&VPI);
  return Scalar;
}

/// Return lane 0 of \p VPI, a counter or its quotient, computed without flags.
/// With them it could be poison in lane 0 alone, which need not be active.
/// \p Counter is the operand that varies. Its instructions join \p Scalars.
static VPValue *recomputeWithoutFlags(VPInstruction &VPI, VPValue *Counter,
                                      SmallVectorImpl<Instruction *> &Scalars) {
  VPSingleDefRecipe *Scalar = createScalar(VPI);
  cast<VPRecipeWithIRFlags>(Scalar)->dropPoisonGeneratingFlags();
  if (auto *Op = dyn_cast<VPInstruction>(Counter)) {
    Scalars.push_back(Op->getUnderlyingInstr());
    Scalar->replaceUsesOfWith(
        Op, recomputeWithoutFlags(*Op, getCounterOperand(*Op), Scalars));
  }
  return Scalar;
}

/// Return what \p Load loads if \p Guard is true, as lane 0 of a masked load.
static VPValue *createMaskedLoad(VPInstruction &Load, VPValue *Guard) {
  VPlan &Plan = *Load.getParent()->getPlan();
  DebugLoc DL = Load.getDebugLoc();
  VPBuilder Builder(&Load);
  VPValue *Lane0 = Plan.getConstantInt(64, 0);
  VPValue *Mask = Builder.createNaryOp(Instruction::InsertElement,
                                       {Plan.getFalse(), Guard, Lane0}, DL);
  auto *Wide = new VPWidenLoadRecipe(*cast<LoadInst>(Load.getUnderlyingInstr()),
                                     Load.getOperand(0), Mask,
                                     /*Consecutive=*/true, Load, DL);
  Builder.insert(Wide);
  return Builder.createNaryOp(Instruction::ExtractElement, {Wide, Lane0}, DL);
}

SmallVector<Instruction *>
VPlanTransforms::computeEqualLanesOnce(VPlan &Plan, VFRange &Range,
                                       const VPRecipeBuilder &RecipeBuilder,
                                       VPCostContext &Ctx) {
  // A scalar plan gets a range of its own later, and a scalable vector need not
  // fit any block.
  if (Range.Start.isScalar() || Range.Start.isScalable())
    return {};

  SmallVector<VPInstruction *> Candidates = collectCandidates(Plan);
  auto Choose = [&](ElementCount VF) {
    return EqualLanes(Candidates, RecipeBuilder, Ctx, VF).choose();
  };
  SmallVector<Choice> Choices = Choose(Range.Start);
  LoopVectorizationPlanner::getDecisionAndClampRange(
      [&](ElementCount VF) {
        return VF == Range.Start || Choose(VF) == Choices;
      },
      Range);

  SmallVector<Instruction *> ComputedOnce;
  // Operations with one mask share a guard, so that they can share a branch.
  DenseMap<VPValue *, VPValue *> Guards;
  for (const Choice &C : Choices) {
    VPInstruction &VPI = *C.VPI;
    VPValue *Guard = nullptr;
    if (C.How != Form::Unmasked) {
      VPValue *&Shared = Guards[VPI.getMask()];
      if (!Shared)
        Shared = VPBuilder(&VPI).createNaryOp(VPInstruction::AnyActive,
                                              VPI.getMask(), VPI.getDebugLoc());
      Guard = Shared;
    }

    if (C.Why == Reason::Quotient)
      VPI.replaceAllUsesWith(
          recomputeWithoutFlags(VPI, VPI.getOperand(0), ComputedOnce));
    else if (C.How == Form::MaskedLoad)
      VPI.replaceAllUsesWith(createMaskedLoad(VPI, Guard));
    else
      VPI.replaceAllUsesWith(createScalar(VPI, Guard));
    ComputedOnce.push_back(VPI.getUnderlyingInstr());
    VPI.eraseFromParent();
  }
  return ComputedOnce;
}

void VPlanTransforms::sinkBetweenGuards(VPlan &Plan) {
  for (VPRegionBlock *Region : VPBlockUtils::blocksOnly<VPRegionBlock>(
           vp_depth_first_shallow(Plan.getVectorLoopRegion()->getEntry()))) {
    VPValue *Guard = vputils::getGuard(*Region);
    if (!Guard)
      continue;
    auto *Between = cast<VPBasicBlock>(Region->getSinglePredecessor());
    auto *Previous =
        dyn_cast_or_null<VPRegionBlock>(Between->getSinglePredecessor());
    if (!Previous || vputils::getGuard(*Previous) != Guard)
      continue;

    auto *Then = cast<VPBasicBlock>(Region->getEntry()->getSuccessors()[0]);
    for (VPRecipeBase &R : make_early_inc_range(reverse(*Between))) {
      // A call stays, as it would keep its attributes inside a region.
      auto *VPI = dyn_cast<VPInstruction>(&R);
      if (VPI && VPI->isSingleScalar() && canRunOnce(*VPI) &&
          VPI->getOpcode() != Instruction::Call &&
          all_of(VPI->users(), [Then](VPUser *U) {
            return cast<VPRecipeBase>(U)->getParent() == Then;
          }))
        VPI->moveBefore(*Then, Then->begin());
    }
  }
}

void VPlanTransforms::guardSlowMaskedStores(
    VPlan &Plan, ElementCount VF, const TargetTransformInfo &TTI,
    const LoopVectorizationLegality &Legal) {
  VPRegionBlock *Loop = Plan.getVectorLoopRegion();
  SmallVector<VPWidenStoreRecipe *> Stores;
  for (VPBasicBlock *VPBB : VPBlockUtils::blocksOnly<VPBasicBlock>(
           vp_depth_first_shallow(Loop->getEntry()))) {
    for (VPRecipeBase &R : *VPBB) {
      auto *Store = dyn_cast<VPWidenStoreRecipe>(&R);
      if (!Store || !Store->isMasked() || !Store->isConsecutive() ||
          none_of(Store->getMask()->users(),
                  match_fn(m_VPInstruction<VPInstruction::AnyActive>())))
        continue;
      auto &SI = cast<StoreInst>(Store->getIngredient());
      MemIntrinsicCostAttributes Attrs(
          Intrinsic::masked_store,
          VectorType::get(SI.getValueOperand()->getType(), VF), SI.getAlign(),
          SI.getPointerAddressSpace());
      // The mask of a folded tail alone is almost never empty.
      if (Legal.blockNeedsPredication(SI.getParent()) &&
          TTI.getMemIntrinsicInstrCost(Attrs, TTI::TCK_RecipThroughput) >
              TTI::TCC_Expensive)
        Stores.push_back(Store);
    }
  }

  for (VPWidenStoreRecipe *Store : Stores) {
    // The store may precede the other test of its mask. CSE merges the two.
    DebugLoc DL = Store->getDebugLoc();
    VPValue *Guard = VPBuilder(Store).createNaryOp(VPInstruction::AnyActive,
                                                   Store->getMask(), DL);
    VPBasicBlock *Before = Store->getParent();
    VPBasicBlock *After = Before->splitAt(Store->getIterator());

    Store->removeFromParent();
    VPBasicBlock *Entry = Plan.createVPBasicBlock(
        "pred.store.entry", new VPBranchOnMaskRecipe(Guard, DL));
    VPBasicBlock *Then = Plan.createVPBasicBlock("pred.store.if", Store);
    VPBasicBlock *Exiting = Plan.createVPBasicBlock("pred.store.continue");
    VPRegionBlock *Region =
        Plan.createReplicateRegion(Entry, Exiting, "pred.store");
    Region->setParent(Loop);
    VPBlockUtils::insertTwoBlocksAfter(Then, Exiting, Entry);
    VPBlockUtils::connectBlocks(Then, Exiting);
    VPBlockUtils::insertOnEdge(Before, After, Region);
  }
}
