; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; A select keeps the 0 from an inactive lane, unless the lane must be active.

; CHECK-LABEL: @first_lane(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @first_lane(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @uniform_branch(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @uniform_branch(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  br i1 %u, label %then, label %exit
then:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_join(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @after_join(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  br i1 %d, label %side, label %join
side:
  store i32 0, ptr addrspace(1) %p
  br label %join
join:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @full_waves(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @full_waves(ptr addrspace(1) %p, i32 %a, i1 %u) "amdgpu-flat-work-group-size"="128,128" "uniform-work-group-size" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; Near misses from here on.
; CHECK-LABEL: @divergent_branch(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @divergent_branch(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  br i1 %d, label %then, label %exit
then:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_return(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @after_return(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  br i1 %d, label %rest, label %leave
leave:
  ret void
rest:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @other_lane(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @other_lane(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 4, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @partial_wave(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @partial_wave(ptr addrspace(1) %p, i32 %a, i1 %u) "amdgpu-flat-work-group-size"="96,96" "uniform-work-group-size" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @partial_group(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @partial_group(ptr addrspace(1) %p, i32 %a, i1 %u) "amdgpu-flat-work-group-size"="128,128" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
