//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUPerLaneBuffers.h"
#include "AMDGPUInstrInfo.h"
#include "GCNSubtarget.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static constexpr unsigned DescriptorBits = 128;
/// The place of ADD_TID_ENABLE in a descriptor.
static constexpr unsigned AddTidBit = 119;

static bool hasAddTidBit(const GCNSubtarget &ST) {
  return !ST.has45BitNumRecordsBufferResource();
}

/// Return true if \p V itself, and not a value that it copies, has the bit
/// clear.
static bool clearsAddTid(const Value *V, const DataLayout &DL) {
  if (isa<UndefValue>(V))
    return true;
  const Value *LastWord;
  if (match(V, m_Intrinsic<Intrinsic::amdgcn_make_buffer_rsrc>(
                   m_Value(), m_Value(), m_Value(), m_Value(LastWord))))
    return computeKnownBits(LastWord, DL).Zero[AddTidBit % 32];

  Type *Ty = V->getType();
  if (!Ty->getScalarType()->isIntOrPtrTy())
    return false;
  unsigned EltBits = DL.getTypeSizeInBits(Ty->getScalarType());
  APInt Elt =
      APInt::getOneBitSet(DescriptorBits / EltBits, AddTidBit / EltBits);
  return computeKnownBits(V, Elt, DL).Zero[AddTidBit % EltBits];
}

/// Return true if \p I has the bits of its first operand.
static bool copiesDescriptor(const Instruction &I) {
  return (isa<BitCastInst, IntToPtrInst, PtrToIntInst, FreezeInst>(I) ||
          match(&I, m_Intrinsic<Intrinsic::amdgcn_readfirstlane>()) ||
          match(&I, m_Intrinsic<Intrinsic::amdgcn_readanylane>())) &&
         I.getDataLayout().getTypeSizeInBits(I.getOperand(0)->getType()) ==
             TypeSize::getFixed(DescriptorBits);
}

static bool isAddTidClear(const Value *Descriptor, const DataLayout &DL) {
  constexpr unsigned MaxValues = 64;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(Descriptor);
  for (unsigned Idx = 0; Idx != Sources.size(); ++Idx) {
    if (Idx == MaxValues)
      return false;
    const Value *V = Sources[Idx];
    const auto *I = dyn_cast<Instruction>(V);
    if (const auto *Phi = dyn_cast<PHINode>(V)) {
      Sources.insert_range(Phi->operand_values());
    } else if (const auto *Select = dyn_cast<SelectInst>(V)) {
      Sources.insert(Select->getTrueValue());
      Sources.insert(Select->getFalseValue());
    } else if (I && copiesDescriptor(*I)) {
      Sources.insert(I->getOperand(0));
    } else if (!clearsAddTid(V, DL)) {
      return false;
    }
  }
  return true;
}

/// Return true if \p IID takes a buffer descriptor, and is not divergent for
/// another reason, as atomics are.
static bool isBufferIntrinsic(unsigned IID) {
  const AMDGPU::RsrcIntrinsic *Info = AMDGPU::lookupRsrcIntrinsic(IID);
  return Info && !Info->IsImage && !AMDGPU::isIntrinsicSourceOfDivergence(IID);
}

/// Return the descriptor of \p I, if that is a load which heeds the bit. A load
/// through a buffer fat pointer does not count, as AMDGPUUsage forbids the bit
/// there.
static const Value *getLoadedBuffer(const Instruction &I) {
  const auto *II = dyn_cast<IntrinsicInst>(&I);
  if (!II || II->getType()->isVoidTy() ||
      !isBufferIntrinsic(II->getIntrinsicID()))
    return nullptr;
  // Scalar buffer loads ignore the bit.
  if (II->getIntrinsicID() == Intrinsic::amdgcn_s_buffer_load)
    return nullptr;
  return II->getArgOperand(
      AMDGPU::lookupRsrcIntrinsic(II->getIntrinsicID())->RsrcArg);
}

bool AMDGPU::isBufferLoadWithoutAddTid(const Instruction &I) {
  const Value *Descriptor = getLoadedBuffer(I);
  return Descriptor && (I.hasMetadata("amdgpu.no.add.tid") ||
                        isAddTidClear(Descriptor, I.getDataLayout()));
}

bool AMDGPU::isPerLaneBufferLoad(const Instruction &I, const GCNSubtarget &ST) {
  return hasAddTidBit(ST) && getLoadedBuffer(I) &&
         !isBufferLoadWithoutAddTid(I);
}

/// Scalar buffer loads, and the buffer instructions that are selected for
/// global and private memory, have other address spaces.
static bool mayAddTid(const MachineMemOperand *MMO) {
  return MMO->isLoad() && MMO->getAddrSpace() == AMDGPUAS::BUFFER_RESOURCE &&
         !(MMO->getFlags() & MONoAddTid);
}

bool AMDGPU::isPerLaneBufferLoad(const SDNode &N, const GCNSubtarget &ST) {
  const auto *Mem = dyn_cast<MemIntrinsicSDNode>(&N);
  if (!Mem || !hasAddTidBit(ST) || N.isMachineOpcode() ||
      N.getOpcode() == ISD::INTRINSIC_VOID)
    return false;
  // Images share the address space, and stay intrinsics until selection.
  if (N.getOpcode() == ISD::INTRINSIC_W_CHAIN &&
      !isBufferIntrinsic(N.getConstantOperandVal(1)))
    return false;
  return any_of(Mem->memoperands(), mayAddTid);
}

bool AMDGPU::isPerLaneBufferLoad(const MachineInstr &MI,
                                 const GCNSubtarget &ST) {
  if (!hasAddTidBit(ST) || !MI.mayLoad())
    return false;
  switch (MI.getOpcode()) {
  case AMDGPU::G_AMDGPU_BUFFER_LOAD:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_FORMAT:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_FORMAT_D16:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_FORMAT_TFE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_SBYTE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_SBYTE_TFE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_SSHORT:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_SSHORT_TFE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_TFE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_UBYTE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_UBYTE_TFE:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_USHORT:
  case AMDGPU::G_AMDGPU_BUFFER_LOAD_USHORT_TFE:
  case AMDGPU::G_AMDGPU_TBUFFER_LOAD_FORMAT:
  case AMDGPU::G_AMDGPU_TBUFFER_LOAD_FORMAT_D16:
    break;
  default:
    const auto *GI = dyn_cast<GIntrinsic>(&MI);
    if (!SIInstrInfo::isMUBUF(MI) && !SIInstrInfo::isMTBUF(MI) &&
        !(GI && isBufferIntrinsic(GI->getIntrinsicID())))
      return false;
  }
  return MI.memoperands_empty() || any_of(MI.memoperands(), mayAddTid);
}
