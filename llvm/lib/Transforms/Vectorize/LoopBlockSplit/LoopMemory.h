//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells which accesses of a loop are independent.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPMEMORY_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPMEMORY_H

#include "AddressForm.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class AAResults;
class Instruction;

namespace blocksplit {
class LoopBody;

/// A load or a store.
struct Access {
  Instruction *I;
  /// The accesses that may touch the same memory, in any two iterations. One of
  /// each pair is a store.
  SmallVector<const Access *, 4> Conflicts;
  /// The index of its stream.
  unsigned Stream = 0;
  /// Its bytes, counted from the address of the stream.
  int64_t Begin = 0, End = 0;
  bool MayBeErrno = false;
};

/// Accesses whose addresses differ by constants.
struct Stream {
  /// The lowest of the addresses.
  AddressForm Address;
  /// The number of bytes from there that cover the accesses of one iteration.
  int64_t Size;
};

/// What the guard has to establish about memory.
struct MemoryChecks {
  /// Two streams that must not overlap.
  struct Pair {
    unsigned First, Second;
    /// Whether they may be the very same instead.
    bool MayCoincide;
  };
  static constexpr unsigned MaxPairs = 16;
  SmallVector<Pair, 4> Pairs;
  /// Accesses that must cover more memory than errno has.
  SmallVector<const Access *, 2> WiderThanErrno;

  void addPair(unsigned First, unsigned Second, bool MayCoincide);
  void append(const MemoryChecks &Other);
};

class LoopMemory {
public:
  LoopMemory(const LoopBody &Body, const BlockIndices &Indices, AAResults &AA,
             ScalarEvolution &SE);
  LoopMemory(const LoopMemory &) = delete;

  SmallVector<Access, 8> Accesses;
  SmallVector<Stream, 4> Streams;

  const Access &get(const Instruction *I) const {
    return Accesses[Numbers.at(I)];
  }

  const AddressForm &getAddress(const Access &A) const {
    return Streams[A.Stream].Address;
  }

  /// Whether a check of their ranges can tell \p A and \p B apart.
  bool canSeparate(const Access &A, const Access &B) const;

  /// Returns true if nothing in the loop writes what \p Load reads, given the
  /// checks that it then adds to \p Checks.
  bool proveUnwritten(const Access &Load, MemoryChecks &Checks) const;

  /// The same for the claim that \p A is no access of errno, or that the loop
  /// has no call that sets it.
  bool proveNotErrno(const Access &A, MemoryChecks &Checks) const;

private:
  const LoopBody &Body;
  DenseMap<const Instruction *, unsigned> Numbers;
};

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPMEMORY_H
