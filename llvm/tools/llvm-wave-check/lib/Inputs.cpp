//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "AddressMap.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Triple.h"
#include <climits>

using namespace llvm;
using namespace llvm::wavecheck;

/// A value is a function of its place. That is its address if it is in memory.
/// From here on, each scalar of an argument has a place for each lane.
static constexpr uint64_t FirstArgumentPlace = regionStart(NumRegions);

static bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
         F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

/// Leaves \p Values alone if the attribute is absent.
static Error parsePositiveList(const Function &F, StringRef Name,
                               ArrayRef<unsigned *> Values) {
  if (!F.hasFnAttribute(Name))
    return Error::success();
  StringRef Rest = F.getFnAttribute(Name).getValueAsString();
  for (unsigned *Value : Values) {
    auto [First, Others] = Rest.split(',');
    if (First.trim().getAsInteger(0, *Value) || !*Value)
      return createStringError("invalid \"" + Name + "\"");
    Rest = Others;
  }
  return Error::success();
}

static SmallVector<const Function *> findFunctions(const Function &Root) {
  SetVector<const Function *, SmallVector<const Function *>> Functions;
  Functions.insert(&Root);
  for (unsigned Next = 0; Next != Functions.size(); ++Next)
    for (const Instruction &I : instructions(Functions[Next]))
      if (const auto *Call = dyn_cast<CallInst>(&I))
        if (const Function *Callee = Call->getCalledFunction())
          Functions.insert(Callee);
  return Functions.takeVector();
}

static SmallVector<uint64_t>
findThresholds(ArrayRef<const Function *> Functions) {
  SetVector<uint64_t, SmallVector<uint64_t>> Found;
  auto Add = [&](const Value *V) {
    if (const auto *C = dyn_cast<ConstantInt>(V))
      Found.insert(C->getValue().sextOrTrunc(64).getZExtValue());
  };
  Found.insert(0);
  for (const Function *F : Functions) {
    for (const Instruction &I : instructions(F)) {
      if (isa<ICmpInst>(I))
        for_each(I.operand_values(), Add);
      if (const auto *Switch = dyn_cast<SwitchInst>(&I))
        for (const auto &Case : Switch->cases())
          Add(Case.getCaseValue());
    }
  }
  return Found.takeVector();
}

/// Return a shape with the lengths that the optimizer found assumed in \p F.
/// The first of the others is as large as it can be.
static std::optional<Dim3> findAssumedGroupSize(const Function &F,
                                                unsigned MaxItems) {
  StringRef Rest =
      F.getFnAttribute("amdgpu-assumed-work-group-size").getValueAsString();
  Dim3 Size;
  for (unsigned &Length : Size) {
    if (Rest.consumeInteger(10, Length))
      return std::nullopt;
    Rest.consume_front(",");
    MaxItems /= std::max(Length, 1u);
  }
  for (unsigned &Length : Size)
    if (!Length)
      Length = std::exchange(MaxItems, 1);
  return Size;
}

