//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RunEmitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::blocksplit;

#define DEBUG_TYPE "loop-block-split"

MDNode *blocksplit::makeAttribute(LLVMContext &Context, StringRef Name,
                                  unsigned Value) {
  return MDNode::get(Context, {MDString::get(Context, Name),
                               ConstantAsMetadata::get(ConstantInt::get(
                                   Type::getInt32Ty(Context), Value))});
}

MDNode *blocksplit::makeLoopID(LLVMContext &Context, MDNode *Old,
                               bool MayUnroll, ArrayRef<StringRef> Remove,
                               ArrayRef<MDNode *> Add) {
  SmallVector<StringRef, 4> AllRemoved(Remove);
  SmallVector<MDNode *, 4> AllAdded(Add);
  AllRemoved.append({LLVMLoopEstimatedTripCount, IsSplitAttribute});
  AllAdded.push_back(
      MDNode::get(Context, MDString::get(Context, IsSplitAttribute)));
  if (!MayUnroll) {
    AllRemoved.push_back("llvm.loop.unroll.");
    AllAdded.push_back(MDNode::get(
        Context, MDString::get(Context, "llvm.loop.unroll.disable")));
  }
  return makePostTransformationMetadata(Context, Old, AllRemoved, AllAdded);
}

MDNode *blocksplit::makeScalarLoopID(LLVMContext &Context, MDNode *Old,
                                     bool MayUnroll) {
  return makeLoopID(Context, Old, MayUnroll,
                    {"llvm.loop.vectorize.", "llvm.loop.interleave."},
                    makeAttribute(Context, "llvm.loop.isvectorized", 1));
}

/// Scopes that each iteration declares anew mean nothing without that.
static void dropScopes(Instruction &I, const LoopBody &Body) {
  if (!Body.DeclaresScopes)
    return;
  I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
  I.setMetadata(LLVMContext::MD_noalias, nullptr);
}

BasicBlock *RunEmitter::createBlock(const Twine &Name) {
  return BasicBlock::Create(Done->getContext(), Name, Done->getParent(), Done);
}

Value *RunEmitter::lookup(Value *V, const Frame &F) const {
  if (Value *Local = F.Values.lookup(V))
    return Local;
  return Body.isInvariant(V) ? Guard.getInvariant(V) : Shared.Values.at(V);
}

Value *RunEmitter::getFinalValue(Value *V) const {
  return Plan.isShared(V) ? lookup(V, Shared) : Latest.at(V);
}

void RunEmitter::emitCopy(Instruction &I, Frame &F, bool IsSpeculative) {
  Instruction *Copy = I.clone();
  for (Use &Op : Copy->operands())
    Op = lookup(Op, F);
  F.Values[&I] = Builder.Insert(Copy, I.getName());
  Copy->setDebugLoc(I.getDebugLoc());
  dropScopes(*Copy, Body);
  if (IsSpeculative) {
    Copy->dropUBImplyingAttrsAndMetadata();
    Copy->dropLocation();
  }
}

void RunEmitter::setDivision(const BlockSize &Size, Value *Quotient,
                             Value *Remainder) {
  Divisions.push_back({Size, Quotient, Remainder});
}

RunEmitter::Division RunEmitter::divideStart(const BlockSize &Size) {
  for (const Division &D : Divisions)
    if (D.Size == Size)
      return D;
  Value *Quotient = Guard.emitDivision(Start, Size, /*IsRemainder=*/false);
  setDivision(Size, Quotient,
              Guard.emitDivision(Start, Size, /*IsRemainder=*/true));
  return Divisions.back();
}

void RunEmitter::emitIndexStarts() {
  const BlockIndices &Indices = Plan.Facts.Indices;
  for (BasicBlock *BB : Body.Blocks) {
    for (Instruction &I : *BB) {
      const BlockIndex *Index = Indices.lookup(&I);
      if (!Index || !is_contained({IndexKind::Fixed, IndexKind::Linear},
                                  Plan.getKind(*Index)))
        continue;
      if (Index->Period)
        IndexStarts[&I] =
            Guard.emitDivision(divideStart(Index->Period).Remainder,
                               Index->Size, /*IsRemainder=*/false);
      else
        IndexStarts[&I] = divideStart(Index->Size).Quotient;
    }
  }
}

