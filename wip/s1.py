from h import *
git('reset','-q','--hard','base'); git('clean','-fdq')
stage('1-uniformity-fixes')
G=GT+'.cpp'; SIL=A+'SIISelLowering.cpp'; SII=A+'SIInstrInfo.cpp'; UC=A+'AMDGPUUniformIntrinsicCombine.cpp'; TM=A+'AMDGPUTargetMachine.cpp'

between(G,'  Value *Mask;\n  if (match(V, m_c_And(','           XDimDoesntResetWithinWaves;','''  // The bits that the mask keeps are only uniform if the mask itself is.
  if (match(V, m_c_And(m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>(),
                       m_ConstantInt(C)))) {
    return unsigned(countr_zero(C)) >= ST->getWavefrontSizeLog2() &&
''')
uat('AMDGPU/workitem-id-mask.ll','''
define void @constant_mask() !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = and i32 %id, -64 ;U
  %half = and i32 %id, -32 ;D
  ret void
}

; The low bits of the masks are zero, but the others differ between lanes.
define void @divergent_mask(i32 %x) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %x, 6
  %right = and i32 %id, %mask ;D
  %left = and i32 %mask, %id ;D
  ret void
}

; Lanes leave the loop with different masks.
define void @temporally_divergent_mask(i32 %n) !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %mask = shl i32 %i, 6 ;U
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  %r = and i32 %id, %mask ;D
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
''')
ci('''[AMDGPU] Do not call a work-item id under a divergent mask uniform

`workitem.id.x & m` was always uniform if the low bits of m are known to be zero. That removes the bits in which the ids of a wave differ, but the other bits of m may differ too.

"Always uniform" cannot depend on an operand, so require a constant. SelectionDAG and MIR have no such rule.''')

between('llvm/lib/Analysis/TargetTransformInfo.cpp','  // Calls with the NoDivergenceSource attribute are always uniform.','\n}\n','''  InstructionUniformity IU = TTIImpl->getInstructionUniformity(V);
  // A call with the NoDivergenceSource attribute creates no divergence, but
  // still passes on that of its operands.
  if (const auto *Call = dyn_cast<CallBase>(V)) {
    if (IU == InstructionUniformity::NeverUniform &&
        Call->hasFnAttr(Attribute::NoDivergenceSource))
      return InstructionUniformity::Default;
  }
  return IU;''')
uat('AMDGPU/nodivergencesource-operands.ll','''
declare i32 @pure(i32) nodivergencesource

define void @arguments(i32 inreg %u, i32 %d) {
  %uniform = call i32 @pure(i32 %u) ;U
  %divergent = call i32 @pure(i32 %d) ;D
  ret void
}

define void @callee(ptr inreg %u, ptr %d) {
  %uniform = call i32 %u(i32 0) nodivergencesource ;U
  %divergent = call i32 %d(i32 0) nodivergencesource ;D
  ret void
}

; The attribute takes nothing away from what the target knows.
define void @always_uniform(i32 %d) {
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %d) nodivergencesource ;U
  ret void
}
''')
ci('''[Uniformity] Propagate divergence through nodivergencesource calls

LangRef says that such a call generates no divergence from uniform inputs. It was treated as always uniform, so a branch on `twice(lane)` became a scalar branch.

Give it the default rule. SelectionDAG and MIR treat the result of every call as divergent.''')

h_cross()
uat('AMDGPU/cross-lane.ll','''
; All operands are uniform, and no result is.

; Only the addressed lane receives the value.
define amdgpu_kernel void @scatter(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.permute(i32 20, i32 %x) ;D
  ret void
}

; Some lanes may read an active lane while others read an inactive one.
define amdgpu_kernel void @gather(i32 %x) {
  %bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 20, i32 %x) ;D
  %fi = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 20, i32 %x) ;D
  %swap = call i32 @llvm.amdgcn.permlane64.i32(i32 %x) ;D
  %scale8 = call <8 x half> @llvm.amdgcn.cvt.scale.pk8.f16.fp4(i32 %x, i32 %x, i32 0) ;D
  %scale16 = call <16 x float> @llvm.amdgcn.cvt.scale.pk16.f32.bf6(<3 x i32> zeroinitializer, i32 %x, i32 0) ;D
  ret void
}

define amdgpu_kernel void @memory(ptr addrspace(1) %g, ptr addrspace(3) %l, <4 x i32> %rsrc, i32 %x) {
  %coop = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p1(ptr addrspace(1) %g, i32 0, metadata !0) ;D
  %arrive = call i64 @llvm.amdgcn.ds.atomic.barrier.arrive.rtn.b64(ptr addrspace(3) %l, i64 1) ;D
  %stack = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.rtn(i32 %x, i32 %x, <4 x i32> %rsrc, i32 0) ;D
  %sub = call i32 @llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32(i32 1, <4 x i32> %rsrc, i32 0, i32 0, i32 0) ;D
  ret void
}

!0 = !{!""}
''')
wr(CG+'ds-permute-divergent-branch.ll','''; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel < %s | FileCheck %s

; Only lane 5 receives %x, so the branch needs an exec mask.
; CHECK-LABEL: scatter:
; CHECK: ds_permute_b32
; CHECK: s_and_saveexec_b64
define amdgpu_ps void @scatter(ptr addrspace(1) %out, i32 inreg %x) {
  %r = call i32 @llvm.amdgcn.ds.permute(i32 20, i32 %x)
  %c = icmp ne i32 %r, 0
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
''')
ci('''[AMDGPU] Make the remaining cross-lane intrinsics sources of divergence

An intrinsic in neither table is uniform when its operands are. That is wrong for a scatter, for a read of a lane that may be inactive, and for an atomic. This lists all such intrinsics of IntrinsicsAMDGPU.td; IR, SelectionDAG and generic MIR share the table.

These stay with the default rule, which is right for them: the reductions, ds.append, ds.consume and the GS register operations (one result for the wave), s.* (scalar), wqm.vote and the WWM and WQM markers (uniform in, uniform out).''')

