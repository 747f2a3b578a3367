; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -force-target-max-vector-interleave=1 -vplan-verify-each -S %s | FileCheck %s

; The plans with equal lanes compete with the others for the choice of the VF.

target triple = "x86_64-unknown-linux-gnu"

; A vector of 4 needs one call, and one of 8 would need eight.
define void @block_of_4(ptr noalias %o, ptr noalias %p, i64 %n) {
; CHECK-LABEL: @block_of_4(
; CHECK:       vector.body:
; CHECK:         call float @llvm.exp.f32(
; CHECK-NOT:     @llvm.exp
; CHECK:         store <4 x float>
; CHECK:       middle.block:
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 2
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %v, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; The vector does not grow past a register, however long the block.
define void @block_of_64(ptr noalias %o, ptr noalias %p, i64 %n) {
; CHECK-LABEL: @block_of_64(
; CHECK:       vector.body:
; CHECK:         call float @llvm.exp.f32(
; CHECK-NOT:     @llvm.exp
; CHECK:         store <8 x float>
; CHECK:       middle.block:
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 6
  %s.addr = getelementptr i16, ptr %p, i64 %block
  %s = load i16, ptr %s.addr
  %s.fp = sitofp i16 %s to float
  %v = call float @llvm.exp.f32(float %s.fp)
  %o.addr = getelementptr float, ptr %o, i64 %iv
  store float %v, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; Each value has two users, so a walk over all paths would not end.
define void @long_chain(ptr noalias %o, ptr noalias %p, i64 %n) {
; CHECK-LABEL: @long_chain(
; CHECK:       vector.body:
; CHECK-COUNT-32: mul i32
; CHECK:         store <8 x i32>
; CHECK:       middle.block:
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 6
  %s.addr = getelementptr i32, ptr %p, i64 %block
  %h0 = load i32, ptr %s.addr
  %a0 = mul i32 %h0, 37
  %b0 = lshr i32 %h0, 3
  %h1 = add i32 %a0, %b0
  %a1 = mul i32 %h1, 37
  %b1 = lshr i32 %h1, 3
  %h2 = add i32 %a1, %b1
  %a2 = mul i32 %h2, 37
  %b2 = lshr i32 %h2, 3
  %h3 = add i32 %a2, %b2
  %a3 = mul i32 %h3, 37
  %b3 = lshr i32 %h3, 3
  %h4 = add i32 %a3, %b3
  %a4 = mul i32 %h4, 37
  %b4 = lshr i32 %h4, 3
  %h5 = add i32 %a4, %b4
  %a5 = mul i32 %h5, 37
  %b5 = lshr i32 %h5, 3
  %h6 = add i32 %a5, %b5
  %a6 = mul i32 %h6, 37
  %b6 = lshr i32 %h6, 3
  %h7 = add i32 %a6, %b6
  %a7 = mul i32 %h7, 37
  %b7 = lshr i32 %h7, 3
  %h8 = add i32 %a7, %b7
  %a8 = mul i32 %h8, 37
  %b8 = lshr i32 %h8, 3
  %h9 = add i32 %a8, %b8
  %a9 = mul i32 %h9, 37
  %b9 = lshr i32 %h9, 3
  %h10 = add i32 %a9, %b9
  %a10 = mul i32 %h10, 37
  %b10 = lshr i32 %h10, 3
  %h11 = add i32 %a10, %b10
  %a11 = mul i32 %h11, 37
  %b11 = lshr i32 %h11, 3
  %h12 = add i32 %a11, %b11
  %a12 = mul i32 %h12, 37
  %b12 = lshr i32 %h12, 3
  %h13 = add i32 %a12, %b12
  %a13 = mul i32 %h13, 37
  %b13 = lshr i32 %h13, 3
  %h14 = add i32 %a13, %b13
  %a14 = mul i32 %h14, 37
  %b14 = lshr i32 %h14, 3
  %h15 = add i32 %a14, %b14
  %a15 = mul i32 %h15, 37
  %b15 = lshr i32 %h15, 3
  %h16 = add i32 %a15, %b15
  %a16 = mul i32 %h16, 37
  %b16 = lshr i32 %h16, 3
  %h17 = add i32 %a16, %b16
  %a17 = mul i32 %h17, 37
  %b17 = lshr i32 %h17, 3
  %h18 = add i32 %a17, %b17
  %a18 = mul i32 %h18, 37
  %b18 = lshr i32 %h18, 3
  %h19 = add i32 %a18, %b18
  %a19 = mul i32 %h19, 37
  %b19 = lshr i32 %h19, 3
  %h20 = add i32 %a19, %b19
  %a20 = mul i32 %h20, 37
  %b20 = lshr i32 %h20, 3
  %h21 = add i32 %a20, %b20
  %a21 = mul i32 %h21, 37
  %b21 = lshr i32 %h21, 3
  %h22 = add i32 %a21, %b21
  %a22 = mul i32 %h22, 37
  %b22 = lshr i32 %h22, 3
  %h23 = add i32 %a22, %b22
  %a23 = mul i32 %h23, 37
  %b23 = lshr i32 %h23, 3
  %h24 = add i32 %a23, %b23
  %a24 = mul i32 %h24, 37
  %b24 = lshr i32 %h24, 3
  %h25 = add i32 %a24, %b24
  %a25 = mul i32 %h25, 37
  %b25 = lshr i32 %h25, 3
  %h26 = add i32 %a25, %b25
  %a26 = mul i32 %h26, 37
  %b26 = lshr i32 %h26, 3
  %h27 = add i32 %a26, %b26
  %a27 = mul i32 %h27, 37
  %b27 = lshr i32 %h27, 3
  %h28 = add i32 %a27, %b27
  %a28 = mul i32 %h28, 37
  %b28 = lshr i32 %h28, 3
  %h29 = add i32 %a28, %b28
  %a29 = mul i32 %h29, 37
  %b29 = lshr i32 %h29, 3
  %h30 = add i32 %a29, %b29
  %a30 = mul i32 %h30, 37
  %b30 = lshr i32 %h30, 3
  %h31 = add i32 %a30, %b30
  %a31 = mul i32 %h31, 37
  %b31 = lshr i32 %h31, 3
  %v = add i32 %a31, %b31
  %o.addr = getelementptr i32, ptr %o, i64 %iv
  store i32 %v, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
