; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Bit 23 of the last word of a descriptor is ADD_TID_ENABLE.
; CHECK-LABEL: for function 'pointer'
define amdgpu_kernel void @pointer(ptr addrspace(1) %p, i32 %flags, i1 %c) {
  %set = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 4, i64 256, i32 8388608)
  %clear = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 4, i64 256, i32 159744)
  %unknown = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 4, i64 256, i32 %flags)
  %either = select i1 %c, ptr addrspace(8) %clear, ptr addrspace(8) %set
; CHECK: DIVERGENT: %from.set =
  %from.set = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %set, i32 0, i32 0, i32 0)
; CHECK: {{^ *}}%from.clear =
  %from.clear = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %clear, i32 0, i32 0, i32 0)
; CHECK: DIVERGENT: %from.unknown =
  %from.unknown = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %unknown, i32 0, i32 0, i32 0)
; CHECK: DIVERGENT: %from.either =
  %from.either = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %either, i32 0, i32 0, i32 0)
  %fat = addrspacecast ptr addrspace(8) %set to ptr addrspace(7)
  %element = getelementptr i32, ptr addrspace(7) %fat, i32 1
; CHECK: DIVERGENT: %from.fat =
  %from.fat = load i32, ptr addrspace(7) %element
  ret void
}

; CHECK-LABEL: for function 'vector'
define amdgpu_kernel void @vector(<4 x i32> %words) {
  %set = insertelement <4 x i32> %words, i32 8388608, i32 3
; CHECK: DIVERGENT: %vector =
  %vector = call i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32> %set, i32 0, i32 0, i32 0, i32 0)
; CHECK: {{^ *}}%scalar =
  %scalar = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %set, i32 0, i32 0)
  ret void
}
