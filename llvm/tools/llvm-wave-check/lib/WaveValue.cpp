//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WaveValue.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace llvm::wavecheck;

static constexpr unsigned MaxFields = 1024;
static constexpr unsigned MaxWidth = 1024;

Scalar Scalar::arbitrary(unsigned Width) {
  return {APInt::getSplat(alignTo(Width, 8), APInt(8, MadeUpByte)).trunc(Width),
          Trust::Arbitrary};
}

Scalar Scalar::undef(unsigned Width) {
  Scalar Result = arbitrary(Width);
  Result.State = Trust::Undef;
  return Result;
}

static bool appendFields(Type *Ty, const DataLayout &DL, uint64_t Offset,
                         FieldList &Fields) {
  if (Ty->isIntOrPtrTy() || Ty->isIEEELikeFPTy()) {
    unsigned Width = DL.getTypeSizeInBits(Ty);
    Fields.push_back({Ty, Width, Offset});
    return Width <= MaxWidth && Fields.size() <= MaxFields;
  }
  if (!Ty->isSized() || Ty->isScalableTy())
    return Ty->isVoidTy() || Ty->isTokenTy() || Ty->isLabelTy() ||
           Ty->isMetadataTy();

  if (auto *ST = dyn_cast<StructType>(Ty)) {
    const StructLayout *Layout = DL.getStructLayout(ST);
    for (auto [Index, Member] : enumerate(ST->elements()))
      if (!appendFields(Member, DL,
                        Offset + Layout->getElementOffsetInBits(Index), Fields))
        return false;
    return true;
  }

  if (!isa<ArrayType, FixedVectorType>(Ty))
    return false;
  Type *Element = Ty->getContainedType(0);
  auto *VT = dyn_cast<FixedVectorType>(Ty);
  uint64_t Count = VT ? VT->getNumElements() : Ty->getArrayNumElements();
  uint64_t Step =
      VT ? DL.getTypeSizeInBits(Element) : DL.getTypeAllocSizeInBits(Element);
  for (uint64_t I = 0; Step && I != Count; ++I)
    if (!appendFields(Element, DL, Offset + I * Step, Fields))
      return false;
  return true;
}

std::optional<FieldList> wavecheck::flatten(Type *Ty, const DataLayout &DL) {
  FieldList Fields;
  if (!appendFields(Ty, DL, 0, Fields))
    return std::nullopt;
  return Fields;
}

void wavecheck::repack(ArrayRef<Scalar> From, MutableArrayRef<Scalar> To) {
  unsigned FromWidth = From[0].width(), ToWidth = To[0].width();
  APInt All = APInt::getZero(FromWidth * From.size());
  for (auto [Index, Part] : enumerate(From))
    All.insertBits(Part.Bits, Index * FromWidth);
  for (auto [Index, Part] : enumerate(To)) {
    unsigned Low = Index * ToWidth;
    Part = All.extractBits(ToWidth, Low);
    Part.State = From[Low / FromWidth].State;
    for (unsigned I = Low / FromWidth; I * FromWidth < Low + ToWidth; ++I)
      Part.State = concatenate(Part.State, From[I].State);
  }
}

static std::string formatScalar(const Scalar &S, Type *Ty) {
  if (S.isPoison())
    return "poison";
  if (S.isUndef())
    return "undef";
  if (S.State == Trust::Frozen)
    return "frozen";
  if (Ty->isIntegerTy(1))
    return S.Bits.isOne() ? "true" : "false";
  if (Ty->isIntegerTy())
    return toString(S.Bits, 10, /*Signed=*/true);
  std::string Hex = toString(S.Bits, 16, /*Signed=*/false,
                             /*formatAsCLiteral=*/true, /*UpperCase=*/false);
  if (Ty->isPointerTy())
    return Hex;
  SmallString<16> Text;
  APFloat(Ty->getFltSemantics(), S.Bits).toString(Text);
  return (Text + " (" + Hex + ")").str();
}

std::string wavecheck::formatValue(ArrayRef<Scalar> Value,
                                   ArrayRef<Field> Fields) {
  SmallVector<std::string> Parts;
  for (auto [S, F] : zip_equal(Value, Fields))
    Parts.push_back(formatScalar(S, F.Ty));
  return Parts.size() == 1 ? Parts[0] : "<" + join(Parts, ", ") + ">";
}

WaveValue::WaveValue(ArrayRef<Field> Fields) : Size(Fields.size()) {
  for (const Field &F : Fields)
    Scalars.push_back(Scalar::poison(F.Width));
}

uint64_t WaveValue::bytesPerLane() const {
  uint64_t Bytes = Size * sizeof(Scalar);
  for (const Scalar &S : (*this)[0])
    if (S.Bits.needsCleanup())
      Bytes += S.Bits.getNumWords() * sizeof(APInt::WordType);
  return Bytes;
}

void WaveValue::shareIfAlike(LaneSet Lanes) {
  if (isShared())
    return;
  ArrayRef<Scalar> First = (*this)[Lanes.front()];
  for (unsigned Lane : Lanes)
    for (unsigned E = 0; E != Size; ++E)
      if (const Scalar &S = Scalars[Lane * Stride + E];
          S.State != First[E].State || S.Bits != First[E].Bits)
        return;
  if (Lanes.front())
    set(0, First);
  share();
}

void WaveValue::separate(unsigned NumLanes, LaneSet Kept) {
  if (!isShared())
    return;
  Stride = Size;
  if (Scalars.size() < Size * NumLanes) {
    Scalars.reserve(Size * NumLanes);
    for (unsigned I = Scalars.size(); I != Size * NumLanes; ++I)
      Scalars.push_back(Scalars[I - Size]);
    return;
  }
  for (unsigned Lane : Kept.without(LaneSet(1)))
    set(Lane, (*this)[0]);
}

std::optional<std::pair<unsigned, unsigned>>
WaveValue::findDisagreement(LaneSet Lanes, unsigned Element) const {
  const Scalar *Reference = nullptr;
  unsigned ReferenceLane = 0;
  for (unsigned Lane : distinct(Lanes)) {
    const Scalar &S = Scalars[Lane * Stride + Element];
    if (!S.isConcrete())
      continue;
    if (!Reference) {
      Reference = &S;
      ReferenceLane = Lane;
    } else if (S.Bits != Reference->Bits) {
      return std::pair(ReferenceLane, Lane);
    }
  }
  return std::nullopt;
}
