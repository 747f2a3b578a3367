//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "AddressMap.h"
#include "Annotations.h"
#include "CrossLane.h"
#include "Inputs.h"
#include "LaneWise.h"
#include "MemoryOps.h"
#include "Operation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include <array>
#include <utility>

using namespace llvm;
using namespace llvm::wavecheck;

static constexpr unsigned MaxCallDepth = 200;
/// Long vectors take extra steps, so that the limit bounds time.
static constexpr unsigned ScalarsPerStep = 8;

struct Interpreter::Frame {
  const BlockOrder &Order;
  WaveValue &Result;
  /// The lanes at each position of Order.
  SmallVector<LaneSet> Waiting;
  /// A lane that stops keeps its values while the others go on, which is how
  /// lanes come out of a loop with those of different iterations.
  ValueTable Registers;
  uint64_t RegisterBytes = 0;
  std::array<const BasicBlock *, MaxLanes> CameFrom = {};

  Frame(const BlockOrder &Order, WaveValue &Result)
      : Order(Order), Result(Result), Waiting(Order.positions().size()) {}
};

Interpreter::Interpreter(const Function &F, Inputs &In, BlockOrderCache &Orders,
                         Observer &Watcher, uint64_t MaxSteps)
    : DL(F.getDataLayout()), In(In), Orders(Orders), Watcher(Watcher),
      HasCaller(isCallableCC(F.getCallingConv())), Status(MaxSteps),
      Mem(In, Status) {
  Returned = makeValue(F.getReturnType(), In.Target.Size);
  SmallVector<const WaveValue *> Arguments(make_pointer_range(In.Arguments));
  call(F, Arguments, In.Active, Returned);
}

WaveValue Interpreter::makeValue(Type *Ty, unsigned NumLanes) {
  if (std::optional<FieldList> Fields = flatten(Ty, DL))
    return WaveValue(*Fields, NumLanes);
  Status.unsupported("type");
  return WaveValue();
}

uint64_t Interpreter::hold(const WaveValue &Value) {
  uint64_t Bytes = Value.bytes();
  HeldBytes += Bytes;
  if (HeldBytes > MaxValueBytes)
    Status.unsupported("values of more than " + Twine(MaxValueBytes >> 20) +
                       " MiB");
  return Bytes;
}

WaveValue &Interpreter::registerFor(Frame &Top, const Value &V) {
  auto [It, IsNew] = Top.Registers.try_emplace(&V);
  if (IsNew) {
    It->second = makeValue(V.getType(), In.Target.Size);
    Top.RegisterBytes += hold(It->second);
  }
  return It->second;
}

const WaveValue &Interpreter::valueOf(Frame &Top, const Value &V) {
  const auto *C = dyn_cast<Constant>(&V);
  return C ? valueOf(*C) : registerFor(Top, V);
}

const BlockOrder *Interpreter::orderOf(const Function &F) {
  if (auto It = Orders.find(&F); It != Orders.end())
    return &It->second;
  Expected<BlockOrder> Order = BlockOrder::create(F);
  if (Order)
    return &Orders.try_emplace(&F, std::move(*Order)).first->second;
  Status.unsupported(toString(Order.takeError()) + " in @" + F.getName());
  return nullptr;
}

void Interpreter::copyByValue(WaveValue &Pointer, const Argument &A,
                              LaneSet Lanes) {
  if (A.getType()->getPointerAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS)
    return Status.unsupported("byval argument outside private memory");
  uint64_t Size = A.getPassPointeeByValueCopySize(DL);
  uint64_t Copy =
      Mem.allocate(PrivateRegion, Size, A.getParamAlign().valueOrOne(),
                   Memory::Contents::Undefined);
  for (unsigned Lane : Lanes) {
    Scalar &S = Pointer[Lane][0];
    if (!Status.spend(Size / MaxLanes) || !Status.relyOn(S, "an address"))
      return;
    uint64_t From = *toFlat(S.Bits.getZExtValue(), AMDGPUAS::PRIVATE_ADDRESS);
    Mem.copy({Copy, Lane}, {From, Lane, S.State}, Size);
    S = APInt(32, Lo_32(Copy));
  }
}

