//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Refinement.h"
#include "AddressMap.h"
#include "Dispatch.h"
#include "Inputs.h"
#include "Memory.h"
#include "Observer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MathExtras.h"
#include <deque>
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

/// Whether the number that \p Read finds in \p Other is near the one in
/// \p Original, by the measure of how far the \p Variations moved it. The bits
/// of floating-point numbers of one sign are in the order of their values.
static bool isNear(function_ref<APInt(const Dispatch &)> Read,
                   const Dispatch &Original, const Dispatch &Other,
                   ArrayRef<const Dispatch *> Variations) {
  constexpr unsigned Margin = 16;
  APInt Wanted = Read(Original);
  auto Distance = [&](const Dispatch &Run) {
    return (Read(Run) - Wanted).abs().getLimitedValue();
  };
  return any_of(Variations, [&](const Dispatch *Run) {
    return Distance(*Run) > Distance(Other) / Margin;
  });
}

static void compareReturns(const Function &F, LaneSet Lanes,
                           const Dispatch &Original, const Dispatch &Other,
                           ArrayRef<const Dispatch *> Variations,
                           Comparison &Result) {
  const WaveValue &Wanted = Original.returned(), &Got = Other.returned();
  FieldList Fields = *flatten(F.getReturnType(), F.getDataLayout());
  for (unsigned Lane : Lanes) {
    for (unsigned E = 0; E != Fields.size(); ++E) {
      Scalar Allowed = Wanted[Lane][E];
      if (isPlacedByCompiler(Allowed, Fields[E].Ty))
        Allowed.weaken(Trust::Unstable);
      ++(Allowed.State == Trust::Exact ? Result.Fixed : Result.Free);
      auto Read = [&](const Dispatch &Run) {
        return Run.returned()[Lane][E].Bits;
      };
      if (refines(Got[Lane][E], Allowed) ||
          (Got[Lane][E].State < Trust::Undef &&
           isNear(Read, Original, Other, Variations)))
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
        toFlat(Value[In.Place.Lanes.front()][0].Bits.getLimitedValue(),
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

using Word = std::array<Scalar, Memory::WordSize>;

static Word wordAt(const Dispatch &Run, uint64_t Key) {
  Word Bytes;
  for (Scalar &Byte : Bytes) {
    Cell C = Run.memory().outputByte(Key++);
    Byte.Bits = APInt(8, C.Bits);
    Byte.State = C.State;
  }
  return Bytes;
}

static std::string formatWord(const Word &Found) {
  SmallVector<std::string, Memory::WordSize> Bytes;
  for (const Scalar &Byte : Found)
    Bytes.push_back(Byte.isPoison()  ? "poison"
                    : Byte.isUndef() ? "undef"
                    : Byte.State == Trust::Frozen
                        ? "frozen"
                        : utohexstr(Byte.Bits.getZExtValue(),
                                    /*LowerCase=*/true, 2));
  return join(Bytes, " ");
}

/// Memory has no types, so the byte at \p Key may be in a number of any size.
static bool isInNearNumber(uint64_t Key, const Dispatch &Original,
                           const Dispatch &Other,
                           ArrayRef<const Dispatch *> Variations) {
  return any_of(std::array{1u, 2u, 4u, 8u}, [&](unsigned Size) {
    auto Read = [&](const Dispatch &Run) {
      APInt Number = APInt::getZero(Size * 8);
      for (unsigned I = 0; I != Size; ++I)
        Number.insertBits(
            Run.memory().outputByte(alignDown(Key, Size) + I).Bits, I * 8, 8);
      return Number;
    };
    return isNear(Read, Original, Other, Variations);
  });
}

static void compareMemory(const Function &F, const Inputs &In,
                          const Dispatch &Original, const Dispatch &Other,
                          ArrayRef<const Dispatch *> Variations,
                          Comparison &Result) {
  SmallVector<uint64_t> Keys;
  Original.memory().listOutput(Keys);
  Other.memory().listOutput(Keys);
  sort(Keys, std::less<>());
  Keys.erase(unique(Keys), Keys.end());

  auto IsExact = [](const Scalar &S) { return S.State == Trust::Exact; };
  for (uint64_t Key : Keys) {
    Word W = wordAt(Original, Key), G = wordAt(Other, Key);
    ++(all_of(W, IsExact) ? Result.Fixed : Result.Free);
    for (unsigned I = 0; I != W.size(); ++I) {
      if (refines(G[I], W[I]) ||
          (G[I].State < Trust::Undef &&
           isInNearNumber(Key + I, Original, Other, Variations)))
        continue;
      Result.Mismatch = {
          "memory differs at " + describeAddress(F, In, Key),
          nullptr,
          {"original: " + formatWord(W), "this one: " + formatWord(G)}};
      return;
    }
  }
}

static bool sharesLocalVariable(const Dispatch &Run) {
  return any_of(Run.constants().variables(), [](const auto &Entry) {
    return regionOf(Entry.second) == LocalRegion &&
           !isPlacedByCompiler(Entry.second);
  });
}

/// Whether \p Run uses a local variable that \p M lacks, or gives another kind
/// of linkage. The data of one that is shared by name may have moved there.
static bool usesNewLocalVariable(const Dispatch &Run, const Module &M) {
  return any_of(Run.constants().variables(), [&](const auto &Entry) {
    const GlobalVariable *Old = M.getNamedGlobal(Entry.first->getName());
    return regionOf(Entry.second) == LocalRegion &&
           (!Old || Old->hasLocalLinkage() != Entry.first->hasLocalLinkage());
  });
}

/// A transform may split, shrink or delete an internal variable, so its bytes
/// cannot be compared, although a later call can see them.
static bool writesHiddenState(const Dispatch &Run) {
  return Run.memory().wroteInternal() ||
         (Run.memory().wroteLocal() && Run.constants().hasCaller());
}

Comparison wavecheck::compareRuns(const Function &F, const Inputs &In,
                                  const Dispatch &Original,
                                  const Dispatch &Other,
                                  ArrayRef<const Dispatch *> Variations) {
  Comparison Result;
  if ((sharesLocalVariable(Original) || sharesLocalVariable(Other)) &&
      usesNewLocalVariable(Other, *F.getParent())) {
    Result.Omission = "the modules have different local variables";
    return Result;
  }
  if (writesHiddenState(Original) || writesHiddenState(Other))
    Result.Omission = "it stores to an internal variable";
  // The local memory of a kernel ends with it.
  Result.Free += Original.memory().wroteLocal();

  const RunStatus &Status = Other.status();
  if (Status.OutOfSteps) {
    Result.Mismatch = {"it does not end, but the original does",
                       Status.Where,
                       {"original: ends after " +
                            utostr(Original.status().MostSteps) + " steps",
                        "this one: given up after " + utostr(Status.MostSteps) +
                            " steps; see -max-steps"}};
    return Result;
  }
  if (Original.status().Result == Outcome::Trapped) {
    Result.Fixed = 1;
    if (Status.Result != Outcome::Trapped)
      Result.Mismatch = {"it does not trap, but the original does",
                         Status.Where,
                         {Status.stopped() ? Status.Reason : "it returns"}};
    return Result;
  }
  if (Status.stopped()) {
    Result.Mismatch = {
        "new undefined behaviour: " + Status.Reason, Status.Where, {}};
    return Result;
  }
  if (Other.missedBarrier() && !Original.missedBarrier()) {
    Result.Mismatch = Other.missedBarrier();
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
  compareReturns(F, In.Place.Lanes.without(Original.killed()), Original, Other,
                 Variations, Result);
  if (!Result.Mismatch)
    compareMemory(F, In, Original, Other, Variations, Result);
  return Result;
}

std::optional<Comparison> wavecheck::compareStrictly(const Function &F,
                                                     Inputs &In,
                                                     RoutineCache &Routines,
                                                     uint64_t MaxSteps,
                                                     const Dispatch &Other) {
  constexpr unsigned NumVariations = 8;
  Observer Nobody;
  RunOptions How = {MaxSteps};
  Dispatch Original(F, In, Routines, Nobody, How);
  Original.run();
  const RunStatus &Wanted = Original.status();
  if (!Wanted.Repeatable)
    return std::nullopt;

  std::deque<Dispatch> Variations;
  while (Wanted.HasOpenRounding && ++How.Variation <= NumVariations) {
    Dispatch &Run = Variations.emplace_back(F, In, Routines, Nobody, How);
    Run.run();
    // Results can be near each other, but a course is the same or not.
    const RunStatus &Status = Run.status();
    if (Status.Result != Wanted.Result || !Status.Repeatable ||
        Run.killed().bits() != Original.killed().bits() ||
        (Other.status().stopped() && Status.MostSteps != Wanted.MostSteps))
      return std::nullopt;
  }
  return compareRuns(
      F, In, Original, Other,
      to_vector_of<const Dispatch *>(make_pointer_range(Variations)));
}
