; RUN: opt -p loop-vectorize -force-vector-width=4 -force-vector-interleave=1 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAN
; RUN: FileCheck %s --check-prefix=IR < %t

; GEPs that are single scalars.

; The scalar keeps its flags, its source element type and all indices.
define void @consecutive(ptr %dst, i64 %row) {
; PLAN-LABEL: VPlan for loop in 'consecutive'
; PLAN: EMIT-SCALAR ir<%gep> = getelementptr inbounds nuw ir<%dst>, ir<%row>, vp<%{{[0-9]+}}>
; IR-LABEL: @consecutive(
; IR: getelementptr inbounds nuw [1024 x i32], ptr %dst, i64 %row, i64 %index
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds nuw [1024 x i32], ptr %dst, i64 %row, i64 %iv
  store i32 0, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CSE merges the GEPs with the same source element type, and only those.
define void @source_element_types(ptr noalias %dst, ptr noalias %src) {
; PLAN-LABEL: VPlan for loop in 'source_element_types'
; PLAN: EMIT-SCALAR ir<%gep.a> = getelementptr inbounds ir<%src>, [[STEPS:vp<%[0-9]+>]]
; PLAN: EMIT-SCALAR ir<%gep.b> = getelementptr inbounds ir<%src>, [[STEPS]]
; PLAN: EMIT-SCALAR ir<%gep.c> = getelementptr inbounds ir<%src>, [[STEPS]]
; IR-LABEL: @source_element_types(
; IR: [[A:%.*]] = getelementptr inbounds i32, ptr %src, i64 %index
; IR-NEXT: load <4 x i32>, ptr [[A]]
; IR-NEXT: load <4 x i32>, ptr [[A]]
; IR-NEXT: [[C:%.*]] = getelementptr inbounds i8, ptr %src, i64 %index
; IR-NEXT: load <4 x i8>, ptr [[C]]
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep.a = getelementptr inbounds i32, ptr %src, i64 %iv
  %a = load i32, ptr %gep.a
  %gep.b = getelementptr inbounds i32, ptr %src, i64 %iv
  %b = load i32, ptr %gep.b
  %gep.c = getelementptr inbounds i8, ptr %src, i64 %iv
  %c = load i8, ptr %gep.c
  %ext = zext i8 %c to i32
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %ext
  %gep = getelementptr inbounds i32, ptr %dst, i64 %iv
  store i32 %sum, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; All lanes of a stored pointer are used.
define void @stored_pointer(ptr %dst, ptr %p) {
; PLAN-LABEL: VPlan for loop in 'stored_pointer'
; PLAN: WIDEN-GEP ir<%next> = getelementptr
; IR-LABEL: @stored_pointer(
; IR: getelementptr i32, ptr %p, <4 x i64>
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %next = getelementptr i32, ptr %p, i64 %iv
  %gep = getelementptr inbounds ptr, ptr %dst, i64 %iv
  store ptr %next, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
