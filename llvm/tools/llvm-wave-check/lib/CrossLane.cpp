//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CrossLane.h"
#include "FloatingPoint.h"
#include "LaneWise.h"
#include "Operation.h"
#include "WaveTarget.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/MathExtras.h"
#include <optional>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

/// Where one lane's result comes from.
struct Source {
  /// Without an operand the result is zero, or garbage if State says so.
  std::optional<unsigned> Operand;
  unsigned Lane = 0;
  Trust State = Trust::Exact;
  /// The instruction does not write the lane, and Operand is what it keeps.
  /// HIP's DPP builtins pass poison for a register whose contents they ignore.
  bool IsOld = false;

  static Source old(unsigned Lane) { return {0, Lane, Trust::Exact, true}; }
  static Source stale() { return {std::nullopt, 0, Trust::Exact, true}; }
  static Source fill(Trust State) { return {std::nullopt, 0, State}; }
  Source weakened(Trust To) const {
    return {Operand, Lane, std::max(State, To), IsOld};
  }
};

class CrossLaneExecutor {
  const Operation &Op;
  const WaveTarget &Target;

  void gather(function_ref<Source(unsigned)> Route) const;
  Source read(unsigned Operand, unsigned Lane, Source IfInactive) const {
    return Op.Active.contains(Lane) ? Source{Operand, Lane} : IfInactive;
  }
  Scalar scalarOperand(unsigned Operand, unsigned Element = 0) const;
  Scalar ballot(unsigned Width, function_ref<Scalar(unsigned)> Vote) const;
  void broadcast(const Scalar &S, unsigned Element = 0) const {
    for (unsigned Lane : Op.Active)
      Op.Result[Lane][Element] = S;
  }

  void readAnyLane() const;
  void pull(unsigned Data, unsigned Index, unsigned Shift, unsigned Span,
            Trust IfInactive) const;
  void push() const;
  bool swizzle() const;
  bool dpp(bool HasOld) const;
  void permlane16(bool CrossesRows, bool PerLaneSelector) const;
  bool compare() const;
  bool reduce(AtomicRMWInst::BinOp Kind) const;
  void countLowerLanes(unsigned FirstLane) const;
  bool readExec() const;
  bool controlFlow() const;

public:
  CrossLaneExecutor(const Operation &Op, const WaveTarget &Target)
      : Op(Op), Target(Target) {}
  bool run() const;
};

} // namespace

static constexpr unsigned RowSize = 16;

static unsigned lowBits(const Scalar &S) {
  return S.Bits.zextOrTrunc(32).getZExtValue();
}

static Scalar bitOf(const Scalar &Mask, unsigned Lane) {
  return {APInt(1, Lane < Mask.width() && Mask.Bits[Lane]), Mask.State};
}

void CrossLaneExecutor::gather(function_ref<Source(unsigned)> Route) const {
  for (unsigned Lane : Op.Active) {
    Source From = Route(Lane);
    for (auto [E, Out] : enumerate(Op.Result[Lane])) {
      if (From.Operand)
        Out = Op.in(*From.Operand, From.Lane, E);
      else if (From.State == Trust::Arbitrary)
        Out = Scalar::arbitrary(Out.width());
      else
        Out = APInt::getZero(Out.width());
      if (From.IsOld && (!From.Operand || Out.State >= Trust::Undef))
        Out = Scalar::stale(Out.width());
      Out.weaken(From.State);
    }
  }
}

/// An operand that the instruction reads from a scalar register. Nothing says
/// what that holds if the lanes disagree.
Scalar CrossLaneExecutor::scalarOperand(unsigned Operand,
                                        unsigned Element) const {
  Scalar Result = Op.in(Operand, Op.Active.front(), Element);
  for (unsigned Lane : Op.Active) {
    const Scalar &S = Op.in(Operand, Lane, Element);
    Result.weaken(S.State);
    if (S.Bits != Result.Bits)
      Result.weaken(Trust::Arbitrary);
  }
  return Result;
}