Expected<InputSpace> InputSpace::create(const Function &F, WaveTarget Target,
                                        std::optional<Dim3> GroupSize) {
  uint64_t Bytes = 0;
  for (const Argument &A : F.args()) {
    std::optional<FieldList> Fields = flatten(A.getType(), F.getDataLayout());
    if (!Fields)
      return createStringError("unsupported type of argument " +
                               Twine(A.getArgNo()));
    Bytes += WaveValue(*Fields, /*NumLanes=*/1).bytes() * Target.Size;
    if (Bytes > MaxValueBytes)
      return createStringError("unsupported arguments of more than " +
                               Twine(MaxValueBytes >> 20) + " MiB");
  }

  InputSpace Space;
  Space.F = &F;
  Space.Target = Target;
  Space.Functions = findFunctions(F);
  Space.Thresholds = findThresholds(Space.Functions);
  Dim3 &Groups = Space.MaxGroups = {UINT_MAX, UINT_MAX, UINT_MAX};
  if (Error E = parsePositiveList(F, "amdgpu-max-num-workgroups",
                                  {&Groups[0], &Groups[1], &Groups[2]}))
    return std::move(E);
  if (is_contained({CallingConv::AMDGPU_VS, CallingConv::AMDGPU_LS,
                    CallingConv::AMDGPU_HS, CallingConv::AMDGPU_ES,
                    CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS},
                   F.getCallingConv()))
    Space.MaxItems = Target.Size;
  if (Error E = parsePositiveList(F, "amdgpu-flat-work-group-size",
                                  {&Space.MinItems, &Space.MaxItems}))
    return std::move(E);
  if (Space.MinItems > Space.MaxItems || Space.MaxItems > MaxGroupSize)
    return createStringError("invalid \"amdgpu-flat-work-group-size\"");

  if (!GroupSize)
    GroupSize = findAssumedGroupSize(F, Space.MaxItems);
  if (const MDNode *Required = F.getMetadata("reqd_work_group_size")) {
    GroupSize = Dim3{};
    for (unsigned D = 0; D != 3 && Required->getNumOperands() == 3; ++D)
      if (auto *C = mdconst::dyn_extract_or_null<ConstantInt>(
              Required->getOperand(D)))
        (*GroupSize)[D] = C->getLimitedValue(UINT_MAX);
  }
  if (GroupSize) {
    auto [X, Y, Z] = *GroupSize;
    unsigned Items = SaturatingMultiply(X, SaturatingMultiply(Y, Z));
    if (Items < Space.MinItems || Items > Space.MaxItems)
      return createStringError(
          "a work-group of %ux%ux%u does not have %u to %u work-items", X, Y, Z,
          Space.MinItems, Space.MaxItems);
  }
  Space.FixedGroupSize = GroupSize;
  return Space;
}

Inputs::Inputs(const InputSpace &Space, uint64_t Seed)
    : Target(Space.Target), Space(Space),
      Kind(static_cast<Family>(Seed % NumFamilies)),
      Key(xxh3_64bits(Space.F->getName()) + Seed) {
  chooseGroup();
  if (isKernel(*Space.F) &&
      !Space.F->hasFnAttribute("uniform-work-group-size") &&
      hash(0, 7) % 3 == 0)
    cutGroup();
  chooseLanes();
  for (const Argument &A : Space.F->args())
    Arguments.push_back(chooseArgument(A));
  if (isKernel(*Space.F))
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

APInt Inputs::chooseInteger(unsigned Width, uint64_t Place) const {
  uint64_t Roll = hash(Place, 0), N = hash(Place, 1);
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
      N = hash(Place < FirstArgumentPlace ? regionOf(Place) : Place / MaxLanes,
               3);
    N = N % 2 ? Space.Thresholds[N / 2 % Space.Thresholds.size()] : N / 2 % 4;
    break;
  case Family::Mixed:
    if (Roll % 4 == 0)
      N = N % 9 - 4;
    else if (Roll % 4 == 1)
      N = (uint64_t(1) << N % std::min(Width, 64u)) - Roll / 4 % 2;
    break;
  }
  return APInt(64, N).sextOrTrunc(Width);
}

APInt Inputs::chooseScalar(Type *Ty, unsigned Width, uint64_t Place) const {
  // Programs also keep addresses in integers.
  if (Ty->isPointerTy() || (Ty->isIntegerTy(64) && Kind == Family::Mixed &&
                            hash(Place / MaxLanes, 6) % 2)) {
    uint64_t Buffers = NumRegions - FirstBufferRegion;
    uint64_t Address =
        regionStart(FirstBufferRegion + hash(Place, 4) % Buffers);
    if (Width == 32)
      return APInt(32, SegmentSize * (1 + hash(Place, 4) % 127));
    return APInt(64, Address + regionStart(1) / 2).zextOrTrunc(Width);
  }
  APInt N = chooseInteger(Width, Place);
  if (!Ty->isFloatingPointTy() || (Kind == Family::Mixed && hash(Place, 5) % 2))
    return N;
  APFloat X(Ty->getFltSemantics());
  X.convertFromAPInt(N, /*IsSigned=*/true, RoundingMode::NearestTiesToEven);
  if (Kind == Family::Small)
    X = (X - APFloat(X.getSemantics(), 4)) / APFloat(X.getSemantics(), 4);
  return X.bitcastToAPInt();
}

