; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=amdgpu-annotate-uniform -S %s | FileCheck %s

; CHECK-LABEL: @lds(
; CHECK: %v = load i32, ptr addrspace(1) %p, align 4, !amdgpu.noclobber
define amdgpu_kernel void @lds(ptr addrspace(1) %weights, ptr addrspace(3) %tile) {
entry:
  br label %loop

loop:
  %p = phi ptr addrspace(1) [ %weights, %entry ], [ %next, %loop ]
  call void @llvm.amdgcn.s.barrier()
  %v = load i32, ptr addrspace(1) %p
  call void @llvm.amdgcn.s.barrier()
  store i32 %v, ptr addrspace(3) %tile
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  %again = icmp ne i32 %v, 0
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @flat(
; CHECK: %v = load i32, ptr addrspace(1) %p, align 4{{$}}
define amdgpu_kernel void @flat(ptr addrspace(1) %weights, ptr %tile) {
entry:
  br label %loop

loop:
  %p = phi ptr addrspace(1) [ %weights, %entry ], [ %next, %loop ]
  call void @llvm.amdgcn.s.barrier()
  %v = load i32, ptr addrspace(1) %p
  call void @llvm.amdgcn.s.barrier()
  store i32 %v, ptr %tile
  %next = getelementptr i32, ptr addrspace(1) %p, i64 1
  %again = icmp ne i32 %v, 0
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; p[i] is what was stored to p[i + 2] two iterations before.
; CHECK-LABEL: @store_ahead(
; CHECK: %v = load
; CHECK-NOT: !amdgpu.noclobber
; CHECK: ret void
define amdgpu_kernel void @store_ahead(ptr addrspace(1) %p, ptr addrspace(3) %tile, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  %to = getelementptr inbounds i32, ptr addrspace(1) %from, i64 2
  %v = load i32, ptr addrspace(1) %from
  store i32 %v, ptr addrspace(1) %to
  store i32 %v, ptr addrspace(3) %tile
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}
