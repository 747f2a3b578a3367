//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "AddressMap.h"
#include "Launch.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// A value is a function of its place. That is its address if it is in memory.
/// From here on, each scalar of an argument has a place for each lane.
static constexpr uint64_t FirstArgumentPlace = regionStart(NumRegions);

Inputs::Inputs(const InputSpace &Space, uint64_t Seed, bool OneWave)
    : Target(Space.Target),
      Scope(isKernel(*Space.F) && !OneWave ? Extent::Group : Extent::Wave),
      Space(Space),
      Kind(static_cast<Family>(
          Seed % (Scope == Extent::Wave ? NumWaveFamilies : NumFamilies))),
      Key(xxh3_64bits(Space.F->getName()) + Seed) {
  choosePlace();
  if (!isKernel(*Space.F))
    chooseLanes();
  for (const Argument &A : Space.F->args())
    Arguments.push_back(chooseArgument(A));
  if (isKernel(*Space.F))
    layOutKernelArguments();
  layOutDispatch();
}

Inputs::Inputs(const InputSpace &Space, uint64_t Seed, const Launch &Given)
    : Target(Space.Target), Scope(Extent::Grid), Grid(Given.Grid),
      Place(WavePlace::whole(Grid, {0, 0, 0}, 0, Target.Size)), Given(&Given),
      Space(Space), Kind(Family::Tiny),
      Key(xxh3_64bits(Space.F->getName()) + Seed) {
  for (ArrayRef<APInt> Scalars : Given.Arguments)
    Arguments.emplace_back(to_vector_of<Scalar>(Scalars));
  layOutKernelArguments();
  layOutDispatch();
}

uint64_t Inputs::hash(uint64_t A, uint64_t B) const {
  uint8_t Bytes[24];
  support::endian::write64le(Bytes, Key);
  support::endian::write64le(Bytes + 8, A);
  support::endian::write64le(Bytes + 16, B);
  return xxh3_64bits(ArrayRef(Bytes));
}

uint64_t Inputs::draw(uint64_t Bound) {
  return hash(++Draws, UINT64_MAX) % Bound;
}

APInt Inputs::chooseInteger(unsigned Width, uint64_t Where) const {
  uint64_t Roll = hash(Where, 0), N = hash(Where, 1);
  switch (Kind) {
  case Family::Tiny:
    N %= 4;
    break;
  case Family::Small:
    N %= 12;
    break;
  case Family::Thresholds:
    N = Space.Thresholds[N % Space.Thresholds.size()];
    N += Roll % 4 == 0 ? 1 : Roll % 8 == 1 ? -1 : 0;
    break;
  case Family::LaneNumbers:
    N %= 2 * Target.Size;
    break;
  case Family::MostlyEqual:
    // Each argument and buffer has one value. In half of these runs there is no
    // exception, so that votes are unanimous.
    if (hash(0, 2) % 2 || Roll % 16)
      N = hash(Where < FirstArgumentPlace ? regionOf(Where) : Where / MaxLanes,
               3);
    N = N % 2 ? Space.Thresholds[N / 2 % Space.Thresholds.size()] : N / 2 % 4;
    break;
  case Family::Mixed:
    if (Roll % 4 == 0)
      N = N % 9 - 4;
    else if (Roll % 4 == 1)
      N = (uint64_t(1) << N % std::min(Width, 64u)) - Roll / 4 % 2;
    break;
  case Family::OneSize:
    // All extents and strides agree, so that none divides another to nothing.
    if (Where >= FirstArgumentPlace)
      N = std::array{1, 2, 32, 64, 128, 256}[hash(0, 8) % 6];
    else
      N = regionOf(Where) == KernargRegion ? 1 : N % 4;
    break;
  case Family::Ascending:
    // Memory holds offsets, such as those of the rows of a sparse matrix.
    if (Where >= FirstArgumentPlace || regionOf(Where) < FirstBufferRegion)
      N %= 4;
    else
      N = Where % (regionStart(1) / 2) / divideCeil(Width, 8) *
          (1 + hash(0, 8) % 3);
    break;
  }
  return APInt(64, N).sextOrTrunc(Width);
}

