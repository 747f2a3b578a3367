//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../lib/Transforms/Vectorize/LoopVectorizationPlanner.h"
#include "../lib/Transforms/Vectorize/VPlan.h"
#include "../lib/Transforms/Vectorize/VPlanUtils.h"
#include "../lib/Transforms/Vectorize/VPlanVerifier.h"
#include "VPlanTestBase.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

/// A plan for VF 4, with a builder at the end of its one block.
class VPSingleScalarTest : public VPlanTestBase {
protected:
  VPlan &Plan = getPlan();
  Type *I32 = Type::getInt32Ty(C);
  VPValue *One = Plan.getConstantInt(32, 1);
  VPBuilder Builder{Plan.getEntry()};

  /// A value whose lanes differ.
  VPValue *Lanes = Builder.createNaryOp(VPInstruction::StepVector, {}, I32);

  VPSingleScalarTest() {
    Plan.addVF(ElementCount::getFixed(4));
    VPBlockUtils::connectBlocks(Plan.getEntry(), Plan.getScalarHeader());
  }

  VPInstruction *createAdd(VPValue *Op, bool SingleScalar) {
    VPInstruction *Add = Builder.createNaryOp(Instruction::Add, {Op, One});
    Add->setSingleScalar(SingleScalar);
    return Add;
  }

  VPInstruction *useAllLanes(VPValue *V) {
    return Builder.createNaryOp(VPInstruction::Reverse, V);
  }

  void expectRejected(StringRef Message, bool VerifyLate = false) {
#if GTEST_HAS_STREAM_REDIRECTION
    testing::internal::CaptureStderr();
#endif
    EXPECT_FALSE(verifyVPlanIsValid(Plan, VerifyLate));
#if GTEST_HAS_STREAM_REDIRECTION
    std::string Errors = testing::internal::GetCapturedStderr();
    EXPECT_EQ(Message, StringRef(Errors).split('\n').first);
#endif
  }
};

TEST_F(VPSingleScalarTest, SetForOpcodesWithoutVectorForm) {
  EXPECT_TRUE(Builder.createNaryOp(VPInstruction::ExtractLastLane, Lanes)
                  ->isSingleScalar());
  EXPECT_TRUE(
      Builder.createScalarCast(Instruction::ZExt, One, Type::getInt64Ty(C), {})
          ->isSingleScalar());
  EXPECT_TRUE(Builder.createScalarPhi({One}, {})->isSingleScalar());
  EXPECT_FALSE(
      Builder.createNaryOp(Instruction::Add, {One, One})->isSingleScalar());
  EXPECT_FALSE(
      Builder.createNaryOp(VPInstruction::Broadcast, One)->isSingleScalar());
}

TEST_F(VPSingleScalarTest, KeptByClone) {
  for (bool SingleScalar : {false, true}) {
    std::unique_ptr<VPInstruction> Clone(createAdd(One, SingleScalar)->clone());
    EXPECT_EQ(SingleScalar, Clone->isSingleScalar());
  }
}

TEST_F(VPSingleScalarTest, UsesFirstLaneOfOperands) {
  for (bool SingleScalar : {false, true}) {
    VPInstruction *Add = createAdd(One, SingleScalar);
    useAllLanes(Add);
    EXPECT_EQ(SingleScalar, Add->usesFirstLaneOnly(One));
  }
}

TEST_F(VPSingleScalarTest, CSETellsScalarFromWide) {
  VPInstruction *Scalar = createAdd(One, /*SingleScalar=*/true);
  VPInstruction *Wide = createAdd(One, /*SingleScalar=*/false);
  VPInstruction *WideUser = useAllLanes(Wide);
  VPInstruction *TwinUser = useAllLanes(createAdd(One, /*SingleScalar=*/true));
  VPlanTransforms::cse(Plan);
  EXPECT_EQ(Wide, WideUser->getOperand(0));
  EXPECT_EQ(Scalar, TwinUser->getOperand(0));
}

TEST_F(VPSingleScalarTest, ConvertsWhenOnlyFirstLaneIsUsed) {
  VPInstruction *Inner = createAdd(Lanes, /*SingleScalar=*/false);
  VPInstruction *Outer = createAdd(Inner, /*SingleScalar=*/false);
  VPInstruction *Splat = Builder.createNaryOp(VPInstruction::Broadcast, Outer);
  VPlanTransforms::convertToSingleScalars(Plan);
  EXPECT_TRUE(Inner->isSingleScalar());
  EXPECT_TRUE(Outer->isSingleScalar());
  EXPECT_FALSE(Splat->isSingleScalar());
}

