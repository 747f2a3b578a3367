//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions and intrinsics that use memory or addresses.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORYOPS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORYOPS_H

namespace llvm::wavecheck {
class Memory;
struct Operation;

/// Returns false if \p Op is not a supported memory operation. Try this before
/// executeInteger, which takes a pointer for a plain number.
bool executeMemory(const Operation &Op, Memory &Mem);

/// Given that the lanes of \p Op share all its operands, whether it is an
/// access that one of them can make for all.
bool accessesAlike(const Operation &Op, Memory &Mem);

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORYOPS_H
