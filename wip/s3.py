from h import *
git('reset','-q','--hard',find("Compute a wave's index")); git('clean','-fdq')
stage('3-readanylane')
G=GT+'.cpp'; SIL=A+'SIISelLowering.cpp'; UC=A+'AMDGPUUniformIntrinsicCombine.cpp'; TM=A+'AMDGPUTargetMachine.cpp'; CM=A+'CMakeLists.txt'; L=A+'AMDGPULaneCombiner.cpp'; LH=A+'AMDGPULaneCombiner.h'
VT='llvm/lib/Analysis/ValueTracking.cpp'; R='@llvm.amdgcn.readanylane'

# EarlyCSE first: the intrinsic relies on it
E='llvm/lib/Transforms/Scalar/EarlyCSE.cpp'
after(E,'  Instruction *LastStore = nullptr;\n','''
  // The last call that some threads may not have returned from. Convergent
  // calls before and after it can be executed by different sets of threads.
  Instruction *LastThreadExit = nullptr;
  auto HasSameThreads = [&](const Instruction &Later, const Value *Earlier) {
    const auto *Call = dyn_cast<CallInst>(&Later);
    if (!LastThreadExit || !Call || !Call->isConvergent())
      return true;
    const auto *I = dyn_cast<Instruction>(Earlier);
    return I && LastThreadExit->comesBefore(I);
  };
''')
sub(E,'''      if (Value *V = AvailableValues.lookup(&Inst)) {
        LLVM_DEBUG(dbgs() << "EarlyCSE CSE: "''','''      if (Value *V = AvailableValues.lookup(&Inst); V && HasSameThreads(Inst, V)) {
        LLVM_DEBUG(dbgs() << "EarlyCSE CSE: "''')
before(E,'    ParseMemoryInst MemInst(&Inst, TTI);\n','''    if (isa<CallInst>(Inst) && !Inst.willReturn() && !Inst.onlyReadsMemory())
      LastThreadExit = &Inst;

'''.replace('!Inst.onlyReadsMemory()','!cast<CallInst>(Inst).onlyReadsMemory() &&\n!cast<CallInst>(Inst).onlyWritesMemory()').replace(' &&\n!cast<CallInst>(Inst).onlyWritesMemory()','').replace('!cast<CallInst>(Inst).onlyReadsMemory()','Inst.mayWriteToMemory()'))
def cse(n,mid,doc): return f'''
; {doc}
define amdgpu_ps i64 @{n}(i1 %c, i1 %live, ptr addrspace(1) %p) {{
  %a = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  {mid}
  %b = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %b.again = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %sum = add i64 %a, %b
  %r = mul i64 %sum, %b.again
  ret i64 %r
}}
'''
wr(TR+'EarlyCSE/AMDGPU/convergent-across-kill.ll',GEN+'; RUN: opt -mtriple=amdgcn -passes=early-cse -S < %s | FileCheck %s\n; RUN: opt -mtriple=amdgcn -passes=\'early-cse<memssa>\' -S < %s | FileCheck %s\n'+cse('kill','call void @llvm.amdgcn.kill(i1 %live)','Fewer lanes execute %b than %a.')+cse('demote','call void @llvm.amdgcn.wqm.demote(i1 %live)','Likewise.')+cse('store','store i32 0, ptr addrspace(1) %p','The same lanes execute all three.'))
ci('''[EarlyCSE] Do not merge convergent calls across a call that may not return

Convergent calls are only merged within a block, on the grounds that the same threads execute all of it. llvm.amdgcn.kill and wqm.demote stop some threads in the middle of a block, and so can any function that calls them. A ballot after one is not the ballot before it.''')

h_ral(); h_ral2()
before(SIL,'''  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_readfirstlane:
  case Intrinsic::amdgcn_writelane:
''','''  case Intrinsic::amdgcn_readanylane: {
    SmallVector<SDValue, 3> Ops(Op->ops());
    Ops[0] = DAG.getTargetConstant(Intrinsic::amdgcn_readfirstlane, DL, MVT::i32);
    return SDValue(DAG.UpdateNodeOperands(Op.getNode(), Ops), 0);
  }
'''.replace('    return SDValue(DAG.UpdateNodeOperands(Op.getNode(), Ops), 0);\n','''    if (SDNode *Glue = Op->getGluedNode())
      Ops.back() = DAG.getNode(ISD::CONVERGENCECTRL_GLUE, DL, MVT::Glue, Glue->getOperand(0));
    return DAG.getNode(ISD::INTRINSIC_WO_CHAIN, DL, VT, Ops);
'''))
before(A+'AMDGPULegalizerInfo.cpp','''  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_writelane:
  case Intrinsic::amdgcn_readfirstlane:
''','''  case Intrinsic::amdgcn_readanylane:
    // Not G_AMDGPU_READANYLANE, which is not convergent and so may be moved.
    Helper.Observer.changingInstr(MI);
    MI.getOperand(1).setIntrinsicID(Intrinsic::amdgcn_readfirstlane);
    Helper.Observer.changedInstr(MI);
    return true;
''')
LR=A+'AMDGPULowerReadAnyLane'
hdr(LR+'.h','''Prepares calls of llvm.amdgcn.readanylane for instruction selection, which only
handles scalars of 32 and 64 bits.''','''
namespace llvm {
class Function;

namespace AMDGPU {

/// Lower the calls of one overload of the intrinsic, where that is needed.
/// Return true if anything changed.
bool lowerReadAnyLane(Function &Decl);

} // namespace AMDGPU
} // namespace llvm
''')
src(LR+'.cpp','','''
#include "AMDGPULowerReadAnyLane.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

/// Reads a value of any type from the first lane, one word at a time.
class WordReader {
public:
  WordReader(CallInst &Call, bool Pin) : B(&Call), DL(Call.getDataLayout()), Pin(Pin) {
    Call.getOperandBundlesAsDefs(Bundles);
  }

  Value *read(Value *V);

private:
  Value *readWord(Value *Word);
  Value *readElements(Value *V);

  IRBuilder<> B;
  const DataLayout &DL;
  SmallVector<OperandBundleDef, 1> Bundles;
  /// Whether the reads must stay after earlier side effects.
  bool Pin;
};

} // namespace

Value *WordReader::readWord(Value *Word) {
  Type *Ty = Word->getType();
  if (Pin) {
    auto *Copy = InlineAsm::get(FunctionType::get(Ty, Ty, /*isVarArg=*/false), "", "=v,0", /*hasSideEffects=*/true);
    Word = B.CreateCall(Copy, Word);
  }
  Function *ReadFirstLane = Intrinsic::getOrInsertDeclaration(B.GetInsertBlock()->getModule(), Intrinsic::amdgcn_readfirstlane, Ty);
  return B.CreateCall(ReadFirstLane, Word, Bundles);
}

Value *WordReader::readElements(Value *V) {
  Type *Ty = V->getType();
  Value *Result = PoisonValue::get(Ty);
  if (auto *VecTy = dyn_cast<FixedVectorType>(Ty)) {
    for (unsigned I : seq(VecTy->getNumElements()))
      Result = B.CreateInsertElement(Result, read(B.CreateExtractElement(V, I)), I);
    return Result;
  }
  unsigned Count = Ty->isStructTy() ? Ty->getStructNumElements() : Ty->getArrayNumElements();
  for (unsigned I : seq(Count))
    Result = B.CreateInsertValue(Result, read(B.CreateExtractValue(V, I)), I);
  return Result;
}

Value *WordReader::read(Value *V) {
  Type *Ty = V->getType();
  if (Ty->isAggregateType())
    return readElements(V);

  unsigned Bits = DL.getTypeSizeInBits(Ty);
  unsigned NumWords = divideCeil(Bits, 32);
  Type *WordsTy = B.getInt32Ty();
  if (NumWords > 1)
    WordsTy = FixedVectorType::get(WordsTy, NumWords);
  auto ReadWords = [&](Value *Whole) {
    Value *Words = B.CreateBitCast(Whole, WordsTy);
    return B.CreateBitCast(NumWords > 1 ? readElements(Words) : readWord(Words), Whole->getType());
  };

  if (Ty->isVectorTy()) {
    unsigned EltBits = Ty->getScalarSizeInBits();
    if (Bits % 32 != 0 || (EltBits != 8 && EltBits != 16))
      return readElements(V);
    // A poison element must not spread to the others in its word.
    return ReadWords(B.CreateFreeze(V));
  }

  Type *IntTy = B.getIntNTy(Bits);
  Value *Padded = B.CreateZExt(B.CreateBitOrPointerCast(V, IntTy), B.getIntNTy(NumWords * 32));
  return B.CreateBitOrPointerCast(B.CreateTrunc(ReadWords(Padded), IntTy), Ty);
}

/// Return true if lanes may have been stopped earlier in the block of \\p Call.
/// SelectionDAG would be free to read from one of those.
static bool followsKill(const CallInst &Call) {
  if (!AMDGPU::isGraphics(Call.getFunction()->getCallingConv()))
    return false;
  return any_of(make_range(Call.getParent()->begin(), Call.getIterator()), [](const Instruction &I) {
    return isa<CallInst>(I) && !cast<CallInst>(I).isInlineAsm() && !I.willReturn() && I.mayWriteToMemory();
  });
}

bool AMDGPU::lowerReadAnyLane(Function &Decl) {
  Type *Ty = Decl.getReturnType();
  bool IsSelectable = false;
  if (Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) {
    uint64_t Bits = Decl.getDataLayout().getTypeSizeInBits(Ty);
    IsSelectable = Bits == 32 || Bits == 64;
  }

  bool Changed = false;
  for (User *U : make_early_inc_range(Decl.users())) {
    auto *Call = cast<CallInst>(U);
    bool Pin = followsKill(*Call);
    if (IsSelectable && !Pin)
      continue;
    Call->replaceAllUsesWith(WordReader(*Call, Pin).read(Call->getArgOperand(0)));
    Call->eraseFromParent();
    Changed = true;
  }
  return Changed;
}
''')
cmake(CM,'AMDGPULowerReadAnyLane.cpp'); LI=A+'AMDGPULowerIntrinsics.cpp'; inc(LI,'AMDGPULowerReadAnyLane.h')
after(LI,'    default:\n      continue;\n','    case Intrinsic::amdgcn_readanylane:\n      Changed |= AMDGPU::lowerReadAnyLane(F);\n      break;\n')
FP=A+'AMDGPULowerBufferFatPointers.cpp'
before(FP,'''  case Intrinsic::amdgcn_load_to_lds: {
''','''  case Intrinsic::amdgcn_readanylane: {
    if (!isSplitFatPtr(I.getType()))
      return {nullptr, nullptr};
    auto [Rsrc, Off] = getPtrParts(I.getArgOperand(0));
    IRB.SetInsertPoint(&I);
    SmallVector<OperandBundleDef, 1> Bundles;
    I.getOperandBundlesAsDefs(Bundles);
    auto Read = [&](Value *Part) {
      return IRB.CreateCall(Intrinsic::getOrInsertDeclaration(I.getModule(), IID, Part->getType()), Part, Bundles);
    };
    SplitUsers.insert(&I);
    return {Read(Rsrc), Read(Off)};
  }
''')
sub(FP,'  case Intrinsic::amdgcn_make_buffer_rsrc:\n  case Intrinsic::ptrmask:\n','  case Intrinsic::amdgcn_make_buffer_rsrc:\n  case Intrinsic::amdgcn_readanylane:\n  case Intrinsic::ptrmask:\n')
doc='''Returns its operand if that has the same non-poison bits in all lanes
that execute the call together, and poison otherwise (for each element of
a vector or aggregate). The result is uniform. The condition is about the
lanes at the call, helper lanes included, not about the operand's definition.

Unlike llvm.amdgcn.readfirstlane this is only a hint. What is known about the
operand also holds for the result, and no instruction is emitted if no user
needs a scalar register. With a ``noundef`` result a false promise is
undefined behavior, and the call may be hoisted from loops and may replace
later uses of its operand. Implemented for integers, floating-point types,
pointers other than buffer strided pointers, and vectors of these.'''
before('llvm/docs/AMDGPUUsage.rst','  llvm.amdgcn.readlane                             Provides',''.join((('  llvm.amdgcn.readanylane' if i==0 else '').ljust(51)+l).rstrip()+'\n' for i,l in enumerate(doc.split('\n')))+'\n')
after('llvm/docs/ReleaseNotes.md','Changes to the AMDGPU Backend\n-----------------------------\n\n','''* Added `llvm.amdgcn.readanylane`, which promises that a value is the same in all
  active lanes without being a barrier to optimization.

''')
T=[('i1',1),('i8',1),('i16',1),('half',1),('bfloat',1),('i32',1),('float',1),('i37',2),('i64',2),('double',2),('i128',4),('ptr',2),('ptr addrspace(1)',2),('ptr addrspace(3)',1),('ptr addrspace(5)',1),('ptr addrspace(7)',5),('ptr addrspace(8)',4),('<3 x i8>',3),('<4 x i8>',1),('<2 x half>',1),('<3 x i16>',3),('<4 x bfloat>',2),('<3 x float>',3),('<2 x i64>',4),('<2 x ptr>',4),('<16 x i32>',16),('{ i8, [2 x i32] }',3)]
def nm(t): return re.sub(r'\W+','_',t.replace('addrspace','as').replace('<','v').replace(' x ','').replace('{','struct')).strip('_')
CPUS=['-mcpu=gfx900','-mcpu=gfx942','-mcpu=gfx1030','-mcpu=gfx1100','-mcpu=gfx1100 -mattr=+wavefrontsize64','-mcpu=gfx1200','-mcpu=gfx1200 -mattr=+wavefrontsize64']
wr(CG+'llvm.amdgcn.readanylane.ll',''.join(f'; RUN: llc -mtriple=amdgcn-amd-amdhsa {c} -global-isel={g} -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s\n' for c in CPUS for g in(0,1))+'\n; Each function reads every word of its value once.\n'+''.join(f'''
; CHECK-LABEL: {{{{^}}}}read_{nm(t)}:
; CHECK{f"-COUNT-{n}" if n>1 else ""}: v_readfirstlane_b32
define {t} @read_{nm(t)}({t} %x) {{
  %r = call {t} {R}({t} %x)
  ret {t} %r
}}
''' for t,n in T)+f'''
; CHECK-LABEL: {{{{^}}}}descriptor:
; CHECK-COUNT-2: v_readfirstlane_b32
; CHECK-NOT: s_cbranch_execnz
; CHECK: s_setpc_b64
define i32 @descriptor(ptr %base, i32 %offset) {{
  %uniform = call ptr {R}(ptr %base)
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %uniform, i16 0, i64 4096, i32 0)
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  ret i32 %r
}}
''')
wr(CG+'readanylane-after-kill.ll',''.join(f'; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel={g} -verify-machineinstrs < %s | FileCheck %s\n' for g in(0,1))+'\n; The second promise only covers the lanes that are left.\n'+''.join(f'''
; CHECK-LABEL: {{{{^}}}}{n}:
; CHECK: s_{{{{and|andn2}}}}_b64 exec, exec
; CHECK: v_readfirstlane_b32
define amdgpu_ps i32 @{n}(i32 %x, ptr addrspace(1) %p) {{
  %before = call i32 {R}(i32 %x)
  store i32 %before, ptr addrspace(1) %p
  %live = icmp eq i32 %x, 5
  call void @llvm.amdgcn.{k}(i1 %live)
  %after = call i32 {R}(i32 %x)
  %r = mul i32 %after, %after
  ret i32 %r
}}
''' for n,k in[('kill','kill'),('demote','wqm.demote')])+f'''
; CHECK-LABEL: {{{{^}}}}token:
; CHECK-COUNT-2: v_readfirstlane_b32
define amdgpu_ps i64 @token(i64 %x) convergent {{
  %t = call token @llvm.experimental.convergence.entry()
  %v = call i64 {R}(i64 %x) [ "convergencectrl"(token %t) ]
  %r = add i64 %v, 1
  ret i64 %r
}}
'''*0)
uat('AMDGPU/readanylane.ll',f'''
define void @after_divergent_loop(i32 %x) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %any = call i32 {R}(i32 %x) ;U
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %x
  br i1 %again, label %loop, label %exit
exit:
  %use = add i32 %any, 1 ;D
  ret void
}}
''')
def motion(tok):
    t=lambda n='%t': f' [ "convergencectrl"(token {n}) ]' if tok else ''
    e='  %t = call token @llvm.experimental.convergence.entry()\n' if tok else ''
    s='_token' if tok else ''
    return f'''
; One call of a phi would mix the lanes of the two sides.
define i32 @not_sunk_to_join{s}(i1 %c, i32 %a, i32 %b) convergent {{
entry:
{e}  br i1 %c, label %left, label %right
left:
  %x = call noundef i32 {R}(i32 %a){t()}
  br label %join
right:
  %y = call noundef i32 {R}(i32 %b){t()}
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}}

; %v is only uniform on each side of the branch.
define void @not_hoisted_from_branch{s}(i1 %c, i32 %v, ptr addrspace(1) %p, ptr addrspace(3) %q) convergent {{
entry:
{e}  br i1 %c, label %left, label %right
left:
  %x = call noundef i32 {R}(i32 %v){t()}
  store i32 %x, ptr addrspace(1) %p
  ret void
right:
  %y = call noundef i32 {R}(i32 %v){t()}
  store i32 %y, ptr addrspace(3) %q
  ret void
}}

; Lanes leave the loop with different values.
define i32 @not_sunk_from_loop{s}(i32 %n, ptr addrspace(1) inreg %p) convergent {{
entry:
{e}  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
{"  %l = call token @llvm.experimental.convergence.loop()"+t()+chr(10) if tok else ""}  %q = getelementptr i32, ptr addrspace(1) %p, i64 %i
  %v = load i32, ptr addrspace(1) %q
  %x = call noundef i32 {R}(i32 %v){t("%l")}
  %next = add i64 %i, 1
  %again = icmp ult i32 %v, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %x
}}

define i32 @not_speculated{s}(i1 %c, i32 %v) convergent {{
entry:
{e}  br i1 %c, label %then, label %join
then:
  %x = call i32 {R}(i32 %v){t()}
  br label %join
join:
  %r = phi i32 [ %x, %then ], [ 0, %entry ]
  ret i32 %r
}}

; The call at the join is not partially redundant.
define i32 @no_pre{s}(i1 %c, i32 %a, i32 %b, ptr addrspace(1) %p) convergent {{
entry:
{e}  br i1 %c, label %then, label %join
then:
  %y = call i32 {R}(i32 %b){t()}
  store i32 %y, ptr addrspace(1) %p
  br label %join
join:
  %v = phi i32 [ %a, %entry ], [ %b, %then ]
  %z = call i32 {R}(i32 %v){t()}
  ret i32 %z
}}
'''
wr(TR+'PhaseOrdering/AMDGPU/readanylane-code-motion.ll',GEN+'; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O3 -S < %s | FileCheck %s\n'+motion(0)+motion(1))
ci('''[AMDGPU] Add llvm.amdgcn.readanylane

It returns its operand, as a uniform value, if that is the same in all lanes at the call, and poison otherwise. That is all that most users of readfirstlane mean, and it leaves the optimizer far more freedom.

The intrinsic is convergent and not speculatable, as the promise is about the lanes at the call. The PhaseOrdering test has the programs that would break otherwise.

Both selectors turn 32- and 64-bit scalars into readfirstlane. Other types are split into words in IR, once for both. After a kill in the same block, an empty asm keeps SelectionDAG from reading a stopped lane.

Continues https://github.com/llvm/llvm-project/pull/115696.''')

