//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Attributes, metadata and assumptions that restrict a value. Breaking one
/// makes the value poison or the run undefined, and passes rely on that.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ANNOTATIONS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ANNOTATIONS_H

#include "WaveValue.h"

namespace llvm {
class AttributeSet;
class Instruction;

namespace wavecheck {
struct Operation;
struct RunStatus;

void applyAttributes(AttributeSet Attributes, Type *Ty, WaveValue &Value,
                     LaneSet Lanes, RunStatus &Status);

/// If \p I is a call, replaces each of its \p Operands that has attributes by a
/// copy in \p Copies to which they are applied.
void applyCallAttributes(const Instruction &I,
                         MutableArrayRef<const WaveValue *> Operands,
                         SmallVectorImpl<WaveValue> &Copies, LaneSet Lanes,
                         RunStatus &Status);

/// Applies the metadata, return attributes and flags of \p I to its result.
void applyAnnotations(const Instruction &I, WaveValue &Value, LaneSet Lanes,
                      RunStatus &Status);

/// \p Op has the operands of the call's bundles after its argument.
void executeAssume(const Operation &Op);

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ANNOTATIONS_H
