//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells a function which of its arguments are uniform in every call.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPROPAGATEUNIFORMARGS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPROPAGATEUNIFORMARGS_H

#include "llvm/IR/PassManager.h"

namespace llvm {

struct AMDGPUPropagateUniformArgsPass
    : OptionalPassInfoMixin<AMDGPUPropagateUniformArgsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPROPAGATEUNIFORMARGS_H
