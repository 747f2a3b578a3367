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

struct TargetArithmeticTest : WaveFixture {
  /// The result of llvm.amdgcn.<Call>, without a number's bits in hexadecimal.
  std::string call(StringRef Call, StringRef Type = "i32") {
    return StringRef(run(Type, "%r = call " + Type + " @llvm.amdgcn." + Call))
        .split(" (")
        .first.str();
  }
};

TEST_F(TargetArithmeticTest, DotProducts) {
  // The bytes are 1, 2, 3, -1 or 255, and 10, 20, 30, 2.
  EXPECT_EQ(call("sdot4(i32 u0xFF030201, i32 u0x021E140A, i32 5, i1 0)"),
            "143");
  EXPECT_EQ(call("udot4(i32 u0xFF030201, i32 u0x021E140A, i32 5, i1 0)"),
            "655");
  EXPECT_EQ(call("sudot4(i1 1, i32 255, i1 0, i32 255, i32 0, i1 0)"), "-255");
  EXPECT_EQ(call("sdot8(i32 u0xF1, i32 u0x23, i32 0, i1 0)"), "1");
  EXPECT_EQ(call("sdot2(<2 x i16> <i16 2, i16 -3>, <2 x i16> <i16 4, i16 5>, "
                 "i32 0, i1 0)"),
            "-7");
  EXPECT_EQ(call("fdot2(<2 x half> <half 2.0, half 3.0>, "
                 "<2 x half> <half 4.0, half 0.5>, float 1.0, i1 0)",
                 "float"),
            "10.5");
}

TEST_F(TargetArithmeticTest, DotProductSaturatesOnlyIfAsked) {
  EXPECT_EQ(call("sdot4(i32 1, i32 1, i32 2147483647, i1 1)"), "2147483647");
  EXPECT_EQ(call("sdot4(i32 1, i32 1, i32 2147483647, i1 0)"), "-2147483648");
}

TEST_F(TargetArithmeticTest, BytesAndFields) {
  StringRef Data = "(i32 u0x87060504, i32 u0x03020100, i32 ";
  auto With = [&](StringRef Name, StringRef Last) {
    return call((Name + Data + Last + ")").str());
  };
  EXPECT_EQ(With("perm", "u0x00050206"), itostr(0x00050206));
  EXPECT_EQ(With("perm", "u0x0C0D0B08"), itostr(0x00FFFF00));
  EXPECT_EQ(With("alignbyte", "5"), itostr(0x04030201));
  EXPECT_EQ(call("ubfe(i32 u0xE0, i32 4, i32 4)"), "14");
  EXPECT_EQ(call("sbfe(i32 u0xE0, i32 4, i32 4)"), "-2");
  EXPECT_EQ(call("sbfe(i32 u0xE0, i32 4, i32 32)"), "0");
}

TEST_F(TargetArithmeticTest, ProductsOf24Bits) {
  EXPECT_EQ(call("mul.u24(i32 -1, i32 2)"), "33554430");
  EXPECT_EQ(call("mul.i24(i32 16777215, i32 2)"), "-2");
  EXPECT_EQ(call("mulhi.u24(i32 -1, i32 -1)"), "65535");
}

TEST_F(TargetArithmeticTest, FormatOfEightBitsDependsOnTheProcessor) {
  StringRef Convert = "cvt.f32.fp8(i32 u0x4000, i32 1)";
  EXPECT_EQ(call(Convert, "float"), "1");
  Target.HasGFX950Insts = true;
  EXPECT_EQ(call(Convert, "float"), "2");
}

TEST_F(TargetArithmeticTest, AnglesAreInTurns) {
  EXPECT_EQ(call("sin(float 0.25)", "float"), "1");
  EXPECT_EQ(call("cos(float 0.5)", "float"), "-1");
  EXPECT_EQ(call("rcp(float 4.0)", "float"), "0.25");
}

TEST_F(TargetArithmeticTest, InlineAssembly) {
  EXPECT_EQ(run("i32", R"(%r = call i32 asm "", "=v,0"(i32 %lane))", {7}), "7");
  EXPECT_EQ(run("i32", R"(%r = call i32 asm "", "=v,v"(i32 %lane))"),
            "unsupported inline assembly");
  EXPECT_EQ(run("float", R"(
    %r = call float asm "v_dot2_f32_f16 $0, $1, $2, $0", "=v,v,v,0"(
             i32 u0x40003C00, i32 u0x40004000, float 2.0))"),
            "8 (0x41000000)");
}

} // namespace
