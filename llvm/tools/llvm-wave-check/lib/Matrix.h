//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Dense matrix products, D = A * B + C, whose operands are spread over the
/// lanes: MFMA on CDNA, and WMMA on RDNA 3 and 4.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MATRIX_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MATRIX_H

namespace llvm::wavecheck {
struct Operation;
struct WaveTarget;

/// Returns false if \p Op is not a supported matrix operation.
bool executeMatrix(const Operation &Op, const WaveTarget &Target);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MATRIX_H