h_inactive()
uat('AMDGPU/set-inactive.ll','''
; Whole-wave code sees %u in active lanes and 0 in the others.
define i32 @set_inactive(i32 inreg %u) {
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %u, i32 0) ;D
  %m = mul i32 %s, %u ;D
  %l = call i32 @llvm.amdgcn.readlane.i32(i32 %m, i32 5) ;U
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %l) ;U
  ret i32 %w
}

define amdgpu_cs_chain void @chain_arg(i32 inreg %u, i32 inreg %v) {
  %s = call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 %u, i32 %v) ;D
  ret void
}
''')
wr(UT+'AMDGPU/MIR/set-inactive.mir','''# RUN: llc -mtriple=amdgcn -mcpu=gfx1010 -run-pass=print-machine-uniformity -o - %s 2>&1 | FileCheck %s

# CHECK-LABEL: MachineUniformityInfo for function:  @scalar_sources
# CHECK: DIVERGENT: %2: {{.*}}V_SET_INACTIVE_B32
---
name: scalar_sources
tracksRegLiveness: true
body: |
  bb.0:
    %0:sreg_32 = S_MOV_B32 1
    %1:sreg_32_xm0_xexec = IMPLICIT_DEF
    %2:vgpr_32 = V_SET_INACTIVE_B32 0, %0, 0, 0, %1, implicit $exec
    S_ENDPGM 0
...
''')
ci('''[AMDGPU] Make set.inactive a source of divergence

The result exists to be read in whole-wave mode, where active and inactive lanes hold different operands. Calling it uniform let a readlane of it fold away, and selected scalar instructions for arithmetic on it.''')

h_flat()
sub(G,'''  if (const IntrinsicInst *Intrinsic = dyn_cast<IntrinsicInst>(V)) {
    Intrinsic::ID IID = Intrinsic->getIntrinsicID();
    switch (IID) {
    case Intrinsic::read_register:''','''  // This reads the stack.
  if (isa<VAArgInst>(V))
    return true;

  if (const IntrinsicInst *Intrinsic = dyn_cast<IntrinsicInst>(V)) {
    if (mayReturnPrivateMemory(*Intrinsic))
      return true;

    Intrinsic::ID IID = Intrinsic->getIntrinsicID();
    switch (IID) {
    case Intrinsic::read_register:''')
before(G,'/// \\returns true if the result of the value could potentially be\n','''/// \\returns true if \\p II may load its result through a private or flat pointer.
static bool mayReturnPrivateMemory(const IntrinsicInst &II) {
  if (II.getType()->isVoidTy() ||
      !isRefSet(II.getMemoryEffects().getModRef(IRMemLocation::ArgMem)))
    return false;
  return any_of(II.args(), [](const Value *Arg) {
    auto *Ty = dyn_cast<PointerType>(Arg->getType()->getScalarType());
    return Ty && (Ty->getAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS ||
                  Ty->getAddressSpace() == AMDGPUAS::FLAT_ADDRESS);
  });
}

''')
sub(SIL,'''  case ISD::LOAD: {
    const LoadSDNode *L = cast<LoadSDNode>(N);
    unsigned AS = L->getAddressSpace();
    // A flat''','''  case ISD::LOAD:
  case ISD::ATOMIC_LOAD:
  case AMDGPUISD::LOAD_D16_HI:
  case AMDGPUISD::LOAD_D16_HI_I8:
  case AMDGPUISD::LOAD_D16_HI_U8:
  case AMDGPUISD::LOAD_D16_LO:
  case AMDGPUISD::LOAD_D16_LO_I8:
  case AMDGPUISD::LOAD_D16_LO_U8: {
    unsigned AS = cast<MemSDNode>(N)->getAddressSpace();
    // A flat''')
