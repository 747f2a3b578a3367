//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks that one run does nothing that another does not allow.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REFINEMENT_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REFINEMENT_H

#include "Fault.h"
#include "Routine.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace llvm {
class Function;

namespace wavecheck {
class Dispatch;
class Inputs;

struct Comparison {
  std::optional<Fault> Mismatch;
  /// Scalars and words of output that had to be equal.
  uint64_t Fixed = 0;
  /// Those that could have been anything.
  uint64_t Free = 0;
  /// Why an effect of the runs could not be compared, if there is such a one.
  StringRef Omission;
};

/// Whether the two functions can take the same inputs and have their results
/// compared. A type that is not supported matches any other such type.
bool haveSameInterface(const Function &A, const Function &B);

/// \p Original is a finished and repeatable run of \p F on \p In. \p Other is a
/// run on the same inputs that finished, has undefined behaviour, or ran out of
/// so many steps that it is taken never to end. A run that traps counts as
/// finished, with that as its only result.
///
/// \p Variations are finished runs of \p F that rounded otherwise. A number
/// that differs in them may differ in \p Other by a multiple of that.
Comparison compareRuns(const Function &F, const Inputs &In,
                       const Dispatch &Original, const Dispatch &Other,
                       ArrayRef<const Dispatch *> Variations = {});

/// Runs \p F again without trusting what LLVM leaves open, and with variations
/// of its rounding, to see if \p Other differs from it in more than that.
/// Returns nothing if the course of the run depends on what is open.
std::optional<Comparison> compareStrictly(const Function &F, Inputs &In,
                                          RoutineCache &Routines,
                                          uint64_t MaxSteps,
                                          const Dispatch &Other);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REFINEMENT_H
