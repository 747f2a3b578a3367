//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The interpreter's one way to AMDGPU's intrinsics and assembly. They follow
/// the instruction set manuals and AMDGPUUsage, and on purpose share no code
/// with the AMDGPU target.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_AMDGPU_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_AMDGPU_H

#include "Geometry.h"
#include "WaveTarget.h"

namespace llvm::wavecheck {
class Memory;
struct Operation;

/// What the hardware knows about a wave, apart from its registers.
struct WaveState {
  WaveTarget Target;
  WavePlace Place;
  /// Lanes that llvm.amdgcn.kill has stopped. They return nothing.
  LaneSet Killed = {};
  /// How many barriers it has signalled, and how many it has begun to wait at.
  unsigned Signalled = 0, Awaited = 0;
  /// Set by an instruction after which other waves should get a turn.
  bool Yields = false;
};

/// Returns false if \p Op is not a supported operation of the target.
bool executeAMDGPU(const Operation &Op, WaveState &State, Memory &Mem);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_AMDGPU_H
