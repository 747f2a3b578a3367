//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopSplitter.h"
#include "RunEmitter.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::blocksplit;

#define DEBUG_TYPE "loop-block-split"

namespace {
class LoopSplitter {
public:
  explicit LoopSplitter(const SplitPlan &Plan)
      : Plan(Plan), Body(Plan.Facts.Body), Ty(Plan.Facts.Indices.Ty),
        Preheader(Body.L.getLoopPreheader()), Header(Body.L.getHeader()),
        Latch(Body.L.getLoopLatch()), Exit(Body.L.getExitBlock()),
        Builder(Header->getContext()) {}

  void split();

private:
  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Header->getContext(), Name, Header->getParent(),
                              Original);
  }
  Constant *getConstant(uint64_t C) { return ConstantInt::get(Ty, C); }
  PHINode *createPhi(Value *Initial, BasicBlock *From, const Twine &Name);
  CondBrInst *createBranch(Value *Condition, BasicBlock *IfTrue,
                           BasicBlock *IfFalse);

  void expandBounds();
  void emitRuns(SplitGuard &Guard);
  void carryRecurrences(RunEmitter &Run, BasicBlock *Entry);
  void closeOuterLoop(RunEmitter &Run, Value *IsLast, BasicBlock *Top);
  void leaveNest(const RunEmitter &Run);
  void emitWholeBlocks(SplitGuard &Guard);
  void emitDispatch();
  void peelToEdge();
  void exitOriginalIfEqual(Value *A, Value *B);
  void stopOriginalEarly();
  Value *emitPartials(PHINode *Phi, const RecurrenceDescriptor &Reduction);
  Value *emitTotal(Value *Partials, const RecurrenceDescriptor &Reduction);
  bool getsOnlyEnds() const;
  bool gainsByUnrolling() const;
  void countOriginalFromZero();
  MDNode *makeOriginalID() const;
  void enterOriginal();
  void simplify(ArrayRef<WeakVH> Blocks);

  const SplitPlan &Plan;
  const LoopBody &Body;
  IntegerType *Ty;
  BasicBlock *Preheader, *Header, *Latch, *Exit;
  /// The new preheader of the original loop.
  BasicBlock *Original = nullptr;
  IRBuilder<> Builder;

  /// The counter at the guard, the iterations from there less one, and the
  /// counter after the last of them.
  Value *First = nullptr, *Backedges = nullptr, *End = nullptr;
  /// The value of each header phi at the guard.
  DenseMap<Value *, Value *> Starts;
  /// The block that goes from the nest to the original loop, and the values of
  /// the header phis and the counter there.
  BasicBlock *Resume = nullptr;
  DenseMap<Value *, Value *> Resumed;
  Value *ResumedCounter = nullptr;
  /// For a loop that may start inside a block: where the original loop comes
  /// back to, where it is sent off to the first edge, and that edge.
  BasicBlock *Dispatch = nullptr, *Peel = nullptr;
  Value *FirstEdge = nullptr;
  /// The result of each reduction that was kept in parts.
  DenseMap<Value *, Value *> Totals;
};
} // namespace

PHINode *LoopSplitter::createPhi(Value *Initial, BasicBlock *From,
                                 const Twine &Name) {
  PHINode *Phi = Builder.CreatePHI(Initial->getType(), 2, Name);
  Phi->addIncoming(Initial, From);
  return Phi;
}

CondBrInst *LoopSplitter::createBranch(Value *Condition, BasicBlock *IfTrue,
                                       BasicBlock *IfFalse) {
  CondBrInst *Branch = Builder.CreateCondBr(Condition, IfTrue, IfFalse);
  setExplicitlyUnknownBranchWeightsIfProfiled(*Branch, DEBUG_TYPE);
  return Branch;
}

