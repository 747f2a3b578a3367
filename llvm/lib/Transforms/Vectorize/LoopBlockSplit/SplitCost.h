//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Estimates what a split saves.
///
/// The vectorizer can cost only a loop that exists, so this adds up the
/// target's costs of single instructions, as scalars and as vectors.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITCOST_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITCOST_H

#include "llvm/Support/InstructionCost.h"

namespace llvm {
namespace blocksplit {
class SplitPlan;

/// If \p Plan saves at least a quarter of the loop's cost, sets its least trip
/// count and size, makes it scalar if vectors do not pay, and returns what the
/// loop then costs. Otherwise the result is invalid.
InstructionCost estimateSplit(SplitPlan &Plan);

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_SPLITCOST_H
