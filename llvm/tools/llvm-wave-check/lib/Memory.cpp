//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/MathExtras.h"
#include <iterator>

using namespace llvm;
using namespace llvm::wavecheck;

/// Bounds the memory that a run can make the interpreter use.
static constexpr unsigned MaxChunks = 1 << 19;

std::optional<uint64_t> wavecheck::toFlat(uint64_t Pointer,
                                          unsigned AddressSpace) {
  switch (AddressSpace) {
  case AMDGPUAS::FLAT_ADDRESS:
  case AMDGPUAS::GLOBAL_ADDRESS:
  case AMDGPUAS::CONSTANT_ADDRESS:
    return Pointer;
  case AMDGPUAS::LOCAL_ADDRESS:
  case AMDGPUAS::PRIVATE_ADDRESS:
    if (Pointer == UINT32_MAX)
      return 0;
    return Pointer + regionStart(AddressSpace == AMDGPUAS::LOCAL_ADDRESS
                                     ? LocalRegion
                                     : PrivateRegion);
  default:
    return std::nullopt;
  }
}

bool wavecheck::isPlacedByCompiler(uint64_t Address) {
  uint64_t Index = regionOf(Address);
  if (Index == LocalRegion || Index == PrivateRegion)
    return Lo_32(Address) < SegmentSize;
  return Index == InternalRegion;
}

bool wavecheck::isPlacedByCompiler(const Scalar &Value, Type *Ty) {
  if (!Ty->isPtrOrPtrVectorTy())
    return false;
  // A descriptor starts with a flat address.
  if (Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_RESOURCE)
    return isPlacedByCompiler(Value.Bits.extractBitsAsZExtValue(48, 0));
  std::optional<uint64_t> Address =
      toFlat(Value.Bits.getLimitedValue(), Ty->getPointerAddressSpace());
  return Address && isPlacedByCompiler(*Address);
}

Memory::Memory(Inputs &In, RunStatus &Status)
    : In(In), Status(Status), NextLocal(regionStart(LocalRegion)),
      NextPrivate(regionStart(PrivateRegion)),
      NextInternal(regionStart(InternalRegion)) {
  addObject(regionStart(KernargRegion), regionStart(2), Contents::Seeded);
  makeReadOnly(regionStart(KernargRegion));
  addObject(NextLocal + SegmentSize, LocalVariableStart - SegmentSize,
            Contents::Seeded);
  addObject(NextPrivate + SegmentSize, UINT32_MAX - SegmentSize,
            Contents::Seeded);
  addObject(regionStart(FirstBufferRegion),
            regionStart(NumRegions - FirstBufferRegion), Contents::Seeded);
}

void Memory::addObject(uint64_t Address, uint64_t Size, Contents Initial) {
  Objects[Address] = {Size, Initial, /*ReadOnly=*/false, /*Stamps=*/{}};
}

void Memory::makeReadOnly(uint64_t Address) {
  Objects[Address].ReadOnly = true;
}

uint64_t Memory::allocate(uint64_t InRegion, uint64_t Size, Align Alignment,
                          Contents Initial) {
  uint64_t &Next = InRegion == LocalRegion     ? NextLocal
                   : InRegion == PrivateRegion ? NextPrivate
                                               : NextInternal;
  uint64_t End = regionStart(InRegion) +
                 (InRegion == InternalRegion ? regionStart(1) : SegmentSize);
  // The gap catches small overruns, and keeps objects from sharing a chunk.
  uint64_t Address =
      alignTo(Next + ChunkSize, std::max(Alignment, Align(ChunkSize)));
  if (Address >= End || Size >= End - Address) {
    Status.stop(Outcome::OverLimit, "the memory limit was reached");
    return 0;
  }
  Next = Address + Size;
  addObject(Address, Size, Initial);
  if (InRegion == PrivateRegion)
    Objects[Address].Stamps.assign(MaxLanes, ++LastStamp);
  return Address;
}

void Memory::forget(uint64_t Address, LaneSet Lanes) {
  auto It = Objects.find(Address);
  if (It == Objects.end() || It->second.Stamps.empty())
    return;
  ++LastStamp;
  for (unsigned Lane : Lanes)
    It->second.Stamps[Lane] = LastStamp;
}