h_clang()
S='clang/lib/Sema/SemaAMDGPU.cpp'
before(S,'bool SemaAMDGPU::CheckAMDGCNBuiltinFunctionCall(','''/// The builtin returns the type of its argument, which must be a value that can
/// be held in scalar registers.
static bool checkReadAnyLaneCall(Sema &S, CallExpr *Call) {
  if (S.checkArgCount(Call, 1))
    return true;
  ExprResult Arg = S.DefaultFunctionArrayLvalueConversion(Call->getArg(0));
  if (Arg.isInvalid())
    return true;

  QualType Ty = Arg.get()->getType();
  bool IsPointer = Ty->isPointerType() &&
      S.Context.getTargetAddressSpace(Ty->getPointeeType().getAddressSpace()) != llvm::AMDGPUAS::BUFFER_STRIDED_POINTER;
  if (!IsPointer && !Ty->isIntegralOrEnumerationType() && !Ty->isRealFloatingType() && !Ty->isVectorType() &&
      !Ty->isSpecificBuiltinType(BuiltinType::AMDGPUBufferRsrc))
    return S.Diag(Arg.get()->getBeginLoc(), diag::err_typecheck_expect_scalar_or_vector)
           << Ty << "an integer, a real floating-point number, a pointer," << Arg.get()->getSourceRange();

  Call->setArg(0, Arg.get());
  Call->setType(Ty.getUnqualifiedType());
  return false;
}

'''.replace('"an integer, a real floating-point number, a pointer,"','"an integer, floating-point or pointer type"'))
before(S,'  // position of memory order and scope arguments in the builtin\n','''  // This may be outside a function, in decltype or sizeof.
  if (BuiltinID == AMDGPU::BI__builtin_amdgcn_readanylane)
    return checkReadAnyLaneCall(SemaRef, TheCall);

''')
before('clang/lib/CodeGen/TargetBuiltins/AMDGPU.cpp','  case AMDGPU::BI__builtin_amdgcn_div_fixup:\n','''  case AMDGPU::BI__builtin_amdgcn_readanylane: {
    Value *Src = EmitScalarExpr(E->getArg(0));
    // A false promise is undefined behavior. Elements of a vector may be left
    // uninitialized, though, as the last one of a padded vector often is.
    CallInst *Call = Builder.CreateIntrinsic(Intrinsic::amdgcn_readanylane, Src->getType(), Src);
    Call->addRetAttr(llvm::Attribute::NoUndef);
    return Call;
  }
'''.replace(''' Elements of a vector may be left
    // uninitialized, though, as the last one of a padded vector often is.''','').replace('Builder.CreateIntrinsic(Intrinsic::amdgcn_readanylane, Src->getType(), Src)','Builder.CreateCall(CGM.getIntrinsic(Intrinsic::amdgcn_readanylane, Src->getType()), Src)'))
