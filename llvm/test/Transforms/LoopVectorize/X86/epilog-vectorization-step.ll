; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -force-vector-interleave=3 -epilogue-vectorization-force-VF=8 -S %s | FileCheck %s --check-prefixes=CHECK,NONE
; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -force-vector-interleave=3 -epilogue-vectorization-force-VF=4 -S %s | FileCheck %s --check-prefixes=CHECK,VF4
; RUN: opt -passes=loop-vectorize -mcpu=x86-64-v3 -force-vector-interleave=4 -epilogue-vectorization-force-VF=8 -S %s | FileCheck %s --check-prefixes=CHECK,VF8

target triple = "x86_64-unknown-linux-gnu"

; The main loop has 4 lanes. An epilogue of 8 cannot follow a step of 12, which
; one of 4 can. It can follow a step of 16.
; CHECK-LABEL: @block_of_4(
; CHECK:       vector.body:
; CHECK:         store <4 x i32>
; NONE-NOT:    vec.epilog.vector.body:
; VF4:         vec.epilog.vector.body:
; VF4:           store <4 x i32>
; VF8:         vec.epilog.vector.body:
; VF8:           store <8 x i32>
; CHECK:         ret void
define void @block_of_4(ptr noalias %o, ptr noalias %x, ptr noalias %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %block = lshr i64 %iv, 2
  %s.addr = getelementptr i32, ptr %p, i64 %block
  %v = load i32, ptr %s.addr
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