/// Returns the index \p I, given its value before scaling.
Value *RunEmitter::emitIndex(Instruction &I, Value *Unscaled) {
  const BlockIndex &Index = *Plan.Facts.Indices.lookup(&I);
  Type *Ty = Unscaled->getType();
  Value *V = Unscaled;
  if (Index.Scale != 1)
    V = Builder.CreateAdd(
        Builder.CreateMul(V, ConstantInt::get(Ty, Index.Scale)),
        ConstantInt::get(Ty, Index.Offset));
  return Builder.CreateTrunc(V, I.getType());
}

/// If \p I is an induction or an index that follows from the position in the
/// run, returns its value for \p Step of the inner loop.
Value *RunEmitter::emitPosition(Instruction &I, Value *Step, unsigned Unroll,
                                unsigned Copy) {
  auto Advance = [&](Value *From, uint64_t Size) {
    Value *Offset = Step;
    Type *Ty = Step->getType();
    if (Unroll > 1)
      Offset = Builder.CreateAdd(
          Builder.CreateMul(Step, ConstantInt::get(Ty, Unroll / Size), "",
                            /*HasNUW=*/true, /*HasNSW=*/true),
          ConstantInt::get(Ty, Copy / Size), "", /*HasNUW=*/true,
          /*HasNSW=*/true);
    return Builder.CreateAdd(From, Offset, "", /*HasNUW=*/true,
                             /*HasNSW=*/true);
  };

  if (const Induction *IV = Body.getInduction(&I))
    return Guard.emitInduction(*IV, Advance(Start, 1));
  const BlockIndex *Index = Plan.Facts.Indices.lookup(&I);
  if (!Index)
    return nullptr;
  uint64_t Size = Index->Size.Constant;
  if (Plan.getKind(*Index) == IndexKind::Periodic)
    return emitIndex(I, ConstantInt::get(Step->getType(),
                                         Copy % Index->Period.Constant / Size));
  if (Plan.getKind(*Index) != IndexKind::Linear)
    return nullptr;
  return emitIndex(I, Advance(IndexStarts.at(&I), Size));
}

/// Returns whether an iteration that executes \p Root executes \p BB. Any
/// condition that such an iteration does not test may be poison.
Value *RunEmitter::emitPredicate(BasicBlock *BB, BasicBlock *Root, Frame &F) {
  if (BB == Root)
    return Builder.getTrue();
  if (Value *Known = F.Predicates.lookup({BB, Root}))
    return Known;

  Value *Predicate = nullptr;
  if (Body.postDominates(BB, Body.getDominator(BB))) {
    Predicate = emitPredicate(Body.getDominator(BB), Root, F);
  } else {
    for (BasicBlock *Pred : predecessors(BB)) {
      Value *Edge = emitEdge(Pred, BB, Root, F);
      Predicate = Predicate ? Builder.CreateOr(Predicate, Edge) : Edge;
    }
  }
  return F.Predicates[{BB, Root}] = Predicate;
}

Value *RunEmitter::emitEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Root,
                            Frame &F) {
  Value *Predicate = emitPredicate(From, Root, F);
  auto *Branch = dyn_cast<CondBrInst>(From->getTerminator());
  if (!Branch || From->getUniqueSuccessor())
    return Predicate;
  Value *Condition = lookup(Branch->getCondition(), F);
  if (Branch->getSuccessor(0) != To)
    Condition = Builder.CreateNot(Condition);
  return Builder.CreateSelectWithUnknownProfile(Predicate, Condition,
                                                Builder.getFalse(), DEBUG_TYPE);
}

void RunEmitter::emitSelects(PHINode &Phi) {
  BasicBlock *BB = Phi.getParent();
  Value *Result = lookup(Phi.getIncomingValue(0), Shared);
  for (Use &U : drop_begin(Phi.incoming_values())) {
    Value *Edge =
        emitEdge(Phi.getIncomingBlock(U), BB, Body.getDominator(BB), Shared);
    Result = Builder.CreateSelectWithUnknownProfile(
        Edge, lookup(U, Shared), Result, DEBUG_TYPE, Phi.getName());
  }
  Shared.Values[&Phi] = Result;
}

