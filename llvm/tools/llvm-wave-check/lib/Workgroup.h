//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the waves of a work-group in turns. A turn ends at a barrier, an atomic
/// or volatile access or a sleep, and the seed decides which wave is next.
/// Between those a wave sees another only through a data race.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WORKGROUP_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WORKGROUP_H

#include "Fault.h"
#include "Wave.h"
#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <deque>
#include <optional>

namespace llvm::wavecheck {

class Workgroup {
public:
  Workgroup(Machine &M, ArrayRef<WavePlace> Places);

  /// Returns when all waves have ended, or the run has stopped.
  void run();

  Wave &firstWave() { return Members.front().W; }
  /// The first barrier that a wave passed because another had ended. The
  /// hardware does not wait for such a wave, but no language promises that.
  const std::optional<Fault> &missedBarrier() const { return MissedBarrier; }

private:
  struct Member {
    Wave W;
    uint64_t StepsLeft;
    /// How many barriers it has gone on from.
    unsigned Passed = 0;
    /// The instruction at which its last turn ended.
    const Instruction *Where = nullptr;

    Member(Machine &M, const WavePlace &Place, uint64_t MaxSteps)
        : W(M, Place), StepsLeft(MaxSteps) {}
  };

  Machine &M;
  std::deque<Member> Members;
  std::optional<Fault> MissedBarrier;

  void passBarrier(Member &Next);
  void takeTurn(Member &Next);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WORKGROUP_H
