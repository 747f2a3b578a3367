from h import *
git('reset','-q','--hard',find("Emit nothing for a readanylane")); git('clean','-fdq')
stage('4-ballot-facts')
G=GT+'.cpp'; CM=A+'CMakeLists.txt'; GV='llvm/lib/Transforms/Scalar/GVN.cpp'
def fn(n,args,ty,body,doc=''): return f'\n{"; "+doc+chr(10) if doc else ""}define {ty} @{n}({args}) {{\n'+''.join(('' if l.endswith(':') else '  ')+l+'\n' for l in body.split('; '))+'}\n'

h_gvn(); inc(GV,'llvm/Analysis/TargetTransformInfo.h')
after(GV,'  auto &TLI = AM.getResult<TargetLibraryAnalysis>(F);\n','  auto &TTI = AM.getResult<TargetIRAnalysis>(F);\n')
sub(GV,'runImpl(F, AC, DT, TLI, AA,','runImpl(F, AC, DT, TLI, TTI, AA,')
sub(GV,'const TargetLibraryInfo &RunTLI, AAResults','const TargetLibraryInfo &RunTLI, const TargetTransformInfo &RunTTI, AAResults')
after(GV,'  TLI = &RunTLI;\n','  DivergentTTI = RunTTI.hasBranchDivergence(&F) ? &RunTTI : nullptr;\n')
after(GV,'        getAnalysis<TargetLibraryInfoWrapperPass>().getTLI(F),\n','        getAnalysis<TargetTransformInfoWrapperPass>().getTTI(F),\n')
after(GV,'    AU.addRequired<TargetLibraryInfoWrapperPass>();\n','    AU.addRequired<TargetTransformInfoWrapperPass>();\n')
after(GV,'INITIALIZE_PASS_DEPENDENCY(TargetLibraryInfoWrapperPass)\n','INITIALIZE_PASS_DEPENDENCY(TargetTransformInfoWrapperPass)\n')
s=rd(GV); i=s.rindex('\n\n',0,s.index('bool GVNPass::propagateEquality('))+2
wr(GV,s[:i]+'''/// Return true if \\p V is plainly computed from uniform values alone.
static bool isPlainlyUniform(const Value *V, const TargetTransformInfo &TTI, unsigned Depth = 0) {
  if (isa<Constant>(V))
    return true;
  InstructionUniformity IU = TTI.getInstructionUniformity(V);
  if (IU != InstructionUniformity::Default)
    return IU == InstructionUniformity::AlwaysUniform;
  if (isa<Argument>(V))
    return true;

  // Wide values are put together from several reads of a lane.
  constexpr unsigned MaxDepth = 4;
  return Depth < MaxDepth && isa<BinaryOperator, CastInst, GetElementPtrInst, InsertElementInst>(V) &&
         all_of(cast<User>(V)->operands(), [&](const Value *Op) { return isPlainlyUniform(Op, TTI, Depth + 1); });
}

'''+s[i:])
before(GV,'    // If value numbering later sees that an instruction in the scope is equal\n','''    // Do not trade a uniform value for one that each thread holds by itself.
    // Comparing the two is how a program gets to use the uniform one.
    if (DivergentTTI && isPlainlyUniform(LHS, *DivergentTTI) && !isPlainlyUniform(RHS, *DivergentTTI))
      continue;

''')
def eq(n,args,pre,cmp,use,doc=''): return fn(n,args,'i64' if 'i64' in cmp else 'i32',f'entry:; {pre}%eq = icmp eq {cmp}; br i1 %eq, label %then, label %else; then:; ret {use}; else:; ret {use.split()[0]} 0',doc)
RFL='%first = call i32 @llvm.amdgcn.readfirstlane(i32 %x); '
wr(TR+'GVN/AMDGPU/lit.local.cfg','if not "AMDGPU" in config.root.targets:\n    config.unsupported = True\n')
wr(TR+'GVN/AMDGPU/keep-uniform.ll',GEN+'; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -passes=gvn -S < %s | FileCheck %s\n'+eq('branch','i32 %x',RFL,'i32 %x, %first','i32 %first','One step of a waterfall loop.')+
fn('assume','i32 %x','i32',RFL+'%eq = icmp eq i32 %first, %x; call void @llvm.assume(i1 %eq); ret i32 %first')+
eq('halves','i64 %v','%x = trunc i64 %v to i32; %shr = lshr i64 %v, 32; %y = trunc i64 %shr to i32; '+RFL+'%second = call i32 @llvm.amdgcn.readfirstlane(i32 %y); %lo = zext i32 %first to i64; %ext = zext i32 %second to i64; %hi = shl i64 %ext, 32; %whole = or i64 %hi, %lo; ','i64 %v, %whole','i64 %whole')+
eq('constant','i32 %x',RFL,'i32 %first, 42','i32 %first','These are still replaced.')+eq('both_uniform','i32 %x, i32 inreg %u',RFL,'i32 %first, %u','i32 %first')+eq('both_divergent','i32 %x, i32 %y','%sum = add i32 %y, 1; ','i32 %sum, %x','i32 %sum'))
ci('''[GVN] Do not replace a uniform value by an equal divergent one

Under `x == readfirstlane(x)` GVN preferred the older value, x. That undoes a hand-written waterfall loop, whose whole point is to use the scalar. The replacement is optional, so skipping it is always correct.

Targets without divergence pay for one check a function.''')

