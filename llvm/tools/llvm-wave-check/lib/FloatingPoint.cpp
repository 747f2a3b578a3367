//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Floating-point arithmetic. A result is Unstable wherever LLVM allows more
/// than one: NaNs, denormals, fast-math flags and approximate functions.
///
//===----------------------------------------------------------------------===//

#include "LaneWise.h"
#include "Operation.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Operator.h"
#include <cmath>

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

/// What follows for a result if it or one of its operands is \p X.
static Trust trustIn(Float X, FastMathFlags Flags) {
  if ((Flags.noNaNs() && X.isNaN()) || (Flags.noInfs() && X.isInfinity()))
    return Trust::Poison;
  if (X.isNaN() || X.isDenormal() || (Flags.noSignedZeros() && X.isZero()))
    return Trust::Unstable;
  return Trust::Exact;
}

/// Runs an operation whose operands all have one type. \p Compute changes its
/// first argument to the result, and returns whether it had to round.
static bool arithmetic(const Operation &Op,
                       function_ref<bool(APFloat &, Float, Float)> Compute,
                       Trust AtBest = Trust::Exact) {
  FastMathFlags Flags = flagsOf(Op.Inst);
  if (Flags.allowReassoc() || Flags.allowReciprocal() || Flags.approxFunc() ||
      Op.Inst.hasMetadata(LLVMContext::MD_fpmath))
    AtBest = Trust::Unstable;
  const fltSemantics &Sem = semanticsOf(Op.operandType(0));
  Op.map([&](Int A, Int B, Int C) {
    APFloat X(Sem, A), Y(Sem, B), Z(Sem, C);
    Trust State = std::max(
        {AtBest, trustIn(X, Flags), trustIn(Y, Flags), trustIn(Z, Flags)});
    // Fusing operations changes nothing unless one of them rounds.
    if (Compute(X, Y, Z) && Flags.allowContract())
      State = std::max(State, Trust::Unstable);
    return Scalar(X.bitcastToAPInt(), std::max(State, trustIn(X, Flags)));
  });
  return true;
}

static bool convert(APFloat &X, const fltSemantics &To) {
  bool Rounded = false;
  X.convert(To, Nearest, &Rounded);
  return Rounded;
}

static bool approximate(const Operation &Op,
                        double (*Compute)(double, double)) {
  auto OnHost = [&](APFloat &X, APFloat Y, Float) {
    const fltSemantics &Sem = X.getSemantics();
    convert(X, APFloat::IEEEdouble());
    convert(Y, APFloat::IEEEdouble());
    X = APFloat(Compute(X.convertToDouble(), Y.convertToDouble()));
    return convert(X, Sem);
  };
  return arithmetic(Op, OnHost, Trust::Unstable);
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

static bool executeIntrinsic(const Operation &Op) {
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
    return arithmetic(
        Op,
        [](APFloat &X, Float Y, Float Z) {
          return rounds(X.fusedMultiplyAdd(Y, Z, Nearest));
        },
        Trust::Unstable);
  case Intrinsic::amdgcn_rcp:
    return approximate(Op, [](double X, double) { return 1 / X; });
  case Intrinsic::amdgcn_rsq:
    return approximate(Op, [](double X, double) { return 1 / std::sqrt(X); });
  case Intrinsic::sqrt:
  case Intrinsic::amdgcn_sqrt:
    return approximate(Op, [](double X, double) { return std::sqrt(X); });
  case Intrinsic::exp:
    return approximate(Op, [](double X, double) { return std::exp(X); });
  case Intrinsic::exp2:
  case Intrinsic::amdgcn_exp2:
    return approximate(Op, [](double X, double) { return std::exp2(X); });
  case Intrinsic::log:
    return approximate(Op, [](double X, double) { return std::log(X); });
  case Intrinsic::log2:
  case Intrinsic::amdgcn_log:
    return approximate(Op, [](double X, double) { return std::log2(X); });
  case Intrinsic::sin:
    return approximate(Op, [](double X, double) { return std::sin(X); });
  case Intrinsic::cos:
    return approximate(Op, [](double X, double) { return std::cos(X); });
  case Intrinsic::pow:
    return approximate(Op, [](double X, double Y) { return std::pow(X, Y); });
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

Scalar wavecheck::compareFloats(const Instruction &I,
                                CmpInst::Predicate Predicate, Int A, Int B) {
  const fltSemantics &Sem = semanticsOf(I.getOperand(0)->getType());
  FastMathFlags Flags = flagsOf(I);
  APFloat X(Sem, A), Y(Sem, B);
  Scalar Result = APInt(1, FCmpInst::compare(X, Y, Predicate));
  if (std::max(trustIn(X, Flags), trustIn(Y, Flags)) == Trust::Poison)
    Result.weaken(Trust::Poison);
  if ((X.isDenormal() || Y.isDenormal()) &&
      I.getFunction()->getDenormalMode(Sem) != DenormalMode::getIEEE())
    Result.weaken(Trust::Unstable);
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
      return compareFloats(I, cast<FCmpInst>(I).getPredicate(), A, B);
    });
    return true;
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    Op.map([&](Int A, Int, Int) {
      APSInt Result(Op.width(), /*isUnsigned=*/Opcode == Instruction::FPToUI);
      bool IsExact = false;
      APFloat::opStatus Status =
          APFloat(semanticsOf(Op.operandType(0)), A)
              .convertToInteger(Result, RoundingMode::TowardZero, &IsExact);
      return Scalar(Result, Status & APFloat::opInvalidOp ? Trust::Poison
                                                          : Trust::Exact);
    });
    return true;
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
