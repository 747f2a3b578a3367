; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=structurizecfg -S %s | FileCheck %s

; On the path through %third, the phi before %else holds 15 and not %x. So the
; edge from %else must still carry %x.
; CHECK-LABEL: @several_paths(
; CHECK: %x = extractelement
; CHECK: first:
; CHECK: join:
; CHECK-NEXT: %r = phi i32 {{.*}}[ %x, %else ]
define i32 @several_paths(<2 x i32> %v, i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %first, label %else
first:
  br i1 %b, label %else, label %second
second:
  br i1 %c, label %join, label %third
third:
  br label %else
else:
  %x = extractelement <2 x i32> %v, i32 0
  br label %join
join:
  %r = phi i32 [ 15, %second ], [ %x, %else ]
  ret i32 %r
}
