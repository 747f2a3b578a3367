//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the author of a kernel where a hint would pay: at each waterfall loop,
/// and at each shuffle that goes through LDS.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYREMARKS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYREMARKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm::AMDGPU {
struct Broadcast;

/// Emit the remarks for \p F if they are asked for. \p Broadcasts are the
/// shuffles that are about to be replaced.
void emitUniformityRemarks(Function &F, const UniformityInfo &UI,
                           ArrayRef<Broadcast> Broadcasts);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUUNIFORMITYREMARKS_H
