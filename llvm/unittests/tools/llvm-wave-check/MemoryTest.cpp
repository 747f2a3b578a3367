//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include "AddressMap.h"
#include "Inputs.h"
#include "ParsedModule.h"
#include "Stack.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct WaveMemoryTest : testing::Test {
  ParsedModule M{"define void @f() { ret void }"};
  InputSpace Space =
      cantFail(InputSpace::create(M.function(), WaveTarget(), std::nullopt));
  Inputs In{Space, /*Seed=*/5};
  RunStatus Status{{/*MaxSteps=*/100}};
  Memory Mem{In, Status};
  Stack Private{MaxLanes, Status};
  uint64_t Buffer = regionStart(FirstBufferRegion);

  WaveMemoryTest() {
    Private.push(LaneSet(UINT64_MAX));
    Mem.startGroup();
    Mem.switchTo(0, Private);
  }
  uint64_t allocate(Region Where) {
    return Where == PrivateRegion
               ? Private.allocate(8, Align(4))
               : Mem.allocate(Where, 8, Align(4), Memory::Contents::Unknown);
  }
  Scalar load(uint64_t Address, unsigned Lane) {
    return Mem.load({Address, Lane}, nullptr, 32);
  }
  void store(uint64_t Address, unsigned Lane, uint32_t Value) {
    Mem.store({Address, Lane}, APInt(32, Value));
  }
};

TEST_F(WaveMemoryTest, PrivateMemoryIsPerLane) {
  uint64_t Slot = allocate(PrivateRegion);
  store(Slot, 0, 10);
  store(Slot, 63, 11);
  EXPECT_EQ(load(Slot, 0).Bits, 10u);
  EXPECT_EQ(load(Slot, 63).Bits, 11u);
  EXPECT_EQ(load(Slot, 1).State, Trust::Undef);
  Private.forget(Slot, LaneSet(1));
  EXPECT_EQ(load(Slot, 0).State, Trust::Undef);
  EXPECT_EQ(load(Slot, 63).State, Trust::Exact);
}

TEST_F(WaveMemoryTest, OneLaneStandsForAllUntilTheyStoreApart) {
  uint64_t Slot = allocate(PrivateRegion);
  EXPECT_TRUE(Mem.storesAlike(Slot, LaneSet(UINT64_MAX)));
  EXPECT_FALSE(Mem.storesAlike(Slot, LaneSet(UINT32_MAX)));
  store(Slot, Memory::AllLanes, 10);
  EXPECT_TRUE(Mem.loadsAlike(Slot));
  store(Slot + 4, 5, 11);
  EXPECT_FALSE(Mem.loadsAlike(Slot));
  EXPECT_EQ(load(Slot, 63).Bits, 10u);
  EXPECT_EQ(load(Slot + 4, 63).State, Trust::Undef);
}

TEST_F(WaveMemoryTest, EachGroupHasItsOwnLocalMemory) {
  uint64_t Slot = allocate(LocalRegion);
  store(Slot, 0, 10);
  Mem.startGroup();
  EXPECT_EQ(load(Slot, 0).State, Trust::Arbitrary);
  EXPECT_FALSE(Status.stopped());
}

TEST_F(WaveMemoryTest, WavesMayStoreOneValueButNotTwo) {
  store(Buffer, 0, 1);
  Mem.switchTo(1, Private);
  store(Buffer, 0, 1);
  EXPECT_EQ(load(Buffer, 0).State, Trust::Exact);
  EXPECT_FALSE(Status.stopped());
  store(Buffer, 0, 2);
  EXPECT_EQ(Status.Reason, "a store races with another wave's store");
}

TEST_F(WaveMemoryTest, OnlyATransformMayAddARacingLoad) {
  store(Buffer, 0, 1);
  Mem.switchTo(1, Private);
  Status.Options.AllowsRacingLoads = true;
  EXPECT_EQ(load(Buffer, 0).State, Trust::Unstable);
  EXPECT_FALSE(Status.stopped());
  Status.Options.AllowsRacingLoads = false;
  load(Buffer, 0);
  EXPECT_EQ(Status.Reason, "a load races with another wave's store");
}

TEST_F(WaveMemoryTest, SharedValueIsStableOnlyAfterSynchronization) {
  uint64_t Slot = allocate(LocalRegion);
  store(Slot, 0, 10);
  EXPECT_EQ(load(Slot, 1).Bits, 10u);
  EXPECT_EQ(load(Slot, 1).State, Trust::Unstable);
  Mem.races().orderLanes();
  EXPECT_EQ(load(Slot, 1).State, Trust::Exact);
}