h_vote(); h_vote2()
before('llvm/lib/Analysis/TargetTransformInfo.cpp','bool llvm::TargetTransformInfo::addrspacesMayAlias(','''std::optional<ImpliedCompare> TargetTransformInfo::getCompareImpliedByResult(const IntrinsicInst &Vote, const Value &Result) const {
  return TTIImpl->getCompareImpliedByResult(Vote, Result);
}

''')
src(A+'AMDGPUBallotFacts.cpp','''What the value of a ballot says about its condition.

A lane's own bit in a ballot is its own condition. So the condition is known in
a lane whenever its bit is, whatever the other lanes do.''','''
#include "AMDGPUTargetTransformInfo.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Return the condition whose value in each lane \\p II gathers, if it does.
static std::optional<ImpliedCompare> getCondition(const IntrinsicInst &II) {
  Intrinsic::ID IID = II.getIntrinsicID();
  if (IID == Intrinsic::amdgcn_ballot)
    return ImpliedCompare{CmpInst::ICMP_EQ, II.getArgOperand(0), ConstantInt::getTrue(II.getContext())};
  if (IID != Intrinsic::amdgcn_icmp && IID != Intrinsic::amdgcn_fcmp)
    return std::nullopt;

  // The verifier accepts any number as the predicate.
  uint64_t Code = cast<ConstantInt>(II.getArgOperand(2))->getZExtValue();
  if (Code > CmpInst::LAST_ICMP_PREDICATE)
    return std::nullopt;
  auto Pred = static_cast<CmpInst::Predicate>(Code);
  bool IsValid = IID == Intrinsic::amdgcn_icmp ? CmpInst::isIntPredicate(Pred) : CmpInst::isFPPredicate(Pred);
  if (!IsValid || II.getArgOperand(0)->getType()->isVectorTy())
    return std::nullopt;
  return ImpliedCompare{Pred, II.getArgOperand(0), II.getArgOperand(1)};
}

/// Return true if \\p II gives the lanes that execute it. The bit of the current
/// lane is then set, no matter where and with which others it executed \\p II.
static bool readsActiveLanes(const IntrinsicInst &II, unsigned WaveSize) {
  if (II.getIntrinsicID() == Intrinsic::read_register) {
    const auto *Register = cast<MDNode>(cast<MetadataAsValue>(II.getArgOperand(0))->getMetadata());
    StringRef Name = cast<MDString>(Register->getOperand(0))->getString();
    return Name == "exec" || (Name == "exec_lo" && WaveSize == 32);
  }

  std::optional<ImpliedCompare> Cond = getCondition(II);
  const APInt *L, *R;
  return Cond && match(Cond->LHS, m_APInt(L)) && match(Cond->RHS, m_APInt(R)) && ICmpInst::compare(*L, *R, Cond->Pred);
}

/// Return the bit of the current lane in \\p Mask, if that is known.
static std::optional<bool> getOwnBit(const Value &Mask, unsigned WaveSize) {
  if (const auto *C = dyn_cast<ConstantInt>(&Mask)) {
    if (C->isZero())
      return false;
    if (C->getValue().isMask(std::min(WaveSize, C->getBitWidth())) && C->getBitWidth() >= WaveSize)
      return true;
  } else if (const auto *II = dyn_cast<IntrinsicInst>(&Mask)) {
    if (II->getType()->getScalarSizeInBits() >= WaveSize && readsActiveLanes(*II, WaveSize))
      return true;
  }
  return std::nullopt;
}

std::optional<ImpliedCompare> GCNTTIImpl::getCompareImpliedByResult(const IntrinsicInst &Vote, const Value &Result) const {
  // A narrower ballot has no bit for some lanes.
  unsigned WaveSize = ST->isWaveSizeKnown() ? ST->getWavefrontSize() : 64;
  std::optional<ImpliedCompare> Cond = getCondition(Vote);
  if (!Cond || Vote.getType()->getScalarSizeInBits() < WaveSize)
    return std::nullopt;

  std::optional<bool> Bit = getOwnBit(Result, WaveSize);
  if (!Bit)
    return std::nullopt;
  if (!*Bit)
    Cond->Pred = CmpInst::getInversePredicate(Cond->Pred);
  return Cond;
}
'''.replace('C->getValue().isMask(std::min(WaveSize, C->getBitWidth())) && C->getBitWidth() >= WaveSize','C->getValue().countr_one() >= WaveSize'))
cmake(CM,'AMDGPUBallotFacts.cpp')
hdr(INC+'Transforms/Utils/VoteFacts.h','''Derives what a thread knows from the result of a vote, such as a ballot.

The target says which comparison the result implies. This follows that through
the condition, down to values that can be replaced.''','''
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm {

class IntrinsicInst;
class Value;
struct ImpliedCompare;

/// See TargetTransformInfo::getCompareImpliedByResult.
using VoteQuery = function_ref<std::optional<ImpliedCompare>(const IntrinsicInst &Vote, const Value &Result)>;

/// Two values with the same bits. Pointers may differ in provenance.
struct VoteFact {
  /// Never a constant.
  Value *V;
  Value *Equal;
};

/// Return the facts that follow from votes wherever \\p A is known to equal \\p B.
/// These may be a vote and its result, or a condition about votes and its value.
/// The work done is bounded by a constant.
LLVM_ABI SmallVector<VoteFact, 4> collectVoteFacts(Value *A, Value *B, VoteQuery Query);

} // namespace llvm
''')
src('llvm/lib/Transforms/Utils/VoteFacts.cpp','','''
#include "llvm/Transforms/Utils/VoteFacts.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static constexpr unsigned MaxSteps = 64;
static constexpr unsigned MaxUsersToScan = 32;

/// Look through what leaves a number as it is. A phi with several inputs may
/// hold a vote on an earlier value of the condition, and a freeze may hide that
/// the condition was poison.
static Value *stripCopies(Value *V) {
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    auto *Phi = dyn_cast<PHINode>(V);
    if (!isa<ZExtInst>(V) && !(Phi && Phi->getNumIncomingValues() == 1))
      break;
    V = cast<Instruction>(V)->getOperand(0);
  }
  return V;
}

static ImpliedCompare swapped(const ImpliedCompare &C) {
  return {CmpInst::getSwappedPredicate(C.Pred), C.RHS, C.LHS};
}

/// Return the value of \\p Cmp, one of whose operands is that on the left of
/// \\p Known, if \\p Known decides it.
static std::optional<bool> evaluate(const CmpInst &Cmp, const ImpliedCompare &Known) {
  ImpliedCompare Asked = {Cmp.getPredicate(), Cmp.getOperand(0), Cmp.getOperand(1)};
  if (Asked.LHS != Known.LHS)
    Asked = swapped(Asked);

  if (Cmp.isFPPredicate()) {
    // Such a predicate is a set of the four possible relations.
    if (Asked.RHS != Known.RHS)
      return std::nullopt;
    unsigned Common = Known.Pred & Asked.Pred;
    if (Common == 0 || Common == Known.Pred)
      return Common != 0;
    return std::nullopt;
  }

  if (Asked.RHS == Known.RHS)
    return ICmpInst::isImpliedByMatchingCmp(Known.Pred, Asked.Pred);
  const APInt *KnownC, *AskedC;
  if (!match(Known.RHS, m_APInt(KnownC)) || !match(Asked.RHS, m_APInt(AskedC)))
    return std::nullopt;
  auto Range = ConstantRange::makeExactICmpRegion(Known.Pred, *KnownC);
  if (Range.icmp(Asked.Pred, *AskedC))
    return true;
  if (Range.icmp(CmpInst::getInversePredicate(Asked.Pred), *AskedC))
    return false;
  return std::nullopt;
}

/// Return true if \\p C is only true of values with the same bits.
static bool impliesSameBits(const ImpliedCompare &C) {
  // Zeros of both signs are equal, and so are denormals that are flushed.
  const APFloat *F;
  return C.Pred == CmpInst::ICMP_EQ || (C.Pred == CmpInst::FCMP_OEQ && match(C.RHS, m_APFloat(F)) && !F->isZero() && !F->isDenormal());
}

namespace {

class FactCollector {
public:
  explicit FactCollector(VoteQuery Query) : Query(Query) {}

  /// \\p FromVote is false until a vote has been passed. What follows before that
  /// is the caller's business, and is not recorded.
  void addEquality(Value *A, Value *B, bool FromVote);

  SmallVector<VoteFact, 4> Facts;

private:
  void addCompare(ImpliedCompare Known, bool FromVote);
  void addVote(Value *Vote, Value *Result);

  VoteQuery Query;
  SmallPtrSet<Value *, 8> Decided;
  unsigned Steps = 0;
};

} // namespace

void FactCollector::addVote(Value *Vote, Value *Result) {
  if (auto *II = dyn_cast<IntrinsicInst>(stripCopies(Vote))) {
    if (std::optional<ImpliedCompare> Known = Query(*II, *stripCopies(Result)))
      addCompare(*Known, /*FromVote=*/true);
  }
}

void FactCollector::addCompare(ImpliedCompare Known, bool FromVote) {
  if (isa<Constant>(Known.LHS))
    Known = swapped(Known);
  if (isa<Constant>(Known.LHS))
    return;

  // A boolean that is not one of its values is the other.
  Value *Bool = Known.LHS;
  match(Known.LHS, m_ZExtOrSExt(m_Value(Bool)));
  if (Bool->getType()->isIntegerTy(1) && Known.Pred == CmpInst::ICMP_NE && match(Known.RHS, m_Zero()))
    return addEquality(Bool, ConstantInt::getTrue(Bool->getType()), FromVote);
  if (Bool->getType()->isIntegerTy(1) && Known.Pred == CmpInst::ICMP_NE && match(Known.RHS, m_One()) && !isa<SExtInst>(Known.LHS))
    return addEquality(Bool, ConstantInt::getFalse(Bool->getType()), FromVote);

  if (impliesSameBits(Known))
    addEquality(Known.LHS, Known.RHS, FromVote);
  if (!FromVote)
    return;

  // The condition of a vote is often a second, inverted copy of a comparison.
  unsigned Scanned = 0;
  for (User *U : Known.LHS->users()) {
    if (++Scanned > MaxUsersToScan)
      break;
    auto *Cmp = dyn_cast<CmpInst>(U);
    if (!Cmp || Decided.contains(Cmp))
      continue;
    if (std::optional<bool> Result = evaluate(*Cmp, Known)) {
      Decided.insert(Cmp);
      Facts.push_back({Cmp, ConstantInt::getBool(Cmp->getType(), *Result)});
    }
  }
}

void FactCollector::addEquality(Value *A, Value *B, bool FromVote) {
  if (isa<Constant>(A))
    std::swap(A, B);
  if (isa<Constant>(A) || A == B || ++Steps > MaxSteps)
    return;

  if (FromVote && (!isa<Constant>(B) || Decided.insert(A).second))
    Facts.push_back({A, B});
  // The caller comes back with the values that it goes on to equate.
  if (FromVote && !isa<Constant>(B))
    return;
  addVote(A, B);
  addVote(B, A);

  auto *C = dyn_cast<ConstantInt>(B);
  if (!C)
    return;
  Value *X, *Y;
  if (match(A, m_ZExtOrSExt(m_Value(X))) && X->getType()->isIntegerTy(1))
    return addEquality(X, ConstantInt::getBool(X->getType(), !C->isZero()), FromVote);
  if (!A->getType()->isIntegerTy(1))
    return;

  bool IsTrue = C->isOne();
  if (IsTrue ? match(A, m_LogicalAnd(m_Value(X), m_Value(Y))) : match(A, m_LogicalOr(m_Value(X), m_Value(Y)))) {
    addEquality(X, C, FromVote);
    addEquality(Y, C, FromVote);
  } else if (match(A, m_Not(m_Value(X)))) {
    addEquality(X, ConstantInt::getBool(C->getType(), !IsTrue), FromVote);
  } else if (auto *Cmp = dyn_cast<CmpInst>(A)) {
    addCompare({IsTrue ? Cmp->getPredicate() : Cmp->getInversePredicate(), Cmp->getOperand(0), Cmp->getOperand(1)}, FromVote);
  }
}

SmallVector<VoteFact, 4> llvm::collectVoteFacts(Value *A, Value *B, VoteQuery Query) {
  FactCollector Collector(Query);
  Collector.addEquality(A, B, /*FromVote=*/false);
  return std::move(Collector.Facts);
}
'''.replace('''  // The caller comes back with the values that it goes on to equate.
  if (FromVote && !isa<Constant>(B))
    return;
''',''))
cmake('llvm/lib/Transforms/Utils/CMakeLists.txt','VoteFacts.cpp')
cmake('llvm/unittests/Target/AMDGPU/CMakeLists.txt','BallotFactsTest.cpp')
sub('llvm/unittests/Target/AMDGPU/CMakeLists.txt','  AMDGPUUtils\n','  AMDGPUUtils\n  Analysis\n  AsmParser\n')
sub('llvm/unittests/Target/AMDGPU/CMakeLists.txt','  TargetParser\n','  TargetParser\n  TransformUtils\n')
src('llvm/unittests/Target/AMDGPU/BallotFactsTest.cpp','',r'''
#include "AMDGPUTargetMachine.h"
#include "AMDGPUUnitTests.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/VoteFacts.h"
#include "gtest/gtest.h"

using namespace llvm;

/// Print the facts that follow on \p CPU if %known is true.
static std::string getFacts(StringRef CPU, StringRef Body) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::string Source = ("define void @f(i1 %c, i1 %d, i32 %x) {\n" + Body + "\nret void\n}").str();
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  if (!M)
    return Error.getMessage().str();

  Function &F = *M->getFunction("f");
  auto TM = createAMDGPUTargetMachine("amdgcn-amd-amdhsa", CPU, "");
  TargetTransformInfo TTI = TM->getTargetTransformInfo(F);
  auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
    return TTI.getCompareImpliedByResult(Vote, Result);
  };

  std::string Text;
  raw_string_ostream OS(Text);
  for (auto [V, Equal] : collectVoteFacts(F.getValueSymbolTable()->lookup("known"), ConstantInt::getTrue(Context), Query)) {
    OS << V->getName() << '=';
    Equal->printAsOperand(OS, /*PrintType=*/false);
    OS << ';';
  }
  return Text;
}

TEST(BallotFactsTest, BallotMustCoverTheWave) {
  StringRef Body = R"(
    %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
    %known = icmp eq i32 %b, 0)";
  EXPECT_EQ(getFacts("gfx1100", Body), "c=false;");
  EXPECT_EQ(getFacts("gfx900", Body), "");
  EXPECT_EQ(getFacts("", Body), "");
}

TEST(BallotFactsTest, FollowsTheCondition) {
  EXPECT_EQ(getFacts("gfx900", R"(
    %ne = icmp ne i32 %x, 7
    %or = or i1 %ne, %c
    %b = call i64 @llvm.amdgcn.ballot.i64(i1 %or)
    %known = icmp eq i64 %b, 0)"), "or=false;ne=false;x=7;c=false;");
}

TEST(BallotFactsTest, RecordsOnlyWhatComesFromAVote) {
  EXPECT_EQ(getFacts("gfx900", R"(
    %b = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
    %all = icmp eq i64 %b, -1
    %known = and i1 %all, %d)"), "c=true;");
}
''')
ci('''[TTI][AMDGPU] Say what the result of a ballot implies

A lane's own bit in a ballot is its own condition. That bit is known if the ballot equals 0, all ones, or any mask of active lanes that this lane has read. Uniformity plays no part.

The target states this through one hook, so that generic passes name no intrinsic. A utility follows the implied comparison through and, or, not and equalities, for InstCombine and GVN to share.

Continues https://github.com/llvm/llvm-project/pull/160670.''')

