//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUUnitTests.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

class MachineUniformityTest : public AMDGPUCodeGenTestBase {
protected:
  void SetUp() override {
    setUpImpl("amdgcn-amd-amdhsa", "gfx1100", "");
    ASSERT_TRUE(parseMIR(R"MIR(
name: f
body: |
  bb.0:
    %0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
    %1:_(s32) = G_CONSTANT i32 4
    %2:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %0, %1
    %3:_(s32) = G_ADD %0, %1
    %4:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %0, %3
    S_ENDPGM 0
...
)MIR"));
  }
};

TEST_F(MachineUniformityTest, RuleNumbersArgumentsAsInIR) {
  MachineFunction &MF = getMF("f");
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  const MachineInstr &Shuffle =
      *MF.getRegInfo().getVRegDef(Register::index2VirtReg(2));
  ASSERT_EQ(TII.getValueUniformity(Shuffle), ValueUniformity::Custom);

  EXPECT_FALSE(TII.isUniform(Shuffle, SmallBitVector(2)));
  EXPECT_TRUE(TII.isUniform(Shuffle, SmallBitVector(2).set(0)));
  EXPECT_TRUE(TII.isUniform(Shuffle, SmallBitVector(2).set(1)));
}

TEST_F(MachineUniformityTest, RuleIsAskedAgain) {
  MachineFunction &MF = getMF("f");
  MachineDominatorTree DT(MF);
  MachineCycleInfo CI;
  CI.compute(MF);
  MachineUniformityInfo UI =
      computeMachineUniformityInfo(MF, CI, DT, /*HasBranchDivergence=*/true);

  EXPECT_TRUE(UI.isUniformAtDef(Register::index2VirtReg(2)));
  // Its value turns divergent before its index does.
  EXPECT_TRUE(UI.isDivergentAtDef(Register::index2VirtReg(4)));
}

} // namespace
