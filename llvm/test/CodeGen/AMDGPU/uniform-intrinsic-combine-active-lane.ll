; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; A select keeps the 0 from an inactive lane, unless the lane must be active.

; CHECK-LABEL: @first_lane(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @first_lane(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @full_waves(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @full_waves(ptr addrspace(1) %p, i32 %a, i1 %u) "amdgpu-flat-work-group-size"="128,128" "uniform-work-group-size" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @after_loop(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @after_loop(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %rest ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %header, label %rest
rest:
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %header, label %exit
exit:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @join_in_loop(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @join_in_loop(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %rest ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %rest, label %side
side:
  store i32 0, ptr addrspace(1) %p
  br label %rest
rest:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %header, label %exit
exit:
  ret void
}

; All lanes start the next iteration together.
; CHECK-LABEL: @join_at_header(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @join_at_header(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ], [ %next, %side ]
  %next = add i32 %i, 1
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %body, label %exit
body:
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %header, label %side
side:
  store i32 0, ptr addrspace(1) %p
  br label %header
exit:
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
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
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; %rest post-dominates the branch, but lane 0 skips it in the first iteration.
; CHECK-LABEL: @after_continue(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @after_continue(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %rest ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %header, label %rest
rest:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %header, label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_continue_of_outer_loop(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @after_continue_of_outer_loop(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %outer ], [ %next, %latch ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %outer, label %inner
inner:
  %more = load volatile i1, ptr addrspace(1) %p
  br i1 %more, label %inner, label %latch
latch:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

; If %left is the header, lane 0 reaches %right an iteration before the others.
; CHECK-LABEL: @irreducible(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @irreducible(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %d = icmp ne i32 %id, 0
  br i1 %d, label %left, label %right
left:
  store i32 0, ptr addrspace(1) %p
  br label %right
right:
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  br i1 %u, label %left, label %exit
exit:
  ret void
}

; CHECK-LABEL: @init_exec(
; CHECK: call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK: select i1 {{.*}}, i32 0
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @init_exec(ptr addrspace(1) %p, i32 %a, i1 %u) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @llvm.amdgcn.init.exec(i64 2)
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  %sum = add i32 %r, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}
