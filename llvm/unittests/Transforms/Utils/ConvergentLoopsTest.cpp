//===- ConvergentLoopsTest.cpp - Tests for ConvergentLoops ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/ConvergentLoops.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

struct DivergentTTIImpl : TargetTransformInfoImplBase {
  explicit DivergentTTIImpl(const DataLayout &DL)
      : TargetTransformInfoImplBase(DL) {}
  bool hasBranchDivergence(const Function *) const override { return true; }
};

constexpr const char *Source = R"(
  declare void @work() convergent

  define void @f(i1 %a, i1 %b, i1 %c) {
  entry:
    br label %header
  header:
    br i1 %a, label %then, label %early
  then:
    call void @work()
    br label %early
  early:
    br i1 %b, label %idle, label %busy
  idle:
    br label %last
  busy:
    call void @work()
    br label %last
  last:
    br i1 %c, label %exit, label %header
  exit:
    ret void
  }
)";

class ConvergentLoopsTest : public testing::Test {
protected:
  BasicBlock &block(StringRef Name) {
    return *cast<BasicBlock>(F.getValueSymbolTable()->lookup(Name));
  }

  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  Function &F = *M->getFunction("f");
  TargetTransformInfo TTI = TargetTransformInfo(
      std::make_unique<DivergentTTIImpl>(F.getDataLayout()));
  ConvergentLoops Loops = ConvergentLoops(F, TTI);
};

TEST_F(ConvergentLoopsTest, KeepsHeaderAndLastJoin) {
  EXPECT_TRUE(Loops.isHeader(block("header")));
  EXPECT_FALSE(Loops.isHeader(block("last")));
  EXPECT_FALSE(Loops.canBypass(block("header")));
  EXPECT_TRUE(Loops.canBypass(block("early")));
  EXPECT_FALSE(Loops.canBypass(block("last")));
}

TEST_F(ConvergentLoopsTest, KeepsNothingWithoutDivergence) {
  TargetTransformInfo UniformTTI(F.getDataLayout());
  ConvergentLoops Uniform(F, UniformTTI);
  EXPECT_FALSE(Uniform.isHeader(block("header")));
  EXPECT_TRUE(Uniform.canBypass(block("last")));
}

TEST_F(ConvergentLoopsTest, ThreadsOnlyIdleExits) {
  BasicBlock &Last = block("last");
  EXPECT_FALSE(Loops.canThread(block("busy"), Last, block("exit")));
  EXPECT_FALSE(Loops.canThread(block("idle"), Last, block("header")));
  EXPECT_TRUE(Loops.canThread(block("idle"), Last, block("exit")));
}

TEST_F(ConvergentLoopsTest, ThreadedExitProtectsEarlierJoin) {
  ASSERT_TRUE(Loops.canThread(block("idle"), block("last"), block("exit")));
  EXPECT_FALSE(Loops.canBypass(block("early")));
}

TEST_F(ConvergentLoopsTest, ChangedBlockIsNotTrustedUntilRefresh) {
  ASSERT_TRUE(Loops.canBypass(block("early")));
  Loops.blockChanged(block("early").getNumber());
  EXPECT_FALSE(Loops.canThread(block("idle"), block("last"), block("exit")));
  Loops.refresh();
  EXPECT_TRUE(Loops.canThread(block("idle"), block("last"), block("exit")));
}

TEST_F(ConvergentLoopsTest, NewJoinIsKeptUntilRefresh) {
  ASSERT_TRUE(Loops.canBypass(block("early")));
  BasicBlock &Early = block("early");
  BasicBlock *New = Early.splitBasicBlockBefore(Early.begin());
  EXPECT_FALSE(Loops.canBypass(*New));
  Loops.refresh();
  EXPECT_TRUE(Loops.canBypass(*New));
}

} // namespace
