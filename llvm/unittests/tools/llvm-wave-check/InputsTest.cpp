//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "AddressMap.h"
#include "ParsedModule.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace llvm::wavecheck;

static Expected<InputSpace> spaceOf(const ParsedModule &M) {
  return InputSpace::create(M.function(), WaveTarget(), std::nullopt);
}

/// In how many of the first 60 runs \p Holds is true.
static unsigned countRuns(const ParsedModule &M,
                          function_ref<bool(Inputs &)> Holds) {
  InputSpace Space = cantFail(spaceOf(M));
  unsigned Count = 0;
  for (unsigned Seed = 0; Seed != 60; ++Seed) {
    Inputs In(Space, Seed);
    Count += Holds(In);
  }
  return Count;
}

static bool varies(const Inputs &In, unsigned Argument) {
  return In.Arguments[Argument].findDisagreement(In.Place.Lanes, 0).has_value();
}

namespace {

TEST(InputsTest, SeedDecidesEverything) {
  ParsedModule M("define void @f(i32 %x) { ret void }");
  InputSpace Space = cantFail(spaceOf(M));
  auto Sample = [&](uint64_t Seed) {
    Inputs In(Space, Seed);
    return std::tuple(
        In.Place.Lanes.bits(), In.Place.Index,
        In.Arguments[0][In.Place.Lanes.front()][0].Bits.getZExtValue(),
        In.initialByte(regionStart(FirstBufferRegion)));
  };
  EXPECT_EQ(Sample(5), Sample(5));
  EXPECT_NE(Sample(5), Sample(11));
}

TEST(InputsTest, OnlyVectorArgumentsVary) {
  ParsedModule M("define void @f(i32 %v, i32 inreg %s) { ret void }");
  EXPECT_GT(countRuns(M, [](Inputs &In) { return varies(In, 0); }), 30u);
  EXPECT_GT(countRuns(M, [](Inputs &In) { return !varies(In, 0); }), 0u);
  EXPECT_EQ(countRuns(M, [](Inputs &In) { return varies(In, 1); }), 0u);
}

TEST(InputsTest, RareConstantIsHitAndMissedInOneWave) {
  ParsedModule M(R"(define i1 @f(i32 %x) {
    %c = icmp eq i32 %x, 123456789
    ret i1 %c
  })");
  auto Splits = [](Inputs &In) {
    std::set<bool> Ways;
    for (unsigned Lane : In.Place.Lanes)
      Ways.insert(In.Arguments[0][Lane][0].Bits == 123456789);
    return Ways.size() == 2;
  };
  EXPECT_GT(countRuns(M, Splits), 5u);
}

TEST(InputsTest, SomeWideIntegersAreAddresses) {
  ParsedModule M("define void @f(i64 inreg %x) { ret void }");
  auto IsAddress = [](Inputs &In) {
    uint64_t X = In.Arguments[0][In.Place.Lanes.front()][0].Bits.getZExtValue();
    return regionOf(X) >= FirstBufferRegion && regionOf(X) < NumRegions &&
           X % regionStart(1) == regionStart(1) / 2;
  };
  EXPECT_GT(countRuns(M, IsAddress), 0u);
}

TEST(InputsTest, ArgumentStaysInItsRange) {
  ParsedModule M("define void @f(i32 inreg range(i32 70, 75) %x) { ret void }");
  auto InRange = [](Inputs &In) {
    return (In.Arguments[0][In.Place.Lanes.front()][0].Bits - 70).ult(5);
  };
  EXPECT_EQ(countRuns(M, InRange), 60u);
}

TEST(InputsTest, KernelStartsWithAllItsWorkItems) {
  ParsedModule M(R"(
    define amdgpu_kernel void @f() "amdgpu-flat-work-group-size"="100,100"
        "uniform-work-group-size" !reqd_work_group_size !0 { ret void }
    !0 = !{i32 50, i32 2, i32 1})");
  auto IsFirst = [](Inputs &In) {
    return In.Place.Lanes.bits() == UINT64_MAX &&
           In.Place.workItemId(63, 64)[0] == 13 &&
           In.Place.workItemId(63, 64)[1] == 1;
  };
  auto IsLast = [](Inputs &In) {
    return In.Place.Lanes.bits() == 0xFFFFFFFFF &&
           In.Place.workItemId(0, 64)[0] == 14;
  };
  unsigned First = countRuns(M, IsFirst), Last = countRuns(M, IsLast);
  EXPECT_GT(First, 0u);
  EXPECT_GT(Last, 0u);
  EXPECT_EQ(First + Last, 60u);
}

