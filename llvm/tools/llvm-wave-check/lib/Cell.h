//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One byte of the interpreter's memory.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CELL_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CELL_H

#include "WaveValue.h"
#include <cstdint>

namespace llvm::wavecheck {

struct Cell {
  enum class Origin : uint8_t { Untouched, Initial, Stored };

  uint8_t Bits = Scalar::MadeUpByte;
  Trust State = Trust::Undef;
  /// Part of a pointer whose address the compiler chooses.
  bool IsAddress = false;
  Origin From = Origin::Untouched;

  void weaken(Trust To) {
    if (To != Trust::Exact)
      State = combine(State, To);
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CELL_H
