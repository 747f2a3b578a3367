//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SplitCost.h"
#include "SplitPlan.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::blocksplit;

#define DEBUG_TYPE "loop-block-split"

static constexpr auto CostKind = TargetTransformInfo::TCK_RecipThroughput;

// The unit is a simple instruction, of which a core does about four in a cycle.
// Targets report too little for the first three.
static constexpr unsigned DivisionCost = 24, CallCost = 60;
/// The least that an iteration takes if it waits for a floating-point sum.
static constexpr unsigned ChainCost = 10;
static constexpr unsigned BranchCost = 2;
/// For each edge of a run of varying length, and for each check.
static constexpr unsigned EdgeCost = 14, CheckCost = 6;
/// Combining the lanes of a reduction, and starting it again.
static constexpr unsigned ReductionCost = 10;
/// What is assumed where nothing is known.
static constexpr uint64_t UsualTripCount = 1024, UsualSize = 64;

namespace {
/// The cost of either the original loop or the inner loop of a plan.
class BodyCost {
public:
  /// With \p IsIdle no conditional block is executed, and otherwise each is in
  /// every other iteration.
  BodyCost(const SplitPlan &Plan, bool IsSplit, bool IsIdle);

  /// The cost of \p Count iterations of the original body.
  InstructionCost get(uint64_t Count) const;
  bool isVectorized() const { return Vector < Scalar * Lanes; }

  InstructionCost getScalarCost(Instruction &I) const;
  InstructionCost getVectorCost(Instruction &I) const;

private:
  /// How the users of an instruction in a vector loop want it.
  enum class Demand { None, FirstLane, EachLane, Vector };

  bool isInside(Instruction &I) const { return !IsSplit || !Plan.isShared(&I); }
  bool isPredicated(BasicBlock *BB) const;
  bool canVectorize() const;
  std::optional<int64_t> getStride(Instruction &I) const;
  unsigned getEqualLanes(Instruction &I) const;
  InstructionCost getAccessCost(Instruction &I) const;
  InstructionCost getCallCost(CallInst &Call) const;
  InstructionCost getCostInEachLane(Instruction &I) const;
  void findConstants();
  void addUp();

  const SplitPlan &Plan;
  const LoopBody &Body;
  const TargetTransformInfo &TTI;
  bool IsSplit, IsIdle;
  unsigned Lanes, Unroll;
  /// The values that are constants in each copy of an unrolled body.
  SmallPtrSet<Value *, 4> Constants;
  /// For one step of the loop, which has Unroll iterations in each lane.
  InstructionCost Scalar = 0, Vector = 0;
};
} // namespace

BodyCost::BodyCost(const SplitPlan &Plan, bool IsSplit, bool IsIdle)
    : Plan(Plan), Body(Plan.Facts.Body), TTI(Plan.Facts.TTI), IsSplit(IsSplit),
      IsIdle(IsIdle), Lanes(IsSplit ? Plan.Lanes : Plan.OriginalLanes),
      Unroll(IsSplit ? Plan.Shape.Unroll : 1) {
  if (Unroll > 1)
    findConstants();
  addUp();
}

InstructionCost BodyCost::get(uint64_t Count) const {
  uint64_t Steps = Count / Unroll;
  if (!isVectorized())
    return Scalar * Steps;
  return Vector * (Steps / Lanes) + Scalar * (Steps % Lanes);
}

void BodyCost::findConstants() {
  for (BasicBlock *BB : Body.Blocks) {
    for (Instruction &I : *BB) {
      const BlockIndex *Index = Plan.Facts.Indices.lookup(&I);
      if (Index ? Plan.getKind(*Index) == IndexKind::Periodic
                : canSpeculate(I) && all_of(I.operands(), [&](Value *Op) {
                    return isa<Constant>(Op) || Constants.contains(Op);
                  }))
        Constants.insert(&I);
    }
  }
}

bool BodyCost::isPredicated(BasicBlock *BB) const {
  if (Body.runsInEveryIteration(BB) ||
      (IsSplit && Plan.hasSharedGate() && Body.postDominates(BB, Plan.Gate)))
    return false;
  return Constants.empty() ||
         !all_of(Body.getDecidingConditions(BB, Body.L.getHeader()),
                 [&](Value *V) { return Constants.contains(V); });
}

