; RUN: opt -p loop-vectorize -force-vector-width=4 -force-vector-interleave=1 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAN
; RUN: FileCheck %s --check-prefix=IR < %t
; RUN: opt -p loop-vectorize -force-vector-width=1 -force-vector-interleave=2 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VF1

; Compares, selects, fneg and freeze that are single scalars.

; The scalars keep samesign and branch weights.
define void @icmp_select_freeze(ptr %dst, i32 %a, i32 %b, i32 %x, i32 %y, i32 %z) {
; PLAN-LABEL: VPlan for loop in 'icmp_select_freeze'
; PLAN: EMIT-SCALAR ir<%c> = icmp ult ir<%a>, ir<%b>
; PLAN-NEXT: EMIT-SCALAR ir<%s> = select ir<%c>, ir<%x>, ir<%y>
; PLAN-NEXT: EMIT-SCALAR ir<%f> = freeze ir<%z>
; IR-LABEL: @icmp_select_freeze(
; IR: [[C:%.*]] = icmp samesign ult i32 %a, %b
; IR-NEXT: select i1 [[C]], i32 %x, i32 %y, !prof
; IR: freeze i32 %z
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %c = icmp samesign ult i32 %a, %b
  %s = select i1 %c, i32 %x, i32 %y, !prof !0
  %f = freeze i32 %z
  %sum = add i32 %s, %f
  %gep = getelementptr inbounds i32, ptr %dst, i64 %iv
  store i32 %sum, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; These are single scalars if there is one lane, and are widened otherwise.
define void @fcmp_select_fneg(ptr %dst) {
; PLAN-LABEL: VPlan for loop in 'fcmp_select_fneg'
; PLAN: WIDEN ir<%neg> = fneg nnan ir<%l>
; PLAN-NEXT: WIDEN ir<%c> = fcmp olt ninf ir<%l>, ir<%neg>
; PLAN-NEXT: WIDEN ir<%s> = select nsz ir<%c>, ir<%neg>, ir<%l>
; VF1-LABEL: VPlan for loop in 'fcmp_select_fneg'
; VF1: EMIT-SCALAR ir<%neg> = fneg nnan ir<%l>
; VF1-NEXT: EMIT-SCALAR ir<%c> = fcmp olt ninf ir<%l>, ir<%neg>
; VF1-NEXT: EMIT-SCALAR ir<%s> = select nsz ir<%c>, ir<%neg>, ir<%l>
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  %l = load float, ptr %gep
  %neg = fneg nnan float %l
  %c = fcmp ninf olt float %l, %neg
  %s = select nsz i1 %c, float %neg, float %l
  store float %s, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