h_ic(); D='llvm/lib/Transforms/InstCombine/'
before(D+'InstructionCombining.cpp','std::optional<Value *> InstCombiner::targetSimplifyDemandedUseBitsIntrinsic(','''bool InstCombiner::targetHasVoteIntrinsics() const {
  return TTIForTargetIntrinsicsOnly.hasBranchDivergence(&F);
}

std::optional<ImpliedCompare> InstCombiner::targetCompareImpliedByResult(const IntrinsicInst &Vote, const Value &Result) const {
  // Handle target specific intrinsics
  if (Vote.getCalledFunction()->isTargetIntrinsic())
    return TTIForTargetIntrinsicsOnly.getCompareImpliedByResult(Vote, Result);
  return std::nullopt;
}

''')
hdr(D+'InstCombineVotes.h','','''
namespace llvm {
class AssumeInst;
class InstCombiner;

/// Replace the values that \\p Assume decides by way of a vote, in the uses that
/// it dominates. Return true if anything changed.
bool propagateAssumedVotes(InstCombiner &IC, AssumeInst &Assume);

} // namespace llvm
''')
src(D+'InstCombineVotes.cpp','Uses an assumption about the result of a vote, such as a ballot.','''
#include "InstCombineVotes.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/InstCombine/InstCombiner.h"
#include "llvm/Transforms/Utils/VoteFacts.h"

using namespace llvm;

#define DEBUG_TYPE "instcombine"

STATISTIC(NumWaveAssumedUses, "Number of uses decided by an assumed vote");

// A second assume, of the condition itself, would also apply to the
// instructions just before it, and so fold the operand of the vote.
bool llvm::propagateAssumedVotes(InstCombiner &IC, AssumeInst &Assume) {
  auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
    return IC.targetCompareImpliedByResult(Vote, Result);
  };
  Value *True = ConstantInt::getTrue(Assume.getContext());

  bool Changed = false;
  for (auto [V, Equal] : collectVoteFacts(Assume.getArgOperand(0), True, Query)) {
    if (!isa<Constant>(Equal))
      continue;
    for (Use &U : make_early_inc_range(V->uses())) {
      if (!IC.getDominatorTree().dominates(&Assume, U) || !canReplacePointersInUseIfEqual(U, Equal, IC.getDataLayout()))
        continue;
      IC.replaceUse(U, Equal);
      IC.addToWorklist(cast<Instruction>(U.getUser()));
      ++NumWaveAssumedUses;
      Changed = true;
    }
  }
  return Changed;
}
''')
cmake(D+'CMakeLists.txt','InstCombineVotes.cpp'); inc(D+'InstCombineCalls.cpp','InstCombineVotes.h')
before(D+'InstCombineCalls.cpp','    // Update the cache of affected values for this assumption (we might be\n','''    if (targetHasVoteIntrinsics() && propagateAssumedVotes(*this, cast<AssumeInst>(*II)))
      MadeIRChange = true;

''')
BAL=lambda c,n='%b',t='i64':f'{n} = call {t} @llvm.amdgcn.ballot.{t}(i1 {c}); '
CASES=[ # name, args, prelude ending in %k, result type, use, doc
('all_ones','i1 %c',BAL('%c')+'%k = icmp eq i64 %b, -1','i1','%c','In wave32 no 64-bit ballot is all ones.'),
('zero','i1 %c',BAL('%c')+'%k = icmp eq i64 0, %b','i1','%c',''),
('active_lanes','i1 %c',BAL('%c')+BAL('true','%e')+'%k = icmp eq i64 %e, %b','i1','%c',''),
('narrow','i1 %c',BAL('%c','%n','i32')+'%b = zext i32 %n to i64; %k = icmp eq i64 %b, 0','i1','%c','Only wave32 has a bit for every lane.'),
('low_ones','i1 %c',BAL('%c')+'%k = icmp eq i64 %b, 4294967295','i1','%c','Likewise.'),
('icmp_and_exec','i32 %x','%b = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 7, i32 32); %e = call i64 @llvm.amdgcn.icmp.i64.i32(i32 1, i32 0, i32 33); %k = icmp eq i64 %b, %e','i32','%x',''),
('icmp_of_bool','i1 %c','%z = zext i1 %c to i32; %b = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %z, i32 0, i32 33); %e = call i64 @llvm.read_register.i64(metadata !0); %k = icmp eq i64 %b, %e','i1','%c',''),
('fcmp','float %x, float %y','%c = fcmp ogt float %y, %x; %b = call i64 @llvm.amdgcn.fcmp.i64.f32(float %x, float %y, i32 4); %k = icmp eq i64 %b, 0','i1','%c',''),
('both','i1 %c, i1 %d','%and = select i1 %c, i1 %d, i1 false; '+BAL('%and')+BAL('true','%e')+'%k = icmp eq i64 %b, %e','i1','%d',''),
('equal','i32 %x','%ne = icmp ne i32 %x, 7; '+BAL('%ne')+'%k = icmp eq i64 %b, 0','i32','%x',''),
('weaker_compare','i32 %x','%c = icmp ult i32 %x, 20; %ge = icmp ugt i32 %x, 9; '+BAL('%ge')+'%k = icmp eq i64 %b, 0','i1','%c',''),
('float_one','float %x','%ne = fcmp une float %x, 1.0; '+BAL('%ne')+'%k = icmp eq i64 %b, 0','float','%x',''),
('other_mask','i1 %c',BAL('%c')+'%k = icmp eq i64 %b, 255','i1','%c','Near misses from here on.'),
('differs','i1 %c',BAL('%c')+'%k = icmp ne i64 %b, 0','i1','%c',''),
('other_ballot','i1 %c, i1 %d',BAL('%c')+BAL('%d','%e')+'%k = icmp eq i64 %b, %e','i1','%c',''),
('truncated','i1 %c',BAL('%c')+'%t = trunc i64 %b to i16; %k = icmp eq i16 %t, 0','i1','%c',''),
('not_both','i1 %c, i1 %d','%and = and i1 %c, %d; '+BAL('%and')+'%k = icmp eq i64 %b, 0','i1','%c',''),
('either','i1 %c, i1 %d','%or = or i1 %c, %d; '+BAL('%or')+BAL('true','%e')+'%k = icmp eq i64 %b, %e','i1','%c',''),
('stronger_compare','i32 %x','%c = icmp ult i32 %x, 5; %ge = icmp ugt i32 %x, 9; '+BAL('%ge')+'%k = icmp eq i64 %b, 0','i1','%c',''),
('float_zero','float %x','%ne = fcmp une float %x, 0.0; '+BAL('%ne')+'%k = icmp eq i64 %b, 0','float','%x',''),
('provenance','ptr %p, ptr %q','%ne = icmp ne ptr %p, %q; '+BAL('%ne')+'%k = icmp eq i64 %b, 0','ptr','%q',''),
('bad_predicate','i32 %x','%b = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 7, i32 9999); %k = icmp eq i64 %b, 0','i32','%x',''),
]
def assumed(c): n,a,p,t,u,d=c; return fn(n,a,t,f'{p}; call void @llvm.assume(i1 %k); ret {t} {u}',d)
def edge(c): n,a,p,t,u,d=c; return fn(n,a,t,f'entry:; {p}; br i1 %k, label %yes, label %no; yes:; ret {t} {u}; no:; ret {t} {u}',d)
def runs(p): return GEN+''.join(f'; RUN: opt -mtriple=amdgcn-amd-amdhsa {o}-passes={p} -S < %s | FileCheck --check-prefixes=CHECK,{x} %s\n' for o,x in[('-mcpu=gfx900 ','WAVE64'),('','WAVE64'),('-mcpu=gfx1100 ','WAVE32')])
EARLIER=lambda k:fn('earlier_iteration','ptr %p','void',f'entry:; br label %loop; loop:; %old = phi i64 [ 0, %entry ], [ %b, %latch ]; %c = load volatile i1, ptr %p; '+BAL('%c')+f'%k = icmp eq i64 %old, 0; {k}; latch:; store volatile i1 %c, ptr %p; br label %loop; exit:; ret void')
MD='\n!0 = !{!"exec"}\n'
wr(TR+'InstCombine/AMDGPU/assume-ballot.ll',runs('instcombine')+''.join(map(assumed,CASES))+
fn('not_dominated','i1 %c, i1 %d','i1','entry:; br i1 %d, label %then, label %join; then:; '+BAL('%c')+'%k = icmp eq i64 %b, 0; call void @llvm.assume(i1 %k); br label %join; join:; ret i1 %c')+EARLIER('call void @llvm.assume(i1 %k); br label %latch').replace('exit:\n  ret void\n','')+
fn('plain_equality','i32 %x','i32','%k = icmp eq i32 %x, 42; call void @llvm.assume(i1 %k); %r = add i32 %x, 1; ret i32 %r','This needs no ballot.')+MD)
ci('''[InstCombine] Use what an assumed ballot says about its condition

After `assume(ballot(c) == 0)`, c is false in the current lane. Replace the uses that the assume dominates, which never include the ballot's own operand. A poison condition makes the ballot poison and the assume undefined, so that case needs no care.

The fact comes through the hooks for target intrinsics, and targets without divergence stop at one check.''')

