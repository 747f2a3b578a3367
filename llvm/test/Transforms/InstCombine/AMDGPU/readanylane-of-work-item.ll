; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -passes=instcombine -S < %s | FileCheck %s

; CHECK-LABEL: @kernel(
; CHECK-NEXT: %id = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: %r = call range(i32 0, 4) i32 @llvm.amdgcn.readanylane
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = lshr i32 %id, 6
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %wave)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @not_a_kernel(
; CHECK-NEXT: %id = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: %r = call i32 @llvm.amdgcn.readanylane
define void @not_a_kernel(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = lshr i32 %id, 6
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %wave)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
