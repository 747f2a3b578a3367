//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockIndex.h"
#include "LoopBody.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::blocksplit;
using namespace llvm::PatternMatch;

/// The logarithm of the largest constant size. A mask that keeps more bits of
/// the counter stands for a conversion to `int`, not for a remainder.
static constexpr unsigned MaxSizeBits = 28;

static bool isDivision(const Instruction &I) {
  return I.isIntDivRem() || I.getOpcode() == Instruction::LShr ||
         I.getOpcode() == Instruction::AShr;
}

static BlockSize getShiftSize(Value *Amount, unsigned Bits) {
  BlockSize Size;
  Size.Variable = Amount;
  match(Amount, m_ZExt(m_Value(Size.Variable)));
  Size.ShiftedBits = Bits;
  return Size;
}

BlockSize blocksplit::getDivisor(const Instruction &I, const LoopBody &Body) {
  if (!isDivision(I) || !I.getType()->isIntegerTy() ||
      !Body.isInvariant(I.getOperand(1)))
    return {};
  Value *Divisor = I.getOperand(1);
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (const APInt *C; match(Divisor, m_APInt(C))) {
    if (I.isShift())
      return C->ule(std::min(MaxSizeBits, Bits - 1))
                 ? BlockSize(uint64_t(1) << C->getZExtValue())
                 : BlockSize();
    return C->isStrictlyPositive() && C->ule(1 << MaxSizeBits)
               ? BlockSize(C->getZExtValue())
               : BlockSize();
  }
  if (I.isShift())
    return getShiftSize(Divisor, Bits);
  // Both extensions keep a positive value.
  BlockSize Size;
  if (!match(Divisor, m_ZExtOrSExt(m_Value(Size.Variable))) ||
      Size.Variable->getType()->getIntegerBitWidth() < 32)
    Size.Variable = Divisor;
  return Size;
}

unsigned blocksplit::getNonNegativeBits(const Instruction &I) {
  bool IsSigned =
      is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode()) ||
      I.getOpcode() == Instruction::AShr || isa<SExtInst>(I);
  return I.getOperand(0)->getType()->getIntegerBitWidth() - IsSigned;
}

static const SCEVAddRecExpr *getUnitRecurrence(Value *V, const Loop &L,
                                               ScalarEvolution &SE) {
  if (!V->getType()->isIntegerTy())
    return nullptr;
  const auto *AR = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V));
  return AR && AR->getLoop() == &L && AR->getStepRecurrence(SE)->isOne()
             ? AR
             : nullptr;
}

const SCEVAddRecExpr *BlockIndices::findCounter(Loop &L, ScalarEvolution &SE) {
  unsigned MaxBits = L.getHeader()->getDataLayout().getIndexSizeInBits(0);
  if (MaxBits != 32 && MaxBits != 64)
    return nullptr;
  const SCEVAddRecExpr *Masked = nullptr;
  for (BasicBlock *BB : L.blocks()) {
    for (Instruction &I : *BB) {
      if ((!isDivision(I) && I.getOpcode() != Instruction::And) ||
          I.getType()->getScalarSizeInBits() > MaxBits)
        continue;
      Value *Operand;
      match(I.getOperand(0), m_ZExtOrSExtOrSelf(m_Value(Operand)));
      const SCEVAddRecExpr *AR = getUnitRecurrence(Operand, L, SE);
      if (AR && isDivision(I))
        return AR;
      if (!Masked)
        Masked = AR;
    }
  }
  return Masked;
}

BlockIndices::BlockIndices(const LoopBody &Body, const SCEVAddRecExpr *Counter,
                           ScalarEvolution &SE)
    : Body(Body), SE(SE) {
  Ty = SE.getDataLayout().getIndexType(SE.getContext(), 0);
  // This leaves room to add a size to the counter.
  CounterBits = Ty->getBitWidth() - 2;

  // An `int` counter has usually been widened, and is truncated for division.
  Start = SE.getNoopOrZeroExtend(Counter->getStart(), Ty);
  for (const Induction &IV : Body.Inductions) {
    const SCEVAddRecExpr *AR = getUnitRecurrence(IV.Phi, Body.L, SE);
    if (AR && AR->getType() == Ty &&
        SE.getTruncateOrNoop(AR->getStart(), Counter->getType()) ==
            Counter->getStart()) {
      Phi = IV.Phi;
      Start = AR->getStart();
      break;
    }
  }

  StartMultiple = SE.getConstantMultiple(Start).getZExtValue();
  if (const auto *MaxCount =
          dyn_cast<SCEVConstant>(SE.getConstantMaxBackedgeTakenCount(&Body.L)))
    MaxCounter = SaturatingAdd(SE.getUnsignedRangeMax(Start).getZExtValue(),
                               MaxCount->getAPInt().getLimitedValue());

  SmallVector<Instruction *> Found;
  for (BasicBlock *BB : Body.Blocks) {
    for (Instruction &I : *BB) {
      if (std::optional<BlockIndex> Index = analyze(I)) {
        Indices[&I] = *Index;
        Found.push_back(&I);
      }
    }
  }

  auto AddSize = [&](const BlockSize &Size) {
    if (Size && !Size.isOne() && !is_contained(Sizes, Size))
      Sizes.push_back(Size);
  };
  for (Instruction *I : Found) {
    // A shift that only feeds a mask is no index of the program's.
    const BlockIndex &Index = Indices[I];
    if (Index.Size.Constant && !Index.Period &&
        all_of(I->users(), [&](User *U) { return lookup(U); }))
      continue;
    AddSize(Index.Size);
    AddSize(Index.Period);
  }
}

