//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions and intrinsics in which a lane's result depends only on its own
/// operands. Each function returns false if the operation is not one of its
/// own.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LANEWISE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LANEWISE_H

#include "llvm/IR/Instructions.h"

namespace llvm::wavecheck {
struct Operation;
struct Scalar;

bool executeInteger(const Operation &Op);
/// Operations that only select or rearrange scalars.
bool executeDataMovement(const Operation &Op);

/// The step of a reduction or of an atomic update, on scalars of type \p Ty.
/// Returns false for a kind that is not supported.
bool accumulate(AtomicRMWInst::BinOp Kind, Type *Ty, Scalar &Total,
                const Scalar &Next);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_LANEWISE_H
