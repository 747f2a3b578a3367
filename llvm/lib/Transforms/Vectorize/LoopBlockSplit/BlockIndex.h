//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the values of a loop that number its blocks, or give a position in
/// one.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_BLOCKINDEX_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_BLOCKINDEX_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class Instruction;
class IntegerType;
class Loop;
class PHINode;
class SCEV;
class SCEVAddRecExpr;
class ScalarEvolution;
class Value;

namespace blocksplit {
class LoopBody;

/// A number of iterations: a constant, an invariant, or two to the power of an
/// invariant. The guard of a split loop makes sure that it is positive.
struct BlockSize {
  uint64_t Constant = 0;
  Value *Variable = nullptr;
  /// If Variable is the amount of a shift, the width that it must be less than.
  unsigned ShiftedBits = 0;

  BlockSize() = default;
  explicit BlockSize(uint64_t Constant) : Constant(Constant) {}

  explicit operator bool() const { return Constant || Variable; }
  bool isOne() const { return Constant == 1; }
  bool operator==(const BlockSize &Other) const {
    return Constant == Other.Constant && Variable == Other.Variable &&
           ShiftedBits == Other.ShiftedBits;
  }
};

/// The value `I % Period / Size * Scale + Offset`, where I is the counter.
struct BlockIndex {
  /// Unset if no remainder is taken.
  BlockSize Period;
  BlockSize Size{1};
  uint64_t Scale = 1;
  uint64_t Offset = 0;

  /// Whether this is the counter itself. Only the counter may be truncated;
  /// any other index fits in the type of its instruction.
  bool isCounter() const { return !Period && Size.isOne() && Scale == 1; }
};

/// The counter of a loop, which goes up by one, and the indices made from it.
/// They are what BlockIndex says while the counter is less than 2^CounterBits.
class BlockIndices {
public:
  /// Returns a recurrence of \p L that is divided, shifted right or masked.
  /// This is all the work that is spent on most loops.
  static const SCEVAddRecExpr *findCounter(Loop &L, ScalarEvolution &SE);

  BlockIndices(const LoopBody &Body, const SCEVAddRecExpr *Counter,
               ScalarEvolution &SE);

  /// The type of the counter, which is as wide as the index of a pointer.
  IntegerType *Ty;
  /// The first value of the counter.
  const SCEV *Start;
  /// The header phi that is the counter, if there is one.
  PHINode *Phi = nullptr;
  unsigned CounterBits;
  /// A bound on the counter.
  uint64_t MaxCounter = UINT64_MAX;
  /// The first value is a multiple of this, or both are zero.
  uint64_t StartMultiple;
  /// The distances at which an index steps or starts again.
  SmallVector<BlockSize, 2> Sizes;

  const BlockIndex *lookup(const Value *V) const {
    auto It = Indices.find(V);
    return It == Indices.end() ? nullptr : &It->second;
  }

private:
  std::optional<BlockIndex> analyze(Instruction &I);
  std::optional<BlockIndex> analyzeMask(Instruction &I);
  bool isCounter(const Value *V) const;
  void limitCounter(unsigned Bits);

  const LoopBody &Body;
  ScalarEvolution &SE;
  DenseMap<const Value *, BlockIndex> Indices;
};

/// If \p I is a division, a remainder or a shift right by an invariant of
/// \p Body, returns what it divides by.
BlockSize getDivisor(const Instruction &I, const LoopBody &Body);

/// Returns how many bits the first operand of \p I, which is one of those or an
/// extension, may use for signedness to make no difference.
unsigned getNonNegativeBits(const Instruction &I);

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_BLOCKINDEX_H
