//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Integer and address arithmetic.
///
//===----------------------------------------------------------------------===//

#include "LaneWise.h"
#include "Operation.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace llvm::wavecheck;

using Int = const APInt &;
using CheckedOp = APInt (APInt::*)(Int, bool &) const;

static Scalar poisonIf(bool Condition, APInt Bits) {
  return {std::move(Bits), Condition ? Trust::Poison : Trust::Exact};
}

static void executeWrapping(const Operation &Op, CheckedOp Signed,
                            CheckedOp Unsigned) {
  bool NSW = Op.Inst.hasNoSignedWrap(), NUW = Op.Inst.hasNoUnsignedWrap();
  bool IsShift = Op.Inst.isShift();
  Op.map([&](Int A, Int B, Int) {
    bool SignedWrap = false, UnsignedWrap = false;
    APInt Result = (A.*Unsigned)(B, UnsignedWrap);
    if (NSW)
      (void)(A.*Signed)(B, SignedWrap);
    return poisonIf(SignedWrap || (NUW && UnsignedWrap) ||
                        (IsShift && B.uge(A.getBitWidth())),
                    std::move(Result));
  });
}

static void executeDivision(const Operation &Op, bool Signed, bool Remainder) {
  for (unsigned Lane : Op.Active) {
    for (unsigned E = 0; E != Op.Result.size(); ++E) {
      const Scalar &A = Op.in(0, Lane, E), &B = Op.in(1, Lane, E);
      if (!Op.Status.relyOn(B, "a divisor"))
        return;
      if (B.Bits.isZero())
        return Op.Status.undefined("division by zero");
      if (Signed && B.Bits.isAllOnes() &&
          (!Op.Status.relyOn(A, "a dividend") || A.Bits.isMinSignedValue()))
        return Op.Status.undefined("a signed division overflows");
    }
  }
  bool Exact = !Remainder && Op.Inst.isExact();
  Op.map([&](Int A, Int B, Int) {
    APInt Rest = Signed ? A.srem(B) : A.urem(B);
    if (Remainder)
      return Scalar(Rest);
    return poisonIf(Exact && !Rest.isZero(), Signed ? A.sdiv(B) : A.udiv(B));
  });
}

/// Checks the wrap flags, but not that an inbounds pointer stays in its object.
static void executeGEP(const Operation &Op) {
  const auto &GEP = cast<GEPOperator>(Op.Inst);
  unsigned Width = Op.width();
  if (Op.DL.getIndexTypeSizeInBits(GEP.getType()) != Width)
    return Op.Status.unsupported("arithmetic on a buffer pointer");
  bool NUSW = GEP.hasNoUnsignedSignedWrap(), NUW = GEP.hasNoUnsignedWrap();

  for (unsigned Lane : Op.Active)
    for (unsigned E = 0; E != Op.Result.size(); ++E)
      Op.Result[Lane][E] = Op.in(0, Lane, E);

  unsigned Operand = 1;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP);
       ++It, ++Operand) {
    if (It.getIndexedType()->isScalableTy())
      return Op.Status.unsupported("scalable type");
    StructType *ST = It.getStructTypeOrNull();
    uint64_t Bytes =
        ST ? Op.DL.getStructLayout(ST)->getElementOffset(Op.immediate(Operand))
           : It.getSequentialElementStride(Op.DL);
    APInt Stride = APInt(64, Bytes).zextOrTrunc(Width);
    for (unsigned Lane : Op.Active) {
      for (unsigned E = 0; E != Op.Result.size(); ++E) {
        const Scalar &Index = Op.in(Operand, Lane, E);
        APInt Count = ST ? APInt(Width, 1) : Index.Bits.sextOrTrunc(Width);
        APInt Offset = Count * Stride;
        Scalar &Pointer = Op.Result[Lane][E];
        bool Carry = false, SignedWrap = false, UnsignedWrap = false;
        Pointer.Bits = Pointer.Bits.uadd_ov(Offset, Carry);
        if (NUSW)
          (void)Count.smul_ov(Stride, SignedWrap);
        if (NUW)
          (void)Count.umul_ov(Stride, UnsignedWrap);
        bool Wraps = SignedWrap || UnsignedWrap || (NUW && Carry) ||
                     (NUSW && Carry != Offset.isNegative());
        Pointer.State =
            combine(Pointer.State, Wraps ? Trust::Poison : Index.State);
      }
    }
  }
}