inc(GV,'llvm/Transforms/Utils/VoteFacts.h')
after(GV,'STATISTIC(NumGVNEqProp, "Number of equalities propagated");\n','STATISTIC(NumWaveVoteFacts, "Number of facts derived from votes");\n')
sub(GV,'''  while (!Worklist.empty()) {
    std::pair<Value*, Value*> Item = Worklist.pop_back_val();
''','''  // Add what the equality says about the conditions of votes.
  if (DivergentTTI) {
    auto Query = [&](const IntrinsicInst &Vote, const Value &Result) {
      return DivergentTTI->getCompareImpliedByResult(Vote, Result);
    };
    for (auto [V, Equal] : collectVoteFacts(LHS, RHS, Query)) {
      Worklist.emplace_back(V, Equal);
      ++NumWaveVoteFacts;
    }
  }
  bool HasVoteFacts = Worklist.size() > 1;

  while (!Worklist.empty()) {
    std::pair<Value*, Value*> Item = Worklist.pop_back_val();
''')
sub(GV,'''    // never do anything if LHS has only one use.
    if (!LHS->hasOneUse()) {''','''    // never do anything if LHS has only one use. That is not so for a
    // comparison that a vote merely implies.
    if (HasVoteFacts || !LHS->hasOneUse()) {''')
