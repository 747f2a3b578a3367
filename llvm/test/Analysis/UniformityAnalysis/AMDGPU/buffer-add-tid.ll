; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefix=NO-BIT %s

; NO-BIT-COUNT-5: ALL VALUES UNIFORM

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
  ret void
}

; CHECK-LABEL: for function 'vector'
define amdgpu_kernel void @vector(<4 x i32> %words) {
  %set = insertelement <4 x i32> %words, i32 8388608, i32 3
  %clear = insertelement <4 x i32> %words, i32 159744, i32 3
  %other.word = insertelement <4 x i32> %words, i32 0, i32 2
; CHECK: {{^ *}}%from.clear =
  %from.clear = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %clear, i32 0, i32 0, i32 0)
  %int = bitcast <4 x i32> %clear to i128
  %pointer = inttoptr i128 %int to ptr addrspace(8)
; CHECK: {{^ *}}%from.cast =
  %from.cast = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %pointer, i32 0, i32 0, i32 0)
; CHECK: DIVERGENT: %from.other.word =
  %from.other.word = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %other.word, i32 0, i32 0, i32 0)
; CHECK: DIVERGENT: %vector =
  %vector = call i32 @llvm.amdgcn.struct.buffer.load.i32(<4 x i32> %set, i32 0, i32 0, i32 0, i32 0)
; CHECK: {{^ *}}%scalar =
  %scalar = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %set, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: for function 'not_built_here'
define amdgpu_kernel void @not_built_here(ptr addrspace(8) %given, ptr addrspace(4) %table) {
; CHECK: DIVERGENT: %from.given =
  %from.given = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0)
; CHECK: DIVERGENT: %atomic =
  %atomic = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0)
  %loaded = load ptr addrspace(8), ptr addrspace(4) %table
; CHECK: DIVERGENT: %from.loaded =
  %from.loaded = call float @llvm.amdgcn.raw.ptr.buffer.load.format.f32(ptr addrspace(8) %loaded, i32 0, i32 0, i32 0)
; CHECK: {{^ *}}%asserted =
  %asserted = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0), !amdgpu.no.add.tid !{}
  ret void
}

; A conversion does not keep the bits: 1.0 has bit 23 set.
; CHECK-LABEL: for function 'converted'
define amdgpu_kernel void @converted(<4 x i32> %words) {
  %small = and <4 x i32> %words, splat (i32 1)
  %floats = uitofp <4 x i32> %small to <4 x float>
  %descriptor = bitcast <4 x float> %floats to <4 x i32>
; CHECK: DIVERGENT: %val =
  %val = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %descriptor, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: for function 'fat_pointer'
; CHECK: ALL VALUES UNIFORM
define amdgpu_kernel void @fat_pointer(ptr addrspace(7) %given) {
  %val = load i32, ptr addrspace(7) %given
  ret void
}
