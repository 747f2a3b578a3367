//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Intrinsics whose result depends on other lanes or on a lane's number.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CROSSLANE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CROSSLANE_H

namespace llvm {
class Instruction;

namespace wavecheck {
struct Operation;
struct WaveTarget;

/// Goes by name, so that it works whether or not LLVM has the intrinsic.
bool isReadAnyLane(const Instruction &I);

/// Returns false if \p Op is not a supported cross-lane operation.
bool executeCrossLane(const Operation &Op, const WaveTarget &Target);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CROSSLANE_H
