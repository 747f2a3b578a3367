//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Simplifies the shuffles that give all lanes one value. A ds.bpermute with a
/// uniform address becomes a readlane, which saves the trip through LDS and
/// puts the result in an SGPR. One with uniform data may need no instruction.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUBROADCASTS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUBROADCASTS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Function;
class GCNSubtarget;
class IntrinsicInst;
class Use;

namespace AMDGPU {
class StrictUniformity;

/// A ds.bpermute in which all lanes read the same lane.
struct Broadcast {
  IntrinsicInst *Call;
  /// Whether the result is 0 should that lane be inactive, which it may be.
  bool MayReadZero;
};

/// Return the broadcasts in \p F to replace by a readlane. \p F must not be
/// inlined afterwards, as whole-wave code in a caller would enable more lanes.
SmallVector<Broadcast> findBroadcasts(Function &F, const GCNSubtarget &ST,
                                      const StrictUniformity &SU);

void rewriteBroadcast(const Broadcast &Read, const GCNSubtarget &ST);

/// Return the uniform operands that a shuffle in \p F returns unchanged,
/// because no lane that it could read is inactive.
SmallVector<Use *> findPermutedUniforms(Function &F, const GCNSubtarget &ST,
                                        const StrictUniformity &SU);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUBROADCASTS_H