void LoopSplitter::expandBounds() {
  ScalarEvolution &SE = Plan.Facts.SE;
  SCEVExpander Expander(SE, "split");
  Instruction *Before = Preheader->getTerminator();
  Builder.SetInsertPoint(Before);
  auto Expand = [&](const SCEV *S) {
    Value *V =
        Expander.expandCodeFor(SE.getNoopOrZeroExtend(S, Ty), Ty, Before);
    return isGuaranteedNotToBeUndefOrPoison(V) ? V : Builder.CreateFreeze(V);
  };
  First = Expand(Plan.Facts.Indices.Start);
  Backedges = Expand(SE.getBackedgeTakenCount(&Body.L));
  // What is known about the start does not hold for frozen poison.
  if (Plan.Shape.Length && Plan.startsAtEdge() && isa<FreezeInst>(First))
    First = Builder.CreateSub(
        First, Builder.CreateURem(First, getConstant(Plan.Shape.Length)));
  End = Builder.CreateAdd(Builder.CreateAdd(Backedges, getConstant(1)), First,
                          "split.end");

  for (PHINode &Phi : Header->phis())
    Starts[&Phi] = Phi.getIncomingValueForBlock(Preheader);
}

/// Gives each recurrence a phi in the outer loop, whose header is current.
void LoopSplitter::carryRecurrences(RunEmitter &Run, BasicBlock *Entry) {
  for (PHINode *Phi : Body.Recurrences)
    if (!Run.Partials.contains(Phi))
      Run.Incoming[Phi] = createPhi(Starts[Phi], Entry, Phi->getName());
}

/// Ends the outer loop, which starts at \p Top, and goes on after it.
void LoopSplitter::closeOuterLoop(RunEmitter &Run, Value *IsLast,
                                  BasicBlock *Top) {
  for (PHINode *Phi : Body.Recurrences)
    if (Value *Outer = Run.Incoming.lookup(Phi))
      cast<PHINode>(Outer)->addIncoming(
          Run.getFinalValue(Phi->getIncomingValueForBlock(Latch)),
          Builder.GetInsertBlock());
  BasicBlock *After = createBlock("split.done");
  createBranch(IsLast, After, Top)
      ->setMetadata(LLVMContext::MD_loop,
                    makeScalarLoopID(Builder.getContext(), nullptr,
                                     /*MayUnroll=*/false));
  Builder.SetInsertPoint(After);
}

/// Gives the phis of the exit their values for an edge from the current block.
void LoopSplitter::leaveNest(const RunEmitter &Run) {
  for (PHINode &Phi : Exit->phis()) {
    Value *V = Phi.getIncomingValueForBlock(Latch);
    Phi.addIncoming(Totals.contains(V) ? Totals[V] : Run.getFinalValue(V),
                    Builder.GetInsertBlock());
  }
}

/// Emits a nest in which each run goes to the nearest edge, or to the end.
void LoopSplitter::emitRuns(SplitGuard &Guard) {
  ArrayRef<BlockSize> Edges = Plan.Shape.Edges;
  SmallVector<std::pair<Value *, Value *>, 2> Initial;
  for (const BlockSize &Size : Edges) {
    Value *Quotient = Guard.emitDivision(First, Size, /*IsRemainder=*/false);
    Initial.emplace_back(Quotient,
                         Guard.emitDivision(First, Size, /*IsRemainder=*/true));
  }

  BasicBlock *Entry = Builder.GetInsertBlock();
  BasicBlock *Top = createBlock("split.outer");
  BasicBlock *Done = createBlock("split.latch");
  Builder.CreateBr(Top);
  Builder.SetInsertPoint(Top);
  PHINode *Start = createPhi(First, Entry, "split.start");
  SmallVector<std::pair<PHINode *, PHINode *>, 2> Positions;
  for (auto [Quotient, Remainder] : Initial) {
    PHINode *Block = createPhi(Quotient, Entry, "split.block");
    Positions.emplace_back(Block, createPhi(Remainder, Entry, "split.offset"));
  }

  Value *Length = Builder.CreateNUWSub(End, Start);
  for (auto [Size, Position] : zip_equal(Edges, Positions))
    Length = Builder.CreateBinaryIntrinsic(
        Intrinsic::umin, Length,
        Builder.CreateNUWSub(Guard.getSize(Size), Position.second), {},
        "split.length");

  RunEmitter Run(Plan, Guard, Builder, Start, Length, Done);
  for (auto [Size, Position] : zip_equal(Edges, Positions))
    Run.setDivision(Size, Position.first, Position.second);
  Builder.SetInsertPoint(Top, Top->getFirstNonPHIIt());
  carryRecurrences(Run, Entry);
  Builder.SetInsertPoint(Top);
  Run.emit();

  // Stepping the quotients keeps divisions out of the outer loop.
  Builder.SetInsertPoint(Done);
  for (auto [Size, Position] : zip_equal(Edges, Positions)) {
    auto [Block, Offset] = Position;
    Value *Reached = Builder.CreateNUWAdd(Offset, Length);
    Value *AtEdge = Edges.size() == 1
                        ? Builder.getTrue()
                        : Builder.CreateICmpEQ(Reached, Guard.getSize(Size));
    Block->addIncoming(
        Builder.CreateNUWAdd(Block, Builder.CreateZExt(AtEdge, Ty)), Done);
    Offset->addIncoming(Builder.CreateSelectWithUnknownProfile(
                            AtEdge, getConstant(0), Reached, DEBUG_TYPE),
                        Done);
  }
  Value *Next = Builder.CreateNUWAdd(Start, Length, "split.start.next");
  Start->addIncoming(Next, Done);
  closeOuterLoop(Run, Builder.CreateICmpEQ(Next, End), Top);
  leaveNest(Run);
  Builder.CreateBr(Exit);
}