TEST_F(VPSingleScalarTest, StaysWideWhenOtherLanesAreUsed) {
  VPInstruction *Add = createAdd(Lanes, /*SingleScalar=*/false);
  Builder.createNaryOp(VPInstruction::Broadcast, Add);
  useAllLanes(Add);
  VPlanTransforms::convertToSingleScalars(Plan);
  EXPECT_FALSE(Add->isSingleScalar());
}

TEST_F(VPSingleScalarTest, VerifierAcceptsBothReasons) {
  useAllLanes(createAdd(One, /*SingleScalar=*/true));
  Builder.createNaryOp(VPInstruction::Broadcast,
                       createAdd(Lanes, /*SingleScalar=*/true));
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
}

TEST_F(VPSingleScalarTest, VerifierRejectsWideExtract) {
  Builder.createNaryOp(VPInstruction::ExtractLastLane, Lanes)
      ->setSingleScalar(false);
  expectRejected("Opcode without a vector form must be single-scalar");
}

TEST_F(VPSingleScalarTest, VerifierRejectsWideFNegLate) {
  Builder.createNaryOp(Instruction::FNeg, Plan.getOrAddLiveIn(ConstantFP::get(
                                              Type::getFloatTy(C), 1.0)));
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
  expectRejected("Opcode without a vector form must be single-scalar",
                 /*VerifyLate=*/true);
}

TEST_F(VPSingleScalarTest, VerifierRejectsScalarBroadcast) {
  Builder.createNaryOp(VPInstruction::Broadcast, One)->setSingleScalar(true);
  expectRejected("Opcode without a scalar form cannot be single-scalar");
}

TEST_F(VPSingleScalarTest, VerifierRejectsReplicateRegion) {
  VPBasicBlock *Body = Plan.createVPBasicBlock("body");
  VPRegionBlock *Replicator = Plan.createReplicateRegion(Body, Body);
  VPBasicBlock *Header = Plan.createVPBasicBlock("header");
  VPBasicBlock *Latch = Plan.createVPBasicBlock("latch");
  VPRegionBlock *Loop = Plan.createLoopRegion("loop", Header, Latch);
  Replicator->setParent(Loop);
  VPBlockUtils::connectBlocks(Header, Replicator);
  VPBlockUtils::connectBlocks(Replicator, Latch);
  VPBlockUtils::insertOnEdge(Plan.getEntry(), Plan.getScalarHeader(), Loop);
  Header->appendRecipe(
      new VPCanonicalIVPHIRecipe(Plan.getConstantInt(32, 0), {}));
  VPBuilder(Latch).createNaryOp(VPInstruction::BranchOnCond, Plan.getTrue());
  ASSERT_TRUE(verifyVPlanIsValid(Plan));

  Builder.setInsertPoint(Body);
  createAdd(One, /*SingleScalar=*/true);
  expectRejected("Single scalar cannot be in a replicate region");
}

TEST_F(VPSingleScalarTest, VerifierRejectsNewWideUser) {
  VPInstruction *Add = createAdd(Lanes, /*SingleScalar=*/true);
  ASSERT_TRUE(verifyVPlanIsValid(Plan));
  useAllLanes(Add);
  expectRejected(
      "Single scalar is used for lanes in which its operands differ");
}

TEST_F(VPSingleScalarTest, VerifierRejectsNewOperand) {
  VPInstruction *Inner = createAdd(One, /*SingleScalar=*/true);
  useAllLanes(createAdd(Inner, /*SingleScalar=*/true));
  ASSERT_TRUE(verifyVPlanIsValid(Plan));
  Inner->setOperand(0, Lanes);
  expectRejected(
      "Single scalar is used for lanes in which its operands differ");
}

#if GTEST_HAS_DEATH_TEST
TEST_F(VPSingleScalarTest, VerifyEachStopsAtBrokenTransform) {
  useAllLanes(createAdd(Lanes, /*SingleScalar=*/false));
  auto *Break = +[](VPlan &Plan) {
    cast<VPInstruction>(*std::next(Plan.getEntry()->begin()))
        .setSingleScalar(true);
  };
  EXPECT_DEATH(
      {
        VerifyEachVPlan = true;
        VPlanTransforms::runPass(Break, Plan);
      },
      "broken VPlan found after a transform");
}
#endif

#if !defined(NDEBUG) || defined(LLVM_ENABLE_DUMP)
TEST_F(VPSingleScalarTest, Printed) {
  auto Print = [&](VPRecipeBase *R) {
    std::string Text;
    raw_string_ostream OS(Text);
    VPSlotTracker Tracker(&Plan);
    R->print(OS, "", Tracker);
    return StringRef(Text).split(' ').first.str();
  };
  EXPECT_EQ("EMIT-SCALAR", Print(createAdd(One, /*SingleScalar=*/true)));
  EXPECT_EQ("EMIT", Print(createAdd(One, /*SingleScalar=*/false)));
}
#endif

} // namespace
