//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the tests that choose between a split loop and the original.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITGUARD_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITGUARD_H

#include "SplitPlan.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
namespace blocksplit {

/// The guard also computes the invariants and the sizes, for the split loop to
/// use.
class SplitGuard {
public:
  /// The counter starts at \p First, and the header phis at \p Starts.
  SplitGuard(const SplitPlan &Plan, IRBuilder<> &Builder, Value *First,
             const DenseMap<Value *, Value *> &Starts)
      : Plan(Plan), Builder(Builder), First(First), Values(Starts) {}

  /// Emits tests that branch to \p Fallback unless the split loop can do the
  /// \p Backedges + 1 iterations. Leaves the builder where they have passed.
  void emit(Value *Backedges, BasicBlock *Fallback);

  /// Returns the value of an invariant, or the first value of a header phi.
  Value *getInvariant(Value *V) const { return Values.lookup_or(V, V); }

  /// Returns the value of an induction where the counter is \p Counter.
  Value *emitInduction(const Induction &IV, Value *Counter);

  /// Returns \p Size in the type of the counter.
  Value *getSize(const BlockSize &Size) const;

  /// Divides \p X, which is within the limit for the counter, by \p Size.
  Value *emitDivision(Value *X, const BlockSize &Size, bool IsRemainder);

private:
  struct VariableSize {
    BlockSize Size;
    /// Both in the type of the counter. Amount is only for a shift.
    Value *Iterations, *Amount;
  };
  const VariableSize *findSize(const BlockSize &Size) const;

  void require(Value *Condition);
  void branchOnRequirements(BasicBlock *Fallback, const Twine &Name);
  void requireCounterInRange(Value *Backedges);
  void requireSize(const BlockSize &Size, bool IsEdge);
  std::pair<Value *, Value *> emitRange(const Stream &S);
  void requireNoOverlap();
  void requireWiderThanErrno(const Access &A);

  const SplitPlan &Plan;
  IRBuilder<> &Builder;
  Value *First, *Last = nullptr;
  DenseMap<Value *, Value *> Values;
  SmallVector<VariableSize, 2> Sizes;
  /// The conjunction of the requirements since the last branch.
  Value *Pending = nullptr;
};

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITGUARD_H
