; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-annotate-uniform -S %s | FileCheck %s

; Each iteration reads the buffer that the one before it changed.
; CHECK-LABEL: @swapped(
; CHECK: %v = load i32, ptr addrspace(1) %from, align 4{{$}}
define amdgpu_kernel void @swapped(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b) {
entry:
  br label %loop

loop:
  %from = phi ptr addrspace(1) [ %a, %entry ], [ %to, %loop ]
  %to = phi ptr addrspace(1) [ %b, %entry ], [ %from, %loop ]
  %v = load i32, ptr addrspace(1) %from
  %old = atomicrmw add ptr addrspace(1) %to, i32 %v monotonic
  %again = icmp ult i32 %v, 1000
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @apart(
; CHECK: %v = load i32, ptr addrspace(1) %from, align 4, !amdgpu.noclobber
define amdgpu_kernel void @apart(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b) {
entry:
  br label %loop

loop:
  %from = phi ptr addrspace(1) [ %a, %entry ], [ %next, %loop ]
  %v = load i32, ptr addrspace(1) %from
  call void @llvm.amdgcn.s.barrier()
  %old = atomicrmw add ptr addrspace(1) %b, i32 %v monotonic
  %next = getelementptr i32, ptr addrspace(1) %from, i64 1
  %again = icmp ult i32 %v, 1000
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; p[i] is what was stored to p[i + 2] two iterations before.
; CHECK-LABEL: @store_ahead(
; CHECK: %v = load
; CHECK-NOT: !amdgpu.noclobber
; CHECK: ret void
define amdgpu_kernel void @store_ahead(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %from, i64 2
  %v = load i32, ptr addrspace(1) %from
  store i32 %v, ptr addrspace(1) %to
  call void @llvm.amdgcn.s.barrier()
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @swapped_stores(
; CHECK: %v = load
; CHECK-NOT: !amdgpu.noclobber
; CHECK: ret void
define amdgpu_kernel void @swapped_stores(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = phi ptr addrspace(1) [ %a, %entry ], [ %to, %loop ]
  %to = phi ptr addrspace(1) [ %b, %entry ], [ %from, %loop ]
  %v = load i32, ptr addrspace(1) %from
  store i32 %v, ptr addrspace(1) %to
  call void @llvm.amdgcn.s.barrier()
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @load_after_loop(
; CHECK: %v = load
; CHECK-NOT: !amdgpu.noclobber
; CHECK: ret void
define amdgpu_kernel void @load_after_loop(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %from, i64 2
  store i32 1, ptr addrspace(1) %to
  call void @llvm.amdgcn.s.barrier()
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  %v = load i32, ptr addrspace(1) %from
  ret void
}

; CHECK-LABEL: @other_buffer(
; CHECK: %v = load
; CHECK-SAME: !amdgpu.noclobber
define amdgpu_kernel void @other_buffer(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %to, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  %v = load i32, ptr addrspace(1) %from
  store i32 %v, ptr addrspace(1) %to
  call void @llvm.amdgcn.s.barrier()
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; The scope holds for one iteration, so %b may be %a + 1.
; CHECK-LABEL: @scope_in_loop(
; CHECK: %v = load
; CHECK-NOT: !amdgpu.noclobber
; CHECK: ret void
define amdgpu_kernel void @scope_in_loop(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %from = getelementptr inbounds i32, ptr addrspace(1) %a, i64 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %b, i64 %i
  %v = load i32, ptr addrspace(1) %from, !alias.scope !0
  store i32 %v, ptr addrspace(1) %to, !noalias !0
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @scope_before_loop(
; CHECK: %v = load
; CHECK-SAME: !amdgpu.noclobber
define amdgpu_kernel void @scope_before_loop(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %a, i64 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %b, i64 %i
  %v = load i32, ptr addrspace(1) %from, !alias.scope !0
  store i32 %v, ptr addrspace(1) %to, !noalias !0
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
