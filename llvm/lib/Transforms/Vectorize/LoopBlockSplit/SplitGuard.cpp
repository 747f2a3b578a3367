//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SplitGuard.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace llvm::blocksplit;

void SplitGuard::require(Value *Condition) {
  Pending = Pending ? Builder.CreateAnd(Pending, Condition) : Condition;
}

void SplitGuard::branchOnRequirements(BasicBlock *Fallback, const Twine &Name) {
  if (!Pending)
    return;
  LLVMContext &Context = Builder.getContext();
  auto *Next =
      BasicBlock::Create(Context, Name, Fallback->getParent(), Fallback);
  // The original loop is still the one for few iterations, so it is not cold.
  Builder.CreateCondBr(std::exchange(Pending, nullptr), Next, Fallback,
                       MDBuilder(Context).createBranchWeights(7, 1));
  Builder.SetInsertPoint(Next);
}

void SplitGuard::emit(Value *Backedges, BasicBlock *Fallback) {
  for (Instruction *I : Plan.Facts.Body.Invariants) {
    Instruction *Copy = I->clone();
    for (Use &Op : Copy->operands())
      Op = getInvariant(Op);
    Copy->dropUBImplyingAttrsAndMetadata();
    Values[I] = Builder.Insert(Copy, I->getName());
    Copy->dropLocation();
  }

  Last = Builder.CreateAdd(First, Backedges, "split.last");
  requireCounterInRange(Backedges);
  for (const BlockSize &Size : Plan.Facts.Indices.Sizes)
    requireSize(Size, /*IsEdge=*/true);
  // The addresses were analyzed for positive divisors.
  for (const Stream &S : Plan.Facts.Memory.Streams)
    for (const VaryingTerm &Term : S.Address.Varying)
      if (Term.Kind == VaryingTerm::Counter)
        for (const VaryingTerm::Step &Step : Term.Steps)
          requireSize(Step.Divisor, /*IsEdge=*/false);
  branchOnRequirements(Fallback, "split.sizes.ok");

  requireNoOverlap();
  for (const Access *A : Plan.Checks.WiderThanErrno)
    requireWiderThanErrno(*A);
  branchOnRequirements(Fallback, "split.memory.ok");
}

void SplitGuard::requireCounterInRange(Value *Backedges) {
  uint64_t Limit = uint64_t(1) << Plan.CounterBits;
  if (Plan.Facts.Indices.MaxCounter < Limit)
    return;
  // If both operands are in range, their sum has not wrapped.
  Value *Bits = Builder.CreateOr(Builder.CreateOr(Last, First), Backedges);
  require(
      Builder.CreateICmpULT(Bits, ConstantInt::get(Bits->getType(), Limit)));
}

const SplitGuard::VariableSize *
SplitGuard::findSize(const BlockSize &Size) const {
  const auto *It =
      find_if(Sizes, [&](const VariableSize &S) { return S.Size == Size; });
  return It == Sizes.end() ? nullptr : It;
}

void SplitGuard::requireSize(const BlockSize &Size, bool IsEdge) {
  if (!Size.Variable || findSize(Size))
    return;
  // The loop may never divide by it, so it may be poison.
  IntegerType *Ty = Plan.Facts.Indices.Ty;
  Value *V = Builder.CreateFreeze(getInvariant(Size.Variable));
  uint64_t Min = IsEdge ? Plan.MinSize : 1;
  Value *Iterations, *Amount = nullptr;
  if (Size.ShiftedBits) {
    Amount = Builder.CreateZExt(V, Ty);
    require(Builder.CreateICmpULT(Amount,
                                  ConstantInt::get(Ty, Size.ShiftedBits - 1)));
    require(
        Builder.CreateICmpUGE(Amount, ConstantInt::get(Ty, Log2_64_Ceil(Min))));
    Iterations = Builder.CreateFreeze(
        Builder.CreateShl(ConstantInt::get(Ty, 1), Amount), "split.size");
  } else {
    require(Builder.CreateICmpSGE(Builder.CreateSExt(V, Ty),
                                  ConstantInt::get(Ty, Min)));
    Iterations = Builder.CreateZExt(V, Ty, "split.size");
  }
  if (IsEdge && Plan.Shape.Length)
    require(Builder.CreateIsNull(Builder.CreateURem(
        Iterations, ConstantInt::get(Ty, Plan.Shape.Length))));
  Sizes.push_back({Size, Iterations, Amount});
}

Value *SplitGuard::getSize(const BlockSize &Size) const {
  return Size.Variable ? findSize(Size)->Iterations
                       : ConstantInt::get(Plan.Facts.Indices.Ty, Size.Constant);
}

Value *SplitGuard::emitDivision(Value *X, const BlockSize &Size,
                                bool IsRemainder) {
  IntegerType *Ty = Plan.Facts.Indices.Ty;
  Value *Divisor = getSize(Size);
  if (Size.ShiftedBits || isPowerOf2_64(Size.Constant)) {
    if (IsRemainder)
      return Builder.CreateAnd(
          X, Builder.CreateAdd(Divisor, Constant::getAllOnesValue(Ty)));
    return Size.Variable ? Builder.CreateLShr(X, findSize(Size)->Amount)
                         : Builder.CreateLShr(X, Log2_64(Size.Constant));
  }

  // Division is faster in 32 bits.
  Type *DivTy = Ty;
  if (Plan.CounterBits < 32 &&
      (Size.Constant || Size.Variable->getType()->getIntegerBitWidth() <= 32))
    DivTy = Builder.getInt32Ty();
  return Builder.CreateZExt(
      Builder.CreateBinOp(IsRemainder ? Instruction::URem : Instruction::UDiv,
                          Builder.CreateTrunc(X, DivTy),
                          Builder.CreateTrunc(Divisor, DivTy)),
      Ty);
}

