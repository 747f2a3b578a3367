//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FloatingPoint.h"
#include "Operation.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <cmath>
#include <optional>

using namespace llvm;
using namespace llvm::wavecheck;

using Int = const APInt &;
using Float = const APFloat &;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static const fltSemantics &semanticsOf(Type *Ty) {
  return Ty->getScalarType()->getFltSemantics();
}

static FastMathFlags flagsOf(const Instruction &I) {
  return isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();
}

static bool isPoison(Float X, FastMathFlags Flags) {
  return (Flags.noNaNs() && X.isNaN()) || (Flags.noInfs() && X.isInfinity());
}

/// What follows for a result if it or one of its operands is \p X.
static Trust trustIn(Float X, FastMathFlags Flags, RunStatus &Status) {
  if (isPoison(X, Flags))
    return Trust::Poison;
  if (X.isNaN() || X.isDenormal() || (Flags.noSignedZeros() && X.isZero()))
    return Status.openResult();
  return Trust::Exact;
}

/// Notes that \p X could have been rounded otherwise, and in a variation does
/// so. Equal numbers move alike, so lanes that agree go on agreeing.
static void openRounding(APFloat &X, RunStatus &Status) {
  Status.HasOpenRounding = true;
  unsigned Variation = Status.Options.Variation;
  if (!Variation || !X.isFiniteNonZero())
    return;
  uint8_t Bytes[9];
  support::endian::write64le(Bytes, X.bitcastToAPInt().getRawData()[0]);
  Bytes[8] = (Variation + 1) / 2;
  uint64_t Roll = xxh3_64bits(ArrayRef(Bytes));
  for (unsigned Units = 1 + Roll / 2 % 4; Units; --Units)
    X.next(/*nextDown=*/(Roll ^ Variation) % 2);
}

/// Runs an operation whose operands all have one type. \p Compute changes its
/// first argument to the result, and returns whether it had to round.
static bool arithmetic(const Operation &Op,
                       function_ref<bool(APFloat &, Float, Float)> Compute,
                       bool IsApproximate = false) {
  FastMathFlags Flags = flagsOf(Op.Inst);
  RunStatus &Status = Op.Status;
  Trust AtBest = Flags.allowReassoc() ? Status.openResult() : Trust::Exact;
  IsApproximate |= Flags.allowReciprocal() || Flags.approxFunc() ||
                   Op.Inst.hasMetadata(LLVMContext::MD_fpmath);
  const fltSemantics &Sem = semanticsOf(Op.operandType(0));
  Op.map([&](Int A, Int B, Int C) {
    APFloat X(Sem, A), Y(Sem, B), Z(Sem, C);
    Trust State =
        std::max({AtBest, trustIn(X, Flags, Status), trustIn(Y, Flags, Status),
                  trustIn(Z, Flags, Status)});
    // Fusing operations changes nothing unless one of them rounds.
    if ((Compute(X, Y, Z) && Flags.allowContract()) || IsApproximate)
      openRounding(X, Status);
    return Scalar(X.bitcastToAPInt(),
                  std::max(State, trustIn(X, Flags, Status)));
  });
  return true;
}

static bool convert(APFloat &X, const fltSemantics &To) {
  bool Rounded = false;
  X.convert(To, Nearest, &Rounded);
  return Rounded;
}

static double toDouble(APFloat X) {
  convert(X, APFloat::IEEEdouble());
  return X.convertToDouble();
}

double wavecheck::toDouble(const fltSemantics &Sem, Int Bits) {
  return ::toDouble(APFloat(Sem, Bits));
}

Scalar wavecheck::roundOpenly(double Exact, const fltSemantics &Sem,
                              RunStatus &Status) {
  APFloat X(Exact);
  convert(X, Sem);
  openRounding(X, Status);
  return {X.bitcastToAPInt(), trustIn(X, FastMathFlags(), Status)};
}

void wavecheck::approximate(const Operation &Op,
                            function_ref<double(double, double)> Compute) {
  auto OnHost = [&](APFloat &X, Float Y, Float) {
    const fltSemantics &Sem = X.getSemantics();
    X = APFloat(Compute(::toDouble(X), ::toDouble(Y)));
    return convert(X, Sem);
  };
  arithmetic(Op, OnHost, /*IsApproximate=*/true);
}

static bool roundToIntegral(const Operation &Op, RoundingMode Mode) {
  return arithmetic(Op, [&](APFloat &X, Float, Float) {
    X.roundToIntegral(Mode);
    return false;
  });
}

static bool pick(const Operation &Op, APFloat (*Choose)(Float, Float)) {
  return arithmetic(Op, [&](APFloat &X, Float Y, Float) {
    X = Choose(X, Y);
    return false;
  });
}

static bool rounds(APFloat::opStatus Status) {
  return Status & APFloat::opInexact;
}

