; RUN: opt -mtriple=amdgcn-- -passes=loop-unroll -S %s | FileCheck --implicit-check-not='call void' %s

; A value that is uniform in one loop is not uniform after a divergent exit. A
; convergent loop that it bounds cannot have a remainder loop.

declare void @convergent(i32) convergent

; CHECK-LABEL: @counter_of_earlier_loop(
; CHECK: call void @convergent(
define amdgpu_kernel void @counter_of_earlier_loop(ptr addrspace(1) %p, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %search
search:
  %k = phi i32 [ 0, %entry ], [ %k.next, %search ]
  %k.next = add nuw nsw i32 %k, 1
  %square = mul i32 %k, %k
  %mixed = xor i32 %square, %limit
  %found = icmp ugt i32 %square, %id
  br i1 %found, label %between, label %search
between:
  %n = phi i32 [ %k.next, %search ]
  br label %loop
loop:
  %i = phi i32 [ 0, %between ], [ %next, %loop ]
  call void @convergent(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @value_of_earlier_loop(
; CHECK: call void @convergent(
define amdgpu_kernel void @value_of_earlier_loop(ptr addrspace(1) %p, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %search
search:
  %k = phi i32 [ 0, %entry ], [ %k.next, %search ]
  %k.next = add nuw nsw i32 %k, 1
  %square = mul i32 %k, %k
  %mixed = xor i32 %square, %limit
  %found = icmp ugt i32 %square, %id
  br i1 %found, label %between, label %search
between:
  %n = phi i32 [ %mixed, %search ]
  br label %loop
loop:
  %i = phi i32 [ 0, %between ], [ %next, %loop ]
  call void @convergent(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @value_of_irreducible_cycle(
; CHECK: call void @convergent(
define amdgpu_kernel void @value_of_irreducible_cycle(i1 %c) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br i1 %c, label %a, label %b
a:
  %k = phi i32 [ 0, %entry ], [ %j, %b ]
  %n = add i32 %k, 1
  %found = icmp ugt i32 %n, %id
  br i1 %found, label %between, label %b
b:
  %j = phi i32 [ 1, %entry ], [ %n, %a ]
  br label %a
between:
  br label %loop
loop:
  %i = phi i32 [ 0, %between ], [ %next, %loop ]
  call void @convergent(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @argument(
; CHECK-COUNT-3: call void @convergent(
define amdgpu_kernel void @argument(ptr addrspace(1) %p, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %search
search:
  %k = phi i32 [ 0, %entry ], [ %k.next, %search ]
  %k.next = add nuw nsw i32 %k, 1
  %square = mul i32 %k, %k
  %mixed = xor i32 %square, %limit
  %found = icmp ugt i32 %square, %id
  br i1 %found, label %between, label %search
between:
  %n = phi i32 [ %limit, %search ]
  br label %loop
loop:
  %i = phi i32 [ 0, %between ], [ %next, %loop ]
  call void @convergent(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