void Memory::popStack(uint64_t Top) {
  Objects.erase(Objects.upper_bound(Top), Objects.upper_bound(NextPrivate));
  NextPrivate = Top;
}

void Memory::addHole(uint64_t Address, uint64_t Size, Trust State) {
  if (Size)
    Holes[Address + Size] = {Address, State};
}

const Memory::Object *Memory::objectAt(uint64_t Address, uint64_t Size) const {
  auto It = Objects.upper_bound(Address);
  if (It == Objects.begin())
    return nullptr;
  const auto &[Start, Found] = *std::prev(It);
  bool Fits = Size <= Found.Size && Address - Start <= Found.Size - Size;
  return Fits ? &Found : nullptr;
}

bool Memory::isOrderFixed(uint64_t A, uint64_t B, bool OnlyEquality) const {
  if (A == B || (!isPlacedByCompiler(A) && !isPlacedByCompiler(B)))
    return true;
  if (const Object *Both = objectAt(A, 0); Both && Both == objectAt(B, 0))
    return true;
  if (!OnlyEquality)
    return false;
  // No object is at null, or where the caller's are.
  for (uint64_t Address : {A, B})
    if (!isPlacedByCompiler(Address) || !Lo_32(Address))
      return true;
  // One object may start at the end of another, and constants may be merged.
  const Object *X = objectAt(A, 1), *Y = objectAt(B, 1);
  return X && Y && !(X->ReadOnly && Y->ReadOnly);
}

const Memory::Object *Memory::findObject(uint64_t Address, uint64_t Size) {
  if (Chunks.size() >= MaxChunks)
    Status.stop(Outcome::OverLimit, "the memory limit was reached");
  if (Status.stopped())
    return nullptr;
  if (const Object *Found = objectAt(Address, Size))
    return Found;
  Status.undefined("an access is outside every object");
  return nullptr;
}

Memory::Chunk &Memory::findChunk(uint64_t Key, const Object &In,
                                 unsigned Lane) {
  Chunk &C = Chunks[Key / ChunkSize];
  if (!In.Stamps.empty() && C.Stamp != In.Stamps[Lane]) {
    C = Chunk();
    C.Stamp = In.Stamps[Lane];
  }
  if (C.Epoch != Epoch) {
    C.Epoch = Epoch;
    for (Byte &B : C.Bytes)
      B.Reader = B.Writer = NoLane;
  }
  return C;
}

static uint64_t keyOf(Memory::Access At) {
  bool IsPrivate = regionOf(At.Address) == PrivateRegion;
  return At.Address + (IsPrivate ? uint64_t(At.Lane) << 32 : 0);
}

Trust Memory::initialState(uint64_t Address, const Object &In) const {
  if (In.Initial != Contents::Zero)
    return In.Initial == Contents::Undefined ? Trust::Undef : Trust::Arbitrary;
  auto It = Holes.upper_bound(Address);
  return It != Holes.end() && It->second.Start <= Address ? It->second.State
                                                          : Trust::Exact;
}

Memory::Data Memory::read(Access At, Type *Ty, unsigned Width) {
  unsigned Size = divideCeil(Width, 8);
  const Object *From = findObject(At.Address, Size);
  if (!From)
    return {Scalar::poison(Width)};
  uint64_t Key = keyOf(At);
  if (From->Initial == Contents::Seeded && Ty)
    In.chooseMemory(Key, Ty, Width);

  Scalar Result = APInt::getZero(Size * 8);
  bool HasAddress = false, Races = false;
  Chunk *C = nullptr;
  for (unsigned I = 0; I != Size; ++I, ++Key) {
    if (!C || Key % ChunkSize == 0)
      C = &findChunk(Key, *From, At.Lane);
    Byte &B = C->Bytes[Key % ChunkSize];
    if (!B.Written && From->Initial == Contents::Seeded) {
      B.Bits = In.initialByte(Key);
    } else if (!B.Written) {
      B.State = initialState(At.Address + I, *From);
      if (B.State != Trust::Exact)
        B.Bits = Scalar::arbitrary(8).Bits.getZExtValue();
    }
    Result.Bits.insertBits(B.Bits, I * 8, 8);
    Result.State = I ? concatenate(Result.State, B.State) : B.State;
    HasAddress |= B.IsAddress;
    if (At.Atomic)
      continue;
    Races |= B.Writer != NoLane && B.Writer != At.Lane;
    B.Reader =
        B.Reader == NoLane || B.Reader == At.Lane ? At.Lane : SeveralLanes;
  }
  Result.Bits = Result.Bits.trunc(Width);
  Result.weaken(At.State);
  if (Races)
    Result.weaken(Trust::Unstable);
  return {std::move(Result), HasAddress};
}

