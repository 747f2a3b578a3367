//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The constants and global variables of one run. It evaluates them itself: the
/// constant folder would leave each result in the LLVMContext for good.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CONSTANTS_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CONSTANTS_H

#include "WaveValue.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <unordered_map>

namespace llvm {
class Constant;
class Function;
class GlobalVariable;

namespace wavecheck {
class Inputs;
class Memory;
struct RunStatus;

class ConstantTable {
public:
  /// \p Entry is the function that the run starts in.
  ConstantTable(const Function &Entry, Inputs &In, Memory &Mem,
                RunStatus &Status);

  /// The reference stays valid.
  const WaveValue &valueOf(const Constant &C);
  /// The function with this address, if there is one.
  const Function *functionAt(uint64_t Address) const;

  /// The flat address of each variable that the run has referred to.
  using VariableTable = DenseMap<const GlobalVariable *, uint64_t>;
  const VariableTable &variables() const { return Variables; }
  /// If so, local memory holds data before the run and keeps it afterwards.
  bool hasCaller() const { return HasCaller; }

private:
  const DataLayout &DL;
  Inputs &In;
  Memory &Mem;
  RunStatus &Status;
  bool HasCaller;
  std::unordered_map<const Constant *, WaveValue> Values;
  std::unordered_map<uint64_t, const Function *> Functions;
  VariableTable Variables;
  /// Variables that have an address, but not yet their initializer.
  SmallVector<const GlobalVariable *> Uninitialized;
  /// Where all local variables without a size are.
  uint64_t DynamicLocal = 0;

  const WaveValue &evaluate(const Constant &C, unsigned Nesting = 0);
  uint64_t addressOf(const GlobalVariable &GV);
  void initialize(uint64_t Address, const Constant &C);
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_CONSTANTS_H