APInt Inputs::chooseScalar(Type *Ty, unsigned Width, uint64_t Where) const {
  // Programs also keep addresses in integers.
  if (Ty->isPointerTy() || (Ty->isIntegerTy(64) && Kind == Family::Mixed &&
                            hash(Where / MaxLanes, 6) % 2)) {
    if (Width == 32)
      return APInt(32, SegmentSize * (1 + hash(Where, 4) % 127));
    return APInt(64, bufferAddress(hash(Where, 4) % NumBuffers))
        .zextOrTrunc(Width);
  }
  APInt N = Ty->isFloatingPointTy() && Kind > Family::Mixed
                ? APInt(Width, hash(Where, 1) % 4)
                : chooseInteger(Width, Where);
  if (!Ty->isFloatingPointTy() || (Kind == Family::Mixed && hash(Where, 5) % 2))
    return N;
  APFloat X(Ty->getFltSemantics());
  X.convertFromAPInt(N, /*IsSigned=*/true, RoundingMode::NearestTiesToEven);
  if (Kind == Family::Small)
    X = (X - APFloat(X.getSemantics(), 4)) / APFloat(X.getSemantics(), 4);
  return X.bitcastToAPInt();
}

Dim3 Inputs::chooseGroupSize() {
  // The odd shapes make a row end in the middle of a wave.
  static constexpr Dim3 Shapes[] = {{32, 1, 1},  {64, 1, 1},  {128, 1, 1},
                                    {256, 1, 1}, {512, 1, 1}, {1024, 1, 1},
                                    {100, 1, 1}, {16, 16, 1}, {64, 4, 1},
                                    {65, 2, 1},  {8, 4, 4}};
  // A kernel that limits its size is most likely meant to reach that limit.
  SmallVector<Dim3> Allowed = {{Space.MaxItems, 1, 1}};
  for (unsigned Row : {32u, Target.Size})
    if (Space.MaxItems < MaxGroupSize && Space.MaxItems % Row == 0)
      Allowed.push_back({Row, Space.MaxItems / Row, 1});
  for (Dim3 Shape : Shapes)
    if (volumeOf(Shape) >= Space.MinItems && volumeOf(Shape) <= Space.MaxItems)
      Allowed.push_back(Shape);
  return Space.FixedGroupSize.value_or(Allowed[draw(Allowed.size())]);
}

void Inputs::choosePlace() {
  Grid.GroupSize = chooseGroupSize();
  // Tests such as `id < n` split only the waves near the start of the grid.
  bool AtStart = draw(2);
  bool IsPartial = Space.AllowsPartialGroups && !draw(3);
  Dim3 Id;
  for (unsigned D = 0; D != 3; ++D) {
    unsigned Size = Grid.GroupSize[D], MaxGroups = Space.MaxGroups[D];
    Id[D] = AtStart ? 0 : draw(std::min(draw(2) ? 4u : 65535u, MaxGroups));
    // Short rows matter most, as they move the rows against the waves.
    if (IsPartial && Size > 1 && MaxGroups > 1 && (D == 0 || draw(2))) {
      // The grid has at least one full work-group.
      Id[D] = std::max(Id[D], 1u);
      Grid.Items[D] = Id[D] * Size + 1 + draw(Size - 1);
    } else {
      Grid.Items[D] = std::min<uint64_t>(Id[D] + 1 + draw(3), MaxGroups) * Size;
    }
  }
  unsigned Waves = divideCeil(volumeOf(Grid.sizeOfGroup(Id)), Target.Size);
  unsigned Index = AtStart && !IsPartial ? 0
                   : draw(3)             ? draw(Waves)
                                         : Waves - 1;
  Place = WavePlace::whole(Grid, Id, Index, Target.Size);
}

/// A function that is no kernel may be called by any of the lanes.
void Inputs::chooseLanes() {
  if (!draw(3))
    return;
  uint64_t Mask = Place.Lanes.bits();
  unsigned Count = popcount(Mask);
  uint64_t Subset = draw(2) ? draw(UINT64_MAX) : Mask << draw(Count);
  if (!draw(3))
    Subset &= Mask >> draw(Count);
  if (Mask & Subset)
    Place.Lanes = LaneSet(Mask & Subset);
}

