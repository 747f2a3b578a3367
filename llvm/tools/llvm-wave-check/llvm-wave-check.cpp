//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Interprets AMDGPU IR for whole waves, to check uniformity analysis, the
/// promises of llvm.amdgcn.readanylane, and transforms.
///
//===----------------------------------------------------------------------===//

#include "lib/Checker.h"
#include "lib/LaunchFile.h"
#include "lib/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <memory>
#include <string>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {
enum ExitStatus { Clean = 0, FoundFault = 1, CouldNotCheck = 2 };
} // namespace

static cl::OptionCategory Category("llvm-wave-check options");

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<IR file>"), cl::cat(Category));
static cl::list<std::string>
    OtherPaths("against", cl::value_desc("file"), cl::cat(Category),
               cl::desc("Check that this module refines the input"));
static cl::opt<std::string>
    CPU("mcpu", cl::value_desc("name"), cl::cat(Category),
        cl::desc("The processor of functions that name none"));
static cl::list<std::string>
    Features("mattr", cl::CommaSeparated, cl::value_desc("+a,-b"),
             cl::cat(Category), cl::desc("Target features of all functions"));
static cl::list<std::string> FunctionNames("function", cl::value_desc("name"),
                                           cl::cat(Category),
                                           cl::desc("Run only this function"));
static cl::opt<uint64_t>
    Seed("seed", cl::cat(Category),
         cl::desc("The seed of the first run (default 0)"));
static cl::opt<uint64_t> Runs("runs", cl::init(60), cl::cat(Category),
                              cl::desc("Runs of each function (default 60)"));
static cl::opt<std::string>
    LaunchPath("launch", cl::value_desc("file"), cl::cat(Category),
               cl::desc("Run the kernel, grid and inputs in this JSON file"));
static cl::opt<bool>
    OneWave("one-wave", cl::cat(Category),
            cl::desc("Run one wave of a kernel, not its whole work-group"));
static cl::opt<uint64_t>
    MaxSteps("max-steps", cl::cat(Category),
             cl::desc("Instructions that a wave may execute in one run"));
static cl::list<unsigned>
    GroupSize("workgroup-size", cl::CommaSeparated, cl::value_desc("x[,y[,z]]"),
              cl::cat(Category),
              cl::desc("The work-group of functions that require no size"));
static cl::opt<bool> CheckPromises(
    "check-promises", cl::init(true), cl::cat(Category),
    cl::desc("Report broken readanylane promises (default true)"));

static void printError(const Twine &Message) {
  outs().flush();
  WithColor::error(errs(), "llvm-wave-check") << Message << '\n';
}

static Expected<CheckOptions> getOptions() {
  if (!Runs || (MaxSteps.getNumOccurrences() && !MaxSteps))
    return createStringError("-runs and -max-steps must be at least 1");
  if (GroupSize.size() > 3)
    return createStringError("-workgroup-size takes at most three numbers");
  CheckOptions Options = {Seed,         Runs,          std::nullopt,
                          std::nullopt, CheckPromises, OneWave};
  if (MaxSteps)
    Options.MaxSteps = MaxSteps;
  if (!GroupSize.empty()) {
    Options.GroupSize = Dim3{1, 1, 1};
    copy(GroupSize, Options.GroupSize->begin());
  }
  return Options;
}

/// Makes \p Options run the launch file, which it reads into \p Given.
static Error applyLaunch(const Program &P, Launch &Given,
                         CheckOptions &Options) {
  if (OneWave || !GroupSize.empty() || !FunctionNames.empty())
    return createStringError(
        "-launch does not go with -function, -one-wave or -workgroup-size");
  if (Error E = readLaunch(LaunchPath, P.module()).moveInto(Given))
    return E;
  FunctionNames.push_back(Given.Kernel->getName().str());
  Options.Given = &Given;
  Options.GroupSize = Given.Grid.GroupSize;
  Options.MaxSteps = Options.MaxSteps.value_or(10'000'000);
  if (!Runs.getNumOccurrences())
    Options.Runs = 1;
  return Error::success();
}

/// A helper may rely on what its callers pass, so it runs only through them.
/// One that nothing calls runs by itself.
static bool isEntryPoint(const Function &F) {
  if (F.isDeclaration())
    return false;
  if (!F.isDiscardableIfUnused())
    return true;
  // A correct transform may delete or empty it.
  if (!OtherPaths.empty())
    return false;
  return none_of(F.users(), [&](const User *U) {
    const auto *Call = dyn_cast<CallBase>(U);
    return Call && Call->getCalledFunction() == &F && Call->getFunction() != &F;
  });
}