wr(TR+'GVN/AMDGPU/ballot.ll',runs('gvn')+''.join(map(edge,CASES))+
fn('frozen','i1 %c','i1','entry:; '+BAL('%c')+'%f = freeze i64 %b; %k = icmp eq i64 %f, 0; br i1 %k, label %yes, label %no; yes:; ret i1 %c; no:; ret i1 %c')+
EARLIER('br i1 %k, label %latch, label %exit')+
fn('shared_successor','i1 %c, i1 %d','i1','entry:; br i1 %d, label %vote, label %join; vote:; '+BAL('%c')+'%k = icmp eq i64 %b, 0; br i1 %k, label %join, label %no; join:; ret i1 %c; no:; ret i1 true')+
fn('assume','i1 %c','i1',BAL('%c')+'%k = icmp eq i64 %b, 0; call void @llvm.assume(i1 %k); ret i1 %c','These fold again.')+
fn('switch','i1 %c','i1','entry:; '+BAL('%c')+'switch i64 %b, label %some [ i64 0, label %none ]; none:; ret i1 %c; some:; ret i1 %c')+
fn('after_loop','ptr %p','i1','entry:; br label %loop; loop:; %c = load volatile i1, ptr %p; '+BAL('%c')+'%k = icmp ne i64 %b, 0; br i1 %k, label %loop, label %exit; exit:; ret i1 %c')+
fn('plain_equality','i32 %x','i32','%k = icmp eq i32 %x, 42; call void @llvm.assume(i1 %k); ret i32 %x')+MD)
wr(TR+'PhaseOrdering/AMDGPU/ballot-facts.ll',GEN+''.join(f'; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu={c} -{o} -S < %s | FileCheck --check-prefix={p} %s\n' for c,p in[('gfx900','WAVE64'),('gfx1100','WAVE32')] for o in('O2','O3'))+
fn('assume','i32 %x, i32 %n, i32 %a, i32 %d','i32','%c = icmp ult i32 %x, %n; %not = xor i1 %c, true; '+BAL('%not')+'%k = icmp eq i64 %b, 0; call void @llvm.assume(i1 %k); %r = select i1 %c, i32 %a, i32 %d; ret i32 %r')+
fn('branch','i32 %x, i32 %n, i32 %a, i32 %d, ptr addrspace(1) %p','void','entry:; %c = icmp ult i32 %x, %n; '+BAL('%c')+BAL('true','%e')+'%k = icmp eq i64 %b, %e; br i1 %k, label %all, label %exit; all:; %r = select i1 %c, i32 %a, i32 %d; store i32 %r, ptr addrspace(1) %p; br label %exit; exit:; ret void'))
ci('''[GVN] Propagate what a ballot says about its condition

On an edge or after an assume where a ballot has a telling value, add the equalities that follow for its condition. They hold in each thread that gets there, as that thread's bit was its own condition, and SSA form ensures that the condition has not been recomputed since. GVN's own rules for dominance and pointer provenance then apply.''')

