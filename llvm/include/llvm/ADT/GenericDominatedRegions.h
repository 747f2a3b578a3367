//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Summaries that let uniformity analysis step over the blocks that one block
/// dominates.
///
/// To find the joins of a divergent branch, labels are pushed from its
/// successors along the CFG. Once a label has reached a block X that does not
/// dominate the branch, every block that X dominates can only get that same
/// label, so none of them is a join. Walking them anyway, once for each branch,
/// is quadratic in a chain of early exits. The label may go straight to where
/// it leaves them.
///
/// The region of X is the part of its dominator subtree within the cycle from
/// which X is entered. Stopping at that cycle's boundary keeps its header and
/// exits visible, as temporal divergence is detected there. The frontier of X
/// is the set of blocks that a path from X reaches first outside the region, or
/// in a block of the region that has no summary.
///
/// Blocks in irreducible cycles have no summary because they can be labelled
/// more than once. Nor do blocks with large frontiers, which bounds time and
/// memory by the size of the CFG.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ADT_GENERICDOMINATEDREGIONS_H
#define LLVM_ADT_GENERICDOMINATEDREGIONS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/GenericCycleInfo.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

template <typename ContextT> class GenericDominatedRegions {
public:
  using BlockT = typename ContextT::BlockT;
  using DominatorTreeT = typename ContextT::DominatorTreeT;
  using CycleInfoT = GenericCycleInfo<ContextT>;
  using CycleT = typename CycleInfoT::CycleT;
  using FrontierT = SmallVector<const BlockT *, 2>;

  GenericDominatedRegions(const DominatorTreeT &DT, const CycleInfoT &CI)
      : DT(DT), CI(CI) {}

  /// Try to summarize \p X. Call this for its successors first or, if it is a
  /// header, for the exits of its cycle.
  void summarize(const BlockT *X) {
    const CycleT *Level = CI.getCycle(X);
    for (const CycleT *C = Level; C; C = C->getParentCycle()) {
      if (!C->isReducible())
        return;
    }

    SmallVector<const BlockT *, 8> Worklist;
    if (Level && Level->getHeader() == X) {
      SmallVector<BlockT *, 8> Exits;
      Level->getExitBlocks(Exits);
      Worklist.append(Exits.begin(), Exits.end());
      Level = Level->getParentCycle();
    } else {
      append_range(Worklist, successors(X));
    }

    FrontierT Frontier;
    SmallPtrSet<const BlockT *, 8> Seen;
    while (!Worklist.empty()) {
      const BlockT *Y = Worklist.pop_back_val();
      if (!Seen.insert(Y).second)
        continue;
      const FrontierT *Beyond = getFrontier(Y);
      if (Beyond && (!Level || Level->contains(Y)) &&
          DT.properlyDominates(X, Y))
        append_range(Worklist, *Beyond);
      else if (Frontier.size() < MaxFrontierSize)
        Frontier.push_back(Y);
      else
        return;
    }
    Frontiers.try_emplace(X, std::move(Frontier));
  }

  /// Return null if \p X has no summary.
  const FrontierT *getFrontier(const BlockT *X) const {
    auto It = Frontiers.find(X);
    return It == Frontiers.end() ? nullptr : &It->second;
  }

private:
  static constexpr unsigned MaxFrontierSize = 16;

  const DominatorTreeT &DT;
  const CycleInfoT &CI;
  DenseMap<const BlockT *, FrontierT> Frontiers;
};

} // namespace llvm

#endif // LLVM_ADT_GENERICDOMINATEDREGIONS_H