Scalar CrossLaneExecutor::ballot(unsigned Width,
                                 function_ref<Scalar(unsigned)> Vote) const {
  Scalar Mask = APInt::getZero(Width);
  for (unsigned Lane : Op.Active) {
    if (Lane >= Width)
      break;
    Scalar Bit = Vote(Lane);
    Mask.Bits.setBitVal(Lane, Bit.Bits.isOne());
    Mask.weaken(Bit.State);
  }
  return Mask;
}

void CrossLaneExecutor::readAnyLane() const {
  for (unsigned E = 0; E != Op.Result.size(); ++E) {
    Scalar Result = scalarOperand(0, E);
    if (Op.Operands[0]->findDisagreement(Op.Active, E))
      Result.weaken(Trust::Poison);
    // Other bits might break the promise.
    if (cast<CallBase>(Op.Inst).hasRetAttr(Attribute::NoUndef))
      Op.Status.relyOn(Result, "the result of a noundef readanylane");
    broadcast(Result, E);
  }
}

/// Each lane names the lane to read, within its own group of \p Span lanes.
void CrossLaneExecutor::pull(unsigned Data, unsigned Index, unsigned Shift,
                             unsigned Span, Trust IfInactive) const {
  gather([&](unsigned Lane) {
    const Scalar &Address = Op.in(Index, Lane);
    unsigned From = alignDown(Lane, Span) + (lowBits(Address) >> Shift) % Span;
    return read(Data, From, Source::fill(IfInactive)).weakened(Address.State);
  });
}

/// Each lane names the lane to write. A lane that none writes gets zero.
void CrossLaneExecutor::push() const {
  unsigned Span = Target.permuteSpan();
  SmallVector<Source, MaxLanes> Sources(Target.Size);
  Trust Addresses = Trust::Exact;
  for (unsigned Lane : Op.Active) {
    const Scalar &Address = Op.in(0, Lane);
    Addresses = std::max(Addresses, Address.State);
    Source &To = Sources[alignDown(Lane, Span) + lowBits(Address) / 4 % Span];
    // The highest lane wins here, but that is the arbiter's choice.
    if (To.Operand && (Op.in(1, To.Lane).State != Trust::Exact ||
                       Op.in(1, To.Lane).Bits != Op.in(1, Lane).Bits))
      To.State = Trust::Unstable;
    To.Operand = 1;
    To.Lane = Lane;
  }
  gather([&](unsigned Lane) { return Sources[Lane].weakened(Addresses); });
}

static unsigned permuteQuad(unsigned Lane, unsigned Selectors) {
  return (Lane & ~3u) | (Selectors >> Lane % 4 * 2 & 3);
}

namespace {
/// The lowest pattern of each mode of ds.swizzle, other than the bit masks.
enum : unsigned { QuadMode = 0x8000, RotateMode = 0xC000, FFTMode = 0xE000 };
} // namespace

/// \p Lane is within a group of 32, and only the low five bits of the result
/// count.
static unsigned findSwizzleSource(unsigned Pattern, unsigned Lane) {
  unsigned Mask = Pattern & 31, Middle = Pattern >> 5 & 31;
  if (Pattern >= FFTMode) {
    unsigned Reversed = reverseBits<uint32_t>(Lane) >> 27;
    return Reversed >> popcount(Mask) | (Lane & Mask);
  }
  // With a mask, the examples in some manuals, such as Vega's, contradict
  // the pseudocode beside them. This follows the pseudocode.
  if (Pattern >= RotateMode) {
    unsigned Rotated = Pattern & 0x400 ? Lane - Middle : Lane + Middle;
    return (Lane & Mask) | (Rotated & ~Mask);
  }
  if (Pattern >= QuadMode)
    return permuteQuad(Lane, Pattern);
  return ((Lane & Mask) | Middle) ^ Pattern >> 10;
}

