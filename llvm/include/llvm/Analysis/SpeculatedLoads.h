//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes the loads that a pass may have speculated.
///
/// A load that breaks a noalias promise has undefined behavior, but passes
/// speculate loads as if it gave poison. That such a load is executed therefore
/// does not show that the promise keeps other accesses away from its address.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_SPECULATEDLOADS_H
#define LLVM_ANALYSIS_SPECULATEDLOADS_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class DominatorTree;
class Instruction;

/// Returns true if \p I is a load, unless its value is known to be needed each
/// time that it is executed again.
LLVM_ABI bool mayBeSpeculatedLoad(const Instruction &I,
                                  const DominatorTree &DT);

} // namespace llvm

#endif // LLVM_ANALYSIS_SPECULATEDLOADS_H
