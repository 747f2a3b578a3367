//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How a wave enters and leaves blocks and functions.
///
//===----------------------------------------------------------------------===//

#include "AddressMap.h"
#include "Annotations.h"
#include "Inputs.h"
#include "Machine.h"
#include "Observer.h"
#include "Wave.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include <utility>

using namespace llvm;
using namespace llvm::wavecheck;

static constexpr unsigned MaxCallDepth = 200;

void Wave::start() {
  HasStarted = true;
  prepare(Returned, M.Entry.getReturnType());
  OperandList Arguments(make_pointer_range(M.In.Arguments));
  enterFunction(M.Entry, nullptr, Arguments, State.Place.Lanes);
}

/// Activates the lanes at the first position at which any wait.
void Wave::enterBlock() {
  Frame &Top = Frames.back();
  while (Top.Position != Top.Waiting.size() &&
         Top.Waiting[Top.Position].empty())
    ++Top.Position;
  if (Top.Position == Top.Waiting.size())
    return leaveFunction();
  Top.Active = std::exchange(Top.Waiting[Top.Position], LaneSet());
  if (BlockOrder::Position At = Top.Code->Order.positions()[Top.Position];
      !At.Block)
    Top.Position = At.Header;
  Top.Next = &Top.Code->Steps[Top.Code->FirstSteps[Top.Position]];
  runPhis();
}

void Wave::runPhis() {
  // All phis read before any of them writes.
  Frame &Top = Frames.back();
  SmallVector<Register, 4> Results;
  for (const Step *S = Top.Next; isa<PHINode>(S->Inst); ++S) {
    Status.Where = S->Inst;
    Register &Result = Results.emplace_back(resultOf(*S));
    for (const Routine::Operand &From : S->Operands) {
      const BasicBlock *BB = cast<PHINode>(S->Inst)->getIncomingBlock(*From.U);
      LaneSet Arrivals;
      for (unsigned Lane : Top.Active)
        if (Top.CameFrom[Lane] == BB)
          Arrivals.insert(Lane);
      if (Arrivals.empty())
        continue;
      const WaveValue &Incoming = valueOf(From, Arrivals);
      if (Status.stopped())
        return;
      Result.assign(Incoming, Arrivals, NumLanes);
    }
    if (!Status.spend(1))
      return;
  }
  for (Register &Result : Results) {
    Top.Registers[Top.Next->Register] = std::move(Result);
    finishStep();
  }
}

static const BasicBlock *chooseSuccessor(const Instruction &I,
                                         const APInt &Condition) {
  const auto *Switch = dyn_cast<SwitchInst>(&I);
  if (!Switch)
    return I.getSuccessor(Condition.isOne() ? 0 : 1);
  for (const auto &Case : Switch->cases())
    if (Case.getCaseValue()->getValue() == Condition)
      return Case.getCaseSuccessor();
  return Switch->getDefaultDest();
}

void Wave::runTerminator(const Step &S) {
  const Instruction &I = *S.Inst;
  if (isa<UnreachableInst>(I))
    return Status.undefined("the function reaches unreachable");
  if (!isa<ReturnInst, UncondBrInst, CondBrInst, SwitchInst>(I))
    return Status.unsupported(Twine("instruction '") + I.getOpcodeName() + "'");

  Frame &Top = Frames.back();
  LaneSet Lanes = std::exchange(Top.Active, LaneSet());
  const WaveValue *Operand = nullptr;
  if (I.getNumOperands() && !isa<BasicBlock>(I.getOperand(0)))
    Operand = &valueOf(S.Operands[0], Lanes);
  if (Status.stopped())
    return;
  if (isa<ReturnInst>(I)) {
    if (Operand)
      returnRegister().assign(*Operand, Lanes, NumLanes);
    return;
  }

  const BasicBlock *Last = nullptr;
  unsigned Destination = 0;
  bool Diverges = false;
  for (unsigned Lane : Lanes) {
    if (!Last || (Operand && !Operand->isShared())) {
      if (Operand && !Status.relyOn((*Operand)[Lane][0], "a branch condition"))
        return;
      const BasicBlock *To = Operand
                                 ? chooseSuccessor(I, (*Operand)[Lane][0].Bits)
                                 : I.getSuccessor(0);
      if (To != Last) {
        Diverges |= Last != nullptr;
        Destination = Top.Code->Order.destination(Top.Position, Last = To);
      }
    }
    Top.Waiting[Destination].insert(Lane);
    Top.CameFrom[Lane] = I.getParent();
  }
  if (Diverges)
    M.Watcher.diverged(I, *Operand, Lanes);
}