static void executeWithOverflow(const Operation &Op, CheckedOp Compute) {
  unsigned Count = Op.Result.size() / 2;
  for (unsigned Lane : Op.Active) {
    for (unsigned E = 0; E != Count; ++E) {
      const Scalar &A = Op.in(0, Lane, E), &B = Op.in(1, Lane, E);
      Trust State = std::max(A.State, B.State);
      bool Overflow = false;
      Op.Result[Lane][E] = {(A.Bits.*Compute)(B.Bits, Overflow), State};
      Op.Result[Lane][Count + E] = {APInt(1, Overflow), State};
    }
  }
}

static void executeReduction(const Operation &Op, AtomicRMWInst::BinOp Kind) {
  for (unsigned Lane : Op.Active) {
    Scalar &Total = Op.Result[Lane][0] = Op.in(0, Lane);
    for (const Scalar &Next : (*Op.Operands[0])[Lane].drop_front())
      accumulate(Kind, Op.Inst.getType(), Total, Next);
  }
}

static void countTrailingZeroElements(const Operation &Op) {
  for (unsigned Lane : Op.Active) {
    ArrayRef<Scalar> Elements = (*Op.Operands[0])[Lane];
    Trust State = Trust::Exact;
    unsigned Count = 0;
    for (const Scalar &S : Elements) {
      State = std::max(State, S.State);
      if (!S.Bits.isZero())
        break;
      ++Count;
    }
    if (Count == Elements.size() && Op.immediate(1))
      State = Trust::Poison;
    Op.Result[Lane][0] = {APInt(32, Count).zextOrTrunc(Op.width()), State};
  }
}

static bool executeIntrinsic(const Operation &Op) {
  auto Map = [&](function_ref<Scalar(Int, Int, Int)> Compute) {
    Op.map(Compute);
    return true;
  };
  auto Count = [](Int Like, unsigned N) {
    return APInt(Like.getBitWidth(), N);
  };
  auto Checked = [&](CheckedOp Compute) {
    executeWithOverflow(Op, Compute);
    return true;
  };
  auto Reduce = [&](AtomicRMWInst::BinOp Kind) {
    executeReduction(Op, Kind);
    return true;
  };

  switch (Intrinsic::ID ID = Op.intrinsic()) {
  case Intrinsic::umin:
    return Map([](Int A, Int B, Int) { return APIntOps::umin(A, B); });
  case Intrinsic::umax:
    return Map([](Int A, Int B, Int) { return APIntOps::umax(A, B); });
  case Intrinsic::smin:
    return Map([](Int A, Int B, Int) { return APIntOps::smin(A, B); });
  case Intrinsic::smax:
    return Map([](Int A, Int B, Int) { return APIntOps::smax(A, B); });
  case Intrinsic::uadd_sat:
    return Map([](Int A, Int B, Int) { return A.uadd_sat(B); });
  case Intrinsic::usub_sat:
    return Map([](Int A, Int B, Int) { return A.usub_sat(B); });
  case Intrinsic::sadd_sat:
    return Map([](Int A, Int B, Int) { return A.sadd_sat(B); });
  case Intrinsic::ssub_sat:
    return Map([](Int A, Int B, Int) { return A.ssub_sat(B); });
  case Intrinsic::ucmp:
  case Intrinsic::scmp:
    return Map([&](Int A, Int B, Int) {
      bool Less = ID == Intrinsic::ucmp ? A.ult(B) : A.slt(B);
      return APInt(Op.width(), Less ? -1 : A != B, /*isSigned=*/true);
    });
  case Intrinsic::abs:
    return Map([](Int A, Int Strict, Int) {
      return poisonIf(Strict.isOne() && A.isMinSignedValue(), A.abs());
    });
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return Map([&](Int A, Int Strict, Int) {
      unsigned N = ID == Intrinsic::ctlz ? A.countl_zero() : A.countr_zero();
      return poisonIf(Strict.isOne() && A.isZero(), Count(A, N));
    });
  case Intrinsic::ctpop:
    return Map([&](Int A, Int, Int) { return Count(A, A.popcount()); });
  case Intrinsic::bswap:
    return Map([](Int A, Int, Int) { return A.byteSwap(); });
  case Intrinsic::bitreverse:
    return Map([](Int A, Int, Int) { return A.reverseBits(); });
  case Intrinsic::fshl:
    return Map(APIntOps::fshl);
  case Intrinsic::fshr:
    return Map(APIntOps::fshr);
  case Intrinsic::ptrmask:
    if (Op.in(1, 0).width() != Op.width())
      return false;
    return Map([](Int A, Int B, Int) { return A & B; });
  case Intrinsic::uadd_with_overflow:
    return Checked(&APInt::uadd_ov);
  case Intrinsic::sadd_with_overflow:
    return Checked(&APInt::sadd_ov);
  case Intrinsic::usub_with_overflow:
    return Checked(&APInt::usub_ov);
  case Intrinsic::ssub_with_overflow:
    return Checked(&APInt::ssub_ov);
  case Intrinsic::umul_with_overflow:
    return Checked(&APInt::umul_ov);
  case Intrinsic::smul_with_overflow:
    return Checked(&APInt::smul_ov);
  case Intrinsic::vector_reduce_add:
    return Reduce(AtomicRMWInst::Add);
  case Intrinsic::vector_reduce_and:
    return Reduce(AtomicRMWInst::And);
  case Intrinsic::vector_reduce_or:
    return Reduce(AtomicRMWInst::Or);
  case Intrinsic::vector_reduce_xor:
    return Reduce(AtomicRMWInst::Xor);
  case Intrinsic::vector_reduce_smin:
    return Reduce(AtomicRMWInst::Min);
  case Intrinsic::vector_reduce_smax:
    return Reduce(AtomicRMWInst::Max);
  case Intrinsic::vector_reduce_umin:
    return Reduce(AtomicRMWInst::UMin);
  case Intrinsic::vector_reduce_umax:
    return Reduce(AtomicRMWInst::UMax);
  case Intrinsic::experimental_cttz_elts:
    if (Op.Result.size() != 1)
      return false;
    countTrailingZeroElements(Op);
    return true;
  default:
    return false;
  }
}

