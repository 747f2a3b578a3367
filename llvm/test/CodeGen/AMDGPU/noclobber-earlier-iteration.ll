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