static Expected<SmallVector<const Function *>>
selectFunctions(const Program &P) {
  SmallVector<const Function *> Functions;
  for (const std::string &Name : FunctionNames) {
    const Function *F = P.module().getFunction(Name);
    if (!F || F->isDeclaration())
      return createStringError(P.path() + " does not define @" + Name);
    Functions.push_back(F);
  }
  for (const Function &F : P.module())
    if (FunctionNames.empty() && isEntryPoint(F))
      Functions.push_back(&F);
  if (Functions.empty())
    return createStringError(P.path() + " has no function to run");
  return Functions;
}

static void printTally(const Function &F, const Tally &Counts) {
  outs() << '@' << F.getName() << ": " << Counts.Runs << " runs ("
         << Counts.Finished << " finished, " << Counts.Undefined
         << " undefined, " << Counts.OverLimit << " over the limit), ";
  if (!OtherPaths.empty())
    outs() << Counts.Compared << " compared, ";
  outs() << Counts.Values << " values checked";
  if (!OtherPaths.empty())
    outs() << ", " << Counts.Results << " of them results";
  if (Counts.Trapped)
    outs() << ", " << Counts.Trapped << " runs only trap";
  if (Counts.Suspended)
    outs() << ", " << Counts.Suspended << " runs suspended";
  outs() << '\n';
}

/// Names the functions that were left to their callers, and that none entered.
static void printUnentered(const Program &P,
                           ArrayRef<const Function *> Selected) {
  SetVector<const Function *> Covered(from_range, Selected);
  size_t NumSelected = Covered.size();
  if (FunctionNames.empty())
    Covered.insert_range(make_pointer_range(P.module()));
  for (size_t N = 0; N != Covered.size(); ++N)
    for (const Instruction &I : instructions(Covered[N]))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (const Function *Callee = Call->getCalledFunction())
          Covered.insert(Callee);
  for (const Function *F : drop_begin(Covered, NumSelected))
    if (!F->isDeclaration() && !P.wasEntered(*F))
      outs() << '@' << F->getName() << ": no run entered this function\n";
}

static Expected<ExitStatus> checkFiles() {
  Expected<CheckOptions> Options = getOptions();
  if (!Options)
    return Options.takeError();

  SmallVector<std::string> Paths = {InputPath};
  append_range(Paths, OtherPaths);
  SmallVector<std::unique_ptr<Program>> Programs;
  for (const std::string &Path : Paths)
    if (Error E = Program::load(Path, CPU, join(Features, ","))
                      .moveInto(Programs.emplace_back()))
      return std::move(E);
  Program &Original = *Programs.front();
  SmallVector<Program *> Others;
  for (const auto &P : drop_begin(Programs))
    Others.push_back(P.get());

  Launch Given;
  if (LaunchPath.getNumOccurrences())
    if (Error E = applyLaunch(Original, Given, *Options))
      return std::move(E);

  auto Functions = selectFunctions(Original);
  if (!Functions)
    return Functions.takeError();

  uint64_t Faults = 0, Unchecked = 0;
  for (const Function *F : *Functions) {
    Tally Counts;
    Error E = checkFunction(*F, Original, Others, *Options, Counts, outs());
    printTally(*F, Counts);
    Faults += Counts.Faults;
    if (E) {
      ++Unchecked;
      printError("cannot check @" + F->getName() + ": " +
                 toString(std::move(E)));
    }
  }
  printUnentered(Original, *Functions);
  outs() << "functions: " << Functions->size() - Unchecked << " checked, "
         << Unchecked << " not checked; faults: " << Faults << '\n';
  return Faults ? FoundFault : Unchecked ? CouldNotCheck : Clean;
}

int main(int argc, char **argv) {
  InitLLVM X(argc, argv);
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();

  // The parser reports some invalid IR this way, and status 1 means a fault.
  install_fatal_error_handler([](void *, const char *Reason, bool) {
    printError(Reason);
    std::_Exit(CouldNotCheck);
  });

  cl::HideUnrelatedOptions({&Category, &getColorCategory()});
  if (!cl::ParseCommandLineOptions(argc, argv, "AMDGPU wave interpreter\n",
                                   &errs()))
    return CouldNotCheck;

  Expected<ExitStatus> Status = checkFiles();
  if (Status)
    return *Status;
  printError(toString(Status.takeError()));
  return CouldNotCheck;
}