bool BlockIndices::isCounter(const Value *V) const {
  const BlockIndex *Index = lookup(V);
  return Index && Index->isCounter();
}

void BlockIndices::limitCounter(unsigned Bits) {
  CounterBits = std::min(CounterBits, Bits);
}

std::optional<BlockIndex> BlockIndices::analyze(Instruction &I) {
  if (!I.getType()->isIntegerTy() ||
      I.getType()->getIntegerBitWidth() > Ty->getBitWidth())
    return std::nullopt;

  BlockIndex Index;
  if (isa<TruncInst>(I) && I.getType()->isIntegerTy(1)) {
    Index.Period = BlockSize(2);
    return isCounter(I.getOperand(0)) ? std::optional(Index) : std::nullopt;
  }

  if (isa<PHINode, TruncInst>(I) || I.getOpcode() == Instruction::Add) {
    const SCEVAddRecExpr *AR = getUnitRecurrence(&I, Body.L, SE);
    if (AR && AR->getStart() == SE.getTruncateOrNoop(Start, I.getType()))
      return Index;
    return std::nullopt;
  }

  if (isa<ZExtInst, SExtInst>(I)) {
    const BlockIndex *Narrow = lookup(I.getOperand(0));
    if (!Narrow || (isa<SExtInst>(I) && Narrow->Scale != 1))
      return std::nullopt;
    unsigned Bits = getNonNegativeBits(I);
    if (uint64_t Period = Narrow->Period.Constant) {
      if (!isUIntN(Bits, (Period - 1) / Narrow->Size.Constant))
        return std::nullopt;
    } else if (isa<SExtInst>(I) || Narrow->isCounter()) {
      limitCounter(Bits);
    }
    return *Narrow;
  }

  if (BlockSize Divisor = getDivisor(I, Body)) {
    if (!isCounter(I.getOperand(0)))
      return std::nullopt;
    limitCounter(getNonNegativeBits(I));
    bool IsRemainder = I.getOpcode() == Instruction::URem ||
                       I.getOpcode() == Instruction::SRem;
    (IsRemainder ? Index.Period : Index.Size) = Divisor;
    return Index;
  }
  return analyzeMask(I);
}

/// Recognizes what InstCombine makes of divisions by powers of two.
std::optional<BlockIndex> BlockIndices::analyzeMask(Instruction &I) {
  unsigned Bits = I.getType()->getIntegerBitWidth();
  BlockIndex Index;
  Value *X, *Amount;
  const APInt *Mask;

  // i % (1 << k)
  auto LowBits =
      m_CombineOr(m_Not(m_Shl(m_AllOnes(), m_Value(Amount))),
                  m_Add(m_Shl(m_One(), m_Value(Amount)), m_AllOnes()));
  if (match(&I, m_c_And(m_Value(X), LowBits))) {
    if (!isCounter(X) || !Body.isInvariant(Amount))
      return std::nullopt;
    Index.Period = getShiftSize(Amount, Bits);
    return Index;
  }

  // i / 2 * 2 + 1
  if (match(&I, m_Or(m_Value(X), m_APInt(Mask)))) {
    if (!Mask->isMask() || Mask->countr_one() > MaxSizeBits)
      return std::nullopt;
    Index.Offset = Mask->getZExtValue();
    Index.Scale = Index.Offset + 1;
    Index.Size = BlockSize(Index.Scale);
    if (!isCounter(X) || Bits <= MaxSizeBits)
      return std::nullopt;
    limitCounter(Bits);
    return Index;
  }

  // A field of the counter, from bit Low up to bit High, anywhere in a word.
  unsigned Position, Length;
  if (!match(&I, m_And(m_Value(X), m_APInt(Mask))) ||
      !Mask->isShiftedMask(Position, Length))
    return std::nullopt;
  int Low = Position;
  const APInt *Shift;
  if (match(X, m_LShr(m_Value(), m_APInt(Shift))) && Shift->ult(Bits)) {
    Low += Shift->getZExtValue();
    X = cast<User>(X)->getOperand(0);
  } else if (match(X, m_Shl(m_Value(), m_APInt(Shift))) && Shift->ult(Bits)) {
    Low -= Shift->getZExtValue();
    X = cast<User>(X)->getOperand(0);
  }
  if (!isCounter(X) || Low < 0 || unsigned(Low) >= Bits ||
      std::max<unsigned>(Low, Position) > MaxSizeBits)
    return std::nullopt;

  unsigned High = std::min(Low + Length, Bits);
  if (High <= MaxSizeBits)
    Index.Period = BlockSize(uint64_t(1) << High);
  else
    limitCounter(High);
  Index.Size = BlockSize(uint64_t(1) << Low);
  Index.Scale = uint64_t(1) << Position;
  return Index;
}
