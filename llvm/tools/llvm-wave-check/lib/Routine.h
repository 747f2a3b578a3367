//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A function as the interpreter runs it: in steps, on numbered registers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ROUTINE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ROUTINE_H

#include "BlockOrder.h"
#include "WaveValue.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <climits>
#include <map>
#include <optional>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class Use;

namespace wavecheck {

struct Routine {
  /// The register of an operand that is no instruction or argument.
  static constexpr unsigned NoRegister = UINT_MAX;

  struct Operand {
    const Use *U;
    unsigned Register;
  };
  struct Step {
    const Instruction *Inst;
    /// Of a call, its arguments and then its callee.
    SmallVector<Operand, 3> Operands;
    unsigned Register;
    /// Only later steps of its block use the result. So no lane that is waiting
    /// needs the register, and other steps can have it afterwards.
    bool IsTemporary;
    /// Lanes with the same operands get the same result, and nothing else
    /// happens.
    bool IsPure;
  };

  const Function *F;
  BlockOrder Order;
  std::vector<Step> Steps;
  /// The first step at each position of Order.
  SmallVector<unsigned> FirstSteps;
  /// The type of each register. The arguments come first.
  SmallVector<Type *> Registers;

  static Expected<Routine> create(const Function &F);
};

/// Shared by the runs of a module's functions.
using RoutineCache = std::map<const Function *, Routine>;

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ROUTINE_H
