; RUN: opt -passes=loop-vectorize -force-vector-width=2 -force-vector-interleave=1 -enable-mem-access-versioning=false -S %s | FileCheck %s

; The first iteration does not use the step, which may therefore be poison.

@stop = global [64 x i32] zeroinitializer

; CHECK-LABEL: @early_exit(
; CHECK:         [[STEP:%.*]] = freeze i64 %step
; CHECK:       vector.early.exit:
; CHECK:         [[OFFSET:%.*]] = mul i64 {{%.*}}, [[STEP]]
; CHECK-NEXT:    add i64 5, [[OFFSET]]
define i64 @early_exit(i64 %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %latch ]
  %stop.addr = getelementptr inbounds i32, ptr @stop, i64 %iv
  %stop = load i32, ptr %stop.addr
  %first = icmp eq i32 %stop, 0
  br i1 %first, label %exit, label %latch

latch:
  %j.next = add i64 %j, %step
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 64
  br i1 %done, label %exit, label %loop

exit:
  %r = phi i64 [ %j, %loop ], [ -1, %latch ]
  ret i64 %r
}

; CHECK-LABEL: @stored(
; CHECK:         [[STEP:%.*]] = freeze i64 %step
; CHECK:         insertelement <2 x i64> poison, i64 [[STEP]], i64 0
define i64 @stored(ptr noalias %p, i64 %n, i64 %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %loop ]
  %addr = getelementptr inbounds i64, ptr %p, i64 %iv
  store i64 %j, ptr %addr
  %j.next = add i64 %j, %step
  %iv.next = add nuw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i64 %j
}

; With one iteration, the result is 5.
; CHECK-LABEL: @folded_tail(
; CHECK:         [[STEP:%.*]] = freeze i64 %step
; CHECK-NOT:     %step
; CHECK:       middle.block:
; CHECK-NOT:     %step
; CHECK:         ret i64
define i64 @folded_tail(ptr noalias %p, i64 %n, i64 %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %loop ]
  %addr = getelementptr inbounds i64, ptr %p, i64 %iv
  store i64 %j, ptr %addr
  %j.next = add i64 %j, %step
  %iv.next = add nuw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0

exit:
  ret i64 %j
}

; CHECK-LABEL: @address_in_folded_tail(
; CHECK:         freeze i64 %step
define i64 @address_in_folded_tail(ptr noalias %p, ptr %q, i64 %n, i64 %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %loop ]
  %from = getelementptr inbounds i64, ptr %q, i64 %j
  %val = load i64, ptr %from
  %addr = getelementptr inbounds i64, ptr %p, i64 %iv
  store i64 %val, ptr %addr
  %j.next = add i64 %j, %step
  %iv.next = add nuw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0

exit:
  ret i64 %j
}

; Near miss: the second iteration would load from a poison address.
; CHECK-LABEL: @address(
; CHECK-NOT:     freeze
; CHECK:       middle.block:
define i64 @address(ptr noalias %p, ptr %q, i64 %n, i64 %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %loop ]
  %from = getelementptr inbounds i64, ptr %q, i64 %j
  %val = load i64, ptr %from
  %addr = getelementptr inbounds i64, ptr %p, i64 %iv
  store i64 %val, ptr %addr
  %j.next = add i64 %j, %step
  %iv.next = add nuw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i64 %j
}

; CHECK-LABEL: @noundef_step(
; CHECK-NOT:     freeze
; CHECK:       middle.block:
define i64 @noundef_step(ptr noalias %p, i64 %n, i64 noundef %step) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %j = phi i64 [ 5, %entry ], [ %j.next, %loop ]
  %addr = getelementptr inbounds i64, ptr %p, i64 %iv
  store i64 %j, ptr %addr
  %j.next = add i64 %j, %step
  %iv.next = add nuw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i64 %j
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