before('clang/docs/LanguageExtensions.rst','ARM/AArch64 Language Extensions\n','''__builtin_amdgcn_readanylane
^^^^^^^^^^^^^^^^^^^^^^^^^^^^

``T __builtin_amdgcn_readanylane(T x)`` returns ``x``, and promises that it has
the same value in all active lanes of the current wave, so that it can be kept
in scalar registers. The behavior is undefined if the lanes differ, or if any
part of ``x`` is uninitialized.

``T`` is an integer, enumeration, real floating-point, pointer or vector type, or
``__amdgpu_buffer_rsrc_t``. The argument is not promoted.

''')
after('clang/docs/ReleaseNotes.rst','AMDGPU Support\n^^^^^^^^^^^^^^\n\n','''- Added ``__builtin_amdgcn_readanylane``, a promise that a value is the same in
  all active lanes of a wave.

''')
B_='__builtin_amdgcn_readanylane'
wr('clang/test/CodeGen/builtins-amdgcn-readanylane.c','''// REQUIRES: amdgpu-registered-target
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -x cl -cl-std=CL2.0 -O0 -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -x hip -fcuda-is-device -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx942 -S -o /dev/null %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx1100 -O1 -mllvm -global-isel -S -o /dev/null %s

#ifdef __HIP__
#define DEVICE __attribute__((device))
#else
#define DEVICE
#endif
#if !defined(__HIP__) && !defined(__OPENCL_C_VERSION__)
typedef _Bool bool;
#endif

typedef short short3 __attribute__((ext_vector_type(3)));
typedef __attribute__((address_space(3))) int *lds_pointer;
enum E { A, B };

#define TEST(name, T) \\
  DEVICE T name(T x) { return '''+B_+'''(x); }
'''+''.join(f'\n// CHECK: call noundef {ir} {R}.{m}(\nTEST(read_{n}, {t})\n' for n,t,ir,m in[('bool','bool','i1','i1'),('char','char','i8','i8'),('enum','enum E','i32','i32'),('long','long','i64','i64'),('half','_Float16','half','f16'),('double','double','double','f64'),('vector','short3','<3 x i16>','v3i16'),('pointer','const int *','ptr','p0'),('lds','lds_pointer','ptr addrspace(3)','p3'),('rsrc','__amdgpu_buffer_rsrc_t','ptr addrspace(8)','p8')]))
wr('clang/test/SemaHIP/builtins-amdgcn-readanylane.hip',f'''// REQUIRES: amdgpu-registered-target
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -fsyntax-only -verify %s

#define __device__ __attribute__((device))

struct Pair {{ int a, b; }};
enum class Scoped : char {{}};

template <class T> __device__ T hint(const volatile T &x) {{
  static_assert(__is_same(decltype({B_}(x)), T));
  return {B_}(x);
}}

__device__ void accepted(int (&array)[4]) {{
  hint(true);
  hint(1.0f);
  hint(Scoped());
  static_assert(__is_same(decltype({B_}(array)), int *));
}}

__device__ void rejected(Pair p, _Complex float c, int Pair::*member,
                         __attribute__((address_space(9))) int *strided) {{
  {B_}();        // expected-error {{{{too few arguments}}}}
  {B_}(1, 2);    // expected-error {{{{too many arguments}}}}
  {B_}(p);       // expected-error {{{{invalid operand of type 'Pair' where an integer, floating-point or pointer type or a vector of such type is required}}}}
  {B_}(c);       // expected-error {{{{invalid operand of type '_Complex float'}}}}
  {B_}(member);  // expected-error {{{{invalid operand of type}}}}
  {B_}(nullptr); // expected-error {{{{invalid operand of type}}}}
  {B_}(strided); // expected-error {{{{invalid operand of type}}}}
  {B_}((void)0); // expected-error {{{{invalid operand of type 'void'}}}}
}}
''')
ci('''[Clang][AMDGPU] Add __builtin_amdgcn_readanylane

It takes a scalar, pointer or vector and returns the same type, so that a pointer need not be cut into integers, which hides what it points to.

The result is noundef: as with __builtin_assume, a false promise is undefined behavior. That is what allows the call to be reused and hoisted.''')

