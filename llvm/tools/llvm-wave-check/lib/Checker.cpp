//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "CrossLane.h"
#include "Dispatch.h"
#include "Inputs.h"
#include "LaunchFile.h"
#include "Program.h"
#include "Refinement.h"
#include "Report.h"
#include "UniformityMonitor.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

/// One module's version of the function.
struct Version {
  Program &P;
  const Function &F;
  UniformityMonitor Monitor;
  bool HasMismatch = false;
  /// If so, it is not run again, since each run could take the whole limit.
  bool IsEndless = false;

  Version(Program &P, const Function &F, bool CheckPromises)
      : P(P), F(F), Monitor(P, CheckPromises) {}
};

class Checker {
  const CheckOptions &Options;
  Tally &Counts;
  raw_ostream &OS;
  Version Original;
  SmallVector<Version, 0> Others;
  uint64_t Seed = 0, MaxSteps = 0;
  /// Finished runs in which a wave missed a barrier.
  uint64_t MissedBarriers = 0;
  /// Whether checking was suspended in the run with this seed.
  bool Suspended = false;
  /// Why the first run that did not finish stopped.
  std::string FirstStop;
  /// Why the last incomplete comparison was so.
  std::string Omission;
  /// Where the first run that was not repeatable became so.
  const Instruction *Fork = nullptr;

  bool isShapeGuessed() const {
    return !Options.GroupSize &&
           !Original.F.hasMetadata("reqd_work_group_size");
  }
  bool hasFinished(const RunStatus &Status) const;
  void print(StringRef Severity, const Version &V, const Fault &F,
             const Inputs &In);
  void report(const Version &V, const Fault &F, const Inputs &In);
  void endRun(Version &V, const RunStatus &Status, const Inputs &In);
  void noteMissedBarrier(const Fault &F, const Inputs &In);
  Error compare(const Dispatch &Run, Inputs &In);
  Error runOnce(const InputSpace &Space);
  Error requirePromisesChecked(const InputSpace &Space) const;

public:
  Checker(const Function &F, Program &P, const CheckOptions &Options,
          Tally &Counts, raw_ostream &OS)
      : Options(Options), Counts(Counts), OS(OS),
        Original(P, F, Options.CheckPromises) {}

  Error addOther(Program &P);
  Error run();
};

} // namespace

/// A library leaves a kernel that only traps where it has no code for the
/// processor. In any other, a trap means that the inputs are wrong.
bool Checker::hasFinished(const RunStatus &Status) const {
  if (Status.Result != Outcome::Trapped)
    return !Status.stopped();
  return isKernel(Original.F) && !Options.Given &&
         none_of(depth_first(&Original.F), [](const BasicBlock *BB) {
           return isa<ReturnInst>(BB->getTerminator());
         });
}

void Checker::print(StringRef Severity, const Version &V, const Fault &F,
                    const Inputs &In) {
  printFault(OS, Severity, V.F, F, In, isShapeGuessed());
  OS << "  to repeat: ";
  if (!Options.Given)
    OS << "-function=" << V.F.getName() << ' ';
  OS << "-seed=" << Seed << " -runs=1\n";
}

void Checker::report(const Version &V, const Fault &F, const Inputs &In) {
  ++Counts.Faults;
  print("fault", V, F, In);
}

/// In a shape that the kernel was not written for, that is no fault.
void Checker::noteMissedBarrier(const Fault &F, const Inputs &In) {
  if (MissedBarriers++)
    return;
  if (isShapeGuessed())
    print("warning", Original, F, In);
  else
    report(Original, F, In);
}

void Checker::endRun(Version &V, const RunStatus &Status, const Inputs &In) {
  Suspended |= V.Monitor.isSuspended();
  for (const Fault &F : V.Monitor.endRun(Status))
    report(V, F, In);
}

Error Checker::addOther(Program &P) {
  const Function *F = P.module().getFunction(Original.F.getName());
  if (!F || F->isDeclaration())
    return createStringError(P.path() + " does not define it");
  if (!haveSameInterface(Original.F, *F))
    return createStringError("it has another type in " + P.path());
  if (!(Original.P.targetOf(Original.F) == P.targetOf(*F)))
    return createStringError("it has another processor or wave size in " +
                             P.path() + "; see -mcpu and -mattr");
  // A promise that the compiler breaks shows in the comparison.
  Others.emplace_back(P, *F, /*CheckPromises=*/false);
  return Error::success();
}

