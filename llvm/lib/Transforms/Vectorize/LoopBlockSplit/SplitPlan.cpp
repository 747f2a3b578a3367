//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SplitPlan.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <numeric>

using namespace llvm;
using namespace llvm::blocksplit;

/// Each edge needs two registers in the outer loop.
static constexpr unsigned MaxEdges = 3;
/// A block of up to this size is too short for a loop of its own.
static constexpr uint64_t MaxTinySize = 4;
/// The original loop gets up to this many iterations at either end.
static constexpr uint64_t MaxLength = 64;
static constexpr unsigned MaxScans = 2;
/// A function may grow by the inner loop, and by this many instructions for
/// interleaving it. There are at most MaxInterleave copies.
static constexpr unsigned InterleaveBudget = 24, MaxInterleave = 4;

bool RunShape::endsAt(const BlockSize &Size) const {
  if (Length && Size.Variable)
    return true;
  return any_of(Edges, [&](const BlockSize &Edge) {
    return Edge == Size || (Edge.Constant && Size.Constant &&
                            Size.Constant % Edge.Constant == 0);
  });
}

static bool isTiny(const BlockSize &Size) {
  return Size.Constant && Size.Constant <= MaxTinySize;
}

/// Adds the shapes in which all runs have one length.
static void addWholeShapes(ArrayRef<BlockSize> Sizes,
                           SmallVectorImpl<RunShape> &Shapes) {
  uint64_t Common = 0, Tiny = 1;
  bool HasVariable = false;
  for (const BlockSize &Size : Sizes) {
    if (isTiny(Size))
      Tiny = std::lcm(Tiny, Size.Constant);
    else
      Common = std::gcd(Common, Size.Constant);
    HasVariable |= Size.Variable != nullptr;
  }
  auto Add = [&](uint64_t Length) -> RunShape & {
    RunShape &Shape = Shapes.emplace_back();
    Shape.Edges.emplace_back(Length);
    Shape.Length = Length;
    return Shape;
  };

  // The greater the length, the less likely a variable is to be a multiple.
  if (Tiny > 1 && Tiny <= MaxTinySize)
    for (uint64_t Groups = HasVariable ? 32 / bit_ceil(Tiny) : 32; Groups >= 4;
         Groups /= 2)
      if (Common % (Groups * Tiny) == 0)
        Add(Groups * Tiny).Unroll = Tiny;

  if (HasVariable && (!Common || Common > MaxLength))
    return;
  if (Common > MaxTinySize && Common <= MaxLength && !isPowerOf2_64(Common))
    Add(Common);
  if (!Common)
    Common = Tiny;
  for (uint64_t Length = MaxLength; Length >= MaxTinySize; Length /= 2)
    if (Common % Length == 0)
      Add(Length);
}

SmallVector<RunShape, 4> blocksplit::getRunShapes(ArrayRef<BlockSize> Sizes) {
  SmallVector<RunShape, 4> Shapes;
  addWholeShapes(Sizes, Shapes);

  SmallVector<BlockSize, 2> Sorted(Sizes);
  stable_sort(Sorted, [](const BlockSize &A, const BlockSize &B) {
    return A.Constant < B.Constant;
  });
  RunShape Runs;
  for (const BlockSize &Size : Sorted)
    if (!isTiny(Size) && !Runs.endsAt(Size))
      Runs.Edges.push_back(Size);
  if (!Runs.Edges.empty() && Runs.Edges.size() <= MaxEdges)
    Shapes.push_back(std::move(Runs));
  return Shapes;
}

SplitPlan::SplitPlan(const LoopFacts &Facts, const RunShape &Shape)
    : Facts(Facts), Shape(Shape), CounterBits(Facts.Indices.CounterBits) {
  // The last call to set errno must stay the last, so they all move or none.
  if (!classify(Rate::Run) && !classify(Rate::Group))
    classify(Rate::Iteration);
  findGate();
  IsParallel = proveParallel();
  for (const Stream &S : Facts.Memory.Streams)
    CounterBits = std::min(CounterBits, S.Address.CounterBits);
  chooseWidth();
  MinTripCount = std::max(MinTripCount, Shape.Length);
  HasUnmaskedCopy = Shape.Length && Lanes > 1 && IsParallel &&
                    Scans.contains(Gate) && hasSlowMaskedStore();
  findAccumulators();
}

Rate SplitPlan::getRate(Value *V) const {
  return Facts.Body.isInvariant(V) ? Rate::Loop
                                   : Rates.lookup_or(V, Rate::Iteration);
}

