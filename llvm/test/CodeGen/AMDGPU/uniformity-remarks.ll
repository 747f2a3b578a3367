; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -pass-remarks-missed=amdgpu-uniformity -filetype=null %s 2>&1 \
; RUN:   | FileCheck --implicit-check-not=remark: %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -pass-remarks-filter=amdgpu-uniformity -pass-remarks-output=- -filetype=null %s \
; RUN:   | FileCheck --check-prefix=YAML %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=null %s 2>&1 | count 0

; CHECK: remark: k.hip:5:3: waterfall loop: the scalar offset depends on threadIdx.y at k.hip:4:9; if it is the same in all lanes, pass it through __builtin_amdgcn_readanylane, or state the block's shape with reqd_work_group_size
; YAML: Name: WaterfallLoop
; YAML-NEXT: DebugLoc: { File: k.hip, Line: 5, Column: 3 }
; YAML: - Operand: scalar offset
; YAML: - Source: threadIdx.y
; CHECK: remark: k.hip:6:7: shuffle goes through LDS: its index depends on threadIdx.y
define amdgpu_kernel void @row(ptr addrspace(8) %buffer) !dbg !3 {
  %y = call i32 @llvm.amdgcn.workitem.id.y(), !dbg !5
  %offset = shl i32 %y, 8
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %buffer, i32 0, i32 %offset, i32 0), !dbg !6
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %offset, i32 %y), !dbg !8
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %r, ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  ret void
}

; CHECK: remark: {{.*}} waterfall loop: the descriptor depends on argument 1 of a function that is not inlined;
; CHECK: remark: {{.*}} waterfall loop: the sampler depends on argument 3 of
; CHECK: remark: {{.*}} waterfall loop: the callee depends on the result of an atomic operation;
define void @operands(ptr addrspace(8) %buffer, <8 x i32> inreg %image, <4 x i32> %sampler, ptr %slot) {
  %a = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %a, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %callee = atomicrmw xchg ptr %slot, ptr null monotonic
  call void %callee(float %b)
  ret void
}

; CHECK: remark: {{.*}} shuffle goes through LDS: its lane or distance is not a constant;
; CHECK: remark: {{.*}} shuffle goes through LDS: no DPP or permlane instruction of this processor has its pattern;
; CHECK: remark: {{.*}} shuffle goes through LDS: no DPP or permlane instruction of this processor has its pattern;
define i32 @shuffles(i32 %x, i32 inreg %distance) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %address = shl i32 %lane, 2
  %variable = xor i32 %address, %distance
  %a = call i32 @llvm.amdgcn.ds.bpermute(i32 %variable, i32 %x)
  %other_half = xor i32 %address, 128
  %b = call i32 @llvm.amdgcn.ds.bpermute(i32 %other_half, i32 %a)
  %c = call i32 @llvm.amdgcn.ds.swizzle(i32 %b, i32 16415)
  ret i32 %c
}

; CHECK: remark: {{.*}} shuffle goes through LDS: its index is uniform, but {{.*}} if it is only stored and its source lane may be inactive
define void @only_stored(ptr addrspace(1) %out, i32 %x, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; Neither a hinted descriptor nor a shuffle that becomes a readlane is reported.
define i32 @nothing_missed(ptr addrspace(8) %buffer, i32 inreg %address) {
  %hinted = call ptr addrspace(8) @llvm.amdgcn.readanylane.p8(ptr addrspace(8) %buffer)
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %hinted, i32 0, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %a)
  ret i32 %b
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "k.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "row", file: !1, line: 3, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "__shfl", file: !1, line: 1, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 4, column: 9, scope: !3)
!6 = !DILocation(line: 5, column: 3, scope: !3)
!7 = !DILocation(line: 6, column: 7, scope: !3)
!8 = !DILocation(line: 1, column: 30, scope: !4, inlinedAt: !7)
!9 = !DISubroutineType(types: !{})
