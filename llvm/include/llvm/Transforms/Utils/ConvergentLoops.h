//===- ConvergentLoops.h - Blocks that shape convergent loops ---*- C++ -*-===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A convergent loop is one that holds an instruction that observesConvergence.
/// Two kinds of block decide which threads meet in it, even if they are empty.
///
/// The header counts the iterations. If an edge skips it, or if it is merged
/// with another header, threads of different iterations meet.
///
/// The last join before an exit keeps conditional blocks in the loop:
///
///     header <--+      header: %mine = icmp eq %key, readfirstlane(%key)
///      |   \    |              br %mine, %work, %join
///      |  work  |
///      |   /    |      join:   %done = phi [true, %work], [false, %header]
///      join ----+              br %done, %exit, %header
///       |
///      exit
///
/// Each iteration runs `work` for the threads of one key. If either edge into
/// `join` is threaded, `work` no longer reaches the header. It then runs once,
/// after the loop, for all threads. Any other join can be skipped, since the
/// threads still have to pass a later block that is part of every iteration.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_CONVERGENTLOOPS_H
#define LLVM_TRANSFORMS_UTILS_CONVERGENTLOOPS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"
#include <utility>

namespace llvm {

class BasicBlock;
class DomTreeUpdater;
class DominatorTree;
class Function;
class Loop;
struct SimplifyCFGOptions;
class TargetTransformInfo;
class WeakVH;

/// Tells a transform which blocks it must keep for the convergent loops of a
/// function. The first query analyzes the function. The answers stay safe while
/// the CFG is simplified as they allow, provided that no loop is added and the
/// blocks are not renumbered.
class ConvergentLoops {
public:
  ConvergentLoops(Function &F, const TargetTransformInfo &TTI)
      : F(F), TTI(TTI) {}

  /// Returns true if \p BB is the header of a convergent loop. It must stay the
  /// header, and all backedges must keep leading to it.
  LLVM_ABI bool isHeader(const BasicBlock &BB);

  /// Returns true if any predecessor of \p BB may branch directly to the
  /// successors of \p BB.
  LLVM_ABI bool canBypass(const BasicBlock &BB);

  /// Returns true if \p Pred may branch directly to \p Dest, a successor of
  /// \p BB that it is known to take. Unlike canBypass, this allows a plain
  /// `if (c) break;` to skip the last join.
  LLVM_ABI bool canThread(const BasicBlock &Pred, const BasicBlock &BB,
                          const BasicBlock &Dest);

  /// Must be called if edges may have been routed around the block that has or
  /// had the number \p BlockNumber.
  LLVM_ABI void blockChanged(unsigned BlockNumber);

  /// Tells that a fresh analysis may allow more. Only the first few calls have
  /// an effect, so that the total time stays linear.
  LLVM_ABI void refresh();

private:
  /// The part that a block plays in one of the convergent loops around it.
  enum class Role {
    /// The block is not in the loop.
    Outside,
    /// Every complete iteration executes the block.
    Mandatory,
    /// Every path from the block to an exit passes a mandatory block.
    Enclosed,
    /// The block is in the loop, or is new, and nothing else is known.
    Exposed,
  };

  static constexpr unsigned NoLoop = ~0U;

  void analyze();
  void assignRoles(const Loop &L, const DominatorTree &DT);
  Role getRole(unsigned Header, const BasicBlock &BB) const;
  bool findIdlePath(unsigned Header, const BasicBlock &BB,
                    SmallVectorImpl<unsigned> &Path) const;

  Function &F;
  const TargetTransformInfo &TTI;
  bool Analyzed = false;
  unsigned NumRefreshes = 0;

  // Blocks are known by number, as a new block may have the address of a
  // deleted one, and loops by the number of their header.

  /// The innermost convergent loop of each block. This is empty if the function
  /// has no convergent loop.
  SmallVector<unsigned, 0> InnermostLoop;
  /// The next convergent loop around each convergent loop.
  DenseMap<unsigned, unsigned> ParentLoop;
  /// The role for each pair of a convergent loop and one of its blocks.
  DenseMap<std::pair<unsigned, unsigned>, Role> Roles;
};

/// Like simplifyCFG in Local.h, for a caller that simplifies many blocks of one
/// function. They share \p Convergent, so that it is not computed for each.
LLVM_ABI bool simplifyCFG(BasicBlock *BB, const TargetTransformInfo &TTI,
                          DomTreeUpdater *DTU,
                          const SimplifyCFGOptions &Options,
                          ArrayRef<WeakVH> LoopHeaders,
                          ConvergentLoops &Convergent);

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_CONVERGENTLOOPS_H
