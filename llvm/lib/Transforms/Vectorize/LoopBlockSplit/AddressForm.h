//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes an address as a sum whose terms can be bounded ahead of the loop.
///
/// ScalarEvolution cannot do this, as it has no signed division and no shift by
/// a variable, and takes a pointer that the loop loads again as varying.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_ADDRESSFORM_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_ADDRESSFORM_H

#include "BlockIndex.h"

namespace llvm {
namespace blocksplit {

/// Scale times a value that is the same in every iteration. For a header phi
/// that is its first value.
struct InvariantTerm {
  Value *V;
  bool IsSigned;
  int64_t Scale;

  bool operator==(const InvariantTerm &Other) const {
    return V == Other.V && IsSigned == Other.IsSigned && Scale == Other.Scale;
  }
};

/// Scale times a value that varies.
struct VaryingTerm {
  enum KindTy {
    /// The counter, after Steps.
    Counter,
    /// Anything from Min to Max.
    Small,
    Unknown
  };
  /// A division, or with IsRemainder the remainder of one.
  struct Step {
    BlockSize Divisor;
    bool IsRemainder;

    bool operator==(const Step &Other) const {
      return Divisor == Other.Divisor && IsRemainder == Other.IsRemainder;
    }
  };

  KindTy Kind = Unknown;
  /// The instruction that the term stands for.
  Value *V = nullptr;
  int64_t Scale = 0;
  SmallVector<Step, 2> Steps;
  int64_t Min = 0, Max = 0;

  bool operator==(const VaryingTerm &Other) const {
    return Kind == Other.Kind && Scale == Other.Scale &&
           (Kind == Counter ? Steps == Other.Steps : V == Other.V);
  }
};

/// An address, as the sum of all the members modulo the size of the address
/// space. This holds in an iteration in which the address is not poison, while
/// the counter is less than 2^CounterBits. No range of it then wraps around to
/// meet itself.
struct AddressForm {
  AddressForm(Value *Ptr, const LoopBody &Body, const BlockIndices &Indices,
              ScalarEvolution &SE);

  SmallVector<InvariantTerm, 2> Invariant;
  SmallVector<VaryingTerm, 2> Varying;
  /// The factor of the counter's first value.
  int64_t StartScale = 0;
  int64_t Offset = 0;
  unsigned CounterBits;

  bool isBounded() const;

  bool hasSameBase(const AddressForm &Other) const {
    return Invariant == Other.Invariant && StartScale == Other.StartScale;
  }
};

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_ADDRESSFORM_H
