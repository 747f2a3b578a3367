//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// This pass splits a loop at the edges of the blocks that its counter is
/// divided into, and computes what a block shares once. It turns
///
/// \code
///   for (int i = begin; i < end; i++)
///     o[i] = x[i] * (1 / s[i / n]) + t[i % n];
/// \endcode
///
/// into
///
/// \code
///   if (n > 0 && begin >= 0) {
///     for (int i = begin, q = i / n, r = i % n; i < end; q++, r = 0) {
///       int length = min(n - r, end - i);
///       float shared = 1 / s[q];
///       for (int k = 0; k < length; k++)
///         o[i + k] = x[i + k] * shared + t[r + k];
///       i += length;
///     }
///   } else {
///     // The original loop.
///   }
/// \endcode
///
/// The iterations from one edge to the next are a *run*. In a run a quotient is
/// invariant and a remainder is an induction, so the loop vectorizer gets an
/// ordinary loop.
///
/// For a small constant size only whole blocks are runs, so that the inner loop
/// has a constant trip count. The original loop does the iterations before the
/// first edge and after the last. Either way the body is copied once.
///
/// The iterations keep their order, no run is empty, and every instruction of
/// the loop transfers execution to its successor. So a value that is computed
/// ahead of a run is one that the run computes, unless it is safe to speculate.
///
/// The IR changes only once a SplitPlan is chosen, in LoopSplitter, SplitGuard
/// and RunEmitter. The other files analyze.
///
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Vectorize/LoopBlockSplit.h"
#include "LoopSplitter.h"
#include "RunEmitter.h"
#include "SplitCost.h"
#include "SplitPlan.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;
using namespace llvm::blocksplit;

#define DEBUG_TYPE "loop-block-split"

STATISTIC(NumLoopsSplit, "Number of loops split into blocks");
STATISTIC(NumSharedInstructions,
          "Number of instructions computed once for a block");

static cl::opt<unsigned> ForceShape(
    "loop-block-split-force", cl::Hidden, cl::init(0),
    cl::desc("Split a loop in the Nth of the ways that suit it, counting from "
             "one, or in the last, whether or not that pays"));

static const char *findObstacleInHints(const Loop &L) {
  if ((hasVectorizeTransformation(&L) & TM_Disable) ||
      getOptionalElementCountLoopAttribute(&L) == ElementCount::getFixed(1))
    return "vectorization is disabled";
  if (hasDisableAllTransformsHint(&L) ||
      hasUnrollTransformation(&L) == TM_ForcedByUser ||
      hasDistributeTransformation(&L) == TM_ForcedByUser ||
      (L.getParentLoop() &&
       (hasUnrollAndJamTransformation(L.getParentLoop()) == TM_ForcedByUser ||
        hasVectorizeTransformation(L.getParentLoop()) == TM_ForcedByUser)))
    return "a hint asks for another transformation";
  return nullptr;
}

static bool isOptimizedForSize(const Loop &L, FunctionAnalysisManager &AM) {
  Function &F = *L.getHeader()->getParent();
  auto *PSI = AM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
                  .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  return F.hasOptSize() ||
         (PSI && PSI->hasProfileSummary() &&
          shouldOptimizeForSize(L.getHeader(), PSI,
                                &AM.getResult<BlockFrequencyAnalysis>(F),
                                PGSOQueryType::IRPass));
}

static bool canExpandBounds(const Loop &L, const BlockIndices &Indices,
                            ScalarEvolution &SE) {
  const SCEV *Backedges = SE.getBackedgeTakenCount(&L);
  SCEVExpander Expander(SE, "split");
  Instruction *Before = L.getLoopPreheader()->getTerminator();
  return SE.getTypeSizeInBits(Backedges->getType()) <=
             Indices.Ty->getBitWidth() &&
         Expander.isSafeToExpandAt(Backedges, Before) &&
         Expander.isSafeToExpandAt(Indices.Start, Before);
}

/// Returns the plan to follow, or sets \p Obstacle.
static std::unique_ptr<SplitPlan> choosePlan(const LoopFacts &Facts,
                                             const char *&Obstacle) {
  Obstacle = "its block sizes are too small or too many";
  std::unique_ptr<SplitPlan> Best;
  InstructionCost BestCost = InstructionCost::getInvalid();
  unsigned NumPlans = 0;
  for (const RunShape &Shape : getRunShapes(Facts.Indices.Sizes)) {
    auto Plan = std::make_unique<SplitPlan>(Facts, Shape);
    if (!Plan->suitsHints()) {
      if (!NumPlans)
        Obstacle = "a block is not a whole number of the vectors that a hint "
                   "asks for";
      continue;
    }
    ++NumPlans;
    if (ForceShape) {
      if (NumPlans <= ForceShape)
        Best = std::move(Plan);
      continue;
    }
    Obstacle = "it would save too little";
    InstructionCost Cost = estimateSplit(*Plan);
    if (!Cost.isValid())
      continue;
    // Runs of varying length need an epilogue, which is a second copy of the
    // body. Shorter blocks need less code, and leave less to the original loop.
    InstructionCost Weighted = !Shape.Length       ? Cost * 2
                               : Shape.Length < 16 ? Cost
                                                   : Cost * 7 / 8;
    if (Weighted < BestCost) {
      BestCost = std::min(BestCost, Cost);
      Best = std::move(Plan);
    }
  }
  return Best;
}

