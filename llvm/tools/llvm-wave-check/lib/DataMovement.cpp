//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operations that select or rearrange scalars within a lane.
///
//===----------------------------------------------------------------------===//

#include "LaneWise.h"
#include "Operation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// Where the scalars of a member start in its flattened aggregate.
static unsigned firstField(Type *Ty, ArrayRef<unsigned> Indices,
                           const DataLayout &DL) {
  unsigned First = 0;
  for (unsigned Index : Indices) {
    Type *Member = ExtractValueInst::getIndexedType(Ty, Index);
    if (auto *ST = dyn_cast<StructType>(Ty))
      for (Type *Earlier : ST->elements().take_front(Index))
        First += flatten(Earlier, DL)->size();
    else
      First += Index * flatten(Member, DL)->size();
    Ty = Member;
  }
  return First;
}

static void weakenAll(MutableArrayRef<Scalar> Value, Trust To) {
  for (Scalar &S : Value)
    S.weaken(To);
}

static bool executeInLane(const Operation &Op, unsigned Lane) {
  MutableArrayRef<Scalar> Out = Op.Result[Lane];
  auto In = [&](unsigned Index) { return (*Op.Operands[Index])[Lane]; };
  switch (Op.Inst.getOpcode()) {
  case Instruction::Select:
    for (unsigned E = 0; E != Out.size(); ++E) {
      const Scalar &Condition = Op.in(0, Lane, E);
      Out[E] = In(Condition.Bits.isOne() ? 1 : 2)[E];
      Out[E].weaken(Condition.State);
      if (Condition.State == Trust::Frozen && isWellDefined(In(1)[E].State) &&
          isWellDefined(In(2)[E].State))
        Out[E].State = Trust::Frozen;
    }
    return true;
  case Instruction::Freeze:
    for (auto [To, From] : zip_equal(Out, In(0))) {
      To = From.isPoison() ? Scalar::arbitrary(From.width()) : From;
      To.State = std::min(To.State, Trust::Frozen);
    }
    return true;
  case Instruction::BitCast:
    repack(In(0), Out);
    return true;
  case Instruction::ExtractElement: {
    const Scalar &Index = In(1)[0];
    Out[0] = Index.Bits.ult(In(0).size()) ? In(0)[Index.Bits.getZExtValue()]
                                          : Scalar::poison(Op.width());
    Out[0].weaken(Index.State);
    return true;
  }
  case Instruction::InsertElement: {
    const Scalar &Index = In(2)[0];
    bool InRange = Index.Bits.ult(Out.size());
    Op.Result.set(Lane, In(0));
    if (InRange)
      Out[Index.Bits.getZExtValue()] = In(1)[0];
    weakenAll(Out, InRange ? Index.State : Trust::Poison);
    return true;
  }
  case Instruction::ShuffleVector: {
    int Size = In(0).size();
    for (auto [To, From] :
         zip_equal(Out, cast<ShuffleVectorInst>(Op.Inst).getShuffleMask()))
      To = From < 0 ? Scalar::poison(To.width()) : In(From / Size)[From % Size];
    return true;
  }
  case Instruction::ExtractValue: {
    unsigned First = firstField(
        Op.operandType(0), cast<ExtractValueInst>(Op.Inst).getIndices(), Op.DL);
    Op.Result.set(Lane, In(0).slice(First, Out.size()));
    return true;
  }
  case Instruction::InsertValue: {
    unsigned First = firstField(
        Op.operandType(0), cast<InsertValueInst>(Op.Inst).getIndices(), Op.DL);
    Op.Result.set(Lane, In(0));
    copy(In(1), Out.begin() + First);
    return true;
  }
  default:
    break;
  }

  switch (Op.intrinsic()) {
  case Intrinsic::arithmetic_fence:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    Op.Result.set(Lane, In(0));
    return true;
  case Intrinsic::is_constant:
    Out[0] = {APInt(1, 0), Op.Status.openResult()};
    return true;
  default:
    return false;
  }
}

bool wavecheck::executeDataMovement(const Operation &Op) {
  for (unsigned Lane : Op.Active)
    if (!executeInLane(Op, Lane))
      return false;
  return true;
}
