//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

/// A target on which arguments are divergent, and a call of two arguments is
/// uniform if either of them is.
struct EitherArgumentTTI : TargetTransformInfoImplBase {
  explicit EitherArgumentTTI(const DataLayout &DL)
      : TargetTransformInfoImplBase(DL) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    if (isa<Argument>(V))
      return InstructionUniformity::NeverUniform;
    return isa<CallInst>(V) ? InstructionUniformity::Custom
                            : InstructionUniformity::Default;
  }

  bool isUniform(const Instruction *,
                 const SmallBitVector &UniformArgs) const override {
    EXPECT_EQ(UniformArgs.size(), 2u);
    return UniformArgs.any();
  }
};

} // namespace

/// Whether %r is uniform in a function of %d with this body.
static bool isResultUniform(StringRef Body) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::string Source = ("declare i32 @either(i32, i32)\n"
                        "define void @f(i32 %d) {\n" +
                        Body + "\nret void\n}")
                           .str();
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  if (!M)
    reportFatalInternalError(Error.getMessage());

  Function &F = *M->getFunction("f");
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return CycleAnalysis(); });
  FAM.registerPass([] { return UniformityInfoAnalysis(); });
  FAM.registerPass([] {
    return TargetIRAnalysis([](const Function &F) {
      return TargetTransformInfo(
          std::make_unique<const EitherArgumentTTI>(F.getDataLayout()));
    });
  });
  const UniformityInfo &UI = FAM.getResult<UniformityInfoAnalysis>(F);
  return UI.isUniform(F.getValueSymbolTable()->lookup("r"));
}

namespace {

TEST(UniformityAnalysisTest, RuleDecides) {
  EXPECT_TRUE(isResultUniform("%r = call i32 @either(i32 %d, i32 0)"));
  EXPECT_TRUE(isResultUniform("%r = call i32 @either(i32 0, i32 %d)"));
  EXPECT_FALSE(isResultUniform("%r = call i32 @either(i32 %d, i32 %d)"));
}

TEST(UniformityAnalysisTest, BundlesAreNotArguments) {
  EXPECT_FALSE(isResultUniform(
      R"(%r = call i32 @either(i32 %d, i32 %d) [ "tag"(i32 0) ])"));
}

TEST(UniformityAnalysisTest, OperandTurnsDivergentLate) {
  // The rule is first asked, and says "uniform", before the branch is analyzed.
  EXPECT_FALSE(isResultUniform(R"(
    entry:
      %c = icmp eq i32 %d, 0
      br i1 %c, label %then, label %join
    then:
      br label %join
    join:
      %late = phi i32 [ 0, %entry ], [ 1, %then ]
      %r = call i32 @either(i32 %d, i32 %late))"));
}

TEST(UniformityAnalysisTest, TemporalDivergence) {
  auto AfterLoop = [](StringRef Bound, StringRef Args) {
    return isResultUniform((R"(
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %next = add i32 %i, 1
        %again = icmp ult i32 %i, )" +
                            Bound + R"(
        br i1 %again, label %loop, label %exit
      exit:
        %r = call i32 @either)" +
                            Args)
                               .str());
  };
  EXPECT_FALSE(AfterLoop("%d", "(i32 %d, i32 %i)"));
  EXPECT_FALSE(AfterLoop("%d", "(i32 %next, i32 %i)"));
  EXPECT_TRUE(AfterLoop("%d", "(i32 0, i32 %i)"));
  EXPECT_TRUE(AfterLoop("9", "(i32 %d, i32 %i)"));
}

} // namespace
