//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Something that a run showed to be wrong.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FAULT_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FAULT_H

#include "Geometry.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <string>

namespace llvm {
class Value;

namespace wavecheck {

struct Fault {
  std::string Summary;
  /// The instruction or argument at fault, if there is one.
  const Value *Where = nullptr;
  /// Lines that give the lanes and their values.
  SmallVector<std::string, 2> Evidence;
  /// The wave at fault, if it is one in particular.
  std::optional<WavePlace> Place = std::nullopt;
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FAULT_H