/// Returns the callee of the first of \p Lanes, and drops those with another.
const Function *Wave::chooseCallee(const CallInst &Call,
                                   const WaveValue &Pointer, LaneSet &Lanes) {
  const APInt &Address = Pointer[Lanes.front()][0].Bits;
  LaneSet Alike;
  for (unsigned Lane : Lanes)
    if (Status.relyOn(Pointer[Lane][0], "a callee") &&
        Pointer[Lane][0].Bits == Address)
      Alike.insert(Lane);
  Lanes = Alike;
  const Function *Callee = M.Constants.functionAt(Address.getLimitedValue());
  if (!Callee)
    Status.unsupported("call to an address that is no function of the module");
  else if (Callee->isDeclaration())
    Status.unsupported("call to @" + Callee->getName());
  else if (Callee->getFunctionType() != Call.getFunctionType())
    Status.unsupported("call with another type than its callee's");
  return Callee;
}

void Wave::runCall(const Step &S) {
  Frame &Top = Frames.back();
  const auto &Call = cast<CallInst>(*S.Inst);
  LaneSet Lanes = Top.Active.without(Top.Called);
  OperandList Operands = operandsOf(S, Lanes);
  if (Top.Called.empty())
    resultOf(S);
  const Function *Callee = Call.getCalledFunction();
  if (!Callee && !Status.stopped())
    Callee = chooseCallee(Call, *Operands.pop_back_val(), Lanes);
  if (Status.stopped())
    return;
  if (Callee->isVarArg())
    return Status.unsupported("call to @" + Callee->getName());
  if (Call.getCallingConv() != Callee->getCallingConv())
    return Status.undefined("the calling conventions differ");
  Top.Called = Top.Called.with(Lanes);
  enterFunction(*Callee, &Call, Operands, Lanes);
}

void Wave::enterFunction(const Function &F, const CallInst *Call,
                         ArrayRef<const WaveValue *> Arguments, LaneSet Lanes) {
  if (Frames.size() == MaxCallDepth)
    Status.stop(Outcome::OverLimit, "the limit on nested calls was reached");
  if (F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave)
    Status.unsupported("whole-wave function");
  auto It = M.Routines.find(&F);
  if (It == M.Routines.end()) {
    Expected<Routine> Code = Routine::create(F);
    if (!Code)
      return Status.unsupported(toString(Code.takeError()) + " in @" +
                                F.getName());
    It = M.Routines.try_emplace(&F, std::move(*Code)).first;
  }

  Frame &Top = Frames.emplace_back(It->second, Lanes);
  Private.push(Lanes);
  for (auto [A, Passed] : zip_equal(F.args(), Arguments)) {
    Register &R = registerAt(Top, A.getArgNo());
    if (Status.stopped())
      return;
    R.assign(*Passed, Lanes, NumLanes);
    if (Call)
      applyAttributes(Call->getParamAttributes(A.getArgNo()), A.getType(),
                      R.Value, Lanes, Status);
    if (A.hasByValAttr())
      copyByValue(R.Value, A, Lanes);
    applyAttributes(A.getAttributes(), A.getType(), R.Value, Lanes, Status);
    if (!Status.stopped())
      M.Watcher.defined(A, R.Value, Lanes);
  }
}

void Wave::copyByValue(WaveValue &Pointer, const Argument &A, LaneSet Lanes) {
  if (A.getType()->getPointerAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS)
    return Status.unsupported("byval argument outside private memory");
  uint64_t Size = A.getPassPointeeByValueCopySize(DL);
  uint64_t Copy = Private.allocate(Size, A.getParamAlign().valueOrOne());
  for (unsigned Lane : Lanes) {
    const Scalar &S = Pointer[Lane][0];
    if (!Status.spend(Size / MaxLanes) || !Status.relyOn(S, "an address"))
      return;
    uint64_t From = *toFlat(S.Bits.getZExtValue(), AMDGPUAS::PRIVATE_ADDRESS);
    M.Mem.copy({Copy, Lane}, {From, Lane, S.State}, Size);
  }
  Pointer = WaveValue(Scalar(APInt(32, Lo_32(Copy))));
}

Register &Wave::returnRegister() {
  if (Frames.size() == 1)
    return Returned;
  Frame &Caller = Frames.end()[-2];
  return Caller.Registers[Caller.Next->Register];
}

void Wave::leaveFunction() {
  Frame &Top = Frames.back();
  applyAttributes(Top.Code->F->getAttributes().getRetAttrs(),
                  Top.Code->F->getReturnType(), returnRegister().Value,
                  Top.Callers.without(State.Killed), Status);
  Status.HeldBytes -= Top.HeldBytes;
  Private.pop();
  Frames.pop_back();
  if (Frames.empty() || Status.stopped())
    return;
  if (Frame &Caller = Frames.back(); Caller.Called.covers(Caller.Active)) {
    Caller.Called = LaneSet();
    finishStep();
  }
}
