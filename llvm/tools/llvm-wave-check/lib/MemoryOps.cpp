//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MemoryOps.h"
#include "AddressMap.h"
#include "LaneWise.h"
#include "Memory.h"
#include "Operation.h"
#include "Stack.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include <optional>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

class MemoryExecutor {
  const Operation &Op;
  Memory &Mem;
  AccessKind Kind = AccessKind::Plain;

  std::optional<uint64_t> flat(unsigned Operand, unsigned Lane,
                               unsigned Element = 0) const;
  std::optional<Memory::Access> address(unsigned Operand, unsigned Lane,
                                        MaybeAlign Alignment,
                                        unsigned Element = 0) const;
  std::optional<FieldList> layoutOf(Type *Ty) const;

  void release(AtomicOrdering Order, SyncScope::ID Scope) const;
  void acquire(AtomicOrdering Order, SyncScope::ID Scope) const;

  void allocate(const AllocaInst &Alloca) const;
  void load(const LoadInst &Load) const;
  void store(const StoreInst &Store) const;
  void masked(bool IsStore, bool HasPointerVector) const;
  bool update(const AtomicRMWInst &RMW) const;
  void compareExchange(const AtomicCmpXchgInst &CmpXchg) const;
  void fillOrCopy(const MemIntrinsic &Call) const;
  void castAddressSpace() const;
  void pointerToInteger() const;
  bool comparePointers() const;
  bool maskPointer() const;
  bool subtractPointers() const;
  bool runIntrinsic() const;

public:
  MemoryExecutor(const Operation &Op, Memory &Mem) : Op(Op), Mem(Mem) {}
  bool run();
};

} // namespace

std::optional<uint64_t> MemoryExecutor::flat(unsigned Operand, unsigned Lane,
                                             unsigned Element) const {
  unsigned Space = Op.operandType(Operand)->getPointerAddressSpace();
  std::optional<uint64_t> Address =
      toFlat(Op.in(Operand, Lane, Element).Bits.getLimitedValue(), Space);
  if (!Address)
    Op.Status.unsupported("address space " + Twine(Space));
  return Address;
}

/// An access through a pointer operand, or nothing if the run has stopped.
std::optional<Memory::Access> MemoryExecutor::address(unsigned Operand,
                                                      unsigned Lane,
                                                      MaybeAlign Alignment,
                                                      unsigned Element) const {
  std::optional<uint64_t> Address = flat(Operand, Lane, Element);
  const Scalar &Pointer = Op.in(Operand, Lane, Element);
  if (!Op.Status.relyOn(Pointer, "an address"))
    return std::nullopt;
  if (isAligned(Alignment.valueOrOne(), *Address))
    return Memory::Access{*Address, Op.RunsOnce ? Memory::AllLanes : Lane,
                          Pointer.State, Kind};
  Op.Status.undefined("an access is misaligned");
  return std::nullopt;
}

/// Scalars that can be accessed one by one, and that hold a value of \p Ty.
std::optional<FieldList> MemoryExecutor::layoutOf(Type *Ty) const {
  FieldList Fields = *flatten(Ty, Op.DL);
  if (all_of(Fields, [](const Field &F) { return F.BitOffset % 8 == 0; }))
    return Fields;
  Op.Status.unsupported("access to a vector whose elements are not bytes");
  return std::nullopt;
}

static bool reachesOtherWaves(SyncScope::ID Scope, LLVMContext &Context) {
  StringRef Name = Context.getSyncScopeName(Scope).value_or("");
  return !Name.starts_with("singlethread") && !Name.starts_with("wavefront");
}

void MemoryExecutor::release(AtomicOrdering Order, SyncScope::ID Scope) const {
  if (isReleaseOrStronger(Order) &&
      reachesOtherWaves(Scope, Op.Inst.getContext()))
    Mem.races().release();
}

void MemoryExecutor::acquire(AtomicOrdering Order, SyncScope::ID Scope) const {
  if (isAcquireOrStronger(Order) &&
      reachesOtherWaves(Scope, Op.Inst.getContext()))
    Mem.races().acquire();
}