static bool executeInstruction(const Operation &Op) {
  const Instruction &I = Op.Inst;
  switch (unsigned Opcode = I.getOpcode()) {
  case Instruction::Add:
    executeWrapping(Op, &APInt::sadd_ov, &APInt::uadd_ov);
    return true;
  case Instruction::Sub:
    executeWrapping(Op, &APInt::ssub_ov, &APInt::usub_ov);
    return true;
  case Instruction::Mul:
    executeWrapping(Op, &APInt::smul_ov, &APInt::umul_ov);
    return true;
  case Instruction::Shl:
    executeWrapping(Op, &APInt::sshl_ov, &APInt::ushl_ov);
    return true;
  case Instruction::LShr:
  case Instruction::AShr:
    Op.map([&, Exact = I.isExact()](Int A, Int B, Int) {
      return poisonIf(B.uge(A.getBitWidth()) ||
                          (Exact && B.ugt(A.countr_zero())),
                      Opcode == Instruction::LShr ? A.lshr(B) : A.ashr(B));
    });
    return true;
  case Instruction::UDiv:
  case Instruction::SDiv:
    executeDivision(Op, Opcode == Instruction::SDiv, /*Remainder=*/false);
    return true;
  case Instruction::URem:
  case Instruction::SRem:
    executeDivision(Op, Opcode == Instruction::SRem, /*Remainder=*/true);
    return true;
  case Instruction::And:
    Op.map([](Int A, Int B, Int) { return A & B; });
    return true;
  case Instruction::Or:
    Op.map([Disjoint = cast<PossiblyDisjointInst>(I).isDisjoint()](Int A, Int B,
                                                                   Int) {
      return poisonIf(Disjoint && A.intersects(B), A | B);
    });
    return true;
  case Instruction::Xor:
    Op.map([](Int A, Int B, Int) { return A ^ B; });
    return true;
  case Instruction::ICmp:
    Op.map([&Cmp = cast<ICmpInst>(I)](Int A, Int B, Int) {
      return poisonIf(Cmp.hasSameSign() && A.isNegative() != B.isNegative(),
                      APInt(1, ICmpInst::compare(A, B, Cmp.getPredicate())));
    });
    return true;
  case Instruction::Trunc:
    Op.map([&Trunc = cast<TruncInst>(I), Width = Op.width()](Int A, Int, Int) {
      return poisonIf((Trunc.hasNoUnsignedWrap() && !A.isIntN(Width)) ||
                          (Trunc.hasNoSignedWrap() && !A.isSignedIntN(Width)),
                      A.trunc(Width));
    });
    return true;
  case Instruction::ZExt:
    Op.map([NonNeg = I.hasNonNeg(), Width = Op.width()](Int A, Int, Int) {
      return poisonIf(NonNeg && A.isNegative(), A.zext(Width));
    });
    return true;
  case Instruction::SExt:
    Op.map([Width = Op.width()](Int A, Int, Int) { return A.sext(Width); });
    return true;
  case Instruction::IntToPtr:
    Op.map(
        [Width = Op.width()](Int A, Int, Int) { return A.zextOrTrunc(Width); });
    return true;
  case Instruction::GetElementPtr:
    executeGEP(Op);
    return true;
  case Instruction::Call:
    return executeIntrinsic(Op);
  default:
    return false;
  }
}

