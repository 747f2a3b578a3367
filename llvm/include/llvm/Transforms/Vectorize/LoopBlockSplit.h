//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a pass that prepares loops such as `o[i] = x[i] * s[i / n]` for the
/// loop vectorizer.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_H
#define LLVM_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

/// Splits an innermost loop that divides its counter into a loop over blocks,
/// which computes what a block shares, and a loop over one block.
class LoopBlockSplitPass : public OptionalPassInfoMixin<LoopBlockSplitPass> {
public:
  LLVM_ABI PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

} // namespace llvm

#endif // LLVM_TRANSFORMS_VECTORIZE_LOOPBLOCKSPLIT_H
