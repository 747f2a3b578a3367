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
/// The target says which comparison the result implies. This follows that
/// through the condition, down to values that can be replaced.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_VOTEFACTS_H
#define LLVM_TRANSFORMS_UTILS_VOTEFACTS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm {

class IntrinsicInst;
class Value;
struct ImpliedCompare;

/// See TargetTransformInfo::getCompareImpliedByResult.
using VoteQuery = function_ref<std::optional<ImpliedCompare>(
    const IntrinsicInst &Vote, const Value &Result)>;

/// Two values with the same bits. Pointers may differ in provenance.
struct VoteFact {
  /// Never a constant.
  Value *V;
  Value *Equal;
};

/// Return the facts that follow from votes wherever \p A is known to equal \p
/// B. These may be a vote and its result, or a condition about votes and its
/// value. The work done is bounded by a constant.
LLVM_ABI SmallVector<VoteFact, 4> collectVoteFacts(Value *A, Value *B,
                                                   VoteQuery Query);

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_VOTEFACTS_H
