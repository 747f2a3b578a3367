//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The text that tells the user about a fault.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REPORT_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REPORT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm {
class Function;
class raw_ostream;
class Value;

namespace wavecheck {
struct Fault;
class Inputs;
struct RunStatus;

/// Indented lines that show \p V and where it is in the source. Each starts
/// with a line break.
std::string describe(const Value *V);
std::string describeStop(const RunStatus &Status);

/// Prints \p Found, of a run of \p F on \p In, under a \p Severity such as
/// "fault". \p IsGuess says that the seed chose the work-group's shape.
void printFault(raw_ostream &OS, StringRef Severity, const Function &F,
                const Fault &Found, const Inputs &In, bool IsGuess);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_REPORT_H
