//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AddressMap.h"
#include "Dispatch.h"
#include "Inputs.h"
#include "Launch.h"
#include "Observer.h"
#include "ParsedModule.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct WorkgroupTest : testing::Test {
  /// One work-group of three waves.
  Geometry Grid = {{192, 1, 1}, {192, 1, 1}};
  uint64_t Seed = 0;

  /// Runs a kernel in which %wave is the number of the wave, and %own points to
  /// the byte with that number in %out. Gives the first bytes of %out, or why
  /// the run stopped.
  std::string run(const Twine &Body) {
    ParsedModule M(R"(
      @lds = internal addrspace(3) global i8 poison
      @flag = internal addrspace(1) global i32 0
      define amdgpu_kernel void @f(ptr addrspace(1) %out) {
      entry:
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %wave = lshr i32 %id, 6
        %first = icmp eq i32 %wave, 0
        %own = getelementptr i8, ptr addrspace(1) %out, i32 %wave
      )" + Body + "\nret void }");
    InputSpace Space = cantFail(
        InputSpace::create(M.function(), WaveTarget(), Grid.GroupSize));
    Launch Given = {&M.function(),
                    Grid,
                    std::nullopt,
                    {{{0, 0, 0}, ""}},
                    {{APInt(64, bufferAddress(0))}}};
    Inputs In(Space, Seed, Given);
    RoutineCache Routines;
    Observer Nobody;
    Dispatch Run(M.function(), In, Routines, Nobody,
                 {/*MaxSteps=*/1000, /*TrustsOpenResults=*/true});
    Run.run();
    if (Run.status().stopped())
      return Run.status().Reason;
    std::string Bytes = Run.missedBarrier() ? "missed " : "";
    for (unsigned I = 0; I != 3; ++I)
      Bytes += utostr(Run.memory().outputByte(bufferAddress(0) + I).Bits);
    return Bytes;
  }

  /// All that some orders of the waves give.
  std::string outcomes(const Twine &Body) {
    std::set<std::string> Found;
    for (Seed = 0; Seed != 24; ++Seed)
      Found.insert(run(Body));
    return join(Found, ", ");
  }

  /// The first wave stores 7 and then runs \p Send. All waves run \p Receive
  /// and then load it.
  std::string pass(StringRef Send, StringRef Receive) {
    return outcomes(R"(
            br i1 %first, label %send, label %wait
      send: store i8 7, ptr addrspace(3) @lds
      )" + Send + R"(
            br label %wait
      wait: )" + Receive +
                    R"(
            %x = load i8, ptr addrspace(3) @lds
            store i8 %x, ptr addrspace(1) %own)");
  }
};

TEST_F(WorkgroupTest, BarrierPassesLocalMemoryOn) {
  EXPECT_EQ(pass("", "call void @llvm.amdgcn.s.barrier()"), "777");
  EXPECT_EQ(pass("", "call void @llvm.amdgcn.s.barrier.signal(i32 -1)\n"
                     "call void @llvm.amdgcn.s.barrier.wait(i16 -1)"),
            "777");
  EXPECT_EQ(pass("", "fence seq_cst"),
            "a load races with another wave's store, "
            "a store races with another wave's load");
}

TEST_F(WorkgroupTest, WaitWithoutASignalIsUndefined) {
  EXPECT_EQ(run("call void @llvm.amdgcn.s.barrier.wait(i16 -1)"),
            "a wave does not signal and wait in turn");
}

TEST_F(WorkgroupTest, SpinLoopEndsAndMustAcquire) {
  auto Through = [&](StringRef Store, StringRef Load) {
    return pass(
        ("store atomic i32 1, ptr addrspace(1) @flag " + Store + ", align 4")
            .str(),
        ("%f = load atomic i32, ptr addrspace(1) @flag " + Load + R"(, align 4
                  %set = trunc i32 %f to i1
                  br i1 %set, label %go, label %wait
                  go:)")
            .str());
  };
  StringRef Race = "a load races with another wave's store";
  EXPECT_EQ(Through("release", "acquire"), "777");
  EXPECT_EQ(Through("release", "monotonic"), Race);
  EXPECT_EQ(Through("syncscope(\"wavefront\") release", "acquire"), Race);
}

TEST_F(WorkgroupTest, SeedDecidesTheOrderOfAtomics) {
  EXPECT_EQ(outcomes(R"(
    %old = atomicrmw add ptr addrspace(1) @flag, i32 1 monotonic
    %turn = lshr i32 %old, 6
    %byte = trunc i32 %turn to i8
    store i8 %byte, ptr addrspace(1) %own)"),
            "012, 021, 102, 120, 201, 210");
}

TEST_F(WorkgroupTest, BarrierDoesNotWaitForAWaveThatEnded) {
  EXPECT_EQ(outcomes(R"(
          br i1 %first, label %exit, label %rest
    rest: call void @llvm.amdgcn.s.barrier()
          store i8 1, ptr addrspace(1) %own
          br label %exit
    exit:)"),
            "missed 011");
}

TEST_F(WorkgroupTest, GridRunsEachWorkItemOnce) {
  // The second work-group has a whole wave and 6 lanes.
  Grid.Items[0] = 192 + 70;
  EXPECT_EQ(run("atomicrmw add ptr addrspace(1) %own, i8 1 monotonic"), "128"
                                                                        "70"
                                                                        "64");
}

TEST_F(WorkgroupTest, BufferOfALaunchHasAnEnd) {
  Grid = {{256, 1, 1}, {256, 1, 1}};
  EXPECT_EQ(run("store i8 1, ptr addrspace(1) %own"),
            "an access is outside every object");
}

} // namespace