bool BodyCost::canVectorize() const {
  if (Lanes == 1 || !(IsSplit ? Plan.IsParallel : Plan.canVectorizeOriginal()))
    return false;
  // Hints allow the vectorizer to reorder a sum.
  bool MayReorder = hasVectorizeTransformation(&Body.L) & TM_Enable;
  return all_of(Body.Recurrences, [&](PHINode *Phi) {
    RecurrenceDescriptor Reduction;
    if (RecurrenceDescriptor::isReductionPHI(Phi, &Body.L, Reduction, nullptr,
                                             nullptr, &Plan.Facts.DT))
      return MayReorder || !Reduction.hasExactFPMath();
    return RecurrenceDescriptor::isFixedOrderRecurrence(Phi, &Body.L,
                                                        &Plan.Facts.DT);
  });
}

InstructionCost BodyCost::getScalarCost(Instruction &I) const {
  if (isa<PHINode, GetElementPtrInst, UncondBrInst>(I) || isAnnotation(I))
    return 0;
  if (isa<CondBrInst>(I))
    return BranchCost;
  InstructionCost Cost = TTI.getInstructionCost(&I, CostKind);
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    return std::max<InstructionCost>(Cost, DivisionCost);
  // An intrinsic that becomes a call costs 10.
  if (isa<CallInst>(I) && (!isa<IntrinsicInst>(I) || Cost == 10))
    return CallCost;
  return Cost;
}

/// Returns by how many bytes the address of \p I differs between two lanes, for
/// each of the iterations in a lane.
std::optional<int64_t> BodyCost::getStride(Instruction &I) const {
  const Access &A = Plan.Facts.Memory.get(&I);
  const AddressForm &Address = Plan.Facts.Memory.getAddress(A);
  if (IsSplit && Unroll == 1)
    return Plan.getStride(A);

  bool IsAligned = Plan.Facts.Indices.StartMultiple % Lanes == 0;
  int64_t Stride = 0;
  for (const VaryingTerm &Term : Address.Varying) {
    if (IsSplit && Plan.isShared(Term.V))
      continue;
    if (Term.Kind != VaryingTerm::Counter)
      return std::nullopt;
    int64_t Step = Term.Scale * Unroll;
    for (const auto &[Divisor, IsRemainder] : Term.Steps) {
      if (IsSplit && IsRemainder && Plan.Shape.endsAt(Divisor))
        continue;
      if (IsSplit && Plan.Shape.groupsStartAt(Divisor)) {
        Step = IsRemainder ? 0 : Step / int64_t(Divisor.Constant);
        continue;
      }
      // The vectorizer knows that a vector is inside one block.
      if (IsSplit || !IsAligned || !Divisor.Constant ||
          Divisor.Constant % Lanes ||
          (IsRemainder && !isPowerOf2_64(Divisor.Constant)))
        return std::nullopt;
      if (!IsRemainder) {
        Step = 0;
        break;
      }
      if (&Divisor == &Term.Steps.back().Divisor)
        return std::nullopt;
    }
    Stride += Step;
  }
  return Stride;
}

/// Returns how many neighboring lanes of the original loop have the address of
/// the access \p I. Later passes load for only one of them.
unsigned BodyCost::getEqualLanes(Instruction &I) const {
  const LoopMemory &Memory = Plan.Facts.Memory;
  ArrayRef<VaryingTerm> Terms = Memory.getAddress(Memory.get(&I)).Varying;
  if (IsSplit || !isa<LoadInst>(I) || isPredicated(I.getParent()) ||
      Plan.Facts.Indices.StartMultiple % Lanes || Terms.size() != 1 ||
      Terms[0].Kind != VaryingTerm::Counter || Terms[0].Steps.size() != 1)
    return 1;
  auto [Divisor, IsRemainder] = Terms[0].Steps[0];
  return !IsRemainder && Divisor.Constant && Lanes % Divisor.Constant == 0
             ? Divisor.Constant
             : 1;
}

