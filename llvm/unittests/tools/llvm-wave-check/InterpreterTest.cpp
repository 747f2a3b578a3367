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

using LaneMasks = std::vector<uint64_t>;

/// Records the lanes of each execution of %probe.
struct Probe : Observer {
  LaneMasks Masks;
  void defined(const Value &V, const WaveValue &, LaneSet Lanes) override {
    if (V.getName() == "probe")
      Masks.push_back(Lanes.bits());
  }
};

struct WaveInterpreterTest : WaveFixture {
  Probe Seen;
  WaveInterpreterTest() {
    Watcher = &Seen;
    Active = LaneSet(0b1111);
  }
};

TEST_F(WaveInterpreterTest, LanesReconvergeAfterABranch) {
  EXPECT_EQ(run("i32", R"(
    entry: switch i32 %lane, label %join [ i32 1, label %a  i32 2, label %b ]
    a:     br label %b
    b:     %p = phi i32 [ 10, %a ], [ 20, %entry ]
           br label %join
    join:  %r = phi i32 [ %p, %b ], [ 30, %entry ]
           %probe = add i32 0, 0)",
                {0, 1, 2, 3}),
            "30 10 20 30");
  EXPECT_EQ(Seen.Masks, LaneMasks{0b1111});
}

TEST_F(WaveInterpreterTest, LanesLeaveALoopWithTheirOwnValues) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %loop
    loop:  %r = phi i32 [ 0, %entry ], [ %next, %loop ]
           %next = add i32 %r, 1
           %again = icmp ult i32 %r, %lane
           br i1 %again, label %loop, label %exit
    exit:  %probe = add i32 0, 0)",
                {0, 1, 3}),
            "0 1 3");
  EXPECT_EQ(Seen.Masks, LaneMasks{0b1111});
}

TEST_F(WaveInterpreterTest, EarlyBackEdgeWaitsForTheIteration) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %head
    head:  %probe = phi i32 [ 0, %entry ], [ %r, %body ], [ %r, %late ]
           %r = add i32 %probe, 1
           %done = icmp eq i32 %r, 2
           br i1 %done, label %exit, label %body
    body:  %odd = trunc i32 %lane to i1
           br i1 %odd, label %head, label %late
    late:  br label %head
    exit:)"),
            "2");
  EXPECT_EQ(Seen.Masks, (LaneMasks{0b1111, 0b1111}));
}

TEST_F(WaveInterpreterTest, PhisReadBeforeTheyWrite) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %loop
    loop:  %a = phi i32 [ 1, %entry ], [ %r, %loop ]
           %r = phi i32 [ 2, %entry ], [ %a, %loop ]
           %first = phi i1 [ true, %entry ], [ false, %loop ]
           br i1 %first, label %loop, label %exit
    exit:)"),
            "1");
}

TEST_F(WaveInterpreterTest, CalleeRunsWithTheCallersLanes) {
  Globals = R"(define i32 @sum(i32 %n) {
    entry: %probe = icmp eq i32 %n, 0
           br i1 %probe, label %zero, label %more
    zero:  ret i32 0
    more:  %less = sub i32 %n, 1
           %rest = call i32 @sum(i32 %less)
           %all = add i32 %rest, %n
           ret i32 %all
  })";
  EXPECT_EQ(run("i32", "%r = call i32 @sum(i32 %lane)", {0, 2, 3}), "0 3 6");
  EXPECT_EQ(Seen.Masks, (LaneMasks{0b1111, 0b1110, 0b1100, 0b1000}));
}

TEST_F(WaveInterpreterTest, KilledLanesStopInTheCallerToo) {
  Globals = R"(define void @keep(i1 %c) {
    call void @llvm.amdgcn.kill(i1 %c)
    ret void
  })";
  EXPECT_EQ(run("i32", R"(
    %odd = trunc i32 %lane to i1
    call void @keep(i1 %odd)
    %probe = udiv i32 9, %lane
    %r = add i32 %probe, 0)",
                {1, 3}),
            "9 3");
  EXPECT_EQ(Seen.Masks, LaneMasks{0b1010});
}

