//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One run of a function: a wave, a work-group, or each work-group of a grid.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_DISPATCH_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_DISPATCH_H

#include "Fault.h"
#include "Machine.h"
#include <optional>

namespace llvm::wavecheck {

class Dispatch {
public:
  /// The arguments of \p F must have the layout that \p In was made for.
  Dispatch(const Function &F, Inputs &In, RoutineCache &Routines,
           Observer &Watcher, const RunOptions &Options)
      : M(F, In, Routines, Watcher, Options) {}

  /// Runs as much of the grid as the inputs say. Call it once.
  void run();

  const RunStatus &status() const { return M.Status; }
  const ConstantTable &constants() const { return M.Constants; }
  const std::optional<Fault> &missedBarrier() const { return MissedBarrier; }
  /// These have a meaning only if the run finished.
  const Memory &memory() const { return M.Mem; }
  /// These are of a run with one wave. A kernel returns nothing.
  const WaveValue &returned() const { return Returned; }
  LaneSet killed() const { return Killed; }

private:
  Machine M;
  WaveValue Returned;
  LaneSet Killed;
  std::optional<Fault> MissedBarrier;

  void runWaves(ArrayRef<WavePlace> Places);
  void runGroup(const Dim3 &Id);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_DISPATCH_H
