//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WaveFixture.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct CrossLaneTest : WaveFixture {
  /// Calls llvm.amdgcn.<Call>, in which %x is 100 plus the lane and %odd is its
  /// low bit.
  std::string call(const Twine &Call, ArrayRef<unsigned> Shown,
                   StringRef Type = "i32") {
    return run(Type,
               "%x = add i32 %lane, 100  %odd = trunc i32 %lane to i1\n"
               "%r = call " +
                   Type + " @llvm.amdgcn." + Call,
               Shown);
  }
  void disable(unsigned Lane) {
    Active = Active.without(LaneSet(uint64_t(1) << Lane));
  }
  std::string dpp(unsigned Control, ArrayRef<unsigned> Shown,
                  StringRef Rest = "i32 15, i32 15, i1 false") {
    return call("update.dpp(i32 -1, i32 %x, i32 " + Twine(Control) + ", " +
                    Rest + ")",
                Shown);
  }
};

TEST_F(CrossLaneTest, DPPKeepsARealValueWhereOldIsPoison) {
  EXPECT_EQ(call("update.dpp(i32 poison, i32 %x, i32 273, i32 15, i32 15, "
                 "i1 false)",
                 {0, 1}),
            "~91 100");
}

TEST_F(CrossLaneTest, UnwrittenLaneGetsZeroFromAnUnstableAddressToo) {
  EXPECT_EQ(run("i32", R"(
    %open = fadd reassoc float 2.0, 2.0
    %to = fptoui float %open to i32
    %r = call i32 @llvm.amdgcn.ds.permute(i32 %to, i32 7))",
                {0, 1}),
            "~0 ~7");
}

TEST_F(CrossLaneTest, ReadAndWriteLane) {
  disable(0);
  EXPECT_EQ(call("readfirstlane(i32 %x)", {1, 63}), "101 101");
  EXPECT_EQ(call("readlane(i32 %x, i32 69)", {1, 63}), "105 105");
  EXPECT_EQ(call("readlane(i32 %x, i32 0)", {1}), "?");
  EXPECT_EQ(call("readlane(i32 %x, i32 %lane)", {1}), "?");
  EXPECT_EQ(call("writelane(i32 7, i32 2, i32 %x)", {1, 2}), "101 7");
}

TEST_F(CrossLaneTest, BallotHasABitForEachActiveLane) {
  Active = LaneSet(0x300000007);
  EXPECT_EQ(call("ballot(i1 %odd)", {0}, "i64"), utostr(0x200000002));
  EXPECT_EQ(call("ballot(i1 true)", {32}), "7");
  EXPECT_EQ(call("icmp(i32 %lane, i32 2, i32 36)", {0}, "i64"), "3");
  EXPECT_EQ(call("fcmp(float 0.0, float 1.0, i32 4)", {0}), "7");
  EXPECT_EQ(call("ballot(i1 poison)", {0}), "poison");
  EXPECT_EQ(call("inverse.ballot(i64 2)", {0, 1}, "i1"), "false true");
}

TEST_F(CrossLaneTest, ExecIsTheActiveLanes) {
  Active = LaneSet(0x300000007);
  auto Read = [&](StringRef Type, StringRef Name) {
    return run(Type, "%r = call " + Type +
                         " @llvm.read_register(metadata !{!\"" + Name + "\"})");
  };
  EXPECT_EQ(Read("i64", "exec"), utostr(0x300000007));
  EXPECT_EQ(Read("i32", "exec_lo"), "7");
  EXPECT_EQ(Read("i32", "exec_hi"), "3");
  EXPECT_EQ(Read("i32", "m0"), "unsupported call to @llvm.read_register.i32");
}

TEST_F(CrossLaneTest, MbcntCountsInactiveLanesToo) {
  disable(0);
  EXPECT_EQ(call("mbcnt.lo(i32 -1, i32 1)", {1, 31, 32, 63}), "2 32 33 33");
  EXPECT_EQ(call("mbcnt.hi(i32 5, i32 0)", {31, 32, 33, 63}), "0 0 1 2");
}

TEST_F(CrossLaneTest, PermutesSpanHalfAWaveOnGFX10AndGFX11) {
  for (unsigned Generation : {9, 10, 11, 12}) {
    Target.Generation = Generation;
    bool Halves = Generation == 10 || Generation == 11;
    EXPECT_EQ(call("ds.bpermute(i32 12, i32 %x)", {0, 32}),
              Halves ? "103 135" : "103 103");
    EXPECT_EQ(call("ds.permute(i32 12, i32 7)", {2, 3, 35}),
              Halves ? "0 7 7" : "0 7 0");
    EXPECT_EQ(call("wave.shuffle(i32 %x, i32 3)", {0, 32}), "103 103");
  }
}