APInt wavecheck::bufferOf(const Argument &A, unsigned Width, uint64_t Offset) {
  if (Width == 32)
    return APInt(32, SegmentSize * (1 + A.getArgNo() % 126) + SegmentSize / 2 +
                         Offset);
  return APInt(64, bufferAddress(A.getArgNo() % NumBuffers) + Offset)
      .zextOrTrunc(Width);
}

WaveValue Inputs::chooseArgument(const Argument &A) {
  const Function &F = *A.getParent();
  FieldList Fields = *flatten(A.getType(), F.getDataLayout());
  bool IsShared = isKernel(F) || A.hasInRegAttr();
  bool SpreadPointers = !IsShared && !A.hasByValAttr() && draw(4);
  uint64_t Spacing = std::max<uint64_t>(
      A.getAttributes().getAlignment().valueOrOne().value(), 1024);
  std::optional<ConstantRange> Range = A.getRange();

  WaveValue Value(Fields);
  if (!IsShared)
    Value.separate(Target.Size, LaneSet());
  for (auto [E, Part] : enumerate(Fields)) {
    uint64_t Where = FirstArgumentPlace + ++Draws * MaxLanes;
    for (unsigned Lane : Value.distinct(Place.Lanes)) {
      APInt Bits =
          A.getType()->isPointerTy()
              ? bufferOf(A, Part.Width,
                         SpreadPointers ? Lane * Spacing % (SegmentSize / 2)
                                        : 0)
              : chooseScalar(Part.Ty, Part.Width,
                             Where + (IsShared ? 0 : Lane));
      if (Range && !Range->isEmptySet() && !Range->contains(Bits))
        Bits = Range->getLower() +
               Bits.urem(Range->getUpper() - Range->getLower());
      Value[Lane][E] = Bits;
    }
  }
  return Value;
}

std::optional<uint8_t> Inputs::knownByte(uint64_t Address) const {
  if (uint64_t Index = regionOf(Address) - FirstBufferRegion;
      Given && Index < Given->Buffers.size()) {
    ArrayRef<uint8_t> Bytes = Given->Buffers[Index].Bytes;
    uint64_t Offset = Address - bufferAddress(Index);
    return Offset < Bytes.size() ? Bytes[Offset] : 0;
  }
  if (auto It = Image.find(Address / 4); It != Image.end())
    return It->second[Address % 4];
  return regionOf(Address) == HostRegion ? std::optional<uint8_t>(0)
                                         : std::nullopt;
}

void Inputs::write(uint64_t Address, const APInt &Bits) {
  APInt Padded = Bits.zext(alignTo(Bits.getBitWidth(), 8));
  for (unsigned I = 0; I != Padded.getBitWidth() / 8; ++I, ++Address)
    if (std::optional<uint8_t> &Byte = Image[Address / 4][Address % 4]; !Byte)
      Byte = Padded.extractBitsAsZExtValue(8, I * 8);
}

void Inputs::chooseMemory(uint64_t Address, Type *Ty, unsigned Width) {
  if (!knownByte(Address))
    write(Address, chooseScalar(Ty, Width, Address));
}

uint8_t Inputs::initialByte(uint64_t Address) {
  if (std::optional<uint8_t> Byte = knownByte(Address))
    return *Byte;
  uint64_t Word = alignDown(Address, 4);
  write(Word, chooseInteger(32, Word));
  return *knownByte(Address);
}

static uint64_t slotSize(bool IsLocal) {
  return IsLocal ? MaxLocalVariableSize : MaxVariableSize;
}

static uint64_t slotAddress(uint64_t Index, bool IsLocal) {
  return Index * slotSize(IsLocal) +
         (IsLocal ? regionStart(LocalRegion) + LocalVariableStart
                  : regionStart(VariableRegion));
}

std::optional<uint64_t> Inputs::variableAddress(StringRef Name, bool IsLocal) {
  uint64_t Index = Variables.try_emplace(Name, Variables.size()).first->second;
  if (Index * MaxVariableSize >= regionStart(1))
    return std::nullopt;
  return slotAddress(Index, IsLocal);
}

StringRef Inputs::variableAt(uint64_t Address) const {
  bool IsLocal = regionOf(Address) == LocalRegion;
  for (const auto &[Name, Index] : Variables)
    if (Address - slotAddress(Index, IsLocal) < slotSize(IsLocal))
      return Name;
  return "";
}