void Inputs::chooseGroup() {
  // The odd shapes make a row end in the middle of a wave.
  static constexpr Dim3 Shapes[] = {
      {32, 1, 1},  {64, 1, 1},  {128, 1, 1}, {256, 1, 1}, {1024, 1, 1},
      {100, 1, 1}, {16, 16, 1}, {64, 4, 1},  {65, 2, 1},  {8, 4, 4}};
  SmallVector<Dim3> Allowed = {{Space.MaxItems, 1, 1}};
  for (Dim3 Shape : Shapes)
    if (unsigned Items = Shape[0] * Shape[1] * Shape[2];
        Items >= Space.MinItems && Items <= Space.MaxItems)
      Allowed.push_back(Shape);
  GroupSize = Space.FixedGroupSize.value_or(Allowed[draw(Allowed.size())]);
  FullSize = GroupSize;

  // Tests such as `id < n` split only the waves near the start of the grid.
  bool AtStart = draw(2);
  unsigned Waves =
      divideCeil(GroupSize[0] * GroupSize[1] * GroupSize[2], Target.Size);
  WaveIndex = AtStart ? 0 : draw(3) ? draw(Waves) : Waves - 1;
  for (unsigned D = 0; D != 3; ++D)
    GroupId[D] =
        AtStart ? 0 : draw(std::min(draw(2) ? 4u : 65535u, Space.MaxGroups[D]));
}

/// Makes this the last work-group of a grid that is no multiple of its size.
void Inputs::cutGroup() {
  for (unsigned D = 0; D != 3; ++D) {
    // Short rows matter most, as they move the rows against the waves.
    if (FullSize[D] == 1 || Space.MaxGroups[D] == 1 || (D != 0 && draw(2)))
      continue;
    GroupSize[D] = 1 + draw(FullSize[D] - 1);
    // The grid has at least one full work-group.
    GroupId[D] = std::max(GroupId[D], 1u);
  }
  WaveIndex =
      draw(divideCeil(GroupSize[0] * GroupSize[1] * GroupSize[2], Target.Size));
}

void Inputs::chooseLanes() {
  unsigned Items = GroupSize[0] * GroupSize[1] * GroupSize[2];
  unsigned Count = std::min(Target.Size, Items - WaveIndex * Target.Size);
  uint64_t Mask = maskTrailingOnes<uint64_t>(Count), Subset = Mask;
  // A kernel starts with all its work-items. Others may be called by any.
  if (!isKernel(*Space.F) && draw(3)) {
    Subset = draw(2) ? draw(UINT64_MAX) : Mask << draw(Count);
    if (!draw(3))
      Subset &= Mask >> draw(Count);
  }
  Active = LaneSet(Mask & Subset ? Mask & Subset : Mask);
}

unsigned Inputs::workItemId(unsigned Lane, unsigned Dimension) const {
  unsigned Id = WaveIndex * Target.Size + Lane;
  for (unsigned D = 0; D != Dimension; ++D)
    Id /= GroupSize[D];
  return Id % GroupSize[Dimension];
}

/// Each pointer argument has a buffer of its own, in case it is noalias.
static APInt bufferOf(const Argument &A, unsigned Width, uint64_t Offset) {
  if (Width == 32)
    return APInt(32, SegmentSize * (1 + A.getArgNo() % 126) + SegmentSize / 2 +
                         Offset);
  uint64_t Index = A.getArgNo() % (NumRegions - FirstBufferRegion);
  uint64_t Middle = regionStart(FirstBufferRegion + Index) + regionStart(1) / 2;
  return APInt(64, Middle + Offset).zextOrTrunc(Width);
}

WaveValue Inputs::chooseArgument(const Argument &A) {
  const Function &F = *A.getParent();
  FieldList Fields = *flatten(A.getType(), F.getDataLayout());
  bool IsShared = isKernel(F) || A.hasInRegAttr();
  bool SpreadPointers = !IsShared && !A.hasByValAttr() && draw(4);
  uint64_t Spacing = std::max<uint64_t>(
      A.getAttributes().getAlignment().valueOrOne().value(), 1024);
  std::optional<ConstantRange> Range = A.getRange();

  WaveValue Value(Fields, Target.Size);
  for (auto [E, Part] : enumerate(Fields)) {
    uint64_t Place = FirstArgumentPlace + ++Draws * MaxLanes;
    for (unsigned Lane : Active) {
      APInt Bits =
          A.getType()->isPointerTy()
              ? bufferOf(A, Part.Width,
                         SpreadPointers ? Lane * Spacing % (SegmentSize / 2)
                                        : 0)
              : chooseScalar(Part.Ty, Part.Width,
                             Place + (IsShared ? 0 : Lane));
      if (Range && !Range->isEmptySet() && !Range->contains(Bits))
        Bits = Range->getLower() +
               Bits.urem(Range->getUpper() - Range->getLower());
      Value[Lane][E] = Bits;
    }
  }
  return Value;
}

