//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

// Scopes !2 and !3 share a domain, and only !2 is declared.
constexpr const char *Source = R"(
  define void @f(ptr %p) {
    call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
    %mixed = load i32, ptr %p, !alias.scope !{!3, !4}, !noalias !{!2}
    %other = load i32, ptr %p, !alias.scope !{!4}
    ret void
  }

  define void @clone() {
    call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
    ret void
  }

  !0 = distinct !{!0}
  !1 = distinct !{!1}
  !2 = distinct !{!2, !0}
  !3 = distinct !{!3, !0}
  !4 = distinct !{!4, !1}
)";

class ScopedNoAliasAATest : public testing::Test {
protected:
  AAMDNodes tags(StringRef Name) {
    return cast<Instruction>(F.getValueSymbolTable()->lookup(Name))
        ->getAAMetadata();
  }

  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  Function &F = *M->getFunction("f");
  const NoAliasScopeDeclInst *Decl =
      cast<NoAliasScopeDeclInst>(&F.front().front());
};

TEST_F(ScopedNoAliasAATest, DropsWholeDomainOfDeclaredScope) {
  EXPECT_EQ(ScopedNoAliasAAResult::dropDeclaredScopes(tags("mixed"), Decl),
            tags("other"));
}

TEST_F(ScopedNoAliasAATest, DropsNothingWithoutDeclarations) {
  EXPECT_EQ(ScopedNoAliasAAResult::dropDeclaredScopes(tags("mixed"), {}),
            tags("mixed"));
}

TEST_F(ScopedNoAliasAATest, FindsDeclarationsInOneFunction) {
  EXPECT_EQ(ScopedNoAliasAAResult::findScopeDecls(tags("mixed"), F),
            SmallVector<const NoAliasScopeDeclInst *>({Decl}));
  EXPECT_TRUE(ScopedNoAliasAAResult::findScopeDecls(tags("other"), F).empty());
}

} // namespace
