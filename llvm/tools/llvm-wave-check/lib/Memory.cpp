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
  for (uint64_t Segment : {NextLocal, NextPrivate})
    addObject(Segment + SegmentSize, UINT32_MAX - SegmentSize,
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

const Memory::Object *Memory::findObject(uint64_t Address, uint64_t Size) {
  if (Chunks.size() >= MaxChunks)
    Status.stop(Outcome::OverLimit, "the memory limit was reached");
  if (Status.stopped())
    return nullptr;
  if (auto It = Objects.upper_bound(Address); It != Objects.begin()) {
    const auto &[Start, Found] = *std::prev(It);
    if (Size <= Found.Size && Address - Start <= Found.Size - Size)
      return &Found;
  }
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

Scalar Memory::load(Access At, Type *Ty, unsigned Width) {
  unsigned Size = divideCeil(Width, 8);
  const Object *From = findObject(At.Address, Size);
  if (!From)
    return Scalar::poison(Width);
  uint64_t Key = keyOf(At);
  if (From->Initial == Contents::Seeded && Ty)
    In.chooseMemory(Key, Ty, Width);

  Scalar Result = APInt::getZero(Size * 8);
  Chunk *C = nullptr;
  for (unsigned I = 0; I != Size; ++I, ++Key) {
    if (!C || Key % ChunkSize == 0)
      C = &findChunk(Key, *From, At.Lane);
    Byte &B = C->Bytes[Key % ChunkSize];
    if (!B.Written && From->Initial == Contents::Seeded) {
      B.Bits = In.initialByte(Key);
    } else if (!B.Written && From->Initial == Contents::Undefined) {
      B.Bits = Scalar::arbitrary(8).Bits.getZExtValue();
      B.State = Trust::Arbitrary;
    }
    Result.Bits.insertBits(B.Bits, I * 8, 8);
    Result.weaken(B.State);
    if (At.Atomic)
      continue;
    if (B.Writer != NoLane && B.Writer != At.Lane)
      Result.weaken(Trust::Unstable);
    B.Reader =
        B.Reader == NoLane || B.Reader == At.Lane ? At.Lane : SeveralLanes;
  }
  Result.Bits = Result.Bits.trunc(Width);
  return Result;
}

void Memory::store(Access At, const Scalar &Value) {
  unsigned Size = divideCeil(Value.width(), 8);
  const Object *To = findObject(At.Address, Size);
  if (!To)
    return;
  if (To->ReadOnly)
    return Status.undefined("a store to constant memory");

  APInt Bits = Value.Bits.zext(Size * 8);
  uint64_t Key = keyOf(At);
  Chunk *C = nullptr;
  for (unsigned I = 0; I != Size; ++I, ++Key) {
    if (!C || Key % ChunkSize == 0)
      C = &findChunk(Key, *To, At.Lane);
    Byte &B = C->Bytes[Key % ChunkSize];
    uint8_t New = Bits.extractBitsAsZExtValue(8, I * 8);
    // It is too late to weaken what the other lane has read.
    if (B.Reader != NoLane && B.Reader != At.Lane)
      Status.Repeatable = false;
    bool Shared = B.Writer != NoLane && B.Writer != At.Lane;
    bool Races =
        Shared && !At.Atomic && (B.Bits != New || B.State != Trust::Exact);
    B.Bits = New;
    B.State = std::max(Value.State, Races ? Trust::Unstable : Trust::Exact);
    B.Written = true;
    B.Writer = Shared ? SeveralLanes : At.Lane;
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
    Out = {APInt(8, B.Written ? B.Bits : In.initialByte(Key)), B.State};
    ++Key;
  }
  return Result;
}