sub(SII,'''      Opcode == AMDGPU::G_SEXTLOAD) {
    if (MI.memoperands_empty())''','''      Opcode == AMDGPU::G_SEXTLOAD || Opcode == AMDGPU::G_AMDGPU_LOAD_D16_HI ||
      Opcode == AMDGPU::G_AMDGPU_LOAD_D16_HI_I8 ||
      Opcode == AMDGPU::G_AMDGPU_LOAD_D16_HI_U8 ||
      Opcode == AMDGPU::G_AMDGPU_LOAD_D16_LO ||
      Opcode == AMDGPU::G_AMDGPU_LOAD_D16_LO_I8 ||
      Opcode == AMDGPU::G_AMDGPU_LOAD_D16_LO_U8) {
    if (MI.memoperands_empty())''')
before(SII,'''  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const AMDGPURegisterBankInfo *RBI = ST.getRegBankInfo();

  // FIXME: It's conceptually''','''  // Buffer instructions and spills reach private memory too, and need no vector
  // operand to do so.
  if (MI.mayLoad() && any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
        return MMO->getAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS;
      }))
    return InstructionUniformity::NeverUniform;

''')
uat('AMDGPU/private-memory.ll','''
define amdgpu_kernel void @masked(ptr addrspace(5) %private, ptr %flat, ptr addrspace(1) %global, <2 x i1> %m) {
  %p = call <2 x i32> @llvm.masked.load.v2i32.p5(ptr addrspace(5) align 4 %private, <2 x i1> %m, <2 x i32> poison) ;D
  %f = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %flat, <2 x i1> %m, <2 x i32> poison) ;D
  %g = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) align 4 %global, <2 x i1> %m, <2 x i32> poison) ;U
  ret void
}

define amdgpu_kernel void @gather(<2 x ptr addrspace(5)> %private, <2 x ptr addrspace(1)> %global, <2 x i1> %m) {
  %p = call <2 x i32> @llvm.masked.gather.v2i32.v2p5(<2 x ptr addrspace(5)> align 4 %private, <2 x i1> %m, <2 x i32> poison) ;D
  %g = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> align 4 %global, <2 x i1> %m, <2 x i32> poison) ;U
  ret void
}

define amdgpu_kernel void @other_reads(ptr %flat, <2 x i1> %m) {
  %expand = call <2 x i32> @llvm.masked.expandload.v2i32(ptr %flat, <2 x i1> %m, <2 x i32> poison) ;D
  %vp = call <2 x i32> @llvm.vp.load.v2i32.p0(ptr %flat, <2 x i1> %m, i32 2) ;D
  %monitor = call i32 @llvm.amdgcn.flat.load.monitor.b32.i32(ptr %flat, i32 0) ;D
  %arg = va_arg ptr %flat, i32 ;D
  ret void
}

; These use the pointer without reading through it.
define amdgpu_kernel void @no_read(ptr %flat, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = call ptr @llvm.ptrmask.p0.i64(ptr %flat, i64 -4) ;U
  %is = call i1 @llvm.amdgcn.is.private(ptr %flat) ;U
  ret void
}
'''.replace(', ptr addrspace(1) %out',''))
wr(UT+'AMDGPU/MIR/private-memory.mir','''# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=print-machine-uniformity -o - %s 2>&1 | FileCheck %s

# CHECK-LABEL: MachineUniformityInfo for function:  @buffer
# CHECK: DIVERGENT: %1: {{.*}}BUFFER_LOAD_DWORD_OFFSET
# CHECK: {{^ }}%2: {{.*}}BUFFER_LOAD_DWORD_OFFSET
---
name: buffer
tracksRegLiveness: true
body: |
  bb.0:
    %0:sgpr_128 = IMPLICIT_DEF
    %1:vgpr_32 = BUFFER_LOAD_DWORD_OFFSET %0, 0, 0, 0, 0, implicit $exec :: (load (s32), addrspace 5)
    %2:vgpr_32 = BUFFER_LOAD_DWORD_OFFSET %0, 0, 0, 0, 0, implicit $exec :: (load (s32), addrspace 1)
    S_ENDPGM 0
...

# CHECK-LABEL: MachineUniformityInfo for function:  @d16
# CHECK: DIVERGENT: %2: {{.*}}G_AMDGPU_LOAD_D16_HI
---
name: d16
tracksRegLiveness: true
body: |
  bb.0:
    %0:_(p5) = G_IMPLICIT_DEF
    %1:_(s32) = G_CONSTANT i32 0
    %2:_(s32) = G_AMDGPU_LOAD_D16_HI %0, %1 :: (load (s16), addrspace 5)
    S_ENDPGM 0
...
''')
wr(CG+'flat-atomic-load-divergence.ll','''; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-after=amdgpu-isel < %s | FileCheck %s

; A uniform flat address may name each lane's own private memory.
; CHECK-LABEL: name: atomic_load
; CHECK: FLAT_LOAD_DWORD
; CHECK-NOT: S_MUL_I32
; CHECK: V_MUL_LO_U32
define i32 @atomic_load(ptr inreg %p, i32 inreg %u) {
  %v = load atomic i32, ptr %p monotonic, align 4
  %r = mul i32 %v, %u
  ret i32 %r
}
''')
ci('''[AMDGPU] Treat every read of private or flat memory as divergent

Each lane has its own private memory, so one address gives different values. Only plain loads were known to do so. Add:

- in IR, va_arg and any intrinsic that reads through such a pointer, as
  masked loads and gathers do;
- in SelectionDAG, atomic and D16 loads (masked ones are expanded first);
- in MIR, D16 loads and buffer instructions that address scratch.''')

