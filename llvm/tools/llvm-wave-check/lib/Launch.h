//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The inputs of a kernel, where the user gives them in place of a seed.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCH_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCH_H

#include "Geometry.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;

namespace wavecheck {

struct Launch {
  struct Buffer {
    std::vector<uint8_t> Bytes;
    /// The file that gets its final contents, if any.
    std::string OutputPath;
  };

  const Function *Kernel = nullptr;
  Geometry Grid;
  /// The size of the local memory that is sized at the launch.
  std::optional<uint64_t> SharedBytes;
  /// Buffer N is at bufferAddress(N).
  std::vector<Buffer> Buffers;
  /// The scalars of each argument, or of what it points to if it is byref.
  SmallVector<SmallVector<APInt, 1>> Arguments;
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCH_H