/// Fused, except in a variation.
static bool multiplyAdd(const Operation &Op) {
  return arithmetic(Op, [&](APFloat &X, Float Y, Float Z) {
    APFloat Product = X;
    if (!rounds(Product.multiply(Y, Nearest)))
      return rounds(X.fusedMultiplyAdd(Y, Z, Nearest));
    openRounding(Product, Op.Status);
    if (!Op.Status.Options.Variation)
      return rounds(X.fusedMultiplyAdd(Y, Z, Nearest));
    X = Product + Z;
    openRounding(X, Op.Status);
    return false;
  });
}

static bool scale(const Operation &Op) {
  FastMathFlags Flags = flagsOf(Op.Inst);
  Op.map([&](Int A, Int Exponent, Int) {
    APFloat X(semanticsOf(Op.operandType(0)), A);
    APInt Limited = Exponent.sext(std::max(Exponent.getBitWidth(), 32u));
    APFloat Y = scalbn(X, Limited.truncSSat(32).getSExtValue(), Nearest);
    return Scalar(Y.bitcastToAPInt(), std::max(trustIn(X, Flags, Op.Status),
                                               trustIn(Y, Flags, Op.Status)));
  });
  return true;
}

static bool splitExponent(const Operation &Op) {
  unsigned Count = Op.Result.size() / 2;
  for (unsigned Lane : Op.Active) {
    for (unsigned E = 0; E != Count; ++E) {
      const Scalar &In = Op.in(0, Lane, E);
      APFloat X(semanticsOf(Op.operandType(0)), In.Bits);
      Trust State = std::max(In.State, trustIn(X, flagsOf(Op.Inst), Op.Status));
      int Exponent = 0;
      Op.Result[Lane][E] = {frexp(X, Exponent, Nearest).bitcastToAPInt(),
                            State};
      Scalar &Out = Op.Result[Lane][Count + E];
      Out = {APInt(32, X.isFinite() ? Exponent : 0, /*isSigned=*/true)
                 .sextOrTrunc(Out.width()),
             X.isFinite() ? State : std::max(State, Op.Status.openResult())};
    }
  }
  return true;
}

static bool toInteger(const Operation &Op, bool IsUnsigned, bool Saturates) {
  Op.map([&](Int A, Int, Int) {
    APSInt Result(Op.width(), IsUnsigned);
    bool IsExact = false;
    APFloat::opStatus Status =
        APFloat(semanticsOf(Op.operandType(0)), A)
            .convertToInteger(Result, RoundingMode::TowardZero, &IsExact);
    bool Overflows = !Saturates && (Status & APFloat::opInvalidOp);
    return Scalar(Result, Overflows ? Trust::Poison : Trust::Exact);
  });
  return true;
}

/// Combines all scalars of all operands, in order.
static bool reduce(const Operation &Op, APFloat (*Combine)(Float, Float)) {
  FastMathFlags Flags = flagsOf(Op.Inst);
  for (unsigned Lane : Op.Active) {
    Trust State = Flags.allowReassoc() ? Op.Status.openResult() : Trust::Exact;
    std::optional<APFloat> Total;
    for (const WaveValue *Operand : Op.Operands) {
      for (const Scalar &S : (*Operand)[Lane]) {
        APFloat X(semanticsOf(Op.Inst.getType()), S.Bits);
        Total = Total ? Combine(*Total, X) : X;
        State = std::max({State, S.State, trustIn(X, Flags, Op.Status),
                          trustIn(*Total, Flags, Op.Status)});
      }
    }
    Op.Result[Lane][0] = {Total->bitcastToAPInt(), State};
  }
  return true;
}

