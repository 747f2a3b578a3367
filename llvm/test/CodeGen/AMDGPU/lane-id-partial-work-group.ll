; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes=amdgpu-codegenprepare -S %s | FileCheck %s

; In a last group of 20 x 2, lane 20 has x = 0.
; CHECK-LABEL: @partial(
; CHECK-NEXT: call i32 @llvm.amdgcn.mbcnt.lo(
define amdgpu_kernel void @partial(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @whole(
; CHECK-NEXT: @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @whole(ptr addrspace(1) %out) #0 "uniform-work-group-size" !reqd_work_group_size !0 {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" }

!0 = !{i32 32, i32 2, i32 1}