before(IC,'''  case Intrinsic::amdgcn_writelane: {
    // TODO: Fold bitcast''','''  case Intrinsic::amdgcn_readanylane: {
    // None of readfirstlane's other folds is valid: x >> 6 can be the same in
    // all lanes when x is not.
    const Use &Src = II.getArgOperandUse(0);
    if (isTriviallyUniform(Src))
      return IC.replaceInstUsesWith(II, Src.get());
    return std::nullopt;
  }
''')
def fn(n,args,ty,body,doc=''): return f'\n{"; "+doc+chr(10) if doc else ""}define {ty} @{n}({args}) {{\n'+''.join(('' if l.endswith(':') else '  ')+l+'\n' for l in body.replace('RAL',R).split('; '))+'}\n'
def opt(p,t='-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900'): return GEN+f'; RUN: opt {t} -passes={p} -S < %s | FileCheck %s\n'
wr(TR+'InstCombine/AMDGPU/llvm.amdgcn.readanylane.ll',opt('instcombine')+
fn('constant','','i32','%r = call i32 RAL(i32 7); ret i32 %r')+
fn('sgpr_argument','i32 inreg %x','i32','%r = call i32 RAL(i32 %x); ret i32 %r')+
fn('call_of_call','i32 %x','i32','%a = call i32 RAL(i32 %x); %r = call i32 RAL(i32 %a); ret i32 %r')+
fn('uniform_in_vgpr','float inreg %x','float','%a = fmul float %x, %x; %r = call float RAL(float %a); ret float %r','Uniform, but not in a scalar register.')+
fn('operation_stays_inside','i32 %x','i32','%a = lshr i32 %x, 6; %r = call i32 RAL(i32 %a); ret i32 %r','Nothing is promised of %x.')+
fn('demanded_bits','i32 %x','i32','%a = and i32 %x, 192; %r = call i32 RAL(i32 %a); %b = lshr i32 %r, 6; %c = and i32 %b, 1; ret i32 %c','The mask removes bits that may differ.')+
fn('demanded_elements','<2 x i32> %x','i32','%a = insertelement <2 x i32> %x, i32 0, i64 1; %r = call <2 x i32> RAL(<2 x i32> %a); %e = extractelement <2 x i32> %r, i64 0; ret i32 %e')+
fn('may_be_poison','i32 noundef %x','i32','%r = call i32 RAL(i32 %x); %f = freeze i32 %r; ret i32 %f'))
after(L,'''  switch (II.getIntrinsicID()) {
''','''  case Intrinsic::amdgcn_readanylane: {
    // A uniform value need not be in an SGPR, but one of these is.
    auto *Src = dyn_cast<IntrinsicInst>(II.getArgOperand(0));
    if (Src && AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) && IsUniform(0))
      Copies.emplace_back(&II, 0);
    break;
  }
''')
def loopd(n,bound,doc): return fn(n,'i32 %x','i32',f'entry:; br label %loop; loop:; %i = phi i32 [ 0, %entry ], [ %next, %loop ]; %v = xor i32 %x, %i; %inner = call i32 RAL(i32 %v); %next = add i32 %i, 1; %again = icmp ult i32 %i, {bound}; br i1 %again, label %loop, label %exit; exit:; %outer = call i32 RAL(i32 %inner); ret i32 %outer',doc)
wr(CG+'uniform-intrinsic-combine-readanylane.ll',opt('amdgpu-uniform-intrinsic-combine')+loopd('uniform_exit','9','')+loopd('divergent_exit','%x','After the loop %inner is held for each lane.'))
ci('''[AMDGPU] Fold readanylane of a value that is already scalar

The operand always refines the result. But it only keeps the effect of the hint if it is in an SGPR, which a uniform value need not be: dropping the call for those brings waterfall loops back. So fold constants, SGPR arguments and always-uniform intrinsics; across blocks, only where uniformity analysis rules out temporal divergence.''')

before(VT,'      case Intrinsic::abs: {\n        computeKnownBits(I->getOperand(0), DemandedElts, Known2, Q, Depth + 1);','''      case Intrinsic::amdgcn_readanylane:
        // The result is the operand or poison.
        computeKnownBits(I->getOperand(0), DemandedElts, Known2, Q, Depth + 1);
        Known = Known.unionWith(Known2);
        break;
''')
sub(VT,'      case Intrinsic::abs:\n      case Intrinsic::bitreverse:\n      case Intrinsic::bswap:\n      case Intrinsic::ctpop:\n        return isKnownNonZero','      case Intrinsic::abs:\n      case Intrinsic::amdgcn_readanylane:\n      case Intrinsic::bitreverse:\n      case Intrinsic::bswap:\n      case Intrinsic::ctpop:\n        return isKnownNonZero')
before(VT,'        case Intrinsic::abs:\n          Tmp =\n','''        case Intrinsic::amdgcn_readanylane:
          return ComputeNumSignBits(U->getOperand(0), DemandedElts, Q, Depth + 1);
''')
sub(VT,'''  } else if (auto *II = dyn_cast<IntrinsicInst>(V))
    CR = getRangeForIntrinsic(''','''  } else if (const Value *Src; match(V, m_Intrinsic<Intrinsic::amdgcn_readanylane>(m_Value(Src)))) {
    CR = computeConstantRange(Src, ForSigned, UseInstrInfo, AC, CtxI, DT, Depth + 1);
  } else if (auto *II = dyn_cast<IntrinsicInst>(V))
    CR = getRangeForIntrinsic(''')
LV='llvm/lib/Analysis/LazyValueInfo.cpp'; inc(LV,'llvm/IR/IntrinsicsAMDGPU.h')
after(LV,'  ValueLatticeElement MetadataVal = getFromRangeMetadata(II);\n','''  if (II->getIntrinsicID() == Intrinsic::amdgcn_readanylane) {
    std::optional<ConstantRange> Range = getRangeFor(II->getArgOperand(0), II, BB);
    if (!Range)
      return std::nullopt;
    return ValueLatticeElement::getRange(*Range).intersect(MetadataVal);
  }
''')
wr('llvm/test/Analysis/ValueTracking/amdgcn-readanylane.ll',opt('instcombine,correlated-propagation,infer-alignment','').replace('opt  ','opt ')+
fn('known_bits','i32 %x','i32','%a = and i32 %x, 15; %r = call i32 RAL(i32 %a); %z = lshr i32 %r, 4; ret i32 %z')+
fn('unknown_bit','i32 %x','i32','%a = and i32 %x, 31; %r = call i32 RAL(i32 %a); %z = lshr i32 %r, 4; ret i32 %z')+
fn('sign_bits','i32 %x','i32','%a = ashr i32 %x, 24; %r = call i32 RAL(i32 %a); %t = trunc i32 %r to i8; %s = sext i8 %t to i32; ret i32 %s')+
fn('range','i32 %x','i1','%a = urem i32 %x, 10; %r = call i32 RAL(i32 %a); %c = icmp ult i32 %r, 10; ret i1 %c')+
fn('not_zero','i32 %x','i1','%a = shl nuw i32 1, %x; %r = call i32 RAL(i32 %a); %c = icmp eq i32 %r, 0; ret i1 %c')+
fn('range_from_branch','i32 %x','i32','entry:; %in = icmp ult i32 %x, 10; br i1 %in, label %then, label %else; then:; %r = call i32 RAL(i32 %x); %m = urem i32 %r, 10; ret i32 %m; else:; ret i32 0')+
fn('alignment','ptr align 16 %p','i32','%r = call ptr RAL(ptr %p); %v = load i32, ptr %r, align 1; ret i32 %v'))
ci('''[ValueTracking] Look through llvm.amdgcn.readanylane

In each lane the result is that lane's operand or poison, so known bits, sign bits, ranges and with them alignment carry over. Being non-poison does not.''')

sub(VT,'''  case Intrinsic::aarch64_tagp:
  // The amdgcn_make''','''  case Intrinsic::aarch64_tagp:
  case Intrinsic::amdgcn_readanylane:
  // The amdgcn_make''')
