//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the value of a ballot says about its condition.
///
/// A lane's own bit in a ballot is its own condition. So the condition is known
/// in a lane whenever its bit is, whatever the other lanes do.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUTargetTransformInfo.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Return the condition whose value in each lane \p II gathers, if it does.
static std::optional<ImpliedCompare> getCondition(const IntrinsicInst &II) {
  Intrinsic::ID IID = II.getIntrinsicID();
  if (IID == Intrinsic::amdgcn_ballot)
    return ImpliedCompare{CmpInst::ICMP_EQ, II.getArgOperand(0),
                          ConstantInt::getTrue(II.getContext())};
  if (IID != Intrinsic::amdgcn_icmp && IID != Intrinsic::amdgcn_fcmp)
    return std::nullopt;

  // The verifier accepts any number as the predicate.
  uint64_t Code = cast<ConstantInt>(II.getArgOperand(2))->getZExtValue();
  if (Code > CmpInst::LAST_ICMP_PREDICATE)
    return std::nullopt;
  auto Pred = static_cast<CmpInst::Predicate>(Code);
  bool IsValid = IID == Intrinsic::amdgcn_icmp ? CmpInst::isIntPredicate(Pred)
                                               : CmpInst::isFPPredicate(Pred);
  if (!IsValid || II.getArgOperand(0)->getType()->isVectorTy())
    return std::nullopt;
  return ImpliedCompare{Pred, II.getArgOperand(0), II.getArgOperand(1)};
}

/// Return true if \p II gives the lanes that execute it. The bit of the current
/// lane is then set, no matter where and with which others it executed \p II.
static bool readsActiveLanes(const IntrinsicInst &II, unsigned WaveSize) {
  if (II.getIntrinsicID() == Intrinsic::read_register) {
    const auto *Register =
        cast<MDNode>(cast<MetadataAsValue>(II.getArgOperand(0))->getMetadata());
    StringRef Name = cast<MDString>(Register->getOperand(0))->getString();
    return Name == "exec" || (Name == "exec_lo" && WaveSize == 32);
  }

  std::optional<ImpliedCompare> Cond = getCondition(II);
  const APInt *L, *R;
  return Cond && match(Cond->LHS, m_APInt(L)) && match(Cond->RHS, m_APInt(R)) &&
         ICmpInst::compare(*L, *R, Cond->Pred);
}

/// Return the bit of the current lane in \p Mask, if that is known.
static std::optional<bool> getOwnBit(const Value &Mask, unsigned WaveSize) {
  if (const auto *C = dyn_cast<ConstantInt>(&Mask)) {
    if (C->isZero())
      return false;
    if (C->getValue().countr_one() >= WaveSize)
      return true;
  } else if (const auto *II = dyn_cast<IntrinsicInst>(&Mask)) {
    if (II->getType()->getScalarSizeInBits() >= WaveSize &&
        readsActiveLanes(*II, WaveSize))
      return true;
  }
  return std::nullopt;
}

std::optional<ImpliedCompare>
GCNTTIImpl::getCompareImpliedByResult(const IntrinsicInst &Vote,
                                      const Value &Result) const {
  // A narrower ballot has no bit for some lanes.
  unsigned WaveSize = ST->isWaveSizeKnown() ? ST->getWavefrontSize() : 64;
  std::optional<ImpliedCompare> Cond = getCondition(Vote);
  if (!Cond || Vote.getType()->getScalarSizeInBits() < WaveSize)
    return std::nullopt;

  std::optional<bool> Bit = getOwnBit(Result, WaveSize);
  if (!Bit)
    return std::nullopt;
  if (!*Bit)
    Cond->Pred = CmpInst::getInversePredicate(Cond->Pred);
  return Cond;
}
