; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine -S %s | FileCheck %s

; CHECK-LABEL: @passed_in(
; CHECK: store i32 %third,
define amdgpu_kernel void @passed_in(ptr addrspace(8) %buffer, ptr addrspace(1) %out) {
  %mine = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %twice = shl i32 %mine, 1
  %third = call i32 @llvm.amdgcn.readlane.i32(i32 %twice, i32 3)
  store i32 %third, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @built_here(
; CHECK: store i32 %shared,
define amdgpu_kernel void @built_here(ptr %base, ptr addrspace(1) %out) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %base, i16 0, i64 256, i32 0)
  %shared = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %third = call i32 @llvm.amdgcn.readlane.i32(i32 %shared, i32 3)
  store i32 %third, ptr addrspace(1) %out
  ret void
}
