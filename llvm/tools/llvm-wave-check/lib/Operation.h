//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One execution of an instruction, by all lanes that are active.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OPERATION_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OPERATION_H

#include "RunStatus.h"
#include "WaveValue.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Intrinsics.h"
#include <algorithm>
#include <cstdint>

namespace llvm {
class DataLayout;

namespace wavecheck {

struct Operation {
  const Instruction &Inst;
  /// For a call, only its arguments.
  ArrayRef<const WaveValue *> Operands;
  LaneSet Active;
  /// Has the shape of the instruction's type. Inactive lanes keep their value.
  WaveValue &Result;
  RunStatus &Status;
  const DataLayout &DL;
  /// If so, Active has one lane, which stands for all that are running.
  bool RunsOnce = false;

  Intrinsic::ID intrinsic() const {
    const auto *Call = dyn_cast<IntrinsicInst>(&Inst);
    return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  }
  Type *operandType(unsigned Index) const {
    return Inst.getOperand(Index)->getType();
  }

  /// An element of an operand. A scalar operand stands for all elements.
  const Scalar &in(unsigned Index, unsigned Lane, unsigned Element = 0) const {
    ArrayRef<Scalar> Value = (*Operands[Index])[Lane];
    return Value[Value.size() == 1 ? 0 : Element];
  }
  uint64_t immediate(unsigned Index) const {
    return in(Index, Active.front()).Bits.getZExtValue();
  }
  /// The width of the first scalar in the result.
  unsigned width() const { return Result[0][0].width(); }

  /// Computes each element of the result from the same element of up to three
  /// operands, and propagates poison. \p Compute always takes three.
  template <typename Callable> void map(Callable Compute) const {
    unsigned Last = Operands.size() - 1;
    for (unsigned Lane : Active) {
      for (unsigned E = 0; E != Result.size(); ++E) {
        const Scalar &A = in(0, Lane, E);
        const Scalar &B = in(std::min(1u, Last), Lane, E);
        const Scalar &C = in(std::min(2u, Last), Lane, E);
        Trust State = std::max(A.State, std::max(B.State, C.State));
        Scalar &Out = Result[Lane][E];
        if (State != Trust::Poison)
          Out = Compute(A.Bits, B.Bits, C.Bits);
        Out.weaken(State);
      }
    }
  }
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_OPERATION_H
