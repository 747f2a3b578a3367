//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Workgroup.h"
#include "Inputs.h"
#include "Machine.h"
#include "Observer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instruction.h"
#include <algorithm>
#include <climits>

using namespace llvm;
using namespace llvm::wavecheck;

Workgroup::Workgroup(Machine &M, ArrayRef<WavePlace> Places) : M(M) {
  for (const WavePlace &Place : Places)
    Members.emplace_back(M, Place, M.Status.Options.MaxSteps);
}

void Workgroup::passBarrier(Member &Next) {
  M.Mem.races().depart(++Next.Passed);
  for (const Member &Other : Members)
    if (!MissedBarrier && Other.W.State.Signalled < Next.Passed)
      MissedBarrier = {
          "some waves never reach a barrier",
          Next.Where,
          {"wave " + utostr(Other.W.State.Place.Index) + " ends without it"},
          Next.W.State.Place};
}

void Workgroup::takeTurn(Member &Next) {
  Wave &W = Next.W;
  RunStatus &Status = M.Status;
  M.Mem.switchTo(W.State.Place.Index, W.Private);
  M.Watcher.switchedTo(W.State.Place);
  if (W.State.Awaited != Next.Passed)
    passBarrier(Next);

  unsigned Signalled = W.State.Signalled;
  W.State.Yields = false;
  Status.StepsLeft = Next.StepsLeft;
  while (!W.State.Yields && !W.hasEnded() && !Status.stopped())
    W.step();
  Next.StepsLeft = Status.StepsLeft;
  Next.Where = Status.Where;
  Status.MostSteps =
      std::max(Status.MostSteps, Status.Options.MaxSteps - Next.StepsLeft);
  // What a wave did before it ended comes before the barrier that it misses.
  if (W.State.Signalled != Signalled || W.hasEnded())
    M.Mem.races().arrive(Signalled + 1);
}

void Workgroup::run() {
  M.Mem.startGroup();
  for (uint64_t Turn = 0; !M.Status.stopped(); ++Turn) {
    // A wave waits only at a barrier that it has signalled, so one is ready.
    unsigned Complete = UINT_MAX;
    for (const Member &Each : Members)
      if (!Each.W.hasEnded())
        Complete = std::min(Complete, Each.W.State.Signalled);
    SmallVector<Member *, MaxWaves> Ready;
    for (Member &Each : Members)
      if (!Each.W.hasEnded() && Each.W.State.Awaited <= Complete)
        Ready.push_back(&Each);
    if (Ready.empty())
      return;
    takeTurn(*Ready[M.In.hash(UINT64_MAX, Turn) % Ready.size()]);
  }
}