void Memory::write(Access At, const Data &New) {
  Scalar Value = New.Value;
  Value.weaken(At.State);
  unsigned Size = divideCeil(Value.width(), 8);
  const Object *To = findObject(At.Address, Size);
  if (!To)
    return;
  if (To->ReadOnly)
    return Status.undefined("a store to constant memory");
  if (At.Lane != NoLane && isPlacedByCompiler(At.Address)) {
    WroteLocal |= regionOf(At.Address) == LocalRegion;
    WroteInternal |= regionOf(At.Address) == InternalRegion;
  }

  APInt Bits = Value.Bits.zext(Size * 8);
  uint64_t Key = keyOf(At);
  Chunk *C = nullptr;
  for (unsigned I = 0; I != Size; ++I, ++Key) {
    if (!C || Key % ChunkSize == 0)
      C = &findChunk(Key, *To, At.Lane);
    Byte &B = C->Bytes[Key % ChunkSize];
    uint8_t Part = Bits.extractBitsAsZExtValue(8, I * 8);
    // It is too late to weaken what the other lane has read.
    if (B.Reader != NoLane && B.Reader != At.Lane)
      Status.Repeatable = false;
    bool Shared = B.Writer != NoLane && B.Writer != At.Lane;
    bool Races =
        Shared && !At.Atomic && (B.Bits != Part || B.State != Trust::Exact);
    B.Bits = Part;
    B.State = Races ? combine(Value.State, Trust::Unstable) : Value.State;
    B.IsAddress = New.HasAddress;
    B.Written = true;
    B.Writer = Shared ? SeveralLanes : At.Lane;
  }
}

Scalar Memory::load(Access At, Type *Ty, unsigned Width) {
  Data Found = read(At, Ty, Width);
  // Read as anything but such a pointer, an address is a number.
  if (Found.HasAddress && !(Ty && isPlacedByCompiler(Found.Value, Ty)))
    Found.Value.weaken(Trust::Unstable);
  return std::move(Found.Value);
}

void Memory::store(Access At, const Scalar &Value, Type *Ty) {
  write(At, {Value, Ty && isPlacedByCompiler(Value, Ty)});
}

void Memory::copy(Access To, Access From, uint64_t Size) {
  for (uint64_t I = 0; I != Size; ++I) {
    uint64_t Offset = To.Address > From.Address ? Size - 1 - I : I;
    write(To + Offset, read(From + Offset, nullptr, 8));
  }
}

void Memory::listOutput(SmallVectorImpl<uint64_t> &Keys) const {
  for (const auto &[Index, C] : Chunks) {
    if (isPlacedByCompiler(Index * ChunkSize))
      continue;
    for (unsigned I = 0; I != ChunkSize; I += WordSize)
      if (any_of(ArrayRef(C.Bytes).slice(I, WordSize),
                 [](const Byte &B) { return B.Written; }))
        Keys.push_back(Index * ChunkSize + I);
  }
}

Memory::Word Memory::outputWord(uint64_t Key) const {
  auto It = Chunks.find(Key / ChunkSize);
  Word Result;
  for (Scalar &Out : Result) {
    Byte B = It == Chunks.end() ? Byte() : It->second.Bytes[Key % ChunkSize];
    Out.Bits = APInt(8, B.Written ? B.Bits : In.initialByte(Key));
    Out.State = B.IsAddress ? combine(B.State, Trust::Unstable) : B.State;
    ++Key;
  }
  return Result;
}
