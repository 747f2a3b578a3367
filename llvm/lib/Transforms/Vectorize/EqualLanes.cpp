//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EqualLanes.h"
#include "FirstLaneValidity.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/VectorTypeUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorizationLegality.h"

using namespace llvm;

/// Return true if one execution of \p I can stand for several with the same
/// operands, and its result can be broadcast.
static bool canRunOnce(const Instruction &I) {
  if (I.mayHaveSideEffects() || !VectorType::isValidElementType(I.getType()))
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return Call->doesNotAccessMemory() && !Call->isConvergent() &&
           !Call->hasOperandBundles();
  return isa<BinaryOperator, CastInst, CmpInst, FreezeInst, GetElementPtrInst,
             LoadInst, SelectInst, UnaryOperator>(I);
}

/// Return the integer extends that feed a sum, directly or through a product.
/// Partial and extending reductions absorb these, and need them wide.
static SmallPtrSet<Instruction *, 4>
findReductionExtends(const Loop &L, const LoopVectorizationLegality &Legal) {
  EqualLanes::InstructionSet Chain;
  for (const auto &[Phi, Desc] : Legal.getReductionVars())
    if (is_contained(
            {RecurKind::Add, RecurKind::Sub, RecurKind::AddChainWithSubs},
            Desc.getRecurrenceKind()))
      Chain.insert(Phi);
  for (unsigned Idx = 0; Idx != Chain.size(); ++Idx)
    for (User *U : Chain[Idx]->users())
      if (L.contains(cast<Instruction>(U)))
        Chain.insert(cast<Instruction>(U));

  for (unsigned Idx = 0; Idx != Chain.size(); ++Idx)
    for (Value *Op : Chain[Idx]->operands())
      if (auto *I = dyn_cast<Instruction>(Op))
        if (isa<SExtInst, ZExtInst>(I) || I->getOpcode() == Instruction::Mul ||
            I->getOpcode() == Instruction::Sub)
          Chain.insert(I);
  return {from_range, make_filter_range(Chain, IsaPred<SExtInst, ZExtInst>)};
}

/// Estimate the cost of \p I on vectors of \p VF lanes. The cost model cannot
/// be asked, as its decisions for \p VF depend on the answer.
static InstructionCost getWideCost(Instruction &I, ElementCount VF,
                                   const TargetTransformInfo &TTI,
                                   TTI::TargetCostKind CostKind) {
  unsigned Opcode = I.getOpcode();
  Type *Ty = toVectorTy(I.getType(), VF);
  auto OperandTy = [&](unsigned Idx) {
    return toVectorTy(I.getOperand(Idx)->getType(), VF);
  };

  if (isa<BinaryOperator>(I))
    return TTI.getArithmeticInstrCost(Opcode, Ty, CostKind,
                                      TTI::getOperandInfo(I.getOperand(0)),
                                      TTI::getOperandInfo(I.getOperand(1)));
  if (isa<UnaryOperator>(I))
    return TTI.getArithmeticInstrCost(Opcode, Ty, CostKind);
  if (isa<CastInst>(I))
    return TTI.getCastInstrCost(Opcode, Ty, OperandTy(0),
                                TTI::CastContextHint::None, CostKind);
  if (auto *Cmp = dyn_cast<CmpInst>(&I))
    return TTI.getCmpSelInstrCost(Opcode, OperandTy(0), Ty, Cmp->getPredicate(),
                                  CostKind);
  if (isa<SelectInst>(I))
    return TTI.getCmpSelInstrCost(Opcode, Ty, OperandTy(0),
                                  CmpInst::BAD_ICMP_PREDICATE, CostKind);

  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && isTriviallyVectorizable(Call->getIntrinsicID())) {
    Intrinsic::ID ID = Call->getIntrinsicID();
    SmallVector<const Value *> Args(Call->args());
    SmallVector<Type *> Tys;
    for (auto [Idx, Arg] : enumerate(Args))
      Tys.push_back(isVectorIntrinsicWithScalarOpAtArg(ID, Idx, &TTI)
                        ? Arg->getType()
                        : OperandTy(Idx));
    return TTI.getIntrinsicInstrCost({ID, Ty, Args, Tys}, CostKind);
  }

  // A gather or a library call does the work of each lane.
  InstructionCost Scalar = TTI.getInstructionCost(&I, CostKind);
  return isa<LoadInst, CallInst>(I) ? Scalar * VF.getFixedValue() : Scalar;
}