TEST_F(WaveInterpreterTest, WorkItemIdsFollowTheShape) {
  Active = LaneSet(UINT64_MAX);
  EXPECT_EQ(run("i32", "%r = call i32 @llvm.amdgcn.workitem.id.x()", {15, 37}),
            "15 5");
  EXPECT_EQ(run("i32", "%r = call i32 @llvm.amdgcn.workitem.id.y()", {15, 37}),
            "0 2");
}

TEST_F(WaveInterpreterTest, PoisonIsPerLaneAndElement) {
  EXPECT_EQ(run("<2 x i32>", R"(
    %p = sub nuw i32 %lane, 1
    %v = insertelement <2 x i32> <i32 7, i32 8>, i32 %p, i32 0
    %r = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 0>)",
                {0, 1}),
            "<8, poison> <8, 0>");
  EXPECT_EQ(run("i32", "%r = select i1 true, i32 1, i32 poison"), "1");
  EXPECT_EQ(run("i32", "%r = select i1 poison, i32 1, i32 1"), "poison");
  EXPECT_EQ(run("i32", "%r = freeze i32 poison"), "frozen");
  EXPECT_EQ(
      run("i8", "%r = extractelement <2 x i8> <i8 4, i8 5>, i32 %lane", {1, 2}),
      "5 poison");
}

TEST_F(WaveInterpreterTest, FrozenStaysOnlyWhereNoBitsGivePoison) {
  auto Use = [&](StringRef Text) {
    return run("i8",
               "%f = freeze i8 undef  %c = trunc i8 %f to i1  %r = " + Text);
  };
  EXPECT_EQ(Use("add i8 %f, 1"), "frozen");
  EXPECT_EQ(Use("add nsw i8 %f, 1"), "?");
  EXPECT_EQ(Use("shl i8 %f, 1"), "frozen");
  EXPECT_EQ(Use("select i1 %c, i8 1, i8 2"), "frozen");
  EXPECT_EQ(Use("select i1 %c, i8 1, i8 poison"), "?");
}

TEST_F(WaveInterpreterTest, Aggregates) {
  EXPECT_EQ(run("[2 x i32]", R"(
    %s = insertvalue {i8, [2 x i32]} {i8 1, [2 x i32] [i32 8, i32 9]},
                     i32 %lane, 1, 1
    %r = extractvalue {i8, [2 x i32]} %s, 1)",
                {3}),
            "<8, 3>");
  EXPECT_EQ(run("i16", "%r = bitcast <2 x i8> <i8 1, i8 2> to i16"), "513");
  EXPECT_EQ(
      run("i8",
          "%r = call i8 @llvm.vector.reduce.smin(<2 x i8> <i8 1, i8 -2>)"),
      "-2");
}

TEST_F(WaveInterpreterTest, FirstSetElement) {
  EXPECT_EQ(run("i32", R"(
    %bits = trunc i32 %lane to i2
    %mask = bitcast i2 %bits to <2 x i1>
    %r = call i32 @llvm.experimental.cttz.elts(<2 x i1> %mask, i1 true))",
                {0, 1, 2, 3}),
            "poison 0 1 0");
}

TEST_F(WaveInterpreterTest, AddressArithmetic) {
  EXPECT_EQ(run("ptr",
                "%r = getelementptr {i8, i32}, ptr null, i32 %lane, i32 1",
                {0, 2}),
            "0x4 0x14");
  EXPECT_EQ(run("ptr", R"(%r = getelementptr nuw i8,
                               ptr inttoptr (i64 -2 to ptr), i32 %lane)",
                {1, 2}),
            "0xffffffffffffffff poison");
}

TEST_F(WaveInterpreterTest, BranchOnPoisonIsUndefined) {
  EXPECT_EQ(run("i32", R"(
    entry: %r = sub nuw i32 2, %lane
           switch i32 %r, label %exit []
    exit:)"),
            "a branch condition is poison");
}

TEST_F(WaveInterpreterTest, BranchOnUndefIsUndefinedUnlessItIsFrozen) {
  auto BranchOn = [&](StringRef Condition) {
    return run("i1", "entry: %r = " + Condition +
                         " br i1 %r, label %exit, label %exit exit:");
  };
  EXPECT_EQ(BranchOn("xor i1 undef, true"), "a branch condition is undef");
  EXPECT_EQ(BranchOn("freeze i1 undef"), "frozen");
}

