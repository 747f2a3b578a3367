//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopMemory.h"
#include "LoopBody.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::blocksplit;

/// Accesses further apart than this many bytes go to different streams, so
/// that the check for one does not cover what lies between them.
static constexpr int64_t MaxStreamGap = 256;

void MemoryChecks::addPair(unsigned First, unsigned Second, bool MayCoincide) {
  if (First > Second)
    std::swap(First, Second);
  for (Pair &P : Pairs) {
    if (P.First == First && P.Second == Second) {
      P.MayCoincide &= MayCoincide;
      return;
    }
  }
  Pairs.push_back({First, Second, MayCoincide});
}

void MemoryChecks::append(const MemoryChecks &Other) {
  for (const Pair &P : Other.Pairs)
    addPair(P.First, P.Second, P.MayCoincide);
  for (const Access *A : Other.WiderThanErrno)
    if (!is_contained(WiderThanErrno, A))
      WiderThanErrno.push_back(A);
}

/// Returns a location that stands for \p I in any iteration.
static MemoryLocation getLocation(const Instruction *I, const LoopBody &Body) {
  AAMDNodes Tags = I->getAAMetadata();
  if (Body.DeclaresScopes)
    Tags.Scope = Tags.NoAlias = nullptr;
  return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(I), Tags);
}

LoopMemory::LoopMemory(const LoopBody &Body, const BlockIndices &Indices,
                       AAResults &AA, ScalarEvolution &SE)
    : Body(Body) {
  for (Instruction *I : Body.Accesses) {
    Numbers[I] = Accesses.size();
    Accesses.emplace_back().I = I;
  }

  BatchAAResults BatchAA(AA);
  BatchAA.enableCrossIterationMode();
  for (auto [Number, A] : enumerate(Accesses)) {
    for (Access &B : drop_begin(Accesses, Number + 1)) {
      if ((isa<StoreInst>(A.I) || isa<StoreInst>(B.I)) &&
          !BatchAA.isNoAlias(getLocation(A.I, Body), getLocation(B.I, Body))) {
        A.Conflicts.push_back(&B);
        B.Conflicts.push_back(&A);
      }
    }
    MemoryLocation Location =
        getLocation(A.I, Body).getWithNewSize(MemoryLocation::get(A.I).Size);
    A.MayBeErrno = any_of(Body.ErrnoCalls, [&](CallInst *Call) {
      return isModSet(BatchAA.getModRefInfo(Call, Location));
    });
  }

  for (Access &A : Accesses) {
    AddressForm Address(getLoadStorePointerOperand(A.I), Body, Indices, SE);
    A.Begin = Address.Offset;
    A.End = A.Begin + A.I->getDataLayout()
                          .getTypeStoreSize(getLoadStoreType(A.I))
                          .getFixedValue();
    auto *It = find_if(Streams, [&](const Stream &S) {
      return S.Address.hasSameBase(Address) &&
             S.Address.Varying == Address.Varying &&
             std::abs(S.Address.Offset - A.Begin) <= MaxStreamGap;
    });
    A.Stream = It - Streams.begin();
    if (It == Streams.end()) {
      Streams.push_back({std::move(Address), 0});
      continue;
    }
    It->Address.Offset = std::min(It->Address.Offset, A.Begin);
    It->Address.CounterBits =
        std::min(It->Address.CounterBits, Address.CounterBits);
  }
  for (Access &A : Accesses) {
    Stream &S = Streams[A.Stream];
    A.Begin -= S.Address.Offset;
    A.End -= S.Address.Offset;
    S.Size = std::max(S.Size, A.End);
  }
}

bool LoopMemory::canSeparate(const Access &A, const Access &B) const {
  const AddressForm &First = getAddress(A), &Second = getAddress(B);
  // Ranges that start at about the same place would always fail the check.
  return A.Stream != B.Stream && First.isBounded() && Second.isBounded() &&
         (!First.hasSameBase(Second) || First.Offset != Second.Offset);
}

bool LoopMemory::proveUnwritten(const Access &Load,
                                MemoryChecks &Checks) const {
  if (!all_of(Load.Conflicts,
              [&](const Access *Store) { return canSeparate(Load, *Store); }))
    return false;
  if (!proveNotErrno(Load, Checks))
    return false;
  for (const Access *Store : Load.Conflicts)
    Checks.addPair(Load.Stream, Store->Stream, /*MayCoincide=*/false);
  return true;
}

bool LoopMemory::proveNotErrno(const Access &A, MemoryChecks &Checks) const {
  if (!A.MayBeErrno)
    return true;
  // All addresses of the access are in one object, which is not errno if the
  // first and the last of them are far enough apart.
  const AddressForm &Address = getAddress(A);
  if (!Body.runsInEveryIteration(A.I->getParent()) || Address.Varying.empty() ||
      any_of(Address.Varying, [](const VaryingTerm &Term) {
        return Term.Kind != VaryingTerm::Counter;
      }))
    return false;
  if (!is_contained(Checks.WiderThanErrno, &A))
    Checks.WiderThanErrno.push_back(&A);
  return true;
}
