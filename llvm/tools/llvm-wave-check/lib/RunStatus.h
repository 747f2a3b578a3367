//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How far one run of a function has come, and why it stopped.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RUNSTATUS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RUNSTATUS_H

#include "WaveValue.h"
#include "llvm/ADT/Twine.h"
#include <cstdint>
#include <string>
#include <utility>

namespace llvm {
class Instruction;

namespace wavecheck {

enum class Outcome { Finished, Undefined, Trapped, OverLimit, Unsupported };

struct RunOptions {
  /// For each wave.
  uint64_t MaxSteps;
  /// LLVM leaves some results open that a transform seldom changes, such as
  /// what an atomic returns. If set, the interpreter's choice counts as Exact.
  /// Another module that gives the same results is right, but one that does not
  /// need not be wrong.
  bool TrustsOpenResults = false;
  /// Unless it is 0, moves each result whose rounding is open by a few units in
  /// the last place. Variations 2N - 1 and 2N move it in opposite directions.
  unsigned Variation = 0;
  /// A compiler may add a load that races with another wave, if it then ignores
  /// the value.
  bool AllowsRacingLoads = false;
};

/// Keeps the first reason to stop. The instruction that gives it may run to its
/// end with a meaningless result; no other instruction starts.
struct RunStatus {
  RunOptions Options;
  Outcome Result = Outcome::Finished;
  std::string Reason;
  /// The instruction that is running, or that stopped the run.
  const Instruction *Where = nullptr;
  /// Of the wave that is running.
  uint64_t StepsLeft;
  /// The most steps that one wave has taken.
  uint64_t MostSteps = 0;
  /// Whether the limit that stopped the run is the one on steps.
  bool OutOfSteps = false;
  /// False once a correct compiler could have made the run take another course.
  bool Repeatable = true;
  /// The instruction at which that happened.
  const Instruction *Fork = nullptr;
  /// Whether any result, or any rounding, was the interpreter's choice.
  bool HasOpenResult = false, HasOpenRounding = false;
  /// What the values and stacks of all waves take.
  uint64_t HeldBytes = 0;

  explicit RunStatus(const RunOptions &Options)
      : Options(Options), StepsLeft(Options.MaxSteps) {}

  bool stopped() const { return Result != Outcome::Finished; }
  void stop(Outcome Why, const Twine &Text) {
    if (stopped())
      return;
    Result = Why;
    Reason = Text.str();
  }
  void undefined(const Twine &Text) { stop(Outcome::Undefined, Text); }
  void unsupported(const Twine &What) {
    stop(Outcome::Unsupported, "unsupported " + What);
  }

  /// Returns whether the run may go on.
  bool spend(uint64_t Steps) {
    if (stopped())
      return false;
    if (Steps > StepsLeft) {
      OutOfSteps = true;
      stop(Outcome::OverLimit, "the step limit was reached");
      return false;
    }
    StepsLeft -= Steps;
    return true;
  }

  /// Adds to HeldBytes. Returns whether the run may go on.
  bool hold(uint64_t Bytes) {
    HeldBytes += Bytes;
    if (HeldBytes > MaxValueBytes)
      unsupported("values of more than " + Twine(MaxValueBytes >> 20) + " MiB");
    return !stopped();
  }

  /// The trust in a result that LLVM leaves open.
  Trust openResult() {
    HasOpenResult = true;
    return Options.TrustsOpenResults ? Trust::Exact : Trust::Unstable;
  }

  void loseRepeatability() {
    if (std::exchange(Repeatable, false))
      Fork = Where;
  }

  /// Notes that the course of the run depends on \p S, which must therefore not
  /// be undef or poison. Returns whether the run may go on.
  bool relyOn(const Scalar &S, const char *Role) {
    if (S.isPoison() || S.isUndef())
      undefined(Twine(Role) + (S.isUndef() ? " is undef" : " is poison"));
    if (S.State != Trust::Exact)
      loseRepeatability();
    return !stopped();
  }
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RUNSTATUS_H
