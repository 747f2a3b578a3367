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

struct WaveBuffersTest : WaveFixture {
  WaveBuffersTest() {
    Globals = "@c = addrspace(1) constant [4 x i8] c\"abcd\"";
  }

  /// Runs \p Body with %b, a descriptor of the first \p Size bytes of @c.
  std::string with(unsigned Size, unsigned Flags, const Twine &Body,
                   ArrayRef<unsigned> Shown = {0}) {
    return run("i8",
               "%b = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc("
               "ptr addrspace(1) @c, i16 0, i64 " +
                   Twine(Size) + ", i32 " + Twine(Flags) + ")\n" + Body,
               Shown);
  }
  static std::string load(StringRef Offset, StringRef ScalarOffset = "0") {
    return ("%r = call i8 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) "
            "%b, "
            "i32 " +
            Offset + ", i32 " + ScalarOffset + ", i32 0)")
        .str();
  }
};

TEST_F(WaveBuffersTest, ReadsZeroPastItsEnd) {
  EXPECT_EQ(with(2, 0, load("%lane"), {0, 1, 2}), "97 98 0");
}

TEST_F(WaveBuffersTest, ScalarOffsetMustNotDecideTheBounds) {
  EXPECT_EQ(with(4, 0, load("1", "2")), "100");
  EXPECT_EQ(with(3, 0, load("1", "2")),
            "unsupported soffset beyond the end of a buffer");
}

TEST_F(WaveBuffersTest, DescriptorMayBeAVector) {
  EXPECT_EQ(with(4, 0, R"(
    %bits = ptrtoint ptr addrspace(8) %b to i128
    %v = bitcast i128 %bits to <4 x i32>
    %r = call i8 @llvm.amdgcn.raw.buffer.load(<4 x i32> %v, i32 1, i32 0, i32 0))"),
            "~98");
}

TEST_F(WaveBuffersTest, MadeUpOffsetGivesMadeUpData) {
  EXPECT_EQ(
      with(4, 0,
           "%any = freeze i1 poison  %i = zext i1 %any to i32\n" + load("%i")),
      "?");
}

TEST_F(WaveBuffersTest, RefusesADescriptorThatAddsTheLane) {
  EXPECT_EQ(with(4, 1 << 23, load("0")),
            "unsupported buffer with a stride or ADD_TID_ENABLE");
}

} // namespace
