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

namespace llvm {
class Instruction;

namespace wavecheck {

enum class Outcome { Finished, Undefined, OverLimit, Unsupported };

/// Keeps the first reason to stop. The instruction that gives it may run to its
/// end with a meaningless result; no other instruction starts.
struct RunStatus {
  Outcome Result = Outcome::Finished;
  std::string Reason;
  /// The instruction that is running, or that stopped the run.
  const Instruction *Where = nullptr;
  uint64_t StepsLeft;
  uint64_t StepsTaken = 0;
  /// Whether the limit that stopped the run is the one on steps.
  bool OutOfSteps = false;
  /// False once a correct compiler could have made the run take another course.
  bool Repeatable = true;

  explicit RunStatus(uint64_t MaxSteps) : StepsLeft(MaxSteps) {}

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
    StepsTaken += Steps;
    return true;
  }

  /// Notes that the course of the run depends on \p S, which must therefore not
  /// be undef or poison. Returns whether the run may go on.
  bool relyOn(const Scalar &S, const char *Role) {
    if (S.isPoison() || S.isUndef())
      undefined(Twine(Role) + (S.isUndef() ? " is undef" : " is poison"));
    Repeatable &= S.State == Trust::Exact;
    return !stopped();
  }
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RUNSTATUS_H
