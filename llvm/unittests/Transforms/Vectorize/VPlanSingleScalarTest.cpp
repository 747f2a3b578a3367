//===- llvm/unittests/Transforms/Vectorize/VPlanSingleScalarTest.cpp ------===//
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
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {
class VPSingleScalarTest : public VPlanTestBase {
protected:
  VPlan &Plan = getPlan();
  VPBuilder Builder{Plan.getEntry()};
  /// Builds the instructions of the original loop.
  IRBuilder<NoFolder> IRB{BasicBlock::Create(C, "loop", F)};
  Type *I32 = IRB.getInt32Ty();
  Type *I64 = IRB.getInt64Ty();
  VPValue *One = Plan.getConstantInt(32, 1);
  /// A value whose lanes differ.
  VPInstruction *Step =
      Builder.createNaryOp(VPInstruction::StepVector, {}, I32);

  VPSingleScalarTest() {
    VPBlockUtils::connectBlocks(Plan.getEntry(), Plan.getScalarHeader());
  }

  /// Adds a single scalar for the instruction \p V. Its operands are \p Ops, or
  /// else live-ins for the operands of \p V.
  VPSingleDefRecipe *narrow(Value *V, SmallVector<VPValue *> Ops = {},
                            VPValue *Mask = nullptr) {
    auto *I = cast<Instruction>(V);
    if (Ops.empty())
      for (Value *Op : I->operands())
        Ops.push_back(Plan.getOrAddLiveIn(Op));
    return Builder.insert(VPBuilder::createSingleScalarOp(
        I->getOpcode(), Ops, Mask, VPIRFlags(*I), VPIRMetadata(*I), {}, I));
  }

  static bool hasBit(const VPValue *V) {
    auto *VPI = dyn_cast<VPInstruction>(V);
    return VPI && VPI->isSingleScalar();
  }
};

TEST_F(VPSingleScalarTest, ImpliedByOpcode) {
  EXPECT_TRUE(hasBit(Builder.createVScale(I32)));
  EXPECT_TRUE(
      hasBit(Builder.createNaryOp(VPInstruction::ExtractLastLane, Step)));
  EXPECT_FALSE(hasBit(Builder.createNaryOp(VPInstruction::Broadcast, One)));
}

TEST_F(VPSingleScalarTest, EqualLanesDoNotImplyTheBit) {
  VPInstruction *Add = Builder.createAdd(One, One);
  EXPECT_TRUE(vputils::isUniformAcrossLanes(Add));
  EXPECT_FALSE(hasBit(Add));
}

TEST_F(VPSingleScalarTest, Casts) {
  Value *Ext = IRB.CreateSExt(IRB.getInt32(1), I64);
  VPSingleDefRecipe *Narrowed = narrow(Ext, {Step});
  EXPECT_TRUE(hasBit(Narrowed));
  EXPECT_EQ(Narrowed->getScalarType(), I64);
  EXPECT_TRUE(vputils::isUniformAcrossLanes(Narrowed));
  EXPECT_TRUE(
      hasBit(Builder.createScalarCast(Instruction::SExt, One, I64, {})));

  // This one has yet to be widened.
  VPInstruction *Initial = Builder.createNaryOp(
      Instruction::SExt, {Step}, cast<Instruction>(Ext), {}, {}, {}, "", I64);
  EXPECT_FALSE(hasBit(Initial));
  EXPECT_FALSE(vputils::isUniformAcrossLanes(Initial));

  EXPECT_TRUE(hasBit(Builder.insert(Narrowed->clone())));
  EXPECT_FALSE(hasBit(Builder.insert(Initial->clone())));
}

TEST_F(VPSingleScalarTest, ConvertsWhereOnlyTheFirstLaneIsUsed) {
  VPInstruction *Shared = Builder.createAdd(Step, One);
  VPInstruction *Inner = Builder.createSub(Shared, One);
  VPInstruction *Outer = Builder.createNot(Inner);
  VPInstruction *Splat = Builder.createNaryOp(VPInstruction::Broadcast, Outer);
  Builder.createNaryOp(VPInstruction::Reverse, Shared);
  EXPECT_FALSE(hasBit(Outer));

  VPlanTransforms::convertToSingleScalars(Plan);
  EXPECT_TRUE(hasBit(Inner));
  EXPECT_TRUE(hasBit(Outer));
  EXPECT_FALSE(hasBit(Shared));
  EXPECT_FALSE(hasBit(Splat));

  // The decision does not depend on the users any more.
  Builder.createNaryOp(VPInstruction::Reverse, Outer);
  EXPECT_TRUE(Outer->usesFirstLaneOnly(Inner));
}

TEST_F(VPSingleScalarTest, CSEKeepsAVectorWhoseLanesAreUsed) {
  VPInstruction *Scalar = Builder.createAdd(Step, One);
  VPlanTransforms::convertToSingleScalars(Plan);
  ASSERT_TRUE(hasBit(Scalar));
  VPInstruction *Vector = Builder.createAdd(Step, One);
  VPInstruction *AllLanes =
      Builder.createNaryOp(VPInstruction::Reverse, Vector);
  VPInstruction *FirstLane = Builder.createNaryOp(VPInstruction::Broadcast,
                                                  Builder.createAdd(Step, One));

  VPlanTransforms::cse(Plan);
  EXPECT_EQ(AllLanes->getOperand(0), Vector);
  EXPECT_EQ(FirstLane->getOperand(0), Scalar);
}

TEST_F(VPSingleScalarTest, BinaryOperators) {
  Value *Div = IRB.CreateExactUDiv(IRB.getInt32(8), IRB.getInt32(2));
  VPSingleDefRecipe *R = narrow(Div, {Step, One});
  ASSERT_TRUE(hasBit(R));
  EXPECT_EQ(vputils::getAnnotationSource(R), Div);
  EXPECT_TRUE(vputils::isNarrowedToSingleScalar(R));
  EXPECT_FALSE(vputils::isElementwise(R));
  Builder.createNaryOp(VPInstruction::Reverse, R);
  EXPECT_TRUE(R->usesFirstLaneOnly(Step));

  // The type follows operands that have been narrowed.
  VPValue *Byte = Plan.getConstantInt(8, 1);
  EXPECT_EQ(narrow(Div, {Byte, Byte})->getScalarType(), IRB.getInt8Ty());

  VPSingleDefRecipe *Masked = narrow(Div, {Step, One}, Plan.getTrue());
  EXPECT_TRUE(isa<VPReplicateRecipe>(Masked));
  EXPECT_TRUE(vputils::isNarrowedToSingleScalar(Masked));
}

TEST_F(VPSingleScalarTest, OnlyTheSameOperationPassesOnAnnotations) {
  VPInstruction *Introduced = Builder.createAdd(One, One);
  VPInstruction *ForOr = Builder.createAdd(One, One);
  ForOr->setUnderlyingValue(IRB.CreateOr(IRB.getInt32(1), IRB.getInt32(2)));
  VPlanTransforms::convertToSingleScalars(Plan);
  for (VPInstruction *Add : {Introduced, ForOr}) {
    EXPECT_TRUE(hasBit(Add));
    EXPECT_EQ(vputils::getAnnotationSource(Add), nullptr);
    EXPECT_FALSE(vputils::isNarrowedToSingleScalar(Add));
  }
}

TEST_F(VPSingleScalarTest, ComparesSelectsFNegAndFreeze) {
  Value *Int = IRB.getInt32(1);
  Value *FP = ConstantFP::get(IRB.getFloatTy(), 1.0);
  for (Value *V : {IRB.CreateICmpULT(Int, Int), IRB.CreateFCmpOLT(FP, FP),
                   IRB.CreateSelect(IRB.getTrue(), FP, FP), IRB.CreateFNeg(FP),
                   IRB.CreateFreeze(Int)}) {
    VPSingleDefRecipe *R = narrow(V);
    EXPECT_TRUE(hasBit(R));
    EXPECT_EQ(R->getScalarType(), V->getType());
    Builder.createNaryOp(VPInstruction::Reverse, R);
    EXPECT_TRUE(R->usesFirstLaneOnly(R->getOperand(0)));
  }

  Value *Pair = PoisonValue::get(StructType::get(I32, I32));
  EXPECT_TRUE(isa<VPReplicateRecipe>(narrow(IRB.CreateFreeze(Pair))));
}

TEST_F(VPSingleScalarTest, CSEComparesSameSign) {
  auto AddCompare = [&](bool SameSign) {
    Value *Cmp = IRB.CreateICmpULT(IRB.getInt32(1), IRB.getInt32(2));
    cast<ICmpInst>(Cmp)->setSameSign(SameSign);
    return Builder.createNaryOp(VPInstruction::Broadcast, narrow(Cmp));
  };
  VPInstruction *First = AddCompare(true);
  VPInstruction *Same = AddCompare(true);
  VPInstruction *Different = AddCompare(false);

  VPlanTransforms::cse(Plan);
  EXPECT_EQ(Same->getOperand(0), First->getOperand(0));
  EXPECT_NE(Different->getOperand(0), First->getOperand(0));
}

TEST_F(VPSingleScalarTest, GEPs) {
  auto AddGEP = [&](Type *ElementTy) {
    Value *Null = ConstantPointerNull::get(IRB.getPtrTy());
    VPSingleDefRecipe *R =
        narrow(IRB.CreateGEP(ElementTy, Null, IRB.getInt32(1)),
               {Plan.getOrAddLiveIn(Null), Step});
    EXPECT_TRUE(hasBit(R));
    EXPECT_TRUE(R->usesFirstLaneOnly(Step));
    return Builder.createNaryOp(VPInstruction::Broadcast, R);
  };
  VPInstruction *First = AddGEP(I32);
  VPInstruction *Same = AddGEP(I32);
  VPInstruction *Different = AddGEP(I64);

  VPlanTransforms::cse(Plan);
  EXPECT_EQ(Same->getOperand(0), First->getOperand(0));
  EXPECT_NE(Different->getOperand(0), First->getOperand(0));
}

TEST_F(VPSingleScalarTest, PureIntrinsics) {
  Function *Ctpop =
      Intrinsic::getOrInsertDeclaration(M.get(), Intrinsic::ctpop, I32);
  VPSingleDefRecipe *R = narrow(IRB.CreateCall(Ctpop, IRB.getInt32(1)));
  ASSERT_TRUE(hasBit(R));
  EXPECT_EQ(vputils::getIntrinsicID(R), Intrinsic::ctpop);
  EXPECT_EQ(R->getScalarType(), I32);
  EXPECT_FALSE(R->mayHaveSideEffects());
  EXPECT_TRUE(R->usesFirstLaneOnly(R->getOperand(0)));
}

TEST_F(VPSingleScalarTest, OtherCallsAndAccessesAreReplicated) {
  Function *Pure = Function::Create(FunctionType::get(I32, false),
                                    GlobalValue::ExternalLinkage, "pure", *M);
  Pure->setDoesNotAccessMemory();
  Pure->setDoesNotThrow();
  Pure->setWillReturn();
  Function *Counter =
      Intrinsic::getOrInsertDeclaration(M.get(), Intrinsic::readcyclecounter);
  Value *Null = ConstantPointerNull::get(IRB.getPtrTy());
  EXPECT_TRUE(isa<VPReplicateRecipe>(narrow(IRB.CreateCall(Pure))));
  EXPECT_TRUE(isa<VPReplicateRecipe>(narrow(IRB.CreateCall(Counter))));
  EXPECT_TRUE(isa<VPReplicateRecipe>(narrow(IRB.CreateLoad(I32, Null))));
}

} // namespace