/// As on the hardware, all lanes get one address and the largest size.
void MemoryExecutor::allocate(const AllocaInst &Alloca) const {
  TypeSize Size = Op.DL.getTypeAllocSize(Alloca.getAllocatedType());
  if (Size.isScalable() ||
      Alloca.getAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS)
    return Op.Status.unsupported("kind of alloca");
  uint64_t Count = 0;
  for (unsigned Lane : Op.Active)
    if (Op.Status.relyOn(Op.in(0, Lane), "the size of an alloca"))
      Count = std::max(Count, Op.in(0, Lane).Bits.getLimitedValue());
  uint64_t Address = Mem.stack().allocate(
      SaturatingMultiply<uint64_t>(Count, Size), Alloca.getAlign());
  for (unsigned Lane : Op.Active)
    Op.Result[Lane][0] = APInt(32, Lo_32(Address));
}

static bool isPacked(Type *Ty) {
  return Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8;
}

void MemoryExecutor::load(const LoadInst &Load) const {
  Type *Ty = Load.getType();
  std::optional<FieldList> Fields = isPacked(Ty) ? FieldList() : layoutOf(Ty);
  for (unsigned Lane : Op.Active) {
    std::optional<Memory::Access> From = address(0, Lane, Load.getAlign());
    if (!From)
      return;
    if (isPacked(Ty))
      repack(Mem.load(*From, nullptr, Op.DL.getTypeSizeInBits(Ty)),
             Op.Result[Lane]);
    for (auto [F, Out] : zip(*Fields, Op.Result[Lane]))
      Out = Mem.load(*From + F.BitOffset / 8, F.Ty, F.Width);
    if (Kind == AccessKind::Atomic)
      Mem.races().observe(From->Address);
  }
  acquire(Load.getOrdering(), Load.getSyncScopeID());
}

void MemoryExecutor::store(const StoreInst &Store) const {
  release(Store.getOrdering(), Store.getSyncScopeID());
  Type *Ty = Op.operandType(0);
  std::optional<FieldList> Fields = isPacked(Ty) ? FieldList() : layoutOf(Ty);
  for (unsigned Lane : Op.Active) {
    std::optional<Memory::Access> To = address(1, Lane, Store.getAlign());
    if (!To)
      return;
    ArrayRef<Scalar> Value = (*Op.Operands[0])[Lane];
    if (isPacked(Ty)) {
      Scalar Packed = APInt::getZero(Op.DL.getTypeSizeInBits(Ty));
      repack(Value, Packed);
      Mem.store(*To, Packed);
    }
    for (auto [F, S] : zip(*Fields, Value))
      Mem.store(*To + F.BitOffset / 8, S, F.Ty);
    if (Kind == AccessKind::Atomic)
      Mem.races().publish(To->Address);
  }
}

void MemoryExecutor::masked(bool IsStore, bool HasPointerVector) const {
  unsigned Pointer = IsStore, Mask = Pointer + 1;
  MaybeAlign Alignment = cast<CallBase>(Op.Inst).getParamAlign(Pointer);
  std::optional<FieldList> Fields =
      layoutOf(IsStore ? Op.operandType(0) : Op.Inst.getType());
  if (!Fields)
    return;
  for (unsigned Lane : Op.Active) {
    for (auto [E, F] : enumerate(*Fields)) {
      const Scalar &Enabled = Op.in(Mask, Lane, E);
      if (!Op.Status.relyOn(Enabled, "a mask"))
        return;
      if (Enabled.Bits.isZero()) {
        if (!IsStore) {
          Op.Result[Lane][E] = Op.in(2, Lane, E);
          Op.Result[Lane][E].weaken(Enabled.State);
        }
        continue;
      }
      std::optional<Memory::Access> Base = address(Pointer, Lane, Alignment, E);
      if (!Base)
        return;
      Memory::Access At = *Base + (HasPointerVector ? 0 : F.BitOffset / 8);
      At.State = combine(At.State, Enabled.State);
      if (IsStore)
        Mem.store(At, Op.in(0, Lane, E), F.Ty);
      else
        Op.Result[Lane][E] = Mem.load(At, F.Ty, F.Width);
    }
  }
}

/// Lanes go in ascending order, which is one of many that are allowed.
bool MemoryExecutor::update(const AtomicRMWInst &RMW) const {
  release(RMW.getOrdering(), RMW.getSyncScopeID());
  Type *Ty = RMW.getType()->getScalarType();
  Trust Order = Op.Status.openResult();
  for (unsigned Lane : Op.Active) {
    std::optional<Memory::Access> At = address(0, Lane, RMW.getAlign());
    if (!At)
      break;
    for (auto [E, Old] : enumerate(Op.Result[Lane])) {
      Memory::Access Part = *At + E * Op.width() / 8;
      const Scalar &Operand = Op.in(1, Lane, E);
      Scalar New = Old = Mem.load(Part, Ty, Op.width());
      if (!accumulate(RMW.getOperation(), Ty, New, Operand))
        return false;
      if (Order == Trust::Exact)
        New.State = std::min(New.State, combine(Old.State, Operand.State));
      Mem.store(Part, New, Ty);
      Old.weaken(Order);
    }
    Mem.races().observe(At->Address);
    Mem.races().publish(At->Address);
  }
  acquire(RMW.getOrdering(), RMW.getSyncScopeID());
  return true;
}

void MemoryExecutor::compareExchange(const AtomicCmpXchgInst &CmpXchg) const {
  release(CmpXchg.getMergedOrdering(), CmpXchg.getSyncScopeID());
  if (Op.Status.openResult() != Trust::Exact)
    Op.Status.loseRepeatability();
  for (unsigned Lane : Op.Active) {
    std::optional<Memory::Access> At = address(0, Lane, CmpXchg.getAlign());
    if (!At)
      return;
    Scalar Old = Mem.load(*At, Op.operandType(1), Op.width());
    Mem.races().observe(At->Address);
    const Scalar &Wanted = Op.in(1, Lane);
    At->State = combine(Old.State, Wanted.State);
    if (Old.Bits == Wanted.Bits) {
      Mem.store(*At, Op.in(2, Lane), Op.operandType(2));
      Mem.races().publish(At->Address);
    }
    Op.Result[Lane][0] = Old;
    Op.Result[Lane][1] = {APInt(1, Old.Bits == Wanted.Bits), At->State};
  }
  acquire(CmpXchg.getMergedOrdering(), CmpXchg.getSyncScopeID());
}

void MemoryExecutor::fillOrCopy(const MemIntrinsic &Call) const {
  for (unsigned Lane : Op.Active) {
    uint64_t Size = Op.in(2, Lane).Bits.getLimitedValue();
    if (!Op.Status.relyOn(Op.in(2, Lane), "a length") ||
        !Op.Status.spend(Size / MaxLanes))
      return;
    if (!Size)
      continue;
    std::optional<Memory::Access> To = address(0, Lane, Call.getDestAlign());
    if (!To)
      return;
    To->State = combine(To->State, Op.in(2, Lane).State);
    if (isa<MemSetInst>(Call)) {
      for (uint64_t I = 0; I != Size && !Op.Status.stopped(); ++I)
        Mem.store(*To + I, Op.in(1, Lane));
    } else if (auto From = address(1, Lane, Call.getParamAlign(1))) {
      uint64_t Distance = AbsoluteDifference(To->Address, From->Address);
      if (isa<MemCpyInst>(Call) && Distance && Distance < Size)
        return Op.Status.undefined("the operands of memcpy overlap");
      Mem.copy(*To, *From, Size);
    }
  }
}

void MemoryExecutor::castAddressSpace() const {
  unsigned To = Op.Inst.getType()->getPointerAddressSpace();
  std::optional<uint64_t> Aperture = toFlat(0, To);
  if (!Aperture)
    return Op.Status.unsupported("address space " + Twine(To));
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      uint64_t Address = flat(0, Lane, E).value_or(0);
      bool IsSegment = *Aperture;
      Out = APInt(64, IsSegment && !Address ? UINT32_MAX : Address)
                .trunc(Out.width());
      Out.weaken(Op.in(0, Lane, E).State);
      if (IsSegment && Address && regionOf(Address) != regionOf(*Aperture))
        Out.weaken(Trust::Poison);
    }
  }
}

void MemoryExecutor::pointerToInteger() const {
  Op.map([&](const APInt &Pointer, const APInt &, const APInt &) {
    bool MayMove = isPlacedByCompiler(Pointer, Op.operandType(0));
    Scalar Result = Pointer.zextOrTrunc(Op.width());
    if (MayMove)
      Result.State = Pointer.getBitWidth() == 64 && Op.width() == 64
                         ? Trust::Placed
                         : Trust::Unstable;
    return Result;
  });
}

bool MemoryExecutor::subtractPointers() const {
  if (Op.width() != 64 || !executeInteger(Op))
    return false;
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      const Scalar &A = Op.in(0, Lane, E), &B = Op.in(1, Lane, E);
      if (A.State == Trust::Placed && B.State == Trust::Placed &&
          !Out.isPoison() &&
          Mem.areInOneObject(A.Bits.getZExtValue(), B.Bits.getZExtValue()))
        Out.State = Trust::Exact;
    }
  }
  return true;
}

bool MemoryExecutor::comparePointers() const {
  Type *Ty = Op.operandType(0);
  if (!Ty->isPtrOrPtrVectorTy() || !executeInteger(Op))
    return false;
  unsigned Space = Ty->getPointerAddressSpace();
  bool OnlyEquality = cast<ICmpInst>(Op.Inst).isEquality();
  for (unsigned Lane : Op.Active) {
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      const Scalar &A = Op.in(0, Lane, E), &B = Op.in(1, Lane, E);
      if (!isPlacedByCompiler(A, Ty) && !isPlacedByCompiler(B, Ty))
        continue;
      std::optional<uint64_t> X = toFlat(A.Bits.getLimitedValue(), Space);
      std::optional<uint64_t> Y = toFlat(B.Bits.getLimitedValue(), Space);
      if (!X || !Mem.isOrderFixed(*X, *Y, OnlyEquality))
        Out.weaken(Trust::Unstable);
    }
  }
  return true;
}

/// How far a mask moves a pointer depends on its address.
bool MemoryExecutor::maskPointer() const {
  if (!executeInteger(Op))
    return false;
  for (unsigned Lane : Op.Active)
    for (auto [E, Out] : enumerate(Op.Result[Lane]))
      if (isPlacedByCompiler(Op.in(0, Lane, E), Op.operandType(0)))
        Out.weaken(Trust::Unstable);
  return true;
}

bool MemoryExecutor::runIntrinsic() const {
  if (isa<MemSetInst, MemTransferInst>(Op.Inst)) {
    fillOrCopy(cast<MemIntrinsic>(Op.Inst));
    return true;
  }
  switch (Intrinsic::ID ID = Op.intrinsic()) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
    masked(ID == Intrinsic::masked_store, /*HasPointerVector=*/false);
    return true;
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    masked(ID == Intrinsic::masked_scatter, /*HasPointerVector=*/true);
    return true;
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    Mem.stack().forget(flat(0, Op.Active.front()).value_or(0), Op.Active);
    return true;
  case Intrinsic::ptrmask:
    return maskPointer();
  case Intrinsic::amdgcn_addrspacecast_nonnull:
    castAddressSpace();
    return true;
  default:
    return false;
  }
}

bool MemoryExecutor::run() {
  const Instruction &I = Op.Inst;
  // Programs use volatile to talk between waves, and the hardware lets them.
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    Kind = AccessKind::Update;
  else if (isa<LoadInst, StoreInst>(I) && (I.isAtomic() || I.isVolatile()))
    Kind = AccessKind::Atomic;

  switch (I.getOpcode()) {
  case Instruction::Alloca:
    allocate(cast<AllocaInst>(I));
    return true;
  case Instruction::Load:
    load(cast<LoadInst>(I));
    return true;
  case Instruction::Store:
    store(cast<StoreInst>(I));
    return true;
  case Instruction::AtomicRMW:
    return update(cast<AtomicRMWInst>(I));
  case Instruction::AtomicCmpXchg:
    compareExchange(cast<AtomicCmpXchgInst>(I));
    return true;
  case Instruction::Fence: {
    const auto &Fence = cast<FenceInst>(I);
    acquire(Fence.getOrdering(), Fence.getSyncScopeID());
    release(Fence.getOrdering(), Fence.getSyncScopeID());
    Mem.races().orderLanes();
    return true;
  }
  case Instruction::Sub:
    return subtractPointers();
  case Instruction::AddrSpaceCast:
    castAddressSpace();
    return true;
  case Instruction::ICmp:
    return comparePointers();
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    pointerToInteger();
    return true;
  default:
    return runIntrinsic();
  }
}

bool wavecheck::executeMemory(const Operation &Op, Memory &Mem) {
  return MemoryExecutor(Op, Mem).run();
}

bool wavecheck::accessesAlike(const Operation &Op, Memory &Mem) {
  auto Address = [&](unsigned Index) {
    return toFlat(Op.in(Index, 0).Bits.getLimitedValue(),
                  Op.operandType(Index)->getPointerAddressSpace())
        .value_or(0);
  };
  if (isa<LoadInst>(Op.Inst))
    return Mem.loadsAlike(Address(0));
  if (isa<StoreInst>(Op.Inst))
    return Mem.storesAlike(Address(1), Op.Active);
  if (isa<MemSetInst, MemTransferInst>(Op.Inst))
    return Mem.storesAlike(Address(0), Op.Active) &&
           (isa<MemSetInst>(Op.Inst) || Mem.loadsAlike(Address(1)));
  return isa<AllocaInst>(Op.Inst);
}
