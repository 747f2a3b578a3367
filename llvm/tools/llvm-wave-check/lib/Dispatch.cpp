//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dispatch.h"
#include "Inputs.h"
#include "Workgroup.h"

using namespace llvm;
using namespace llvm::wavecheck;

void Dispatch::runWaves(ArrayRef<WavePlace> Places) {
  Workgroup Group(M, Places);
  Group.run();
  if (!MissedBarrier)
    MissedBarrier = Group.missedBarrier();
  Returned = std::move(Group.firstWave().Returned.Value);
  Killed = Group.firstWave().State.Killed;
}

void Dispatch::runGroup(const Dim3 &Id) {
  unsigned Size = M.In.Target.Size;
  unsigned Count = divideCeil(volumeOf(M.In.Grid.sizeOfGroup(Id)), Size);
  SmallVector<WavePlace, 4> Places;
  for (unsigned Index = 0; Index != Count; ++Index)
    Places.push_back(WavePlace::whole(M.In.Grid, Id, Index, Size));
  runWaves(Places);
}

void Dispatch::run() {
  if (M.In.Scope == Extent::Wave) {
    runWaves(M.In.Place);
  } else if (M.In.Scope == Extent::Group) {
    runGroup(M.In.Place.GroupId);
  } else {
    // A scan that waits for earlier work-groups ends in this order.
    Dim3 Groups = M.In.Grid.numGroups();
    for (unsigned N = 0; N != volumeOf(Groups) && !M.Status.stopped(); ++N)
      runGroup(positionIn(Groups, N));
  }
  M.Mem.finish();
}
