; Valid plans pass the verifier after every transform, in the forms that they
; only have between two of them.

; The header mask of a live-out, unrolled and with a scalar VF.
; RUN: opt -passes=loop-vectorize -vplan-verify-each -prefer-predicate-over-epilogue=predicate-dont-vectorize -force-vector-width=4 -force-vector-interleave=2 -S %s | FileCheck %s
; RUN: opt -passes=loop-vectorize -vplan-verify-each -prefer-predicate-over-epilogue=predicate-dont-vectorize -force-vector-width=1 -force-vector-interleave=2 -S %s | FileCheck %s

; CHECK-LABEL: @live_out(
; CHECK:       vector.body:
define i32 @live_out(ptr %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %addr = getelementptr i32, ptr %p, i64 %iv
  %v = load i32, ptr %addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %v
}
