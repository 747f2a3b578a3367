; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=loop-block-split -loop-block-split-force=1 -S %s | FileCheck %s --check-prefix=GPU
; RUN: opt -passes=loop-block-split -loop-block-split-force=1 -S %s | FileCheck %s --check-prefix=CPU

; GPU-LABEL: @quotient(
; GPU-NOT: split.outer
; CPU: split.outer:
define void @quotient(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
