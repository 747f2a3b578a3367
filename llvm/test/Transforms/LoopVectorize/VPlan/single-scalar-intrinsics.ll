; RUN: opt -p loop-vectorize -force-vector-width=1 -force-vector-interleave=2 \
; RUN:   -vplan-verify-each -vplan-print-after=printOptimizedVPlan -S %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAN
; RUN: FileCheck %s --check-prefix=IR < %t

; Calls that are single scalars, as each is if there is one lane.

; The scalars keep the flags, attributes and metadata of the call.
define void @pure(ptr %dst) {
; PLAN-LABEL: VPlan for loop in 'pure'
; PLAN: EMIT-SCALAR ir<%r> = call nnan ir<%l>, ir<@llvm.sqrt.f32>
; IR-LABEL: @pure(
; IR: vector.body:
; IR-COUNT-2: tail call nnan noundef float @llvm.sqrt.f32(float noundef %{{[0-9]+}}), !fpmath
; IR: middle.block:
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  %l = load float, ptr %gep
  %r = tail call nnan noundef float @llvm.sqrt.f32(float noundef %l), !fpmath !0
  store float %r, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A call that runs in iterations that would skip it loses noundef.
define void @speculated(ptr %dst) {
; PLAN-LABEL: VPlan for loop in 'speculated'
; PLAN: EMIT-SCALAR ir<%r> = call nnan ir<%l>, ir<@llvm.sqrt.f32>
; IR-LABEL: @speculated(
; IR: vector.body:
; IR-COUNT-2: call nnan float @llvm.sqrt.f32(float %{{[0-9]+}}), !fpmath
; IR: middle.block:
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  %l = load float, ptr %gep
  %c = fcmp ogt float %l, 0.0
  br i1 %c, label %then, label %latch

then:
  %r = call nnan noundef float @llvm.sqrt.f32(float %l), !fpmath !0
  br label %latch

latch:
  %res = phi float [ %r, %then ], [ %l, %loop ]
  store float %res, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; These have a side effect, an aggregate result, and a callee that is not an
; intrinsic.
define void @still_replicated(ptr %dst) {
; PLAN-LABEL: VPlan for loop in 'still_replicated'
; PLAN: CLONE call @llvm.assume(ir<%c>)
; PLAN: CLONE ir<%pair> = call @llvm.sincos.f32(ir<%l>)
; PLAN: CLONE ir<%r> = call @floorf(ir<%sin>)
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  %l = load float, ptr %gep
  %c = fcmp ogt float %l, 0.0
  call void @llvm.assume(i1 %c)
  %pair = call { float, float } @llvm.sincos.f32(float %l)
  %sin = extractvalue { float, float } %pair, 0
  %r = call float @floorf(float %sin)
  store float %r, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare float @floorf(float) nounwind willreturn memory(none)

!0 = !{float 2.5}
