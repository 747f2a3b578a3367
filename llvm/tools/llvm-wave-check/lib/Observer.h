//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How a check watches a run.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OBSERVER_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OBSERVER_H

#include "WaveValue.h"

namespace llvm {
class Instruction;
class Use;
class Value;

namespace wavecheck {
struct WavePlace;

/// Sees each value together with the lanes that are active at that point.
class Observer {
public:
  virtual ~Observer() = default;
  /// All that follows happens in the wave at \p Place.
  virtual void switchedTo(const WavePlace &Place) {}
  virtual void defined(const Value &V, const WaveValue &Bits, LaneSet Lanes) {}
  /// For a phi, \p Lanes are those that came by the use's edge.
  virtual void used(const Use &U, const WaveValue &Bits, LaneSet Lanes) {}
  /// \p Lanes did not all go to the same successor.
  virtual void diverged(const Instruction &Terminator,
                        const WaveValue &Condition, LaneSet Lanes) {}
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OBSERVER_H
