//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites a loop as a plan says.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPSPLITTER_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPSPLITTER_H

namespace llvm {
namespace blocksplit {
class SplitPlan;

/// Puts a nest of loops beside the loop of \p Plan, and a guard that chooses
/// between them. No analysis of the function is kept up to date.
void splitLoop(const SplitPlan &Plan);

} // namespace blocksplit
} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_LOOPSPLITTER_H
