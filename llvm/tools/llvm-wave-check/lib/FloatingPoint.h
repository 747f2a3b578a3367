//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Floating-point arithmetic. LLVM leaves some results open altogether: those
/// with NaNs or denormals, and those that fast-math flags let it rewrite. Of a
/// contracted operation or an approximate function it leaves only the rounding
/// open, which RunOptions::Variation explores.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FLOATINGPOINT_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FLOATINGPOINT_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm::wavecheck {
struct Operation;
struct RunStatus;
struct Scalar;

/// Returns false if \p Op is not a supported floating-point operation.
bool executeFloatingPoint(const Operation &Op);

/// Compares \p A and \p B, which have the type of the first operand of \p Op,
/// under its flags and its function's denormal mode.
Scalar compareFloats(const Operation &Op, CmpInst::Predicate Predicate,
                     const APInt &A, const APInt &B);

/// Computes an approximate function of one or two operands on the host.
void approximate(const Operation &Op,
                 function_ref<double(double, double)> Compute);

double toDouble(const fltSemantics &Sem, const APInt &Bits);
/// A number of the format \p Sem that is near \p X, with its rounding open.
Scalar roundOpenly(double X, const fltSemantics &Sem, RunStatus &Status);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_FLOATINGPOINT_H
