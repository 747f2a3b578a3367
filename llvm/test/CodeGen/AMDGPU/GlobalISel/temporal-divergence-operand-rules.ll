; RUN: llc -global-isel -mtriple=amdgpu9.00 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -global-isel -mtriple=amdgpu10.30 -verify-machineinstrs < %s | FileCheck %s

; %i is uniform in the loop, and each lane leaves with a value of its own.

; CHECK-LABEL: truncate:
; CHECK: v_and_b32_e32 v{{[0-9]+}}, 1, v{{[0-9]+}}
define amdgpu_cs void @truncate(i32 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  %odd = trunc i32 %i to i1
  %r = select i1 %odd, i32 %n, i32 77
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The reduction has to visit each lane.
; CHECK-LABEL: reduce:
; CHECK: v_min_i32_dpp
define amdgpu_cs void @reduce(i32 %n, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  %r = call i32 @llvm.amdgcn.wave.reduce.min.i32(i32 %i, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