bool CrossLaneExecutor::swizzle() const {
  unsigned Pattern = Op.immediate(1) & 0xFFFF;
  if (Pattern >= RotateMode && Target.Generation < 9)
    return false;
  gather([&](unsigned Lane) {
    unsigned From = (Lane & 32) | (findSwizzleSource(Pattern, Lane & 31) & 31);
    return read(0, From, Source::fill(Trust::Exact));
  });
  return true;
}

namespace {
/// What findDPPSource returns other than a lane.
enum : int { OutOfRange = -1, Unspecified = -2, BadControl = -3 };
} // namespace

static int findDPPSource(unsigned Control, int Lane, const WaveTarget &Target) {
  if (Control <= 0xFF)
    return permuteQuad(Lane, Control);
  int Row = Lane & ~15, Column = Lane & 15, N = Control & 15;
  switch (Control & ~15u) {
  case 0x100: // row_shl
    return !N ? BadControl : Column + N < 16 ? Lane + N : OutOfRange;
  case 0x110: // row_shr
    return !N ? BadControl : Column >= N ? Lane - N : OutOfRange;
  case 0x120: // row_ror
    return !N ? BadControl : Row | ((Column - N) & 15);
  case 0x150: // row_share, row_newbcast
    return Target.Generation < 10 && !Target.HasGFX90AInsts ? BadControl
                                                            : Row | N;
  case 0x160: // row_xmask
    return Target.Generation < 10 ? BadControl : Lane ^ N;
  default:
    break;
  }
  if (Control == 0x140) // row_mirror
    return Lane ^ 15;
  if (Control == 0x141) // row_half_mirror
    return Lane ^ 7;
  if (Target.Generation >= 10 || Target.Size != 64)
    return BadControl;
  switch (Control) {
  case 0x130: // wave_shl
    return Lane < 63 ? Lane + 1 : OutOfRange;
  case 0x134: // wave_rol
    return (Lane + 1) & 63;
  case 0x138: // wave_shr
    return Lane > 0 ? Lane - 1 : OutOfRange;
  case 0x13C: // wave_ror
    return (Lane - 1) & 63;
  case 0x142: // row_bcast:15
    return Lane >= 16 ? Row - 1 : Unspecified;
  case 0x143: // row_bcast:31
    return Lane >= 32 ? 31 : Unspecified;
  default:
    return BadControl;
  }
}

bool CrossLaneExecutor::dpp(bool HasOld) const {
  unsigned Data = HasOld;
  unsigned Control = Op.immediate(Data + 1), Rows = Op.immediate(Data + 2),
           Banks = Op.immediate(Data + 3), BoundCtrl = Op.immediate(Data + 4);
  if (findDPPSource(Control, 0, Target) == BadControl)
    return false;
  gather([&](unsigned Lane) {
    Source Old = HasOld ? Source::old(Lane) : Source::stale();
    if (!(Rows >> Lane / RowSize & Banks >> Lane % RowSize / 4 & 1))
      return Old;
    int From = findDPPSource(Control, Lane, Target);
    if (From == Unspecified)
      return Source::stale();
    Source Invalid = BoundCtrl ? Source::fill(Trust::Exact) : Old;
    return From == OutOfRange ? Invalid : read(Data, From, Invalid);
  });
  return true;
}

void CrossLaneExecutor::permlane16(bool CrossesRows,
                                   bool PerLaneSelector) const {
  unsigned Flags = PerLaneSelector ? 3 : 4;
  bool FetchInactive = Op.immediate(Flags), BoundCtrl = Op.immediate(Flags + 1);
  Scalar Halves[] = {scalarOperand(2), scalarOperand(3)};
  gather([&](unsigned Lane) {
    const Scalar &Selector =
        PerLaneSelector ? Op.in(2, Lane) : Halves[Lane / 8 % 2];
    unsigned Column = lowBits(Selector) >> (PerLaneSelector ? 0 : Lane % 8 * 4);
    unsigned Row = alignDown(Lane, RowSize) ^ (CrossesRows ? RowSize : 0);
    Source Invalid = FetchInactive ? Source::fill(Trust::Arbitrary)
                     : BoundCtrl   ? Source::fill(Trust::Exact)
                                   : Source{0, Lane};
    return read(1, Row + Column % RowSize, Invalid).weakened(Selector.State);
  });
}