between(UI,'  auto *ExitLevelCycle = CI.getCycle(&DivExit);','\n  // Find outer-most','')
sub(UI,'while (DivCycle && DivCycle->getDepth() > CycleExitDepth) {','while (DivCycle && !DivCycle->contains(&DivExit)) {')
between(UI,'  // Exit divergence does not matter if the cycle itself','  analyzeCycleExitDivergence(*OuterDivCycle);','')
def nest(name,doc,tail,mark):
    return f'''
; {doc}
define void @{name}(i32 %n, i32 inreg %u, i1 inreg %c) {{
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.latch ] ;U
  br label %inner
inner:
  %leave = icmp eq i32 %i, %n
  br i1 %leave, label %sibling, label %inner.latch
inner.latch:
  br i1 %c, label %inner, label %outer.latch
outer.latch:
  %i.next = add i32 %i, 1
  br label %outer
{tail}exit:
  ret void
}}
'''
uat('AMDGPU/exit-into-cycle.ll',nest('exit_is_header','The exit leaves both loops, though it is at the depth of the outer one.','''sibling:
  %k = phi i32 [ 0, %inner ], [ %k.next, %sibling ] ;U
  %use = add i32 %i, %k ;D
  %k.next = add i32 %k, 1
  br i1 %c, label %sibling, label %exit
''','')+'''
; A value that is uniform whatever its operands still changes with the iteration
; of a cycle that is assumed divergent.
define void @assumed_divergent(i32 %n, i1 %d) {
entry:
  br i1 %d, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j, %b ]
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %i) ;U
  %next = add i32 %i, 1
  %leave = icmp eq i32 %i, %n
  br i1 %leave, label %exit, label %b
b:
  %j = phi i32 [ 0, %entry ], [ %next, %a ]
  br label %a
exit:
  %use = add i32 %first, 1 ;D
  ret void
}
''')
ci('''[Uniformity] Find temporal divergence at every divergent cycle exit

The outermost cycle that an exit leaves was found by comparing depths. An exit that is the header of another cycle has that cycle's depth, so the walk stopped early and the values of the outer cycle stayed uniform after it. Ask whether the cycle contains the exit.

The exits of a cycle that is assumed divergent were skipped, as all its values are divergent. That is not so for always-uniform ones, so look at those exits too.

IR and MIR share this code, and SelectionDAG relies on the IR result.''')

before(UI,'    return std::move(DivDesc);\n','''    // Threads that take a divergent exit in different iterations meet there. If
    // the cycle has several edges to it, they need not have taken the same one.
    for (const auto *Exit : DivDesc->CycleDivBlocks) {
      if (hasSeveralExitingPredecessors(*Exit))
        DivDesc->JoinDivBlocks.insert(Exit);
    }

''')
before(UI,'  std::unique_ptr<DivergenceDescriptorT> computeJoinPoints() {','''  // Whether \\p Exit has more than one predecessor in the cycles that are left on
  // the way to it from DivTermBlock.
  bool hasSeveralExitingPredecessors(const BlockT &Exit) const {
    const CycleT *Left = CI.getCycle(&DivTermBlock);
    while (Left->getParentCycle() && !Left->getParentCycle()->contains(&Exit))
      Left = Left->getParentCycle();

    const BlockT *First = nullptr;
    for (const BlockT *Pred : predecessors(&Exit)) {
      if (!Left->contains(Pred))
        continue;
      if (First && First != Pred)
        return true;
      First = Pred;
    }
    return false;
  }

''')
def two(name,doc,a,b,m):
    return f'''
; {doc}
define void @{name}(i32 %d, i32 inreg %u) {{
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, {a}
  br i1 %first, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %second = icmp eq i32 %next, {b}
  br i1 %second, label %exit, label %head
exit:
  %why = phi i32 [ 10, %head ], [ 20, %latch ] ;{m}
  %same = phi i32 [ %u, %head ], [ %u, %latch ] ;U
  ret void
}}
'''
uat('AMDGPU/cycle-exit-join.ll',two('divergent_latch','Some lanes leave from the latch, and the rest later from the header.','%u','%d','D')+two('divergent_header','The other way round.','%d','%u','D')+two('uniform_exits','All lanes leave together.','%u','7','U')+'''
; Either all lanes come from the guard or all come from the loop.
define void @guard(i32 %d, i1 inreg %skip) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %leave = icmp eq i32 %i, %d
  br i1 %leave, label %exit, label %loop
exit:
  %ran = phi i32 [ 0, %entry ], [ 1, %loop ] ;U
  ret void
}

; The second edge is in the outer loop, before the inner one.
define void @nested(i32 %d, i32 inreg %u, i1 inreg %c) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %done = icmp eq i32 %i, %u
  br i1 %done, label %exit, label %inner
inner:
  %leave = icmp eq i32 %i, %d
  br i1 %leave, label %exit, label %inner.latch
inner.latch:
  br i1 %c, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  br label %outer
exit:
  %why = phi i32 [ 10, %outer ], [ 20, %inner ] ;D
  ret void
}
''')
wr(UT+'AMDGPU/MIR/cycle-exit-join.mir','''# RUN: llc -mtriple=amdgcn -run-pass=print-machine-uniformity -o - %s 2>&1 | FileCheck %s

# Some lanes leave from bb.2, and the rest later from bb.1.
# CHECK-LABEL: MachineUniformityInfo for function:  @two_edges
# CHECK: DIVERGENT: %5: {{.*}}G_PHI
---
name: two_edges
tracksRegLiveness: true
body: |
  bb.0:
    %0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
    %1:_(s32) = G_CONSTANT i32 10
    %2:_(s32) = G_CONSTANT i32 20
    %3:_(s1) = G_IMPLICIT_DEF
    %4:_(s1) = G_ICMP intpred(eq), %0, %1
    G_BR %bb.1
  bb.1:
    G_BRCOND %3, %bb.3
    G_BR %bb.2
  bb.2:
    G_BRCOND %4, %bb.3
    G_BR %bb.1
  bb.3:
    %5:_(s32) = G_PHI %1, %bb.1, %2, %bb.2
    S_ENDPGM 0
...
''')
ci('''[Uniformity] Treat a divergent cycle exit with several edges as a join

At a divergent exit, a phi was only divergent if it used a value from the cycle. But threads that leave in different iterations may leave by different edges, so a phi of constants differs between them too.

An exit with one edge from the cycle is no such join: its other edges either carry labels of their own, or are not reachable from the branch. This keeps the phi after a uniformly guarded loop uniform.''')

