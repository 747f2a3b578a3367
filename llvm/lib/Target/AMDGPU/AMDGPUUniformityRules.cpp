//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUUniformityRules.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

// A uniform value proves nothing in any of these, since some lanes may read it
// from an active lane while others read an inactive one.
std::optional<unsigned>
AMDGPU::getUniformityDecidingArg(unsigned IID, const GCNSubtarget &ST) {
  switch (IID) {
  case Intrinsic::amdgcn_wave_shuffle:
    return 1;
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    // Otherwise each half of the wave may read a lane of its own.
    if (ST.isKnownWaveWideBPermute())
      return 0;
    return std::nullopt;
  default:
    return std::nullopt;
  }
}