static void reportSplit(const SplitPlan &Plan, OptimizationRemarkEmitter &ORE) {
  ++NumLoopsSplit;
  NumSharedInstructions += Plan.Shared.size();
  const Loop &L = Plan.Facts.Body.L;
  ORE.emit([&] {
    OptimizationRemark Remark(DEBUG_TYPE, "Split", L.getStartLoc(),
                              L.getHeader());
    Remark << "split loop into blocks of ";
    ListSeparator Separator(" and ");
    for (const BlockSize &Size : Plan.Shape.Edges) {
      Remark << Separator;
      if (Size.Constant)
        Remark << ore::NV("BlockSize", Size.Constant);
      else
        Remark << "a run-time number of";
    }
    return Remark << " iterations";
  });
}

/// Finds the checks under which the invariant loads of \p Body are invariant.
static bool proveInvariants(const LoopBody &Body, const LoopMemory &Memory,
                            MemoryChecks &Checks) {
  return all_of(Memory.Accesses,
                [&](const Access &A) {
                  return !Body.isInvariant(A.I) ||
                         Memory.proveUnwritten(A, Checks);
                }) &&
         Checks.Pairs.size() <= MemoryChecks::MaxPairs;
}

/// Returns whether \p L was split. \p Changed also covers forming LCSSA.
static bool trySplit(Loop &L, FunctionAnalysisManager &AM, bool &Changed) {
  Function &F = *L.getHeader()->getParent();
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  const SCEVAddRecExpr *Counter = BlockIndices::findCounter(L, SE);
  if (!Counter || findOptionMDForLoop(&L, IsSplitAttribute))
    return false;

  auto &LI = AM.getResult<LoopAnalysis>(F);
  auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  auto &ORE = AM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  auto Refuse = [&](const char *Obstacle) {
    ORE.emit([&] {
      return OptimizationRemarkMissed(DEBUG_TYPE, "NotSplit", L.getStartLoc(),
                                      L.getHeader())
             << "loop not split into blocks: " << Obstacle;
    });
    return false;
  };
  if (isOptimizedForSize(L, AM))
    return Refuse("it is optimized for size");
  if (const char *Obstacle = findObstacleInHints(L))
    return Refuse(Obstacle);
  if (const char *Obstacle = LoopBody::findObstacle(L, LI, SE))
    return Refuse(Obstacle);
  Changed |= formLCSSA(L, DT, &LI, &SE);

  auto &AA = AM.getResult<AAManager>(F);
  LoopBody Body(L, LI, DT, SE);
  // A loop that stores bytes loads its pointers and sizes again and again.
  std::unique_ptr<BlockIndices> Indices;
  std::unique_ptr<LoopMemory> Memory;
  MemoryChecks InvariantChecks;
  for (bool WithLoads : {true, false}) {
    Body.findInvariants(WithLoads);
    Indices = std::make_unique<BlockIndices>(Body, Counter, SE);
    Memory = std::make_unique<LoopMemory>(Body, *Indices, AA, SE);
    InvariantChecks = {};
    if (proveInvariants(Body, *Memory, InvariantChecks))
      break;
  }
  if (Indices->Sizes.empty())
    return Refuse("its counter is not divided by a size that stays the same");
  if (!canExpandBounds(L, *Indices, SE))
    return Refuse("its bounds cannot be computed ahead of it");

  LoopFacts Facts{Body,
                  *Indices,
                  *Memory,
                  InvariantChecks,
                  SE,
                  DT,
                  AM.getResult<TargetIRAnalysis>(F),
                  AM.getResult<TargetLibraryAnalysis>(F).getIntSize() / 8};
  const char *Obstacle;
  std::unique_ptr<SplitPlan> Plan = choosePlan(Facts, Obstacle);
  if (!Plan)
    return Refuse(Obstacle);

  reportSplit(*Plan, ORE);
  splitLoop(*Plan);
  Changed = true;
  return true;
}

PreservedAnalyses LoopBlockSplitPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  SmallVector<BasicBlock *, 8> Headers;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost())
      Headers.push_back(L->getHeader());
  // The threads of a GPU would be in different runs.
  if (Headers.empty() ||
      AM.getResult<TargetIRAnalysis>(F).hasBranchDivergence(&F))
    return PreservedAnalyses::all();

  bool Changed = false;
  for (BasicBlock *Header : Headers)
    if (trySplit(*AM.getResult<LoopAnalysis>(F).getLoopFor(Header), AM,
                 Changed))
      AM.invalidate(F, PreservedAnalyses::none());
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
