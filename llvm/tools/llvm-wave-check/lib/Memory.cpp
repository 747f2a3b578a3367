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
#include "Launch.h"
#include "Stack.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/MathExtras.h"
#include <iterator>

using namespace llvm;
using namespace llvm::wavecheck;

/// Bounds the memory that a run can make the interpreter use.
static constexpr unsigned MaxChunks = 1 << 20;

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

static bool isOnStack(uint64_t Address) {
  return Address - regionStart(PrivateRegion) < SegmentSize;
}

Memory::Memory(Inputs &In, RunStatus &Status)
    : In(In), Status(Status), NextLocal(regionStart(LocalRegion)),
      NextInternal(regionStart(InternalRegion)) {
  addObject(regionStart(KernargRegion), regionStart(2), Contents::Seeded);
  makeReadOnly(regionStart(KernargRegion));
  addObject(regionStart(HostRegion), regionStart(1), Contents::Seeded);
  addObject(NextLocal + SegmentSize, LocalVariableStart - SegmentSize,
            In.Given ? Contents::Unknown : Contents::Seeded);
  if (In.Given) {
    for (auto [Index, Buffer] : enumerate(In.Given->Buffers))
      addObject(bufferAddress(Index), Buffer.Bytes.size(), Contents::Seeded);
    return;
  }
  addObject(regionStart(PrivateRegion) + SegmentSize, UINT32_MAX - SegmentSize,
            Contents::Seeded);
  addObject(regionStart(FirstBufferRegion), regionStart(NumBuffers),
            Contents::Seeded);
}

void Memory::startGroup() {
  ++Group;
  Races.startGroup();
}

void Memory::switchTo(unsigned Wave, Stack &Own) {
  Private = &Own;
  Races.switchTo(Wave);
}

void Memory::finish() {
  Private = nullptr;
  Races = RaceDetector();
}

void Memory::addObject(uint64_t Address, uint64_t Size, Contents Initial) {
  Objects[Address] = {Size, Initial};
}

void Memory::makeReadOnly(uint64_t Address) {
  Objects[Address].ReadOnly = true;
}