EqualLanes::EqualLanes(const Loop &TheLoop,
                       const LoopVectorizationLegality &Legal,
                       const FirstLaneValidity &FirstLane,
                       const TargetTransformInfo &TTI,
                       TTI::TargetCostKind CostKind, ElementCount VF,
                       function_ref<bool(Instruction *)> NeedsMask)
    : TheLoop(TheLoop), Legal(Legal), FirstLane(FirstLane), TTI(TTI),
      CostKind(CostKind), VF(VF) {
  // A scalable vector need not fit any block.
  if (VF.isScalable())
    return;
  findEqual(NeedsMask);

  // A scalar instruction wants scalar operands, so what is connected is decided
  // together. Invariants are left to hoisting, and connect nothing.
  EquivalenceClasses<Instruction *> Groups;
  for (auto [I, Why] : Equal) {
    if (Why == Reason::Invariant)
      continue;
    Groups.insert(I);
    if (Why == Reason::Root)
      continue;
    for (Value *Op : I->operands())
      if (auto *OpI = dyn_cast<Instruction>(Op); OpI && Groups.contains(OpI))
        Groups.unionSets(I, OpI);
  }

  for (const auto *Member : Groups) {
    if (!Member->isLeader())
      continue;
    SmallVector<Instruction *> Group(Groups.members(*Member));
    if (!isCheaperOnce(Group))
      continue;
    computeOnce(Group);
    SharesWorkOfBlock |= any_of(Group, [&](Instruction *I) {
      return Equal.lookup(I) == Reason::Derived && needsBroadcast(*I);
    });
  }
}

/// Return true if \p I divides a counter that each vector takes through one
/// aligned run of \p VF numbers, by a multiple of \p VF. Such a run crosses no
/// multiple of the divisor and does not wrap, whatever the trip count.
static bool isAlignedQuotient(Instruction &I, unsigned VF, const Loop &L,
                              ScalarEvolution &SE) {
  using namespace PatternMatch;
  using namespace SCEVPatternMatch;
  unsigned Bits = Log2_32(VF);
  const APInt *C;
  if (!(match(&I, m_UDiv(m_Value(), m_APInt(C))) && C->countr_zero() >= Bits) &&
      !(match(&I, m_LShr(m_Value(), m_APInt(C))) && C->uge(Bits)))
    return false;

  const SCEV *Start, *Step;
  if (!match(
          SE.getSCEV(I.getOperand(0)),
          m_scev_AffineAddRec(m_SCEV(Start), m_SCEV(Step), m_SpecificLoop(&L))))
    return false;
  if (Step->isAllOnesValue())
    Start = SE.getMinusSCEV(Start, Step);
  else if (!Step->isOne())
    return false;
  return SE.getMinTrailingZeros(Start) >= Bits;
}

bool EqualLanes::isRoot(Instruction &I) const {
  if (isa<LoadInst>(I))
    return !Legal.isInvariant(getLoadStorePointerOperand(&I)) &&
           Legal.isUniformMemOp(I, VF);
  // SCEV finds nothing uniform that does not drop the low bits of an induction.
  return is_contained<unsigned>({Instruction::And, Instruction::LShr,
                                 Instruction::SDiv, Instruction::UDiv},
                                I.getOpcode()) &&
         !Legal.isInvariant(&I) &&
         (isAlignedQuotient(I, VF.getFixedValue(), TheLoop,
                            *Legal.getScalarEvolution()) ||
          Legal.isUniform(&I, VF)) &&
         FirstLane.isValidInAllLanes(&I, VF);
}

std::optional<EqualLanes::Reason> EqualLanes::findReason(Instruction &I) const {
  Reason Why = Reason::Invariant;
  for (Value *Op : I.operands()) {
    if (TheLoop.isLoopInvariant(Op))
      continue;
    const auto *It = Equal.find(cast<Instruction>(Op));
    if (It == Equal.end())
      return std::nullopt;
    if (It->second != Reason::Invariant)
      Why = Reason::Derived;
  }
  // The mask is not invariant.
  if (Why == Reason::Invariant && MaskedLoads.contains(&I))
    return std::nullopt;
  return Why;
}

