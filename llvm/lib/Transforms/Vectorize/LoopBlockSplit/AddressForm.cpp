//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AddressForm.h"
#include "LoopBody.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::blocksplit;
using namespace llvm::PatternMatch;

static constexpr unsigned MaxDepth = 6;
/// The most bits of a factor, and of a value that is bounded by its type alone.
static constexpr unsigned MaxScaleBits = 24, MaxSmallBits = 17;

namespace {
class AddressParser {
public:
  AddressParser(AddressForm &Form, const LoopBody &Body,
                const BlockIndices &Indices, ScalarEvolution &SE)
      : Form(Form), Body(Body), Indices(Indices), SE(SE) {}

  /// Adds \p Scale times \p V, which is extended as \p IsSigned says.
  void add(Value *V, bool IsSigned, int64_t Scale, unsigned Depth);

private:
  bool addOperands(Instruction &I, bool IsSigned, int64_t Scale,
                   unsigned Depth);
  bool findSteps(Value *V, VaryingTerm &Term, unsigned Depth);

  bool isFullWidth(const Value *V) const {
    return V->getType() == Indices.Ty || V->getType()->isPointerTy();
  }
  /// Makes sure that the value of \p Term so far fits in \p Bits.
  void limitCounter(const VaryingTerm &Term, unsigned Bits) {
    if (none_of(Term.Steps, [&](const VaryingTerm::Step &S) {
          return S.IsRemainder && S.Divisor.Constant &&
                 isUIntN(Bits, S.Divisor.Constant - 1);
        }))
      Form.CounterBits = std::min(Form.CounterBits, Bits);
  }

  AddressForm &Form;
  const LoopBody &Body;
  const BlockIndices &Indices;
  ScalarEvolution &SE;
};
} // namespace

static bool isSmallScale(int64_t Scale) { return isIntN(MaxScaleBits, Scale); }

static void appendSteps(const BlockIndex &Index, VaryingTerm &Term) {
  if (Index.Period)
    Term.Steps.push_back({Index.Period, true});
  if (!Index.Size.isOne())
    Term.Steps.push_back({Index.Size, false});
}

/// Finds the divisions and remainders that make \p V from the counter. No
/// value on the way is negative or greater than the counter.
bool AddressParser::findSteps(Value *V, VaryingTerm &Term, unsigned Depth) {
  if (const BlockIndex *Index = Indices.lookup(V)) {
    if (Index->isCounter())
      limitCounter(Term, V->getType()->getIntegerBitWidth());
    appendSteps(*Index, Term);
    return Index->Scale == 1;
  }
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Depth || !I->getType()->isIntegerTy() ||
      I->getType()->getIntegerBitWidth() > Indices.Ty->getBitWidth())
    return false;

  BlockSize Divisor = getDivisor(*I, Body);
  bool IsWideTrunc =
      isa<TruncInst>(I) && I->getType()->getIntegerBitWidth() >= 32;
  if ((!Divisor && !IsWideTrunc && !isa<ZExtInst, SExtInst>(I)) ||
      !findSteps(I->getOperand(0), Term, Depth - 1))
    return false;
  limitCounter(Term, IsWideTrunc ? I->getType()->getIntegerBitWidth()
                                 : getNonNegativeBits(*I));
  if (Divisor)
    Term.Steps.push_back({Divisor, I->getOpcode() == Instruction::URem ||
                                       I->getOpcode() == Instruction::SRem});
  return true;
}