/// Returns an array with a partial result for each step of the inner loop. It
/// is accessed in whole vectors, which SROA turns into registers.
Value *LoopSplitter::emitPartials(PHINode *Phi,
                                  const RecurrenceDescriptor &Reduction) {
  Type *ElementTy = Phi->getType();
  BasicBlock &Entry = Header->getParent()->getEntryBlock();
  AllocaInst *Partials =
      IRBuilder<>(&Entry, Entry.begin())
          .CreateAlloca(ArrayType::get(ElementTy, Plan.getInnerTripCount()),
                        nullptr, "split.partials");
  Value *Identity = Builder.CreateVectorSplat(
      Plan.Lanes,
      getRecurrenceIdentity(Reduction.getRecurrenceKind(), ElementTy,
                            Reduction.getFastMathFlags()));
  for (unsigned Part = 0; Part != Plan.Interleave; ++Part)
    Builder.CreateAlignedStore(
        Part ? Identity
             : Builder.CreateInsertElement(Identity, Starts[Phi], uint64_t(0)),
        Builder.CreateConstInBoundsGEP1_32(ElementTy, Partials,
                                           Part * Plan.Lanes),
        Header->getDataLayout().getABITypeAlign(ElementTy));
  return Partials;
}

Value *LoopSplitter::emitTotal(Value *Partials,
                               const RecurrenceDescriptor &Reduction) {
  IRBuilder<>::FastMathFlagGuard KeepFlags(Builder);
  Builder.setFastMathFlags(Reduction.getFastMathFlags());
  Type *ElementTy = Reduction.getRecurrenceType();
  RecurKind Kind = Reduction.getRecurrenceKind();
  Value *Total = nullptr;
  for (unsigned Part = 0; Part != Plan.Interleave; ++Part) {
    Value *V = Builder.CreateAlignedLoad(
        FixedVectorType::get(ElementTy, Plan.Lanes),
        Builder.CreateConstInBoundsGEP1_32(ElementTy, Partials,
                                           Part * Plan.Lanes),
        Header->getDataLayout().getABITypeAlign(ElementTy));
    if (!Total)
      Total = V;
    else if (RecurrenceDescriptor::isMinMaxRecurrenceKind(Kind))
      Total = createMinMaxOp(Builder, Kind, Total, V);
    else
      Total = Builder.CreateBinOp(
          static_cast<Instruction::BinaryOps>(Reduction.getOpcode()), Total, V);
  }
  return createSimpleReduction(Builder, Total, Kind);
}