h_nvvote(); NT=NV+'NVPTXTargetTransformInfo.cpp'
before(NT,'void NVPTXTTIImpl::collectKernelLaunchBounds(','''// PTX leaves a vote undefined unless the executing thread is in the member
// mask, so a thread's own predicate always takes part.
std::optional<ImpliedCompare> NVPTXTTIImpl::getCompareImpliedByResult(const IntrinsicInst &Vote, const Value &Result) const {
  using namespace PatternMatch;
  bool IsTrue = false, IsFalse = false;
  switch (Vote.getIntrinsicID()) {
  case Intrinsic::nvvm_vote_all_sync:
    IsTrue = match(&Result, m_One());
    break;
  case Intrinsic::nvvm_vote_any_sync:
    IsFalse = match(&Result, m_Zero());
    break;
  case Intrinsic::nvvm_vote_ballot_sync:
    IsFalse = match(&Result, m_Zero());
    IsTrue = &Result == Vote.getArgOperand(0) ||
             match(&Result, m_SpecificInt(UINT32_MAX)) ||
             match(&Result, m_Intrinsic<Intrinsic::nvvm_activemask>()) ||
             match(&Result, m_Intrinsic<Intrinsic::nvvm_vote_ballot_sync>(m_Value(), m_One()));
    break;
  default:
    break;
  }
  if (!IsTrue && !IsFalse)
    return std::nullopt;
  return ImpliedCompare{CmpInst::ICMP_EQ, Vote.getArgOperand(1), ConstantInt::getBool(Vote.getContext(), IsTrue)};
}

''')
inc(NT,'llvm/IR/PatternMatch.h')
V=lambda k,n='%k':f'{n} = call i1 @llvm.nvvm.vote.{k}.sync(i32 %m, i1 %c)'
NB='%b = call i32 @llvm.nvvm.vote.ballot.sync(i32 %m, i1 %c); '
NC=[(n,'i32 %m, i1 %c',p,'i1','%c',d) for n,p,d in[('all',V('all'),''),('not_any',V('any','%v')+'; %k = xor i1 %v, true',''),('ballot_zero',NB+'%k = icmp eq i32 %b, 0',''),('ballot_ones',NB+'%k = icmp eq i32 %b, -1',''),('ballot_members',NB+'%k = icmp eq i32 %m, %b',''),('ballot_active',NB+'%e = call i32 @llvm.nvvm.activemask(); %k = icmp eq i32 %b, %e',''),('ballot_of_true',NB+'%e = call i32 @llvm.nvvm.vote.ballot.sync(i32 %m, i1 true); %k = icmp eq i32 %b, %e',''),('any',V('any'),'Near misses from here on.'),('not_all',V('all','%v')+'; %k = xor i1 %v, true',''),('uni',V('uni'),''),('ballot_other',NB+'%k = icmp eq i32 %b, 255','')]]
wr(TR+'InstCombine/NVPTX/assume-vote.ll',GEN+''.join(f'; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes={p} -S < %s | FileCheck %s\n' for p in['instcombine'])+''.join(map(assumed,NC)))
wr(TR+'GVN/NVPTX/lit.local.cfg','if not "NVPTX" in config.root.targets:\n    config.unsupported = True\n')
wr(TR+'GVN/NVPTX/vote.ll',GEN+'; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes=gvn -S < %s | FileCheck %s\n'+''.join(edge((n,'i32 %m, i1 %c',V(n),'i1','%c',d)) for n,d in[('all','Known on the true edge only.'),('any','Known on the false edge only.'),('uni','Known on neither.')]))
ci('''[NVPTX] Say what the result of vote.sync implies

A thread must be in its own member mask, so its predicate is true if vote.all is, false if vote.any is, and equal to its bit in a ballot. That bit is set in the member mask and in activemask.''')
stage('5-vplan-single-scalar'); stage('6-wave-check')
