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

using WaveMemoryOpsTest = WaveFixture;

TEST_F(WaveMemoryOpsTest, FlatPointerReachesTheLanesOwnStack) {
  EXPECT_EQ(run("i32", R"(
    %slot = alloca i32, addrspace(5)
    store i32 %lane, ptr addrspace(5) %slot
    %flat = addrspacecast ptr addrspace(5) %slot to ptr
    %r = load i32, ptr %flat)",
                {0, 9, 63}),
            "0 9 63");
}

TEST_F(WaveMemoryOpsTest, LocalMemoryNeedsABarrier) {
  Globals = "@lds = addrspace(3) global [64 x i32] poison";
  StringRef Store = R"(
    %mine = getelementptr i32, ptr addrspace(3) @lds, i32 %lane
    store i32 %lane, ptr addrspace(3) %mine
    %other = xor i32 %lane, 1
    %theirs = getelementptr i32, ptr addrspace(3) @lds, i32 %other
  )";
  StringRef Load = " %r = load i32, ptr addrspace(3) %theirs";
  EXPECT_EQ(run("i32", Store + Load, {0, 1}), "~1 ~0");
  EXPECT_EQ(
      run("i32", Store + "call void @llvm.amdgcn.s.barrier()" + Load, {0, 1}),
      "1 0");
}

TEST_F(WaveMemoryOpsTest, ConstantHasItsInitializer) {
  Globals = "@c = addrspace(4) constant {i8, [2 x i16]} "
            "{i8 1, [2 x i16] [i16 2, i16 3]}";
  EXPECT_EQ(
      run("{i8, [2 x i16]}", "%r = load {i8, [2 x i16]}, ptr addrspace(4) @c"),
      "<1, 2, 3>");
  EXPECT_EQ(run("i8", R"(
    store i8 0, ptr addrspace(4) @c
    %r = add i8 0, 0)"),
            "a store to constant memory");
}

TEST_F(WaveMemoryOpsTest, InitializerKeepsUndefAndPoison) {
  Globals =
      "@c = addrspace(4) constant {i8, i8, [1 x i8], i8, <2 x i8>} "
      "{i8 0, i8 undef, [1 x i8] poison, i8 3, <2 x i8> <i8 4, i8 poison>}";
  EXPECT_EQ(run("[6 x i8]", "%r = load [6 x i8], ptr addrspace(4) @c"),
            "<0, undef, poison, 3, 4, poison>");
}

TEST_F(WaveMemoryOpsTest, MadeUpAddressGivesMadeUpData) {
  auto Access = [&](const Twine &Text) {
    return run("<1 x i8>", R"(
      %a = alloca i16, addrspace(5)
      %b = alloca i16, addrspace(5)
      store i16 0, ptr addrspace(5) %a
      %any = freeze <1 x i1> poison
      %bit = bitcast <1 x i1> %any to i1
      %i = zext i1 %bit to i32
      %p = getelementptr i8, ptr addrspace(5) %a, i32 %i
    )" + Text);
  };
  StringRef LoadBoth = R"(
    %both = load i16, ptr addrspace(5) %a
    %low = trunc i16 %both to i8
    %r = bitcast i8 %low to <1 x i8>)";
  EXPECT_EQ(Access(LoadBoth), "0");
  EXPECT_EQ(Access("store i8 1, ptr addrspace(5) %p" + LoadBoth), "?");
  EXPECT_EQ(
      Access("call void @llvm.memset(ptr addrspace(5) %a, i8 1, i32 %i, i1 0)" +
             LoadBoth),
      "?");
  EXPECT_EQ(Access("%r = load <1 x i8>, ptr addrspace(5) %p"), "?");
  EXPECT_EQ(Access(R"(%r = call <1 x i8> @llvm.masked.load(ptr addrspace(5) %a,
                          <1 x i1> %any, <1 x i8> zeroinitializer))"),
            "?");
  EXPECT_EQ(Access(R"(
    call void @llvm.memcpy(ptr addrspace(5) %b, ptr addrspace(5) %p, i32 1, i1 0)
    %r = load <1 x i8>, ptr addrspace(5) %b)"),
            "?");
}

TEST_F(WaveMemoryOpsTest, AtomicsGiveEachLaneAnotherValue) {
  Globals = "@n = internal addrspace(1) global i32 5";
  StringRef Add = "atomicrmw add ptr addrspace(1) @n, i32 2 monotonic\n";
  EXPECT_EQ(run("i32", "%r = " + Add, {0, 1, 63}), "~5 ~7 ~131");
  EXPECT_EQ(
      run("i32", Add + "fence seq_cst %r = load i32, ptr addrspace(1) @n"),
      "133");
  EXPECT_EQ(
      run("{i32, i1}",
          "%r = cmpxchg ptr addrspace(1) @n, i32 5, i32 6 seq_cst seq_cst",
          {0, 1}),
      "<5, true> <6, false>");
  EXPECT_EQ(run("i32",
                "%r = atomicrmw uinc_wrap ptr addrspace(1) @n, i32 6 monotonic",
                {0, 1, 2}),
            "~5 ~6 ~0");
  Options.TrustsOpenResults = true;
  EXPECT_EQ(run("i32", "%r = " + Add, {0, 1}), "5 7");
}

