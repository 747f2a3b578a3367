//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The interpreter's constants and global variables. It evaluates them itself:
/// the constant folder would leave each result in the LLVMContext for good.
///
//===----------------------------------------------------------------------===//

#include "llvm/IR/Constants.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "Interpreter.h"
#include "Operation.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// What dynamically sized local memory gets.
static constexpr uint64_t DynamicLocalSize = 64 * 1024;

static uint64_t countMembers(Type *Ty) {
  if (auto *VT = dyn_cast<FixedVectorType>(Ty))
    return VT->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

const WaveValue &Interpreter::evaluate(const Constant &C) {
  if (auto It = Constants.find(&C); It != Constants.end())
    return It->second;

  // On failure this stays poison of the right shape, and the run stops.
  WaveValue Shape = makeValue(C.getType());
  WaveValue Value(Shape[0]);
  MutableArrayRef<Scalar> Out = Value[0];
  if (Out.empty() || isa<PoisonValue>(C)) {
    // There is nothing to fill in.
  } else if (isa<UndefValue>(C) || C.isNullValue()) {
    for (Scalar &S : Out)
      S = C.isNullValue() ? APInt::getZero(S.width())
                          : Scalar::arbitrary(S.width());
  } else if (const auto *Integer = dyn_cast<ConstantInt>(&C)) {
    fill(Out, Integer->getValue());
  } else if (const auto *Float = dyn_cast<ConstantFP>(&C)) {
    fill(Out, Float->getValue().bitcastToAPInt());
  } else if (const auto *GV = dyn_cast<GlobalVariable>(&C)) {
    Out[0] = APInt(64, addressOf(*GV)).zextOrTrunc(Out[0].width());
  } else if (isa<ConstantAggregate, ConstantDataSequential>(C)) {
    Scalar *Next = Out.begin();
    for (uint64_t I = 0, E = countMembers(C.getType()); I != E; ++I)
      Next = copy(evaluate(*C.getAggregateElement(I))[0], Next);
  } else if (const auto *Expr = dyn_cast<ConstantExpr>(&C)) {
    SmallVector<const WaveValue *> Operands;
    for (const Use &U : Expr->operands())
      Operands.push_back(&evaluate(*cast<Constant>(U)));
    Instruction *I = Expr->getAsInstruction();
    if (!Status.stopped())
      execute({*I, Operands, LaneSet(1), Value, Status, DL});
    I->deleteValue();
  } else {
    Status.unsupported(C.hasName() ? "use of the address of @" + C.getName()
                                   : "constant");
  }
  // An initializer that refers to its own variable has already been here.
  return Constants.try_emplace(&C, std::move(Value)).first->second;
}

void Interpreter::initialize(uint64_t Address, const Constant &C) {
  Type *Ty = C.getType();
  if (C.isNullValue() || isa<UndefValue>(C) || Status.stopped())
    return;
  if (!Ty->isAggregateType()) {
    const WaveValue &Value = evaluate(C);
    if (Status.stopped())
      return;
    Scalar Packed = APInt::getZero(DL.getTypeSizeInBits(Ty));
    repack(Value[0], Packed);
    return Mem.initialize(Address, Packed);
  }
  auto *ST = dyn_cast<StructType>(Ty);
  for (uint64_t I = 0, E = countMembers(Ty); I != E; ++I) {
    uint64_t Offset = ST ? DL.getStructLayout(ST)->getElementOffset(I)
                         : DL.getTypeAllocSize(Ty->getArrayElementType()) * I;
    initialize(Address + Offset, *C.getAggregateElement(I));
  }
}

/// Makes the variable on first use. Returns a flat address.
uint64_t Interpreter::addressOf(const GlobalVariable &GV) {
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
  if (IsLocal)
    return Variables[&GV] =
               Mem.allocate(LocalRegion, Size ? Size : DynamicLocalSize,
                            Alignment, Memory::Contents::Undefined);

  // The host or an earlier kernel may have written any other variable.
  bool IsKnown = GV.hasDefinitiveInitializer() &&
                 (GV.isConstant() || GV.hasLocalLinkage());
  uint64_t Address = 0;
  if (IsKnown) {
    Address = Mem.allocate(InternalRegion, Size, Alignment,
                           isa<UndefValue>(GV.getInitializer())
                               ? Memory::Contents::Undefined
                               : Memory::Contents::Zero);
  } else if (std::optional<uint64_t> Slot = In.variableAddress(GV.getName())) {
    Address = *Slot;
    Mem.addObject(Address, Size ? Size : MaxVariableSize,
                  Memory::Contents::Seeded);
  } else {
    Status.unsupported("number of variables");
  }
  Variables[&GV] = Address;
  if (IsKnown)
    initialize(Address, *GV.getInitializer());
  if (GV.isConstant() && !Status.stopped())
    Mem.makeReadOnly(Address);
  return Address;
}
