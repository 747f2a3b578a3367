; REQUIRES: asserts
; RUN: opt -passes=loop-vectorize -force-vector-width=1 -force-vector-interleave=2 -debug-only=loop-vectorize -disable-output %s 2>&1 | FileCheck %s --check-prefix=PLAN
; RUN: opt -passes=loop-vectorize -force-vector-width=1 -force-vector-interleave=2 -S %s | FileCheck %s --check-prefix=IR

; With a scalar VF, everything is a single scalar.
; PLAN-LABEL: Checking a loop in 'pure'
; PLAN:       EMIT-SCALAR ir<%negated> = fneg nnan ir<%f>
; PLAN-NEXT:  EMIT-SCALAR ir<%less> = fcmp olt ir<%negated>, ir<%f>
; PLAN-NEXT:  EMIT-SCALAR ir<%frozen> = freeze ir<%less>
; PLAN-NEXT:  EMIT-SCALAR ir<%chosen> = select ir<%frozen>, ir<%a>, ir<3>
; PLAN-NEXT:  EMIT-SCALAR ir<%least> = call @llvm.umin.i64(ir<%chosen>, ir<%n>)
; PLAN:       EMIT-SCALAR ir<%v.addr> = getelementptr inbounds ir<%p>, ir<%index>
; IR-LABEL: @pure(
; IR:       vector.ph:
; IR:         [[NEGATED:%.*]] = fneg nnan float %f
; IR-NEXT:    [[LESS:%.*]] = fcmp olt float [[NEGATED]], %f
; IR-NEXT:    [[FROZEN:%.*]] = freeze i1 [[LESS]]
; IR-NEXT:    [[CHOSEN:%.*]] = select i1 [[FROZEN]], i64 %a, i64 3, !unpredictable
; IR-NEXT:    tail call noundef i64 @llvm.umin.i64(i64 [[CHOSEN]], i64 %n)
define void @pure(ptr noalias %o, ptr noalias %x, ptr noalias %p, float %f, i64 %a, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %negated = fneg nnan float %f
  %less = fcmp olt float %negated, %f
  %frozen = freeze i1 %less
  %chosen = select i1 %frozen, i64 %a, i64 3, !unpredictable !{}
  %least = tail call noundef i64 @llvm.umin.i64(i64 %chosen, i64 %n)
  %index = add i64 %least, %iv
  %v.addr = getelementptr inbounds float, ptr %p, i64 %index
  %v = load float, ptr %v.addr
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %v
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; The addresses differ in their element type alone. Loads are not converted.
; PLAN-LABEL: Checking a loop in 'element_types'
; PLAN:       EMIT-SCALAR ir<%s.addr> = getelementptr ir<%p>, ir<%block>
; PLAN-NEXT:  CLONE ir<%s> = load ir<%s.addr>
; IR-LABEL: @element_types(
; IR:       vector.body:
; IR:         getelementptr float, ptr %p, i64 [[BLOCK:%.*]]
; IR:         getelementptr double, ptr %p, i64 [[BLOCK]]
; IR:       middle.block:
define void @element_types(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 2
  %s.addr = getelementptr float, ptr %p, i64 %block
  %s = load float, ptr %s.addr
  %t.addr = getelementptr double, ptr %p, i64 %block
  %t = load float, ptr %t.addr
  %v = fadd float %s, %t
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %v
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
