; RUN: opt -passes=loop-block-split,loop-block-split -loop-block-split-force=1 \
; RUN:   -pass-remarks=loop-block-split -pass-remarks-missed=loop-block-split \
; RUN:   -disable-output %s 2>&1 | FileCheck %s --match-full-lines

; The pass runs twice, so each refusal is there twice. A loop that was split is
; left alone the second time.

; CHECK: remark: <unknown>:0:0: split loop into blocks of a run-time number of iterations
define void @variable(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: split loop into blocks of 101 iterations
define void @constant(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, 101
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A loop that has no blocks gets no remark.
define void @no_blocks(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %v.addr = getelementptr inbounds i32, ptr %s, i64 %i
  %v = load i32, ptr %v.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %v, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it is optimized for size
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it is optimized for size
define void @optsize(ptr noalias %o, ptr %s, i64 %n, i64 %end) optsize {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: vectorization is disabled
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: vectorization is disabled
define void @vectorize_disable(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !0

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: a hint asks for another transformation
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: a hint asks for another transformation
define void @unroll_count(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !2

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: a block is not a whole number of the vectors that a hint asks for
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: a block is not a whole number of the vectors that a hint asks for
define void @width(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, 101
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !4

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it may end in the middle of an iteration
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it may end in the middle of an iteration
define void @early_exit(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %stop = icmp eq i32 %scale, 0
  br i1 %stop, label %exit, label %latch

latch:
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has a volatile or atomic access
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has a volatile or atomic access
define void @volatile(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  store volatile i64 %q, ptr %o
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has an instruction with side effects
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has an instruction with side effects
define void @may_not_return(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  call void @may_not_return.callee(i64 %q)
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has a call that cannot be moved
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it has a call that cannot be moved
define void @convergent(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %v = call i32 @convergent.callee(i64 %q)
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %v, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it contains a cycle
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it contains a cycle
define void @irreducible(ptr %o, i1 %c, i1 %d, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %q = udiv i64 %i, %n
  br i1 %c, label %left, label %right

left:
  br label %right

right:
  br i1 %d, label %left, label %latch

latch:
  %o.addr = getelementptr inbounds i64, ptr %o, i64 %i
  store i64 %q, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: its counter is not divided by a size that stays the same
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: its counter is not divided by a size that stays the same
define void @varying_size(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %size.addr = getelementptr inbounds i64, ptr %s, i64 %i
  %size = load i64, ptr %size.addr
  %q = udiv i64 %i, %size
  %o.addr = getelementptr inbounds i64, ptr %o, i64 %i
  store i64 %q, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-NOT: {{.+}}

declare void @may_not_return.callee(i64) nounwind memory(none)
declare i32 @convergent.callee(i64) convergent nounwind willreturn memory(none)

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.width", i32 1}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.count", i32 4}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.vectorize.width", i32 8}
