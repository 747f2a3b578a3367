//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RaceDetector.h"
#include "AddressMap.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct RaceDetectorTest : testing::Test {
  RaceDetector Races;
  uint64_t Data = bufferAddress(0), Flag = bufferAddress(1);
  AccessKind Kind = AccessKind::Plain;

  /// The worst conflict of an access to Data.
  Conflict access(unsigned Wave, bool IsStore, unsigned Lane = 0,
                  unsigned Offset = 0, unsigned Size = 4) {
    Races.switchTo(Wave);
    auto [Load, Store] =
        Races.record({Data + Offset, Size, Lane, Kind, IsStore});
    return std::max(Load, Store);
  }
  Conflict load(unsigned Wave) { return access(Wave, false); }
  Conflict store(unsigned Wave) { return access(Wave, true); }
  void send(unsigned Wave) {
    Races.switchTo(Wave);
    Races.release();
    Races.publish(Flag);
  }
  void receive(unsigned Wave) {
    Races.switchTo(Wave);
    Races.observe(Flag);
    Races.acquire();
  }
};

TEST_F(RaceDetectorTest, LoadsDoNotConflictButAStoreDoesWithEach) {
  EXPECT_EQ(load(0), Conflict::None);
  EXPECT_EQ(load(1), Conflict::None);
  send(1);
  receive(2);
  EXPECT_EQ(store(2), Conflict::Waves);
}

TEST_F(RaceDetectorTest, BytesOfAWordAreApart) {
  EXPECT_EQ(access(0, true, 0, 0, 2), Conflict::None);
  EXPECT_EQ(access(1, true, 0, 2, 2), Conflict::None);
  EXPECT_EQ(access(1, false, 0, 1, 1), Conflict::Waves);
}

TEST_F(RaceDetectorTest, LanesConflictUntilTheyAreOrdered) {
  store(0);
  EXPECT_EQ(access(0, false, /*Lane=*/0), Conflict::None);
  EXPECT_EQ(access(0, false, /*Lane=*/1), Conflict::Lanes);
  Races.orderLanes();
  EXPECT_EQ(access(0, false, /*Lane=*/1), Conflict::None);
  EXPECT_EQ(load(1), Conflict::Waves);
}

TEST_F(RaceDetectorTest, BarrierOrdersOnlyWhatCameBeforeIt) {
  store(0);
  Races.arrive(1);
  access(0, true, 0, /*Offset=*/4);
  Races.switchTo(1);
  Races.depart(1);
  EXPECT_EQ(load(1), Conflict::None);
  EXPECT_EQ(access(1, false, 0, /*Offset=*/4), Conflict::Waves);
}

TEST_F(RaceDetectorTest, MessageNeedsBothAReleaseAndAnAcquire) {
  store(0);
  Races.publish(Flag);
  receive(1);
  EXPECT_EQ(load(1), Conflict::Waves);
  send(0);
  Races.switchTo(2);
  Races.observe(Flag);
  EXPECT_EQ(load(2), Conflict::Waves);
  receive(3);
  EXPECT_EQ(load(3), Conflict::None);
}

TEST_F(RaceDetectorTest, AtomicsRaceOnlyWithPlainAccesses) {
  Kind = AccessKind::Atomic;
  store(0);
  EXPECT_EQ(store(1), Conflict::Atomics);
  Kind = AccessKind::Plain;
  EXPECT_EQ(load(1), Conflict::Waves);
}

TEST_F(RaceDetectorTest, GroupsRaceUnlessOneAcquiresFromTheOther) {
  store(0);
  send(0);
  Races.startGroup();
  EXPECT_EQ(load(0), Conflict::Waves);
  receive(1);
  EXPECT_EQ(load(1), Conflict::None);
}

} // namespace
