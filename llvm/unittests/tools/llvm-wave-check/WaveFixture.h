//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_WAVEFIXTURE_H
#define LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_WAVEFIXTURE_H

#include "Dispatch.h"
#include "Inputs.h"
#include "Observer.h"
#include "ParsedModule.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <string>

namespace llvm::wavecheck {

/// Runs a function whose argument %lane is the number of the lane.
struct WaveFixture : testing::Test {
  WaveTarget Target;
  LaneSet Active = LaneSet(UINT64_MAX);
  /// The rest of the module.
  std::string Globals;
  RunOptions Options = {/*MaxSteps=*/5000};
  Observer Nobody;
  Observer *Watcher = &Nobody;

  /// Gives what the lanes in \p Shown hold in %r at the end of \p Body, or why
  /// the run stopped. Unstable bits are marked "~", and arbitrary ones are "?".
  std::string run(StringRef Type, const Twine &Body,
                  ArrayRef<unsigned> Shown = {0}) {
    ParsedModule M("define " + Type + " @f(i32 %lane) convergent {\n" + Body +
                   "\nret " + Type + " %r }\n" + Globals);
    const Function &F = M.function();
    InputSpace Space = cantFail(InputSpace::create(F, Target, Dim3{16, 4, 1}));
    Inputs In(Space, /*Seed=*/0);
    In.Place.Index = 0;
    In.Place.Lanes =
        LaneSet(Active.bits() & maskTrailingOnes<uint64_t>(Target.Size));
    for (unsigned Lane : In.Place.Lanes)
      In.Arguments[0][Lane][0] = APInt(32, Lane);

    RoutineCache Routines;
    Dispatch Run(F, In, Routines, *Watcher, Options);
    Run.run();
    if (Run.status().stopped())
      return Run.status().Reason;
    FieldList Fields = *flatten(F.getReturnType(), F.getDataLayout());
    SmallVector<std::string> Parts;
    for (unsigned Lane : Shown) {
      ArrayRef<Scalar> Value = Run.returned()[Lane];
      std::string Text = formatValue(Value, Fields);
      Parts.push_back(Value[0].State == Trust::Arbitrary  ? "?"
                      : Value[0].State == Trust::Unstable ? "~" + Text
                                                          : Text);
    }
    return join(Parts, " ");
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_WAVEFIXTURE_H
