//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a function for all lanes of one wave in lock step.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INTERPRETER_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INTERPRETER_H

#include "BlockOrder.h"
#include "Memory.h"
#include "RunStatus.h"
#include "WaveValue.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <map>
#include <unordered_map>

namespace llvm {
class Argument;
class BasicBlock;
class Constant;
class DataLayout;
class Function;
class GlobalVariable;
class Instruction;
class Use;
class Value;

namespace wavecheck {
class Inputs;
struct Operation;

/// Sees each value together with the lanes that are active at that point.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void defined(const Value &V, const WaveValue &Bits, LaneSet Lanes) {}
  /// For a phi, \p Lanes are those that came by the use's edge.
  virtual void used(const Use &U, const WaveValue &Bits, LaneSet Lanes) {}
  /// \p Lanes did not all go to the same successor.
  virtual void diverged(const Instruction &Terminator,
                        const WaveValue &Condition, LaneSet Lanes) {}
};

/// Shared by the runs of a module's functions.
using BlockOrderCache = std::map<const Function *, BlockOrder>;

/// One run, which the constructor carries out.
class Interpreter {
public:
  /// The arguments of \p F must have the layout that \p In was made for.
  Interpreter(const Function &F, Inputs &In, BlockOrderCache &Orders,
              Observer &Watcher, uint64_t MaxSteps);
  Interpreter(const Interpreter &) = delete;

  const RunStatus &status() const { return Status; }
  /// These have a meaning only if the run finished.
  const WaveValue &returned() const { return Returned; }
  const Memory &memory() const { return Mem; }
  /// Lanes that llvm.amdgcn.kill has stopped. They return nothing.
  LaneSet killed() const { return Killed; }

  /// The flat address of each variable that the run has referred to.
  using VariableTable = DenseMap<const GlobalVariable *, uint64_t>;
  const VariableTable &variables() const { return Variables; }
  /// If so, local memory holds data before the run and keeps it afterwards.
  bool hasCaller() const { return HasCaller; }

private:
  struct Frame;
  /// References to its elements stay valid while it grows.
  using ValueTable = std::unordered_map<const Value *, WaveValue>;

  const DataLayout &DL;
  Inputs &In;
  BlockOrderCache &Orders;
  Observer &Watcher;
  bool HasCaller;
  RunStatus Status;
  Memory Mem;
  WaveValue Returned;
  LaneSet Killed;
  ValueTable Constants;
  VariableTable Variables;
  /// Variables that have an address, but not yet their initializer.
  SmallVector<const GlobalVariable *> Uninitialized;
  unsigned Depth = 0;
  /// What the constants and the values of all frames take.
  uint64_t HeldBytes = 0;

  WaveValue makeValue(Type *Ty, unsigned NumLanes);
  /// Adds \p Value to HeldBytes, stops the run if that is too much, and returns
  /// what it added.
  uint64_t hold(const WaveValue &Value);
  WaveValue &registerFor(Frame &Top, const Value &V);
  const WaveValue &valueOf(Frame &Top, const Value &V);

  // In Constants.cpp.
  const WaveValue &valueOf(const Constant &C);
  const WaveValue &evaluate(const Constant &C, unsigned Nesting = 0);
  uint64_t addressOf(const GlobalVariable &GV);
  void initialize(uint64_t Address, const Constant &C);

  const BlockOrder *orderOf(const Function &F);
  void call(const Function &F, ArrayRef<const WaveValue *> Arguments,
            LaneSet Lanes, WaveValue &Result);
  void copyByValue(WaveValue &Pointer, const Argument &A, LaneSet Lanes);
  void runBlock(Frame &Top, unsigned Position, LaneSet Lanes);
  void runPhis(Frame &Top, const BasicBlock &BB, LaneSet Lanes);
  void runInstruction(Frame &Top, const Instruction &I, LaneSet Lanes);
  void runTerminator(Frame &Top, unsigned Position, const Instruction &I,
                     LaneSet Lanes);
  void execute(const Operation &Op);
  bool executeCall(const Operation &Op);
  bool executeEnvironment(const Operation &Op);
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_INTERPRETER_H
