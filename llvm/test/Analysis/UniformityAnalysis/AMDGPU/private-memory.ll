; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'masked'
define amdgpu_kernel void @masked(ptr addrspace(5) %private, ptr %flat, ptr addrspace(1) %global, <2 x i1> %m) {
; CHECK: DIVERGENT: %p =
  %p = call <2 x i32> @llvm.masked.load.v2i32.p5(ptr addrspace(5) align 4 %private, <2 x i1> %m, <2 x i32> poison)
; CHECK: DIVERGENT: %f =
  %f = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %flat, <2 x i1> %m, <2 x i32> poison)
; CHECK: {{^ }}%g =
  %g = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) align 4 %global, <2 x i1> %m, <2 x i32> poison)
  ret void
}

; CHECK-LABEL: for function 'gather'
define amdgpu_kernel void @gather(<2 x ptr addrspace(5)> %private, <2 x ptr addrspace(1)> %global, <2 x i1> %m) {
; CHECK: DIVERGENT: %p =
  %p = call <2 x i32> @llvm.masked.gather.v2i32.v2p5(<2 x ptr addrspace(5)> align 4 %private, <2 x i1> %m, <2 x i32> poison)
; CHECK: {{^ }}%g =
  %g = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> align 4 %global, <2 x i1> %m, <2 x i32> poison)
  ret void
}

; CHECK-LABEL: for function 'other_reads'
define amdgpu_kernel void @other_reads(ptr %flat, <2 x i1> %m) {
; CHECK: DIVERGENT: %expand =
  %expand = call <2 x i32> @llvm.masked.expandload.v2i32(ptr %flat, <2 x i1> %m, <2 x i32> poison)
; CHECK: DIVERGENT: %vp =
  %vp = call <2 x i32> @llvm.vp.load.v2i32.p0(ptr %flat, <2 x i1> %m, i32 2)
; CHECK: DIVERGENT: %monitor =
  %monitor = call i32 @llvm.amdgcn.flat.load.monitor.b32.i32(ptr %flat, i32 0, metadata !{!""})
; CHECK: DIVERGENT: %av =
  %av = call <4 x i32> @llvm.amdgcn.av.load.b128.p0(ptr %flat, metadata !{!""})
; CHECK: DIVERGENT: %arg =
  %arg = va_arg ptr %flat, i32
  ret void
}

; These use the pointer without reading through it.
; CHECK-LABEL: for function 'no_read'
define amdgpu_kernel void @no_read(ptr %flat) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: {{^ }}%mask =
  %mask = call ptr @llvm.ptrmask.p0.i64(ptr %flat, i64 -4)
; CHECK: {{^ }}%is =
  %is = call i1 @llvm.amdgcn.is.private(ptr %flat)
  ret void
}