IndexKind SplitPlan::getKind(const BlockIndex &Index) const {
  if (Shape.endsAt(Index.Size))
    return IndexKind::Fixed;
  if (!Shape.groupsStartAt(Index.Size))
    return IndexKind::Other;
  if (Shape.groupsStartAt(Index.Period))
    return IndexKind::Periodic;
  return !Index.Period || Shape.endsAt(Index.Period) ? IndexKind::Linear
                                                     : IndexKind::Other;
}

/// Finds the rate of each instruction. Returns whether all calls that may set
/// errno have the rate \p OfCalls.
bool SplitPlan::classify(Rate OfCalls) {
  Rates.clear();
  Shared.clear();
  Guarded.clear();
  Scans.clear();
  Checks = Facts.InvariantChecks;
  if (OfCalls != Rate::Iteration)
    for (const Access &A : Facts.Memory.Accesses)
      if (!Facts.Memory.proveNotErrno(A, Checks))
        return false;

  for (BasicBlock *BB : Facts.Body.Blocks) {
    for (Instruction &I : *BB) {
      if (Facts.Body.isInvariant(&I))
        continue;
      Rate R = findRate(I, maySetErrno(I) ? OfCalls : Rate::Run);
      if (maySetErrno(I) && R != OfCalls)
        return false;
      Rates[&I] = R;
      if (R == Rate::Run)
        Shared.push_back(&I);
    }
  }

  // A scan does not tell in which order a run gets to two blocks.
  ArrayRef<CallInst *> Calls = Facts.Body.ErrnoCalls;
  if (OfCalls == Rate::Run && !Calls.empty() &&
      Calls.front()->getParent() != Calls.back()->getParent())
    return none_of(Calls, [&](CallInst *Call) {
      return Scans.contains(Call->getParent());
    });
  return true;
}

Rate SplitPlan::findRate(Instruction &I, Rate AtLeast) {
  const LoopBody &Body = Facts.Body;
  BasicBlock *BB = I.getParent();
  if (const BlockIndex *Index = Facts.Indices.lookup(&I)) {
    if (getKind(*Index) == IndexKind::Fixed)
      return Rate::Run;
    if (Shape.Unroll > 1 && Index->Size.Constant == Shape.Unroll &&
        getKind(*Index) != IndexKind::Other)
      return Rate::Group;
    return Rate::Iteration;
  }
  if (I.getType()->isVoidTy() || (isa<PHINode>(I) && BB == Body.L.getHeader()))
    return Rate::Iteration;

  Rate R = AtLeast;
  for (Value *Op : I.operands())
    R = std::max(R, getRate(Op));
  if (R == Rate::Iteration)
    return R;

  if (isa<PHINode>(I))
    return R == Rate::Run && areShared(Body.getDecidingConditions(
                                 BB, Body.getDominator(BB), /*AndEdge=*/true))
               ? Rate::Run
               : Rate::Iteration;
  // The first iteration of a group computes the value for the others.
  if (R == Rate::Group && (Shape.Unroll == 1 || !Body.runsInEveryIteration(BB)))
    return Rate::Iteration;
  return canMoveAhead(I) ? R : Rate::Iteration;
}

/// Whether \p I, whose operands do not vary, can be computed once for several
/// iterations.
bool SplitPlan::canMoveAhead(Instruction &I) {
  if (canSpeculate(I))
    return true;
  MemoryChecks Needed;
  if (isa<LoadInst>(I) &&
      !Facts.Memory.proveUnwritten(Facts.Memory.get(&I), Needed))
    return false;
  if (Checks.Pairs.size() + Needed.Pairs.size() > MemoryChecks::MaxPairs)
    return false;
  if (!Facts.Body.runsInEveryIteration(I.getParent()) && !guard(I.getParent()))
    return false;
  Checks.append(Needed);
  return true;
}

bool SplitPlan::areShared(ArrayRef<Value *> Values) const {
  return all_of(Values, [&](Value *V) { return isShared(V); });
}

/// Adds \p BB to Guarded, if a run can find out ahead whether it executes it.
bool SplitPlan::guard(BasicBlock *BB) {
  const LoopBody &Body = Facts.Body;
  if (!Guarded.contains(BB) &&
      !areShared(Body.getDecidingConditions(BB, Body.L.getHeader())) &&
      !planScan(BB))
    return false;
  Guarded.insert(BB);
  return true;
}