/// Return true if \p I is a load that a masked load of one element can do.
static bool canLoadOneElement(const Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  return isa<LoadInst>(I) && DL.getTypeAllocSizeInBits(I.getType()) ==
                                 DL.getTypeSizeInBits(I.getType());
}

void EqualLanes::findEqual(function_ref<bool(Instruction *)> NeedsMask) {
  SmallPtrSet<Instruction *, 4> Extends = findReductionExtends(TheLoop, Legal);
  auto IsCandidate = [&](Instruction *I) {
    return TheLoop.contains(I) && canRunOnce(*I) &&
           (!NeedsMask(I) || canLoadOneElement(*I)) && !Extends.contains(I) &&
           !Legal.getHistogramInfo(I);
  };

  SmallVector<Instruction *> Worklist;
  for (BasicBlock *BB : TheLoop.blocks()) {
    for (Instruction &I : *BB) {
      if (!IsCandidate(&I))
        continue;
      // A root is loaded whatever the mask.
      if (NeedsMask(&I))
        MaskedLoads.insert(&I);
      if (!MaskedLoads.contains(&I) && isRoot(I))
        Equal.try_emplace(&I, Reason::Root);
      else
        Worklist.push_back(&I);
    }
  }

  if (Equal.empty())
    return;

  // An instruction enters Equal after its operands.
  for (unsigned Idx = 0; Idx != Worklist.size(); ++Idx) {
    Instruction *I = Worklist[Idx];
    std::optional<Reason> Why = findReason(*I);
    if (!Why || !Equal.try_emplace(I, *Why).second)
      continue;
    for (User *U : I->users())
      if (IsCandidate(cast<Instruction>(U)))
        Worklist.push_back(cast<Instruction>(U));
  }
}

bool EqualLanes::needsBroadcast(Instruction &I) const {
  return any_of(I.users(), [&](User *U) {
    auto *UserI = cast<Instruction>(U);
    return TheLoop.contains(UserI) && !Equal.contains(UserI) &&
           getLoadStorePointerOperand(UserI) != &I;
  });
}

bool EqualLanes::isCheaperOnce(ArrayRef<Instruction *> Group) const {
  InstructionCost Wide = 0, Once = 0;
  for (Instruction *I : Group) {
    auto *Ty = VectorType::get(I->getType(), VF);
    InstructionCost Broadcast =
        TTI.getShuffleCost(TTI::SK_Broadcast, Ty, Ty, {}, CostKind);
    if (needsBroadcast(*I))
      Once += Broadcast;
    // A load from a uniform address is a scalar in any case.
    if (isa<LoadInst>(I) && Equal.lookup(I) == Reason::Root) {
      Wide += Broadcast;
      continue;
    }
    // Each lane would test its bit of the mask, where one test is enough.
    if (MaskedLoads.contains(I)) {
      Wide += VF.getFixedValue() * TTI::TCC_Basic;
      Once += TTI::TCC_Basic;
    }
    Wide += getWideCost(*I, VF, TTI, CostKind);
    Once += TTI.getInstructionCost(I, CostKind);
  }
  // A small saving is not real: a target can often broadcast as it loads, and
  // the costs show neither that nor the move into a vector register.
  return Once + 2 * TTI::TCC_Basic < Wide;
}

void EqualLanes::computeOnce(ArrayRef<Instruction *> Group) {
  // Take invariant operands along. Left wide, they could be narrowed to the
  // bits that are demanded, and the flags of a scalar user need the others too.
  unsigned Idx = ComputedOnce.size();
  ComputedOnce.insert_range(Group);
  for (; Idx != ComputedOnce.size(); ++Idx)
    if (Equal.lookup(ComputedOnce[Idx]) != Reason::Root)
      for (Value *Op : ComputedOnce[Idx]->operands())
        if (!TheLoop.isLoopInvariant(Op))
          ComputedOnce.insert(cast<Instruction>(Op));
}