/// Emits a nest over the whole blocks, of which there is at least one. The
/// counter is at an edge.
void LoopSplitter::emitWholeBlocks(SplitGuard &Guard) {
  const BlockSize &Size = Plan.Shape.Edges.front();
  Value *Length = Guard.getSize(Size);
  Value *FirstBlock = Guard.emitDivision(First, Size, /*IsRemainder=*/false);
  Value *EndBlock = Guard.emitDivision(End, Size, /*IsRemainder=*/false);
  DenseMap<PHINode *, Value *> Partials;
  for (const auto &[Phi, Reduction] : Plan.Accumulators)
    Partials[Phi] = emitPartials(Phi, Reduction);

  BasicBlock *Entry = Builder.GetInsertBlock();
  BasicBlock *Top = createBlock("split.outer");
  BasicBlock *Done = createBlock("split.latch");
  Builder.CreateBr(Top);
  Builder.SetInsertPoint(Top);
  PHINode *Block = createPhi(FirstBlock, Entry, "split.block");
  auto Scale = [&](Value *V, uint64_t Factor, const Twine &Name) {
    return Builder.CreateMul(V, getConstant(Factor), Name, /*HasNUW=*/true,
                             /*HasNSW=*/true);
  };
  Value *Start = Scale(Block, Size.Constant, "split.start");

  RunEmitter Run(Plan, Guard, Builder, Start, Length, Done);
  for (const BlockSize &Part : Plan.Facts.Indices.Sizes)
    if (Part.Constant && Size.Constant % Part.Constant == 0)
      Run.setDivision(Part, Scale(Block, Size.Constant / Part.Constant, ""),
                      getConstant(0));
  Run.Partials = Partials;
  Builder.SetInsertPoint(Top, Top->getFirstNonPHIIt());
  carryRecurrences(Run, Entry);
  Builder.SetInsertPoint(Top);
  Run.emit();

  Builder.SetInsertPoint(Done);
  Value *Next = Builder.CreateAdd(Block, getConstant(1), "split.block.next",
                                  /*HasNUW=*/true, /*HasNSW=*/true);
  Block->addIncoming(Next, Done);
  closeOuterLoop(Run, Builder.CreateICmpEQ(Next, EndBlock), Top);

  for (PHINode *Phi : Body.Recurrences)
    Resumed[Phi] = Run.getFinalValue(Phi->getIncomingValueForBlock(Latch));
  for (const auto &[Phi, Reduction] : Plan.Accumulators)
    Resumed[Phi] = Totals[Phi->getIncomingValueForBlock(Latch)] =
        emitTotal(Partials[Phi], Reduction);
  ResumedCounter = Scale(EndBlock, Size.Constant, "split.resume");
  for (const Induction &IV : Body.Inductions)
    Resumed[IV.Phi] = Guard.emitInduction(IV, ResumedCounter);
  Resume = Builder.GetInsertBlock();
  leaveNest(Run);
  createBranch(Builder.CreateICmpEQ(ResumedCounter, End), Exit, Original);
}

/// Starts a loop around everything, which goes round twice if the original loop
/// has to get the counter to an edge first.
void LoopSplitter::emitDispatch() {
  Dispatch = createBlock("split.dispatch");
  Builder.CreateBr(Dispatch);
  Builder.SetInsertPoint(Dispatch);
  First = createPhi(First, Preheader, "split.first");
  for (PHINode &Phi : Header->phis())
    Starts[&Phi] = &Phi == Plan.Facts.Indices.Phi
                       ? First
                       : createPhi(Starts[&Phi], Preheader, Phi.getName());
  Backedges = Builder.CreateAdd(Builder.CreateNot(First), End);
}

/// Sends the original loop to the next edge, unless the counter is at one.
void LoopSplitter::peelToEdge() {
  Value *Length = getConstant(Plan.Shape.Length);
  Value *Offset = Builder.CreateURem(First, Length);
  Peel = createBlock("split.peel");
  BasicBlock *AtEdge = createBlock("split.at.edge");
  createBranch(Builder.CreateIsNull(Offset), AtEdge, Peel);

  // It need not stop there if too little would be left.
  Builder.SetInsertPoint(Peel);
  Value *Count = Builder.CreateSub(Length, Offset);
  Value *IsLong = Builder.CreateICmpUGE(Builder.CreateSub(Backedges, Count),
                                        getConstant(Plan.MinTripCount - 1));
  FirstEdge = Builder.CreateSelectWithUnknownProfile(
      IsLong, Builder.CreateAdd(First, Count), End, DEBUG_TYPE);
  Builder.CreateBr(Original);
  Builder.SetInsertPoint(AtEdge);
}

/// Replaces the exit test of the original loop, in whose latch the builder is.
void LoopSplitter::exitOriginalIfEqual(Value *A, Value *B) {
  auto *Branch = cast<CondBrInst>(Latch->getTerminator());
  bool ExitsIfTrue = Branch->getSuccessor(0) == Exit;
  Value *OldCondition = Branch->getCondition();
  Branch->setCondition(Builder.CreateICmp(
      ExitsIfTrue ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, A, B));
  RecursivelyDeleteTriviallyDeadInstructions(OldCondition);
}

