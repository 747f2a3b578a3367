; REQUIRES: asserts
; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=2 -debug-only=loop-vectorize -disable-output %s 2>&1 | FileCheck %s --check-prefix=PLAN
; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=2 -S %s | FileCheck %s --check-prefix=IR

; The casts of the address are needed for one lane, and the other for all.
; PLAN-LABEL: Checking a loop in 'casts'
; PLAN:       EMIT-SCALAR ir<%narrow> = trunc nuw {{.*}} to i32
; PLAN-NEXT:  EMIT-SCALAR ir<%wide> = zext nneg ir<%narrow> to i64
; PLAN:       WIDEN-CAST ir<%v> = sitofp ir<%s> to float
; IR-LABEL: @casts(
; IR:       vector.body:
; IR:         [[NARROW:%.*]] = trunc nuw i64 {{.*}} to i32, !annotation
; IR:         zext nneg i32 [[NARROW]] to i64
; IR:       middle.block:
define void @casts(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 2
  %narrow = trunc nuw i64 %block to i32, !annotation !0
  %wide = zext nneg i32 %narrow to i64
  %s.addr = getelementptr i16, ptr %p, i64 %wide
  %s = load i16, ptr %s.addr
  %v = sitofp i16 %s to float
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %v
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

!0 = !{!"kept"}
