//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "Fault.h"
#include "Inputs.h"
#include "RunStatus.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::wavecheck;

std::string wavecheck::describe(const Value *V) {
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

std::string wavecheck::describeStop(const RunStatus &Status) {
  return Status.Reason + describe(Status.Where);
}

void wavecheck::printFault(raw_ostream &OS, StringRef Severity,
                           const Function &F, const Fault &Found,
                           const Inputs &In, bool IsGuess) {
  const Function *Owner = &F;
  if (const auto *I = dyn_cast_if_present<Instruction>(Found.Where))
    Owner = I->getFunction();
  else if (const auto *A = dyn_cast_if_present<Argument>(Found.Where))
    Owner = A->getParent();

  OS << F.getParent()->getModuleIdentifier() << ": " << Severity << " in @"
     << Owner->getName() << ": " << Found.Summary << describe(Found.Where)
     << '\n';
  for (const std::string &Line : Found.Evidence)
    OS << "  " << Line << '\n';

  WavePlace Place = Found.Place.value_or(In.Place);
  if (Found.Place || In.Scope == Extent::Wave)
    OS << formatv("  in wave {0} of a work-group of {1}, started with lanes "
                  "{2:x}\n",
                  Place.Index, formatDim3(Place.GroupSize), Place.Lanes.bits());
  else if (In.Scope == Extent::Group)
    OS << "  in a work-group of " << formatDim3(Place.GroupSize) << '\n';
  else
    return;
  if (In.Scope == Extent::Grid)
    OS << "  that is work-group " << formatDim3(Place.GroupId, ",")
       << " of the launch\n";
  else if (In.Grid.GroupSize != Place.GroupSize)
    OS << "  that is a partial group of " << formatDim3(In.Grid.GroupSize)
       << ", as the kernel lacks \"uniform-work-group-size\"\n";
  if (IsGuess)
    OS << "  that shape is a guess; give yours with -workgroup-size=x,y,z\n";
}
