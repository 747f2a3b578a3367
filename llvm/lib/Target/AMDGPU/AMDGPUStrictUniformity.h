//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Uniformity analysis calls this phi uniform, as the undef may be chosen to be
/// %v, even if the branch in %entry is divergent:
///
///   entry
///    |  \
///    |  then
///    |  /
///   join:  %x = phi [ %v, %then ], [ undef, %entry ]
///
/// But nothing makes that choice. The lanes that skip %then may hold anything
/// in %x, which is harmless only while each lane uses its own copy.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSTRICTUNIFORMITY_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSTRICTUNIFORMITY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm {
class DominatorTree;
class PHINode;

namespace AMDGPU {

/// Uniformity that lets one lane's copy of a value stand for another's.
class StrictUniformity {
public:
  StrictUniformity(Function &F, const UniformityInfo &UI,
                   const DominatorTree &DT);

  bool isUniform(const Use &U) const;
  bool isUniformTerminator(const Instruction &Term) const;

  /// The phis that are called uniform, but may be undefined in only some lanes.
  ArrayRef<PHINode *> partialPHIs() const { return PartialPHIs; }

private:
  const UniformityInfo &UI;
  SmallVector<PHINode *> PartialPHIs;
  /// Those phis, and the uniform values that are computed from them.
  SmallPtrSet<const Value *, 8> Partial;
  /// Whether lanes may part at a branch that is called uniform. Nothing that
  /// depends on control flow can be trusted then.
  bool HasPartialBranch = false;
};

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSTRICTUNIFORMITY_H
