//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads a launch from the JSON file that the command guide describes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCHFILE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCHFILE_H

#include "Launch.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;

namespace wavecheck {
class Memory;

/// Paths in the file are relative to its directory. An error names the field.
Expected<Launch> readLaunch(StringRef Path, const Module &M);

/// Writes each buffer of \p Given that has an output file, as \p Mem has it.
Error writeOutputs(const Launch &Given, const Memory &Mem);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LAUNCHFILE_H
