//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockOrder.h"
#include "ParsedModule.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// The names of the blocks in order, with "^header" at the end of each loop.
static std::string orderOf(StringRef Body) {
  ParsedModule M("define void @f(i1 %c) convergent {" + Body + "}");
  Expected<BlockOrder> Order = BlockOrder::create(M.function());
  if (!Order)
    return toString(Order.takeError());
  SmallVector<std::string> Names;
  for (auto [Block, Header] : Order->positions())
    Names.push_back(
        Block ? Block->getName().str()
              : "^" + Order->positions()[Header].Block->getName().str());
  return join(Names, " ");
}

namespace {

// Reverse post-order alone would put %exit between %head and %latch.
TEST(BlockOrderTest, ExitComesAfterTheWholeLoop) {
  EXPECT_EQ(orderOf(R"(
    entry: br label %head
    exit:  ret void
    head:  br i1 %c, label %latch, label %exit
    latch: br label %head
    dead:  br label %head)"),
            "entry head latch ^head exit");
}

TEST(BlockOrderTest, NestedLoopsAreContiguous) {
  EXPECT_EQ(orderOf(R"(
    entry: br label %outer
    outer: br label %inner
    inner: br i1 %c, label %body, label %exit
    body:  br i1 %c, label %inner, label %outer
    exit:  ret void)"),
            "entry outer inner body ^inner ^outer exit");
}

TEST(BlockOrderTest, SiblingLoopsFollowEachOther) {
  EXPECT_EQ(orderOf(R"(
    entry:  br label %first
    second: br i1 %c, label %second, label %exit
    first:  br i1 %c, label %second, label %latch
    latch:  br label %first
    exit:   ret void)"),
            "entry first latch ^first second ^second exit");
}

TEST(BlockOrderTest, BackEdgeWaitsAtTheEndOfItsLoop) {
  ParsedModule M(R"(define void @f(i1 %c) {
    entry: br label %head
    head:  br i1 %c, label %head, label %latch
    latch: br label %head
  })");
  BlockOrder Order = cantFail(BlockOrder::create(M.function()));
  const BasicBlock *Head = Order.positions()[1].Block;
  EXPECT_EQ(Order.destination(0, Head), 1u);
  EXPECT_EQ(Order.destination(1, Head), 3u);
}

TEST(BlockOrderTest, RefusesIrreducibleCycle) {
  EXPECT_EQ(orderOf(R"(
    entry: br i1 %c, label %a, label %b
    a:     br label %b
    b:     br label %a)"),
            "irreducible control flow");
}

TEST(BlockOrderTest, RefusesTokenThatLeavesItsLoop) {
  EXPECT_EQ(orderOf(R"(
    entry: br label %head
    head:  %t = call token @llvm.experimental.convergence.anchor()
           br i1 %c, label %head, label %exit
    exit:  call void @f(i1 %c) [ "convergencectrl"(token %t) ]
           ret void)"),
            "use of a convergence token outside its loop");
}

} // namespace
