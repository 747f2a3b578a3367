//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Operation.h"
#include "RunStatus.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::wavecheck;

static void poisonUnless(WaveValue &Value, LaneSet Lanes,
                         function_ref<bool(const APInt &)> Holds) {
  for (unsigned Lane : Value.distinct(Lanes)) {
    for (Scalar &S : Value[Lane]) {
      if (!Holds(S.Bits))
        S.weaken(Trust::Poison);
      else if (S.State == Trust::Frozen)
        S.weaken(Trust::Arbitrary);
    }
  }
}

static void requireNonNull(WaveValue &Value, LaneSet Lanes) {
  poisonUnless(Value, Lanes, [](const APInt &P) { return !P.isZero(); });
}

static void requireAlignment(WaveValue &Value, LaneSet Lanes, Align A) {
  poisonUnless(Value, Lanes, [&](const APInt &P) { return P.isAligned(A); });
}

static void requireWellDefined(const WaveValue &Value, LaneSet Lanes,
                               RunStatus &Status) {
  // An arbitrary value may have undef bits, and then anything may follow.
  // But programs pass such values on, from padding or unwritten local memory.
  for (unsigned Lane : Value.distinct(Lanes))
    for (const Scalar &S : Value[Lane])
      if (S.State > Trust::Arbitrary ||
          (S.State == Trust::Arbitrary && Status.openResult() != Trust::Exact))
        Status.relyOn(S, "a noundef value");
}

static void excludeClasses(Type *Ty, WaveValue &Value, LaneSet Lanes,
                           FPClassTest Classes) {
  if (Classes == fcNone || !Ty->isFPOrFPVectorTy())
    return;
  poisonUnless(Value, Lanes, [&](const APInt &Bits) {
    APFloat X(Ty->getScalarType()->getFltSemantics(), Bits);
    return !(X.classify() & Classes);
  });
}

void wavecheck::applyAttributes(AttributeSet Attributes, Type *Ty,
                                WaveValue &Value, LaneSet Lanes,
                                RunStatus &Status) {
  if (!Attributes.hasAttributes())
    return;
  if (Attribute Range = Attributes.getAttribute(Attribute::Range);
      Range.isValid())
    poisonUnless(Value, Lanes,
                 [&](const APInt &N) { return Range.getRange().contains(N); });
  if (Attributes.hasAttribute(Attribute::NonNull))
    requireNonNull(Value, Lanes);
  if (MaybeAlign Alignment = Attributes.getAlignment())
    requireAlignment(Value, Lanes, *Alignment);
  excludeClasses(Ty, Value, Lanes, Attributes.getNoFPClass());
  if (Attributes.hasAttribute(Attribute::NoUndef))
    requireWellDefined(Value, Lanes, Status);
}

void wavecheck::applyCallAttributes(const Instruction &I,
                                    MutableArrayRef<const WaveValue *> Operands,
                                    SmallVectorImpl<WaveValue> &Copies,
                                    LaneSet Lanes, RunStatus &Status) {
  const auto *Call = dyn_cast<CallInst>(&I);
  uint64_t Before = Status.HeldBytes;
  for (unsigned N = 0; Call && N != Call->arg_size(); ++N) {
    AttributeSet Set = Call->getParamAttributes(N);
    if (!Set.hasAttributes() ||
        !Status.hold(Operands[N]->bytesPerLane() * MaxLanes))
      continue;
    Copies.reserve(Call->arg_size());
    Operands[N] = &Copies.emplace_back(*Operands[N]);
    applyAttributes(Set, Call->getArgOperand(N)->getType(), Copies.back(),
                    Lanes, Status);
  }
  Status.HeldBytes = Before;
}

void wavecheck::applyAnnotations(const Instruction &I, WaveValue &Value,
                                 LaneSet Lanes, RunStatus &Status) {
  if (isa<FPMathOperator>(I))
    excludeClasses(I.getType(), Value, Lanes,
                   (I.hasNoNaNs() ? fcNan : fcNone) |
                       (I.hasNoInfs() ? fcInf : fcNone));
  if (!isa<LoadInst, CallInst>(I))
    return;

  if (const MDNode *Ranges = I.getMetadata(LLVMContext::MD_range)) {
    auto Bound = [&](unsigned Index) {
      return mdconst::extract<ConstantInt>(Ranges->getOperand(Index))
          ->getValue();
    };
    poisonUnless(Value, Lanes, [&](const APInt &N) {
      for (unsigned R = 0; R != Ranges->getNumOperands(); R += 2)
        if (ConstantRange(Bound(R), Bound(R + 1)).contains(N))
          return true;
      return false;
    });
  }
  if (I.hasMetadata(LLVMContext::MD_nonnull))
    requireNonNull(Value, Lanes);
  if (const MDNode *Node = I.getMetadata(LLVMContext::MD_align))
    requireAlignment(
        Value, Lanes,
        mdconst::extract<ConstantInt>(Node->getOperand(0))->getAlignValue());
  if (const auto *Call = dyn_cast<CallInst>(&I))
    applyAttributes(Call->getAttributes().getRetAttrs(), I.getType(), Value,
                    Lanes, Status);
  if (I.hasMetadata(LLVMContext::MD_noundef))
    requireWellDefined(Value, Lanes, Status);
}

void wavecheck::executeAssume(const Operation &Op) {
  for (unsigned Lane : Op.Active) {
    if (Op.Status.relyOn(Op.in(0, Lane), "an assumption") &&
        Op.in(0, Lane).Bits.isZero())
      return Op.Status.undefined("an assumption is false");

    for (const auto &Bundle : cast<CallBase>(Op.Inst).bundle_op_infos()) {
      StringRef Tag = Bundle.Tag->getKey();
      if (Tag == "ignore")
        continue;
      if (Tag != "nonnull" && Tag != "align")
        return Op.Status.unsupported("assumption \"" + Tag + "\"");
      auto Operand = [&](unsigned Index) -> uint64_t {
        if (Bundle.Begin + Index >= Bundle.End)
          return 0;
        const Scalar &S = Op.in(Bundle.Begin + Index, Lane);
        Op.Status.relyOn(S, "an assumption");
        return S.Bits.sextOrTrunc(64).getZExtValue();
      };
      bool Holds = Tag == "nonnull"
                       ? Operand(0) != 0
                       : !isPowerOf2_64(Operand(1)) ||
                             (Operand(0) - Operand(2)) % Operand(1) == 0;
      if (!Holds)
        return Op.Status.undefined("an assumption is false");
    }
  }
}
