; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; Only the lanes with %c have %v, and the others get it from one of them.
; CHECK-LABEL: @readlane(
; CHECK: ret i32 %r
define i32 @readlane(i1 %c, i32 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %sum = add i32 %x, 1
  %r = call i32 @llvm.amdgcn.readlane(i32 %sum, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @permlane64(
; CHECK: ret i32 %r
define i32 @permlane64(i1 %c, i32 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ undef, %entry ]
  %r = call i32 @llvm.amdgcn.permlane64(i32 %x)
  ret i32 %r
}

; One lane with %v makes this true for all.
; CHECK-LABEL: @ballot(
; CHECK: ret i1 %any
define i1 @ballot(i1 %c, i1 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i1 [ %v, %then ], [ undef, %entry ]
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %x)
  %any = icmp ne i32 %mask, 0
  ret i1 %any
}

; The lanes that lack %v may branch the other way.
; CHECK-LABEL: @through_branch(
; CHECK: ret i32 %r
define i32 @through_branch(i1 %c, i1 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i1 [ %v, %then ], [ poison, %entry ]
  %frozen = freeze i1 %x
  br i1 %frozen, label %taken, label %exit
taken:
  br label %exit
exit:
  %y = phi i32 [ 1, %taken ], [ 2, %join ]
  %r = call i32 @llvm.amdgcn.readlane(i32 %y, i32 0)
  ret i32 %r
}

; All lanes have %v, or none has.
; CHECK-LABEL: @uniform_branch(
; CHECK: ret i32 %x
define i32 @uniform_branch(i1 inreg %c, i32 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 0)
  ret i32 %r
}

; All lanes have the same %first.
; CHECK-LABEL: @already_read(
; CHECK: ret i32 %first
define i32 @already_read(i1 %c, i32 inreg %v) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %r = call i32 @llvm.amdgcn.readlane(i32 %first, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @shuffle(
; CHECK: %as.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %y)
; CHECK: %as.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %y, i32 %x)
; A value that all lanes have is folded in the same run.
; CHECK-NEXT: %r = add i32 %as.value, %v
define i32 @shuffle(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %as.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %y)
  %as.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %y, i32 %x)
  %whole = call i32 @llvm.amdgcn.readlane(i32 %v, i32 0)
  %r = add i32 %as.value, %whole
  ret i32 %r
}

; Lanes that enter a loop do not meet those that go round it.
; CHECK-LABEL: @loop_header(
; CHECK: store i32 %x,
define void @loop_header(i32 inreg %v, i32 %n, ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %x = phi i32 [ poison, %entry ], [ %v, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 0)
  store i32 %r, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Both exits are uniform, but lanes reach them in different iterations.
; CHECK-LABEL: @exits_after_continue(
; CHECK: ret i32 %r
define i32 @exits_after_continue(i32 %lane, i32 inreg %u, i32 inreg %v, ptr addrspace(1) inreg %p) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %latch ]
  %next = add i32 %i, 1
  %skip = icmp ult i32 %i, %lane
  br i1 %skip, label %header, label %rest
rest:
  %found = load volatile i1, ptr addrspace(1) %p
  br i1 %found, label %join, label %latch
latch:
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %header, label %join
join:
  %x = phi i32 [ %v, %rest ], [ poison, %latch ]
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @exits_after_uniform_continue(
; CHECK: ret i32 %x
define i32 @exits_after_uniform_continue(i32 %lane, i32 inreg %u, i32 inreg %v, ptr addrspace(1) inreg %p) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %latch ]
  %next = add i32 %i, 1
  %skip = icmp ult i32 %i, %u
  br i1 %skip, label %header, label %rest
rest:
  %found = load volatile i1, ptr addrspace(1) %p
  br i1 %found, label %join, label %latch
latch:
  %again = load volatile i1, ptr addrspace(1) %p
  br i1 %again, label %header, label %join
join:
  %x = phi i32 [ %v, %rest ], [ poison, %latch ]
  %r = call i32 @llvm.amdgcn.readlane(i32 %x, i32 0)
  ret i32 %r
}