void RunEmitter::emitGuarded(Value *Condition,
                             ArrayRef<Instruction *> Instructions) {
  BasicBlock *Before = Builder.GetInsertBlock();
  BasicBlock *Then = createBlock("split.needed");
  BasicBlock *After = createBlock("split.merge");
  setExplicitlyUnknownBranchWeightsIfProfiled(
      *Builder.CreateCondBr(Condition, Then, After), DEBUG_TYPE);

  Builder.SetInsertPoint(Then);
  for (Instruction *I : Instructions)
    emitCopy(*I, Shared, /*IsSpeculative=*/false);
  Builder.CreateBr(After);

  Builder.SetInsertPoint(After);
  for (Instruction *I : Instructions) {
    PHINode *Phi = Builder.CreatePHI(I->getType(), 2, I->getName());
    Phi->addIncoming(Shared.Values[I], Then);
    Phi->addIncoming(PoisonValue::get(I->getType()), Before);
    Shared.Values[I] = Phi;
  }
}

/// Returns whether any iteration of the run executes \p BB.
Value *RunEmitter::emitScan(BasicBlock *BB) {
  BasicBlock *Before = Builder.GetInsertBlock();
  BasicBlock *Loop = createBlock("split.scan");
  BasicBlock *After = createBlock("split.scanned");
  Builder.CreateBr(Loop);
  Builder.SetInsertPoint(Loop);
  PHINode *Step = Builder.CreatePHI(Start->getType(), 2, "split.scan.step");
  PHINode *Found = Builder.CreatePHI(Builder.getInt1Ty(), 2, "split.found");
  Step->addIncoming(ConstantInt::get(Start->getType(), 0), Before);
  Found->addIncoming(Builder.getFalse(), Before);

  Frame F;
  ArrayRef<Instruction *> Slice = Plan.Scans.find(BB)->second;
  auto EmitLeaf = [&](Value *V) {
    if (!Plan.isShared(V) && !F.Values.contains(V))
      F.Values[V] =
          emitPosition(*cast<Instruction>(V), Step, /*Unroll=*/1, /*Copy=*/0);
  };
  for (Instruction *I : Slice) {
    for_each(I->operands(), EmitLeaf);
    emitCopy(*I, F, !Body.runsInEveryIteration(I->getParent()));
  }
  for_each(Body.getDecidingConditions(BB, Body.L.getHeader()), EmitLeaf);

  Value *Executes = emitPredicate(BB, Body.L.getHeader(), F);
  Value *Any = Builder.CreateOr(Found, Executes, "split.any");
  Found->addIncoming(Any, Loop);
  if (Plan.HasUnmaskedCopy && BB == Plan.Gate) {
    PHINode *SoFar = PHINode::Create(Builder.getInt1Ty(), 2, "split.so.far",
                                     Loop->getFirstNonPHIIt());
    SoFar->setDebugLoc(Found->getDebugLoc());
    AllReachGate = Builder.CreateAnd(SoFar, Executes, "split.all");
    SoFar->addIncoming(Builder.getTrue(), Before);
    SoFar->addIncoming(AllReachGate, Loop);
  }
  emitLatch(Step, Length, After)
      ->setMetadata(LLVMContext::MD_loop,
                    makeLoopID(Builder.getContext(), nullptr,
                               /*MayUnroll=*/false));
  Builder.SetInsertPoint(After);
  return Any;
}

void RunEmitter::emitSharedValues() {
  ArrayRef<Instruction *> Remaining = Plan.Shared;
  for (BasicBlock *BB : Body.Blocks) {
    SmallVector<Instruction *, 8> Computed;
    for (; !Remaining.empty() && Remaining.front()->getParent() == BB;
         Remaining.consume_front()) {
      Instruction &I = *Remaining.front();
      if (Value *Unscaled = IndexStarts.lookup(&I))
        Shared.Values[&I] = emitIndex(I, Unscaled);
      else if (auto *Phi = dyn_cast<PHINode>(&I))
        emitSelects(*Phi);
      else
        Computed.push_back(&I);
    }

    bool IsExecuted = Body.runsInEveryIteration(BB);
    if (BB == Plan.Gate || Plan.Guarded.contains(BB)) {
      Value *Needed = Plan.Scans.contains(BB)
                          ? emitScan(BB)
                          : emitPredicate(BB, Body.L.getHeader(), Shared);
      if (BB != Plan.Gate) {
        emitGuarded(Needed, Computed);
        continue;
      }
      BasicBlock *Active = createBlock("split.active");
      setExplicitlyUnknownBranchWeightsIfProfiled(
          *Builder.CreateCondBr(Needed, Active, Done), DEBUG_TYPE);
      Builder.SetInsertPoint(Active);
      IsExecuted = true;
      if (Plan.hasSharedGate())
        Shared.Predicates[{BB, Body.L.getHeader()}] = Builder.getTrue();
    }
    for (Instruction *I : Computed)
      emitCopy(*I, Shared, !IsExecuted);
  }
}

