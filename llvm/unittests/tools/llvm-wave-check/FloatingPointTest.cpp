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

struct WaveFloatTest : WaveFixture {
  /// The result of one instruction, without its bits in hexadecimal.
  std::string compute(StringRef Text, StringRef Type = "float") {
    return StringRef(run(Type, "%r = " + Text)).split(" (").first.str();
  }
};

TEST_F(WaveFloatTest, IEEEResultsAreExact) {
  EXPECT_EQ(compute("fadd float 1.5, 2.0"), "3.5");
  EXPECT_EQ(compute("fsub float 1.5, 2.0"), "-0.5");
  EXPECT_EQ(compute("fmul float 1.5, 2.0"), "3");
  EXPECT_EQ(compute("fdiv float 1.0, 3.0"), "0.333333343");
  EXPECT_EQ(compute("frem float 5.5, 2.0"), "1.5");
  EXPECT_EQ(compute("fneg float 0.0"), "-0");
  EXPECT_EQ(compute("fptrunc float 2049.0 to half", "half"), "2048");
  EXPECT_EQ(compute("call float @llvm.fma(float 2.0, float 3.0, float 1.0)"),
            "7");
  EXPECT_EQ(compute("call float @llvm.minimum(float 2.0, float 1.0)"), "1");
  EXPECT_EQ(compute("call float @llvm.round(float 2.5)"), "3");
  EXPECT_EQ(compute("call float @llvm.roundeven(float 2.5)"), "2");
  EXPECT_EQ(compute("call float @llvm.floor(float -2.5)"), "-3");
}

TEST_F(WaveFloatTest, OpenResultsAreUnstable) {
  EXPECT_EQ(compute("fdiv float 0.0, 0.0"), "~NaN");
  EXPECT_EQ(compute("fadd reassoc float 1.0, 2.0"), "~3");
  EXPECT_EQ(compute("fmul nsz float 0.0, 2.0"), "~0");
  EXPECT_EQ(compute("fadd float f0x00000001, 1.0"), "~1");
  Options.TrustsOpenResults = true;
  EXPECT_EQ(compute("fadd reassoc float 1.0, 2.0"), "3");
}

TEST_F(WaveFloatTest, VariationsMoveOnlyOpenRoundingAndGoBothWays) {
  auto Spread = [&](StringRef Text) {
    int Bits[3];
    for (unsigned N = 0; N != 3; ++N) {
      Options.Variation = N;
      Bits[N] = std::stoi(
          run("i32", "%x = " + Text + "  %r = bitcast float %x to i32"));
    }
    EXPECT_EQ(Bits[1] - Bits[0], Bits[0] - Bits[2]) << Text.str();
    return std::abs(Bits[1] - Bits[0]);
  };
  EXPECT_EQ(Spread("fdiv float 1.0, 3.0"), 0);
  EXPECT_EQ(Spread("fmul contract float 3.0, 2.0"), 0);
  EXPECT_GT(Spread("fdiv contract float 1.0, 3.0"), 0);
  EXPECT_GT(Spread("call float @llvm.sqrt(float 9.0)"), 0);
}

TEST_F(WaveFloatTest, ExponentsAndReductions) {
  EXPECT_EQ(
      run("{float, i32}", "%r = call {float, i32} @llvm.frexp(float 12.0)"),
      "<0.75 (0x3f400000), 4>");
  EXPECT_EQ(compute("call float @llvm.ldexp(float 3.0, i32 -2)"), "0.75");
  EXPECT_EQ(compute("call float @llvm.ldexp(float 3.0, i64 4294967296)"),
            "+Inf");
  EXPECT_EQ(compute("call i8 @llvm.fptosi.sat(float 300.0)", "i8"), "127");
  EXPECT_EQ(compute("call float @llvm.vector.reduce.fmax("
                    "<3 x float> <float 1.0, float 5.0, float 2.0>)"),
            "5");
  EXPECT_EQ(compute("call float @llvm.vector.reduce.fadd(float 10.0, "
                    "<2 x float> <float 1.0, float 5.0>)"),
            "16");
}

TEST_F(WaveFloatTest, FlagsAndRangesMakePoison) {
  EXPECT_EQ(compute("fdiv ninf float 1.0, 0.0"), "poison");
  EXPECT_EQ(compute("fcmp nnan oeq float +qnan, 0.0", "i1"), "poison");
  EXPECT_EQ(compute("fptoui float 255.5 to i8", "i8"), "-1");
  EXPECT_EQ(compute("fptosi float 255.5 to i8", "i8"), "poison");
  EXPECT_EQ(compute("uitofp i8 -1 to float"), "255");
  EXPECT_EQ(compute("uitofp nneg i8 -1 to float"), "poison");
}

TEST_F(WaveFloatTest, Comparisons) {
  EXPECT_EQ(compute("fcmp oeq float 0.0, -0.0", "i1"), "true");
  EXPECT_EQ(compute("fcmp ult float +qnan, 0.0", "i1"), "true");
  EXPECT_EQ(compute("call i1 @llvm.is.fpclass(float -0.0, i32 32)", "i1"),
            "true");
}

} // namespace
