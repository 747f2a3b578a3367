; RUN: opt -passes=loop-vectorize -force-vector-width=4 -S %s | FileCheck %s

; An iteration may read back what it has just stored to %cell, so the stores of
; four iterations cannot precede their loads.
; CHECK-LABEL: @carry(
; CHECK-NOT: vector.body
define void @carry(ptr %src, i64 %gap, ptr %cell, ptr %fallback, i64 %n) {
top:
  %dst = getelementptr i64, ptr %src, i64 %gap
  br label %head

head:
  %i = phi i64 [ 0, %top ], [ %i.next, %tail ]
  %sp = getelementptr inbounds i64, ptr %src, i64 %i
  %v = load i64, ptr %sp
  %big = icmp sgt i64 %v, 10
  br i1 %big, label %keep, label %tail

keep:
  store i64 %v, ptr %cell
  br label %tail

tail:
  %from = phi ptr [ %cell, %keep ], [ %fallback, %head ]
  %w = load i64, ptr %from
  %dp = getelementptr inbounds i64, ptr %dst, i64 %i
  store i64 %w, ptr %dp
  %i.next = add nuw i64 %i, 1
  %end = icmp eq i64 %i.next, %n
  br i1 %end, label %done, label %head

done:
  ret void
}
