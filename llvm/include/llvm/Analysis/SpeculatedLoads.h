//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes the loads that a pass may have speculated.
///
/// A load that breaks a noalias promise has undefined behavior, but passes
/// speculate loads as if it gave poison. That such a load is executed therefore
/// does not show that the promise keeps other accesses away from its address.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_SPECULATEDLOADS_H
#define LLVM_ANALYSIS_SPECULATEDLOADS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace llvm {

/// Returns true if \p I is a load whose block does not need its value, and
/// either only selects take that value or its address is dereferenceable.
inline bool mayBeSpeculatedLoad(const Instruction &I, const DominatorTree &DT) {
  if (!isa<LoadInst>(I) || I.hasMetadata(LLVMContext::MD_noundef))
    return false;

  constexpr unsigned MaxValues = 32;
  SmallSetVector<const Instruction *, 8> Values;
  Values.insert(&I);
  bool OnlySelected = true;
  for (unsigned Idx = 0; Idx != Values.size() && Idx != MaxValues; ++Idx) {
    for (const Use &U : Values[Idx]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (isa<FreezeInst>(User) ||
          (isa<SelectInst>(User) && U.getOperandNo() != 0))
        continue;
      // The next iteration of a loop is taken to need what it is handed.
      const auto *Phi = dyn_cast<PHINode>(User);
      if (Phi ? !DT.dominates(Phi->getParent(), I.getParent())
              : !User->isTerminator() && !User->mayHaveSideEffects()) {
        Values.insert(User);
        continue;
      }
      if ((Phi ? Phi->getIncomingBlock(U) : User->getParent()) == I.getParent())
        return false;
      OnlySelected = false;
    }
  }
  return (OnlySelected && Values.size() <= MaxValues) ||
         isDereferenceablePointer(getLoadStorePointerOperand(&I), I.getType(),
                                  I.getDataLayout(), /*IgnoreFree=*/true);
}

} // namespace llvm

#endif // LLVM_ANALYSIS_SPECULATEDLOADS_H
