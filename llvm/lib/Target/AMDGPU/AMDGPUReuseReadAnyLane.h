//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hoists and reuses calls of llvm.amdgcn.readanylane.
///
/// LICM and GVN leave convergent calls alone, and rightly so here: a call that
/// more lanes execute can be poison where one that fewer execute is not. But a
/// noundef call is known to equal its operand in every lane that has executed
/// it. It can stand for that operand from then on.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUREUSEREADANYLANE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUREUSEREADANYLANE_H

#include "llvm/IR/PassManager.h"

namespace llvm {

struct AMDGPUReuseReadAnyLanePass
    : OptionalPassInfoMixin<AMDGPUReuseReadAnyLanePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUREUSEREADANYLANE_H
