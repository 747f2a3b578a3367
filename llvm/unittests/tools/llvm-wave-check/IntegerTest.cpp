//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LaneWise.h"
#include "Operation.h"
#include "ParsedModule.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// Executes \p I, whose operands are integer constants or undef, in one lane.
static std::string execute(const Instruction &I) {
  SmallVector<WaveValue> Values;
  for (const Value *V : I.operand_values())
    if (const auto *C = dyn_cast<ConstantInt>(V))
      Values.emplace_back(Scalar(C->getValue()));
    else if (isa<UndefValue>(V))
      Values.emplace_back(Scalar::undef(V->getType()->getIntegerBitWidth()));
  SmallVector<const WaveValue *> Operands(make_pointer_range(Values));
  FieldList Fields = *flatten(I.getType(), I.getDataLayout());
  WaveValue Result(Fields);
  RunStatus Status({/*MaxSteps=*/1});
  if (!executeInteger(
          {I, Operands, LaneSet(1), Result, Status, I.getDataLayout()}))
    return "unsupported";
  return Status.stopped() ? Status.Reason : formatValue(Result[0], Fields);
}

static std::string execute(StringRef Text) {
  ParsedModule M("define void @f() {\n" + Text + "\nret void }");
  return execute(M.function().front().front());
}

/// Tries all values of the first two operands, which have the type i3.
static void compareWithFolder(const Twine &Text) {
  ParsedModule M("define void @f() {\n" + Text + "\nret void }");
  Instruction &I = M.function().front().front();
  Type *Ty = I.getOperand(0)->getType();
  for (unsigned N = 0; N != 64; ++N) {
    I.setOperand(0, ConstantInt::get(Ty, N / 8));
    if (I.getOperand(1)->getType() == Ty)
      I.setOperand(1, ConstantInt::get(Ty, N % 8));
    Constant *Folded = ConstantFoldInstruction(&I, I.getDataLayout());
    ASSERT_TRUE(Folded) << Text.str();
    // The folder turns undefined behaviour into poison.
    if (I.isIntDivRem() && isa<PoisonValue>(Folded))
      continue;
    FieldList Fields = *flatten(I.getType(), I.getDataLayout());
    SmallVector<Scalar> Wanted;
    for (auto [Index, F] : enumerate(Fields)) {
      const auto *C = dyn_cast<ConstantInt>(
          Fields.size() == 1 ? Folded : Folded->getAggregateElement(Index));
      Wanted.push_back(C ? C->getValue() : Scalar::poison(F.Width));
    }
    EXPECT_EQ(execute(I), formatValue(Wanted, Fields))
        << Text.str() << " with " << N / 8 << " and " << N % 8;
  }
}

namespace {

TEST(WaveIntegerTest, InstructionsAgreeWithTheConstantFolder) {
  for (StringRef Opcode :
       {"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr",
        "ashr", "and", "or", "xor", "icmp eq", "icmp ult", "icmp sge"})
    compareWithFolder(Opcode + " i3 0, 0");
}

TEST(WaveIntegerTest, IntrinsicsAgreeWithTheConstantFolder) {
  for (StringRef Name : {"umin", "umax", "smin", "smax", "uadd.sat", "usub.sat",
                         "sadd.sat", "ssub.sat", "ucmp", "scmp"})
    compareWithFolder("call i3 @llvm." + Name + "(i3 0, i3 0)");
  for (StringRef Name : {"uadd", "sadd", "usub", "ssub", "umul", "smul"})
    compareWithFolder("call {i3, i1} @llvm." + Name +
                      ".with.overflow(i3 0, i3 0)");
  for (StringRef Name : {"abs", "ctlz", "cttz"})
    for (StringRef Strict : {"false", "true"})
      compareWithFolder("call i3 @llvm." + Name + "(i3 0, i1 " + Strict + ")");
  for (StringRef Name : {"fshl", "fshr"})
    compareWithFolder("call i3 @llvm." + Name + "(i3 0, i3 0, i3 4)");
  for (StringRef Name : {"ctpop", "bitreverse"})
    compareWithFolder("call i3 @llvm." + Name + "(i3 0)");
}

TEST(WaveIntegerTest, FlagsMakePoison) {
  EXPECT_EQ(execute("add nuw i8 127, 1"), "-128");
  EXPECT_EQ(execute("add nsw i8 127, 1"), "poison");
  EXPECT_EQ(execute("sub nsw i8 0, 1"), "-1");
  EXPECT_EQ(execute("sub nuw i8 0, 1"), "poison");
  EXPECT_EQ(execute("shl nuw i8 64, 1"), "-128");
  EXPECT_EQ(execute("shl nsw i8 64, 1"), "poison");
  EXPECT_EQ(execute("lshr exact i8 6, 1"), "3");
  EXPECT_EQ(execute("lshr exact i8 6, 2"), "poison");
  EXPECT_EQ(execute("udiv exact i8 7, 2"), "poison");
  EXPECT_EQ(execute("or disjoint i8 3, 1"), "poison");
  EXPECT_EQ(execute("icmp samesign ult i8 1, -1"), "poison");
  EXPECT_EQ(execute("trunc nsw i8 -1 to i4"), "-1");
  EXPECT_EQ(execute("trunc nuw i8 -1 to i4"), "poison");
  EXPECT_EQ(execute("zext nneg i8 -1 to i16"), "poison");
}

TEST(WaveIntegerTest, BadDivisionIsUndefined) {
  EXPECT_EQ(execute("urem i8 1, 0"), "division by zero");
  EXPECT_EQ(execute("srem i8 -128, -1"), "a signed division overflows");
}

TEST(WaveIntegerTest, UndefStaysOnlyWhereItCanGiveAnyResult) {
  EXPECT_EQ(execute("add i8 undef, 1"), "undef");
  EXPECT_EQ(execute("icmp ne i8 1, undef"), "undef");
  EXPECT_EQ(execute("and i8 undef, 0"), "0");
  EXPECT_EQ(execute("icmp ult i8 undef, 0"), "false");
  EXPECT_EQ(execute("udiv i8 1, undef"), "a divisor is undef");
}

} // namespace