void SplitPlan::findGate() {
  const LoopBody &Body = Facts.Body;
  if (!Body.Recurrences.empty() ||
      any_of(Body.L.getExitBlock()->phis(), [&](PHINode &Phi) {
        return !Body.isInvariant(Phi.getIncomingValue(0));
      }))
    return;

  BasicBlock *BB = nullptr;
  for (BasicBlock *Other : Body.Blocks)
    if (any_of(*Other, [](Instruction &I) {
          return I.mayWriteToMemory() && !isAnnotation(I);
        }))
      BB = BB ? Body.getCommonDominator(BB, Other) : Other;

  for (; BB && !Body.runsInEveryIteration(BB); BB = Body.getDominator(BB)) {
    if (Guarded.contains(BB) ||
        areShared(Body.getDecidingConditions(BB, Body.L.getHeader()))) {
      Gate = BB;
      return;
    }
  }
}

/// Whether \p I gives the same result each time it gets the same operands.
static bool isRepeatable(const Instruction &I) {
  if (isa<FreezeInst>(I) || (isa<CallInst>(I) && !isa<IntrinsicInst>(I)))
    return false;
  // Arithmetic may give any NaN, and fast-math flags allow several results.
  if (isa<FPMathOperator>(I) && I.getFastMathFlags().any() && !isa<FCmpInst>(I))
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    if (Call->getIntrinsicID() == Intrinsic::fabs)
      return true;
  return isa<LoadInst, SelectInst>(I) || !I.getType()->isFPOrFPVectorTy();
}

/// Plans a loop that tests the conditions of \p BB for a whole run, before the
/// run has stored anything.
bool SplitPlan::planScan(BasicBlock *BB) {
  const LoopBody &Body = Facts.Body;
  if (Scans.size() == MaxScans)
    return false;

  SmallSetVector<Instruction *, 8> Slice;
  auto Visit = [&](Value *V) {
    const BlockIndex *Index = Facts.Indices.lookup(V);
    if (!isShared(V) && !Body.getInduction(V) &&
        !(Index && Index->Size.isOne() && getKind(*Index) == IndexKind::Linear))
      Slice.insert(cast<Instruction>(V));
  };
  for_each(Body.getDecidingConditions(BB, Body.L.getHeader()), Visit);

  MemoryChecks Needed = Checks;
  for (unsigned Next = 0; Next != Slice.size(); ++Next) {
    Instruction &I = *Slice[Next];
    if (isa<PHINode>(I) || !isRepeatable(I) ||
        (!canSpeculate(I) && !Body.runsInEveryIteration(I.getParent())))
      return false;
    if (isa<LoadInst>(I)) {
      const Access &Load = Facts.Memory.get(&I);
      if (!Facts.Memory.proveNotErrno(Load, Needed) ||
          !all_of(Load.Conflicts, [&](const Access *Store) {
            return proveIndependent(Load, *Store, /*AllowForwarding=*/false,
                                    Needed);
          }))
        return false;
    }
    for_each(I.operands(), Visit);
  }
  if (Needed.Pairs.size() > MemoryChecks::MaxPairs)
    return false;

  Checks = std::move(Needed);
  Scans[BB].assign(Slice.begin(), Slice.end());
  sort(Scans[BB],
       [&](Instruction *A, Instruction *B) { return Body.comesBefore(A, B); });
  return true;
}

std::optional<int64_t> SplitPlan::getStride(const Access &A) const {
  int64_t Stride = 0;
  for (const VaryingTerm &Term : Facts.Memory.getAddress(A).Varying) {
    if (isShared(Term.V))
      continue;
    if (Term.Kind != VaryingTerm::Counter ||
        !all_of(Term.Steps, [&](const VaryingTerm::Step &S) {
          return S.IsRemainder && Shape.endsAt(S.Divisor);
        }))
      return std::nullopt;
    Stride += Term.Scale;
  }
  return Stride;
}