Value *SplitGuard::emitInduction(const Induction &IV, Value *Counter) {
  Type *Ty = IV.Phi->getType();
  const BlockIndex *Index = Plan.Facts.Indices.lookup(IV.Phi);
  if (Index && Index->isCounter())
    return Builder.CreateTrunc(Counter, Ty);
  Value *Offset =
      Builder.CreateMul(Builder.CreateSub(Counter, First),
                        ConstantInt::getSigned(Counter->getType(), IV.Step));
  Value *Start = getInvariant(IV.Phi);
  return Ty->isPointerTy()
             ? Builder.CreatePtrAdd(Start, Offset)
             : Builder.CreateAdd(Start, Builder.CreateTrunc(Offset, Ty));
}

/// Returns the lowest address of \p S, and how far its last byte is from that.
std::pair<Value *, Value *> SplitGuard::emitRange(const Stream &S) {
  IntegerType *Ty = Plan.Facts.Indices.Ty;
  auto GetConstant = [&](int64_t C) {
    return ConstantInt::get(Ty, C, /*IsSigned=*/true, /*ImplicitTrunc=*/true);
  };
  auto AddProduct = [&](Value *&Sum, Value *V, int64_t Scale) {
    Sum = Builder.CreateAdd(Builder.CreateMul(V, GetConstant(Scale)), Sum);
  };

  Value *Low = GetConstant(S.Address.Offset), *Span = GetConstant(S.Size - 1);
  AddProduct(Low, First, S.Address.StartScale);
  for (const InvariantTerm &Term : S.Address.Invariant) {
    Value *V = getInvariant(Term.V);
    AddProduct(Low,
               V->getType()->isPointerTy()
                   ? Builder.CreatePtrToAddr(V)
                   : Builder.CreateIntCast(V, Ty, Term.IsSigned),
               Term.Scale);
  }

  for (const VaryingTerm &Term : S.Address.Varying) {
    Value *Min = GetConstant(Term.Min), *Max = GetConstant(Term.Max);
    if (Term.Kind == VaryingTerm::Counter) {
      Min = First;
      Max = Last;
      for (const auto &[Divisor, IsRemainder] : Term.Steps) {
        if (!IsRemainder) {
          Min = emitDivision(Min, Divisor, /*IsRemainder=*/false);
          Max = emitDivision(Max, Divisor, /*IsRemainder=*/false);
          continue;
        }
        // The span has to stay within what the counter's limit allows for.
        Value *Top = Builder.CreateAdd(getSize(Divisor), GetConstant(-1));
        Min = GetConstant(0);
        Max = Divisor.Constant && Divisor.Constant <= 256 &&
                      isUIntN(Plan.CounterBits, Divisor.Constant)
                  ? Top
                  : Builder.CreateBinaryIntrinsic(Intrinsic::umin, Max, Top);
      }
    }
    AddProduct(Low, Term.Scale < 0 ? Max : Min, Term.Scale);
    AddProduct(Span, Builder.CreateSub(Max, Min), std::abs(Term.Scale));
  }
  // The base may be poison if the loop never makes the access.
  return {Builder.CreateFreeze(Low, "split.low"), Span};
}

void SplitGuard::requireNoOverlap() {
  SmallDenseMap<unsigned, std::pair<Value *, Value *>> Ranges;
  auto GetRange = [&](unsigned Stream) {
    auto [It, IsNew] = Ranges.try_emplace(Stream);
    if (IsNew)
      It->second = emitRange(Plan.Facts.Memory.Streams[Stream]);
    return It->second;
  };

  for (const MemoryChecks::Pair &P : Plan.Checks.Pairs) {
    auto [LowA, SpanA] = GetRange(P.First);
    auto [LowB, SpanB] = GetRange(P.Second);
    // They overlap if A starts from SpanA bytes below B to SpanB bytes above
    // it. This form also holds for a range that wraps past address zero.
    Value *Distance = Builder.CreateSub(LowA, LowB);
    Value *Apart = Builder.CreateICmpUGT(Builder.CreateAdd(Distance, SpanA),
                                         Builder.CreateAdd(SpanA, SpanB));
    require(P.MayCoincide
                ? Builder.CreateOr(Apart, Builder.CreateIsNull(Distance))
                : Apart);
  }
}

void SplitGuard::requireWiderThanErrno(const Access &A) {
  IntegerType *Ty = Plan.Facts.Indices.Ty;
  Value *Distance = ConstantInt::get(Ty, 0);
  for (const VaryingTerm &Term : Plan.Facts.Memory.getAddress(A).Varying) {
    Value *From = First, *To = Last;
    for (const auto &[Divisor, IsRemainder] : Term.Steps) {
      From = emitDivision(From, Divisor, IsRemainder);
      To = emitDivision(To, Divisor, IsRemainder);
    }
    Distance = Builder.CreateAdd(
        Builder.CreateMul(Builder.CreateSub(To, From),
                          ConstantInt::getSigned(Ty, Term.Scale)),
        Distance);
  }
  // Two accesses inside an `int` are at most this far apart, either way.
  int64_t Slack = std::max<int64_t>(Plan.Facts.IntBytes - (A.End - A.Begin), 0);
  require(Builder.CreateICmpUGT(
      Builder.CreateAdd(Distance, ConstantInt::get(Ty, Slack)),
      ConstantInt::get(Ty, 2 * Slack)));
}