/// Makes the original loop end at FirstEdge when it comes from Peel, and go
/// back to Dispatch from there.
void LoopSplitter::stopOriginalEarly() {
  Builder.SetInsertPoint(Original, Original->begin());
  PHINode *Stop = Builder.CreatePHI(Ty, 4, "split.stop");
  PHINode *From = Builder.CreatePHI(Ty, 4, "split.from");
  for (BasicBlock *Pred : predecessors(Original)) {
    Stop->addIncoming(Pred == Peel ? FirstEdge : End, Pred);
    From->addIncoming(Pred == Resume ? ResumedCounter : First, Pred);
  }

  BasicBlock *Stopped = BasicBlock::Create(
      Header->getContext(), "split.stopped", Header->getParent(), Exit);
  Builder.SetInsertPoint(Stopped);
  createBranch(Builder.CreateICmpEQ(Stop, End), Exit, Dispatch);
  Exit->replacePhiUsesWith(Latch, Stopped);
  cast<PHINode>(First)->addIncoming(Stop, Stopped);
  for (PHINode &Phi : Header->phis())
    if (Starts[&Phi] != First)
      cast<PHINode>(Starts[&Phi])
          ->addIncoming(Phi.getIncomingValueForBlock(Latch), Stopped);

  auto *Branch = cast<CondBrInst>(Latch->getTerminator());
  PHINode *Counter = Plan.Facts.Indices.Phi;
  if (!Counter) {
    Builder.SetInsertPoint(Header, Header->begin());
    Counter = createPhi(From, Original, "split.counter");
  }
  Builder.SetInsertPoint(Branch);
  Value *Next = Builder.CreateAdd(Counter, getConstant(1));
  if (Counter != Plan.Facts.Indices.Phi)
    Counter->addIncoming(Next, Latch);
  exitOriginalIfEqual(Next, Stop);
  Branch->replaceSuccessorWith(Exit, Stopped);
}

/// Whether the original loop gets less than a block at a time, unless the
/// counter is out of range.
bool LoopSplitter::getsOnlyEnds() const {
  return Plan.Shape.Length && Plan.MinTripCount <= Plan.Shape.Length &&
         Plan.Checks.Pairs.empty() &&
         none_of(Plan.Facts.Indices.Sizes,
                 [](const BlockSize &Size) { return Size.Variable; });
}

/// Whether the original loop stays scalar, and its unrolled copies would share
/// values, as their counters differ only in bits that a shift drops. It is not
/// worth the code if the loop gets fewer than 8 iterations.
bool LoopSplitter::gainsByUnrolling() const {
  return Plan.Shape.Length > 8 && Plan.startsAtEdge() &&
         !Plan.canVectorizeOriginal() && Body.ErrnoCalls.empty() &&
         all_of(Plan.Facts.Indices.Sizes, [](const BlockSize &Size) {
           return isPowerOf2_64(Size.Constant);
         });
}

/// The unroller does the odd iterations first, which takes the others off the
/// edge of the block, unless a phi of the loop starts at a constant.
void LoopSplitter::countOriginalFromZero() {
  Builder.SetInsertPoint(Original, Original->begin());
  PHINode *From = Builder.CreatePHI(Ty, 4, "split.from");
  for (BasicBlock *Pred : predecessors(Original))
    From->addIncoming(Pred == Resume ? ResumedCounter : First, Pred);
  Builder.SetInsertPoint(Original->getTerminator());
  Value *Count = Builder.CreateSub(End, From, "split.left");

  Builder.SetInsertPoint(Header, Header->begin());
  PHINode *Step = createPhi(getConstant(0), Original, "split.count");
  Builder.SetInsertPoint(Latch->getTerminator());
  Value *Next = Builder.CreateAdd(Step, getConstant(1));
  Step->addIncoming(Next, Latch);
  exitOriginalIfEqual(Next, Count);
}

/// The original loop is left with the short and the odd cases. It must not get
/// slower for those, but is worth no more code than that takes.
MDNode *LoopSplitter::makeOriginalID() const {
  LLVMContext &Context = Header->getContext();
  MDNode *Old = Body.L.getLoopID();
  if (!Plan.canVectorizeOriginal())
    return makeScalarLoopID(Context, Old, gainsByUnrolling());
  StringRef Interleave = "llvm.loop.interleave.count";
  if (!getsOnlyEnds() || findOptionMDForLoop(&Body.L, Interleave))
    return makeLoopID(Context, Old, /*MayUnroll=*/true);
  return makeLoopID(Context, Old, /*MayUnroll=*/true, /*Remove=*/{},
                    makeAttribute(Context, Interleave, 1));
}