uint64_t Memory::allocate(uint64_t InRegion, uint64_t Size, Align Alignment,
                          Contents Initial) {
  bool IsLocal = InRegion == LocalRegion;
  uint64_t &Next = IsLocal ? NextLocal : NextInternal;
  uint64_t End =
      regionStart(InRegion) + (IsLocal ? SegmentSize : regionStart(1));
  // The gap catches small overruns.
  uint64_t Address =
      alignTo(Next + ChunkSize, std::max(Alignment, Align(ChunkSize)));
  if (Address >= End || Size >= End - Address) {
    Status.stop(Outcome::OverLimit, "the memory limit was reached");
    return 0;
  }
  Next = Address + Size;
  addObject(Address, Size, Initial);
  return Address;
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

/// Tells objects apart, whether or not they are on the stack.
const void *Memory::identify(uint64_t Address, uint64_t Size) {
  if (isOnStack(Address))
    return Private->find(Address, Size);
  return objectAt(Address, Size);
}

bool Memory::areInOneObject(uint64_t A, uint64_t B) {
  const void *Both = identify(A, 0);
  return Both && Both == identify(B, 0);
}

bool Memory::isOrderFixed(uint64_t A, uint64_t B, bool OnlyEquality) {
  if (A == B || (!isPlacedByCompiler(A) && !isPlacedByCompiler(B)) ||
      areInOneObject(A, B))
    return true;
  if (!OnlyEquality)
    return false;
  // No object is at null, or where the caller's are.
  for (uint64_t Address : {A, B})
    if (!isPlacedByCompiler(Address) || !Lo_32(Address))
      return true;
  // One object may start at the end of another, and constants may be merged.
  const Object *X = objectAt(A, 1), *Y = objectAt(B, 1);
  return identify(A, 1) && identify(B, 1) &&
         !(X && Y && X->ReadOnly && Y->ReadOnly);
}

bool Memory::loadsAlike(uint64_t Address) {
  if (isOnStack(Address)) {
    const Stack::Object *From = Private->find(Address, 0);
    return From && From->isShared();
  }
  const Object *From = objectAt(Address, 0);
  return From && From->ReadOnly;
}

bool Memory::storesAlike(uint64_t Address, LaneSet Lanes) {
  const Stack::Object *To =
      isOnStack(Address) ? Private->find(Address, 0) : nullptr;
  return To && To->isShared() && Lanes.covers(To->Owners);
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

/// The cells from \p Key to the end of its chunk.
Cell *Memory::findCells(uint64_t Key) {
  Chunk &C = Chunks[Key / ChunkSize];
  if (regionOf(Key) == LocalRegion && C.Group != Group)
    C = {{}, Group};
  return &C.Cells[Key % ChunkSize];
}

/// Each lane has its own copy of its caller's private memory.
static uint64_t keyOf(Memory::Access At) {
  bool IsPrivate = regionOf(At.Address) == PrivateRegion;
  return At.Address + (IsPrivate ? uint64_t(At.Lane) << 32 : 0);
}

Cell Memory::initialCell(uint64_t Key, const Object &Owner) const {
  Cell C;
  C.From = Cell::Origin::Initial;
  C.State = Trust::Exact;
  if (Owner.Initial == Contents::Seeded)
    C.Bits = In.initialByte(Key);
  else if (Owner.Initial == Contents::Unknown)
    C.State = Trust::Arbitrary;
  else if (auto It = Holes.upper_bound(Key);
           It != Holes.end() && It->second.Start <= Key)
    C.State = It->second.State;
  else
    C.Bits = 0;
  return C;
}

/// Records a load within one word, and returns how far to trust its value.
Trust Memory::judgeLoad(Access At, unsigned Size) {
  if (At.Kind == AccessKind::Update)
    return Trust::Exact;
  Conflict With =
      Races.record({keyOf(At), Size, At.Lane, At.Kind, /*IsStore=*/false})
          .Store;
  if (With == Conflict::Waves && !Status.Options.AllowsRacingLoads)
    Status.undefined("a load races with another wave's store");
  return With == Conflict::None      ? Trust::Exact
         : With == Conflict::Atomics ? Status.openResult()
                                     : Trust::Unstable;
}

/// The same for a store, which \p Changes the bits or not.
Trust Memory::judgeStore(Access At, unsigned Size, bool Changes) {
  auto [Load, Store] =
      Races.record({keyOf(At), Size, At.Lane, At.Kind, /*IsStore=*/true});
  if (Load == Conflict::Waves && !Status.Options.AllowsRacingLoads)
    Status.undefined("a store races with another wave's load");
  if (Store == Conflict::Waves && Changes)
    Status.undefined("a store races with another wave's store");
  // It is too late to weaken what was loaded.
  if (Load > Conflict::Atomics ||
      (Load == Conflict::Atomics && Status.openResult() != Trust::Exact))
    Status.loseRepeatability();
  if (Store == Conflict::None || At.Kind == AccessKind::Update)
    return Trust::Exact;
  return Store == Conflict::Atomics ? Status.openResult() : Trust::Unstable;
}

/// How many of \p Size bytes at \p Address are in the first word.
static unsigned firstPiece(uint64_t Address, size_t Size) {
  return std::min<size_t>(Size, Memory::WordSize - Address % Memory::WordSize);
}

void Memory::read(Access At, MutableArrayRef<Cell> To, Type *Ty,
                  unsigned Width) {
  if (Stack::Object *O = isOnStack(At.Address)
                             ? Private->find(At.Address, To.size())
                             : nullptr) {
    std::copy_n(O->at(At.Address, At.Lane), To.size(), To.begin());
    return;
  }
  const Object *Owner = findObject(At.Address, To.size());
  if (!Owner)
    return;
  if (Owner->Initial == Contents::Seeded && Ty &&
      findCells(keyOf(At))->From == Cell::Origin::Untouched)
    In.chooseMemory(keyOf(At), Ty, Width);
  bool CanRace = !Owner->ReadOnly && regionOf(At.Address) != HostRegion;
  while (!To.empty()) {
    unsigned Size = firstPiece(At.Address, To.size());
    Trust State = CanRace ? judgeLoad(At, Size) : Trust::Exact;
    Cell *From = findCells(keyOf(At));
    for (unsigned I = 0; I != Size; ++I) {
      if (From[I].From == Cell::Origin::Untouched)
        From[I] = initialCell(keyOf(At) + I, *Owner);
      To[I] = From[I];
      To[I].weaken(State);
    }
    At = At + Size;
    To = To.drop_front(Size);
  }
}

void Memory::write(Access At, MutableArrayRef<Cell> From) {
  for (Cell &C : From) {
    C.weaken(At.State);
    C.From = Cell::Origin::Stored;
  }
  if (Stack::Object *O = isOnStack(At.Address)
                             ? Private->find(At.Address, From.size())
                             : nullptr) {
    if (At.Lane != AllLanes)
      Private->separate(*O);
    llvm::copy(From, O->at(At.Address, At.Lane));
    return;
  }
  const Object *Owner = findObject(At.Address, From.size());
  if (!Owner || regionOf(At.Address) == HostRegion)
    return;
  if (Owner->ReadOnly)
    return Status.undefined("a store to constant memory");
  if (isPlacedByCompiler(At.Address))
    (regionOf(At.Address) == LocalRegion ? WroteLocal : WroteInternal) = true;

  while (!From.empty()) {
    unsigned Size = firstPiece(At.Address, From.size());
    Cell *To = findCells(keyOf(At));
    bool Changes = !std::equal(To, To + Size, From.begin(),
                               [](Cell A, Cell B) { return A.Bits == B.Bits; });
    Trust IfOther = judgeStore(At, Size, Changes);
    for (unsigned I = 0; I != Size; ++I) {
      if (To[I].Bits != From[I].Bits || To[I].State != Trust::Exact)
        From[I].weaken(IfOther);
      To[I] = From[I];
    }
    At = At + Size;
    From = From.drop_front(Size);
  }
}

Scalar Memory::load(Access At, Type *Ty, unsigned Width) {
  SmallVector<Cell, 8> Cells(divideCeil(Width, 8));
  read(At, Cells, Ty, Width);
  SmallVector<uint64_t, 1> Words(divideCeil(Width, 64));
  Trust State = Cells[0].State;
  bool HasAddress = false;
  for (unsigned I = 0; I != Cells.size(); ++I) {
    Words[I / 8] |= uint64_t(Cells[I].Bits) << I % 8 * 8;
    State = concatenate(State, Cells[I].State);
    HasAddress |= Cells[I].IsAddress;
  }
  Scalar Result = APInt(Width, Words);
  Result.State = State;
  Result.weaken(At.State);
  // Read as anything but such a pointer, an address is a number.
  if (HasAddress && !(Ty && isPlacedByCompiler(Result, Ty)))
    Result.weaken(Trust::Unstable);
  return Result;
}

static SmallVector<Cell, 8> toCells(const Scalar &Value, Type *Ty) {
  SmallVector<Cell, 8> Cells(divideCeil(Value.width(), 8));
  bool IsAddress = Ty && isPlacedByCompiler(Value, Ty);
  const uint64_t *Words = Value.Bits.getRawData();
  for (unsigned I = 0; I != Cells.size(); ++I)
    Cells[I] = {static_cast<uint8_t>(Words[I / 8] >> I % 8 * 8), Value.State,
                IsAddress, Cell::Origin::Initial};
  return Cells;
}

void Memory::store(Access At, const Scalar &Value, Type *Ty) {
  SmallVector<Cell, 8> Cells = toCells(Value, Ty);
  write(At, Cells);
}

void Memory::initialize(uint64_t Address, const Scalar &Value, Type *Ty) {
  SmallVector<Cell, 8> Cells = toCells(Value, Ty);
  if (findObject(Address, Cells.size()))
    for (const Cell &C : Cells)
      *findCells(Address++) = C;
}

void Memory::copy(Access To, Access From, uint64_t Size) {
  std::array<Cell, 64> Block;
  for (uint64_t Done = 0; Done != Size && !Status.stopped();) {
    uint64_t Count = std::min<uint64_t>(Block.size(), Size - Done);
    uint64_t Offset = To.Address > From.Address ? Size - Done - Count : Done;
    MutableArrayRef<Cell> Cells(Block.data(), Count);
    read(From + Offset, Cells);
    for (Cell &C : Cells)
      C.weaken(From.State);
    write(To + Offset, Cells);
    Done += Count;
  }
}

void Memory::listOutput(SmallVectorImpl<uint64_t> &Keys) const {
  for (const auto &[Index, C] : Chunks) {
    uint64_t Start = Index * ChunkSize;
    if (isPlacedByCompiler(Start) ||
        (In.Given && regionOf(Start) == LocalRegion))
      continue;
    for (unsigned I = 0; I != ChunkSize; I += WordSize)
      if (any_of(ArrayRef(C.Cells).slice(I, WordSize),
                 [](Cell B) { return B.From == Cell::Origin::Stored; }))
        Keys.push_back(Start + I);
  }
}

Cell Memory::outputByte(uint64_t Key) const {
  auto It = Chunks.find(Key / ChunkSize);
  Cell C = It == Chunks.end() ? Cell() : It->second.Cells[Key % ChunkSize];
  if (C.From == Cell::Origin::Untouched)
    return {In.initialByte(Key), Trust::Exact};
  if (C.IsAddress)
    C.weaken(Trust::Unstable);
  return C;
}
