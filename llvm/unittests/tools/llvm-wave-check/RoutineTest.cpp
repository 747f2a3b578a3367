//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Routine.h"
#include "Frame.h"
#include "ParsedModule.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

TEST(WaveRoutineTest, OnlyDeadTemporariesGiveUpTheirRegisters) {
  ParsedModule M(R"(define i32 @f(i32 %x) {
    entry: %a = add i32 %x, 1
           %b = add i32 %a, 1
           %c = add i32 %b, 1
           %kept = add i32 %c, 1
           br label %exit
    exit:  %d = add i32 %kept, 1
           ret i32 %d
  })");
  Routine R = cantFail(Routine::create(M.function()));
  std::vector<unsigned> Numbers;
  for (const Routine::Step &S : R.Steps)
    if (!S.Inst->isTerminator())
      Numbers.push_back(S.Register);
  EXPECT_EQ(Numbers, (std::vector<unsigned>{1, 2, 1, 3, 1}));
  EXPECT_EQ(R.Steps[1].Operands[0].Register, 1u);
  EXPECT_EQ(R.Steps[1].Operands[1].Register, Routine::NoRegister);
}

TEST(WaveRoutineTest, TargetsIntrinsicIsNotPure) {
  ParsedModule M(R"(define void @f() {
    call i32 @llvm.ctpop(i32 1)
    call i32 @llvm.amdgcn.workitem.id.x()
    ret void
  })");
  Routine R = cantFail(Routine::create(M.function()));
  EXPECT_TRUE(R.Steps[0].IsPure);
  EXPECT_FALSE(R.Steps[1].IsPure);
}

TEST(WaveRoutineTest, RegisterKeepsTheValueOfALaneThatWaits) {
  WaveValue One(Scalar(APInt(8, 1))), Two(Scalar(APInt(8, 2)));
  Register R = {One, LaneSet(0b11), /*IsReady=*/true};
  R.assign(Two, LaneSet(0b01), MaxLanes);
  EXPECT_EQ(R.Value[0][0].Bits, 2u);
  EXPECT_EQ(R.Value[1][0].Bits, 1u);
  R.assign(One, LaneSet(0b11), MaxLanes);
  EXPECT_TRUE(R.Value.isShared());
}

} // namespace
