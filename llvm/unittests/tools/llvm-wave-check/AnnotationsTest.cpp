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

using WaveAnnotationsTest = WaveFixture;

TEST_F(WaveAnnotationsTest, RangeMakesPoisonWhereverItStands) {
  Globals = R"(
    define i32 @copy(i32 %x) { ret i32 %x }
    define i32 @takes(i32 range(i32 0, 2) %x) { ret i32 %x }
    define range(i32 0, 2) i32 @gives(i32 %x) { ret i32 %x }
    !0 = !{i32 0, i32 2})";
  for (StringRef Call : {"range(i32 0, 2) i32 @copy(i32 %lane)",
                         "i32 @copy(i32 range(i32 0, 2) %lane)",
                         "i32 @copy(i32 %lane), !range !0",
                         "i32 @takes(i32 %lane)", "i32 @gives(i32 %lane)"})
    EXPECT_EQ(run("i32", "%r = call " + Call, {1, 2}), "1 poison")
        << Call.str();
}

TEST_F(WaveAnnotationsTest, ArgumentAttributeLeavesTheCallersValueAlone) {
  Globals = "define void @g(i32 %x) { ret void }";
  EXPECT_EQ(run("i32", R"(
    %r = add i32 %lane, 0
    call void @g(i32 range(i32 0, 2) %r))",
                {2}),
            "2");
}

TEST_F(WaveAnnotationsTest, PointerAttributes) {
  Globals = R"(define ptr @at(i32 %x) {
    %p = inttoptr i32 %x to ptr
    ret ptr %p
  })";
  EXPECT_EQ(
      run("ptr", "%r = call nonnull align 2 ptr @at(i32 %lane)", {0, 1, 2}),
      "poison poison 0x2");
  EXPECT_EQ(run("ptr", "%r = call noundef nonnull ptr @at(i32 %lane)"),
            "a noundef value is poison");
}

TEST_F(WaveAnnotationsTest, NoundefRefusesUndefButNotAFrozenValue) {
  Globals = "define i8 @copy(i8 %x) { ret i8 %x } !0 = !{}";
  EXPECT_EQ(run("i8", "%r = call noundef i8 @copy(i8 undef)"),
            "a noundef value is undef");
  EXPECT_EQ(run("i8", R"(
    %slot = alloca i8, addrspace(5)
    %r = load i8, ptr addrspace(5) %slot, !noundef !0)"),
            "a noundef value is undef");
  EXPECT_EQ(run("i8", R"(
    %f = freeze i8 undef
    %r = call noundef i8 @copy(i8 %f))"),
            "frozen");
}

TEST_F(WaveAnnotationsTest, FrozenValueCanBreakARange) {
  Globals = "define i8 @copy(i8 %x) { ret i8 %x }";
  EXPECT_EQ(run("i8", R"(
    %f = freeze i8 undef
    %r = call range(i8 1, 0) i8 @copy(i8 %f))"),
            "?");
}

TEST_F(WaveAnnotationsTest, AssumptionBindsOnlyActiveLanes) {
  StringRef Body = R"(
    %r = icmp ult i32 %lane, 63
    call void @llvm.assume(i1 %r))";
  EXPECT_EQ(run("i1", Body), "an assumption is false");
  Active = LaneSet(UINT64_MAX >> 1);
  EXPECT_EQ(run("i1", Body), "true");
}

TEST_F(WaveAnnotationsTest, AssumedBundles) {
  auto Assume = [&](StringRef Bundle) {
    return run("ptr", "%r = inttoptr i64 12 to ptr\n"
                      "call void @llvm.assume(i1 true) [" +
                          Bundle + "]");
  };
  EXPECT_EQ(Assume("\"align\"(ptr %r, i64 8, i64 4)"), "0xc");
  EXPECT_EQ(Assume("\"align\"(ptr %r, i64 8)"), "an assumption is false");
  EXPECT_EQ(Assume("\"nonnull\"(ptr null)"), "an assumption is false");
  EXPECT_EQ(Assume("\"cold\"()"), "unsupported assumption \"cold\"");
}

} // namespace
