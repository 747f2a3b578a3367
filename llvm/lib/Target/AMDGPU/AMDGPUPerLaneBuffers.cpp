//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUPerLaneBuffers.h"
#include "AMDGPUInstrInfo.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// The place of ADD_TID_ENABLE in a descriptor.
static constexpr unsigned AddTidWord = 3;
static constexpr unsigned AddTidBit = 23;

/// Return true if \p V itself, and not a value that it copies, may set the bit.
static bool setsAddTid(Value *V, const DataLayout &DL) {
  Value *Word;
  if (match(V, m_Intrinsic<Intrinsic::amdgcn_make_buffer_rsrc>(
                   m_Value(), m_Value(), m_Value(), m_Value(Word))))
    return !computeKnownBits(Word, DL).Zero[AddTidBit];

  Type *Ty = V->getType();
  if (Ty->isIntegerTy(128))
    return computeKnownBits(V, DL).One[AddTidWord * 32 + AddTidBit];
  if (!Ty->isVectorTy() || !Ty->isIntOrIntVectorTy(32))
    return false;
  Word = findScalarElement(V, AddTidWord);
  return Word && computeKnownBits(Word, DL).One[AddTidBit];
}

static bool mayHaveAddTid(Value *Descriptor, const DataLayout &DL) {
  SmallSetVector<Value *, 8> Sources;
  Sources.insert(Descriptor);
  for (unsigned Idx = 0; Idx != Sources.size(); ++Idx) {
    Value *V = Sources[Idx];
    if (setsAddTid(V, DL))
      return true;
    if (auto *Phi = dyn_cast<PHINode>(V)) {
      Sources.insert_range(Phi->operand_values());
    } else if (auto *Select = dyn_cast<SelectInst>(V)) {
      Sources.insert(Select->getTrueValue());
      Sources.insert(Select->getFalseValue());
    } else if (isa<CastInst, ConstantExpr, FreezeInst, GetElementPtrInst>(V) ||
               match(V, m_Intrinsic<Intrinsic::amdgcn_readfirstlane>()) ||
               match(V, m_Intrinsic<Intrinsic::amdgcn_readanylane>())) {
      Sources.insert(cast<User>(V)->getOperand(0));
    }
  }
  return false;
}

/// Return the descriptor of \p I, if that is a load which heeds the bit.
static Value *getLoadedBuffer(const Instruction &I) {
  // Scalar buffer loads ignore it, and count as not accessing memory.
  const auto *II = dyn_cast<IntrinsicInst>(&I);
  if (!II || II->getType()->isVoidTy() || II->doesNotAccessMemory() ||
      AMDGPU::isIntrinsicSourceOfDivergence(II->getIntrinsicID()))
    return nullptr;
  const auto *Info = AMDGPU::lookupRsrcIntrinsic(II->getIntrinsicID());
  return Info && !Info->IsImage ? II->getArgOperand(Info->RsrcArg) : nullptr;
}

bool AMDGPU::isPerLaneBufferLoad(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    unsigned AS = Load->getPointerAddressSpace();
    return (AS == AMDGPUAS::BUFFER_FAT_POINTER ||
            AS == AMDGPUAS::BUFFER_STRIDED_POINTER) &&
           mayHaveAddTid(Load->getOperand(0), I.getDataLayout());
  }

  Value *Descriptor = getLoadedBuffer(I);
  return Descriptor && mayHaveAddTid(Descriptor, I.getDataLayout());
}

bool AMDGPU::isUnknownBufferLoad(const Instruction &I) {
  Value *Descriptor = getLoadedBuffer(I);
  return Descriptor && !isa<Constant>(Descriptor) &&
         !match(Descriptor, m_Intrinsic<Intrinsic::amdgcn_make_buffer_rsrc>());
}
