//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What all waves of one run share.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MACHINE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MACHINE_H

#include "Constants.h"
#include "Memory.h"
#include "Routine.h"
#include "RunStatus.h"

namespace llvm::wavecheck {
class Inputs;
class Observer;

struct Machine {
  const Function &Entry;
  Inputs &In;
  RoutineCache &Routines;
  Observer &Watcher;
  RunStatus Status;
  Memory Mem;
  ConstantTable Constants;

  /// The arguments of \p Entry must have the layout that \p In was made for.
  Machine(const Function &Entry, Inputs &In, RoutineCache &Routines,
          Observer &Watcher, const RunOptions &Options)
      : Entry(Entry), In(In), Routines(Routines), Watcher(Watcher),
        Status(Options), Mem(In, Status), Constants(Entry, In, Mem, Status) {}
  Machine(const Machine &) = delete;
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MACHINE_H