bool CrossLaneExecutor::compare() const {
  Type *Ty = Op.operandType(0);
  if (Ty->isVectorTy() || Op.immediate(2) > CmpInst::LAST_ICMP_PREDICATE)
    return false;
  auto Predicate = static_cast<CmpInst::Predicate>(Op.immediate(2));
  bool IsFloat = Ty->isFloatingPointTy();
  if (IsFloat ? !CmpInst::isFPPredicate(Predicate)
              : !CmpInst::isIntPredicate(Predicate))
    return false;
  broadcast(ballot(Op.width(), [&](unsigned Lane) {
    const Scalar &A = Op.in(0, Lane), &B = Op.in(1, Lane);
    Scalar Holds = IsFloat
                       ? compareFloats(Op, Predicate, A.Bits, B.Bits)
                       : APInt(1, ICmpInst::compare(A.Bits, B.Bits, Predicate));
    Holds.weaken(combine(A.State, B.State));
    return Holds;
  }));
  return true;
}

/// A subtraction starts from zero, so it gives the negated sum.
bool CrossLaneExecutor::reduce(AtomicRMWInst::BinOp Kind) const {
  Type *Ty = Op.Inst.getType();
  if (!Ty->isIntegerTy() && !Ty->isFloatingPointTy())
    return false;
  bool FromZero = Kind == AtomicRMWInst::Sub || Kind == AtomicRMWInst::FSub;
  unsigned First = Op.Active.front();
  Scalar Total = FromZero ? APInt::getZero(Op.width()) : Op.in(0, First);
  for (unsigned Lane : Op.Active)
    if ((FromZero || Lane != First) &&
        !accumulate(Kind, Ty, Total, Op.in(0, Lane)))
      return false;
  broadcast(Total);
  return true;
}

void CrossLaneExecutor::countLowerLanes(unsigned FirstLane) const {
  for (unsigned Lane : Op.Active) {
    const Scalar &Mask = Op.in(0, Lane), &Base = Op.in(1, Lane);
    uint32_t Lower = maskTrailingOnes<uint64_t>(Lane) >> FirstLane;
    Op.Result[Lane][0] = {Base.Bits + popcount(lowBits(Mask) & Lower),
                          std::max(Mask.State, Base.State)};
  }
}

bool CrossLaneExecutor::readExec() const {
  const auto *Node = dyn_cast<MDNode>(
      cast<MetadataAsValue>(Op.Inst.getOperand(0))->getMetadata());
  if (!Node || !Node->getNumOperands() || !Op.Inst.getType()->isIntegerTy())
    return false;
  const auto *Register = dyn_cast_or_null<MDString>(Node->getOperand(0));
  StringRef Name = Register ? Register->getString() : "";
  uint64_t Mask = Op.Active.bits();
  if (Name == "exec_lo")
    Mask = Lo_32(Mask);
  else if (Name == "exec_hi")
    Mask = Hi_32(Mask);
  else if (Name != "exec")
    return false;
  broadcast(APInt(64, Mask).zextOrTrunc(Op.width()));
  return true;
}

