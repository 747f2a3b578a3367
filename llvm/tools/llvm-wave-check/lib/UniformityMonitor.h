//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares what is said to be uniform with what the lanes hold.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_UNIFORMITYMONITOR_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_UNIFORMITYMONITOR_H

#include "Fault.h"
#include "Observer.h"
#include "RunStatus.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include <cstdint>

namespace llvm::wavecheck {
class Program;

/// Watches the runs of one function, and yields each fault once.
class UniformityMonitor : public Observer {
public:
  UniformityMonitor(Program &P, bool CheckPromises)
      : P(P), CheckPromises(CheckPromises) {}

  void switchedTo(const WavePlace &Next) override { Place = Next; }
  void defined(const Value &V, const WaveValue &Bits, LaneSet Lanes) override;
  void used(const Use &U, const WaveValue &Bits, LaneSet Lanes) override;
  void diverged(const Instruction &Terminator, const WaveValue &Condition,
                LaneSet Lanes) override;

  /// Returns the new faults of the run that ended with \p Status. The analysis
  /// owes nothing to a run with undefined behaviour, but a broken promise may
  /// be the cause of it.
  SmallVector<Fault> endRun(const RunStatus &Status);

  /// Whether made-up bits have split the wave in this run, after which nothing
  /// is checked. endRun resets it.
  bool isSuspended() const { return Suspended; }

  /// How many times a value or use was compared between lanes.
  uint64_t valuesChecked() const { return Checked; }

  /// Why no run has checked the promise of \p Call, or nothing if one has.
  StringRef whyUnchecked(const Instruction &Call) const;

private:
  /// What one execution says about a promise. The last in this order is kept,
  /// so a lone lane is enough only if the call never had more to show.
  enum class Coverage { Unreached, OneLane, MadeUp, Undefined, Checked };

  Program &P;
  bool CheckPromises;
  bool Suspended = false;
  WavePlace Place = {};
  /// The analysis that was needed last, which is likely to be needed next.
  const Function *LastFunction = nullptr;
  UniformityInfo *LastInfo = nullptr;
  uint64_t Checked = 0;
  /// These are keyed by the Value or Use at fault.
  MapVector<const void *, Fault> WrongClaims, BrokenPromises;
  DenseSet<const void *> Reported;
  DenseMap<const Instruction *, Coverage> Promises;

  UniformityInfo &uniformityOf(const Function &F);
  Fault makeFault(const Twine &Summary, const Value &Where, Type *Ty,
                  const WaveValue &Bits, LaneSet Witnesses) const;
  bool isAtFault(const void *Key) const {
    return Reported.contains(Key) || WrongClaims.contains(Key);
  }
  void checkClaim(const void *Key, const Value &Where, const Value &V,
                  const WaveValue &Bits, LaneSet Lanes, const Twine &Subject);
  void checkPromise(const Instruction &Call, const WaveValue &Bits,
                    LaneSet Lanes);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_UNIFORMITYMONITOR_H
