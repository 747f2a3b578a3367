//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Refinement.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "Interpreter.h"
#include "Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MathExtras.h"
#include <functional>

using namespace llvm;
using namespace llvm::wavecheck;

static bool haveSameLayout(Type *A, Type *B, const DataLayout &DL) {
  std::optional<FieldList> X = flatten(A, DL), Y = flatten(B, DL);
  if (!X || !Y)
    return !X && !Y;
  return equal(*X, *Y, [](const Field &L, const Field &R) {
    return L.Width == R.Width && L.BitOffset == R.BitOffset &&
           L.Ty->getTypeID() == R.Ty->getTypeID();
  });
}

bool wavecheck::haveSameInterface(const Function &A, const Function &B) {
  const DataLayout &DL = A.getDataLayout();
  return haveSameLayout(A.getReturnType(), B.getReturnType(), DL) &&
         equal(A.args(), B.args(), [&](const Argument &L, const Argument &R) {
           return haveSameLayout(L.getType(), R.getType(), DL);
         });
}

/// Whatever its trust, \p Got is what one valid execution gives. Only a value
/// that is well defined whichever bits were chosen has to stay so.
static bool refines(const Scalar &Got, const Scalar &Wanted) {
  if (!isWellDefined(Wanted.State))
    return true;
  return !Got.isPoison() && !Got.isUndef() &&
         (Wanted.State == Trust::Frozen || Got.Bits == Wanted.Bits);
}

static void compareReturns(const Function &F, LaneSet Lanes,
                           const WaveValue &Wanted, const WaveValue &Got,
                           Comparison &Result) {
  FieldList Fields = *flatten(F.getReturnType(), F.getDataLayout());
  for (unsigned Lane : Lanes) {
    for (auto [Part, W, G] : zip_equal(Fields, Wanted[Lane], Got[Lane])) {
      Scalar Allowed = W;
      if (isPlacedByCompiler(W, Part.Ty))
        Allowed.weaken(Trust::Unstable);
      ++(Allowed.State == Trust::Exact ? Result.Fixed : Result.Free);
      if (refines(G, Allowed))
        continue;
      Result.Mismatch = {"lane " + utostr(Lane) + " returns another value",
                         nullptr,
                         {"original: " + formatValue(Wanted[Lane], Fields),
                          "this one: " + formatValue(Got[Lane], Fields)}};
      return;
    }
  }
}

static std::string describeAddress(const Function &F, const Inputs &In,
                                   uint64_t Key) {
  std::string Lane;
  if (regionOf(Key) == PrivateRegion) {
    Lane = " in lane " + utostr(Hi_32(Key) % MaxLanes);
    Key = regionStart(PrivateRegion) + Lo_32(Key);
  }
  uint64_t Reach =
      regionOf(Key) < FirstBufferRegion ? SegmentSize / 2 : regionStart(1) / 2;
  for (auto [A, Value] : zip_equal(F.args(), In.Arguments)) {
    if (!A.getType()->isPointerTy())
      continue;
    std::optional<uint64_t> Base =
        toFlat(Value[In.Active.front()][0].Bits.getLimitedValue(),
               A.getType()->getPointerAddressSpace());
    if (Base && AbsoluteDifference(*Base, Key) < Reach)
      return "byte " + itostr(Key - *Base) + " of " +
             (A.hasName() ? "%" + A.getName().str()
                          : "argument " + utostr(A.getArgNo())) +
             Lane;
  }
  StringRef Variable = In.variableAt(Key);
  return "address 0x" + utohexstr(Key, /*LowerCase=*/true) + Lane +
         (Variable.empty() ? "" : " in @" + Variable.str());
}

static std::string formatWord(const Memory::Word &Word) {
  SmallVector<std::string, Memory::WordSize> Bytes;
  for (const Scalar &Byte : Word)
    Bytes.push_back(Byte.isPoison()  ? "poison"
                    : Byte.isUndef() ? "undef"
                    : Byte.State == Trust::Frozen
                        ? "frozen"
                        : utohexstr(Byte.Bits.getZExtValue(),
                                    /*LowerCase=*/true, 2));
  return join(Bytes, " ");
}