InstructionCost BodyCost::getCostInEachLane(Instruction &I) const {
  // A lane has to be moved in or out of a vector, and may need a branch.
  InstructionCost Cost = getScalarCost(I) + 1;
  if (isPredicated(I.getParent()) && !canSpeculate(I))
    Cost = (IsIdle ? 0 : Cost / 2) + BranchCost + 1;
  return Cost * Lanes;
}

InstructionCost BodyCost::getAccessCost(Instruction &I) const {
  Type *ElementTy = getLoadStoreType(&I);
  auto *Ty = FixedVectorType::get(ElementTy, Lanes);
  Align Alignment = getLoadStoreAlignment(&I);
  unsigned AddressSpace = getLoadStoreAddressSpace(&I);
  int64_t Size = I.getDataLayout().getTypeStoreSize(ElementTy);
  bool IsLoad = isa<LoadInst>(I), IsPredicated = isPredicated(I.getParent());
  std::optional<int64_t> Stride = getStride(I);

  if (Stride == 0 && IsLoad && !IsPredicated)
    return 1;
  if (!Stride || !*Stride || *Stride % Size || std::abs(*Stride / Size) > 8)
    return getCostInEachLane(I) / getEqualLanes(I);
  InstructionCost Plain =
      TTI.getMemoryOpCost(I.getOpcode(), Ty, Alignment, AddressSpace, CostKind);
  if (IsPredicated) {
    if (std::abs(*Stride) != Size ||
        !(IsLoad ? TTI.isLegalMaskedLoad(Ty, Alignment, AddressSpace)
                 : TTI.isLegalMaskedStore(Ty, Alignment, AddressSpace)))
      return getCostInEachLane(I);
    InstructionCost Masked = TTI.getMemIntrinsicInstrCost(
        {IsLoad ? Intrinsic::masked_load : Intrinsic::masked_store, Ty,
         Alignment, AddressSpace},
        CostKind);
    // Every other run is taken to go through the copy that has no mask.
    if (IsSplit && Plan.HasUnmaskedCopy &&
        Body.postDominates(I.getParent(), Plan.Gate))
      return (Masked + Plain) / 2;
    return Masked;
  }
  if (*Stride == Size)
    return Plain;

  // Any other stride needs shuffles, for which the target may have no better
  // way than to move each lane.
  unsigned Factor = std::abs(*Stride / Size);
  if (Factor > 1) {
    InstructionCost Group = TTI.getInterleavedMemoryOpCost(
        I.getOpcode(), FixedVectorType::get(ElementTy, Lanes * Factor), Factor,
        to_vector(seq(Factor)), Alignment, AddressSpace, CostKind);
    if (Group / Factor >= getCostInEachLane(I))
      return getCostInEachLane(I);
  }
  return Plain * std::min(Factor + 1, 4u);
}

InstructionCost BodyCost::getCallCost(CallInst &Call) const {
  if (!VFDatabase::getMappings(Call).empty())
    return CallCost;
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!isTriviallyVectorizable(ID))
    return InstructionCost::getInvalid();
  if (getScalarCost(Call) == CallCost)
    return getCostInEachLane(Call);
  SmallVector<Type *, 4> Types;
  for (auto [N, Arg] : enumerate(Call.args()))
    Types.push_back(isVectorIntrinsicWithScalarOpAtArg(ID, N, &TTI)
                        ? Arg->getType()
                        : toVectorTy(Arg->getType(), Lanes));
  return TTI.getIntrinsicInstrCost(
      {ID, toVectorTy(Call.getType(), Lanes), Types}, CostKind);
}