/// The intrinsics of SIAnnotateControlFlow. Each lane gets the condition that
/// sends it where the exec mask would let it run.
bool CrossLaneExecutor::controlFlow() const {
  Intrinsic::ID ID = Op.intrinsic();
  if (ID == Intrinsic::amdgcn_end_cf)
    return true;
  auto Condition = [&](unsigned Lane) {
    bool TakesMask =
        ID == Intrinsic::amdgcn_else || ID == Intrinsic::amdgcn_loop;
    return TakesMask ? bitOf(Op.in(0, Lane), Lane) : Op.in(0, Lane);
  };

  if (ID == Intrinsic::amdgcn_if_break) {
    // Lanes that came by different back edges hold different masks here, and
    // only its own bit matters to each.
    Scalar Leaving = ballot(Op.width(), [&](unsigned Lane) {
      Scalar Leaves = bitOf(Op.in(1, Lane), Lane);
      accumulate(AtomicRMWInst::Or, Op.operandType(0), Leaves, Condition(Lane));
      return Leaves;
    });
    Leaving.Bits |= Op.in(1, Op.Active.front()).Bits.zextOrTrunc(Op.width()) &
                    ~APInt(64, Op.Active.bits()).zextOrTrunc(Op.width());
    broadcast(Leaving);
    return true;
  }
  for (unsigned Lane : Op.Active)
    Op.Result[Lane][0] = Condition(Lane);
  if (ID == Intrinsic::amdgcn_loop)
    return true;
  auto Skips = [&](unsigned Lane) {
    Scalar Enters = Condition(Lane);
    return Scalar(~Enters.Bits, Enters.State);
  };
  broadcast(ballot(Op.Result[0][1].width(), Skips), 1);
  return true;
}

/// The first generation that has the instruction of an intrinsic. A fold that
/// makes one too early must not pass for correct.
static unsigned firstGeneration(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_ds_permute:
  case Intrinsic::amdgcn_mov_dpp:
  case Intrinsic::amdgcn_update_dpp:
    return 8;
  case Intrinsic::amdgcn_mov_dpp8:
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    return 10;
  case Intrinsic::amdgcn_permlane64:
    return 11;
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
  case Intrinsic::amdgcn_permlane16_var:
  case Intrinsic::amdgcn_permlanex16_var:
    return 12;
  default:
    return 0;
  }
}

