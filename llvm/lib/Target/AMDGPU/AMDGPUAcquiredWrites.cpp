//===- AMDGPUAcquiredWrites.cpp - Writes of other threads -----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUAcquiredWrites.h"
#include "AMDGPUMemoryUtils.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;

namespace {

/// How an instruction may synchronize with other threads.
struct Synchronization {
  bool Acquires = false;
  bool Releases = false;
  /// Whether the other thread may be outside the dispatch.
  bool IsWide = false;
};

using BlockSet = df_iterator_default_set<const BasicBlock *>;

} // end anonymous namespace

/// Return true if \p I accesses only memory that is private to a workgroup.
static bool accessesWorkgroupMemory(const Instruction &I) {
  std::optional<MemoryLocation> Loc = MemoryLocation::getOrNone(&I);
  if (!Loc)
    return false;
  unsigned AS = Loc->Ptr->getType()->getPointerAddressSpace();
  return AS == AMDGPUAS::LOCAL_ADDRESS || AS == AMDGPUAS::PRIVATE_ADDRESS;
}

static AtomicOrdering getOrdering(const Instruction &Atomic) {
  if (const auto *Load = dyn_cast<LoadInst>(&Atomic))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&Atomic))
    return Store->getOrdering();
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&Atomic))
    return RMW->getOrdering();
  if (const auto *CmpXchg = dyn_cast<AtomicCmpXchgInst>(&Atomic))
    return CmpXchg->getMergedOrdering();
  return cast<FenceInst>(Atomic).getOrdering();
}

static Synchronization getSynchronization(const Instruction &I) {
  // The barrier intrinsics do not order memory without fences around them.
  if (isa<CallBase>(I)) {
    bool MaySync =
        !isa<IntrinsicInst>(I) && I.mayWriteToMemory() && I.maySynchronize();
    return {MaySync, MaySync, MaySync};
  }

  std::optional<SyncScope::ID> SSID = getAtomicSyncScopeID(&I);
  if (!SSID)
    return {};

  StringRef Scope = I.getContext().getSyncScopeName(*SSID).value_or("");
  Scope.consume_back("-one-as");
  if (Scope == "singlethread")
    return {};

  AtomicOrdering Ordering = getOrdering(I);
  Synchronization Sync;
  Sync.Acquires = isAcquireOrStronger(Ordering) && !isa<StoreInst>(I);
  Sync.Releases = isReleaseOrStronger(Ordering) && !isa<LoadInst>(I);
  Sync.IsWide = Scope != "wavefront" && Scope != "workgroup" &&
                Scope != "cluster" && !accessesWorkgroupMemory(I);
  return Sync;
}

/// Add the blocks that may be entered after \p BB to \p Blocks.
static void addLaterBlocks(const BasicBlock *BB, BlockSet &Blocks) {
  for (const BasicBlock *Succ : successors(BB))
    for (const BasicBlock *Later : depth_first_ext(Succ, Blocks))
      (void)Later;
}

/// Add the blocks that may be left before \p BB to \p Blocks.
static void addEarlierBlocks(const BasicBlock *BB, BlockSet &Blocks) {
  for (const BasicBlock *Pred : predecessors(BB))
    for (const BasicBlock *Earlier : inverse_depth_first_ext(Pred, Blocks))
      (void)Earlier;
}

AcquiredWrites::AcquiredWrites(const Function &F, MemorySSA &MSSA,
                               AAResults &AA)
    : MSSA(MSSA), AA(AA) {
  BlockSet AfterAcquire, AfterWideAcquire, BeforeRelease;
  bool HasAcquire = false;
  for (const Instruction &I : instructions(F)) {
    if (const auto *Decl = dyn_cast<NoAliasScopeDeclInst>(&I))
      LocalScopes.push_back(Decl);

    Synchronization Sync = getSynchronization(I);
    if (Sync.Releases)
      addEarlierBlocks(I.getParent(), BeforeRelease);
    if (!Sync.Acquires)
      continue;
    HasAcquire = true;
    addLaterBlocks(I.getParent(), AfterAcquire);
    if (Sync.IsWide) {
      WideAcquires.push_back(&I);
      addLaterBlocks(I.getParent(), AfterWideAcquire);
    }
  }
  if (!HasAcquire)
    return;

  for (const BasicBlock &BB : F) {
    bool Acquired = AfterAcquire.contains(&BB);
    bool AcquiredWide = AfterWideAcquire.contains(&BB);
    for (const Instruction &I : BB) {
      if (const auto *Load = dyn_cast<LoadInst>(&I); Load && Acquired)
        LoadsAfterAcquire[Load] = AcquiredWide;
      Synchronization Sync = getSynchronization(I);
      Acquired |= Sync.Acquires;
      AcquiredWide |= Sync.Acquires && Sync.IsWide;
    }

    bool Released = BeforeRelease.contains(&BB);
    for (const Instruction &I : reverse(BB)) {
      Synchronization Sync = getSynchronization(I);
      Released |= Sync.Releases;
      if (!Released)
        continue;
      ReleasesWideAcquire |= Sync.Acquires && Sync.IsWide;
      if (I.mayWriteToMemory() && !isa<FenceInst, LoadInst>(I) &&
          !accessesWorkgroupMemory(I))
        ReleasedWrites.push_back(&I);
    }
  }
}

/// Return true if \p I itself, rather than a thread that it synchronizes with,
/// may write to \p Loc.
bool AcquiredWrites::mayWrite(const Instruction &I,
                              const MemoryLocation &Loc) const {
  if (std::optional<MemoryLocation> Written = MemoryLocation::getOrNone(&I))
    return !AA.isNoAlias(*Written, Loc);
  auto *Def = dyn_cast_or_null<MemoryDef>(MSSA.getMemoryAccess(&I));
  return Def && isReallyAClobber(Loc.Ptr, Def, &AA) &&
         isModSet(AA.getModRefInfo(&I, Loc));
}

bool AcquiredWrites::mayBeReadBy(const LoadInst &Load) const {
  auto It = LoadsAfterAcquire.find(&Load);
  if (It == LoadsAfterAcquire.end())
    return false;
  bool SeesOtherDispatches = It->second || ReleasesWideAcquire;

  // Alias analysis compares the addresses of one thread. Another thread's p[i]
  // can be this thread's p[i + 1], so ask about whole objects.
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Load.getPointerOperand(), Objects);
  AAMDNodes Tags = ScopedNoAliasAAResult::dropDeclaredScopes(
      Load.getAAMetadata(), LocalScopes);

  return any_of(Objects, [&](const Value *Object) {
    MemoryLocation Loc = MemoryLocation::getBeforeOrAfter(Object, Tags);
    if (!isModSet(AA.getModRefInfoMask(Loc)))
      return false;
    if (SeesOtherDispatches && any_of(WideAcquires, [&](const Instruction *I) {
          return I->isAtomic() || isModSet(AA.getModRefInfo(I, Loc));
        }))
      return true;
    return any_of(ReleasedWrites,
                  [&](const Instruction *I) { return mayWrite(*I, Loc); });
  });
}
