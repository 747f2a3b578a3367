//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes it visible that the index of a wave in the grid is uniform.
///
/// In (Base + Id) / WaveSize, where Base is a multiple of the wave size, the
/// low bits of the work-item id carry into nothing and are then dropped. No
/// rule about operands can say that, as the sum itself is divergent. But the
/// value equals Base / WaveSize + Id / WaveSize, whose terms are both known to
/// be uniform.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUWAVEINDEX_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUWAVEINDEX_H

#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/CycleInfo.h"
#include <optional>

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

/// A shift or mask that discards the lane from the sum of a uniform base and
/// the work-item id. Uses are kept, since other rewrites may replace values.
struct WaveIndex {
  Use *Sum;
  Use *Base;
  Value *Id;
};

/// Return true if \p I has the form of a wave index, whatever its base is.
bool mayBeWaveIndex(Instruction &I, const GCNSubtarget &ST);

std::optional<WaveIndex> matchWaveIndex(Instruction &I, const GCNSubtarget &ST,
                                        const UniformityInfo &UI,
                                        const CycleInfo &CI);

/// Compute the value from uniform terms. This deletes no instruction.
void rewriteWaveIndex(const WaveIndex &Index, const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUWAVEINDEX_H
