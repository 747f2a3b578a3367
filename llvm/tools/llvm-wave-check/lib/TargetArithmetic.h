//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// AMDGPU's own arithmetic within a lane, as intrinsics or inline assembly.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_TARGETARITHMETIC_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_TARGETARITHMETIC_H

namespace llvm::wavecheck {
struct Operation;
struct WaveTarget;

/// Returns false if \p Op is not such an operation, or not a supported one.
bool executeTargetArithmetic(const Operation &Op, const WaveTarget &Target);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_TARGETARITHMETIC_H