# stale uniformity
between(UC,'/// Wrapper for querying uniformity info','PreservedAnalyses\nAMDGPUUniformIntrinsicCombinePass::run','''/// Returns true if \\p II can be simplified because its operand is uniform.
static bool hasUniformSource(const IntrinsicInst &II, const UniformityInfo &UI) {
  /// We deliberately do not simplify readfirstlane with a uniform argument, so
  /// that frontends can use it to force a copy to SGPR and thereby prevent the
  /// backend from generating unwanted waterfall loops.
  switch (II.getIntrinsicID()) {
  case Intrinsic::amdgcn_permlane64:
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_ballot:
    return !UI.isDivergentUse(II.getOperandUse(0));
  default:
    return false;
  }
}

'''+re.sub(r'    if \(isDivergentUseWithNew.*\n      return false;\n|  /// We deliberately.*\n.*\n.*\n| +Tracker\[NotOp\].*\n','',re.search(r'/// Optimizes uniform intrinsics calls.*?(?=/// Iterates over)',rd(UC),re.S)[0]).replace(''',
                                     const UniformityInfo &UI,
                                     ValueMap<const Value *, bool> &Tracker)''',')').replace('if their operand can be proven uniform','whose operand is uniform')+'''/// Iterates over intrinsic calls in the Function to optimize.
static bool runUniformIntrinsicCombine(Function &F, const UniformityInfo &UI) {
  // The analysis knows nothing of new values, so ask every question before the
  // first change. The answers stay true, as no change alters a lane's values.
  SmallVector<IntrinsicInst *> Worklist;
  for (Instruction &I : instructions(F)) {
    auto *II = dyn_cast<IntrinsicInst>(&I);
    if (II && hasUniformSource(*II, UI))
      Worklist.push_back(II);
  }

  bool IsChanged = false;
  for (IntrinsicInst *II : Worklist)
    IsChanged |= optimizeUniformIntrinsic(*II);
  return IsChanged;
}

''')
sub(UC,'PA.preserve<UniformityInfoAnalysis>();','PA.preserveSet<CFGAnalyses>();')
sub(UC,'''    if (II.use_empty())
      II.eraseFromParent();
''','''    if (II.use_empty()) {
      II.eraseFromParent();
      return true;
    }
''')
def stale(n,doc,mid): return f'''
; {doc}
define i1 @{n}(i32 %n) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %odd = trunc i32 %i to i1
  %inside = call i32 @llvm.amdgcn.ballot.i32(i1 %odd)
  %even = icmp eq i32 %inside, 0
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, {mid}
  br i1 %again, label %loop, label %exit
exit:
  %outside = call i32 @llvm.amdgcn.ballot.i32(i1 %even)
  %any = icmp ne i32 %outside, 0
  ret i1 %any
}}
'''
wr(CG+'uniform-intrinsic-combine-new-values.ll',GEN+'''; RUN: opt -mtriple=amdgcn -mcpu=gfx1010 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s
; The second run must not use the analysis from before the first.
; RUN: opt -mtriple=amdgcn -mcpu=gfx1010 -passes=amdgpu-uniform-intrinsic-combine,amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s
'''+stale('divergent_exit','What replaces %even differs between lanes after the loop: %outside stays.','%n')+stale('uniform_exit','Both ballots fold.','9'))
ci('''[AMDGPU] Do not use stale uniformity in UniformIntrinsicCombine

The pass noted the values that it created as uniform, which ignores temporal divergence at their uses. It also claimed to preserve the analysis, so that later passes took every new value for uniform.

Decide first, then rewrite, and let the analysis be recomputed.''')