LD='llvm/lib/Analysis/Loads.cpp'; inc(LD,'llvm/IR/IntrinsicsAMDGPU.h')
before(LD,'    if (auto *RP = getArgumentAliasingToReturnedPointer(Call, true))\n','''    // This may return poison instead of its argument.
    if (Call->getIntrinsicID() == Intrinsic::amdgcn_readanylane && !Call->hasRetAttr(Attribute::NoUndef))
      return false;

''')
def spec(n,a,doc=''): return fn(n,'ptr dereferenceable(4) align 4 %p, i1 %c','i32',f'entry:; %r = call {a}ptr RAL(ptr %p); br i1 %c, label %then, label %join; then:; %v = load i32, ptr %r; br label %join; join:; %phi = phi i32 [ %v, %then ], [ 0, %entry ]; ret i32 %phi',doc)
wr('llvm/test/Analysis/BasicAA/amdgcn-readanylane.ll',opt('gvn,simplifycfg','').replace('opt  ','opt ')+
fn('other_object','ptr noalias %p, ptr noalias %q','i32','%r = call ptr RAL(ptr %p); store i32 1, ptr %r; store i32 2, ptr %q; %v = load i32, ptr %r; ret i32 %v')+
fn('same_object','ptr noalias %p, i64 %i','i32','%r = call ptr RAL(ptr %p); %e = getelementptr i32, ptr %p, i64 %i; store i32 1, ptr %r; store i32 2, ptr %e; %v = load i32, ptr %r; ret i32 %v')+
fn('escapes_through_result','ptr %out','i32','%a = alloca i32; %r = call ptr RAL(ptr %a); store ptr %r, ptr %out; store i32 1, ptr %a; call void @opaque(); %v = load i32, ptr %a; ret i32 %v')+
spec('dereferenceable','noundef ')+spec('may_be_poison','','The load must not be speculated.')+'\ndeclare void @opaque()\n')
ci('''[Analysis] Let the result of readanylane alias its operand

A scalar load needs proof that no store in the kernel clobbers it, and that needs the underlying object. The call returns its pointer or poison, and does not capture it.

Dereferenceability only carries over to a noundef call, since a load from poison must not be speculated.''')

h_ias(); h_ias2()
before('llvm/lib/Analysis/TargetTransformInfo.cpp','Value *TargetTransformInfo::rewriteIntrinsicWithAddressSpace(','''bool TargetTransformInfo::commutesWithAddrSpaceCast(Intrinsic::ID IID) const {
  return TTIImpl->commutesWithAddrSpaceCast(IID);
}

''')
before(G,'Value *GCNTTIImpl::rewriteIntrinsicWithAddressSpace(','''bool GCNTTIImpl::commutesWithAddrSpaceCast(Intrinsic::ID IID) const {
  // Pointers that are equal as flat pointers were equal before the cast.
  return IID == Intrinsic::amdgcn_readanylane;
}

''')
IA='llvm/lib/Transforms/Scalar/InferAddressSpaces.cpp'
sub(IA,'    return II && II->getIntrinsicID() == Intrinsic::ptrmask;\n','''    if (II && TTI->commutesWithAddrSpaceCast(II->getIntrinsicID()))
      return !isa<Constant>(II->getArgOperand(0));
    return II && II->getIntrinsicID() == Intrinsic::ptrmask;
''')
sub(IA,'''    assert(II.getIntrinsicID() == Intrinsic::ptrmask &&
''','''    assert((II.getIntrinsicID() == Intrinsic::ptrmask || TTI->commutesWithAddrSpaceCast(II.getIntrinsicID())) &&
''')
sub(IA,'''    assert(II->getIntrinsicID() == Intrinsic::ptrmask);
    Value *NewPtr = operandWithNewAddressSpaceOrCreatePoison(
        II->getArgOperandUse(0), NewAddrSpace, ValueWithNewAddrSpace,
        PredicatedAS, PoisonUsesToFix);
''','''    Value *NewPtr = operandWithNewAddressSpaceOrCreatePoison(
        II->getArgOperandUse(0), NewAddrSpace, ValueWithNewAddrSpace,
        PredicatedAS, PoisonUsesToFix);
    if (TTI->commutesWithAddrSpaceCast(II->getIntrinsicID())) {
      SmallVector<OperandBundleDef, 1> Bundles;
      II->getOperandBundlesAsDefs(Bundles);
      Function *Decl = Intrinsic::getOrInsertDeclaration(II->getModule(), II->getIntrinsicID(), NewPtrType);
      CallInst *NewCall = CallInst::Create(Decl, NewPtr, Bundles);
      // Other attributes, such as nonnull, depend on the address space.
      if (II->hasRetAttr(Attribute::NoUndef))
        NewCall->addRetAttr(Attribute::NoUndef);
      return NewCall;
    }

    assert(II->getIntrinsicID() == Intrinsic::ptrmask);
''')
wr(TR+'InferAddressSpaces/AMDGPU/readanylane.ll',opt('infer-address-spaces')+
fn('global','ptr addrspace(1) %p','i32','%flat = addrspacecast ptr addrspace(1) %p to ptr; %r = call noundef nonnull ptr RAL(ptr %flat); %v = load i32, ptr %r; ret i32 %v')+
fn('local_with_token','ptr addrspace(3) %p','i32','%t = call token @llvm.experimental.convergence.anchor(); %flat = addrspacecast ptr addrspace(3) %p to ptr; %r = call ptr RAL(ptr %flat) [ "convergencectrl"(token %t) ]; %v = load i32, ptr %r; ret i32 %v')+
fn('loop','ptr addrspace(1) %p, i1 %c','void','entry:; %flat = addrspacecast ptr addrspace(1) %p to ptr; br label %loop; loop:; %at = phi ptr [ %flat, %entry ], [ %next, %loop ]; %r = call ptr RAL(ptr %at); store i32 0, ptr %r; %next = getelementptr i32, ptr %r, i64 1; br i1 %c, label %loop, label %exit; exit:; ret void')+
fn('unknown','ptr %p','i32','%r = call ptr RAL(ptr %p); %v = load i32, ptr %r; ret i32 %v')+
fn('constant','','i32','%r = call ptr RAL(ptr null); %v = load i32, ptr %r; ret i32 %v'))
ci('''[InferAddressSpaces] Infer through llvm.amdgcn.readanylane

A hint on a generic pointer made every access through it a flat one, which cannot be scalar. A new TTI hook names the intrinsics that commute with a cast to the flat address space.''')

before(IC,'  case Intrinsic::amdgcn_mbcnt_hi: {\n','''  case Intrinsic::amdgcn_workitem_id_x:
  case Intrinsic::amdgcn_workitem_id_y:
  case Intrinsic::amdgcn_workitem_id_z: {
    // Other functions may yet be inlined into a kernel of another size.
    const Function &F = *II.getFunction();
    if (!AMDGPU::isKernel(F))
      break;
    unsigned Dim = IID == Intrinsic::amdgcn_workitem_id_x ? 0 : IID == Intrinsic::amdgcn_workitem_id_y ? 1 : 2;
    APInt Max(32, ST->getMaxWorkitemID(F, Dim));
    if (Instruction *Changed = narrowResultRange(II, ConstantRange::getNonEmpty(APInt::getZero(32), Max + 1)))
      return Changed;
    break;
  }
'''.replace('isKernel(F)','isKernel(F.getCallingConv())'))
def wid(n,cc,at): return f'\ndefine {cc}void @{n}(ptr addrspace(1) %p){at} {{\n'+''.join(f'  %{d} = call i32 @llvm.amdgcn.workitem.id.{d}()\n  store volatile i32 %{d}, ptr addrspace(1) %p\n' for d in'xyz')+'  ret void\n}\n'
K='amdgpu_kernel '; FL=' "amdgpu-flat-work-group-size"="1,256"'
wr(TR+'InstCombine/AMDGPU/workitem-id-range.ll',opt('instcombine')+wid('flat_size',K,FL)+wid('required_size',K,' !reqd_work_group_size !0')+wid('default_size',K,'')+wid('not_a_kernel','',FL)+'\n!0 = !{i32 64, i32 3, i32 1}\n')
ci('''[AMDGPU] Bound work-item ids by the kernel's size in InstCombine

The optimizer only knew [0, 1024); the kernel's own bound was attached in code generation, too late to fold anything about a wave's index.''')

