; RUN: opt -mtriple=amdgpu9.42-amd-amdhsa -passes=amdgpu-annotate-uniform -S < %s | FileCheck %s
; RUN: llc -global-isel=0 -mtriple=amdgpu9.42-amd-amdhsa < %s | FileCheck --check-prefix=GCN %s
; RUN: llc -global-isel=1 -mtriple=amdgpu9.42-amd-amdhsa < %s | FileCheck --check-prefix=GCN %s
; RUN: opt -mtriple=amdgpu9.42-amd-amdhsa -passes=amdgpu-promote-kernel-arguments -S < %s | FileCheck --check-prefix=PROMOTE %s

; An acquire does not invalidate the scalar cache, so a load that may have to
; see another thread's write is not noclobber. Each function loads %v from
; offset 1236 (0x4d4).

@flag = addrspace(1) global i32 0
@letter = addrspace(1) externally_initialized global [512 x i32] zeroinitializer
@lds = addrspace(3) global i32 poison

declare void @opaque() nounwind

; CHECK-LABEL: @agent_fence(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}agent_fence:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @agent_fence(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("agent") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @system_fence_one_as(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}system_fence_one_as:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @system_fence_one_as(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("one-as") seq_cst
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @acquire_rmw_in_loop(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}acquire_rmw_in_loop:
; GCN: buffer_inv
; GCN: global_load_dword
define amdgpu_kernel void @acquire_rmw_in_loop(ptr addrspace(1) %out) {
  br label %wait

wait:
  %old = atomicrmw xchg ptr addrspace(1) @flag, i32 0 syncscope("agent") acquire
  %empty = icmp eq i32 %old, 0
  br i1 %empty, label %wait, label %read

read:
  %v = load i32, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @letter, i64 1236)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; The ordering on failure counts too.
; CHECK-LABEL: @cmpxchg_failure_acquire(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}cmpxchg_failure_acquire:
; GCN: buffer_inv
; GCN: global_load_dword
define amdgpu_kernel void @cmpxchg_failure_acquire(ptr addrspace(1) %out) {
  %old = cmpxchg ptr addrspace(1) @flag, i32 1, i32 0 monotonic acquire
  %v = load i32, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @letter, i64 1236)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; The acquire precedes the load of the next iteration.
; CHECK-LABEL: @acquire_on_backedge(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}acquire_on_backedge:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @acquire_on_backedge(ptr addrspace(1) %data, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = getelementptr inbounds [512 x i32], ptr addrspace(1) %data, i32 %i
  %p = getelementptr inbounds i8, ptr addrspace(1) %row, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store volatile i32 %v, ptr addrspace(3) @lds
  fence syncscope("agent") acquire
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

; Other workgroups write through the same noalias argument.
; CHECK-LABEL: @noalias_written_by_dispatch(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}noalias_written_by_dispatch:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @noalias_written_by_dispatch(ptr addrspace(1) noalias %base) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %data = getelementptr inbounds i32, ptr addrspace(1) %base, i32 %group
  fence syncscope("agent") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  %mine = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1240
  store i32 %v, ptr addrspace(1) %mine
  fence syncscope("agent") release
  ret void
}

; The element that another wave writes can be the one that this wave reads.
; CHECK-LABEL: @neighbouring_element(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}neighbouring_element:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @neighbouring_element(ptr addrspace(1) noalias %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %id)
  %data = getelementptr inbounds i32, ptr addrspace(1) %base, i32 %wave
  fence syncscope("workgroup") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  %mine = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1240
  store i32 %v, ptr addrspace(1) %mine
  fence syncscope("workgroup") release
  ret void
}

; The callee may acquire and release.
; CHECK-LABEL: @noalias_written_between_calls(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}noalias_written_between_calls:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @noalias_written_between_calls(ptr addrspace(1) noalias %data, i32 %i) {
  call void @opaque()
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  %mine = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %i
  store i32 %v, ptr addrspace(1) %mine
  call void @opaque()
  ret void
}

; No path leads from the store to the load.
; CHECK-LABEL: @written_by_other_wave(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}written_by_other_wave:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @written_by_other_wave(ptr addrspace(1) noalias %data, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %id)
  %first = icmp eq i32 %wave, 0
  br i1 %first, label %writer, label %reader

writer:
  %q = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  store i32 1, ptr addrspace(1) %q
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void

reader:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; One wave acquires from outside the dispatch, and the barrier passes that on.
; CHECK-LABEL: @acquired_by_other_wave(
; CHECK: %v = load {{[^!]*}}{{$}}
; GCN-LABEL: {{^}}acquired_by_other_wave:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @acquired_by_other_wave(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %id)
  %first = icmp eq i32 %wave, 0
  br i1 %first, label %writer, label %reader

writer:
  fence syncscope("agent") acquire
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void

reader:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; The scope holds within one thread's run of an inlined call. Another thread
; may have had other arguments.
; CHECK-LABEL: @inlined_noalias_scope(
; CHECK: %v = load {{[^!]*}}!alias.scope !{{[0-9]+$}}
; GCN-LABEL: {{^}}inlined_noalias_scope:
; GCN: global_load_dword {{.*}} offset:1236
define amdgpu_kernel void @inlined_noalias_scope(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p, !alias.scope !0
  store i32 %v, ptr addrspace(1) %out, !noalias !0
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; The loads from here on stay scalar.
; CHECK-LABEL: @barrier_only(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}barrier_only:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @barrier_only(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @released_write_to_other_object(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}released_write_to_other_object:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @released_write_to_other_object(ptr addrspace(1) noalias %data, ptr addrspace(1) noalias %out) {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; CHECK-LABEL: @release_only(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}release_only:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @release_only(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("agent") release
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @singlethread_acquire(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}singlethread_acquire:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @singlethread_acquire(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  fence syncscope("singlethread") acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  fence syncscope("agent") release
  ret void
}

; CHECK-LABEL: @acquire_after_load(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}acquire_after_load:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @acquire_after_load(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  fence syncscope("agent") acquire
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; Only the workgroup can reach LDS, whatever the scope.
; CHECK-LABEL: @acquire_through_lds(
; CHECK: %v = load {{.*}}, !amdgpu.noclobber
; GCN-LABEL: {{^}}acquire_through_lds:
; GCN: s_load_dword {{.*}}, 0x4d4
define amdgpu_kernel void @acquire_through_lds(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(3) @lds, i32 1 acquire
  %p = getelementptr inbounds i8, ptr addrspace(1) %data, i64 1236
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; PROMOTE-LABEL: @pointer_after_acquire(
; PROMOTE: %p = load ptr, ptr addrspace(1) %table, align 8{{$}}
; PROMOTE-NEXT: store i32 0, ptr %p,
define amdgpu_kernel void @pointer_after_acquire(ptr addrspace(1) %table) {
  fence syncscope("agent") acquire
  %p = load ptr, ptr addrspace(1) %table
  store i32 0, ptr %p
  ret void
}

; PROMOTE-LABEL: @pointer_after_barrier(
; PROMOTE: %p = load {{.*}}, !amdgpu.noclobber
; PROMOTE: addrspacecast ptr %p to ptr addrspace(1)
define amdgpu_kernel void @pointer_after_barrier(ptr addrspace(1) %table) {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = load ptr, ptr addrspace(1) %table
  store i32 0, ptr %p
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