/// Whether one operand of \p I can give it any result, whatever the other is.
static bool passesUndefOn(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Xor:
  case Instruction::Trunc:
    return true;
  case Instruction::ICmp:
    return cast<ICmpInst>(I).isEquality();
  default:
    return false;
  }
}

/// Finds the results that are still Undef or Frozen, like their operands.
static void sharpenTrust(const Operation &Op) {
  const Instruction &I = Op.Inst;
  if (!isa<BinaryOperator, CastInst, ICmpInst>(I))
    return;
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      if (Out.State != Trust::Arbitrary)
        continue;
      Trust A = Op.in(0, Lane, E).State;
      Trust B = Op.in(Op.Operands.size() - 1, Lane, E).State;
      bool MayBePoison =
          I.hasPoisonGeneratingFlags() || (I.isShift() && B != Trust::Exact);
      if (std::max(A, B) == Trust::Undef && passesUndefOn(I))
        Out.State = Trust::Undef;
      else if (isWellDefined(A) && isWellDefined(B) && !MayBePoison)
        Out.State = Trust::Frozen;
    }
  }
}

bool wavecheck::executeInteger(const Operation &Op) {
  if (!executeInstruction(Op))
    return false;
  sharpenTrust(Op);
  return true;
}

/// The order of the steps is open, and for these kinds it shows in the result.
static bool accumulateFloat(AtomicRMWInst::BinOp Kind, Type *Ty, Scalar &Total,
                            const Scalar &Next) {
  if (!Ty->isFloatingPointTy())
    return false;
  APFloat A(Ty->getFltSemantics(), Total.Bits);
  APFloat B(Ty->getFltSemantics(), Next.Bits);
  if (Kind == AtomicRMWInst::FAdd || Kind == AtomicRMWInst::FSub)
    A = Kind == AtomicRMWInst::FAdd ? A + B : A - B;
  else if (Kind == AtomicRMWInst::FMin || Kind == AtomicRMWInst::FMax)
    A = Kind == AtomicRMWInst::FMin ? minnum(A, B) : maxnum(A, B);
  else
    return false;
  Total.Bits = A.bitcastToAPInt();
  Total.weaken(Trust::Unstable);
  return true;
}

bool wavecheck::accumulate(AtomicRMWInst::BinOp Kind, Type *Ty, Scalar &Total,
                           const Scalar &Next) {
  Total.State = combine(Total.State, Next.State);
  APInt &A = Total.Bits;
  Int B = Next.Bits;
  switch (Kind) {
  case AtomicRMWInst::Xchg:
    Total = Next;
    Total.weaken(Trust::Unstable);
    return true;
  case AtomicRMWInst::Add:
    A += B;
    return true;
  case AtomicRMWInst::Sub:
    A -= B;
    return true;
  case AtomicRMWInst::And:
    A &= B;
    return true;
  case AtomicRMWInst::UIncWrap:
    A = A.uge(B) ? APInt::getZero(A.getBitWidth()) : A + 1;
    return true;
  case AtomicRMWInst::UDecWrap:
    A = A.isZero() || A.ugt(B) ? B : A - 1;
    return true;
  case AtomicRMWInst::Or:
    A |= B;
    return true;
  case AtomicRMWInst::Xor:
    A ^= B;
    return true;
  case AtomicRMWInst::Min:
    A = APIntOps::smin(A, B);
    return true;
  case AtomicRMWInst::Max:
    A = APIntOps::smax(A, B);
    return true;
  case AtomicRMWInst::UMin:
    A = APIntOps::umin(A, B);
    return true;
  case AtomicRMWInst::UMax:
    A = APIntOps::umax(A, B);
    return true;
  default:
    return accumulateFloat(Kind, Ty, Total, Next);
  }
}
