//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Records what a kernel assumes about the size of its work-groups, as in HIP's
/// `__builtin_assume(blockDim.x == 64)`. The attribute outlives the assumption,
/// and serves as !reqd_work_group_size does.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUASSUMEDGROUPSIZE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUASSUMEDGROUPSIZE_H

#include "llvm/IR/PassManager.h"

namespace llvm {

struct AMDGPUAssumedGroupSizePass
    : OptionalPassInfoMixin<AMDGPUAssumedGroupSizePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

namespace AMDGPU {
/// Its value is "x,y,z", with 0 for a length that is not known.
inline constexpr StringLiteral AssumedGroupSizeAttr =
    "amdgpu-assumed-work-group-size";
} // namespace AMDGPU

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUASSUMEDGROUPSIZE_H
