//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "LaneWise.h"
#include "Launch.h"
#include "Memory.h"
#include "MemoryOps.h"
#include "Operation.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// What dynamically sized local memory gets, unless a launch says.
static constexpr uint64_t DynamicLocalSize = 64 * 1024;
static constexpr unsigned MaxNesting = 200;

static uint64_t countMembers(Type *Ty) {
  if (auto *VT = dyn_cast<FixedVectorType>(Ty))
    return VT->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

ConstantTable::ConstantTable(const Function &Entry, Inputs &In, Memory &Mem,
                             RunStatus &Status)
    : DL(Entry.getDataLayout()), In(In), Mem(Mem), Status(Status),
      HasCaller(isCallableCC(Entry.getCallingConv())) {}

const Function *ConstantTable::functionAt(uint64_t Address) const {
  auto It = Functions.find(Address);
  return It == Functions.end() ? nullptr : It->second;
}

const WaveValue &ConstantTable::valueOf(const Constant &C) {
  const WaveValue &Value = evaluate(C);
  // An initializer may refer to further variables, in a chain of any length.
  while (!Uninitialized.empty() && !Status.stopped()) {
    const GlobalVariable &GV = *Uninitialized.pop_back_val();
    uint64_t Address = Variables.at(&GV);
    initialize(Address, *GV.getInitializer());
    if (GV.isConstant())
      Mem.makeReadOnly(Address);
  }
  return Value;
}

const WaveValue &ConstantTable::evaluate(const Constant &C, unsigned Nesting) {
  if (auto It = Values.find(&C); It != Values.end())
    return It->second;

  // On failure this stays poison of the right shape, and the run stops.
  std::optional<FieldList> Fields = flatten(C.getType(), DL);
  if (!Fields)
    Status.unsupported("type");
  WaveValue Value(Fields.value_or(FieldList()));
  Status.hold(Value.bytesPerLane());
  MutableArrayRef<Scalar> Out = Value[0];
  if (Out.empty() || isa<PoisonValue>(C)) {
    // There is nothing to fill in.
  } else if (Nesting == MaxNesting) {
    Status.unsupported("nesting of constants");
  } else if (isa<UndefValue>(C) || C.isNullValue()) {
    for (Scalar &S : Out)
      S = C.isNullValue() ? APInt::getZero(S.width())
                          : Scalar::undef(S.width());
  } else if (const auto *Integer = dyn_cast<ConstantInt>(&C)) {
    fill(Out, Integer->getValue());
  } else if (const auto *Float = dyn_cast<ConstantFP>(&C)) {
    fill(Out, Float->getValue().bitcastToAPInt());
  } else if (const auto *GV = dyn_cast<GlobalVariable>(&C)) {
    Out[0] = APInt(64, addressOf(*GV)).zextOrTrunc(Out[0].width());
  } else if (const auto *F = dyn_cast<Function>(&C)) {
    uint64_t Address =
        Mem.allocate(InternalRegion, 1, Align(), Memory::Contents::Unknown);
    Mem.makeReadOnly(Address);
    Functions[Address] = F;
    Out[0] = APInt(64, Address).zextOrTrunc(Out[0].width());
  } else if (isa<ConstantAggregate, ConstantDataSequential>(C)) {
    Scalar *Next = Out.begin();
    for (uint64_t I = 0, E = countMembers(C.getType()); I != E; ++I)
      Next = copy(evaluate(*C.getAggregateElement(I), Nesting + 1)[0], Next);
  } else if (const auto *Expr = dyn_cast<ConstantExpr>(&C)) {
    SmallVector<const WaveValue *> Operands;
    for (const Use &U : Expr->operands())
      Operands.push_back(&evaluate(*cast<Constant>(U), Nesting + 1));
    Instruction *I = Expr->getAsInstruction();
    Operation Op = {*I, Operands, LaneSet(1), Value, Status, DL};
    if (!Status.stopped() && !executeMemory(Op, Mem) && !executeInteger(Op) &&
        !executeDataMovement(Op))
      Status.unsupported("constant");
    I->deleteValue();
  } else {
    Status.unsupported(C.hasName() ? "use of the address of @" + C.getName()
                                   : "constant");
  }
  return Values.try_emplace(&C, std::move(Value)).first->second;
}

void ConstantTable::initialize(uint64_t Address, const Constant &C) {
  Type *Ty = C.getType();
  if (C.isNullValue() || Status.stopped())
    return;
  if (isa<UndefValue>(C))
    return Mem.addHole(Address, DL.getTypeStoreSize(Ty),
                       isa<PoisonValue>(C) ? Trust::Poison : Trust::Undef);
  if (!Ty->isAggregateType()) {
    const WaveValue &Value = evaluate(C);
    if (Status.stopped())
      return;
    if (Value[0][0].width() % 8) {
      Scalar Packed = APInt::getZero(DL.getTypeSizeInBits(Ty));
      repack(Value[0], Packed);
      return Mem.initialize(Address, Packed, Ty);
    }
    for (auto [Index, S] : enumerate(Value[0]))
      Mem.initialize(Address + Index * S.width() / 8, S, Ty);
    return;
  }
  auto *ST = dyn_cast<StructType>(Ty);
  for (uint64_t I = 0, E = countMembers(Ty); I != E; ++I) {
    uint64_t Offset = ST ? DL.getStructLayout(ST)->getElementOffset(I)
                         : DL.getTypeAllocSize(Ty->getArrayElementType()) * I;
    initialize(Address + Offset, *C.getAggregateElement(I));
  }
}

/// Makes the variable on first use. Returns a flat address.
uint64_t ConstantTable::addressOf(const GlobalVariable &GV) {
  if (uint64_t Known = Variables.lookup(&GV))
    return Known;
  Type *Ty = GV.getValueType();
  bool IsLocal = GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
  if (!Ty->isSized() || DL.getTypeAllocSize(Ty) >= MaxVariableSize ||
      (!IsLocal && toFlat(0, GV.getAddressSpace()) != 0u)) {
    Status.unsupported("variable @" + GV.getName());
    return 0;
  }
  uint64_t Size = DL.getTypeAllocSize(Ty);
  Align Alignment = DL.getPreferredAlign(&GV);
  bool IsDynamic = IsLocal && !Size;
  if (IsDynamic)
    Size = In.Given && In.Given->SharedBytes ? *In.Given->SharedBytes
                                             : DynamicLocalSize;
  bool IsShared = HasCaller && GV.hasName() && !GV.hasLocalLinkage() &&
                  Size < MaxLocalVariableSize;
  if (IsDynamic && !IsShared) {
    if (!DynamicLocal)
      DynamicLocal = Mem.allocate(LocalRegion, Size, Align(DynamicLocalSize),
                                  Memory::Contents::Unknown);
    return Variables[&GV] = DynamicLocal;
  }
  if (IsLocal && !IsShared)
    return Variables[&GV] = Mem.allocate(LocalRegion, Size, Alignment,
                                         Memory::Contents::Unknown);

  // The host, the caller or an earlier kernel may have written any other. A
  // launch is the first after the module was loaded.
  bool IsKnown =
      !IsLocal && (In.Given ? GV.hasInitializer()
                            : GV.hasDefinitiveInitializer() &&
                                  (GV.isConstant() || GV.hasLocalLinkage()));
  uint64_t Address = 0;
  if (IsKnown) {
    Address =
        Mem.allocate(InternalRegion, Size, Alignment, Memory::Contents::Zero);
    Uninitialized.push_back(&GV);
  } else if (std::optional<uint64_t> Slot =
                 In.variableAddress(GV.getName(), IsLocal)) {
    Address = *Slot;
    Mem.addObject(Address, Size ? Size : MaxVariableSize,
                  Memory::Contents::Seeded);
    if (GV.isConstant())
      Mem.makeReadOnly(Address);
  } else {
    Status.unsupported("number of variables");
  }
  Variables[&GV] = Address;
  return Address;
}
