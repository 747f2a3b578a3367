; RUN: %exits-with 1 llvm-wave-check %s -workgroup-size=64 \
; RUN:   | FileCheck %s --implicit-check-not='fault in'

; These programs mislead the analysis with a false attribute, so that the test
; does not depend on a bug in LLVM.

define internal i32 @lane() nodivergencesource {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

; CHECK:      wrong-uniformity.ll: fault in @value: the analysis calls a value uniform, but lanes differ
; CHECK-NEXT:   %id = call i32 @lane()
; CHECK-NEXT:   at kernel.hip:7:3
; CHECK-NEXT:   lane 0: 0
; CHECK-NEXT:   lane 1: 1
; CHECK-NEXT:   in wave 0 of a work-group of 64x1x1, started with lanes 0xffffffffffffffff
; CHECK-NEXT:   to repeat: -function=value -seed=0 -runs=1
; CHECK-NEXT: @value: 60 runs
define amdgpu_kernel void @value() !dbg !3 {
  %id = call i32 @lane(), !dbg !4
  ret void
}

define internal void @takes_scalar(i32 inreg %s) {
  ret void
}

; CHECK:      fault in @takes_scalar: the analysis calls a value uniform
; CHECK-NEXT:   i32 %s
; CHECK:        to repeat: -function=argument
define amdgpu_kernel void @argument() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void @takes_scalar(i32 inreg %id)
  ret void
}

define internal i1 @is_first() nodivergencesource {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %id, 0
  ret i1 %first
}

; %i is uniform where it is defined, but not where it is used.
; CHECK:      fault in @use: the analysis calls a value uniform
; CHECK-NEXT:   %first = call i1 @is_first()
; CHECK:      fault in @use: the analysis calls a value uniform
; CHECK-NEXT:   %leave = or i1 %first, %i
; CHECK:      fault in @use: the analysis calls the use of operand 0 uniform
; CHECK-NEXT:   %zero = and i1 %i, false
; CHECK-NEXT:   lane 0: false
; CHECK-NEXT:   lane 1: true
define amdgpu_kernel void @use() {
entry:
  %first = call i1 @is_first()
  br label %loop
loop:
  %i = phi i1 [ false, %entry ], [ true, %loop ]
  %leave = or i1 %first, %i
  br i1 %leave, label %exit, label %loop
exit:
  %zero = and i1 %i, false
  ret void
}

; Poison is different from nothing.
define internal i32 @zero_or_poison() nodivergencesource {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = sub nuw i32 0, %id
  ret i32 %r
}

define amdgpu_kernel void @poison() {
  %r = call i32 @zero_or_poison()
  ret void
}

; CHECK: functions: 4 checked, 0 not checked; faults: 5

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "kernel.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "value", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DISubroutineType(types: !{})
