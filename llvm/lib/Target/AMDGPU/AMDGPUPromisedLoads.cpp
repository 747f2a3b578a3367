//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUPromisedLoads.h"
#include "AMDGPULaneUtils.h"
#include "AMDGPUStrictUniformity.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static bool mayBeScalarLoad(const LoadInst &Load) {
  unsigned AS = Load.getPointerAddressSpace();
  if (!Load.isSimple() || Load.getAlign() < 4)
    return false;
  // AMDGPUAnnotateUniformValues decides whether global memory is unchanged.
  return isConstantAddressSpace(AS) ||
         (AS == AMDGPUAS::GLOBAL_ADDRESS &&
          (isEntryFunctionCC(Load.getFunction()->getCallingConv()) ||
           Load.hasMetadata(LLVMContext::MD_invariant_load)));
}

/// Return true if all that is used of \p I is promised to be uniform, by the
/// lanes that execute it.
static bool isOnlyPromised(const Instruction &I,
                           const SmallPtrSetImpl<const User *> &Unneeded,
                           unsigned Depth = 0) {
  return Depth != MaxAnalysisRecursionDepth && !I.use_empty() &&
         all_of(I.users(), [&](const User *U) {
           const auto *Next = cast<Instruction>(U);
           if (Next->getParent() != I.getParent())
             return false;
           if (const auto *II = dyn_cast<IntrinsicInst>(U))
             return II->getIntrinsicID() == Intrinsic::amdgcn_readanylane &&
                    !Unneeded.contains(II);
           bool IsPart = isa<BitCastInst, TruncInst, IntToPtrInst>(U) ||
                         (isa<ExtractElementInst, ShuffleVectorInst>(U) &&
                          isa<Constant>(U->getOperand(1)));
           return IsPart && isOnlyPromised(*Next, Unneeded, Depth + 1);
         });
}

namespace {
/// Computes the first lane's copies of values, within one block.
class FirstLaneBuilder {
public:
  FirstLaneBuilder(const StrictUniformity &SU) : SU(SU) {}

  /// Return the first lane's \p V, for use at \p Before and after it.
  Value *get(Value *V, Instruction &Before, unsigned Depth = 0);

private:
  const StrictUniformity &SU;
  DenseMap<Value *, Value *> Copies;
};
} // namespace

Value *FirstLaneBuilder::get(Value *V, Instruction &Before, unsigned Depth) {
  if (Value *Copy = Copies.lookup(V))
    return Copy;

  // Rather read an index than the two words of the address that it gives.
  IRBuilder<> B(&Before);
  auto *I = dyn_cast<Instruction>(V);
  auto Varies = [&](const Use &U) { return !SU.isUniform(U); };
  if (Depth != MaxAnalysisRecursionDepth && I &&
      I->getParent() == Before.getParent() &&
      I->getDataLayout().getTypeSizeInBits(I->getType()) == 64 &&
      isa<GetElementPtrInst, ZExtInst, SExtInst, BinaryOperator>(I) &&
      count_if(I->operands(), Varies) == 1) {
    Use &Op = *find_if(I->operands(), Varies);
    if (Op->getType()->isIntOrPtrTy() &&
        is_contained({32u, 64u},
                     I->getDataLayout().getTypeSizeInBits(Op->getType()))) {
      Instruction *Copy = I->clone();
      Copy->setOperand(Op.getOperandNo(), get(Op, Before, Depth + 1));
      return Copies[V] = B.Insert(Copy);
    }
  }
  return Copies[V] = B.CreateIntrinsic(Intrinsic::amdgcn_readfirstlane,
                                       {V->getType()}, {V});
}

bool AMDGPU::scalarizePromisedLoads(Function &F, const StrictUniformity &SU,
                                    ArrayRef<IntrinsicInst *> Unneeded) {
  SmallPtrSet<const User *, 8> UnneededSet(from_range, Unneeded);
  SmallVector<LoadInst *> Loads;
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (Load && mayBeScalarLoad(*Load) && isOnlyPromised(I, UnneededSet) &&
        !SU.isUniform(Load->getOperandUse(0)))
      Loads.push_back(Load);
  }
  // The first lane must be the same throughout a block.
  if (Loads.empty() || mayEnableInactiveLanes(F) ||
      any_of(instructions(F), mayStopLanes))
    return false;

  std::optional<FirstLaneBuilder> FirstLane;
  const BasicBlock *BB = nullptr;
  for (LoadInst *Load : Loads) {
    if (std::exchange(BB, Load->getParent()) != Load->getParent())
      FirstLane.emplace(SU);
    Load->setOperand(0, FirstLane->get(Load->getPointerOperand(), *Load));
  }
  return true;
}
