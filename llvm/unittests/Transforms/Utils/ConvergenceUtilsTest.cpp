//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Transforms/Utils/ConvergenceUtils.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

struct GPUTTIImpl : TargetTransformInfoImplBase {
  explicit GPUTTIImpl(const DataLayout &DL) : TargetTransformInfoImplBase(DL) {}
  bool hasBranchDivergence(const Function *) const override { return true; }
};

constexpr const char *Source = R"(
  define void @f(ptr %callee, i1 %c) {
  entry:
    br label %outer
  outer:
    br label %inner
  inner:
    call void %callee() convergent
    br i1 %c, label %inner, label %sibling
  sibling:
    call void %callee()
    br i1 %c, label %sibling, label %outer
  }
)";

class ConvergenceUtilsTest : public testing::Test {
protected:
  const Loop &loop(StringRef Header) {
    return *LI.getLoopFor(
        cast<BasicBlock>(F.getValueSymbolTable()->lookup(Header)));
  }

  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  Function &F = *M->getFunction("f");
  LoopInfo LI = LoopInfo(DominatorTree(F));
  TargetTransformInfo CPU = TargetTransformInfo(F.getDataLayout());
  TargetTransformInfo GPU =
      TargetTransformInfo(std::make_unique<GPUTTIImpl>(F.getDataLayout()));
};

TEST_F(ConvergenceUtilsTest, OnlyConvergentCallsWithDivergence) {
  const Instruction &Convergent = loop("inner").getHeader()->front();
  EXPECT_TRUE(observesConvergence(Convergent, GPU));
  EXPECT_FALSE(observesConvergence(Convergent, CPU));
  EXPECT_FALSE(observesConvergence(loop("sibling").getHeader()->front(), GPU));
}

TEST_F(ConvergenceUtilsTest, LoopIncludesSubloops) {
  EXPECT_TRUE(observesConvergence(loop("outer"), GPU));
  EXPECT_FALSE(observesConvergence(loop("outer"), CPU));
  EXPECT_FALSE(observesConvergence(loop("sibling"), GPU));
}

} // namespace
