//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPULowerReadAnyLane.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

/// Reads a value of any type from the first lane, one word at a time.
class WordReader {
public:
  explicit WordReader(CallInst &Call) : B(&Call), DL(Call.getDataLayout()) {
    Call.getOperandBundlesAsDefs(Bundles);
  }

  Value *read(Value *V);

private:
  Value *readWord(Value *Word);
  Value *readElements(Value *V);

  IRBuilder<> B;
  const DataLayout &DL;
  SmallVector<OperandBundleDef, 1> Bundles;
};

} // namespace

Value *WordReader::readWord(Value *Word) {
  Type *Ty = Word->getType();
  Function *ReadFirstLane = Intrinsic::getOrInsertDeclaration(
      B.GetInsertBlock()->getModule(), Intrinsic::amdgcn_readfirstlane, Ty);
  return B.CreateCall(ReadFirstLane, Word, Bundles);
}

Value *WordReader::readElements(Value *V) {
  Type *Ty = V->getType();
  Value *Result = PoisonValue::get(Ty);
  if (auto *VecTy = dyn_cast<FixedVectorType>(Ty)) {
    for (unsigned I : seq(VecTy->getNumElements()))
      Result =
          B.CreateInsertElement(Result, read(B.CreateExtractElement(V, I)), I);
    return Result;
  }
  unsigned Count =
      Ty->isStructTy() ? Ty->getStructNumElements() : Ty->getArrayNumElements();
  for (unsigned I : seq(Count))
    Result = B.CreateInsertValue(Result, read(B.CreateExtractValue(V, I)), I);
  return Result;
}

Value *WordReader::read(Value *V) {
  Type *Ty = V->getType();
  if (Ty->isAggregateType())
    return readElements(V);

  unsigned Bits = DL.getTypeSizeInBits(Ty);
  unsigned NumWords = divideCeil(Bits, 32);
  Type *WordsTy = B.getInt32Ty();
  if (NumWords > 1)
    WordsTy = FixedVectorType::get(WordsTy, NumWords);
  auto ReadWords = [&](Value *Whole) {
    Value *Words = B.CreateBitCast(Whole, WordsTy);
    return B.CreateBitCast(NumWords > 1 ? readElements(Words) : readWord(Words),
                           Whole->getType());
  };

  if (Ty->isVectorTy()) {
    unsigned EltBits = Ty->getScalarSizeInBits();
    if (Bits % 32 != 0 || (EltBits != 8 && EltBits != 16))
      return readElements(V);
    // GlobalISel only casts bfloat to integers of the same shape.
    Value *Ints =
        B.CreateBitCast(V, VectorType::getInteger(cast<VectorType>(Ty)));
    // A poison element must not spread to the others in its word.
    return B.CreateBitCast(ReadWords(B.CreateFreeze(Ints)), Ty);
  }

  Type *IntTy = B.getIntNTy(Bits);
  Value *Padded = B.CreateZExt(B.CreateBitOrPointerCast(V, IntTy),
                               B.getIntNTy(NumWords * 32));
  return B.CreateBitOrPointerCast(B.CreateTrunc(ReadWords(Padded), IntTy), Ty);
}

static bool isSelectable(Type *Ty, const DataLayout &DL) {
  if (!Ty->isIntOrPtrTy() && !Ty->isFloatingPointTy())
    return false;
  uint64_t Bits = DL.getTypeSizeInBits(Ty);
  return Bits == 32 || Bits == 64;
}

bool AMDGPU::lowerReadAnyLane(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::amdgcn_readanylane ||
        isSelectable(Call->getType(), F.getDataLayout()))
      continue;
    Call->replaceAllUsesWith(WordReader(*Call).read(Call->getArgOperand(0)));
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}