TEST_F(WaveInterpreterTest, LongChainOfInitializers) {
  constexpr unsigned Length = 20000;
  for (unsigned I = 0; I != Length; ++I)
    Globals += "@g" + utostr(I) +
               " = addrspace(1) constant ptr addrspace(1) @g" +
               utostr((I + 1) % Length) + "\n";
  EXPECT_EQ(run("i1", "%r = icmp eq ptr addrspace(1) @g0, null"), "false");
}

TEST_F(WaveInterpreterTest, DeeplyNestedConstantIsRefused) {
  std::string Pointer = "null";
  for (unsigned I = 0; I != 250; ++I)
    Pointer = "getelementptr (i8, ptr " + Pointer + ", i64 1)";
  EXPECT_EQ(run("ptr", "%r = freeze ptr " + Pointer),
            "unsupported nesting of constants");
}

TEST_F(WaveInterpreterTest, EveryRunEnds) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %loop
    loop:  br label %loop
    dead:  %r = add i32 0, 0)"),
            "the step limit was reached");
  EXPECT_EQ(run("i32", "%r = call i32 @f(i32 0)"),
            "the limit on nested calls was reached");
  EXPECT_EQ(run("i32", R"(
    %long = freeze <1024 x i8> zeroinitializer
    %r = call i32 @f(i32 0))"),
            "the step limit was reached");
}

TEST_F(WaveInterpreterTest, ValuesHaveAMemoryLimit) {
  // Each of these takes almost 10 MiB.
  Active = LaneSet(1);
  Options.MaxSteps = 100000;
  std::string Values, Uses;
  for (unsigned I = 0; I != 32; ++I) {
    Values += "%v" + utostr(I) + " = freeze <1024 x i1024> zeroinitializer\n";
    Uses += "freeze <1024 x i1024> %v" + utostr(I) + "\n";
  }
  EXPECT_EQ(run("i32", Values + Uses + "%r = add i32 1, 2"),
            "unsupported values of more than 256 MiB");
  EXPECT_EQ(run("i32", Values + "%r = add i32 1, 2"), "3");
}

TEST_F(WaveInterpreterTest, SharedValueOfALoopStaysWithTheLanesThatLeft) {
  EXPECT_EQ(run("i32", R"(
    entry: br label %loop
    loop:  %i = phi i32 [ 0, %entry ], [ %r, %loop ]
           %r = add i32 %i, 10
           %limit = mul i32 %lane, 10
           %again = icmp ule i32 %r, %limit
           br i1 %again, label %loop, label %exit
    exit:)",
                {0, 1, 3}),
            "10 20 40");
}

TEST_F(WaveInterpreterTest, LanesMayCallDifferentFunctions) {
  Globals = R"(
    define i32 @one(i32 %x) { %probe = add i32 %x, 100  ret i32 %probe }
    define i32 @other(i32 %x) { ret i32 7 })";
  EXPECT_EQ(run("i32", R"(
    %odd = trunc i32 %lane to i1
    %callee = select i1 %odd, ptr @one, ptr @other
    %r = call i32 %callee(i32 %lane))",
                {0, 1, 2, 3}),
            "7 101 7 103");
  EXPECT_EQ(Seen.Masks, LaneMasks{0b1010});
}

TEST_F(WaveInterpreterTest, NamesWhatIsUnsupported) {
  Globals = "declare i32 @external()";
  EXPECT_EQ(run("i32", "%r = call i32 @external()"),
            "unsupported call to @external");
  EXPECT_EQ(run("i32", "%p = freeze ptr null  %r = call i32 %p()"),
            "unsupported call to an address that is no function of the module");
  EXPECT_EQ(run("i32", "%r = va_arg ptr null, i32"),
            "unsupported instruction 'va_arg'");
  EXPECT_EQ(run("i32", "%p = freeze ptr @external  %r = call i32 %p()"),
            "unsupported call to @external");
}

} // namespace
