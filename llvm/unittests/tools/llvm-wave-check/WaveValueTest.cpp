//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WaveValue.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/LLVMContext.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

struct WaveValueTest : testing::Test {
  LLVMContext Context;
  DataLayout DL;
  Type *I8 = Type::getInt8Ty(Context), *I32 = Type::getInt32Ty(Context);
};

TEST_F(WaveValueTest, LanesComeInAscendingOrder) {
  LaneSet Lanes;
  for (unsigned Lane : {63, 0, 32, 5})
    Lanes.insert(Lane);
  std::vector<unsigned> Seen;
  for (unsigned Lane : Lanes.without(LaneSet(1 << 5)))
    Seen.push_back(Lane);
  EXPECT_EQ(Seen, (std::vector<unsigned>{0, 32, 63}));
}

TEST_F(WaveValueTest, FlattenSkipsPadding) {
  FieldList Fields = *flatten(StructType::get(I8, ArrayType::get(I32, 2)), DL);
  ASSERT_EQ(Fields.size(), 3u);
  EXPECT_EQ(Fields[0].Width, 8u);
  EXPECT_EQ(Fields[1].BitOffset, 32u);
  EXPECT_EQ(Fields[2].BitOffset, 64u);
}

TEST_F(WaveValueTest, FlattenRefusesWhatHasNoBound) {
  EXPECT_FALSE(flatten(ScalableVectorType::get(I32, 2), DL));
  EXPECT_FALSE(flatten(ArrayType::get(I8, uint64_t(1) << 40), DL));
  EXPECT_FALSE(flatten(Type::getIntNTy(Context, 1 << 20), DL));
  Type *Empty = ArrayType::get(StructType::get(Context), uint64_t(1) << 40);
  EXPECT_TRUE(flatten(Empty, DL)->empty());
}

TEST_F(WaveValueTest, BytesIncludeTheWordsOfWideScalars) {
  EXPECT_EQ(WaveValue().bytesPerLane(), 0u);
  EXPECT_EQ(WaveValue(*flatten(I32, DL)).bytesPerLane(), sizeof(Scalar));
  Type *Wide = Type::getIntNTy(Context, 1024);
  EXPECT_EQ(WaveValue(*flatten(Wide, DL)).bytesPerLane(), sizeof(Scalar) + 128);
}

TEST_F(WaveValueTest, LanesShareACopyOnlyWhileTheyAgree) {
  WaveValue Value(Scalar(APInt(32, 1)));
  Value.separate(MaxLanes, LaneSet(0b111));
  Value[1][0] = Value[2][0] = APInt(32, 2);
  Value.shareIfAlike(LaneSet(0b011));
  EXPECT_FALSE(Value.isShared());
  Value.shareIfAlike(LaneSet(0b110));
  EXPECT_TRUE(Value.isShared());
  Value.separate(MaxLanes, LaneSet(0b1000));
  EXPECT_EQ(Value[3][0].Bits, 2u);
}

TEST_F(WaveValueTest, RepackSpreadsPoisonOnlyWhereBitsGo) {
  Scalar From[] = {APInt(8, 1), APInt(8, 2), Scalar::poison(8), APInt(8, 4)};
  Scalar To[] = {APInt(16, 0), APInt(16, 0)};
  repack(From, To);
  Type *Ty = FixedVectorType::get(Type::getInt16Ty(Context), 2);
  EXPECT_EQ(formatValue(To, *flatten(Ty, DL)), "<513, poison>");
}

TEST_F(WaveValueTest, RepackGivesUndefOnlyIfEveryBitIs) {
  Scalar From[] = {Scalar::undef(8), Scalar::undef(8), Scalar::undef(8),
                   APInt(8, 4)};
  Scalar To[] = {APInt(16, 0), APInt(16, 0)};
  repack(From, To);
  EXPECT_EQ(To[0].State, Trust::Undef);
  EXPECT_EQ(To[1].State, Trust::Arbitrary);
}

TEST_F(WaveValueTest, OnlyConcreteBitsDisagree) {
  WaveValue Value(*flatten(I32, DL));
  Value.separate(MaxLanes, LaneSet());
  Value[1][0] = APInt(32, 7);
  Value[2][0] = Scalar::arbitrary(32);
  Value[3][0] = APInt(32, 7);
  Value[4][0] = {APInt(32, 8), Trust::Unstable};
  EXPECT_FALSE(Value.findDisagreement(LaneSet(0b01111), 0));
  EXPECT_EQ(Value.findDisagreement(LaneSet(0b11111), 0), std::pair(1u, 4u));
}

} // namespace