/// Emits a copy of the body, which gets its recurrences from Latest and leaves
/// its values there.
void RunEmitter::emitIteration(Value *Step, unsigned Copy) {
  // Find what replaces the instructions that are not copied.
  DenseMap<Value *, Value *> Replaced;
  for (PHINode *Phi : Body.Recurrences)
    Replaced[Phi] = Latest.at(Phi);
  for (BasicBlock *BB : Body.Blocks) {
    for (Instruction &I : *BB) {
      if (Plan.isShared(&I))
        Replaced[&I] = lookup(&I, Shared);
      else if (Copy && Plan.getRate(&I) == Rate::Group)
        Replaced[&I] = Latest.at(&I);
      else if (Value *V = emitPosition(I, Step, Plan.Shape.Unroll, Copy))
        Replaced[&I] = V;
    }
  }

  ValueToValueMapTy Map;
  SmallVector<BasicBlock *, 8> Blocks;
  for (BasicBlock *BB : Body.Blocks) {
    BasicBlock *Clone = CloneBasicBlock(BB, Map, ".split");
    Clone->insertInto(Done->getParent(), Done);
    Map[BB] = Blocks.emplace_back(Clone);
    for (Instruction &I : *BB) {
      auto *New = cast<Instruction>(Map[&I]);
      Value *Replacement = Replaced.lookup(&I);
      if (Replacement || isAnnotation(I)) {
        Map[&I] = Latest[&I] = Replacement;
        New->eraseFromParent();
        continue;
      }
      Latest[&I] = New;
      dropScopes(*New, Body);
      if (AccessGroup && isa<LoadInst, StoreInst>(I))
        New->setMetadata(
            LLVMContext::MD_access_group,
            uniteAccessGroups(I.getMetadata(LLVMContext::MD_access_group),
                              AccessGroup));
    }
  }
  remapInstructionsInBlocks(Blocks, Map);

  for (auto [BB, Clone] : zip_equal(Body.Blocks, Blocks)) {
    auto *Branch = dyn_cast<CondBrInst>(BB->getTerminator());
    if (!ReachesGate || !Branch || BB == Body.L.getLoopLatch())
      continue;
    bool IfTrue = Body.reaches(Branch->getSuccessor(0), Plan.Gate);
    if (IfTrue != Body.reaches(Branch->getSuccessor(1), Plan.Gate))
      cast<CondBrInst>(Clone->getTerminator())
          ->setCondition(Builder.getInt1(IfTrue));
  }

  Builder.CreateBr(Blocks.front());
  auto *Latch = cast<BasicBlock>(Map[Body.L.getLoopLatch()]);
  Latch->getTerminator()->eraseFromParent();
  BasicBlock *After = createBlock("split.next");
  Builder.SetInsertPoint(Latch);
  Builder.CreateBr(After);
  Builder.SetInsertPoint(After);
}

CondBrInst *RunEmitter::emitLatch(PHINode *Step, Value *Count,
                                  BasicBlock *Exit) {
  Value *Next = Builder.CreateAdd(Step, ConstantInt::get(Step->getType(), 1),
                                  Step->getName() + ".next", /*HasNUW=*/true,
                                  /*HasNSW=*/true);
  Step->addIncoming(Next, Builder.GetInsertBlock());
  CondBrInst *Branch = Builder.CreateCondBr(Builder.CreateICmpEQ(Next, Count),
                                            Exit, Step->getParent());
  setExplicitlyUnknownBranchWeightsIfProfiled(*Branch, DEBUG_TYPE);
  return Branch;
}

/// Partial results are not the values for which the flags held.
static void dropFlagsOfChain(PHINode *Phi, const Loop &L,
                             const DenseMap<Value *, Value *> &Copies) {
  SmallSetVector<Instruction *, 8> Chain;
  Chain.insert(Phi);
  for (unsigned N = 0; N != Chain.size(); ++N)
    for (User *U : Chain[N]->users())
      if (auto *I = cast<Instruction>(U); L.contains(I) && Chain.insert(I))
        if (!isa<FPMathOperator>(I))
          cast<Instruction>(Copies.at(I))->dropPoisonGeneratingAnnotations();
}

