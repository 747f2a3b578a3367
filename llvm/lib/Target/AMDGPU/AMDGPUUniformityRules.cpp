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

SmallVector<unsigned, 2>
AMDGPU::getUniformityDecidingArgs(unsigned IID, const GCNSubtarget &ST) {
  switch (IID) {
  case Intrinsic::amdgcn_wave_shuffle:
    // An inactive lane reads as poison, which a uniform value refines.
    return {0, 1};
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    // Uniform data proves nothing, as some lanes may read it from an active
    // lane while others read an inactive one. On some subtargets each half of
    // the wave reads a lane of its own.
    if (ST.isKnownWaveWideBPermute())
      return {0};
    return {};
  default:
    return {};
  }
}