InstructionCost BodyCost::getVectorCost(Instruction &I) const {
  if (I.isTerminator() || isAnnotation(I) || isa<FreezeInst>(I))
    return 0;
  auto IsElement = [](Value *V) {
    return V->getType()->isVoidTy() ||
           VectorType::isValidElementType(V->getType());
  };
  if (!IsElement(&I) || !all_of(I.operands(), IsElement))
    return InstructionCost::getInvalid();
  if (isa<LoadInst, StoreInst>(I))
    return getAccessCost(I);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return getCallCost(*Call);

  auto Widen = [&](Type *Ty) { return toVectorTy(Ty, Lanes); };
  Type *Ty = Widen(I.getType());
  Type *MaskTy = Widen(Type::getInt1Ty(I.getContext()));
  if (isa<PHINode>(I) && I.getParent() == Body.L.getHeader())
    return Body.getInduction(&I) ? TTI.getNumberOfParts(Ty) : 0;
  if (isa<PHINode, SelectInst>(I))
    return TTI.getCmpSelInstrCost(Instruction::Select, Ty, MaskTy,
                                  CmpInst::BAD_ICMP_PREDICATE, CostKind);
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return TTI.getCmpSelInstrCost(I.getOpcode(),
                                  Widen(I.getOperand(0)->getType()), MaskTy,
                                  Compare->getPredicate(), CostKind);
  if (isa<CastInst>(I))
    return TTI.getCastInstrCost(
        I.getOpcode(), Ty, Widen(I.getOperand(0)->getType()),
        TargetTransformInfo::getCastContextHint(&I), CostKind);
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    return getCostInEachLane(I);
  if (!I.isBinaryOp() && !I.isUnaryOp())
    return TTI.getNumberOfParts(Ty);

  Value *Last = I.getOperand(I.getNumOperands() - 1);
  auto Info = TargetTransformInfo::getOperandInfo(Last);
  if (Constants.contains(Last))
    Info.Kind = TargetTransformInfo::OK_UniformConstantValue;
  else if (!isa<Constant>(Last) &&
           (IsSplit ? Plan.isShared(Last) : Body.isInvariant(Last)))
    Info.Kind = TargetTransformInfo::OK_UniformValue;
  return TTI.getArithmeticInstrCost(I.getOpcode(), Ty, CostKind, {}, Info);
}

void BodyCost::addUp() {
  DenseMap<Value *, Demand> Demands;
  auto Want = [&](Value *V, Demand D) { Demands[V] = std::max(Demands[V], D); };
  for (PHINode *Phi : Body.Recurrences)
    Want(Phi->getIncomingValueForBlock(Body.L.getLoopLatch()), Demand::Vector);
  bool CanVectorize = canVectorize();
  // Where the original loop loads once for a vector, VectorCombine makes
  // scalars of the arithmetic on that.
  bool HasSplats = !IsSplit && any_of(Plan.Shared, [&](Instruction *I) {
    return isa<LoadInst>(I) && getStride(*I) == 0;
  });

  for (BasicBlock *BB : reverse(Body.Blocks)) {
    InstructionCost BlockScalar = 0, BlockVector = 0;
    for (Instruction &I : reverse(*BB)) {
      bool IsBackedge = &I == Body.L.getLoopLatch()->getTerminator();
      bool HasEffect = (I.mayWriteToMemory() && !isAnnotation(I)) ||
                       (isa<CondBrInst>(I) && !IsBackedge);
      Demand D = HasEffect ? Demand::Vector : Demands.lookup(&I);
      if (D == Demand::None || !isInside(I) || Constants.contains(&I))
        continue;

      unsigned Copies = IsSplit && Plan.getRate(&I) == Rate::Group ? 1 : Unroll;
      const BlockIndex *Index = Plan.Facts.Indices.lookup(&I);
      if (Index && (Index->isCounter() ||
                    (IsSplit && Plan.getKind(*Index) == IndexKind::Linear))) {
        // It becomes an induction.
        BlockVector += D == Demand::Vector ? Copies : 0;
        continue;
      }
      if (isa<SelectInst, CondBrInst>(I) &&
          Constants.contains(I.getOperand(0))) {
        for (Value *Op : I.operands())
          Want(Op, D);
        continue;
      }

      BlockScalar += getScalarCost(I) * Copies;
      Value *Ptr = getLoadStorePointerOperand(&I);
      if (HasSplats && D == Demand::Vector && I.isBinaryOp() &&
          Plan.isShared(&I))
        BlockVector += getScalarCost(I);
      else if (CanVectorize && (Ptr || D == Demand::Vector))
        BlockVector += getVectorCost(I) * Copies;
      else if (D == Demand::EachLane)
        BlockVector += getScalarCost(I) * Lanes * Copies;

      for (Value *Op : I.operands()) {
        if (Op == Ptr)
          Want(Op, getStride(I) || getEqualLanes(I) > 1 ? Demand::FirstLane
                                                        : Demand::EachLane);
        else
          Want(Op, D);
      }
    }

    if (isPredicated(BB))
      BlockScalar = IsIdle ? 0 : BlockScalar / 2;
    Scalar += BlockScalar;
    Vector += BlockVector;
  }

  Scalar += 1;
  Vector = CanVectorize ? Vector + 1 : InstructionCost::getInvalid();
  if (any_of(Body.Recurrences,
             [](PHINode *Phi) { return Phi->getType()->isFloatingPointTy(); }))
    Scalar = std::max<InstructionCost>(Scalar, ChainCost * Unroll);
}