CF='llvm/lib/Analysis/ConstantFolding.cpp'
sub(CF,'''    case Intrinsic::amdgcn_wave_reduce_add:
    case Intrinsic::amdgcn_wave_reduce_sub:
    case Intrinsic::amdgcn_wave_reduce_and:
    case Intrinsic::amdgcn_wave_reduce_or:
    case Intrinsic::amdgcn_wave_reduce_xor:
      return dyn_cast<Constant>(Operands[0]);
''','''    case Intrinsic::amdgcn_wave_reduce_and:
    case Intrinsic::amdgcn_wave_reduce_or:
      return dyn_cast<Constant>(Operands[0]);
    case Intrinsic::amdgcn_wave_reduce_add:
    case Intrinsic::amdgcn_wave_reduce_sub:
    case Intrinsic::amdgcn_wave_reduce_xor:
      // For any other value the result depends on the number of active lanes.
      return !C0 || C0->isZero() ? Operands[0] : nullptr;
''')
P=TR+'InstSimplify/ConstProp/AMDGPU/wave.reduce.ll'
app(P,''.join(f'''
define i32 @test_constant_fold_wave_reduce_{o}_zero() {{
  %result = call i32 @llvm.amdgcn.wave.reduce.{o}.i32(i32 0, i32 1)
  ret i32 %result
}}
''' for o in('add','sub','xor')))
ci('''[ConstantFolding] Do not fold a wave's sum or parity of a constant

wave.reduce.add, .sub and .xor of a constant were folded to that constant, but they are not idempotent: the sum of 1 is the number of active lanes. Fold only zero, undef and poison.

The six changed checks expected the wrong value, and now expect the call.''')

h_bperm()
sub(IC,'''    // readlane is AlwaysUniform.
    if (IID == Intrinsic::amdgcn_ds_bpermute) {''','''    // readlane is AlwaysUniform. Some subtargets permute each half of the wave
    // on its own, and then the halves read different lanes.
    if (IID == Intrinsic::amdgcn_ds_bpermute && ST->isKnownWaveWideBPermute()) {''')
wr(TR+'InstCombine/AMDGPU/ds-bpermute-wave-size.ll',GEN+''.join(f'; RUN: opt -mtriple=amdgcn {o}-passes=instcombine -S < %s | FileCheck --check-prefix={p} %s\n' for o,p in[('-mcpu=gfx900 ','WHOLE'),('-mcpu=gfx1100 ','WHOLE'),('-mcpu=gfx1200 -mattr=+wavefrontsize64 ','WHOLE'),('-mcpu=gfx1030 -mattr=+wavefrontsize64 ','HALF'),('-mcpu=gfx1100 -mattr=+wavefrontsize64 ','HALF'),('-mattr=+wavefrontsize64 ','HALF'),('','HALF')])+'''
; Where the halves of a wave are permuted separately, or may be, the upper half
; reads lane 35.
define i32 @constant_lane(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 12, i32 %x)
  ret i32 %r
}
''')
ci('''[AMDGPU] Fold ds.bpermute to readlane only where it spans the wave

In wave64, gfx10 and gfx11 permute each half of the wave separately, so a uniform address names two lanes. Without a processor the subtarget looks like one that spans the wave, but the IR may be compiled for any.''')

h_pass()
sub(UC,'hasUniformSource(const IntrinsicInst &II,\n                             const UniformityInfo &UI) {','hasUniformSource(const IntrinsicInst &II, const UniformityInfo &UI, const TargetMachine &TM) {')
sub(UC,'''  case Intrinsic::amdgcn_permlane64:
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_ballot:
    return !UI''','''  case Intrinsic::amdgcn_ballot:
    // A ballot that is narrower than the wave may miss every active lane.
    if (II.getType()->getIntegerBitWidth() < TM.getSubtarget<GCNSubtarget>(*II.getFunction()).getWavefrontSize())
      return false;
    [[fallthrough]];
  case Intrinsic::amdgcn_permlane64:
  case Intrinsic::amdgcn_readlane:
    return !UI''')