void RunEmitter::emitInnerLoop() {
  LLVMContext &Context = Builder.getContext();
  BasicBlock *Before = Builder.GetInsertBlock();
  BasicBlock *Header = createBlock("split.inner");
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  PHINode *Step = Builder.CreatePHI(Start->getType(), 2, "split.step");
  Step->addIncoming(ConstantInt::get(Start->getType(), 0), Before);
  if (Plan.IsParallel)
    AccessGroup = MDNode::getDistinct(Context, {});

  SmallVector<std::pair<PHINode *, PHINode *>, 2> Carried;
  for (PHINode *Phi : Body.Recurrences) {
    if (Partials.contains(Phi))
      continue;
    PHINode *New = Builder.CreatePHI(Phi->getType(), 2, Phi->getName());
    New->addIncoming(Incoming.at(Phi), Before);
    Latest[Phi] = New;
    Carried.emplace_back(Phi, New);
  }
  SmallVector<std::pair<PHINode *, Value *>, 2> Slots;
  for (PHINode *Phi : make_first_range(Plan.Accumulators)) {
    Value *Slot =
        Builder.CreateInBoundsGEP(Phi->getType(), Partials.at(Phi), Step);
    LoadInst *Load = Builder.CreateLoad(Phi->getType(), Slot, Phi->getName());
    Load->setMetadata(LLVMContext::MD_access_group, AccessGroup);
    Latest[Phi] = Load;
    Slots.emplace_back(Phi, Slot);
  }

  auto GetNext = [&](PHINode *Phi) {
    return getFinalValue(Phi->getIncomingValueForBlock(Body.L.getLoopLatch()));
  };
  for (unsigned Copy = 0; Copy != Plan.Shape.Unroll; ++Copy) {
    if (Copy)
      for (auto [Phi, Next] : zip_equal(
               Body.Recurrences, map_to_vector(Body.Recurrences, GetNext)))
        Latest[Phi] = Next;
    emitIteration(Step, Copy);
    for (PHINode *Phi : make_first_range(Plan.Accumulators))
      dropFlagsOfChain(Phi, Body.L, Latest);
  }
  for (auto [Phi, New] : Carried)
    New->addIncoming(GetNext(Phi), Builder.GetInsertBlock());
  for (auto [Phi, Slot] : Slots)
    Builder.CreateStore(GetNext(Phi), Slot)
        ->setMetadata(LLVMContext::MD_access_group, AccessGroup);

  // Unrolling would multiply the code, and so would the interleaving that suits
  // a long loop.
  SmallVector<StringRef, 2> Remove = {"llvm.loop.interleave.count"};
  SmallVector<MDNode *, 2> Add = {
      makeAttribute(Context, "llvm.loop.interleave.count", Plan.Interleave)};
  Remove.push_back("llvm.loop.parallel_accesses");
  if (AccessGroup)
    Add.push_back(MDNode::get(
        Context,
        {MDString::get(Context, "llvm.loop.parallel_accesses"), AccessGroup}));
  MDNode *ID =
      makeLoopID(Context, Body.L.getLoopID(), /*MayUnroll=*/false, Remove, Add);
  Value *Count = Length;
  if (uint64_t Constant = Plan.getInnerTripCount()) {
    Count = ConstantInt::get(Start->getType(), Constant);
    // Left to the vectorizer, so few iterations would get a mask. Unrolled,
    // their positions are constants.
    if (Plan.Lanes == 1 && Constant < 16 &&
        !(hasVectorizeTransformation(&Body.L) & TM_Enable))
      ID = makeScalarLoopID(Context, Body.L.getLoopID(), /*MayUnroll=*/true);
  }
  emitLatch(Step, Count, Done)->setMetadata(LLVMContext::MD_loop, ID);
}

void RunEmitter::emit() {
  emitIndexStarts();
  emitSharedValues();
  if (AllReachGate) {
    BasicBlock *Unmasked = createBlock("split.unmasked");
    BasicBlock *Masked = createBlock("split.masked");
    setExplicitlyUnknownBranchWeightsIfProfiled(
        *Builder.CreateCondBr(AllReachGate, Unmasked, Masked), DEBUG_TYPE);
    Builder.SetInsertPoint(Unmasked);
    ReachesGate = true;
    emitInnerLoop();
    Builder.SetInsertPoint(Masked);
  }
  ReachesGate = Plan.hasSharedGate();
  emitInnerLoop();
}