void Interpreter::call(const Function &F, ArrayRef<const WaveValue *> Arguments,
                       LaneSet Lanes, WaveValue &Result) {
  if (Depth == MaxCallDepth)
    Status.stop(Outcome::OverLimit, "the limit on nested calls was reached");
  if (F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave)
    Status.unsupported("whole-wave function");
  const BlockOrder *Order = orderOf(F);
  if (Status.stopped())
    return;

  Frame Top(*Order, Result);
  uint64_t StackTop = Mem.stackTop();
  for (auto [A, Passed] : zip_equal(F.args(), Arguments)) {
    WaveValue &Value = registerFor(Top, A);
    for (unsigned Lane : Lanes)
      Value.set(Lane, (*Passed)[Lane]);
    if (A.hasByValAttr())
      copyByValue(Value, A, Lanes);
    applyAttributes(A.getAttributes(), A.getType(), Value, Lanes, Status);
    if (Status.stopped())
      return;
    Watcher.defined(A, Value, Lanes);
  }

  ++Depth;
  Top.Waiting[0] = Lanes;
  for (unsigned Next = 0; Next != Top.Waiting.size() && !Status.stopped();) {
    unsigned Position = Next++;
    LaneSet Active = std::exchange(Top.Waiting[Position], LaneSet());
    if (Active.empty())
      continue;
    if (Order->positions()[Position].Block) {
      runBlock(Top, Position, Active);
    } else {
      Next = Order->positions()[Position].Header;
      Top.Waiting[Next] = Active;
    }
  }
  --Depth;
  HeldBytes -= Top.RegisterBytes;
  Mem.popStack(StackTop);
  if (!Status.stopped())
    applyAttributes(F.getAttributes().getRetAttrs(), F.getReturnType(), Result,
                    Lanes.without(Killed), Status);
}

void Interpreter::runBlock(Frame &Top, unsigned Position, LaneSet Lanes) {
  const BasicBlock &BB = *Top.Order.positions()[Position].Block;
  runPhis(Top, BB, Lanes);
  for (const Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.end())) {
    Lanes = Lanes.without(Killed);
    if (Status.stopped() || Lanes.empty())
      return;
    Status.Where = &I;
    if (!Status.spend(1))
      return;
    if (I.isTerminator())
      runTerminator(Top, Position, I, Lanes);
    else
      runInstruction(Top, I, Lanes);
  }
}

void Interpreter::runPhis(Frame &Top, const BasicBlock &BB, LaneSet Lanes) {
  // All phis read before any of them writes.
  SmallVector<WaveValue> Results;
  for (const PHINode &Phi : BB.phis()) {
    Status.Where = &Phi;
    WaveValue &Result = Results.emplace_back(registerFor(Top, Phi));
    for (const Use &U : Phi.incoming_values()) {
      LaneSet Arrivals;
      for (unsigned Lane : Lanes)
        if (Top.CameFrom[Lane] == Phi.getIncomingBlock(U))
          Arrivals.insert(Lane);
      if (Arrivals.empty())
        continue;
      const WaveValue &Incoming = valueOf(Top, *U);
      if (Status.stopped())
        return;
      Watcher.used(U, Incoming, Arrivals);
      for (unsigned Lane : Arrivals)
        Result.set(Lane, Incoming[Lane]);
    }
    if (!Status.spend(1 + Result.size() / ScalarsPerStep))
      return;
    applyAnnotations(Phi, Result, Lanes, Status);
  }
  for (auto [Phi, Result] : zip_equal(BB.phis(), Results))
    Watcher.defined(Phi, registerFor(Top, Phi) = std::move(Result), Lanes);
}

static std::string describe(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return std::string("instruction '") + I.getOpcodeName() + "'";
  if (const Function *Callee = Call->getCalledFunction())
    return ("call to @" + Callee->getName()).str();
  return Call->isInlineAsm() ? "inline assembly" : "indirect call";
}

void Interpreter::runInstruction(Frame &Top, const Instruction &I,
                                 LaneSet Lanes) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && !Call->getCalledFunction())
    return Status.unsupported(describe(I));

  SmallVector<const WaveValue *, 8> Operands;
  for (const Use &U : !Call                ? I.operands()
                      : isa<AssumeInst>(I) ? Call->data_ops()
                                           : Call->args()) {
    Operands.push_back(&valueOf(Top, *U));
    if (!Status.stopped())
      Watcher.used(U, *Operands.back(), Lanes);
  }
  WaveValue &Result = registerFor(Top, I);
  if (!Status.spend(Result.size() / ScalarsPerStep))
    return;

  // The attributes of a call restrict its own copy of each argument.
  SmallVector<WaveValue, 0> Copies;
  uint64_t CopiedBytes = 0;
  for (unsigned N = 0; Call && N != Call->arg_size() && !Status.stopped();
       ++N) {
    if (AttributeSet Set = Call->getParamAttributes(N); Set.hasAttributes()) {
      Copies.reserve(Call->arg_size());
      Operands[N] = &Copies.emplace_back(*Operands[N]);
      CopiedBytes += hold(Copies.back());
      applyAttributes(Set, Call->getArgOperand(N)->getType(), Copies.back(),
                      Lanes, Status);
    }
  }

  if (!Status.stopped())
    execute({I, Operands, Lanes, Result, Status, DL});
  HeldBytes -= CopiedBytes;
  if (Status.stopped())
    return;
  Status.Where = &I;
  Lanes = Lanes.without(Killed);
  applyAnnotations(I, Result, Lanes, Status);
  Watcher.defined(I, Result, Lanes);
}