void LoopSplitter::enterOriginal() {
  Builder.SetInsertPoint(Original);
  for (PHINode &Phi : Header->phis()) {
    Value *Start = Starts[&Phi];
    if (Resume) {
      PHINode *Merged = Builder.CreatePHI(Phi.getType(), 4, Phi.getName());
      for (BasicBlock *Pred : predecessors(Original))
        Merged->addIncoming(Pred == Resume ? Resumed[&Phi] : Start, Pred);
      Start = Merged;
    }
    Phi.setIncomingValueForBlock(Preheader, Start);
  }
  Header->replacePhiUsesWith(Preheader, Original);
  Builder.CreateBr(Header);
}

/// The vectorizer comes next, with no pass in between to tidy up.
void LoopSplitter::simplify(ArrayRef<WeakVH> Blocks) {
  Function &F = *Header->getParent();
  SimplifyQuery Query(F.getDataLayout());
  auto ForEachBlock = [&](function_ref<void(BasicBlock &)> Action) {
    for (Value *V : Blocks)
      if (V)
        Action(*cast<BasicBlock>(V));
  };
  auto Fold = [&](BasicBlock &BB) {
    for (Instruction &I : BB)
      if (Value *Simpler = simplifyInstruction(&I, Query))
        I.replaceAllUsesWith(Simpler);
  };

  ForEachBlock(Fold);
  ForEachBlock([&](BasicBlock &BB) {
    // The original loop stays for SimplifyCFG to remove.
    if (!is_contained(successors(&BB), Original))
      ConstantFoldTerminator(&BB);
  });
  EliminateUnreachableBlocks(F);
  ForEachBlock([](BasicBlock &BB) { MergeBlockIntoPredecessor(&BB); });
  ForEachBlock(Fold);

  SmallVector<WeakTrackingVH> Dead;
  ForEachBlock([&](BasicBlock &BB) {
    for (Instruction &I : BB)
      if (isInstructionTriviallyDead(&I))
        Dead.push_back(&I);
  });
  RecursivelyDeleteTriviallyDeadInstructions(Dead);
}

void LoopSplitter::split() {
  LLVMContext &Context = Header->getContext();
  MDNode *ID = makeOriginalID();
  bool IsUnrolled = gainsByUnrolling();
  DebugLoc Location = Body.L.getStartLoc();
  expandBounds();

  // All new blocks go between these two.
  Original = BasicBlock::Create(Context, "split.original", Header->getParent(),
                                Header);
  BasicBlock *Entry = createBlock("split.entry");
  Preheader->getTerminator()->setSuccessor(0, Entry);
  Header->replacePhiUsesWith(Preheader, Entry);
  Preheader = Entry;
  Builder.SetInsertPoint(Entry);
  Builder.SetCurrentDebugLocation(Location);

  if (Plan.Shape.Length && !Plan.startsAtEdge())
    emitDispatch();
  BasicBlock *Long = createBlock("split.long");
  createBranch(
      Builder.CreateICmpUGE(Backedges, getConstant(Plan.MinTripCount - 1)),
      Long, Original);
  Builder.SetInsertPoint(Long);
  if (Dispatch)
    peelToEdge();

  SplitGuard Guard(Plan, Builder, First, Starts);
  Guard.emit(Backedges, Original);
  if (Plan.Shape.Length)
    emitWholeBlocks(Guard);
  else
    emitRuns(Guard);
  enterOriginal();
  Latch->getTerminator()->setMetadata(LLVMContext::MD_loop, ID);
  if (Dispatch)
    stopOriginalEarly();
  else if (IsUnrolled)
    countOriginalFromZero();

  SmallVector<WeakVH> Blocks;
  for (BasicBlock &BB : make_range(Entry->getIterator(), Header->getIterator()))
    Blocks.emplace_back(&BB);
  simplify(Blocks);
}

void blocksplit::splitLoop(const SplitPlan &Plan) {
  LoopSplitter(Plan).split();
}