static void compareMemory(const Function &F, const Inputs &In,
                          const Memory &Wanted, const Memory &Got,
                          Comparison &Result) {
  SmallVector<uint64_t> Keys;
  Wanted.listOutput(Keys);
  Got.listOutput(Keys);
  sort(Keys, std::less<>());
  Keys.erase(unique(Keys), Keys.end());

  auto IsExact = [](const Scalar &S) { return S.State == Trust::Exact; };
  for (uint64_t Key : Keys) {
    Memory::Word W = Wanted.outputWord(Key), G = Got.outputWord(Key);
    ++(all_of(W, IsExact) ? Result.Fixed : Result.Free);
    if (llvm::equal(G, W, refines))
      continue;
    Result.Mismatch = {
        "memory differs at " + describeAddress(F, In, Key),
        nullptr,
        {"original: " + formatWord(W), "this one: " + formatWord(G)}};
    return;
  }
}

static bool sharesLocalVariable(const Interpreter &Run) {
  return any_of(Run.variables(), [](const auto &Entry) {
    return regionOf(Entry.second) == LocalRegion &&
           !isPlacedByCompiler(Entry.second);
  });
}

/// Whether \p Run uses a local variable that \p M lacks, or gives another kind
/// of linkage. The data of one that is shared by name may have moved there.
static bool usesNewLocalVariable(const Interpreter &Run, const Module &M) {
  return any_of(Run.variables(), [&](const auto &Entry) {
    const GlobalVariable *Old = M.getNamedGlobal(Entry.first->getName());
    return regionOf(Entry.second) == LocalRegion &&
           (!Old || Old->hasLocalLinkage() != Entry.first->hasLocalLinkage());
  });
}

/// A transform may split, shrink or delete an internal variable, so its bytes
/// cannot be compared, although a later call can see them.
static bool writesHiddenState(const Interpreter &Run) {
  return Run.memory().wroteInternal() ||
         (Run.memory().wroteLocal() && Run.hasCaller());
}

Comparison wavecheck::compareRuns(const Function &F, const Inputs &In,
                                  const Interpreter &Original,
                                  const Interpreter &Other) {
  Comparison Result;
  if ((sharesLocalVariable(Original) || sharesLocalVariable(Other)) &&
      usesNewLocalVariable(Other, *F.getParent())) {
    Result.Omission = "the modules have different local variables";
    return Result;
  }
  if (writesHiddenState(Original) || writesHiddenState(Other))
    Result.Omission = "it stores to an internal variable";
  // The local memory of a kernel ends with it, and other waves are not run.
  Result.Free += Original.memory().wroteLocal();

  const RunStatus &Status = Other.status();
  if (Status.OutOfSteps) {
    Result.Mismatch = {"it does not end, but the original does",
                       Status.Where,
                       {"original: ends after " +
                            utostr(Original.status().StepsTaken) + " steps",
                        "this one: given up after " +
                            utostr(Status.StepsTaken) +
                            " steps; see -max-steps"}};
    return Result;
  }
  if (Status.stopped()) {
    Result.Mismatch = {
        "new undefined behaviour: " + Status.Reason, Status.Where, {}};
    return Result;
  }
  if (LaneSet Differ(Original.killed().bits() ^ Other.killed().bits());
      !Differ.empty()) {
    Result.Mismatch = {"lane " + utostr(Differ.front()) +
                           " is killed in only one version",
                       nullptr,
                       {}};
    return Result;
  }
  compareReturns(F, In.Active.without(Original.killed()), Original.returned(),
                 Other.returned(), Result);
  if (!Result.Mismatch)
    compareMemory(F, In, Original.memory(), Other.memory(), Result);
  return Result;
}
