//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/SpeculatedLoads.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

/// Asks about %v, which \p Body defines in a loop.
static bool mayBeSpeculated(const Twine &Body) {
  std::string Source = ("define void @f(ptr %p, i1 %c) {\n"
                        "entry: br label %loop\n"
                        "loop:\n" +
                        Body + "\nbr label %loop }")
                           .str();
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  Function &F = *M->getFunction("f");
  return mayBeSpeculatedLoad(
      *cast<Instruction>(F.getValueSymbolTable()->lookup("v")),
      DominatorTree(F));
}

TEST(SpeculatedLoadsTest, OnlyLoadsWithoutNoUndef) {
  EXPECT_TRUE(mayBeSpeculated("%v = load i32, ptr %p"));
  EXPECT_FALSE(mayBeSpeculated("%v = load i32, ptr %p, !noundef !{}"));
  EXPECT_FALSE(mayBeSpeculated("%v = ptrtoint ptr %p to i32"));
}

TEST(SpeculatedLoadsTest, UseMustPassPoisonOn) {
  auto StoredAs = [](StringRef Inst) {
    return mayBeSpeculated("%v = load i1, ptr %p\n%w = " + Inst +
                           "\nstore i1 %w, ptr %p");
  };
  EXPECT_FALSE(StoredAs("xor i1 %v, %c"));
  EXPECT_FALSE(StoredAs("select i1 %v, i1 %c, i1 false"));
  EXPECT_TRUE(StoredAs("select i1 %c, i1 %v, i1 false"));
  EXPECT_TRUE(StoredAs("freeze i1 %v"));
}

TEST(SpeculatedLoadsTest, UseMustBeOnEveryPath) {
  auto WithArms = [](StringRef Then, StringRef Else) {
    return mayBeSpeculated("%v = load i32, ptr %p\n"
                           "br i1 %c, label %then, label %else\n"
                           "then:\n" +
                           Then + "\nbr label %join\nelse:\n" + Else +
                           "\nbr label %join\njoin:");
  };
  StringRef Use = "store i32 %v, ptr %p";
  EXPECT_FALSE(WithArms(Use, Use));
  EXPECT_TRUE(WithArms(Use, ""));
}

TEST(SpeculatedLoadsTest, NextIterationNeedsWhatItIsHanded) {
  EXPECT_FALSE(mayBeSpeculated("%old = phi i32 [ 0, %entry ], [ %v, %loop ]\n"
                               "%v = load i32, ptr %p"));
}
