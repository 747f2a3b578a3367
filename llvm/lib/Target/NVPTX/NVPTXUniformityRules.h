//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which intrinsics give the same result to all threads of a warp that execute
/// them together. An intrinsic that is not listed is divergent.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXUNIFORMITYRULES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXUNIFORMITYRULES_H

#include "llvm/ADT/Uniformity.h"

namespace llvm {
class IntrinsicInst;
class NVPTXSubtarget;
class SmallBitVector;

namespace NVPTX {

ValueUniformity getIntrinsicUniformity(const IntrinsicInst &II,
                                       const NVPTXSubtarget &ST);

/// The rule of an intrinsic with ValueUniformity::Custom.
bool isIntrinsicUniform(const IntrinsicInst &II,
                        const SmallBitVector &UniformArgs);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXUNIFORMITYRULES_H