RP=A+'AMDGPUReuseReadAnyLane'
hdr(RP+'.h','''Hoists and reuses calls of llvm.amdgcn.readanylane.

LICM and GVN leave convergent calls alone, and rightly so here: a call that
more lanes execute can be poison where one that fewer execute is not. But a
noundef call is known to equal its operand in every lane that has executed it.
It can stand for that operand from then on.''','''
#include "llvm/IR/PassManager.h"

namespace llvm {

struct AMDGPUReuseReadAnyLanePass : PassInfoMixin<AMDGPUReuseReadAnyLanePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

} // namespace llvm
''')
src(RP+'.cpp','','''
#include "AMDGPUReuseReadAnyLane.h"
#include "AMDGPULaneUtils.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-reuse-readanylane"

STATISTIC(NumWaveHintsHoisted, "Number of readanylane calls hoisted");
STATISTIC(NumWaveHintsReused, "Number of readanylane calls reused");
STATISTIC(NumWaveUsesReplaced, "Number of uses replaced by a readanylane call");

static bool isReadAnyLane(const Instruction &I) {
  return match(&I, m_Intrinsic<Intrinsic::amdgcn_readanylane>());
}

static bool isBindingPromise(const Instruction &I) {
  return isReadAnyLane(I) && cast<CallInst>(I).hasRetAttr(Attribute::NoUndef);
}

/// Move \\p Call from the header of a loop to its preheader. The lanes there are
/// those of the first iteration, in which the promise is made anyway.
static bool hoist(CallInst &Call, const CycleInfo &CI) {
  BasicBlock *Header = Call.getParent();
  const Cycle *C = CI.getCycle(Header);
  if (!C || !C->isReducible() || C->getHeader() != Header)
    return false;

  BasicBlock *Preheader = C->getCyclePreheader();
  auto *Def = dyn_cast<Instruction>(Call.getArgOperand(0));
  if (!Preheader || (Def && C->contains(Def->getParent())))
    return false;

  // Nothing before the call may stop a lane, as a kill would.
  if (!all_of(make_range(Header->begin(), Call.getIterator()), [](const Instruction &I) {
        return isGuaranteedToTransferExecutionToSuccessor(&I);
      }))
    return false;

  if (Call.hasOperandBundles()) {
    // An anchor may choose other lanes in each iteration.
    ConvergenceControlInst *Heart = Call.getConvergenceControlToken();
    if (Call.getNumOperandBundles() != 1 || !Heart || !Heart->isLoop() || Heart->getParent() != Header)
      return false;

    // A token from outside an enclosing cycle may only be used by its heart.
    ConvergenceControlInst *Parent = Heart->getConvergenceControlToken();
    if (C->getParentCycle() && !C->getParentCycle()->contains(Parent->getParent()))
      return false;
    Call.replaceUsesOfWith(Heart, Parent);
  }

  Call.moveBefore(Preheader->getTerminator()->getIterator());
  Call.updateLocationAfterHoist();
  ++NumWaveHintsHoisted;
  return true;
}

/// Let \\p Call stand for its operand wherever it is still uniform.
static bool reuse(CallInst &Call, const DominatorTree &DT, const CycleInfo &CI) {
  Value *Src = Call.getArgOperand(0);
  // Any other use of an alloca would keep it from being promoted.
  if (isa<Constant, AllocaInst>(Src))
    return false;

  const Cycle *C = CI.getCycle(Call.getParent());
  if (C && !C->isReducible())
    return false;

  bool Changed = false;
  for (Use &U : make_early_inc_range(Src->uses())) {
    auto *User = cast<Instruction>(U.getUser());
    // Lanes may leave the cycle at different times, with different values.
    if (isa<PHINode>(User) || (C && !C->contains(User->getParent())) ||
        !DT.isReachableFromEntry(U) || !DT.dominates(&Call, U))
      continue;

    if (isReadAnyLane(*User)) {
      User->replaceAllUsesWith(&Call);
      User->eraseFromParent();
      ++NumWaveHintsReused;
    } else if (auto *CB = dyn_cast<CallBase>(User); CB && CB->isConvergent()) {
      // This may read the operand in a lane that made no promise.
      continue;
    } else {
      U.set(&Call);
      ++NumWaveUsesReplaced;
    }
    Changed = true;
  }
  return Changed;
}

PreservedAnalyses AMDGPUReuseReadAnyLanePass::run(Function &F, FunctionAnalysisManager &AM) {
  // Extra lanes make no promise, and may not have executed the call.
  if (none_of(instructions(F), isBindingPromise) || AMDGPU::mayEnableInactiveLanes(F))
    return PreservedAnalyses::all();

  SmallVector<WeakVH> Calls;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : make_filter_range(*BB, isBindingPromise))
      Calls.emplace_back(&I);
  }

  const auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  const auto &CI = AM.getResult<CycleAnalysis>(F);
  bool Changed = false;
  for (Value *V : Calls) {
    auto *Call = cast_or_null<CallInst>(V);
    if (!Call)
      continue;
    while (hoist(*Call, CI))
      Changed = true;
    Changed |= reuse(*Call, DT, CI);
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
}
'''.replace('  // Any other use of an alloca would keep it from being promoted.\n','  // Some users, such as lifetime markers, need the alloca itself.\n').replace('ConvergenceControlInst *Heart = Call.getConvergenceControlToken();','auto *Heart = cast_or_null<ConvergenceControlInst>(Call.getConvergenceControlToken());').replace('ConvergenceControlInst *Parent = Heart->getConvergenceControlToken();','auto *Parent = cast<Instruction>(Heart->getConvergenceControlToken());'))
cmake(CM,'AMDGPUReuseReadAnyLane.cpp'); inc(TM,'AMDGPUReuseReadAnyLane.h')
before(A+'AMDGPUPassRegistry.def','FUNCTION_PASS("amdgpu-rewrite-undef-for-phi"','FUNCTION_PASS("amdgpu-reuse-readanylane", AMDGPUReuseReadAnyLanePass())\n')
before(TM,'        if (EnableUniformIntrinsicCombine)\n          FPM.addPass(','        FPM.addPass(AMDGPUReuseReadAnyLanePass());\n')
N='call noundef i32 RAL(i32 %x)'; P='call i32 RAL(i32 %x)'
def br(n,a,b,doc=''): return fn(n,'i32 %x, i1 %c','i32',f'entry:; %before = mul i32 %x, 3; %a = {a}; br i1 %c, label %then, label %else; then:; {b}; ret i32 %r; else:; ret i32 %before',doc)
def lp(n,body,doc='',pre='',post='ret void',ty='void'): return fn(n,'i32 %x, i1 %c, ptr addrspace(1) %p',ty,f'entry:; {pre}br label %loop; loop:; {body}; store volatile i32 %a, ptr addrspace(1) %p; br i1 %c, label %loop, label %exit; exit:; {post}',doc)
TK=lambda t:f' [ "convergencectrl"(token {t}) ]'
wr(CG+'reuse-readanylane.ll',opt('amdgpu-reuse-readanylane')+br('later_call',N,'%r = '+P)+br('later_use',N,'%r = add i32 %x, 1')+br('may_be_poison',P,'%r = '+N,'More lanes execute %a, and they need not agree.')+br('reads_other_lane',N,'%r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 5)')+br('whole_wave',N,'%v = add i32 %x, 1; %r = call i32 @llvm.amdgcn.strict.wwm(i32 %v)')+
fn('not_dominated','i32 %x, i1 %c','i32',f'entry:; br i1 %c, label %then, label %join; then:; %a = {N}; br label %join; join:; %r = {N}; ret i32 %r')+
lp('outside_cycle',f'%v = load i32, ptr addrspace(1) %p; %a = call noundef i32 RAL(i32 %v)','Neither hoisted, nor reused after the loop.',post='%r = call i32 RAL(i32 %v); ret i32 %r',ty='i32')+
lp('hoist','%a = '+N)+lp('hoist_may_be_poison','%a = '+P)+lp('hoist_past_kill','call void @llvm.amdgcn.kill(i1 %c); %a = '+N)+
lp('hoist_with_token',f'%heart = call token @llvm.experimental.convergence.loop(){TK("%t")}; %a = {N}{TK("%heart")}',pre='%t = call token @llvm.experimental.convergence.anchor(); ')+
lp('hoist_with_anchor',f'%t = call token @llvm.experimental.convergence.anchor(); %a = {N}{TK("%t")}')+
fn('hoist_conditional','i32 %x, i1 %c, ptr addrspace(1) %p','void',f'entry:; br label %loop; loop:; br i1 %c, label %body, label %exit; body:; %a = {N}; store volatile i32 %a, ptr addrspace(1) %p; br label %loop; exit:; ret void'))
ci('''[AMDGPU] Hoist and reuse noundef calls of readanylane

A false promise at a noundef call is undefined behavior, so the call equals its operand in each lane that has executed it. It replaces later calls and uses that it dominates within its own cycle, where it is still uniform. Users that can see other lanes keep the operand.

It moves from a loop's header to the preheader if all lanes that enter reach it, since the first iteration makes the same promise.

This is a target pass because LICM and GVN have no notion of a convergent call that may move, and should not name this one.''')

