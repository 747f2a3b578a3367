; RUN: opt -passes=inject-tli-mappings,loop-vectorize -mtriple=x86_64 -mattr=+avx2 -vector-library=LIBMVEC -force-vector-width=4 -force-vector-interleave=1 -S %s | FileCheck %s

; The variant of a library is declared without noundef, and can be used.
; CHECK-LABEL: @injected(
; CHECK: call <4 x float> @_ZGVbN4v_tanf(
define void @injected(ptr noalias %o, ptr noalias %x, ptr noalias %c) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %c.addr = getelementptr i32, ptr %c, i64 %iv
  %c.val = load i32, ptr %c.addr
  %active = icmp ne i32 %c.val, 0
  br i1 %active, label %then, label %latch

then:
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %r = call float @tanf(float %x.val)
  br label %latch

latch:
  %result = phi float [ %r, %then ], [ 1.0, %loop ]
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; This variant does not accept the poison of an inactive lane.
; CHECK-LABEL: @declared(
; CHECK: vector.body:
; CHECK-NOT: @v4(
; CHECK-COUNT-4: call float @f(
; CHECK-NOT: @v4(
; CHECK: middle.block:
define void @declared(ptr noalias %o, ptr noalias %x, ptr noalias %c) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %c.addr = getelementptr i32, ptr %c, i64 %iv
  %c.val = load i32, ptr %c.addr
  %active = icmp ne i32 %c.val, 0
  br i1 %active, label %then, label %latch

then:
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %r = call float @f(float %x.val) #0
  br label %latch

latch:
  %result = phi float [ %r, %then ], [ 1.0, %loop ]
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; Near miss: every lane is active.
; CHECK-LABEL: @unconditional(
; CHECK: call <4 x float> @v4(
define void @unconditional(ptr noalias %x) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %r = call float @f(float %x.val) #0
  store float %r, ptr %x.addr
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK: declare <4 x float> @_ZGVbN4v_tanf(<4 x float>)
declare noundef float @tanf(float noundef) memory(none) nounwind willreturn
declare float @f(float) memory(none) nounwind willreturn
declare <4 x float> @v4(<4 x float> noundef)

attributes #0 = { "vector-function-abi-variant"="_ZGV_LLVM_N4v_f(v4)" }