bool AddressParser::addOperands(Instruction &I, bool IsSigned, int64_t Scale,
                                unsigned Depth) {
  if (auto *GEP = dyn_cast<GEPOperator>(&I)) {
    unsigned Bits = Indices.Ty->getBitWidth();
    SmallMapVector<Value *, APInt, 4> Variables;
    APInt Constant(Bits, 0);
    if (!GEP->collectOffset(SE.getDataLayout(), Bits, Variables, Constant) ||
        !Constant.isSignedIntN(32) || any_of(Variables, [&](const auto &Entry) {
          return !Entry.second.isSignedIntN(MaxScaleBits) ||
                 Entry.first->getType()->getIntegerBitWidth() > Bits;
        }))
      return false;
    add(GEP->getPointerOperand(), true, 1, Depth);
    for (const auto &[Index, Factor] : Variables)
      add(Index, true, Factor.getSExtValue(), Depth);
    Form.Offset += Constant.getSExtValue();
    return true;
  }

  Value *X, *Y;
  if (match(&I, m_ZExt(m_Value(X)))) {
    add(X, I.hasNonNeg() && match(X, m_NSWAddLike(m_Value(), m_Value())), Scale,
        Depth);
    return true;
  }
  if (match(&I, m_SExt(m_Value(X))) && (IsSigned || isFullWidth(&I))) {
    add(X, true, Scale, Depth);
    return true;
  }

  // An extension distributes over arithmetic that does not wrap.
  if (isa<OverflowingBinaryOperator>(I) && !isFullWidth(&I) &&
      !(IsSigned ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
    return false;
  if (match(&I, m_AddLike(m_Value(X), m_Value(Y))) ||
      match(&I, m_Sub(m_Value(X), m_Value(Y)))) {
    add(X, IsSigned, Scale, Depth);
    add(Y, IsSigned, I.getOpcode() == Instruction::Sub ? -Scale : Scale, Depth);
    return true;
  }
  const APInt *C;
  int64_t Factor;
  if (match(&I, m_Mul(m_Value(X), m_APInt(C))) &&
      C->isSignedIntN(MaxScaleBits) &&
      (C->isNonNegative() || IsSigned || isFullWidth(&I)))
    Factor = C->getSExtValue();
  else if (match(&I, m_Shl(m_Value(X), m_APInt(C))) && C->ult(MaxScaleBits))
    Factor = int64_t(1) << C->getZExtValue();
  else
    return false;
  if (!isSmallScale(Scale * Factor))
    return false;
  add(X, IsSigned, Scale * Factor, Depth);
  return true;
}

void AddressParser::add(Value *V, bool IsSigned, int64_t Scale,
                        unsigned Depth) {
  IsSigned |= isFullWidth(V);
  if (auto *C = dyn_cast<ConstantInt>(V); C && C->getValue().isSignedIntN(32)) {
    Form.Offset += Scale * (IsSigned ? C->getSExtValue() : C->getZExtValue());
    return;
  }
  if (Body.isInvariant(V)) {
    // Fields of one object should have one base.
    auto *GEP = dyn_cast<GetElementPtrInst>(V);
    if (!GEP || !Depth || !GEP->hasAllConstantIndices() ||
        !addOperands(*GEP, IsSigned, Scale, Depth - 1))
      Form.Invariant.push_back({V, IsSigned, Scale});
    return;
  }

  VaryingTerm Term;
  Term.Kind = VaryingTerm::Counter;
  Term.V = V;
  Term.Scale = Scale;
  const BlockIndex *Index = Indices.lookup(V);
  const Induction *IV = Body.getInduction(V);
  if (Index && Index->Scale != 1 && isSmallScale(Scale * Index->Scale) &&
      (!IsSigned || isFullWidth(V))) {
    appendSteps(*Index, Term);
    Term.Scale *= Index->Scale;
    Form.Offset += Scale * Index->Offset;
  } else if (findSteps(V, Term, Depth)) {
    limitCounter(Term, V->getType()->getIntegerBitWidth() - IsSigned);
  } else if (IV && isFullWidth(V) && isSmallScale(Scale * IV->Step)) {
    Form.Invariant.push_back({V, IsSigned, Scale});
    Term.Scale *= IV->Step;
    Form.StartScale -= Term.Scale;
  } else if (Depth &&
             addOperands(*cast<Instruction>(V), IsSigned, Scale, Depth - 1)) {
    return;
  } else {
    Term.Kind = VaryingTerm::Unknown;
    if (V->getType()->isIntegerTy()) {
      const SCEV *S = SE.getSCEV(V);
      ConstantRange Range = IsSigned ? SE.getSignedRange(S).signExtend(128)
                                     : SE.getUnsignedRange(S).zeroExtend(128);
      if (!Range.isEmptySet() && Range.getMinSignedBits() <= MaxSmallBits) {
        Term.Kind = VaryingTerm::Small;
        Term.Min = Range.getSignedMin().getSExtValue();
        Term.Max = Range.getSignedMax().getSExtValue();
      }
    }
  }
  Form.Varying.push_back(std::move(Term));
}

AddressForm::AddressForm(Value *Ptr, const LoopBody &Body,
                         const BlockIndices &Indices, ScalarEvolution &SE)
    : CounterBits(Indices.CounterBits) {
  if (Ptr->getType()->getPointerAddressSpace() == 0) {
    AddressParser(*this, Body, Indices, SE).add(Ptr, true, 1, MaxDepth);

    // Keep the range of the terms below an eighth of the address space.
    unsigned Room = Indices.Ty->getBitWidth() - 4;
    uint64_t Slope = 1, Spread = std::abs(Offset);
    for (const VaryingTerm &Term : Varying) {
      if (Term.Kind == VaryingTerm::Counter)
        Slope += std::abs(Term.Scale);
      Spread += std::abs(Term.Scale) * (Term.Max - Term.Min);
    }
    if (Log2_64_Ceil(Slope) < Room && isUIntN(Room, Spread)) {
      CounterBits = std::min(CounterBits, Room - Log2_64_Ceil(Slope));
      return;
    }
  }
  Invariant.clear();
  StartScale = Offset = 0;
  Varying.assign(1, VaryingTerm());
  Varying[0].V = Ptr;
  Varying[0].Scale = 1;
}

bool AddressForm::isBounded() const {
  return none_of(Varying, [](const VaryingTerm &Term) {
    return Term.Kind == VaryingTerm::Unknown;
  });
}
