//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where the threads that execute a block may change within it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_THREADEXITS_H
#define LLVM_ANALYSIS_THREADEXITS_H

#include "llvm/IR/Instructions.h"

namespace llvm {

/// Returns true if some threads may end at \p I while the others go on, with no
/// branch to show for it. A call that does not write memory may fail to return
/// only by running for ever, and then holds the other threads back too.
inline bool mayStopThreads(const Instruction &I) {
  return isa<CallInst>(I) && !I.willReturn() && I.mayWriteToMemory();
}

} // namespace llvm

#endif // LLVM_ANALYSIS_THREADEXITS_H