TEST_F(CrossLaneTest, IndexWrapsAtTheWaveSize) {
  Target = {/*Size=*/32, /*Generation=*/12};
  EXPECT_EQ(call("ds.bpermute(i32 135, i32 %x)", {0}), "101");
  EXPECT_EQ(call("wave.shuffle(i32 %x, i32 33)", {0}), "101");
  EXPECT_EQ(call("wavefrontsize()", {0}), "32");
}

TEST_F(CrossLaneTest, InactiveSource) {
  disable(3);
  EXPECT_EQ(call("ds.bpermute(i32 12, i32 %x)", {0}), "0");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xC060)", {0}), "0");
  EXPECT_EQ(call("wave.shuffle(i32 %x, i32 3)", {0}), "poison");
  Target.Generation = 12;
  EXPECT_EQ(call("mov.dpp8(i32 %x, i32 3)", {0}), "0");
  EXPECT_EQ(call("ds.bpermute.fi.b32(i32 12, i32 %x)", {0}), "?");
}

TEST_F(CrossLaneTest, CollidingPushesAreUnstable) {
  EXPECT_EQ(call("ds.permute(i32 4, i32 %x)", {0, 1}), "0 ~163");
}

TEST_F(CrossLaneTest, Swizzle) {
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0x041F)", {0, 33}), "101 132");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0x00A0)", {0, 33}), "105 137");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0x801B)", {0, 5}), "103 106");
}

// The lanes below 32 are from the examples of the RDNA4 manual.
TEST_F(CrossLaneTest, SwizzleRotates) {
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xC020)", {0, 31, 32, 63}),
            "101 100 133 132");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xC420)", {0, 1, 32}), "131 100 163");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xC021)", {0, 1, 2, 31}),
            "100 103 102 101");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xC421)", {0, 1, 2, 31}),
            "130 101 100 131");
}

TEST_F(CrossLaneTest, SwizzleForFFT) {
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xE000)", {1, 2, 3, 16, 33}),
            "116 108 124 101 148");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xE010)", {1, 2, 16, 17}),
            "108 104 116 124");
  EXPECT_EQ(call("ds.swizzle(i32 %x, i32 u0xE01F)", {1, 22, 63}),
            "101 122 163");
}

TEST_F(CrossLaneTest, DPPControls) {
  EXPECT_EQ(dpp(0x1B, {0, 5}), "103 106");
  EXPECT_EQ(dpp(0x101, {14, 15}), "115 -1");
  EXPECT_EQ(dpp(0x112, {17, 18}), "-1 116");
  EXPECT_EQ(dpp(0x121, {16, 17}), "131 116");
  EXPECT_EQ(dpp(0x130, {15, 63}), "116 -1");
  EXPECT_EQ(dpp(0x134, {63}), "100");
  EXPECT_EQ(dpp(0x138, {0, 16}), "-1 115");
  EXPECT_EQ(dpp(0x13C, {0}), "163");
  EXPECT_EQ(dpp(0x140, {17}), "130");
  EXPECT_EQ(dpp(0x141, {17}), "122");
  EXPECT_EQ(dpp(0x142, {20, 40}), "115 131");
  EXPECT_EQ(dpp(0x143, {32, 63}), "131 131");
  Target.Generation = 10;
  EXPECT_EQ(dpp(0x153, {0, 20}), "103 119");
  EXPECT_EQ(dpp(0x165, {0, 20}), "105 117");
  EXPECT_EQ(dpp(0x130, {0}), "unsupported call to @llvm.amdgcn.update.dpp.i32");
  EXPECT_EQ(call("mov.dpp8(i32 %x, i32 u0x2F)", {8, 9, 10}), "115 113 108");
}

TEST_F(CrossLaneTest, DPPMasksAndBounds) {
  disable(2);
  EXPECT_EQ(dpp(0x111, {0, 1, 3}), "-1 100 -1");
  EXPECT_EQ(dpp(0x111, {0, 1, 3}, "i32 15, i32 15, i1 true"), "0 100 0");
  EXPECT_EQ(dpp(0x111, {4, 16, 20}, "i32 2, i32 2, i1 true"), "-1 -1 119");
}

