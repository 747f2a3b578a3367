//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Run-time checks are expanded before a loop from the SCEVs of its addresses.
/// These may contain a division that the loop only executes when it is safe.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TRANSFORMS_UTILS_RUNTIMECHECKDIVISIONS_H
#define LLVM_TRANSFORMS_UTILS_RUNTIMECHECKDIVISIONS_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class DominatorTree;
class Loop;
class SCEVExpander;

/// Return true if \p L has a division that may trap, and that its first
/// iteration may skip.
LLVM_ABI bool hasConditionalDivision(const Loop &L, const DominatorTree &DT);

/// Keep the divisions that \p Expander has inserted from trapping, by dividing
/// by one in place of zero. A check may then have either outcome, as an access
/// whose address divides by zero is never executed. The guards are not known to
/// \p Expander, so its instructions can no longer be cleaned up afterwards.
LLVM_ABI void guardExpandedDivisions(const SCEVExpander &Expander);

} // namespace llvm

#endif // LLVM_TRANSFORMS_UTILS_RUNTIMECHECKDIVISIONS_H
