//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetArithmetic.h"
#include "FloatingPoint.h"
#include "Operation.h"
#include "WaveTarget.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;
using namespace llvm::wavecheck;

using Int = const APInt &;

static void multiply24(const Operation &Op, bool Signed, unsigned Shift) {
  unsigned Width = Op.width();
  auto Extend = [&](Int X) {
    return Signed ? X.trunc(24).sext(64) : X.trunc(24).zext(64);
  };
  Op.map([&](Int A, Int B, Int) {
    return (Extend(A) * Extend(B)).lshr(Shift).zextOrTrunc(Width);
  });
}

namespace {
/// One factor of a dot product, whose 32 bits hold several integers.
struct Factor {
  unsigned Operand;
  bool IsSigned;
};
} // namespace

/// The operands after \p B are the addend, and whether the sum saturates.
static void dotIntegers(const Operation &Op, unsigned Width, Factor A, Factor B,
                        bool IsSigned) {
  for (unsigned Lane : Op.Active) {
    const Scalar &Addend = Op.in(B.Operand + 1, Lane);
    Trust State = Addend.State;
    auto Part = [&](Factor F, unsigned Low) {
      Scalar Packed = APInt::getZero(32);
      repack((*Op.Operands[F.Operand])[Lane], Packed);
      State = std::max(State, Packed.State);
      APInt Bits = Packed.Bits.extractBits(Width, Low);
      return F.IsSigned ? Bits.sext(64) : Bits.zext(64);
    };
    APInt Sum = IsSigned ? Addend.Bits.sext(64) : Addend.Bits.zext(64);
    for (unsigned Low = 0; Low != 32; Low += Width)
      Sum += Part(A, Low) * Part(B, Low);
    Op.Result[Lane][0] = {!Op.immediate(B.Operand + 2) ? Sum.trunc(32)
                          : IsSigned                   ? Sum.truncSSat(32)
                                                       : Sum.truncUSat(32),
                          State};
  }
}

/// The operands are two pairs of halves, and a float.
static void dotHalves(const Operation &Op) {
  for (unsigned Lane : Op.Active) {
    const Scalar &Addend = Op.in(2, Lane);
    Trust State = Addend.State;
    auto Part = [&](unsigned Operand, unsigned Index) {
      Scalar Halves[] = {APInt::getZero(16), APInt::getZero(16)};
      repack((*Op.Operands[Operand])[Lane], Halves);
      State = std::max(State, Halves[Index].State);
      return toDouble(APFloat::IEEEhalf(), Halves[Index].Bits);
    };
    double Sum = Part(0, 0) * Part(1, 0) + Part(0, 1) * Part(1, 1) +
                 toDouble(APFloat::IEEEsingle(), Addend.Bits);
    Scalar &Out = Op.Result[Lane][0];
    Out = roundOpenly(Sum, APFloat::IEEEsingle(), Op.Status);
    Out.weaken(State);
  }
}

static APInt permuteBytes(Int High, Int Low, Int Selectors) {
  APInt Data = High.concat(Low), Result = APInt::getZero(32);
  for (unsigned Bit = 0; Bit != 32; Bit += 8) {
    unsigned N = Selectors.extractBitsAsZExtValue(8, Bit);
    // Selectors 8 to 11 give the sign of one of the four halfwords.
    if (N < 8)
      Result.insertBits(Data.extractBits(8, N * 8), Bit);
    else if (N < 12 ? Data[(N - 8) * 16 + 15] : N > 12)
      Result.setBits(Bit, Bit + 8);
  }
  return Result;
}

static bool extractField(const Operation &Op, bool Signed) {
  if (Op.width() != 32)
    return false;
  Op.map([&](Int A, Int Offset, Int Size) {
    unsigned Low = Offset.getZExtValue() % 32, Width = Size.getZExtValue() % 32;
    if (!Width)
      return APInt::getZero(32);
    return Signed ? A.ashr(Low).trunc(Width).sext(32)
                  : A.lshr(Low).trunc(Width).zext(32);
  });
  return true;
}

/// gfx942 has formats of its own, and later processors have the OCP's.
static void extendByte(const Operation &Op, const WaveTarget &Target,
                       bool IsBF8) {
  bool IsOCP = Target.Generation > 9 || Target.HasGFX950Insts;
  const fltSemantics &Sem =
      IsBF8 ? (IsOCP ? APFloat::Float8E5M2() : APFloat::Float8E5M2FNUZ())
            : (IsOCP ? APFloat::Float8E4M3FN() : APFloat::Float8E4M3FNUZ());
  Op.map([&](Int Bytes, Int Index, Int) {
    float X = toDouble(Sem, Bytes.extractBits(8, Index.getZExtValue() % 4 * 8));
    return Scalar(APInt::floatToBits(X),
                  std::isnan(X) ? Op.Status.openResult() : Trust::Exact);
  });
}

