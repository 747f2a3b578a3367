; RUN: opt -p loop-vectorize -force-vector-width=4 -force-vector-interleave=1 \
; RUN:   -tail-folding-policy=must-fold-tail -force-target-supports-masked-memory-ops \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan \
; RUN:   -vplan-print-after=convertToSingleScalars -disable-output %s 2>&1 | FileCheck %s

; The increment becomes a single scalar before the plan is costed, and what
; lowering adds becomes one before it is executed. The mask stays a vector.
define void @folded_tail(ptr %dst, i64 %n) {
; CHECK-LABEL: VPlan for loop in 'folded_tail' after printOptimizedVPlan
; CHECK:       EMIT vp<%{{[0-9]+}}> = icmp ule
; CHECK:       EMIT vp<%index.next> = add
; CHECK-LABEL: VPlan for loop in 'folded_tail' after VPlanTransforms::convertToSingleScalars
; CHECK:       EMIT vp<%{{[0-9]+}}> = icmp ule
; CHECK:       EMIT-SCALAR vp<%index.next> = add
; CHECK-LABEL: VPlan for loop in 'folded_tail' after VPlanTransforms::convertToSingleScalars
; CHECK:       EMIT-SCALAR vp<%n.vec> = sub
; CHECK:       EMIT vp<%{{[0-9]+}}> = icmp ule
; CHECK:       EMIT-SCALAR vp<%index.next> = add
; CHECK:       EMIT-SCALAR vp<%{{[0-9]+}}> = icmp eq vp<%index.next>, vp<%n.vec>
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds i32, ptr %dst, i64 %iv
  store i32 0, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
