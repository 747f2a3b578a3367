; RUN: opt -p loop-vectorize -force-vector-width=4 -force-vector-interleave=1 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAN
; RUN: FileCheck %s --check-prefix=IR < %t
; RUN: opt -p loop-vectorize -force-vector-width=1 -force-vector-interleave=2 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VF1

; Binary operators that are single scalars.

; Only the first lane is used. The scalar keeps its flags and all metadata.
define void @first_lane_used(ptr %dst, i64 %k) {
; PLAN-LABEL: VPlan for loop in 'first_lane_used'
; PLAN: EMIT-SCALAR ir<%idx> = sub nsw vp<%{{[0-9]+}}>, ir<%k>
; IR-LABEL: @first_lane_used(
; IR: sub nsw i64 %index, %k, !custom
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %idx = sub nsw i64 %iv, %k, !custom !0
  %gep = getelementptr inbounds i32, ptr %dst, i64 %idx
  store i32 0, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; The lanes of the quotient are equal, though those of the dividend differ.
define void @equal_quotients(ptr noalias %dst, ptr noalias %src) {
; PLAN-LABEL: VPlan for loop in 'equal_quotients'
; PLAN: EMIT-SCALAR ir<%q> = lshr vp<%{{[0-9]+}}>, ir<3>
; IR-LABEL: @equal_quotients(
; IR: lshr i64 %index, 3
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %q = lshr i64 %iv, 3
  %gep.src = getelementptr inbounds i32, ptr %src, i64 %q
  %l = load i32, ptr %gep.src
  %gep = getelementptr inbounds i32, ptr %dst, i64 %iv
  store i32 %l, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; With a divisor below the VF they differ.
define void @different_quotients(ptr noalias %dst) {
; PLAN-LABEL: VPlan for loop in 'different_quotients'
; PLAN: WIDEN ir<%q> = lshr ir<%iv>, ir<1>
; IR-LABEL: @different_quotients(
; IR: lshr <4 x i64>
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %q = lshr i64 %iv, 1
  %gep = getelementptr inbounds i64, ptr %dst, i64 %iv
  store i64 %q, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A single scalar can have a vector user.
define void @vector_user(ptr %dst, float %a, float %b) {
; PLAN-LABEL: VPlan for loop in 'vector_user'
; PLAN: EMIT-SCALAR ir<%div> = fdiv arcp ir<%a>, ir<%b>
; IR-LABEL: @vector_user(
; IR: [[DIV:%.*]] = fdiv arcp float %a, %b, !fpmath
; IR-NEXT: insertelement <4 x float> poison, float [[DIV]], i64 0
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %div = fdiv arcp float %a, %b, !fpmath !1
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  store float %div, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A division that needs a mask stays a VPReplicateRecipe. With one lane, single
; scalars sink into its region.
define void @masked(ptr %dst, i64 %k, i64 %d) {
; VF1-LABEL: VPlan for loop in 'masked'
; VF1: pred.udiv.if:
; VF1: EMIT-SCALAR ir<%xor> = xor vp<%{{[0-9]+}}>, ir<%k>
; VF1-NEXT: CLONE ir<%div> = udiv ir<%xor>, ir<%d>
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %gep = getelementptr inbounds i64, ptr %dst, i64 %iv
  %l = load i64, ptr %gep
  %c = icmp eq i64 %l, 0
  br i1 %c, label %then, label %latch

then:
  %xor = xor i64 %iv, %k
  %div = udiv i64 %xor, %d
  br label %latch

latch:
  %res = phi i64 [ %div, %then ], [ %l, %loop ]
  store i64 %res, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

!0 = !{}
!1 = !{float 2.5}
