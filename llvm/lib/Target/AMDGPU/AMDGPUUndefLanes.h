//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Uniformity analysis calls phi [%v, undef] uniform even where lanes arrive by
/// different edges. That is harmless while each lane uses its own copy. It is
/// not if one lane's copy stands for another's, as that lane may lack %v.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUUNDEFLANES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUUNDEFLANES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm::AMDGPU {

/// Return the undef and poison inputs of phis that may leave one of the uniform
/// \p Values undefined in only some lanes.
SmallVector<Use *> findUndefLanes(ArrayRef<Value *> Values,
                                  const UniformityInfo &UI);

} // namespace llvm::AMDGPU

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUUNDEFLANES_H
