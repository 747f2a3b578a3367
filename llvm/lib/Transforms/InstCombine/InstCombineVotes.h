//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_INSTCOMBINE_INSTCOMBINEVOTES_H
#define LLVM_LIB_TRANSFORMS_INSTCOMBINE_INSTCOMBINEVOTES_H

namespace llvm {
class AssumeInst;
class InstCombiner;

/// Replace the values that \p Assume decides by way of a vote, in the uses that
/// it dominates. Return true if anything changed.
bool propagateAssumedVotes(InstCombiner &IC, AssumeInst &Assume);

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_INSTCOMBINE_INSTCOMBINEVOTES_H
