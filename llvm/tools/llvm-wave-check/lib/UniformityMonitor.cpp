//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UniformityMonitor.h"
#include "CrossLane.h"
#include "Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Argument.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace llvm::wavecheck;

static const Function &functionOf(const Value &V) {
  const auto *A = dyn_cast<Argument>(&V);
  return A ? *A->getParent() : *cast<Instruction>(V).getFunction();
}

/// Whether at least two lanes have concrete bits to compare.
static bool isComparable(const WaveValue &Bits, LaneSet Lanes) {
  unsigned Count = 0;
  for (unsigned Lane : Lanes)
    if (any_of(Bits[Lane], [](const Scalar &S) { return S.isConcrete(); }) &&
        ++Count == 2)
      return true;
  return false;
}

static LaneSet findWitnesses(const WaveValue &Bits, LaneSet Lanes) {
  LaneSet Witnesses;
  for (unsigned E = 0; E != Bits.size() && Witnesses.empty(); ++E) {
    if (auto Pair = Bits.findDisagreement(Lanes, E)) {
      Witnesses.insert(Pair->first);
      Witnesses.insert(Pair->second);
    }
  }
  return Witnesses;
}

UniformityInfo &UniformityMonitor::uniformityOf(const Function &F) {
  if (std::exchange(LastFunction, &F) != &F)
    LastInfo = &P.uniformityOf(F);
  return *LastInfo;
}

Fault UniformityMonitor::makeFault(const Twine &Summary, const Value &Where,
                                   Type *Ty, const WaveValue &Bits,
                                   LaneSet Witnesses) const {
  Fault F = {Summary.str(), &Where, {}, Place};
  FieldList Fields = *flatten(Ty, functionOf(Where).getDataLayout());
  for (unsigned Lane : Witnesses)
    F.Evidence.push_back(
        ("lane " + Twine(Lane) + ": " + formatValue(Bits[Lane], Fields)).str());
  return F;
}

void UniformityMonitor::checkClaim(const void *Key, const Value &Where,
                                   const Value &V, const WaveValue &Bits,
                                   LaneSet Lanes, const Twine &Subject) {
  if (!isComparable(Bits, Lanes))
    return;
  ++Checked;
  LaneSet Witnesses = findWitnesses(Bits, Lanes);
  // The uses of a value that is at fault would only repeat it.
  if (!Witnesses.empty() && !isAtFault(Key) && !isAtFault(&V))
    WrongClaims[Key] = makeFault("the analysis calls " + Subject +
                                     " uniform, but lanes differ",
                                 Where, V.getType(), Bits, Witnesses);
}

void UniformityMonitor::checkPromise(const Instruction &Call,
                                     const WaveValue &Bits, LaneSet Lanes) {
  Checked += isComparable(Bits, Lanes);
  LaneSet Witnesses = findWitnesses(Bits, Lanes);

  // Random inputs overflow where real ones do not, so poison breaks no promise.
  Trust Worst = Trust::Exact;
  for (unsigned Lane : Lanes)
    for (const Scalar &S : Bits[Lane])
      Worst = std::max(Worst, S.State);
  Coverage Now = Coverage::Checked;
  if (Witnesses.empty()) {
    if (Worst >= Trust::Undef)
      Now = Coverage::Undefined;
    else if (has_single_bit(Lanes.bits()))
      Now = Coverage::OneLane;
    else if (Worst >= Trust::Frozen)
      Now = Coverage::MadeUp;
  }
  Coverage &SoFar = Promises[&Call];
  SoFar = std::max(SoFar, Now);

  const Use *Key = &Call.getOperandUse(0);
  if (!Witnesses.empty() && !Reported.contains(Key) &&
      !BrokenPromises.contains(Key))
    BrokenPromises[Key] = makeFault("the promise of a readanylane is broken",
                                    Call, Call.getType(), Bits, Witnesses);
}

StringRef UniformityMonitor::whyUnchecked(const Instruction &Call) const {
  switch (Promises.lookup(&Call)) {
  case Coverage::Unreached:
    return "no run got that far";
  case Coverage::MadeUp:
    return "its operand has made-up bits, such as those of local memory that "
           "the run did not write";
  case Coverage::Undefined:
    return "its operand is undef or poison";
  case Coverage::OneLane:
  case Coverage::Checked:
    return "";
  }
  llvm_unreachable("covered switch");
}

void UniformityMonitor::defined(const Value &V, const WaveValue &Bits,
                                LaneSet Lanes) {
  if (!Suspended && Bits.size() &&
      uniformityOf(functionOf(V)).isUniformAtDef(&V))
    checkClaim(&V, V, V, Bits, Lanes, "a value");
}

void UniformityMonitor::used(const Use &U, const WaveValue &Bits,
                             LaneSet Lanes) {
  if (Suspended)
    return;
  const auto &User = *cast<Instruction>(U.getUser());
  if (CheckPromises && isReadAnyLane(User))
    checkPromise(User, Bits, Lanes);
  if (isa<Instruction, Argument>(U.get()) &&
      uniformityOf(*User.getFunction()).isUniformAtUse(U))
    checkClaim(&U, User, *U, Bits, Lanes,
               "the use of operand " + Twine(U.getOperandNo()));
}

void UniformityMonitor::diverged(const Instruction &Terminator,
                                 const WaveValue &Condition, LaneSet Lanes) {
  if (Suspended || uniformityOf(*Terminator.getFunction())
                       .hasDivergentTerminator(*Terminator.getParent()))
    return;
  // Only bits that the interpreter made up have split the wave. With others it
  // would have stayed together, so the rest of this run proves nothing.
  if (findWitnesses(Condition, Lanes).empty())
    Suspended = true;
  else if (const Use &U = Terminator.getOperandUse(0); !isAtFault(&U))
    checkClaim(&Terminator, Terminator, *U, Condition, Lanes, "a branch");
}

SmallVector<Fault> UniformityMonitor::endRun(const RunStatus &Status) {
  if (Status.Result == Outcome::Undefined || Status.Result == Outcome::Trapped)
    WrongClaims.clear();
  SmallVector<Fault> Faults;
  for (auto *Found : {&BrokenPromises, &WrongClaims}) {
    for (auto &[Key, F] : Found->takeVector()) {
      Reported.insert(Key);
      Faults.push_back(std::move(F));
    }
  }
  Suspended = false;
  return Faults;
}