void Interpreter::execute(const Operation &Op) {
  if (!executeCall(Op) && !executeMemory(Op, Mem) && !executeInteger(Op) &&
      !executeCrossLane(Op, In.Target) && !executeDataMovement(Op) &&
      !executeFloatingPoint(Op) && !executeEnvironment(Op))
    Status.unsupported(describe(Op.Inst));
}

bool Interpreter::executeCall(const Operation &Op) {
  const auto *Call = dyn_cast<CallInst>(&Op.Inst);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || Callee->isVarArg())
    return false;
  if (Call->getCallingConv() != Callee->getCallingConv())
    Status.undefined("the calling conventions differ");
  call(*Callee, Op.Operands, Op.Active, Op.Result);
  return true;
}

/// Intrinsics that describe the launch, end lanes, or only inform the compiler.
bool Interpreter::executeEnvironment(const Operation &Op) {
  auto Give = [&](function_ref<uint64_t(unsigned)> Compute) {
    for (unsigned Lane : Op.Active)
      Op.Result[Lane][0] = APInt(64, Compute(Lane)).zextOrTrunc(Op.width());
    return true;
  };
  auto GiveAll = [&](uint64_t N) { return Give([&](unsigned) { return N; }); };
  auto GiveItemId = [&](unsigned Dimension) {
    return Give([&](unsigned Lane) { return In.workItemId(Lane, Dimension); });
  };

  switch (Op.intrinsic()) {
  case Intrinsic::amdgcn_workitem_id_x:
    return GiveItemId(0);
  case Intrinsic::amdgcn_workitem_id_y:
    return GiveItemId(1);
  case Intrinsic::amdgcn_workitem_id_z:
    return GiveItemId(2);
  case Intrinsic::amdgcn_workgroup_id_x:
    return GiveAll(In.GroupId[0]);
  case Intrinsic::amdgcn_workgroup_id_y:
    return GiveAll(In.GroupId[1]);
  case Intrinsic::amdgcn_workgroup_id_z:
    return GiveAll(In.GroupId[2]);
  case Intrinsic::amdgcn_wave_id:
    return GiveAll(In.WaveIndex);
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return GiveAll(regionStart(KernargRegion));
  case Intrinsic::amdgcn_dispatch_ptr:
    return GiveAll(regionStart(DispatchRegion));
  case Intrinsic::amdgcn_implicitarg_ptr:
    return GiveAll(ImplicitArgAddress);
  case Intrinsic::assume:
    executeAssume(Op);
    return true;
  case Intrinsic::amdgcn_kill:
    for (unsigned Lane : Op.Active)
      if (Status.relyOn(Op.in(0, Lane), "the condition of a kill") &&
          Op.in(0, Lane).Bits.isZero())
        Killed.insert(Lane);
    return true;
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
  case Intrinsic::amdgcn_unreachable:
    Status.undefined("the function reaches a " + describe(Op.Inst));
    return true;
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_s_sleep:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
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

void Interpreter::runTerminator(Frame &Top, unsigned Position,
                                const Instruction &I, LaneSet Lanes) {
  if (isa<UnreachableInst>(I))
    return Status.undefined("the function reaches unreachable");
  if (!isa<ReturnInst, UncondBrInst, CondBrInst, SwitchInst>(I))
    return Status.unsupported(describe(I));

  const WaveValue *Operand = nullptr;
  if (I.getNumOperands() && !isa<BasicBlock>(I.getOperand(0))) {
    Operand = &valueOf(Top, *I.getOperand(0));
    if (Status.stopped())
      return;
    Watcher.used(I.getOperandUse(0), *Operand, Lanes);
  }
  if (isa<ReturnInst>(I)) {
    for (unsigned Lane : Operand ? Lanes : LaneSet())
      Top.Result.set(Lane, (*Operand)[Lane]);
    return;
  }

  const BasicBlock *Last = nullptr;
  unsigned Destination = 0;
  bool Diverges = false;
  for (unsigned Lane : Lanes) {
    if (Operand && !Status.relyOn((*Operand)[Lane][0], "a branch condition"))
      return;
    const BasicBlock *To = Operand
                               ? chooseSuccessor(I, (*Operand)[Lane][0].Bits)
                               : I.getSuccessor(0);
    if (To != Last) {
      Diverges |= Last != nullptr;
      Destination = Top.Order.destination(Position, Last = To);
    }
    Top.Waiting[Destination].insert(Lane);
    Top.CameFrom[Lane] = I.getParent();
  }
  if (Diverges)
    Watcher.diverged(I, *Operand, Lanes);
}
