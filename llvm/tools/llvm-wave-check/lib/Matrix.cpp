//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"
#include "FloatingPoint.h"
#include "Operation.h"
#include "WaveTarget.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include <optional>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

/// The operand A or B. A double holds each item, and each sum of integer
/// products, exactly.
struct Factor {
  struct Item {
    double Value;
    Trust State;
  };
  SmallVector<SmallVector<Item, 0>, 0> Lanes;

  /// Without \p Sem, the items are bytes.
  Factor(const Operation &Op, unsigned Operand, const fltSemantics *Sem,
         bool IsSigned = true) {
    unsigned Width = Sem ? APFloat::getSizeInBits(*Sem) : 8;
    SmallVector<Scalar> Items(Op.DL.getTypeSizeInBits(Op.operandType(Operand)) /
                                  Width,
                              APInt::getZero(Width));
    for (unsigned Lane : Op.Active) {
      repack((*Op.Operands[Operand])[Lane], Items);
      auto &Own = Lanes.emplace_back();
      for (const Scalar &S : Items)
        Own.push_back(
            {Sem ? toDouble(*Sem, S.Bits) : S.Bits.roundToDouble(IsSigned),
             S.State});
    }
  }
};

/// Which lanes hold the row of A and the column of B for one item of D: these,
/// and each \c Stride lanes further up to \c Count times.
struct Terms {
  unsigned Row, Column, Stride, Count;
};

} // namespace

static Scalar accumulateProducts(const Operation &Op, const Factor &A,
                                 const Factor &B, Terms Where,
                                 const Scalar &Addend, bool Saturates) {
  Type *Ty = Op.Inst.getType()->getScalarType();
  Trust State = Addend.State;
  double Sum = Ty->isIntegerTy() ? Addend.Bits.signedRoundToDouble()
                                 : toDouble(Ty->getFltSemantics(), Addend.Bits);
  for (unsigned N = 0; N != Where.Count; ++N) {
    for (auto [X, Y] : zip_equal(A.Lanes[Where.Row + N * Where.Stride],
                                 B.Lanes[Where.Column + N * Where.Stride])) {
      Sum += X.Value * Y.Value;
      State = std::max({State, X.State, Y.State});
    }
  }
  if (Ty->isIntegerTy()) {
    APInt Wide(64, static_cast<int64_t>(Sum), /*isSigned=*/true);
    return {Saturates ? Wide.truncSSat(32) : Wide.trunc(32), State};
  }
  Scalar Result = roundOpenly(Sum, Ty->getFltSemantics(), Op.Status);
  Result.weaken(State);
  return Result;
}

/// \p Name is the rest of the intrinsic's, such as "f32.16x16x16f16". The
/// layout is that of section 7.1.4 of the CDNA 3 manual.
static bool executeMFMA(const Operation &Op, StringRef Name) {
  unsigned Size = 0, Other = 0;
  Name = Name.split('.').second;
  if (Name.consumeInteger(10, Size) || !Name.consume_front("x") ||
      Name.consumeInteger(10, Other) || !Name.consume_front("x") ||
      Name.consumeInteger(10, Other))
    return false;
  auto Sem = StringSwitch<std::optional<const fltSemantics *>>(Name.ltrim('.'))
                 .Case("i8", nullptr)
                 .Case("f16", &APFloat::IEEEhalf())
                 .Cases({"bf16", "bf16.1k"}, &APFloat::BFloat())
                 .Case("f32", &APFloat::IEEEsingle())
                 .Case("f64", &APFloat::IEEEdouble())
                 .Default(std::nullopt);
  // The last operands broadcast or negate parts of the others.
  if (!Sem || Op.Result.size() == 1 || Op.immediate(3) || Op.immediate(4) ||
      Op.immediate(5))
    return false;

  unsigned Blocks = MaxLanes * Op.Result.size() / (Size * Size);
  unsigned Height = Op.width() == 64 ? 1 : 4;
  unsigned BlocksPerItem = divideCeil(MaxLanes, Size * Size / Height);
  unsigned RowsPerItem = MaxLanes / BlocksPerItem / Size;
  unsigned Groups = Size / (Height * RowsPerItem);
  Factor A(Op, 0, *Sem), B(Op, 1, *Sem);
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      unsigned Upper = Lane / Size, Group = E / Height;
      unsigned Block = Upper / RowsPerItem + Group / Groups * BlocksPerItem;
      unsigned Row = E % Height + Height * (Upper % RowsPerItem +
                                            Group % Groups * RowsPerItem);
      Terms Where = {Row + Size * Block, Lane % Size + Size * Block,
                     Size * Blocks, MaxLanes / (Size * Blocks)};
      Out = accumulateProducts(Op, A, B, Where, Op.in(2, Lane, E),
                               /*Saturates=*/false);
    }
  }
  return true;
}

/// The matrices have 16 rows and columns, and each 16 lanes are a chunk. On
/// RDNA 3 each chunk has all of A and B, and the rows of D go to the chunks in
/// turn. On RDNA 4 each chunk has a part of the terms, and consecutive rows.
static bool executeWMMA(const Operation &Op, const WaveTarget &Target,
                        const fltSemantics *Sem) {
  unsigned Chunks = Target.Size / 16, Rows = 16 / Chunks;
  bool IsRDNA3 = Target.Generation == 11;
  // The form for integers has the signedness before each factor.
  Factor A(Op, Sem ? 0 : 1, Sem, Sem || Op.immediate(0));
  Factor B(Op, Sem ? 1 : 3, Sem, Sem || Op.immediate(2));
  // On RDNA 3 a half of D takes a whole register, at the end that is asked for.
  unsigned Spacing = IsRDNA3 && Op.width() == 16 ? 2 : 1;
  if (Op.Result.size() != Rows * Spacing ||
      A.Lanes[0].size() != (IsRDNA3 ? 16 : Rows))
    return false;
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      if (Spacing == 2 && E % 2 != Op.immediate(3)) {
        Out = Scalar::stale(16);
        continue;
      }
      unsigned Chunk = Lane / 16, Item = E / Spacing;
      unsigned Row = IsRDNA3 ? Item * Chunks + Chunk
                             : Chunk % 2 * 8 + Chunk / 2 * 4 + Item;
      Out = accumulateProducts(Op, A, B,
                               {Row, Lane % 16, 16, IsRDNA3 ? 1 : Chunks},
                               Op.in(Sem ? 2 : 4, Lane, E),
                               /*Saturates=*/!Sem && Op.immediate(5));
    }
  }
  return true;
}

bool wavecheck::executeMatrix(const Operation &Op, const WaveTarget &Target) {
  // An inactive lane has no operands to give.
  Intrinsic::ID ID = Op.intrinsic();
  if (!ID || Op.Active.bits() != maskTrailingOnes<uint64_t>(Target.Size))
    return false;
  if (StringRef Name = Intrinsic::getBaseName(ID);
      Name.consume_front("llvm.amdgcn.mfma."))
    return Target.Size == MaxLanes && executeMFMA(Op, Name);
  if (Target.Generation < 11)
    return false;
  switch (ID) {
  case Intrinsic::amdgcn_wmma_f16_16x16x16_f16:
  case Intrinsic::amdgcn_wmma_f32_16x16x16_f16:
    return executeWMMA(Op, Target, &APFloat::IEEEhalf());
  case Intrinsic::amdgcn_wmma_f32_16x16x16_bf16:
    return executeWMMA(Op, Target, &APFloat::BFloat());
  case Intrinsic::amdgcn_wmma_i32_16x16x16_iu8:
    return executeWMMA(Op, Target, nullptr);
  default:
    return false;
  }
}
