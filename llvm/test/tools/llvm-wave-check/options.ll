; A wave of 32 lanes stays within one half of the work-group.
; RUN: llvm-wave-check %s -function=wave -workgroup-size=64 -mcpu=gfx1100 \
; RUN:   | FileCheck %s --check-prefix=CLEAN
; RUN: llvm-wave-check %s -function=own_cpu -workgroup-size=64 -mcpu=gfx900 \
; RUN:   | FileCheck %s --check-prefix=CLEAN
; RUN: llvm-wave-check %s -function=wave -workgroup-size=32,2 -mcpu=gfx900 \
; RUN:   | FileCheck %s --check-prefix=CLEAN
; CLEAN: functions: 1 checked, 0 not checked; faults: 0

; RUN: %exits-with 1 llvm-wave-check %s -function=wave -workgroup-size=64 \
; RUN:   -mcpu=gfx1100 -mattr=+wavefrontsize64 -seed=41 -runs=3 \
; RUN:   | FileCheck %s --check-prefix=FAULT
; FAULT:      lane 0: 0
; FAULT-NEXT: lane 32: 1
; FAULT-NEXT: in wave 0 of a work-group of 64x1x1
; FAULT-NEXT: to repeat: -function=wave -seed=41 -runs=1
; FAULT-NEXT: @wave: 3 runs

; The triple may name the processor.
; RUN: opt -mtriple=amdgpu10.30-amd-amdhsa %s -o - \
; RUN:   | llvm-wave-check - -function=wave -workgroup-size=64 \
; RUN:   | FileCheck %s --check-prefix=CLEAN

; A report says so if the tool chose the shape of the work-group.
; RUN: %exits-with 1 llvm-wave-check %s -function=wave | FileCheck %s --check-prefix=GUESS
; GUESS:      of a work-group of {{[0-9]+x[0-9]+x[0-9]+}}
; GUESS-NEXT: that shape is a guess; give yours with -workgroup-size=x,y,z

; A reported seed repeats its run alone.
; RUN: not llvm-wave-check %s -function=rare | grep -v '^@' > %t.all
; RUN: FileCheck %s --check-prefix=LATER < %t.all
; RUN: sed -n -e 's/.*to repeat: //p' %t.all > %t.options
; RUN: not llvm-wave-check %s @%t.options | grep -v '^@' > %t.one
; RUN: diff %t.all %t.one
; LATER: to repeat: -function=rare -seed={{[1-9]}}

define internal i32 @half() nodivergencesource {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %half = lshr i32 %id, 5
  ret i32 %half
}

define amdgpu_kernel void @wave() "uniform-work-group-size" {
  %half = call i32 @half()
  ret void
}

define amdgpu_kernel void @own_cpu() "target-cpu"="gfx1030" {
  %half = call i32 @half()
  ret void
}

define amdgpu_kernel void @rare(i32 %n) {
  %hit = icmp eq i32 %n, 987654321
  br i1 %hit, label %then, label %exit
then:
  %half = call i32 @half()
  br label %exit
exit:
  ret void
}