TEST(InputsTest, FunctionMayStartWithoutLaneZero) {
  ParsedModule M("define void @f() { ret void }");
  EXPECT_GT(countRuns(M, [](Inputs &In) { return In.Place.Lanes.front(); }),
            5u);
  EXPECT_EQ(countRuns(M, [](Inputs &In) { return In.Place.Lanes.empty(); }),
            0u);
}

TEST(InputsTest, KernelArgumentsAreAlsoInMemory) {
  ParsedModule M("define amdgpu_kernel void @f(i8 %a, i32 %b) { ret void }");
  auto Agrees = [](Inputs &In) {
    return In.Arguments[1][0][0].Bits.trunc(8) ==
           In.initialByte(regionStart(KernargRegion) + 4);
  };
  EXPECT_EQ(countRuns(M, Agrees), 60u);
}

TEST(InputsTest, OnlyAKernelRunsAsAWholeGroup) {
  ParsedModule Kernel("define amdgpu_kernel void @f() { ret void }");
  ParsedModule Callee("define void @f() { ret void }");
  InputSpace Space = cantFail(spaceOf(Kernel));
  EXPECT_EQ(Inputs(Space, 0).Scope, Extent::Group);
  EXPECT_EQ(Inputs(Space, 0, /*OneWave=*/true).Scope, Extent::Wave);
  EXPECT_EQ(Inputs(cantFail(spaceOf(Callee)), 0).Scope, Extent::Wave);
}

TEST(InputsTest, LastGroupHasWhatIsLeft) {
  Geometry Grid = {{128, 2, 1}, {200, 5, 1}};
  EXPECT_EQ(Grid.numGroups(), (Dim3{2, 3, 1}));
  EXPECT_EQ(Grid.sizeOfGroup({0, 2, 0}), (Dim3{128, 1, 1}));
  WavePlace Last = WavePlace::whole(Grid, {1, 0, 0}, 2, 64);
  EXPECT_EQ(Last.Lanes.bits(), 0xFFFFu);
  EXPECT_EQ(Last.workItemId(0, 64), (Dim3{56, 1, 0}));
}

TEST(InputsTest, SomeRunsSuitALibrarysKernel) {
  ParsedModule M(
      "define amdgpu_kernel void @f(i32 %a, i64 %b, ptr %p) { ret void }");
  auto SizesAgree = [](Inputs &In) {
    uint64_t A = In.Arguments[0][0][0].Bits.getZExtValue();
    return A >= 32 && In.Arguments[1][0][0].Bits == A;
  };
  auto OffsetsAscend = [](Inputs &In) {
    for (unsigned I = 0; I != 20; ++I)
      if (In.initialByte(bufferAddress(2) + 4 * I) >=
          In.initialByte(bufferAddress(2) + 4 * I + 4))
        return false;
    return true;
  };
  EXPECT_GT(countRuns(M, SizesAgree), 2u);
  EXPECT_GT(countRuns(M, OffsetsAscend), 2u);
}

TEST(InputsTest, RefusesImpossibleWorkGroup) {
  ParsedModule M(R"(
    define amdgpu_kernel void @f() "amdgpu-flat-work-group-size"="1,64" {
      ret void
    })");
  Expected<InputSpace> Space =
      InputSpace::create(M.function(), WaveTarget(), Dim3{128, 1, 1});
  EXPECT_EQ(toString(Space.takeError()),
            "a work-group of 128x1x1 does not have 1 to 64 work-items");
}

TEST(InputsTest, RefusesArgumentsBeyondTheMemoryLimit) {
  std::string Parameters = "i32";
  for (unsigned I = 0; I != 40; ++I)
    Parameters += ", <1024 x i1024>";
  ParsedModule M("define void @f(" + Parameters + ") { ret void }");
  EXPECT_EQ(toString(spaceOf(M).takeError()),
            "unsupported arguments of more than 256 MiB");
}

} // namespace
