//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes the control flow, memory accesses and invariants of a loop that
/// may be split into blocks.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPBODY_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPBODY_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm {
class CallInst;
class DominatorTree;
class ScalarEvolution;

namespace blocksplit {

/// A header phi that changes by a constant in each iteration.
struct Induction {
  PHINode *Phi;
  /// In bytes for a pointer.
  int64_t Step;
};

/// The body of an innermost loop that leaves only at its latch. Without the
/// backedge it is acyclic, and an iteration that starts also ends.
class LoopBody {
public:
  /// Returns why \p L cannot be split whatever it computes, or null.
  static const char *findObstacle(Loop &L, LoopInfo &LI, ScalarEvolution &SE);

  /// \pre findObstacle() has found nothing.
  LoopBody(Loop &L, LoopInfo &LI, DominatorTree &DT, ScalarEvolution &SE);

  Loop &L;
  /// In reverse post-order.
  SmallVector<BasicBlock *, 8> Blocks;
  /// The loads and stores, in the order of Blocks.
  SmallVector<Instruction *, 8> Accesses;
  /// The calls whose only effect is that they may set errno.
  SmallVector<CallInst *, 2> ErrnoCalls;
  SmallVector<Induction, 2> Inductions;
  /// The header phis that are not in Inductions.
  SmallVector<PHINode *, 2> Recurrences;
  /// The instructions that can be computed ahead of the loop, in order.
  SmallSetVector<Instruction *, 8> Invariants;
  /// Whether an iteration declares alias scopes, which then say nothing about
  /// other iterations.
  bool DeclaresScopes = false;

  /// Fills Invariants. With \p WithLoads they include loads from invariant
  /// addresses, and the caller has to show that no store reaches those.
  void findInvariants(bool WithLoads);

  bool isInvariant(Value *V) const;
  const Induction *getInduction(const Value *V) const;

  bool runsInEveryIteration(const BasicBlock *BB) const {
    return postDominates(BB, L.getHeader());
  }

  /// Whether every iteration that executes \p B goes on to \p A.
  bool postDominates(const BasicBlock *A, const BasicBlock *B) const {
    return Nodes[Numbers.at(B)].PostDominators >> Numbers.at(A) & 1;
  }

  /// Whether \p A is ahead of \p B in the order of Blocks.
  bool comesBefore(const Instruction *A, const Instruction *B) const;

  /// Whether an iteration that executes \p From can go on to \p To.
  bool reaches(const BasicBlock *From, const BasicBlock *To) const {
    return Nodes[Numbers.at(From)].Reachable >> Numbers.at(To) & 1;
  }

  BasicBlock *getDominator(const BasicBlock *BB) const {
    return Nodes[Numbers.at(BB)].Dominator;
  }

  /// Returns the last block that dominates both \p A and \p B.
  BasicBlock *getCommonDominator(BasicBlock *A, BasicBlock *B) const;

  /// Returns the branch conditions that decide whether an iteration that
  /// executes \p Root executes \p BB, which \p Root dominates. With
  /// \p AndEdge they also decide by which edge it gets there.
  SmallVector<Value *, 4> getDecidingConditions(BasicBlock *BB,
                                                BasicBlock *Root,
                                                bool AndEdge = false) const;

private:
  /// The sets have a bit for each element of Blocks.
  struct Node {
    uint64_t PostDominators = 0;
    uint64_t Reachable = 0;
    BasicBlock *Dominator = nullptr;
  };
  SmallVector<Node, 8> Nodes;
  DenseMap<const BasicBlock *, unsigned> Numbers;
};

/// Whether \p I may run where the loop would not execute it.
bool canSpeculate(const Instruction &I);

/// Whether \p I only informs the optimizer, so that a copy of the loop can do
/// without it.
bool isAnnotation(const Instruction &I);

/// Whether \p I is a call that reads no memory and writes at most errno.
bool maySetErrno(const Instruction &I);

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPBODY_H
