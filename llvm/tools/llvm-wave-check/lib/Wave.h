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

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVE_H

#include "AMDGPU.h"
#include "Frame.h"
#include "Stack.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <deque>

namespace llvm {
class Argument;
class CallInst;

namespace wavecheck {
struct Machine;

class Wave {
public:
  Wave(Machine &M, const WavePlace &Place);

  /// Executes one instruction, or enters or leaves a block or a function. The
  /// machine's memory must be switched to this wave.
  void step();
  bool hasEnded() const { return HasStarted && Frames.empty(); }

  WaveState State;
  Stack Private;
  /// What the function that it started in has returned.
  Register Returned;

private:
  using Step = Routine::Step;
  using OperandList = SmallVector<const WaveValue *, 8>;

  Machine &M;
  RunStatus &Status;
  const DataLayout &DL;
  unsigned NumLanes;
  bool HasStarted = false;
  /// References to its elements stay valid while it grows.
  std::deque<Frame> Frames;

  uint64_t prepare(Register &R, Type *Ty);
  Register &registerAt(Frame &Owner, unsigned Number);
  Register &resultOf(const Step &S);
  const WaveValue &valueOf(const Routine::Operand &From, LaneSet Lanes);
  OperandList operandsOf(const Step &S, LaneSet Lanes);
  void finishStep();

  void runInstruction(const Step &S);
  void execute(const Operation &Op);

  // In WaveControl.cpp.
  void start();
  void enterBlock();
  void runPhis();
  void runTerminator(const Step &S);
  void runCall(const Step &S);
  const Function *chooseCallee(const CallInst &Call, const WaveValue &Pointer,
                               LaneSet &Lanes);
  void enterFunction(const Function &F, const CallInst *Call,
                     ArrayRef<const WaveValue *> Arguments, LaneSet Lanes);
  void copyByValue(WaveValue &Pointer, const Argument &A, LaneSet Lanes);
  Register &returnRegister();
  void leaveFunction();
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVE_H
