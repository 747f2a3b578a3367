//===- ConvergenceUtils.cpp - Keep the threads of convergent calls --------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/ConvergenceUtils.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

bool llvm::observesConvergence(const Instruction &I,
                               const TargetTransformInfo &TTI) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isConvergent() &&
         TTI.hasBranchDivergence(I.getFunction());
}

bool llvm::observesConvergence(const Loop &L, const TargetTransformInfo &TTI) {
  if (!TTI.hasBranchDivergence(L.getHeader()->getParent()))
    return false;
  return any_of(L.blocks(), [&](const BasicBlock *BB) {
    return any_of(
        *BB, [&](const Instruction &I) { return observesConvergence(I, TTI); });
  });
}