void Inputs::write(uint64_t Address, const APInt &Bits) {
  APInt Padded = Bits.zext(alignTo(Bits.getBitWidth(), 8));
  for (unsigned I = 0; I != Padded.getBitWidth() / 8; ++I)
    Image.try_emplace(Address + I, Padded.extractBitsAsZExtValue(8, I * 8));
}

/// The back end replaces a kernel's arguments with loads from this segment.
void Inputs::layOutKernelArguments() {
  const DataLayout &DL = Space.F->getDataLayout();
  bool HasLegacyHeader =
      !is_contained({Triple::AMDHSA, Triple::AMDPAL, Triple::Mesa3D},
                    Space.F->getParent()->getTargetTriple().getOS());
  uint64_t Start = regionStart(KernargRegion) + (HasLegacyHeader ? 36 : 0);
  uint64_t Offset = 0;
  for (auto [A, Value] : zip_equal(Space.F->args(), Arguments)) {
    Type *Ty = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
    if (!Ty->isSized() || Ty->isScalableTy())
      continue;
    MaybeAlign Requested = A.hasByRefAttr() ? A.getParamAlign() : MaybeAlign();
    Offset = alignTo(Offset, DL.getValueOrABITypeAlignment(Requested, Ty));
    uint64_t Address = Start + Offset;
    Offset += DL.getTypeAllocSize(Ty);

    if (A.hasByRefAttr()) {
      Value = WaveValue(
          Scalar(APInt(64, Address).zextOrTrunc(Value[0][0].width())));
    } else if (Ty->isVectorTy()) {
      Scalar Packed = APInt::getZero(DL.getTypeSizeInBits(Ty));
      repack(Value[Active.front()], Packed);
      write(Address, Packed.Bits);
    } else {
      FieldList Fields = *flatten(Ty, DL);
      for (auto [Part, S] : zip_equal(Fields, Value[Active.front()]))
        write(Address + Part.BitOffset / 8, S.Bits);
    }
  }
}

/// The sizes in the HSA dispatch packet and in the implicit arguments of code
/// object version 5. The grid has no offset.
void Inputs::layOutDispatch() {
  uint64_t Packet = regionStart(DispatchRegion);
  for (unsigned D = 0; D != 3; ++D) {
    unsigned Remainder = GroupSize[D] % FullSize[D];
    unsigned FullGroups =
        Remainder
            ? GroupId[D]
            : std::min<uint64_t>(GroupId[D] + 1 + draw(3), Space.MaxGroups[D]);
    write(Packet + 4 + 2 * D, APInt(16, FullSize[D]));
    write(Packet + 12 + 4 * D, APInt(32, FullGroups * FullSize[D] + Remainder));
    write(ImplicitArgAddress + 4 * D, APInt(32, FullGroups));
    write(ImplicitArgAddress + 12 + 2 * D, APInt(16, FullSize[D]));
    write(ImplicitArgAddress + 18 + 2 * D, APInt(16, Remainder));
    write(ImplicitArgAddress + 40 + 8 * D, APInt(64, 0));
  }
  write(ImplicitArgAddress + 64, APInt(16, 3));
}

void Inputs::chooseMemory(uint64_t Address, Type *Ty, unsigned Width) {
  if (!Image.contains(Address))
    write(Address, chooseScalar(Ty, Width, Address));
}

uint8_t Inputs::initialByte(uint64_t Address) {
  if (auto It = Image.find(Address); It != Image.end())
    return It->second;
  uint64_t Word = alignDown(Address, 4);
  write(Word, chooseInteger(32, Word));
  return Image.at(Address);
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
