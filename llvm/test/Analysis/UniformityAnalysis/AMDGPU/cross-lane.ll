; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; All operands are uniform, and no result is.

; Only the addressed lane receives the value.
; CHECK-LABEL: for function 'scatter'
define amdgpu_kernel void @scatter(i32 %x) {
; CHECK: DIVERGENT: %r =
  %r = call i32 @llvm.amdgcn.ds.permute(i32 20, i32 %x)
  ret void
}

; Some lanes may read an active lane while others read an inactive one.
; CHECK-LABEL: for function 'gather'
define amdgpu_kernel void @gather(i32 %x) {
; CHECK: DIVERGENT: %bpermute =
  %bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 20, i32 %x)
; CHECK: DIVERGENT: %fi =
  %fi = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 20, i32 %x)
; CHECK: DIVERGENT: %swap =
  %swap = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)
; CHECK: DIVERGENT: %scale8 =
  %scale8 = call <8 x half> @llvm.amdgcn.cvt.scale.pk8.f16.fp4(i32 %x, i32 %x, i32 0)
; CHECK: DIVERGENT: %scale16 =
  %scale16 = call <16 x float> @llvm.amdgcn.cvt.scale.pk16.f32.bf6(<3 x i32> zeroinitializer, i32 %x, i32 0)
  ret void
}

; CHECK-LABEL: for function 'memory'
define amdgpu_kernel void @memory(ptr addrspace(1) %g, ptr addrspace(3) %l, <4 x i32> %rsrc, i32 %x) {
; CHECK: DIVERGENT: %coop =
  %coop = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p1(ptr addrspace(1) %g, i32 0, metadata !0)
; CHECK: DIVERGENT: %arrive =
  %arrive = call i64 @llvm.amdgcn.ds.atomic.barrier.arrive.rtn.b64(ptr addrspace(3) %l, i64 1)
; CHECK: DIVERGENT: %stack =
  %stack = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.rtn(i32 %x, i32 %x, <4 x i32> %rsrc, i32 0)
; CHECK: DIVERGENT: %sub =
  %sub = call i32 @llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32(i32 1, <4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret void
}

!0 = !{!""}