/// The forms that HIP libraries use: one that only hides a value from the
/// optimizer, and a dot product that accumulates in place.
static bool executeAssembly(const Operation &Op, const InlineAsm &Asm) {
  StringRef Text = Asm.getAsmString(), Constraints = Asm.getConstraintString();
  auto Is32Bits = [&](Type *Ty) { return Op.DL.getTypeSizeInBits(Ty) == 32; };
  if (Text == "v_dot2_f32_f16 $0, $1, $2, $0" && Constraints == "=v,v,v,0" &&
      Op.Inst.getType()->isFloatTy() &&
      all_of(Asm.getFunctionType()->params(), [&](Type *Ty) {
        return !Ty->isAggregateType() && Is32Bits(Ty);
      })) {
    dotHalves(Op);
    return true;
  }
  if (!Text.empty())
    return false;
  if (Op.Inst.getType()->isVoidTy())
    return true;
  if (Constraints != "=v,0" || Op.Inst.getType() != Op.operandType(0))
    return false;
  for (unsigned Lane : Op.Active)
    Op.Result.set(Lane, (*Op.Operands[0])[Lane]);
  return true;
}

bool wavecheck::executeTargetArithmetic(const Operation &Op,
                                        const WaveTarget &Target) {
  if (const auto *Call = dyn_cast<CallInst>(&Op.Inst);
      Call && Call->isInlineAsm())
    return executeAssembly(Op, *cast<InlineAsm>(Call->getCalledOperand()));

  auto Near = [&](double (*Compute)(double)) {
    approximate(Op, [&](double X, double) { return Compute(X); });
    return true;
  };
  auto Dot = [&](unsigned Width, bool Signed) {
    dotIntegers(Op, Width, {0, Signed}, {1, Signed}, Signed);
    return true;
  };

  switch (Intrinsic::ID ID = Op.intrinsic()) {
  case Intrinsic::amdgcn_mul_u24:
  case Intrinsic::amdgcn_mul_i24:
    multiply24(Op, ID == Intrinsic::amdgcn_mul_i24, 0);
    return true;
  case Intrinsic::amdgcn_mulhi_u24:
  case Intrinsic::amdgcn_mulhi_i24:
    multiply24(Op, ID == Intrinsic::amdgcn_mulhi_i24, 32);
    return true;
  case Intrinsic::amdgcn_sdot2:
  case Intrinsic::amdgcn_udot2:
    return Dot(16, ID == Intrinsic::amdgcn_sdot2);
  case Intrinsic::amdgcn_sdot4:
  case Intrinsic::amdgcn_udot4:
    return Dot(8, ID == Intrinsic::amdgcn_sdot4);
  case Intrinsic::amdgcn_sdot8:
  case Intrinsic::amdgcn_udot8:
    return Dot(4, ID == Intrinsic::amdgcn_sdot8);
  case Intrinsic::amdgcn_sudot4:
  case Intrinsic::amdgcn_sudot8:
    dotIntegers(Op, ID == Intrinsic::amdgcn_sudot4 ? 8 : 4,
                {1, Op.immediate(0) != 0}, {3, Op.immediate(2) != 0},
                /*IsSigned=*/true);
    return true;
  case Intrinsic::amdgcn_fdot2:
    if (Op.immediate(3))
      return false;
    dotHalves(Op);
    return true;
  case Intrinsic::amdgcn_perm:
    Op.map(permuteBytes);
    return true;
  case Intrinsic::amdgcn_alignbyte:
    Op.map([](Int High, Int Low, Int Bytes) {
      return High.concat(Low).extractBits(32, Bytes.getZExtValue() % 4 * 8);
    });
    return true;
  case Intrinsic::amdgcn_sbfe:
  case Intrinsic::amdgcn_ubfe:
    return extractField(Op, ID == Intrinsic::amdgcn_sbfe);
  case Intrinsic::amdgcn_cvt_f32_fp8:
  case Intrinsic::amdgcn_cvt_f32_bf8:
    extendByte(Op, Target, ID == Intrinsic::amdgcn_cvt_f32_bf8);
    return true;
  case Intrinsic::amdgcn_rcp:
    return Near([](double X) { return 1 / X; });
  case Intrinsic::amdgcn_rsq:
    return Near([](double X) { return 1 / std::sqrt(X); });
  case Intrinsic::amdgcn_sqrt:
    return Near([](double X) { return std::sqrt(X); });
  case Intrinsic::amdgcn_exp2:
    return Near([](double X) { return std::exp2(X); });
  case Intrinsic::amdgcn_log:
    return Near([](double X) { return std::log2(X); });
  case Intrinsic::amdgcn_sin:
    return Near([](double Turns) { return std::sin(2 * numbers::pi * Turns); });
  case Intrinsic::amdgcn_cos:
    return Near([](double Turns) { return std::cos(2 * numbers::pi * Turns); });
  default:
    return false;
  }
}