namespace {
/// The costs of the parts of a split loop, and of the original.
class NestCost {
public:
  NestCost(const SplitPlan &Plan, bool IsIdle);

  InstructionCost getOriginal(uint64_t Count) const {
    return Original.get(Count);
  }
  bool isVectorized() const { return Inner.isVectorized(); }
  bool isOriginalVectorized() const { return Original.isVectorized(); }
  InstructionCost getRun(uint64_t Length) const;
  InstructionCost getSplit(uint64_t Count) const;

private:
  const SplitPlan &Plan;
  BodyCost Original, Inner;
  bool IsSkipped;
  InstructionCost Guard = CheckCost, PerRun = 0, PerScanStep = 0;
};
} // namespace

NestCost::NestCost(const SplitPlan &Plan, bool IsIdle)
    : Plan(Plan), Original(Plan, /*IsSplit=*/false, IsIdle),
      Inner(Plan, /*IsSplit=*/true, IsIdle), IsSkipped(IsIdle && Plan.Gate) {
  const LoopBody &Body = Plan.Facts.Body;
  Guard += CheckCost *
           (Plan.Checks.Pairs.size() + Plan.Checks.WiderThanErrno.size());
  for (const BlockSize &Size : Plan.Facts.Indices.Sizes) {
    if (!Size.Variable || Size.ShiftedBits)
      continue;
    Guard += DivisionCost;
    PerRun += Plan.Shape.Length ? DivisionCost : 0;
  }

  PerRun += Plan.Shape.Length ? 1 : EdgeCost * Plan.Shape.Edges.size();
  for (Instruction *I : Plan.Shared)
    if (!Plan.Facts.Indices.lookup(I) &&
        !(IsIdle && Plan.Guarded.contains(I->getParent())))
      PerRun += Inner.getScalarCost(*I);
  if (Inner.isVectorized())
    PerRun +=
        ReductionCost * (Body.Recurrences.size() - Plan.Accumulators.size()) +
        1;

  for (const auto &[BB, Slice] : Plan.Scans) {
    PerRun += 2 * BranchCost;
    PerScanStep += 1;
    for (Instruction *I : Slice)
      if (!isa<GetElementPtrInst>(I))
        PerScanStep +=
            Plan.Lanes > 1 ? Inner.getVectorCost(*I) : Inner.getScalarCost(*I);
  }
}

InstructionCost NestCost::getRun(uint64_t Length) const {
  return PerRun + PerScanStep * (Length / Plan.Lanes + Length % Plan.Lanes) +
         (IsSkipped ? 0 : Inner.get(Length));
}

InstructionCost NestCost::getSplit(uint64_t Count) const {
  uint64_t Length = Count;
  for (const BlockSize &Edge : Plan.Shape.Edges)
    Length = std::min(Length, Edge.Constant ? Edge.Constant : UsualSize);
  if (Plan.Shape.Length)
    Length = Plan.Shape.Length;
  uint64_t Rest = Count % Length;
  InstructionCost Cost = Guard + getRun(Length) * (Count / Length);
  if (!Rest)
    return Cost;
  return Cost + (Plan.Shape.Length ? getOriginal(Rest) : getRun(Rest));
}