sub(L,'''    if (Src && AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) &&
        IsUniform(0))
      Copies.emplace_back(&II, 0);
''','''    if (Src && AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) &&
        IsUniform(0))
      Copies.emplace_back(&II, 0);
    else if (InCodeGen && !hasScalarUser(II, ST, UI))
      Copies.emplace_back(&II, 0);
''')
before(L,'void AMDGPULaneCombiner::examine(','''/// Return false if all users of \\p V would be as well off with it in a VGPR.
static bool hasScalarUser(const Instruction &V, const GCNSubtarget &ST, const UniformityInfo &UI, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return Depth == MaxDepth || any_of(V.uses(), [&](const Use &U) {
    const auto *User = cast<Instruction>(U.getUser());
    if (isa<StoreInst>(User))
      return U.getOperandNo() == StoreInst::getPointerOperandIndex();
    // Shaders return integers in SGPRs.
    if (isa<ReturnInst>(User))
      return AMDGPU::isShader(V.getFunction()->getCallingConv()) && !V.getType()->isFPOrFPVectorTy();
    // So does a condition, and the base of an address.
    if (isa<SelectInst>(User) && U.getOperandNo() == 0)
      return true;

    const auto *II = dyn_cast<IntrinsicInst>(User);
    if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst>(User) &&
        !(II && isTriviallyVectorizable(II->getIntrinsicID())))
      return true;
    if (UI.isDivergent(User))
      return false;

    // These gain nothing themselves, but their users may.
    bool IsNeutral = isa<BitCastInst>(User) || (User->getType()->isFPOrFPVectorTy() && !ST.hasSALUFloatInsts());
    return !IsNeutral || hasScalarUser(*User, ST, UI, Depth + 1);
  });
}

'''.replace('    // So does a condition, and the base of an address.\n','    // A scalar condition saves a lane mask.\n'))
inc(L,'llvm/Analysis/VectorUtils.h')
sub(L,'''    if (Src && AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) &&
        IsUniform(0))
      Copies.emplace_back(&II, 0);
    else if (InCodeGen && !hasScalarUser(II, ST, UI))
''','''    bool IsScalar = Src && AMDGPU::isIntrinsicAlwaysUniform(Src->getIntrinsicID()) && IsUniform(0);
    // Until code generation, a scalar user may still appear.
    if (IsScalar || (InCodeGen && !hasScalarUser(II, ST, UI)))
''')
def ns(n,has,args,ty,body): return f'\n; CHECK-LABEL: {{{{^}}}}{n}:\n'+('; CHECK: v_readfirstlane_b32' if has else '; CHECK-NOT: v_readfirstlane_b32\n; CHECK: s_setpc_b64')+fn(n,args,ty,body)
wr(CG+'readanylane-no-scalar-user.ll',''.join(f'; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel={g} < %s | FileCheck %s\n' for g in(0,1))+
ns('returned',0,'i32 %x','i32','%r = call i32 RAL(i32 %x); ret i32 %r')+
ns('stored',0,'i32 %x, ptr addrspace(1) %p','void','%r = call i32 RAL(i32 %x); store i32 %r, ptr addrspace(1) %p; ret void')+
ns('vector_arithmetic',0,'i32 %x, float %y','float','%r = call i32 RAL(i32 %x); %f = bitcast i32 %r to float; %m = fmul float %f, %y; ret float %m')+
ns('scalar_arithmetic',1,'i32 %x, i32 inreg %u','i32','%r = call i32 RAL(i32 %x); %m = mul i32 %r, %u; ret i32 %m')+
ns('address',1,'ptr addrspace(4) %p','i32','%r = call ptr addrspace(4) RAL(ptr addrspace(4) %p); %v = load i32, ptr addrspace(4) %r; ret i32 %v')+
ns('call_of_call',1,'ptr addrspace(4) %p','i32','%a = call ptr addrspace(4) RAL(ptr addrspace(4) %p); %r = call ptr addrspace(4) RAL(ptr addrspace(4) %a); %v = load i32, ptr addrspace(4) %r; ret i32 %v'))
ci('''[AMDGPU] Emit nothing for a readanylane that has no scalar user

If the value only feeds vector arithmetic, stores and returns in VGPRs, reading it into an SGPR is a wasted instruction. The operand refines the result, and nothing that depends on its being uniform is left.

This is done at the start of code generation and not in the selectors, as it needs to see users in other blocks, and then serves both.''')