sub(UC,'hasUniformSource(*II, UI)','hasUniformSource(*II, UI, TM)')
sub(UC,'runUniformIntrinsicCombine(Function &F, const UniformityInfo &UI)','runUniformIntrinsicCombine(Function &F, const UniformityInfo &UI, const TargetMachine &TM)')
sub(UC,'(!runUniformIntrinsicCombine(F, UI))','(!runUniformIntrinsicCombine(F, UI, TM))')
sub(UC,'  return runUniformIntrinsicCombine(F, UI);','  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();\n  return runUniformIntrinsicCombine(F, UI, TM);')
sub(TM,'FPM.addPass(AMDGPUUniformIntrinsicCombinePass());','FPM.addPass(AMDGPUUniformIntrinsicCombinePass(*this));')
sub(TM,'  PB.registerPeepholeEPCallback(\n      [](','  PB.registerPeepholeEPCallback(\n      [this](')
sub(TM,'AMDGPUUniformIntrinsicCombinePass(), PMW','AMDGPUUniformIntrinsicCombinePass(TM), PMW')
sub(A+'AMDGPUPassRegistry.def','AMDGPUUniformIntrinsicCombinePass())','AMDGPUUniformIntrinsicCombinePass(*this))')
wr(CG+'uniform-intrinsic-combine-wave-size.ll',GEN+''.join(f'; RUN: opt -mtriple=amdgcn {o}-passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck --check-prefix={p} %s\n' for o,p in[('-mcpu=gfx1010 ','WAVE32'),('-mcpu=gfx900 ','WAVE64'),('','WAVE64')])+'''
; In wave64 this is false if only lanes of the upper half are active.
define i1 @narrow_ballot(i1 inreg %c) {
  %b = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %any = icmp ne i32 %b, 0
  ret i1 %any
}
''')
ci('''[AMDGPU] Do not fold a ballot that is narrower than the wave

`ballot(c) != 0` is c for a uniform c because some lane is active. An i32 ballot in wave64 only shows the lower half, where none need be. An unknown wave size counts as 64.''')

# linear
hdr(INC+'ADT/GenericDominatedRegions.h','''Summaries that let uniformity analysis step over the blocks that one block
dominates.

To find the joins of a divergent branch, labels are pushed from its successors
along the CFG. Once a label has reached a block X that does not dominate the
branch, every block that X dominates can only get that same label, so none of
them is a join. Walking them anyway, once for each branch, is quadratic in a
chain of early exits. The label may go straight to where it leaves them.

The region of X is the part of its dominator subtree within the cycle from
which X is entered. Stopping at that cycle's boundary keeps its header and
exits visible, as temporal divergence is detected there. The frontier of X is
the set of blocks that a path from X reaches first outside the region, or in a
block of the region that has no summary.

Blocks in irreducible cycles have no summary because they can be labelled more
than once. Nor do blocks with large frontiers, which bounds time and memory
by the size of the CFG.''','''
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/GenericCycleInfo.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

template <typename ContextT> class GenericDominatedRegions {
public:
  using BlockT = typename ContextT::BlockT;
  using DominatorTreeT = typename ContextT::DominatorTreeT;
  using CycleInfoT = GenericCycleInfo<ContextT>;
  using CycleT = typename CycleInfoT::CycleT;
  using FrontierT = SmallVector<const BlockT *, 2>;

  GenericDominatedRegions(const DominatorTreeT &DT, const CycleInfoT &CI)
      : DT(DT), CI(CI) {}

  /// Try to summarize \\p X. Call this for its successors first or, if it is a
  /// header, for the exits of its cycle.
  void summarize(const BlockT *X) {
    const CycleT *Level = CI.getCycle(X);
    for (const CycleT *C = Level; C; C = C->getParentCycle()) {
      if (!C->isReducible())
        return;
    }

    SmallVector<const BlockT *, 8> Worklist;
    if (Level && Level->getHeader() == X) {
      SmallVector<BlockT *, 8> Exits;
      Level->getExitBlocks(Exits);
      Worklist.append(Exits.begin(), Exits.end());
      Level = Level->getParentCycle();
    } else {
      append_range(Worklist, successors(X));
    }

    FrontierT Frontier;
    SmallPtrSet<const BlockT *, 8> Seen;
    while (!Worklist.empty()) {
      const BlockT *Y = Worklist.pop_back_val();
      if (!Seen.insert(Y).second)
        continue;
      const FrontierT *Beyond = getFrontier(Y);
      if (Beyond && (!Level || Level->contains(Y)) && DT.properlyDominates(X, Y))
        append_range(Worklist, *Beyond);
      else if (Frontier.size() < MaxFrontierSize)
        Frontier.push_back(Y);
      else
        return;
    }
    Frontiers.try_emplace(X, std::move(Frontier));
  }

  /// Return null if \\p X has no summary.
  const FrontierT *getFrontier(const BlockT *X) const {
    auto It = Frontiers.find(X);
    return It == Frontiers.end() ? nullptr : &It->second;
  }

private:
  static constexpr unsigned MaxFrontierSize = 16;

  const DominatorTreeT &DT;
  const CycleInfoT &CI;
  DenseMap<const BlockT *, FrontierT> Frontiers;
};

} // namespace llvm
''')
# first: memory and repeated work
between(UI,'  // already available in cache?','  // compute all join points','')
between(UI,'  auto ItInserted =\n      CachedControlDivDescs','\n}\n','  return std::move(*DivDesc);')
sub(UI,'-> const DivergenceDescriptor & {','-> DivergenceDescriptor {')
sub(UI,'    return EmptyDivergenceDesc;','    return {};')
sub(UI,'  const DivergenceDescriptor &getJoinBlocks(','  DivergenceDescriptor getJoinBlocks(')
sub(UI,'  static inline DivergenceDescriptor EmptyDivergenceDesc;\n\n','')
sub(UI,'''
  DenseMap<const BlockT *, std::unique_ptr<DivergenceDescriptor>>
      CachedControlDivDescs;
''','')
sub(UI,'const auto &DivDesc = SDA','const auto DivDesc = SDA')
after(UI,'  SmallPtrSet<const CycleT *, 16> DivergentExitCycles;\n','''
  // Join blocks whose phi nodes have been marked.
  SmallPtrSet<const BlockT *, 16> TaintedJoinBlocks;
''')
before(UI,'  LLVM_DEBUG(dbgs() << "taintAndPushPhiNodes in "','  if (!TaintedJoinBlocks.insert(&JoinBlock).second)\n    return;\n')
os.rename(f'{W}/{INC}ADT/GenericDominatedRegions.h','/tmp/gdr.h')
ci('''[Uniformity][NFC] Do not keep or repeat the work done for a branch

Each branch is analyzed once, so the cache of its labels was never read; it only made memory quadratic. A join shared by many branches had its phis, which have as many operands, examined for each of them.''')
os.rename('/tmp/gdr.h',f'{W}/{INC}ADT/GenericDominatedRegions.h')
after(UI,'#include "llvm/ADT/DenseSet.h"\n','#include "llvm/ADT/GenericDominatedRegions.h"\n')
sub(UI,'''  ModifiedPO CyclePO;

''','''  ModifiedPO CyclePO;

  // Computed for the first divergent branch.
  std::optional<GenericDominatedRegions<ContextT>> Regions;

''')
sub(UI,'  const ModifiedPO &CyclePOT;\n','  const ModifiedPO &CyclePOT;\n  const GenericDominatedRegions<ContextT> &Regions;\n')
sub(UI,'DivergencePropagator(const ModifiedPO &CyclePOT, const','DivergencePropagator(const ModifiedPO &CyclePOT, const GenericDominatedRegions<ContextT> &Regions, const')
sub(UI,': CyclePOT(CyclePOT), DT(DT)',': CyclePOT(CyclePOT), Regions(Regions), DT(DT)')
before(UI,'      // If the current block is the header of a reducible cycle, then the label\n','''      // Step over the blocks that can only be reached through this one.
      if (const auto *Frontier = Regions.getFrontier(Block);
          Frontier && !DT.dominates(Block, &DivTermBlock)) {
        for (const auto *FrontierBlock : *Frontier)
          visitEdge(*FrontierBlock, *Label);
        continue;
      }

''')
sub(UI,'''  // compute all join points
  DivergencePropagatorT Propagator(CyclePO, DT''','''  if (!Regions) {
    Regions.emplace(DT, CI);
    for (size_t Idx = 0, End = CyclePO.size(); Idx != End; ++Idx)
      Regions->summarize(CyclePO[Idx]);
  }

  // compute all join points
  DivergencePropagatorT Propagator(CyclePO, *Regions, DT''')