TEST_F(CrossLaneTest, Permlane) {
  Target.Generation = 11;
  disable(3);
  StringRef Operands = "(i32 -1, i32 %x, i32 u0x35, i32 7, ";
  EXPECT_EQ(call("permlane16" + Operands + "i1 0, i1 0)", {0, 1, 8, 17}),
            "105 -1 107 119");
  EXPECT_EQ(call("permlanex16" + Operands + "i1 0, i1 1)", {0, 17, 48}),
            "121 0 137");
  EXPECT_EQ(call("permlane16" + Operands + "i1 1, i1 0)", {1}), "?");
  Target.Generation = 12;
  EXPECT_EQ(
      call("permlanex16.var(i32 -1, i32 %x, i32 %lane, i1 0, i1 0)", {1, 19}),
      "117 -1");
  EXPECT_EQ(call("permlane64(i32 %x)", {1, 33, 35}), "133 101 ?");
  Target.Size = 32;
  EXPECT_EQ(call("permlane64(i32 %x)", {1}), "?");
}

TEST_F(CrossLaneTest, RowShareNeedsGFX90A) {
  EXPECT_EQ(dpp(0x153, {20}),
            "unsupported call to @llvm.amdgcn.update.dpp.i32");
  Target.HasGFX90AInsts = true;
  EXPECT_EQ(dpp(0x153, {20}), "119");
  EXPECT_EQ(dpp(0x165, {20}),
            "unsupported call to @llvm.amdgcn.update.dpp.i32");
}

TEST_F(CrossLaneTest, RefusesWhatTheGenerationLacks) {
  for (auto [First, Call] :
       {std::pair(8, "ds.bpermute(i32 0, i32 %x)"),
        {8, "mov.dpp(i32 %x, i32 0, i32 15, i32 15, i1 true)"},
        {9, "ds.swizzle(i32 %x, i32 u0xC020)"},
        {9, "ds.swizzle(i32 %x, i32 u0xE000)"},
        {10, "mov.dpp8(i32 %x, i32 0)"},
        {10, "permlane16(i32 0, i32 %x, i32 0, i32 0, i1 0, i1 0)"},
        {11, "permlane64(i32 %x)"},
        {12, "ds.bpermute.fi.b32(i32 0, i32 %x)"},
        {12, "permlane16.var(i32 0, i32 %x, i32 0, i1 0, i1 0)"}}) {
    for (int Generation : {First - 1, First}) {
      Target.Generation = Generation;
      EXPECT_EQ(StringRef(call(Call, {0})).starts_with("unsupported"),
                Generation < First)
          << Call;
    }
  }
}

TEST_F(CrossLaneTest, ReductionsCoverActiveLanes) {
  Active = LaneSet(0b1110);
  for (auto [Name, Total] : {std::pair("add", "306"),
                             {"sub", "-306"},
                             {"and", "100"},
                             {"or", "103"},
                             {"xor", "100"},
                             {"min", "101"},
                             {"umin", "101"},
                             {"max", "103"},
                             {"umax", "103"}})
    EXPECT_EQ(call(Twine("wave.reduce.") + Name + "(i32 %x, i32 0)", {2}),
              Total);
}

TEST_F(CrossLaneTest, AnnotatedLoopKeepsLanesUntilTheyBreak) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %loop
    loop:  %r = phi i32 [ 0, %entry ], [ %next, %loop ]
           %gone = phi i64 [ 0, %entry ], [ %mask, %loop ]
           %next = add i32 %r, 1
           %leave = icmp eq i32 %r, %lane
           %mask = call i64 @llvm.amdgcn.if.break(i1 %leave, i64 %gone)
           %done = call i1 @llvm.amdgcn.loop(i64 %mask)
           br i1 %done, label %exit, label %loop
    exit:  call void @llvm.amdgcn.end.cf(i64 %mask))",
                {0, 5, 63}),
            "0 5 63");
}

TEST_F(CrossLaneTest, BreakTakesEachLanesBitFromItsOwnMask) {
  Active = LaneSet(0b011);
  EXPECT_EQ(run("i64", R"(
    %odd = trunc i32 %lane to i1
    %gone = select i1 %odd, i64 4, i64 7
    %r = call i64 @llvm.amdgcn.if.break(i1 false, i64 %gone))",
                {0, 1}),
            "5 5");
}

TEST_F(CrossLaneTest, ReadAnyLaneIsPoisonInElementsThatDiffer) {
  Globals = "declare <2 x i32> @llvm.amdgcn.readanylane.v2i32(<2 x i32>)";
  auto Promise = [&](StringRef Attribute) {
    return run("<2 x i32>",
               "%v = insertelement <2 x i32> splat (i32 7), i32 %lane, i32 1\n"
               "%r = call " +
                   Attribute +
                   " <2 x i32> @llvm.amdgcn.readanylane.v2i32(<2 x i32> %v)",
               {5});
  };
  EXPECT_EQ(Promise(""), "<7, poison>");
  EXPECT_EQ(Promise("noundef"),
            "the result of a noundef readanylane is poison");
  Active = LaneSet(1 << 5);
  EXPECT_EQ(Promise("noundef"), "<7, 5>");
}

} // namespace
