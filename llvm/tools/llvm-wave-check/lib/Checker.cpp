//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "CrossLane.h"
#include "Fault.h"
#include "Interpreter.h"
#include "Program.h"
#include "Refinement.h"
#include "UniformityMonitor.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/FormatVariadic.h"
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
  uint64_t Seed = 0;
  /// Whether checking was suspended in the run with this seed.
  bool Suspended = false;
  /// Why the first run that did not finish stopped.
  std::string FirstStop;
  /// Why the last incomplete comparison was so.
  std::string Omission;

  void report(const Version &V, const Fault &F, const Inputs &In);
  void endRun(Version &V, const RunStatus &Status, const Inputs &In);
  Error compare(const Interpreter &Run, Inputs &In);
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

/// Indented lines that show \p V and where it is in the source.
static std::string describe(const Value *V) {
  if (!V)
    return "";
  std::string Text, Lines;
  raw_string_ostream(Text) << *V;
  raw_string_ostream OS(Lines);
  for (StringRef Line : split(Text, '\n'))
    OS << "\n  " << Line.trim();
  if (const auto *I = dyn_cast<Instruction>(V)) {
    const char *Relation = "at";
    for (const DILocation *At = I->getDebugLoc(); At; At = At->getInlinedAt())
      OS << "\n  " << std::exchange(Relation, "inlined at") << ' '
         << At->getFilename() << ':' << At->getLine() << ':' << At->getColumn();
  }
  return Lines;
}

static std::string describeStop(const RunStatus &Status) {
  return Status.Reason + describe(Status.Where);
}

void Checker::report(const Version &V, const Fault &F, const Inputs &In) {
  ++Counts.Faults;
  const Function *Owner = &V.F;
  if (const auto *I = dyn_cast_if_present<Instruction>(F.Where))
    Owner = I->getFunction();
  else if (const auto *A = dyn_cast_if_present<Argument>(F.Where))
    Owner = A->getParent();

  OS << V.P.path() << ": fault in @" << Owner->getName() << ": " << F.Summary
     << describe(F.Where) << '\n';
  for (const std::string &Line : F.Evidence)
    OS << "  " << Line << '\n';
  OS << formatv("  in wave {0} of a work-group of {1:$[x]}, started with lanes "
                "{2:x}\n",
                In.WaveIndex,
                make_range(In.GroupSize.begin(), In.GroupSize.end()),
                In.Active.bits());
  if (const Dim3 &Full = In.fullGroupSize(); Full != In.GroupSize)
    OS << formatv("  that is a partial group of {0:$[x]}, as the kernel lacks "
                  "\"uniform-work-group-size\"\n",
                  make_range(Full.begin(), Full.end()));
  if (!Options.GroupSize && !Original.F.hasMetadata("reqd_work_group_size"))
    OS << "  that shape is a guess; give yours with -workgroup-size=x,y,z\n";
  OS << "  to repeat: -function=" << V.F.getName() << " -seed=" << Seed
     << " -runs=1\n";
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
  WaveTarget Ours = Original.P.targetOf(Original.F), Theirs = P.targetOf(*F);
  if (Ours.Size != Theirs.Size || Ours.Generation != Theirs.Generation ||
      Ours.HasGFX90AInsts != Theirs.HasGFX90AInsts)
    return createStringError("it has another processor or wave size in " +
                             P.path() + "; see -mcpu and -mattr");
  // A promise that the compiler breaks shows in the comparison.
  Others.emplace_back(P, *F, /*CheckPromises=*/false);
  return Error::success();
}

Error Checker::compare(const Interpreter &Run, Inputs &In) {
  // A correct transform may add instructions, and turn one into a loop.
  uint64_t MaxSteps = SaturatingMultiplyAdd<uint64_t>(
      Options.MaxSteps, 8,
      SaturatingMultiply<uint64_t>(Run.status().StepsTaken, 100));
  bool ProvesNothing = false;
  for (Version &V : Others) {
    if (V.IsEndless) {
      ProvesNothing = true;
      continue;
    }
    Interpreter OtherRun(V.F, In, V.P.blockOrders(), V.Monitor, MaxSteps);
    const RunStatus &Status = OtherRun.status();
    endRun(V, Status, In);
    if (Status.Result == Outcome::Unsupported ||
        (Status.Result == Outcome::OverLimit && !Status.OutOfSteps))
      return createStringError("in " + V.P.path() + " with seed " +
                               Twine(Seed) + ": " + describeStop(Status));
    Comparison Result = compareRuns(Original.F, In, Run, OtherRun);
    Counts.Values += Result.Fixed;
    bool Incomplete = !Result.Omission.empty();
    if (Incomplete)
      Omission = Result.Omission;
    ProvesNothing |=
        !Result.Mismatch && (Incomplete || (Result.Free && !Result.Fixed));
    V.IsEndless = Result.Mismatch && Status.OutOfSteps;
    if (Result.Mismatch && !std::exchange(V.HasMismatch, true))
      report(V, *Result.Mismatch, In);
  }
  Counts.Compared += !ProvesNothing;
  return Error::success();
}

Error Checker::runOnce(const InputSpace &Space) {
  Suspended = false;
  Inputs In(Space, Seed);
  Interpreter Run(Original.F, In, Original.P.blockOrders(), Original.Monitor,
                  Options.MaxSteps);
  const RunStatus &Status = Run.status();
  endRun(Original, Status, In);
  if (Status.Result == Outcome::Unsupported)
    return createStringError(describeStop(Status));

  ++Counts.Runs;
  if (Status.stopped()) {
    ++(Status.Result == Outcome::Undefined ? Counts.Undefined
                                           : Counts.OverLimit);
    if (FirstStop.empty())
      FirstStop = describeStop(Status);
    return Error::success();
  }
  ++Counts.Finished;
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

Error Checker::run() {
  Expected<InputSpace> Space = InputSpace::create(
      Original.F, Original.P.targetOf(Original.F), Options.GroupSize);
  if (!Space)
    return Space.takeError();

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
  if (Counts.Suspended == Counts.Finished)
    return createStringError("every finished run was suspended, because "
                             "made-up bits split the wave at a uniform branch");
  if (!Counts.Compared && !Omission.empty())
    return createStringError("no run could be compared, because " + Omission);
  if (!Others.empty() && !Counts.Compared)
    return createStringError(
        "no run could be compared, because each depends on "
        "a value that the compiler may change");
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
