//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

TEST(ReadAnyLaneTest, ReturnsItsOperandOrPoison) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(R"(
    define void @f(i32 %x) {
      %any = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
      %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
      ret void
    })",
                                                  Error, Context);
  ASSERT_TRUE(M) << Error.getMessage();
  const ValueSymbolTable &Values = *M->getFunction("f")->getValueSymbolTable();

  EXPECT_EQ(getOperandOrPoisonSource(Values.lookup("any")), Values.lookup("x"));
  // This may return the operand of another lane.
  EXPECT_EQ(getOperandOrPoisonSource(Values.lookup("first")), nullptr);
  EXPECT_EQ(getOperandOrPoisonSource(Values.lookup("x")), nullptr);
}

} // namespace