TEST_F(WaveMemoryOpsTest, MaskedElementIsNotAccessed) {
  EXPECT_EQ(run("<2 x i32>", R"(
    %slot = alloca i32, addrspace(5)
    store i32 %lane, ptr addrspace(5) %slot
    %r = call <2 x i32> @llvm.masked.load(ptr addrspace(5) %slot,
             <2 x i1> <i1 true, i1 false>, <2 x i32> splat (i32 9)))",
                {4}),
            "<4, 9>");
}

TEST_F(WaveMemoryOpsTest, OverlapSuitsOnlyMemmove) {
  auto Shift = [&](StringRef Name) {
    return run("<3 x i8>", R"(
      %a = alloca <3 x i8>, addrspace(5)
      store <3 x i8> <i8 1, i8 2, i8 3>, ptr addrspace(5) %a
      %b = getelementptr i8, ptr addrspace(5) %a, i32 1
      call void @llvm.)" + Name +
                               R"((ptr addrspace(5) %b, ptr addrspace(5) %a,
                                      i32 2, i1 false)
      %r = load <3 x i8>, ptr addrspace(5) %a)");
  };
  EXPECT_EQ(Shift("memmove"), "<1, 1, 2>");
  EXPECT_EQ(Shift("memcpy"), "the operands of memcpy overlap");
}

TEST_F(WaveMemoryOpsTest, ByvalArgumentIsACopy) {
  Globals = R"(define i32 @take(ptr addrspace(5) byval(i32) align 4 %p) {
    %old = load i32, ptr addrspace(5) %p
    store i32 0, ptr addrspace(5) %p
    ret i32 %old
  })";
  EXPECT_EQ(run("i32", R"(
    %slot = alloca i32, addrspace(5)
    store i32 %lane, ptr addrspace(5) %slot
    call i32 @take(ptr addrspace(5) byval(i32) align 4 %slot)
    %r = call i32 @take(ptr addrspace(5) byval(i32) align 4 %slot))",
                {7}),
            "7");
}

TEST_F(WaveMemoryOpsTest, CompilerChoosesStackAddresses) {
  EXPECT_EQ(run("i1", R"(
    %slot = alloca i32, addrspace(5)
    %r = ptrtoint ptr addrspace(5) %slot to i1)"),
            "~false");
}

TEST_F(WaveMemoryOpsTest, PlacementShowsInOrdersMasksAndStoredPointers) {
  auto Test = [&](StringRef Text) {
    return run("i1", R"(
      %a = alloca i32, addrspace(5)
      %b = alloca i32, addrspace(5)
      %end = getelementptr i32, ptr addrspace(5) %a, i32 1
      %masked = call ptr addrspace(5) @llvm.ptrmask(ptr addrspace(5) %a, i32 -8)
      store ptr addrspace(5) %a, ptr addrspace(5) %b
      %pointer = load ptr addrspace(5), ptr addrspace(5) %b
      %number = load i32, ptr addrspace(5) %b
      %r = icmp )" + Text);
  };
  EXPECT_EQ(Test("ult ptr addrspace(5) %a, %end"), "true");
  EXPECT_EQ(Test("ult ptr addrspace(5) %a, %b"), "~true");
  EXPECT_EQ(Test("eq ptr addrspace(5) %a, %b"), "false");
  EXPECT_EQ(Test("eq ptr addrspace(5) %a, null"), "false");
  EXPECT_EQ(Test("eq ptr addrspace(5) %a, %masked"), "~true");
  EXPECT_EQ(Test("eq ptr addrspace(5) %a, %pointer"), "true");
  EXPECT_EQ(Test("eq i32 %number, 0"), "~false");
}

TEST_F(WaveMemoryOpsTest, DistanceIsExactOnlyWithinAnObject) {
  Globals = "@a = internal addrspace(4) constant i32 0\n"
            "@b = internal addrspace(4) constant i32 1";
  auto DistanceFrom = [&](StringRef Name) {
    return run("i64", R"(
      %end = getelementptr i32, ptr addrspace(4) @a, i32 1
      %x = ptrtoint ptr addrspace(4) %end to i64
      %y = ptrtoint ptr addrspace(4) )" +
                          Name + R"( to i64
      %r = sub i64 %x, %y)");
  };
  EXPECT_EQ(DistanceFrom("@a"), "4");
  EXPECT_EQ(DistanceFrom("@b")[0], '~');
}

TEST_F(WaveMemoryOpsTest, DynamicLocalVariablesAreOne) {
  Globals = "@a = internal addrspace(3) global [0 x i32] poison\n"
            "@b = internal addrspace(3) global [0 x i8] poison";
  EXPECT_EQ(run("i8", R"(
    store i32 9, ptr addrspace(3) @a
    fence seq_cst
    %r = load i8, ptr addrspace(3) @b)"),
            "9");
}

TEST_F(WaveMemoryOpsTest, BadAccessesStopTheRun) {
  EXPECT_EQ(run("i8", "%r = load i8, ptr null"),
            "an access is outside every object");
  EXPECT_EQ(run("i8", "%r = load i8, ptr poison"), "an address is poison");
  EXPECT_EQ(run("i32", "%r = load i32, ptr inttoptr (i64 2 to ptr)"),
            "an access is misaligned");
  EXPECT_EQ(run("i8", "%r = load i8, ptr addrspace(7) null"),
            "unsupported address space 7");
}

} // namespace