TEST_F(WaveMemoryTest, StoresRaceOnlyIfTheyDiffer) {
  store(Buffer, 0, 1);
  store(Buffer, 1, 1);
  EXPECT_EQ(Mem.outputByte(Buffer).State, Trust::Exact);
  store(Buffer, 2, 2);
  EXPECT_EQ(Mem.outputByte(Buffer).State, Trust::Unstable);
}

TEST_F(WaveMemoryTest, StoreOverAnotherLanesLoadIsNotRepeatable) {
  load(Buffer, 0);
  store(Buffer, 0, 1);
  EXPECT_TRUE(Status.Repeatable);
  store(Buffer, 1, 1);
  EXPECT_FALSE(Status.Repeatable);
}

TEST_F(WaveMemoryTest, DataIsNoMoreReliableThanItsAddress) {
  EXPECT_EQ(Mem.load({Buffer, 0, Trust::Frozen}, nullptr, 32).State,
            Trust::Arbitrary);
  Mem.store({Buffer, 0, Trust::Arbitrary}, APInt(32, 1));
  EXPECT_EQ(load(Buffer, 0).State, Trust::Arbitrary);
}

TEST_F(WaveMemoryTest, HoleCoversOnlyItsBytes) {
  uint64_t Table =
      Mem.allocate(InternalRegion, 12, Align(4), Memory::Contents::Zero);
  Mem.addHole(Table + 4, 4, Trust::Undef);
  EXPECT_EQ(load(Table, 0).State, Trust::Exact);
  EXPECT_EQ(load(Table + 2, 0).State, Trust::Arbitrary);
  EXPECT_EQ(load(Table + 4, 0).State, Trust::Undef);
  EXPECT_EQ(load(Table + 8, 0).State, Trust::Exact);
}

TEST_F(WaveMemoryTest, CopiedAddressIsExactOnlyAsAPointer) {
  Type *Pointer = PointerType::getUnqual(M.function().getContext());
  uint64_t Slot = allocate(PrivateRegion);
  Mem.store({Slot, 0}, APInt(64, Slot), Pointer);
  Mem.copy({Buffer, 0}, {Slot, 0}, 8);
  EXPECT_EQ(Mem.load({Buffer, 0}, Pointer, 64).State, Trust::Exact);
  EXPECT_EQ(load(Buffer, 0).State, Trust::Unstable);
  EXPECT_EQ(Mem.outputByte(Buffer).State, Trust::Unstable);
}

TEST_F(WaveMemoryTest, OrderIsFixedOnlyWithinAnObject) {
  uint64_t A = allocate(LocalRegion), B = allocate(LocalRegion);
  EXPECT_TRUE(Mem.isOrderFixed(A, A + 8, /*OnlyEquality=*/false));
  EXPECT_FALSE(Mem.isOrderFixed(A, B, /*OnlyEquality=*/false));
  EXPECT_TRUE(Mem.isOrderFixed(A, B, /*OnlyEquality=*/true));
  EXPECT_FALSE(Mem.isOrderFixed(A + 8, B, /*OnlyEquality=*/true));
}

TEST_F(WaveMemoryTest, OverrunIsUndefined) {
  uint64_t Slot = allocate(PrivateRegion);
  load(Slot + 4, 0);
  EXPECT_FALSE(Status.stopped());
  load(Slot + 5, 0);
  EXPECT_EQ(Status.Result, Outcome::Undefined);
}

TEST_F(WaveMemoryTest, PoppedObjectIsGone) {
  uint64_t Slot = allocate(PrivateRegion);
  Private.pop();
  store(Slot, 0, 1);
  EXPECT_EQ(Status.Reason, "an access is outside every object");
}

TEST_F(WaveMemoryTest, KernelArgumentsAreConstant) {
  store(regionStart(KernargRegion), 0, 1);
  EXPECT_EQ(Status.Reason, "a store to constant memory");
}

TEST_F(WaveMemoryTest, HugeObjectIsOverTheLimit) {
  Private.allocate(UINT64_MAX, Align(4));
  EXPECT_EQ(Status.Result, Outcome::OverLimit);
}

TEST_F(WaveMemoryTest, OutputIsWhatTheCallerCanSee) {
  store(allocate(PrivateRegion), 0, 1);
  store(allocate(LocalRegion), 0, 1);
  load(Buffer, 0);
  Mem.store({Buffer + 9, 0}, APInt(8, 1));
  SmallVector<uint64_t> Keys;
  Mem.listOutput(Keys);
  EXPECT_EQ(Keys, SmallVector<uint64_t>{Buffer + 8});
}

} // namespace
