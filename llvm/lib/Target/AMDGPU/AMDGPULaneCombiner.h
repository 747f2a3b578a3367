//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces cross-lane operations on uniform operands with cheaper ones.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULANECOMBINER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULANECOMBINER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include <optional>

namespace llvm {
class GCNSubtarget;
class IntrinsicInst;

/// Uniformity analysis knows nothing of new values, so every instruction is
/// examined before any is rewritten.
class AMDGPULaneCombiner {
public:
  AMDGPULaneCombiner(const GCNSubtarget &ST, const UniformityInfo &UI,
                     bool InCodeGen)
      : ST(ST), UI(UI), InCodeGen(InCodeGen) {}

  void examine(IntrinsicInst &II);

  /// Return true if anything changed.
  bool rewrite();

private:
  bool canTrustBallots();

  const GCNSubtarget &ST;
  const UniformityInfo &UI;
  bool InCodeGen;
  std::optional<bool> CanTrustBallots;

  /// Shuffles in which all lanes read the same lane.
  SmallVector<IntrinsicInst *> Broadcasts;
  /// Calls that return one of their arguments, with its index.
  SmallVector<std::pair<IntrinsicInst *, unsigned>> Copies;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULANECOMBINER_H
