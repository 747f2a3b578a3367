//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LaunchFile.h"
#include "AddressMap.h"
#include "ParsedModule.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct LaunchFileTest : testing::Test {
  ParsedModule M{R"(
    define amdgpu_kernel void @f(ptr addrspace(1) %p, i8 %n, <2 x half> %v,
                                 ptr addrspace(3) %scratch) { ret void }
    define amdgpu_kernel void @fixed() "amdgpu-flat-work-group-size"="64,64"
        "uniform-work-group-size" !reqd_work_group_size !0 { ret void }
    define void @callee() { ret void }
    !0 = !{i32 32, i32 2, i32 1})"};
  Launch Given;

  /// Returns the error without the file's name, or nothing.
  std::string read(const Twine &Text) {
    SmallString<128> Path;
    int FD = 0;
    EXPECT_FALSE(sys::fs::createTemporaryFile("launch", "json", FD, Path));
    FileRemover Remover(Path);
    raw_fd_ostream(FD, /*shouldClose=*/true) << Text;
    Error E = readLaunch(Path, *M.function().getParent()).moveInto(Given);
    return E ? toString(std::move(E)).substr(Path.size() + 2) : "";
  }
  std::string arguments(const Twine &List) {
    return read(R"({"kernel": "f", "group": 4, "grid": 1, "arguments": [)" +
                List + "]}");
  }
  std::string buffer(const Twine &Fields) {
    return arguments("{" + Fields + R"(}, 0, [0, 0], "local")");
  }
};

TEST_F(LaunchFileTest, ArgumentsTakeTheKernelsTypes) {
  ASSERT_EQ(arguments(R"({"type": "i16", "count": 3, "fill": -1, "step": 2},
                         255, [1, "inf"], "local")"),
            "");
  EXPECT_EQ(Given.Buffers[0].Bytes,
            (std::vector<uint8_t>{255, 255, 1, 0, 3, 0}));
  EXPECT_EQ(Given.Arguments[0][0], bufferAddress(0));
  EXPECT_EQ(Given.Arguments[1][0], 255u);
  EXPECT_EQ(Given.Arguments[2][0], 0x3C00u);
  EXPECT_EQ(Given.Arguments[2][1], 0x7C00u);
}

TEST_F(LaunchFileTest, ErrorsNameTheArgument) {
  EXPECT_EQ(arguments("null"),
            "arguments: expected a list of the kernel's 4 arguments");
  EXPECT_EQ(arguments(R"(5, 0, [0, 0], "local")"),
            "arguments[0]: expected a buffer or null, for a pointer");
  for (StringRef Number : {"256", "-129", "1.5", "\"1\""})
    EXPECT_EQ(arguments("null, " + Number + R"(, [0, 0], "local")"),
              "arguments[1]: expected an integer of 8 bits");
  EXPECT_EQ(arguments(R"(null, 0, [0], "local")"),
            "arguments[2]: expected a list of the argument's 2 scalars");
  EXPECT_EQ(arguments(R"(null, 0, [0, 1e9], "local")"),
            "arguments[2][1]: the number is too large for its type");
  EXPECT_EQ(arguments("null, 0, [0, 0], null"),
            "arguments[3]: expected \"local\", for a pointer to local memory");
}

TEST_F(LaunchFileTest, ErrorsNameTheFieldOfABuffer) {
  auto FieldOf = [&](StringRef Fields) {
    return StringRef(buffer(Fields)).split(':').first.str();
  };
  EXPECT_EQ(FieldOf(R"("type": "int", "count": 1)"), "arguments[0].type");
  EXPECT_EQ(FieldOf(R"("type": "i8", "cuont": 1)"), "arguments[0].cuont");
  EXPECT_EQ(FieldOf(R"("type": "i8", "count": -1)"), "arguments[0].count");
  EXPECT_EQ(FieldOf(R"("type": "i8", "values": [1, 300])"),
            "arguments[0].values[1]");
  EXPECT_EQ(FieldOf(R"("type": "i8", "values": [], "fill": 1)"),
            "arguments[0].fill");
  EXPECT_EQ(FieldOf(R"("type": "i8", "file": ".")"), "arguments[0].file");
  EXPECT_EQ(FieldOf(R"("type": "i8", "count": 1, "output": "absent/x")"),
            "arguments[0].output");
  EXPECT_EQ(buffer(R"("type": "i8")"),
            "arguments[0]: give one of file, values and count");
  EXPECT_EQ(buffer(R"("type": "f64", "count": 4000000000)"),
            "arguments[0].count: the buffers may take 12 MiB together");
}

TEST_F(LaunchFileTest, GridMustSuitTheKernel) {
  auto Fixed = [&](StringRef Fields) {
    return read(R"({"kernel": "fixed", )" + Fields + "}");
  };
  EXPECT_EQ(Fixed(R"("group": [32, 2], "grid": [3, 1, 2])"), "");
  EXPECT_EQ(Given.Grid.Items, (Dim3{96, 2, 2}));
  EXPECT_EQ(Fixed(R"("group": 64, "grid": 1)"),
            "group: the kernel requires 32x2x1");
  EXPECT_EQ(Fixed(R"("group": [32, 2])"), "grid: expected one to three sizes");
  EXPECT_EQ(Fixed(R"("group": [32, 2], "grid": [1, 0])"),
            "grid[1]: expected an integer from 1 to 16777216");
  EXPECT_EQ(Fixed(R"("group": [32, 2], "grid": [65536, 65536])"),
            "grid: a launch may have 16777216 work-items");
  EXPECT_EQ(Fixed(R"("group": [32, 2], "items": [40, 2])"),
            "items: the kernel has \"uniform-work-group-size\", so each size "
            "must be a multiple of the group's");
}

TEST_F(LaunchFileTest, RefusesWhatIsNoLaunch) {
  EXPECT_EQ(read("[]"), "expected an object");
  EXPECT_EQ(read("{}"), "kernel: expected the name of a kernel");
  EXPECT_EQ(read(R"({"kernel": "callee"})"),
            "kernel: the module defines no kernel @callee");
  EXPECT_EQ(read("{\n,").substr(0, 3), "[2:");
  EXPECT_EQ(read(std::string(100000, '[')),
            "lists and objects are nested too deeply");
}

} // namespace
