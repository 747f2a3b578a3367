; REQUIRES: asserts
; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=2 -force-widen-divrem-via-safe-divisor=false -debug-only=loop-vectorize -disable-output %s 2>&1 | FileCheck %s --check-prefix=PLAN
; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=2 -force-widen-divrem-via-safe-divisor=false -S %s | FileCheck %s --check-prefix=IR

; Each part shifts its own first lane. The sum is broadcast.
; PLAN-LABEL: Checking a loop in 'for_each_part'
; PLAN:       EMIT-SCALAR ir<%block> = lshr
; PLAN:       EMIT-SCALAR ir<%v> = add nsw ir<%s>, ir<7>
; PLAN:       WIDEN ir<%result> = add ir<%x.val>, ir<%v>
; IR-LABEL: @for_each_part(
; IR:       vector.body:
; IR:         [[SECOND:%.*]] = add i64 %index, 4
; IR-NEXT:    lshr i64 %index, 2
; IR-NEXT:    lshr i64 [[SECOND]], 2
; IR:         [[SUM:%.*]] = add nsw i32 {{.*}}, 7
; IR-NEXT:    insertelement <4 x i32> poison, i32 [[SUM]], i64 0
define void @for_each_part(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 2
  %s.addr = getelementptr i32, ptr %p, i64 %block
  %s = load i32, ptr %s.addr
  %v = add nsw i32 %s, 7
  %x.addr = getelementptr i32, ptr %x, i64 %iv
  %x.val = load i32, ptr %x.addr
  %result = add i32 %x.val, %v
  %o.addr = getelementptr i32, ptr %o, i64 %iv
  store i32 %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A division that needs its mask runs for each lane.
; PLAN-LABEL: Checking a loop in 'masked_division'
; PLAN:       pred.udiv.if:
; PLAN-NEXT:    REPLICATE ir<%q> = udiv
; IR-LABEL: @masked_division(
; IR:       pred.udiv.if:
; IR-NEXT:    udiv i32 %m, %d
define void @masked_division(ptr noalias %o, ptr noalias %x, ptr noalias %p, ptr noalias %c, i32 %m, i32 %d, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %c.addr = getelementptr i32, ptr %c, i64 %iv
  %c.val = load i32, ptr %c.addr
  %active = icmp ne i32 %c.val, 0
  br i1 %active, label %then, label %latch

then:
  %q = udiv i32 %m, %d
  br label %latch

latch:
  %v = phi i32 [ %q, %then ], [ 0, %loop ]
  %x.addr = getelementptr i32, ptr %x, i64 %iv
  %x.val = load i32, ptr %x.addr
  %result = add i32 %x.val, %v
  %o.addr = getelementptr i32, ptr %o, i64 %iv
  store i32 %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
