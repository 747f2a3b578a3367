; RUN: opt -passes=licm -S < %s | FileCheck %s

; A scope that is declared in a loop holds for one iteration. %other may be @g
; in an iteration that does not access @g.

@g = global i32 0
@h = global i32 0

declare void @use(i32) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i32 @read(ptr) nounwind willreturn speculatable memory(argmem: read)

; CHECK-LABEL: @conditional_load(
; CHECK: {{^}}then:
; CHECK-NEXT: %v = load
define void @conditional_load(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  br i1 %odd, label %then, label %latch

then:
  %v = load i32, ptr @g, !alias.scope !0
  call void @use(i32 %v)
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @conditional_call(
; CHECK: {{^}}then:
; CHECK-NEXT: %v = call
define void @conditional_call(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  br i1 %odd, label %then, label %latch

then:
  %v = call i32 @read(ptr @g), !alias.scope !0
  call void @use(i32 %v)
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @conditional_update(
; CHECK: {{^}}then:
; CHECK-NEXT: %v = load
; CHECK-NEXT: %sum = add
; CHECK-NEXT: store i32 %sum, ptr @g
define void @conditional_update(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  br i1 %odd, label %then, label %latch

then:
  %v = load i32, ptr @g, !alias.scope !0
  %sum = add i32 %v, 1
  store i32 %sum, ptr @g, !alias.scope !0
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; The store comes before every exit, but not in every iteration.
; CHECK-LABEL: @store_after_continue(
; CHECK: {{^}}latch:
; CHECK-NEXT: store i32 %v, ptr @g
define void @store_after_continue(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %next, %latch ]
  %next = add i64 %i, 1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %other = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %other, !noalias !0
  %odd = trunc i64 %i to i1
  br i1 %odd, label %loop, label %latch

latch:
  store i32 %v, ptr @g, !alias.scope !0
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; This is what SimplifyCFG makes of a conditional load.
; CHECK-LABEL: @speculated_load(
; CHECK: {{^}}loop:
; CHECK: %v = load
define i32 @speculated_load(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %chosen, %loop ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  %v = load i32, ptr @g, !alias.scope !0
  %more = add i32 %sum, %v
  %chosen = select i1 %odd, i32 %more, i32 %sum
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret i32 %chosen
}

; Inlining has removed the attribute that let this load be speculated.
; CHECK-LABEL: @used_in_one_arm(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @used_in_one_arm(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  br i1 %odd, label %then, label %latch

then:
  call void @use(i32 %v)
  br label %latch

latch:
  store i32 7, ptr %other, !noalias !0
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @chosen_by_phi(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @chosen_by_phi(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  br i1 %odd, label %then, label %latch

then:
  br label %latch

latch:
  %chosen = phi i32 [ %v, %then ], [ 7, %loop ]
  store i32 %chosen, ptr %other, !noalias !0
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; From here on the access may move.
; CHECK-LABEL: @used_after_join(
; CHECK: {{^}}entry:
; CHECK-NEXT: %v = load
define void @used_after_join(ptr %p, ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  br i1 %odd, label %then, label %latch

then:
  call void @use(i32 0)
  br label %latch

latch:
  store i32 %v, ptr %other, !noalias !0
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @noundef_load(
; CHECK: {{^}}entry:
; CHECK-NEXT: %v = load
define i32 @noundef_load(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %chosen, %loop ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  %v = load i32, ptr @g, !alias.scope !0, !noundef !{}
  %more = add i32 %sum, %v
  %chosen = select i1 %odd, i32 %more, i32 %sum
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret i32 %chosen
}

; CHECK-LABEL: @unconditional_load(
; CHECK: {{^}}entry:
; CHECK-NEXT: %v = load
define void @unconditional_load(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br i1 %odd, label %then, label %latch

then:
  store i32 7, ptr %other, !noalias !0
  br label %latch

latch:
  %v = load i32, ptr @g, !alias.scope !0
  call void @use(i32 %v)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @unconditional_update(
; CHECK: {{^}}entry:
; CHECK-NEXT: %g.promoted = load
; CHECK: {{^}}exit:
; CHECK: store i32 {{.*}}, ptr @g
define void @unconditional_update(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br i1 %odd, label %then, label %latch

then:
  store i32 7, ptr %other, !noalias !0
  br label %latch

latch:
  %v = load i32, ptr @g, !alias.scope !0
  %sum = add i32 %v, 1
  store i32 %sum, ptr @g, !alias.scope !0
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; An iteration that does not store may read @g as %other, so the store stays.
; CHECK-LABEL: @maximum(
; CHECK: {{^}}entry:
; CHECK-NEXT: %g.promoted = load
; CHECK: {{^}}then:
; CHECK-NEXT: store i32 %v, ptr @g
define void @maximum(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %other, !noalias !0
  %max = load i32, ptr @g, !alias.scope !0
  %above = icmp sgt i32 %v, %max
  br i1 %above, label %then, label %latch

then:
  store i32 %v, ptr @g, !alias.scope !0
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @conditional_scope(
; CHECK: {{^}}entry:
; CHECK-NEXT: %v = load
define void @conditional_scope(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch

then:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 7, ptr %other, !noalias !0
  %v = load i32, ptr @g, !alias.scope !0
  call void @use(i32 %v)
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @scope_before_loop(
; CHECK: %v = load
; CHECK: {{^}}loop:
define void @scope_before_loop(ptr %q, i64 %n) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  store i32 7, ptr %other, !noalias !0
  br i1 %odd, label %then, label %latch

then:
  %v = load i32, ptr @g, !alias.scope !0
  call void @use(i32 %v)
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

; CHECK-LABEL: @other_object(
; CHECK: %v = load
; CHECK: {{^}}loop:
define void @other_object(ptr %q, i64 %n) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %other = getelementptr i32, ptr %q, i64 %i
  %odd = trunc i64 %i to i1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i1 %odd, ptr @h, !noalias !0
  br i1 %odd, label %then, label %latch

then:
  %v = load i32, ptr @g, !alias.scope !0
  call void @use(i32 %v)
  br label %latch

latch:
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
