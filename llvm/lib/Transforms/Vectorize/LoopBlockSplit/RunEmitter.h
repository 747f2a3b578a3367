//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits one run: the values that it shares, and the loop over its iterations.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_RUNEMITTER_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_RUNEMITTER_H

#include "SplitGuard.h"

namespace llvm {
namespace blocksplit {

class RunEmitter {
public:
  /// The run starts where the counter is \p Start, and has \p Length
  /// iterations. New blocks go ahead of \p Done, where it ends.
  RunEmitter(const SplitPlan &Plan, SplitGuard &Guard, IRBuilder<> &Builder,
             Value *Start, Value *Length, BasicBlock *Done)
      : Plan(Plan), Body(Plan.Facts.Body), Guard(Guard), Builder(Builder),
        Start(Start), Length(Length), Done(Done) {}

  /// Says what the start of the run, divided by \p Size, is known to give.
  void setDivision(const BlockSize &Size, Value *Quotient, Value *Remainder);

  /// The value of each recurrence as the run starts.
  DenseMap<PHINode *, Value *> Incoming;
  /// The array of partial results for a reduction that is not in Incoming.
  DenseMap<PHINode *, Value *> Partials;

  /// Emits the run at the builder's position.
  void emit();

  /// Returns what \p V is in the last iteration of the run.
  Value *getFinalValue(Value *V) const;

private:
  /// The values and the conditions of blocks in code that has no branches.
  struct Frame {
    DenseMap<Value *, Value *> Values;
    DenseMap<std::pair<BasicBlock *, BasicBlock *>, Value *> Predicates;
  };
  struct Division {
    BlockSize Size;
    Value *Quotient, *Remainder;
  };

  BasicBlock *createBlock(const Twine &Name);
  Value *lookup(Value *V, const Frame &F) const;
  void emitCopy(Instruction &I, Frame &F, bool IsSpeculative);

  Division divideStart(const BlockSize &Size);
  void emitIndexStarts();
  Value *emitIndex(Instruction &I, Value *Unscaled);
  Value *emitPosition(Instruction &I, Value *Step, unsigned Unroll,
                      unsigned Copy);

  void emitSharedValues();
  Value *emitPredicate(BasicBlock *BB, BasicBlock *Root, Frame &F);
  Value *emitEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Root, Frame &F);
  void emitSelects(PHINode &Phi);
  void emitGuarded(Value *Condition, ArrayRef<Instruction *> Instructions);
  Value *emitScan(BasicBlock *BB);

  void emitInnerLoop();
  void emitIteration(Value *Step, unsigned Copy);
  CondBrInst *emitLatch(PHINode *Step, Value *Count, BasicBlock *Exit);

  const SplitPlan &Plan;
  const LoopBody &Body;
  SplitGuard &Guard;
  IRBuilder<> &Builder;
  Value *Start, *Length;
  BasicBlock *Done;

  SmallVector<Division, 2> Divisions;
  /// For each index that is fixed or linear, its first value before scaling.
  DenseMap<Value *, Value *> IndexStarts;
  Frame Shared;
  /// Whether each iteration of the inner loop at hand executes the gate.
  bool ReachesGate = false;
  /// Whether the scan has found that for the run.
  Value *AllReachGate = nullptr;
  /// The values of the latest copy of the body.
  DenseMap<Value *, Value *> Latest;
  /// The group of the accesses of the inner loop, if that is parallel.
  MDNode *AccessGroup = nullptr;
};

/// Marks a loop that comes from a split, so that it is not split again.
inline constexpr const char *IsSplitAttribute = "llvm.loop.isblocksplit";

/// Returns a loop attribute with a number.
MDNode *makeAttribute(LLVMContext &Context, StringRef Name, unsigned Value);

/// Returns a loop ID with the attributes of \p Old that do not start with one
/// of \p Remove, and with \p Add. It is marked as split, and unless
/// \p MayUnroll, is not unrolled.
MDNode *makeLoopID(LLVMContext &Context, MDNode *Old, bool MayUnroll,
                   ArrayRef<StringRef> Remove = {},
                   ArrayRef<MDNode *> Add = {});

/// Returns such an ID for a loop that is not vectorized either.
MDNode *makeScalarLoopID(LLVMContext &Context, MDNode *Old, bool MayUnroll);

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_RUNEMITTER_H