/// Expects that the verifier rejects \p Plan with \p Message.
static void expectRejected(const VPlan &Plan,
                           [[maybe_unused]] StringRef Message) {
#if GTEST_HAS_STREAM_REDIRECTION
  ::testing::internal::CaptureStderr();
#endif
  EXPECT_FALSE(verifyVPlanIsValid(Plan));
#if GTEST_HAS_STREAM_REDIRECTION
  std::string Output = ::testing::internal::GetCapturedStderr();
  EXPECT_EQ(StringRef(Output).split('\n').first, Message);
#endif
}

namespace {

TEST_F(VPSingleScalarTest, VerifierRejectsAVectorOpcode) {
  Builder.insert(new VPInstruction(VPInstruction::Reverse, Step, {}, {}, {}, "",
                                   I32, /*IsSingleScalar=*/true));
  expectRejected(Plan,
                 "Opcode without a scalar form cannot be a single scalar!");
}

TEST_F(VPSingleScalarTest, VerifierRejectsAMask) {
  VPSingleDefRecipe *R =
      narrow(IRB.CreateUDiv(IRB.getInt32(8), IRB.getInt32(2)));
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
  cast<VPInstruction>(R)->addMask(Plan.getTrue());
  expectRejected(Plan, "Single scalar cannot have a mask!");
}

TEST_F(VPSingleScalarTest, VerifierRejectsANewUserOfOtherLanes) {
  VPInstruction *Not = Builder.createNot(Builder.createAdd(Step, One));
  VPlanTransforms::convertToSingleScalars(Plan);
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
  Builder.createNaryOp(VPInstruction::Reverse, Not);
  expectRejected(Plan,
                 "Single scalar is used for lanes in which it may differ!");
}

TEST_F(VPSingleScalarTest, VerifierRejectsANewOperandWithDifferentLanes) {
  VPInstruction *Add = Builder.createAdd(One, One);
  VPlanTransforms::convertToSingleScalars(Plan);
  Builder.createNaryOp(VPInstruction::Reverse, Add);
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
  Add->setOperand(0, Step);
  expectRejected(Plan,
                 "Single scalar is used for lanes in which it may differ!");
}

TEST_F(VPSingleScalarTest, VerifierTrustsAnInstructionOfTheLoop) {
  Value *Div = IRB.CreateUDiv(IRB.getInt32(8), IRB.getInt32(16));
  Builder.createNaryOp(VPInstruction::Reverse,
                       narrow(Div, {Step, Plan.getConstantInt(32, 16)}));
  EXPECT_TRUE(verifyVPlanIsValid(Plan));
}
} // namespace