/// Returns true if, given the checks that it adds to \p Needed, \p A and \p B
/// touch the same memory only in the same iteration of a run, and then by a
/// load ahead of a store. \p AllowForwarding lets a store come first.
bool SplitPlan::proveIndependent(const Access &A, const Access &B,
                                 bool AllowForwarding,
                                 MemoryChecks &Needed) const {
  const LoopMemory &Memory = Facts.Memory;
  const Access &First = Facts.Body.comesBefore(A.I, B.I) ? A : B;
  int64_t Size =
      std::max(Memory.Streams[A.Stream].Size, Memory.Streams[B.Stream].Size);
  int64_t Stride = std::abs(getStride(First).value_or(0));

  // The vectorizer moves strided stores down past whatever is not recorded as
  // depending on them, and records nothing for a parallel loop.
  bool KeepsOrder = isa<LoadInst>(First.I) || A.End <= B.Begin ||
                    B.End <= A.Begin ||
                    (AllowForwarding && Stride == A.End - A.Begin &&
                     Stride == B.End - B.Begin);
  bool MayCoincide =
      Memory.getAddress(A).Varying == Memory.getAddress(B).Varying &&
      Stride >= Size && KeepsOrder;
  if (A.Stream == B.Stream)
    return MayCoincide;
  if (!Memory.canSeparate(A, B))
    return false;
  Needed.addPair(A.Stream, B.Stream, MayCoincide);
  return true;
}

bool SplitPlan::proveParallel() {
  if (!all_of(Facts.Body.ErrnoCalls, [&](Value *V) { return isShared(V); }))
    return false;
  if (Facts.Body.L.isAnnotatedParallel())
    return true;

  bool AllowForwarding = true;
  AllowForwarding &= Shape.Unroll == 1;
  MemoryChecks Needed = Checks;
  for (const Access &Store : Facts.Memory.Accesses) {
    if (!isa<StoreInst>(Store.I))
      continue;
    if (std::abs(getStride(Store).value_or(0)) < Store.End - Store.Begin)
      return false;
    for (const Access *Other : Store.Conflicts)
      if (getRate(Other->I) == Rate::Iteration &&
          !proveIndependent(Store, *Other, AllowForwarding, Needed))
        return false;
  }
  if (Needed.Pairs.size() > MemoryChecks::MaxPairs)
    return false;
  Checks = std::move(Needed);
  return true;
}

static unsigned getHintedWidth(const Loop &L) {
  return getOptionalElementCountLoopAttribute(&L)
      .value_or(ElementCount::getFixed(0))
      .getKnownMinValue();
}

static unsigned getHintedInterleave(const Loop &L) {
  return getIntLoopAttribute(&L, "llvm.loop.interleave.count");
}

bool SplitPlan::suitsHints() const {
  const Loop &L = Facts.Body.L;
  uint64_t Step = uint64_t(std::max(getHintedWidth(L), 1u)) *
                  std::max(getHintedInterleave(L), 1u);
  Step *= Shape.Unroll;
  return all_of(Shape.Edges, [&](const BlockSize &Edge) {
    return Edge.Constant % Step == 0;
  });
}

bool SplitPlan::canVectorizeOriginal() const {
  if (!Facts.Body.ErrnoCalls.empty())
    return false;
  if (Facts.Body.L.isAnnotatedParallel())
    return true;
  auto IsAffine = [&](const Access &A) {
    const AddressForm &Address = Facts.Memory.getAddress(A);
    return all_of(Address.Varying,
                  [](const VaryingTerm &Term) {
                    return Term.Kind == VaryingTerm::Counter &&
                           Term.Steps.empty();
                  }) &&
           all_of(Address.Invariant, [&](const InvariantTerm &Term) {
             return Facts.Body.L.isLoopInvariant(Term.V) ||
                    isa<PHINode>(Term.V);
           });
  };
  return all_of(Facts.Memory.Accesses, [&](const Access &A) {
    return A.Conflicts.empty() || IsAffine(A);
  });
}