Error Checker::compare(const Dispatch &Run, Inputs &In) {
  // A correct transform may add instructions, and turn one into a loop.
  RunOptions How = Run.status().Options;
  How.MaxSteps = SaturatingMultiplyAdd<uint64_t>(
      MaxSteps, 8, SaturatingMultiply<uint64_t>(Run.status().MostSteps, 100));
  How.AllowsRacingLoads = true;
  bool ProvesNothing = false;
  uint64_t Results = 0;
  for (Version &V : Others) {
    if (V.IsEndless) {
      ProvesNothing = true;
      continue;
    }
    Dispatch OtherRun(V.F, In, V.P.routines(), V.Monitor, How);
    OtherRun.run();
    const RunStatus &Status = OtherRun.status();
    endRun(V, Status, In);
    if (Status.Result == Outcome::Unsupported ||
        (Status.Result == Outcome::OverLimit && !Status.OutOfSteps))
      return createStringError("in " + V.P.path() + " with seed " +
                               Twine(Seed) + ": " + describeStop(Status));
    std::optional<Comparison> Result =
        compareRuns(Original.F, In, Run, OtherRun);
    if (Result->Mismatch && !V.HasMismatch &&
        (Run.status().HasOpenResult || Run.status().HasOpenRounding))
      Result = compareStrictly(Original.F, In, Original.P.routines(), MaxSteps,
                               OtherRun);
    if (!Result) {
      ProvesNothing = true;
      continue;
    }
    Results += Result->Fixed;
    bool Incomplete = !Result->Omission.empty();
    if (Incomplete)
      Omission = Result->Omission;
    ProvesNothing |=
        !Result->Mismatch && (Incomplete || (Result->Free && !Result->Fixed));
    V.IsEndless = Result->Mismatch && Status.OutOfSteps;
    if (Result->Mismatch && !std::exchange(V.HasMismatch, true))
      report(V, *Result->Mismatch, In);
  }
  Counts.Values += Results;
  Counts.Results += ProvesNothing ? 0 : Results;
  Counts.Compared += !ProvesNothing;
  return Error::success();
}

Error Checker::runOnce(const InputSpace &Space) {
  Suspended = false;
  Inputs In = Options.Given ? Inputs(Space, Seed, *Options.Given)
                            : Inputs(Space, Seed, Options.OneWave);
  Dispatch Run(Original.F, In, Original.P.routines(), Original.Monitor,
               {MaxSteps, /*TrustsOpenResults=*/true});
  Run.run();
  const RunStatus &Status = Run.status();
  endRun(Original, Status, In);
  if (Status.Result == Outcome::Unsupported)
    return createStringError(describeStop(Status));

  ++Counts.Runs;
  if (!hasFinished(Status)) {
    ++(Status.Result == Outcome::OverLimit ? Counts.OverLimit
                                           : Counts.Undefined);
    // The user's own inputs must work in every order of the waves.
    if (Options.Given && !Counts.Faults)
      return createStringError("with seed " + Twine(Seed) + ", " +
                               describeStop(Status));
    if (FirstStop.empty())
      FirstStop = describeStop(Status);
    return Error::success();
  }
  if (Options.Given && !Counts.Finished)
    if (Error E = writeOutputs(*Options.Given, Run.memory()))
      return E;
  ++Counts.Finished;
  Counts.Trapped += Status.Result == Outcome::Trapped;
  if (Run.missedBarrier())
    noteMissedBarrier(*Run.missedBarrier(), In);
  if (!Fork)
    Fork = Status.Fork;
  if (Status.Repeatable && !Others.empty())
    if (Error E = compare(Run, In))
      return E;
  Counts.Suspended += Suspended;
  return Error::success();
}

Error Checker::requirePromisesChecked(const InputSpace &Space) const {
  std::string List;
  for (const Function *F : Space.Functions) {
    for (const Instruction &I : instructions(F)) {
      StringRef Why = isReadAnyLane(I) ? Original.Monitor.whyUnchecked(I) : "";
      if (!Why.empty())
        List += (describe(&I) + "\n  in @" + F->getName() + ": " + Why).str();
    }
  }
  if (List.empty())
    return Error::success();
  return createStringError("no run checked these promises:" + List);
}

static uint64_t defaultSteps(const InputSpace &Space) {
  uint64_t Size = 0;
  for (const Function *F : Space.Functions)
    Size += F->getInstructionCount();
  return std::max<uint64_t>(20000, 20 * Size);
}

Error Checker::run() {
  Expected<InputSpace> Space = InputSpace::create(
      Original.F, Original.P.targetOf(Original.F), Options.GroupSize);
  if (!Space)
    return Space.takeError();

  MaxSteps = Options.MaxSteps.value_or(defaultSteps(*Space));

  scope_exit CountValues([&] {
    Counts.Values += Original.Monitor.valuesChecked();
    for (const Version &V : Others)
      Counts.Values += V.Monitor.valuesChecked();
  });
  for (uint64_t N = 0; N != Options.Runs; ++N) {
    Seed = Options.Seed + N;
    if (Error E = runOnce(*Space))
      return E;
  }

  if (Counts.Faults)
    return Error::success();
  if (!Counts.Finished)
    return createStringError("no run finished; in the first, " + FirstStop);
  if (MissedBarriers == Counts.Finished)
    return createStringError(
        "in every finished run, some waves never reach a barrier");
  if (Counts.Suspended == Counts.Finished)
    return createStringError("every finished run was suspended, because "
                             "made-up bits split the wave at a uniform branch");
  if (!Counts.Compared && !Omission.empty())
    return createStringError("no run could be compared, because " + Omission);
  if (!Others.empty() && !Counts.Compared)
    return createStringError(
        "no run could be compared, because each depends on "
        "a value that the compiler may change" +
        (Fork ? ", such as at" + describe(Fork) : ""));
  return Options.CheckPromises ? requirePromisesChecked(*Space)
                               : Error::success();
}

Error wavecheck::checkFunction(const Function &F, Program &Original,
                               ArrayRef<Program *> Others,
                               const CheckOptions &Options, Tally &Counts,
                               raw_ostream &OS) {
  Checker C(F, Original, Options, Counts, OS);
  for (Program *P : Others)
    if (Error E = C.addOther(*P))
      return E;
  return C.run();
}