static bool executeIntrinsic(const Operation &Op) {
  auto Near = [&](function_ref<double(double, double)> Compute) {
    approximate(Op, Compute);
    return true;
  };
  switch (Op.intrinsic()) {
  case Intrinsic::fabs:
    return pick(Op, [](Float X, Float) { return abs(X); });
  case Intrinsic::copysign:
    return pick(Op, [](Float X, Float Y) { return APFloat::copySign(X, Y); });
  case Intrinsic::canonicalize:
    return pick(Op, [](Float X, Float) { return X; });
  case Intrinsic::minnum:
    return pick(Op, minnum);
  case Intrinsic::maxnum:
    return pick(Op, maxnum);
  case Intrinsic::minimum:
    return pick(Op, minimum);
  case Intrinsic::maximum:
    return pick(Op, maximum);
  case Intrinsic::minimumnum:
    return pick(Op, minimumnum);
  case Intrinsic::maximumnum:
    return pick(Op, maximumnum);
  case Intrinsic::floor:
    return roundToIntegral(Op, RoundingMode::TowardNegative);
  case Intrinsic::ceil:
    return roundToIntegral(Op, RoundingMode::TowardPositive);
  case Intrinsic::trunc:
    return roundToIntegral(Op, RoundingMode::TowardZero);
  case Intrinsic::round:
    return roundToIntegral(Op, RoundingMode::NearestTiesToAway);
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return roundToIntegral(Op, Nearest);
  case Intrinsic::fma:
    return arithmetic(Op, [](APFloat &X, Float Y, Float Z) {
      return rounds(X.fusedMultiplyAdd(Y, Z, Nearest));
    });
  case Intrinsic::fmuladd:
  case Intrinsic::amdgcn_fmad_ftz:
    return multiplyAdd(Op);
  case Intrinsic::sqrt:
    return Near([](double X, double) { return std::sqrt(X); });
  case Intrinsic::exp:
    return Near([](double X, double) { return std::exp(X); });
  case Intrinsic::exp2:
    return Near([](double X, double) { return std::exp2(X); });
  case Intrinsic::exp10:
    return Near([](double X, double) { return std::pow(10, X); });
  case Intrinsic::log:
    return Near([](double X, double) { return std::log(X); });
  case Intrinsic::log2:
    return Near([](double X, double) { return std::log2(X); });
  case Intrinsic::log10:
    return Near([](double X, double) { return std::log10(X); });
  case Intrinsic::sin:
    return Near([](double X, double) { return std::sin(X); });
  case Intrinsic::cos:
    return Near([](double X, double) { return std::cos(X); });
  case Intrinsic::pow:
    return Near([](double X, double Y) { return std::pow(X, Y); });
  case Intrinsic::ldexp:
    return scale(Op);
  case Intrinsic::frexp:
    return splitExponent(Op);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return toInteger(Op, Op.intrinsic() == Intrinsic::fptoui_sat,
                     /*Saturates=*/true);
  case Intrinsic::vector_reduce_fadd:
    return reduce(Op, [](Float X, Float Y) { return X + Y; });
  case Intrinsic::vector_reduce_fmul:
    return reduce(Op, [](Float X, Float Y) { return X * Y; });
  case Intrinsic::vector_reduce_fmin:
    return reduce(Op, minnum);
  case Intrinsic::vector_reduce_fmax:
    return reduce(Op, maxnum);
  case Intrinsic::vector_reduce_fminimum:
    return reduce(Op, minimum);
  case Intrinsic::vector_reduce_fmaximum:
    return reduce(Op, maximum);
  case Intrinsic::is_fpclass:
    Op.map([&](Int A, Int Classes, Int) {
      APFloat X(semanticsOf(Op.operandType(0)), A);
      return APInt(1, (X.classify() & Classes.getZExtValue()) != 0);
    });
    return true;
  default:
    return false;
  }
}

Scalar wavecheck::compareFloats(const Operation &Op,
                                CmpInst::Predicate Predicate, Int A, Int B) {
  const Instruction &I = Op.Inst;
  const fltSemantics &Sem = semanticsOf(I.getOperand(0)->getType());
  FastMathFlags Flags = flagsOf(I);
  APFloat X(Sem, A), Y(Sem, B);
  Scalar Result = APInt(1, FCmpInst::compare(X, Y, Predicate));
  if (isPoison(X, Flags) || isPoison(Y, Flags))
    Result.weaken(Trust::Poison);
  if ((X.isDenormal() || Y.isDenormal()) &&
      I.getFunction()->getDenormalMode(Sem) != DenormalMode::getIEEE())
    Result.weaken(Op.Status.openResult());
  return Result;
}

bool wavecheck::executeFloatingPoint(const Operation &Op) {
  const Instruction &I = Op.Inst;
  switch (unsigned Opcode = I.getOpcode()) {
  case Instruction::FNeg:
    return pick(Op, [](Float X, Float) { return -X; });
  case Instruction::FAdd:
    return arithmetic(Op, [](APFloat &X, Float Y, Float) {
      return rounds(X.add(Y, Nearest));
    });
  case Instruction::FSub:
    return arithmetic(Op, [](APFloat &X, Float Y, Float) {
      return rounds(X.subtract(Y, Nearest));
    });
  case Instruction::FMul:
    return arithmetic(Op, [](APFloat &X, Float Y, Float) {
      return rounds(X.multiply(Y, Nearest));
    });
  case Instruction::FDiv:
    return arithmetic(Op, [](APFloat &X, Float Y, Float) {
      return rounds(X.divide(Y, Nearest));
    });
  case Instruction::FRem:
    return arithmetic(
        Op, [](APFloat &X, Float Y, Float) { return rounds(X.mod(Y)); });
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return arithmetic(Op, [&](APFloat &X, Float, Float) {
      return convert(X, semanticsOf(I.getType()));
    });
  case Instruction::FCmp:
    Op.map([&](Int A, Int B, Int) {
      return compareFloats(Op, cast<FCmpInst>(I).getPredicate(), A, B);
    });
    return true;
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return toInteger(Op, Opcode == Instruction::FPToUI, /*Saturates=*/false);
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    Op.map([&, Signed = Opcode == Instruction::SIToFP](Int A, Int, Int) {
      APFloat X(semanticsOf(I.getType()));
      X.convertFromAPInt(A, Signed, Nearest);
      bool IsPoison = !Signed && I.hasNonNeg() && A.isNegative();
      return Scalar(X.bitcastToAPInt(),
                    IsPoison ? Trust::Poison : Trust::Exact);
    });
    return true;
  case Instruction::Call:
    return executeIntrinsic(Op);
  default:
    return false;
  }
}