cases=''.join(f'    i32 {i}, label %case{i}\n' for i in range(18))
uat('AMDGPU/dominated-regions.ll','''
; The label of %rest steps over a uniform diamond and a loop to reach %exit.
define void @early_return(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %exit, label %rest
rest:
  br i1 %u, label %then, label %loop
then:
  br label %loop
loop:
  %inner = phi i32 [ 1, %rest ], [ 2, %then ], [ 3, %loop ] ;U
  br i1 %u, label %loop, label %after
after:
  br label %exit
exit:
  %outer = phi i32 [ 1, %entry ], [ 2, %after ] ;D
  ret void
}

; %break is dominated by %left but outside the loop, so it is not stepped over.
define void @exit_inside_region(i1 %d, i1 inreg %u) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ] ;U
  %next = add i32 %i, 1
  br i1 %d, label %left, label %latch
left:
  br i1 %u, label %break, label %latch
latch:
  br label %head
break:
  %use = add i32 %i, 1 ;D
  ret void
}

; The frontier of %switch is too large to be kept.
define void @large_frontier(i1 %d, i32 inreg %u) {
entry:
  br i1 %d, label %above, label %case0
above:
  br label %switch
switch:
  switch i32 %u, label %exit [
'''+cases+'  ]\n'+''.join(f'case{i}:\n'+(f'  %last = phi i32 [ 1, %switch ], [ 2, %case16 ] ;D\n' if i==17 else '')+f'  br label %{"case%d"%(i+1) if i<17 else "exit"}\n' for i in range(18))+'''exit:
  ret void
}
''')
ci('''[Uniformity] Step over dominated regions when looking for joins

For each divergent branch, labels were pushed through every block up to the post-dominator. With many early returns or breaks to one exit, that is the rest of the function each time.

Blocks that a labelled block dominates can only receive its label. Summarize once where each such region ends, and push the label there directly. The joins and divergent exits found are the same; the new header gives the argument.''')
