//===- ConvergentLoops.cpp - Blocks that shape convergent loops -----------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/ConvergentLoops.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ConvergenceUtils.h"

using namespace llvm;

/// How often one ConvergentLoops analyzes its function again.
static constexpr unsigned MaxRefreshes = 8;

/// How many blocks without an effect a thread may pass on its way out of a
/// loop, and still be recognized as idle.
static constexpr unsigned MaxIdleBlocks = 8;

void ConvergentLoops::analyze() {
  if (std::exchange(Analyzed, true) || !TTI.hasBranchDivergence(&F))
    return;

  SmallVector<const BasicBlock *> Observers;
  for (const BasicBlock &BB : F)
    if (any_of(BB, [&](auto &I) { return observesConvergence(I, TTI); }))
      Observers.push_back(&BB);
  if (Observers.empty())
    return;

  DominatorTree DT(F);
  LoopInfo LI(DT);
  SmallPtrSet<const Loop *, 8> Convergent;
  for (const BasicBlock *BB : Observers) {
    const Loop *L = LI.getLoopFor(BB);
    while (L && Convergent.insert(L).second)
      L = L->getParentLoop();
  }
  if (Convergent.empty())
    return;

  InnermostLoop.assign(F.getMaxBlockNumber(), NoLoop);
  for (const Loop *L : LI.getLoopsInPreorder()) {
    if (!Convergent.contains(L))
      continue;
    unsigned Header = L->getHeader()->getNumber();
    ParentLoop[Header] = InnermostLoop[Header];
    for (const BasicBlock *BB : L->blocks())
      InnermostLoop[BB->getNumber()] = Header;
    assignRoles(*L, DT);
  }
}

void ConvergentLoops::assignRoles(const Loop &L, const DominatorTree &DT) {
  unsigned Header = L.getHeader()->getNumber();
  auto RoleOf = [&](const BasicBlock *BB) -> Role & {
    return Roles[{Header, BB->getNumber()}];
  };
  for (const BasicBlock *BB : L.blocks())
    RoleOf(BB) = Role::Enclosed;

  // The mandatory blocks are those that dominate all latches.
  SmallVector<BasicBlock *> Latches;
  L.getLoopLatches(Latches);
  const DomTreeNode *Node = DT.getNode(Latches.front());
  for (const BasicBlock *Latch : drop_begin(Latches))
    while (!DT.dominates(Node, DT.getNode(Latch)))
      Node = Node->getIDom();
  for (; L.contains(Node->getBlock()); Node = Node->getIDom())
    RoleOf(Node->getBlock()) = Role::Mandatory;

  SmallVector<BasicBlock *> Worklist;
  L.getExitingBlocks(Worklist);
  while (!Worklist.empty()) {
    BasicBlock *BB = Worklist.pop_back_val();
    if (!L.contains(BB) || RoleOf(BB) != Role::Enclosed)
      continue;
    RoleOf(BB) = Role::Exposed;
    append_range(Worklist, predecessors(BB));
  }
}

ConvergentLoops::Role ConvergentLoops::getRole(unsigned Header,
                                               const BasicBlock &BB) const {
  if (BB.getNumber() >= InnermostLoop.size())
    return Role::Exposed;
  return Roles.lookup_or({Header, BB.getNumber()}, Role::Outside);
}

/// Returns true if a thread at the end of \p BB has done nothing that another
/// thread could notice since it left a mandatory block. Adds the blocks that it
/// has passed since then to \p Path.
bool ConvergentLoops::findIdlePath(unsigned Header, const BasicBlock &BB,
                                   SmallVectorImpl<unsigned> &Path) const {
  auto IsNoticeable = [&](const Instruction &I) {
    const auto *II = dyn_cast<IntrinsicInst>(&I);
    if (II && II->isAssumeLikeIntrinsic())
      return false;
    return I.mayWriteToMemory() || observesConvergence(I, TTI);
  };

  const BasicBlock *Current = &BB;
  for (unsigned Step = 0; Current && Step <= MaxIdleBlocks; ++Step) {
    if (getRole(Header, *Current) == Role::Mandatory)
      return true;
    if (any_of(*Current, IsNoticeable))
      return false;
    Path.push_back(Current->getNumber());
    Current = Current->getUniquePredecessor();
  }
  return false;
}

bool ConvergentLoops::isHeader(const BasicBlock &BB) {
  // Spare the analysis for blocks that plainly head no loop.
  if (!BB.hasNPredecessorsOrMore(2) ||
      all_of(successors(&BB),
             [](const BasicBlock *Succ) { return succ_empty(Succ); }))
    return false;
  analyze();
  return ParentLoop.contains(BB.getNumber());
}

bool ConvergentLoops::canBypass(const BasicBlock &BB) {
  if (BB.getUniquePredecessor())
    return true;
  analyze();
  if (InnermostLoop.empty())
    return true;
  if (BB.getNumber() >= InnermostLoop.size())
    return false;

  unsigned Header = InnermostLoop[BB.getNumber()];
  if (Header == NoLoop)
    return true;
  // The successors are asked, as BB may have absorbed a block since the
  // analysis.
  return Header != BB.getNumber() &&
         all_of(successors(&BB), [&](const BasicBlock *Succ) {
           Role R = getRole(Header, *Succ);
           return R == Role::Mandatory || R == Role::Enclosed;
         });
}

bool ConvergentLoops::canThread(const BasicBlock &Pred, const BasicBlock &BB,
                                const BasicBlock &Dest) {
  if (canBypass(BB))
    return true;
  if (BB.getNumber() >= InnermostLoop.size() || isHeader(BB))
    return false;

  // Threads that stay in the loop must come to the join, or it would fold into
  // an exit for the others. Threads that leave may skip it if they are idle.
  unsigned Header = InnermostLoop[BB.getNumber()];
  SmallVector<unsigned> Path;
  if (getRole(Header, Dest) != Role::Outside ||
      !findIdlePath(Header, Pred, Path))
    return false;

  // These blocks are about to lead straight to an exit.
  for (unsigned BlockNumber : Path)
    Roles[{Header, BlockNumber}] = Role::Exposed;
  return true;
}

void ConvergentLoops::blockChanged(unsigned BlockNumber) {
  if (BlockNumber >= InnermostLoop.size())
    return;
  for (unsigned Header = InnermostLoop[BlockNumber]; Header != NoLoop;
       Header = ParentLoop.lookup(Header)) {
    Role &R = Roles[{Header, BlockNumber}];
    if (R == Role::Mandatory && Header != BlockNumber)
      R = Role::Exposed;
  }
}

void ConvergentLoops::refresh() {
  if (InnermostLoop.empty() || NumRefreshes == MaxRefreshes)
    return;
  ++NumRefreshes;
  Analyzed = false;
  InnermostLoop.clear();
  ParentLoop.clear();
  Roles.clear();
}
