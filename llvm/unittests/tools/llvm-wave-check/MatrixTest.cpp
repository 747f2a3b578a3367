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

struct WaveMatrixTest : WaveFixture {
  /// Calls llvm.amdgcn.<Call>. The first item of %a is 1 plus the lane, and
  /// that of %b is 1 in \p LaneOfB. All others are 0. So the lanes that have
  /// one column of the result show from which lanes each row came.
  std::string product(StringRef Result, unsigned Items, unsigned LaneOfB,
                      const Twine &Call, ArrayRef<unsigned> Shown) {
    std::string Ty = "<" + utostr(Items) + " x half>";
    std::string Floats = ("<" + Result + " x float>").str();
    std::string Integers = ("<" + Result + " x i32>").str();
    return run(Integers,
               "%next = add i32 %lane, 1  %x = uitofp i32 %next to half\n"
               "%is = icmp eq i32 %lane, " +
                   Twine(LaneOfB) +
                   "  %y = uitofp i1 %is to half\n"
                   "%a = insertelement " +
                   Ty +
                   " zeroinitializer, half %x, i32 0\n"
                   "%b = insertelement " +
                   Ty +
                   " zeroinitializer, half %y, i32 0\n"
                   "%d = call " +
                   Floats + " @llvm.amdgcn." + Call + "(" + Ty + " %a, " + Ty +
                   " %b, " + Floats + " zeroinitializer" +
                   (Target.Generation == 9 ? ", i32 0, i32 0, i32 0" : "") +
                   ")\n%r = fptosi " + Floats + " %d to " + Integers,
               Shown);
  }
};

TEST_F(WaveMatrixTest, MFMAWithOneBlock) {
  // Lane 19 has k = 4 of column 3, which meets lanes 16 to 31 of A.
  EXPECT_EQ(product("4", 4, 19, "mfma.f32.16x16x16f16", {3, 51, 4}),
            "<17, 18, 19, 20> <29, 30, 31, 32> <0, 0, 0, 0>");
  EXPECT_EQ(product("16", 4, 0, "mfma.f32.32x32x8f16", {32}),
            "<5, 6, 7, 8, 13, 14, 15, 16, 21, 22, 23, 24, 29, 30, 31, 32>");
}

TEST_F(WaveMatrixTest, MFMAWithSeveralBlocks) {
  EXPECT_EQ(product("4", 4, 9, "mfma.f32.4x4x4f16", {9, 1}),
            "<9, 10, 11, 12> <0, 0, 0, 0>");
  EXPECT_EQ(product("16", 4, 16, "mfma.f32.16x16x4f16", {0}),
            "<0, 0, 0, 0, 17, 18, 19, 20, 0, 0, 0, 0, 0, 0, 0, 0>");
}

TEST_F(WaveMatrixTest, MFMAOfSignedBytesAddsToC) {
  EXPECT_EQ(run("<4 x i32>", R"(
    %r = call <4 x i32> @llvm.amdgcn.mfma.i32.16x16x32.i8(i64 -1, i64 u0x0302,
             <4 x i32> <i32 0, i32 1, i32 2, i32 3>, i32 0, i32 0, i32 0))"),
            "<-20, -19, -18, -17>");
}

TEST_F(WaveMatrixTest, WMMAOrdersTheRowsByGeneration) {
  StringRef Name = "wmma.f32.16x16x16.f16";
  Target = {/*Size=*/32, /*Generation=*/11};
  EXPECT_EQ(product("8", 16, 2, Name, {2, 18}),
            "<1, 3, 5, 7, 9, 11, 13, 15> <2, 4, 6, 8, 10, 12, 14, 16>");
  Target = {/*Size=*/32, /*Generation=*/12};
  EXPECT_EQ(product("8", 8, 2, Name, {18}), "<9, 10, 11, 12, 13, 14, 15, 16>");
  Target.Size = 64;
  EXPECT_EQ(product("4", 4, 2, Name, {18, 34}), "<9, 10, 11, 12> <5, 6, 7, 8>");
}

TEST_F(WaveMatrixTest, NeedsAllLanes) {
  Active = LaneSet(UINT32_MAX);
  EXPECT_EQ(product("4", 4, 0, "mfma.f32.16x16x16f16", {0}),
            "unsupported call to @llvm.amdgcn.mfma.f32.16x16x16f16");
}

} // namespace
