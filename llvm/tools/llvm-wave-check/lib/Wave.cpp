//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave's registers, and the instructions that stay in their block.
///
//===----------------------------------------------------------------------===//

#include "Wave.h"
#include "Annotations.h"
#include "FloatingPoint.h"
#include "Inputs.h"
#include "LaneWise.h"
#include "Machine.h"
#include "MemoryOps.h"
#include "Observer.h"
#include "Operation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::wavecheck;

Wave::Wave(Machine &M, const WavePlace &Place)
    : State{M.In.Target, Place}, Private(M.In.Target.Size, M.Status), M(M),
      Status(M.Status), DL(M.Entry.getDataLayout()),
      NumLanes(M.In.Target.Size) {}

/// Returns how many bytes the run now holds for \p R.
uint64_t Wave::prepare(Register &R, Type *Ty) {
  R.IsReady = true;
  std::optional<FieldList> Fields = flatten(Ty, DL);
  if (!Fields) {
    Status.unsupported("type");
    return 0;
  }
  R.Value = WaveValue(*Fields);
  uint64_t Bytes = R.Value.bytesPerLane() * NumLanes;
  Status.hold(Bytes);
  return Bytes;
}

Register &Wave::registerAt(Frame &Owner, unsigned Number) {
  Register &R = Owner.Registers[Number];
  if (!R.IsReady)
    Owner.HeldBytes += prepare(R, Owner.Code->Registers[Number]);
  return R;
}

/// The register that the active lanes are about to write.
Register &Wave::resultOf(const Step &S) {
  Frame &Top = Frames.back();
  Register &R = registerAt(Top, S.Register);
  R.Holders = S.IsTemporary ? LaneSet() : R.Holders.without(Top.Active);
  Status.spend(R.Value.extraSteps());
  return R;
}

const WaveValue &Wave::valueOf(const Routine::Operand &From, LaneSet Lanes) {
  static const WaveValue Nothing;
  const WaveValue *Value = &Nothing;
  if (From.Register != Routine::NoRegister)
    Value = &registerAt(Frames.back(), From.Register).Value;
  else if (const auto *C = dyn_cast<Constant>(From.U->get()))
    Value = &M.Constants.valueOf(*C);
  if (!Status.stopped())
    M.Watcher.used(*From.U, *Value, Lanes);
  return *Value;
}

Wave::OperandList Wave::operandsOf(const Step &S, LaneSet Lanes) {
  OperandList Operands;
  for (const Routine::Operand &From : S.Operands)
    Operands.push_back(&valueOf(From, Lanes));
  return Operands;
}

/// Goes on from the step whose result is now in its register.
void Wave::finishStep() {
  Frame &Top = Frames.back();
  const Step &S = *Top.Next++;
  WaveValue &Result = Top.Registers[S.Register].Value;
  Status.Where = S.Inst;
  Top.Active = Top.Active.without(State.Killed);
  applyAnnotations(*S.Inst, Result, Top.Active, Status);
  M.Watcher.defined(*S.Inst, Result, Top.Active);
}

static bool entersFunction(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->isInlineAsm())
    return false;
  const Function *Callee = Call->getCalledFunction();
  return Callee ? !Callee->isDeclaration() : Call->isIndirectCall();
}

void Wave::step() {
  if (!HasStarted)
    return start();
  Frame &Top = Frames.back();
  if (Top.Active.empty())
    return enterBlock();
  const Step &S = *Top.Next;
  Status.Where = S.Inst;
  if (!Status.spend(1))
    return;
  if (S.Inst->isTerminator())
    runTerminator(S);
  else if (entersFunction(*S.Inst))
    runCall(S);
  else
    runInstruction(S);
}

void Wave::runInstruction(const Step &S) {
  const Instruction &I = *S.Inst;
  LaneSet Lanes = Frames.back().Active;
  OperandList Operands = operandsOf(S, Lanes);
  Register &Result = resultOf(S);
  if (Status.stopped())
    return;

  // The attributes of a call restrict its own copy of each argument.
  SmallVector<WaveValue, 0> Copies;
  applyCallAttributes(I, Operands, Copies, Lanes, Status);

  Operation Op = {I, Operands, Lanes, Result.Value, Status, DL};
  Op.RunsOnce = all_of(Operands, [](auto *V) { return V->isShared(); }) &&
                Result.canShare(Lanes) &&
                (S.IsPure || accessesAlike(Op, M.Mem));
  Op.Active = Op.RunsOnce ? Lanes.first() : Lanes;
  Result.open(Lanes, Op.RunsOnce, NumLanes);
  if (!Status.stopped())
    execute(Op);
  if (Status.stopped())
    return;
  // Another wave may be waiting for this access, or this one for another's.
  if (I.isAtomic() ? !isa<FenceInst>(I) : I.isVolatile())
    State.Yields = true;
  if (!S.IsPure && Result.canShare(Lanes))
    Result.Value.shareIfAlike(Lanes);
  finishStep();
}

static std::string describe(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return std::string("instruction '") + I.getOpcodeName() + "'";
  if (const Function *Callee = Call->getCalledFunction())
    return ("call to @" + Callee->getName()).str();
  return Call->isInlineAsm() ? "inline assembly" : "call";
}

/// Intrinsics that end the run, or only inform the compiler.
static bool executeMarker(const Operation &Op) {
  switch (Op.intrinsic()) {
  case Intrinsic::assume:
    executeAssume(Op);
    return true;
  case Intrinsic::trap:
    Op.Status.stop(Outcome::Trapped,
                   "the function reaches a " + describe(Op.Inst));
    return true;
  case Intrinsic::ubsantrap:
    Op.Status.undefined("the function reaches a " + describe(Op.Inst));
    return true;
  case Intrinsic::donothing:
  case Intrinsic::experimental_convergence_anchor:
  case Intrinsic::experimental_convergence_entry:
  case Intrinsic::experimental_convergence_loop:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
    return true;
  default:
    return false;
  }
}

void Wave::execute(const Operation &Op) {
  if (executeMemory(Op, M.Mem) || executeInteger(Op) || executeDataMovement(Op))
    return;
  if (executeFloatingPoint(Op))
    return;
  if (!executeMarker(Op) && !executeAMDGPU(Op, State, M.Mem))
    Status.unsupported(describe(Op.Inst));
}
