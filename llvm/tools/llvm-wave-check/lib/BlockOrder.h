//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The reconvergence model.
///
/// The blocks of a function are put in an order in which each loop is
/// contiguous and only back edges go backwards. Each lane waits at one
/// position, and the wave always runs the first position at which a lane waits.
/// A lane that takes a back edge waits at an extra position after the loop's
/// last block.
///
/// So lanes run a block together exactly if they reach it in the same iteration
/// of every loop around it. That is the maximal convergence that uniformity
/// analysis assumes. For an irreducible cycle it depends on which entry counts
/// as the header, so those are refused.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BLOCKORDER_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BLOCKORDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class BasicBlock;
class Function;
class Loop;
class LoopInfo;

namespace wavecheck {

class BlockOrder {
public:
  struct Position {
    /// Null at the end of a loop.
    const BasicBlock *Block;
    /// At the end of a loop, the position of its header.
    unsigned Header;
  };

  static Expected<BlockOrder> create(const Function &F);

  ArrayRef<Position> positions() const { return Positions; }

  /// Where a lane waits after it branches from position \p From to \p To.
  unsigned destination(unsigned From, const BasicBlock *To) const {
    unsigned Index = Start.at(To);
    return Index > From ? Index : LoopEnd.at(To);
  }

private:
  SmallVector<Position> Positions;
  DenseMap<const BasicBlock *, unsigned> Start, LoopEnd;

  /// The blocks that are directly in each loop, and the headers of its inner
  /// loops, in reverse post-order. The null loop stands for the function.
  using MemberTable = DenseMap<const Loop *, SmallVector<const BasicBlock *>>;
  void append(const Loop *L, const MemberTable &Members, const LoopInfo &LI);
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BLOCKORDER_H
