//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Accesses to raw buffers, through AMDGPU's descriptors.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BUFFERS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BUFFERS_H

namespace llvm::wavecheck {
class Memory;
struct Operation;

/// Returns false if \p Op neither makes a descriptor nor loads or stores by
/// one.
bool executeBufferAccess(const Operation &Op, Memory &Mem);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_BUFFERS_H
