; RUN: opt -mtriple=nvptx64-nvidia-cuda -passes=loop-unroll -unroll-runtime -S < %s | FileCheck %s

declare void @f() convergent

; All threads take the remainder loop equally often.
; CHECK-LABEL: @block_size(
; CHECK: loop.epil:
define ptx_kernel void @block_size() {
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f() convergent
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @thread_index(
; CHECK-NOT: epil
define ptx_kernel void @thread_index() {
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f() convergent
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
