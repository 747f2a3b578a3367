//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Refinement.h"
#include "Dispatch.h"
#include "Inputs.h"
#include "Observer.h"
#include "ParsedModule.h"
#include "gtest/gtest.h"
#include <deque>

using namespace llvm;
using namespace llvm::wavecheck;

static constexpr StringLiteral Head =
    "define i8 @f(ptr addrspace(1) inreg %p) {\n";

/// How the function with the body \p Other fails to refine \p Original.
static std::string mismatchOf(StringRef Original, StringRef Other) {
  ParsedModule A(Head + Original + "}"), B(Head + Other + "}");
  InputSpace Space =
      cantFail(InputSpace::create(A.function(), WaveTarget(), std::nullopt));
  Inputs In(Space, /*Seed=*/0);
  In.Place.Lanes = LaneSet(uint64_t(1) << 3);
  In.Arguments[0] = WaveValue(Scalar(APInt(64, uint64_t(1) << 44)));
  RoutineCache Routines;
  Observer Nobody;
  std::deque<Dispatch> Runs;
  auto Run = [&](const ParsedModule &M, unsigned Variation) {
    RunOptions How = {/*MaxSteps=*/100, /*TrustsOpenResults=*/false, Variation};
    Runs.emplace_back(M.function(), In, Routines, Nobody, How).run();
    return &Runs.back();
  };
  Comparison Result = compareRuns(A.function(), In, *Run(A, 0), *Run(B, 0),
                                  {Run(A, 1), Run(A, 2)});
  EXPECT_FALSE(Runs.front().status().stopped());
  return Result.Mismatch ? Result.Mismatch->Summary : "";
}

namespace {

TEST(WaveRefinementTest, PoisonMayBecomeAValueButNotTheReverse) {
  EXPECT_EQ(mismatchOf("ret i8 poison", "ret i8 0"), "");
  EXPECT_EQ(mismatchOf("ret i8 0", "ret i8 poison"),
            "lane 3 returns another value");
}

TEST(WaveRefinementTest, ValueMayNotBecomeUndef) {
  EXPECT_EQ(mismatchOf("ret i8 undef", "ret i8 0"), "");
  // These are the bits that the interpreter makes up.
  EXPECT_EQ(mismatchOf("ret i8 u0xA5", "ret i8 undef"),
            "lane 3 returns another value");
}

TEST(WaveRefinementTest, FrozenValueMayBecomeAnyThatIsWellDefined) {
  StringRef Frozen = "%f = freeze i8 poison ret i8 %f";
  EXPECT_EQ(mismatchOf(Frozen, "ret i8 0"), "");
  EXPECT_EQ(mismatchOf(Frozen, "ret i8 undef"), "lane 3 returns another value");
  EXPECT_EQ(mismatchOf(Frozen, "ret i8 poison"),
            "lane 3 returns another value");
}

TEST(WaveRefinementTest, StoresMayBeNeitherLostNorAdded) {
  StringRef Stores = "store i8 77, ptr addrspace(1) %p ret i8 0";
  EXPECT_EQ(mismatchOf(Stores, Stores), "");
  EXPECT_EQ(mismatchOf(Stores, "ret i8 0"), "memory differs at byte 0 of %p");
  EXPECT_EQ(mismatchOf("ret i8 0", Stores), "memory differs at byte 0 of %p");
}

TEST(WaveRefinementTest, StoreOfTheOldValueIsInvisible) {
  EXPECT_EQ(mismatchOf(R"(%old = load i8, ptr addrspace(1) %p
                          store i8 %old, ptr addrspace(1) %p
                          ret i8 0)",
                       "ret i8 0"),
            "");
}

TEST(WaveRefinementTest, NoNewUndefinedBehaviour) {
  EXPECT_EQ(mismatchOf("ret i8 poison", "unreachable"),
            "new undefined behaviour: the function reaches unreachable");
}

TEST(WaveRefinementTest, RunMustStillEnd) {
  EXPECT_EQ(mismatchOf("ret i8 poison", "br label %loop loop: br label %loop"),
            "it does not end, but the original does");
}

TEST(WaveRefinementTest, SameLanesAreKilled) {
  StringRef Kills = "call void @llvm.amdgcn.kill(i1 false) ret i8 0";
  EXPECT_EQ(mismatchOf(Kills, Kills), "");
  EXPECT_EQ(mismatchOf(Kills, "ret i8 0"),
            "lane 3 is killed in only one version");
}

TEST(WaveRefinementTest, OpenRoundingAllowsNearNumbersOnly) {
  auto Stores = [](StringRef Value) {
    return ("%x = " + Value + "  store float %x, ptr addrspace(1) %p  ret i8 0")
        .str();
  };
  std::string Open = Stores("call float @llvm.sqrt(float 1.0)");
  std::string Below = Stores("bitcast i32 u0x3F7FFFFF to float");
  EXPECT_EQ(mismatchOf(Open, Below), "");
  EXPECT_NE(mismatchOf(Open, Stores("bitcast i32 u0x3F801000 to float")), "");
  EXPECT_NE(mismatchOf(Stores("fadd float 0.5, 0.5"), Below), "");
}

TEST(WaveRefinementTest, InterfacesMustMatch) {
  ParsedModule A("declare void @f(i32)"), B("declare void @f(i32 noundef)"),
      C("declare void @f(float)");
  EXPECT_TRUE(haveSameInterface(A.function(), B.function()));
  EXPECT_FALSE(haveSameInterface(A.function(), C.function()));
}

} // namespace