bool CrossLaneExecutor::run() const {
  if (isReadAnyLane(Op.Inst)) {
    readAnyLane();
    return true;
  }

  Intrinsic::ID ID = Op.intrinsic();
  if (Target.Generation < firstGeneration(ID))
    return false;

  Source Garbage = Source::fill(Trust::Arbitrary);
  switch (ID) {
  case Intrinsic::amdgcn_readfirstlane:
    gather([&](unsigned) { return Source{0, Op.Active.front()}; });
    return true;
  case Intrinsic::amdgcn_readlane:
    gather([&, Index = scalarOperand(1)](unsigned) {
      return read(0, lowBits(Index) % Target.Size, Garbage)
          .weakened(Index.State);
    });
    return true;
  case Intrinsic::amdgcn_writelane: {
    Scalar Index = scalarOperand(1);
    gather([&](unsigned Lane) { return Source{2, Lane, Index.State}; });
    unsigned To = lowBits(Index) % Target.Size;
    for (unsigned E = 0; Op.Active.contains(To) && E != Op.Result.size(); ++E) {
      Op.Result[To][E] = scalarOperand(0, E);
      Op.Result[To][E].weaken(Index.State);
    }
    return true;
  }
  case Intrinsic::amdgcn_wave_shuffle:
    pull(/*Data=*/0, /*Index=*/1, /*Shift=*/0, Target.Size, Trust::Poison);
    return true;
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    pull(/*Data=*/1, /*Index=*/0, /*Shift=*/2, Target.permuteSpan(),
         ID == Intrinsic::amdgcn_ds_bpermute ? Trust::Exact : Trust::Arbitrary);
    return true;
  case Intrinsic::amdgcn_ds_permute:
    push();
    return true;
  case Intrinsic::amdgcn_ds_swizzle:
    return swizzle();
  case Intrinsic::amdgcn_mov_dpp:
  case Intrinsic::amdgcn_update_dpp:
    return dpp(/*HasOld=*/ID == Intrinsic::amdgcn_update_dpp);
  case Intrinsic::amdgcn_mov_dpp8:
    gather([&](unsigned Lane) {
      unsigned From = (Lane & ~7u) | (Op.immediate(1) >> Lane % 8 * 3 & 7);
      return read(0, From, Source::fill(Trust::Exact));
    });
    return true;
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
    permlane16(ID == Intrinsic::amdgcn_permlanex16, /*PerLaneSelector=*/false);
    return true;
  case Intrinsic::amdgcn_permlane16_var:
  case Intrinsic::amdgcn_permlanex16_var:
    permlane16(ID == Intrinsic::amdgcn_permlanex16_var,
               /*PerLaneSelector=*/true);
    return true;
  case Intrinsic::amdgcn_permlane64:
    // In a wave32 the instruction leaves its destination as it was.
    gather([&](unsigned Lane) {
      return Target.Size == 32 ? Garbage : read(0, Lane ^ 32, Garbage);
    });
    return true;
  case Intrinsic::amdgcn_ballot:
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_fcmp:
    if (!Op.Inst.getType()->isIntegerTy())
      return false;
    if (ID != Intrinsic::amdgcn_ballot)
      return compare();
    broadcast(
        ballot(Op.width(), [&](unsigned Lane) { return Op.in(0, Lane); }));
    return true;
  case Intrinsic::amdgcn_inverse_ballot: {
    Scalar Mask = scalarOperand(0);
    for (unsigned Lane : Op.Active)
      Op.Result[Lane][0] = bitOf(Mask, Lane);
    return true;
  }
  case Intrinsic::amdgcn_mbcnt_lo:
  case Intrinsic::amdgcn_mbcnt_hi:
    countLowerLanes(ID == Intrinsic::amdgcn_mbcnt_hi ? 32 : 0);
    return true;
  case Intrinsic::read_register:
    return readExec();
  case Intrinsic::amdgcn_wavefrontsize:
    broadcast(APInt(32, Target.Size));
    return true;
  case Intrinsic::amdgcn_wave_reduce_add:
    return reduce(AtomicRMWInst::Add);
  case Intrinsic::amdgcn_wave_reduce_sub:
    return reduce(AtomicRMWInst::Sub);
  case Intrinsic::amdgcn_wave_reduce_and:
    return reduce(AtomicRMWInst::And);
  case Intrinsic::amdgcn_wave_reduce_or:
    return reduce(AtomicRMWInst::Or);
  case Intrinsic::amdgcn_wave_reduce_xor:
    return reduce(AtomicRMWInst::Xor);
  case Intrinsic::amdgcn_wave_reduce_min:
    return reduce(AtomicRMWInst::Min);
  case Intrinsic::amdgcn_wave_reduce_max:
    return reduce(AtomicRMWInst::Max);
  case Intrinsic::amdgcn_wave_reduce_umin:
    return reduce(AtomicRMWInst::UMin);
  case Intrinsic::amdgcn_wave_reduce_umax:
    return reduce(AtomicRMWInst::UMax);
  case Intrinsic::amdgcn_wave_reduce_fadd:
    return reduce(AtomicRMWInst::FAdd);
  case Intrinsic::amdgcn_wave_reduce_fsub:
    return reduce(AtomicRMWInst::FSub);
  case Intrinsic::amdgcn_wave_reduce_fmin:
    return reduce(AtomicRMWInst::FMin);
  case Intrinsic::amdgcn_wave_reduce_fmax:
    return reduce(AtomicRMWInst::FMax);
  case Intrinsic::amdgcn_if:
  case Intrinsic::amdgcn_else:
  case Intrinsic::amdgcn_if_break:
  case Intrinsic::amdgcn_loop:
  case Intrinsic::amdgcn_end_cf:
    return controlFlow();
  default:
    return false;
  }
}

bool wavecheck::isReadAnyLane(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return false;
  StringRef Name = Callee->getName();
  return Name.consume_front("llvm.amdgcn.readanylane") &&
         (Name.empty() || Name.starts_with(".")) && Call->arg_size() == 1 &&
         Call->getType() == Call->getArgOperand(0)->getType();
}

bool wavecheck::executeCrossLane(const Operation &Op,
                                 const WaveTarget &Target) {
  return CrossLaneExecutor(Op, Target).run();
}
