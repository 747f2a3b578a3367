//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Wave.h"
#include "Inputs.h"
#include "Machine.h"
#include "Observer.h"
#include "ParsedModule.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

namespace {

TEST(WaveTest, CanPauseInsideACall) {
  ParsedModule Code(R"(
    define i32 @f() {
      %r = call i32 @g()
      ret i32 %r
    }
    define i32 @g() {
      call void @llvm.amdgcn.s.barrier()
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      ret i32 %id
    })");
  InputSpace Space =
      cantFail(InputSpace::create(Code.function(), WaveTarget(), std::nullopt));
  Inputs In(Space, /*Seed=*/0);
  RoutineCache Routines;
  Observer Nobody;
  Machine M(Code.function(), In, Routines, Nobody, {/*MaxSteps=*/100});
  Geometry Grid = {{128, 1, 1}, {128, 1, 1}};
  Wave First(M, WavePlace::whole(Grid, {0, 0, 0}, 0, 64));
  Wave Second(M, WavePlace::whole(Grid, {0, 0, 0}, 1, 64));

  auto TakeTurn = [&](Wave &W) {
    M.Mem.switchTo(W.State.Place.Index, W.Private);
    W.State.Yields = false;
    while (!W.State.Yields && !W.hasEnded() && !M.Status.stopped())
      W.step();
    return W.hasEnded();
  };
  EXPECT_FALSE(TakeTurn(First));
  EXPECT_FALSE(TakeTurn(Second));
  EXPECT_EQ(First.State.Awaited, 1u);
  ASSERT_TRUE(TakeTurn(First));
  ASSERT_TRUE(TakeTurn(Second));
  EXPECT_EQ(First.Returned.Value[5][0].Bits, 5u);
  EXPECT_EQ(Second.Returned.Value[5][0].Bits, 69u);
}

} // namespace
