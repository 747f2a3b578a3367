//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUAssumedGroupSize.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::AMDGPU;
using namespace llvm::PatternMatch;

/// If \p V loads the length of a whole work-group, return in which dimension.
static std::optional<unsigned> getLoadedDimension(const Value *V) {
  // The three lengths are consecutive 16-bit fields, at these offsets.
  constexpr int64_t InDispatchPacket = 4, InImplicitArgs = 12;

  const auto *Load = dyn_cast<LoadInst>(V);
  if (!Load || !Load->isSimple() || !Load->getType()->isIntegerTy(16))
    return std::nullopt;
  int64_t Offset;
  const Value *Base = GetPointerBaseWithConstantOffset(
      Load->getPointerOperand(), Offset, Load->getDataLayout());
  if (match(Base, m_Intrinsic<Intrinsic::amdgcn_dispatch_ptr>()))
    Offset -= InDispatchPacket;
  else if (match(Base, m_Intrinsic<Intrinsic::amdgcn_implicitarg_ptr>()) &&
           getAMDHSACodeObjectVersion(*Load->getModule()) >= AMDHSA_COV5)
    Offset -= InImplicitArgs;
  else
    return std::nullopt;
  if (!is_contained({0, 2, 4}, Offset))
    return std::nullopt;
  return Offset / 2;
}

PreservedAnalyses AMDGPUAssumedGroupSizePass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  if (!isKernel(F.getCallingConv()) ||
      F.getParent()->getTargetTriple().getOS() != Triple::AMDHSA)
    return PreservedAnalyses::all();

  SmallVector<unsigned> Size =
      getIntegerVecAttribute(F, AssumedGroupSizeAttr, 3, 0);
  bool Changed = false;
  // An assumption that a launch need not reach says nothing about that launch.
  for (Instruction &I : F.getEntryBlock()) {
    Value *V;
    uint64_t Length;
    if (match(&I, m_Intrinsic<Intrinsic::assume>(m_SpecificICmp(
                      ICmpInst::ICMP_EQ, m_ZExtOrSelf(m_Value(V)),
                      m_ConstantInt(Length))))) {
      std::optional<unsigned> Dim = getLoadedDimension(V);
      if (Dim && !Size[*Dim] && Length &&
          Length <= IsaInfo::getMaxFlatWorkGroupSize()) {
        Size[*Dim] = Length;
        Changed = true;
      }
    }
    if (!isGuaranteedToTransferExecutionToSuccessor(&I))
      break;
  }
  if (!Changed)
    return PreservedAnalyses::all();

  F.addFnAttr(AssumedGroupSizeAttr,
              formatv("{0},{1},{2}", Size[0], Size[1], Size[2]).str());
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