void SplitPlan::chooseWidth() {
  const LoopBody &Body = Facts.Body;
  const DataLayout &DL = Body.L.getHeader()->getDataLayout();
  uint64_t Widest = 8;
  unsigned Size = 0;
  for (BasicBlock *BB : Body.Blocks) {
    for (Instruction &I : *BB) {
      if (isShared(&I) || Facts.Indices.lookup(&I) ||
          isa<GetElementPtrInst>(I) || I.isTerminator())
        continue;
      ++Size;
      if (isa<LoadInst, StoreInst>(I) || is_contained(Body.Recurrences, &I))
        Widest = std::max<uint64_t>(
            Widest, DL.getTypeSizeInBits(isa<PHINode>(I) ? I.getType()
                                                         : getLoadStoreType(&I))
                        .getKnownMinValue());
    }
  }
  // The increment and the test of the counter are not interleaved.
  Size = std::max(Size, 3u) - 2;
  Size *= Shape.Unroll;

  uint64_t Bits = std::max(
      Facts.TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .getKnownMinValue(),
      Facts.TTI.getRegisterBitWidth(TargetTransformInfo::RGK_ScalableVector)
              .getKnownMinValue() *
          Facts.TTI.getVScaleForTuning().value_or(1));
  Lanes = getHintedWidth(Body.L);
  if (!Lanes)
    Lanes = bit_floor(std::max<uint64_t>(Bits / Widest, 1));
  OriginalLanes = Lanes;

  // A step of more than 8 leaves much of a short run to an epilogue, which the
  // vectorizer would vectorize as well.
  uint64_t Vectors = std::max(8 / Lanes, 1u);
  if (uint64_t Count = getInnerTripCount()) {
    Lanes = std::min<uint64_t>(Lanes, bit_floor(Count));
    // The vectorizer makes no epilogue for a loop that is this short.
    if (Count < 16 && Count % Lanes)
      Lanes = 1;
    Vectors = Count / Lanes;
  }

  if (unsigned Hinted = getHintedInterleave(Body.L)) {
    Interleave = Hinted;
    return;
  }
  // The number of scalable vectors in a run is not known.
  if (Lanes == 1 || Facts.TTI.enableScalableVectorization() ||
      (hasUnrollTransformation(&Body.L) & TM_Disable))
    return;
  // A call for each run outweighs what interleaving saves.
  if (!Body.ErrnoCalls.empty())
    Vectors = Vectors % 2 ? 1 : 2;
  while (Interleave < MaxInterleave && Vectors % (2 * Interleave) == 0 &&
         (2 * Interleave - 1) * Size <= InterleaveBudget)
    Interleave *= 2;
}

bool SplitPlan::hasSlowMaskedStore() const {
  constexpr auto CostKind = TargetTransformInfo::TCK_RecipThroughput;
  return any_of(Facts.Body.Accesses, [&](Instruction *I) {
    if (!isa<StoreInst>(I) || !Facts.Body.postDominates(I->getParent(), Gate) ||
        !VectorType::isValidElementType(getLoadStoreType(I)))
      return false;
    auto *Ty = FixedVectorType::get(getLoadStoreType(I), Lanes);
    Align Alignment = getLoadStoreAlignment(I);
    unsigned AddressSpace = getLoadStoreAddressSpace(I);
    return !Facts.TTI.isLegalMaskedStore(Ty, Alignment, AddressSpace) ||
           Facts.TTI.getMemIntrinsicInstrCost(
               {Intrinsic::masked_store, Ty, Alignment, AddressSpace},
               CostKind) >=
               4 * Facts.TTI.getMemoryOpCost(Instruction::Store, Ty, Alignment,
                                             AddressSpace, CostKind);
  });
}

/// Whether the loop uses the values that follow from \p Phi for nothing but its
/// next value, which is also all that it gives out.
static bool isSelfContained(PHINode *Phi, const Loop &L) {
  Value *Next = Phi->getIncomingValueForBlock(L.getLoopLatch());
  SmallSetVector<Instruction *, 8> Chain;
  Chain.insert(Phi);
  for (unsigned N = 0; N != Chain.size(); ++N) {
    for (User *U : Chain[N]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I)
              ? Chain[N] != Next
              : I->getType()->isVoidTy() || (I != Phi && isa<PHINode>(I) &&
                                             I->getParent() == L.getHeader()))
        return false;
      if (L.contains(I))
        Chain.insert(I);
    }
  }
  return true;
}

void SplitPlan::findAccumulators() {
  // The partial results get into registers only if one step of the vector loop
  // covers the block.
  Loop &L = Facts.Body.L;
  uint64_t Count = getInnerTripCount();
  if (Lanes == 1 || !IsParallel || Count != Lanes * Interleave ||
      Facts.TTI.enableScalableVectorization())
    return;

  for (PHINode *Phi : Facts.Body.Recurrences) {
    RecurrenceDescriptor Reduction;
    if (!RecurrenceDescriptor::isReductionPHI(Phi, &L, Reduction) ||
        Reduction.hasExactFPMath() ||
        Reduction.getRecurrenceType() != Phi->getType() ||
        !isSelfContained(Phi, L))
      continue;
    RecurKind Kind = Reduction.getRecurrenceKind();
    if (RecurrenceDescriptor::isIntMinMaxRecurrenceKind(Kind) ||
        is_contained({RecurKind::Add, RecurKind::Mul, RecurKind::And,
                      RecurKind::Or, RecurKind::Xor, RecurKind::FAdd,
                      RecurKind::FMulAdd},
                     Kind))
      Accumulators.emplace_back(Phi, Reduction);
  }
}
