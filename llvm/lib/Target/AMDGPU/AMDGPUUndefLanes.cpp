//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUUndefLanes.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// Return true if all lanes that execute \p I get its value, whatever they had.
static bool isDefinedInAllLanes(const Instruction &I) {
  // A lane that lacks the address cannot execute a load.
  const auto *II = dyn_cast<IntrinsicInst>(&I);
  return isa<LoadInst>(I) ||
         (II && AMDGPU::isIntrinsicAlwaysUniform(II->getIntrinsicID()));
}

SmallVector<Use *> AMDGPU::findUndefLanes(ArrayRef<Value *> Values,
                                          const UniformityInfo &UI) {
  SmallSetVector<Instruction *, 16> Sources;
  auto Visit = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (I && UI.isUniform(V) && !isDefinedInAllLanes(*I))
      Sources.insert(I);
  };
  for_each(Values, Visit);

  SmallVector<Use *> Inputs;
  bool SawPhi = false;
  for (unsigned Idx = 0; Idx != Sources.size(); ++Idx) {
    for_each(Sources[Idx]->operand_values(), Visit);
    auto *Phi = dyn_cast<PHINode>(Sources[Idx]);
    if (!Phi)
      continue;

    if (!std::exchange(SawPhi, true)) {
      Function &F = *Phi->getFunction();
      if (all_of(F, [&](const BasicBlock &BB) {
            return UI.isUniform(BB.getTerminator());
          }))
        return {};
      // A phi also depends on branches, whose conditions are frozen if some
      // lanes lack them.
      for (Instruction &I : instructions(F)) {
        if (isa<FreezeInst>(I))
          Visit(&I);
      }
    }

    // Any other phi is divergent if lanes can arrive by different edges.
    if (!Phi->hasConstantOrUndefValue())
      continue;
    for (Use &Input : Phi->incoming_values()) {
      if (isa<UndefValue>(Input))
        Inputs.push_back(&Input);
    }
  }
  return Inputs;
}
