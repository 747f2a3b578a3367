//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides, for one way to cut a loop into runs, what a run computes once.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITPLAN_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITPLAN_H

#include "BlockIndex.h"
#include "LoopBody.h"
#include "LoopMemory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/IVDescriptors.h"

namespace llvm {
class TargetTransformInfo;

namespace blocksplit {

/// What is known about a loop however it is split.
struct LoopFacts {
  const LoopBody &Body;
  const BlockIndices &Indices;
  const LoopMemory &Memory;
  /// The checks that make the loads in Body.Invariants invariant.
  const MemoryChecks &InvariantChecks;
  ScalarEvolution &SE;
  DominatorTree &DT;
  const TargetTransformInfo &TTI;
  /// The size of errno.
  unsigned IntBytes;
};

/// A way to cut the iterations into runs.
struct RunShape {
  /// A run ends at each multiple of these, and with the loop.
  SmallVector<BlockSize, 2> Edges;
  /// If not zero, Edges is just this size and only whole blocks are runs. The
  /// original loop does the rest. Sizes that are not constant must then be
  /// multiples of it.
  uint64_t Length = 0;
  /// How many iterations, a group, the inner loop does at a time.
  unsigned Unroll = 1;

  /// Whether no run goes past a multiple of \p Size.
  bool endsAt(const BlockSize &Size) const;

  /// Whether each group starts at a multiple of \p Size.
  bool groupsStartAt(const BlockSize &Size) const {
    return Size.Constant && Unroll % Size.Constant == 0;
  }
};

/// Returns the shapes that suit \p Sizes, those with longer runs first.
SmallVector<RunShape, 4> getRunShapes(ArrayRef<BlockSize> Sizes);

/// How often a value has to be computed.
enum class Rate { Loop, Run, Group, Iteration };

/// What a BlockIndex does within a run.
enum class IndexKind {
  Fixed,
  /// It goes up in equal steps.
  Linear,
  /// It is the same in each group.
  Periodic,
  Other
};

class SplitPlan {
public:
  SplitPlan(const LoopFacts &Facts, const RunShape &Shape);

  const LoopFacts &Facts;
  RunShape Shape;
  /// The instructions with Rate::Run, in order.
  SmallVector<Instruction *, 8> Shared;
  /// The blocks whose shared instructions are skipped for a run in which no
  /// iteration executes the block.
  SmallPtrSet<BasicBlock *, 4> Guarded;
  /// If set, a run in which no iteration executes this block has no effect.
  BasicBlock *Gate = nullptr;
  /// For a guarded block that only some iterations of a run may execute, the
  /// varying instructions that decide on it, in order.
  SmallMapVector<BasicBlock *, SmallVector<Instruction *, 4>, 2> Scans;
  /// Whether there is a second inner loop, for a run in which the scan finds
  /// that every iteration executes Gate.
  bool HasUnmaskedCopy = false;
  MemoryChecks Checks;
  /// Whether the iterations of a run are independent in memory.
  bool IsParallel = false;
  /// The split loop needs a counter below 2^CounterBits.
  unsigned CounterBits;
  /// The reductions that keep a partial result for each position in a block.
  SmallVector<std::pair<PHINode *, RecurrenceDescriptor>, 2> Accumulators;

  /// The width that the vectorizer is expected to choose for the inner loop.
  unsigned Lanes = 1;
  /// The same for the original loop.
  unsigned OriginalLanes = 1;
  /// The interleave count to ask for.
  unsigned Interleave = 1;
  /// The original loop runs if it has fewer iterations, or a smaller size.
  uint64_t MinTripCount = 1, MinSize = 1;

  Rate getRate(Value *V) const;
  bool isShared(Value *V) const { return getRate(V) <= Rate::Run; }
  IndexKind getKind(const BlockIndex &Index) const;

  /// Whether the hints of the loop can be followed in a run.
  bool suitsHints() const;

  /// Whether memory lets the original loop be vectorized with no checks but
  /// those for addresses that move in equal steps.
  bool canVectorizeOriginal() const;

  /// Returns how many bytes \p A moves from one iteration of a run to the next.
  std::optional<int64_t> getStride(const Access &A) const;

  /// The trip count of the inner loop, or zero if it is not constant.
  uint64_t getInnerTripCount() const { return Shape.Length / Shape.Unroll; }

  /// Whether the loop is known to start at the edge of a run.
  bool startsAtEdge() const {
    return Facts.Indices.StartMultiple % Shape.Length == 0;
  }

  /// Whether every iteration of a run that is not skipped executes Gate.
  bool hasSharedGate() const { return Gate && !Scans.contains(Gate); }

private:
  bool classify(Rate OfCalls);
  Rate findRate(Instruction &I, Rate AtLeast);
  bool canMoveAhead(Instruction &I);
  bool areShared(ArrayRef<Value *> Values) const;
  bool guard(BasicBlock *BB);
  void findGate();
  bool planScan(BasicBlock *BB);
  bool proveIndependent(const Access &A, const Access &B, bool AllowForwarding,
                        MemoryChecks &Needed) const;
  bool proveParallel();
  void chooseWidth();
  bool hasSlowMaskedStore() const;
  void findAccumulators();

  DenseMap<const Value *, Rate> Rates;
};

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITPLAN_H
