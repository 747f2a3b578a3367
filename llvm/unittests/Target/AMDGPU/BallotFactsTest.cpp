//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUTargetMachine.h"
#include "AMDGPUUnitTests.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/VoteFacts.h"
#include "gtest/gtest.h"

using namespace llvm;

/// Print the facts that follow on \p CPU if %b is 0.
static std::string getFacts(StringRef CPU, StringRef Body) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::string Source =
      ("define void @f(i1 %c, i1 %d, i32 %x) {\n" + Body + "\nret void\n}")
          .str();
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  if (!M)
    return Error.getMessage().str();

  Function &F = *M->getFunction("f");
  auto TM = createAMDGPUTargetMachine("amdgcn-amd-amdhsa", CPU, "");
  TargetTransformInfo TTI = TM->getTargetTransformInfo(F);
  auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
    return TTI.getCompareImpliedByResult(Vote, Result);
  };

  SmallVector<VoteFacts::Equality> Worklist;
  VoteFacts Votes(Query, Worklist);
  Value *Ballot = F.getValueSymbolTable()->lookup("b");
  Votes.addEquality(Ballot, Constant::getNullValue(Ballot->getType()));

  std::string Text;
  raw_string_ostream OS(Text);
  for (unsigned Idx = 0; Idx != Worklist.size(); ++Idx) {
    auto [V, Equal] = Worklist[Idx];
    Votes.addEquality(V, Equal);
    OS << V->getName() << '=';
    Equal->printAsOperand(OS, /*PrintType=*/false);
    OS << ';';
  }
  return Text;
}

namespace {

using BallotFactsTest = AMDGPUTestBase;

TEST_F(BallotFactsTest, BallotMustCoverTheWave) {
  StringRef Body = "%b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)";
  EXPECT_EQ(getFacts("gfx1100", Body), "c=false;");
  EXPECT_EQ(getFacts("gfx900", Body), "");
  EXPECT_EQ(getFacts("", Body), "");
}

TEST_F(BallotFactsTest, FollowsAComparison) {
  EXPECT_EQ(getFacts("gfx900", R"(
    %ne = icmp ne i32 %x, 7
    %small = icmp ult i32 %x, 9
    %b = call i64 @llvm.amdgcn.ballot.i64(i1 %ne))"),
            "ne=false;x=7;small=true;");
}

TEST_F(BallotFactsTest, LeavesLogicToTheWorklistsOwner) {
  EXPECT_EQ(getFacts("gfx900", R"(
    %or = or i1 %c, %d
    %b = call i64 @llvm.amdgcn.ballot.i64(i1 %or))"),
            "or=false;");
}

} // namespace
