//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ThreadExits.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

static bool stopsThreads(StringRef Inst) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::string Source =
      ("define void @f(ptr %p) {\n" + Inst + "\nret void\n}").str();
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  return mayStopThreads(M->getFunction("f")->front().front());
}

TEST(ThreadExitsTest, CallThatWritesAndMayNotReturn) {
  EXPECT_TRUE(stopsThreads("call void %p()"));
  EXPECT_TRUE(stopsThreads("call void %p() memory(inaccessiblemem: write)"));
}

TEST(ThreadExitsTest, OtherInstructions) {
  EXPECT_FALSE(stopsThreads("call void %p() willreturn"));
  EXPECT_FALSE(stopsThreads("call void %p() memory(read)"));
  EXPECT_FALSE(stopsThreads("store volatile i32 0, ptr %p"));
}