/// Whether unrolling the original loop a few times gives constant subscripts
/// for a local array, which SROA then keeps in registers.
static bool cyclesThroughLocalArray(const LoopMemory &Memory) {
  return any_of(Memory.Accesses, [&](const Access &A) {
    ArrayRef<VaryingTerm> Terms = Memory.getAddress(A).Varying;
    if (Terms.size() != 1 || Terms[0].Kind != VaryingTerm::Counter ||
        Terms[0].Steps.empty())
      return false;
    auto [Divisor, IsRemainder] = Terms[0].Steps[0];
    return IsRemainder && is_contained({2u, 4u}, Divisor.Constant) &&
           isa<AllocaInst>(
               getUnderlyingObject(getLoadStorePointerOperand(A.I)));
  });
}

InstructionCost blocksplit::estimateSplit(SplitPlan &Plan) {
  if (cyclesThroughLocalArray(Plan.Facts.Memory))
    return InstructionCost::getInvalid();

  Loop &L = Plan.Facts.Body.L;
  ScalarEvolution &SE = Plan.Facts.SE;
  uint64_t Count = SE.getSmallConstantTripCount(&L), Rest = 0;
  if (!Count) {
    Count = getLoopEstimatedTripCount(&L).value_or(UsualTripCount);
    if (unsigned Max = SE.getSmallConstantMaxTripCount(&L))
      Count = std::min<uint64_t>(Count, Max);
    Rest = Plan.Shape.Length / 2;
  }
  if (Plan.Shape.Length && !Plan.startsAtEdge())
    Rest += Plan.Shape.Length / 2;
  if (Count <= Rest || Count - Rest < Plan.Shape.Length)
    return InstructionCost::getInvalid();

  // The original loop gets half a block at an end that is not known.
  auto GetTotal = [&](const NestCost &Cost) {
    if (!Rest)
      return Cost.getSplit(Count);
    uint64_t Whole = alignDown(Count - Rest, Plan.Shape.Length);
    return Cost.getSplit(Whole) * (Count - Rest) / Whole +
           Cost.getOriginal(Count) * Rest / Count;
  };
  auto SavesQuarter = [](InstructionCost New, InstructionCost Old) {
    return New.isValid() && Old.isValid() && New * 4 <= Old * 3;
  };

  NestCost Cost(Plan, /*IsIdle=*/false);
  InstructionCost Total = GetTotal(Cost);
  LLVM_DEBUG(dbgs() << "LBS: Runs of " << Plan.Shape.Length << " in groups of "
                    << Plan.Shape.Unroll << " cost " << Total << " instead of "
                    << Cost.getOriginal(Count) << '\n');
  if (!SavesQuarter(Total, Cost.getOriginal(Count)))
    return InstructionCost::getInvalid();

  // Interleaved accesses make a vector loop much larger than the original one.
  if (Plan.Shape.Unroll > 1 && Cost.isOriginalVectorized() &&
      Total * 2 > Cost.getOriginal(Count))
    return InstructionCost::getInvalid();

  // A condition that is rarely true must not make the split a loss.
  if (L.getNumBlocks() > 1) {
    NestCost Idle(Plan, /*IsIdle=*/true);
    if (GetTotal(Idle) * 4 > Idle.getOriginal(Count) * 5)
      return InstructionCost::getInvalid();
  }

  // Few iterations do not pay for the guard, nor short runs for themselves.
  while (Plan.MinTripCount < Count &&
         Cost.getSplit(Plan.MinTripCount) > Cost.getOriginal(Plan.MinTripCount))
    Plan.MinTripCount *= 2;
  Plan.MinTripCount = std::min(Plan.MinTripCount, Count);
  while (!Plan.Shape.Length && Plan.MinSize < UsualSize &&
         !SavesQuarter(Cost.getRun(Plan.MinSize) * Plan.Lanes,
                       Cost.getOriginal(Plan.MinSize * Plan.Lanes)))
    Plan.MinSize *= 2;

  if (!Cost.isVectorized() && !(hasVectorizeTransformation(&L) & TM_Enable)) {
    Plan.Lanes = Plan.Interleave = 1;
    Plan.HasUnmaskedCopy = false;
    Plan.Accumulators.clear();
  }
  return Total;
}
