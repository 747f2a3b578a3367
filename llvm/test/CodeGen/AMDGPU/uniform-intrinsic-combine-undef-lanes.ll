; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes=amdgpu-uniform-intrinsic-combine,amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; Only the lanes with %c have %v, and the others get it from one of them.
; CHECK-LABEL: @readlane(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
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
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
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
; CHECK: %x = phi i1 [ %v, %then ], [ false, %entry ]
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
; CHECK: %x = phi i1 [ %v, %then ], [ false, %entry ]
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
; CHECK: %x = phi i32 [ %v, %then ], [ poison, %entry ]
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
; CHECK: %x = phi i32 [ %v, %then ], [ poison, %entry ]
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

; The first lane may lack the index that the others use.
; CHECK-LABEL: @shuffle_index(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.wave.shuffle.i32
define i32 @shuffle_index(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %y, i32 %x)
  ret i32 %r
}

; Likewise.
; CHECK-LABEL: @bpermute_index(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.ds.bpermute
define i32 @bpermute_index(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %y)
  ret i32 %r
}

; A lane that lacks the value may read one that has it.
; CHECK-LABEL: @shuffle_data(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.wave.shuffle.i32
define i32 @shuffle_data(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %y)
  ret i32 %r
}

; Likewise.
; CHECK-LABEL: @permlane16(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.permlane16.i32
define i32 @permlane16(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.permlane16.i32(i32 %x, i32 %x, i32 0, i32 0, i1 false, i1 false)
  ret i32 %r
}

; Likewise.
; CHECK-LABEL: @dpp(
; CHECK: %x = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.update.dpp.i32
define i32 @dpp(i1 %c, i32 inreg %v, i32 %y) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 %x, i32 1, i32 15, i32 15, i1 false)
  ret i32 %r
}
