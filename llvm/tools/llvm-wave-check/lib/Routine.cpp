//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Routine.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::wavecheck;

static bool isTemporary(const Instruction &I) {
  return !isa<PHINode>(I) && all_of(I.users(), [&](const User *U) {
    return !isa<PHINode>(U) &&
           cast<Instruction>(U)->getParent() == I.getParent();
  });
}

/// A target's intrinsic may read the lane's number without saying so.
static bool isPure(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isa<IntrinsicInst>(I) && Call->doesNotAccessMemory() &&
           !Call->getCalledFunction()->isTargetIntrinsic();
  return !I.mayReadOrWriteMemory() && !isa<AllocaInst>(I);
}

static SmallVector<const Use *> operandsOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return to_vector_of<const Use *>(make_pointer_range(I.operands()));
  auto Uses = to_vector_of<const Use *>(
      make_pointer_range(isa<AssumeInst>(I) ? Call->data_ops() : Call->args()));
  if (Call->isIndirectCall())
    Uses.push_back(&Call->getCalledOperandUse());
  return Uses;
}

Expected<Routine> Routine::create(const Function &F) {
  Expected<BlockOrder> Order = BlockOrder::create(F);
  if (!Order)
    return Order.takeError();
  Routine R = {&F, std::move(*Order), {}, {}, {}};

  DenseMap<const Value *, unsigned> Numbers, UsesLeft;
  DenseMap<Type *, SmallVector<unsigned>> Free;
  auto Assign = [&](const Value &V, bool MayReuse) {
    SmallVector<unsigned> &Spare = Free[V.getType()];
    if (MayReuse && !Spare.empty())
      return Numbers[&V] = Spare.pop_back_val();
    R.Registers.push_back(V.getType());
    return Numbers[&V] = R.Registers.size() - 1;
  };
  for (const Argument &A : F.args())
    Assign(A, /*MayReuse=*/false);

  for (BlockOrder::Position Position : R.Order.positions()) {
    R.FirstSteps.push_back(R.Steps.size());
    if (!Position.Block)
      continue;
    for (const Instruction &I : *Position.Block) {
      bool IsTemporary = isTemporary(I);
      R.Steps.push_back(
          {&I, {}, Assign(I, IsTemporary), IsTemporary, isPure(I)});
      if (IsTemporary && I.use_empty())
        Free[I.getType()].push_back(R.Steps.back().Register);
      else if (IsTemporary)
        UsesLeft[&I] = I.getNumUses();
      for (const Value *V : I.operand_values())
        if (auto It = UsesLeft.find(V); It != UsesLeft.end() && !--It->second)
          Free[V->getType()].push_back(Numbers.at(V));
    }
  }

  // A phi may use a later instruction.
  for (Step &S : R.Steps)
    for (const Use *U : operandsOf(*S.Inst))
      S.Operands.push_back({U, Numbers.lookup_or(U->get(), NoRegister)});
  return R;
}
