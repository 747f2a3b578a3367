; RUN: opt -passes=loop-vectorize -force-vector-interleave=1 -force-target-instruction-cost=1 -epilogue-vectorization-minimum-VF=4 -S %s | FileCheck %s

target triple = "aarch64-unknown-linux-gnu"

; With a vscale of 1 the epilogue starts at a multiple of 4, so its vectors must
; not take 8 lanes for one block.
; CHECK-LABEL: @scalable_main_loop(
; CHECK:       vector.body:
; CHECK:         store <vscale x 4 x i32>
; CHECK-NOT:     store <8 x i32>
define void @scalable_main_loop(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) "target-cpu"="a64fx" {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 3
  %b = mul i64 %block, %block
  %v = trunc i64 %b to i32
  %x.addr = getelementptr i32, ptr %x, i64 %iv
  %x.val = load i32, ptr %x.addr
  %result = add i32 %x.val, %v
  %o.addr = getelementptr i32, ptr %o, i64 %iv
  store i32 %result, ptr %o.addr
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
