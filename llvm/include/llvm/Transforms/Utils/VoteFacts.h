//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Derives what a thread knows from the result of a vote, such as a ballot.
///
/// The target says which comparison the result implies. This turns that into
/// equalities for the worklist of a pass that propagates them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_VOTEFACTS_H
#define LLVM_TRANSFORMS_UTILS_VOTEFACTS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"
#include <optional>
#include <utility>

namespace llvm {

class IntrinsicInst;
class Value;
struct ImpliedCompare;

/// See TargetTransformInfo::getCompareImpliedByResult.
using VoteQuery = function_ref<std::optional<ImpliedCompare>(
    const IntrinsicInst &Vote, const Value &Result)>;

/// Extends a worklist of values with the same bits. Pointers in it may differ
/// in provenance. Following and, or and not is left to the worklist's owner.
class VoteFacts {
public:
  using Equality = std::pair<Value *, Value *>;

  VoteFacts(VoteQuery Query, SmallVectorImpl<Equality> &Worklist)
      : Query(Query), Worklist(Worklist) {}

  /// Append what follows directly if \p A equals \p B. They may be a vote and
  /// its result, or a part of a vote's condition and its value. All calls
  /// together append a bounded number of equalities.
  LLVM_ABI void addEquality(Value *A, Value *B);

  /// Return true if the result of some vote has implied a comparison.
  bool sawVote() const { return SawVote; }

private:
  void addVote(Value *Vote, Value *Result);
  void addCompare(ImpliedCompare Known);

  VoteQuery Query;
  SmallVectorImpl<Equality> &Worklist;
  SmallPtrSet<Value *, 8> Decided;
  unsigned Steps = 0;
  bool SawVote = false;
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_VOTEFACTS_H
