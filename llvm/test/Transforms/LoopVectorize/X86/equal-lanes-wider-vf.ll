; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -vplan-verify-each -S %s | FileCheck %s
; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -vectorizer-equal-lanes-max-widening=1 -S %s | FileCheck %s --check-prefix=OFF
; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -force-target-num-vector-regs=2 -S %s | FileCheck %s --check-prefix=REGS

; OFF-NOT:  <{{16|32|64}} x float>
; REGS-NOT: <{{32|64}} x float>

target triple = "x86_64-unknown-linux-gnu"

; The vector grows to the block.
; CHECK-LABEL: @block_of_16(
; CHECK:       vector.body:
; CHECK:         store <16 x float>
define void @block_of_16(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 4
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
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

; It grows to the largest power of two that divides the block.
; CHECK-LABEL: @block_of_48(
; CHECK:       vector.body:
; CHECK:         store <16 x float>
define void @block_of_48(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = udiv i64 %iv, 48
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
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

; It stops at 64 lanes.
; CHECK-LABEL: @block_of_1024(
; CHECK:       vector.body:
; CHECK:         store <64 x float>
define void @block_of_1024(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 10
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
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

; It stops at the trip count.
; CHECK-LABEL: @short_loop(
; CHECK:       vector.body:
; CHECK:         store <32 x float>
define void @short_loop(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 10
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %v
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, 32
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; It stops at the distance of a dependence.
; CHECK-LABEL: @dependence(
; CHECK:       vector.body:
; CHECK:         store <16 x float>
define void @dependence(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 10
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
  %behind = getelementptr inbounds float, ptr %o, i64 -16
  %x.addr = getelementptr inbounds float, ptr %behind, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %v
  %o.addr = getelementptr inbounds float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; Near miss: nothing is computed from the scale.
; CHECK-LABEL: @plain_scale(
; CHECK:       vector.body:
; CHECK:         store <8 x float>
define void @plain_scale(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 4
  %s.addr = getelementptr float, ptr %p, i64 %block
  %s = load float, ptr %s.addr
  %x.addr = getelementptr float, ptr %x, i64 %iv
  %x.val = load float, ptr %x.addr
  %result = fmul float %x.val, %s
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; Near miss: the calls for each lane outweigh the saving.
; CHECK-LABEL: @small_share(
; CHECK:       vector.body:
; CHECK:         store <8 x float>
define void @small_share(ptr noalias %o, ptr noalias %x, ptr noalias %p, ptr noalias %y, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 4
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %r = fdiv float 1.0, %s.fp
  %y.addr = getelementptr float, ptr %y, i64 %iv
  %y.val = load float, ptr %y.addr
  %sin = call float @llvm.sin.f32(float %y.val)
  %exp = call float @llvm.exp.f32(float %sin)
  %v = fmul float %exp, %r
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
