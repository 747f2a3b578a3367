//===- ConvergenceUtils.h - Keep the threads of convergent calls -*- C++ -*-==//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Queries for transforms that could change which threads execute a convergent
/// call together.
///
/// On a target with branch divergence, threads execute a block together if they
/// reach it in the same iteration of every loop around it. A transform changes
/// these threads if it copies the block for some of them, moves the block into
/// or out of a loop, or changes how the iterations of a loop are counted. It
/// need not touch the call to do so. See "Preserving Implicit Convergence" in
/// ConvergentOperations.rst.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_CONVERGENCEUTILS_H
#define LLVM_TRANSFORMS_UTILS_CONVERGENCEUTILS_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class Instruction;
class Loop;
class TargetTransformInfo;

/// Returns true if \p I can tell which threads execute it together: it is a
/// convergent call, and branches may diverge in its function.
LLVM_ABI bool observesConvergence(const Instruction &I,
                                  const TargetTransformInfo &TTI);

/// Returns true if an instruction in \p L or its subloops observes convergence.
LLVM_ABI bool observesConvergence(const Loop &L,
                                  const TargetTransformInfo &TTI);

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_CONVERGENCEUTILS_H
