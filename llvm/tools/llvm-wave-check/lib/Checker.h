//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a function many times, and reports what is wrong with it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CHECKER_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CHECKER_H

#include "Geometry.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>

namespace llvm {
class Function;
class raw_ostream;

namespace wavecheck {
struct Launch;
class Program;

struct CheckOptions {
  /// Run N has the seed Seed + N.
  uint64_t Seed;
  uint64_t Runs;
  /// For each wave. The default grows with the code that a function reaches.
  std::optional<uint64_t> MaxSteps;
  std::optional<Dim3> GroupSize;
  bool CheckPromises;
  /// Run one wave of a kernel, and not its whole work-group.
  bool OneWave;
  /// Run this in place of seeded inputs.
  const Launch *Given = nullptr;
};

struct Tally {
  uint64_t Runs = 0, Finished = 0, Undefined = 0, OverLimit = 0;
  /// Finished runs of a kernel that can only trap.
  uint64_t Trapped = 0;
  /// Finished runs that were not checked to their end.
  uint64_t Suspended = 0;
  /// Runs that were compared with those of the other modules.
  uint64_t Compared = 0;
  uint64_t Values = 0;
  /// Those values that are scalars and words of output, in the compared runs.
  uint64_t Results = 0;
  uint64_t Faults = 0;
};

/// Checks \p F of \p Original, and the functions of that name in \p Others.
/// Prints each fault to \p OS and counts in \p Counts, even if it then fails
/// because the check is incomplete.
Error checkFunction(const Function &F, Program &Original,
                    ArrayRef<Program *> Others, const CheckOptions &Options,
                    Tally &Counts, raw_ostream &OS);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CHECKER_H
