; RUN: llvm-wave-check -mcpu=gfx942 -runs=20 -function=assumed %s | FileCheck %s
; RUN: not llvm-wave-check -mcpu=gfx942 -runs=20 -function=assumed -workgroup-size=16,16 %s 2>&1 \
; RUN:   | FileCheck --check-prefix=OTHER %s
; RUN: not llvm-wave-check -mcpu=gfx942 -runs=20 -function=fails %s 2>&1 | FileCheck --check-prefix=TRAP %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: @assumed: 20 runs (20 finished,
; OTHER: %y = call i32 @row()
define amdgpu_kernel void @assumed() #0 {
  %y = call i32 @row()
  ret void
}

define internal i32 @row() nodivergencesource {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret i32 %y
}

; TRAP: the function reaches a {{.*}}llvm.ubsantrap
define amdgpu_kernel void @fails() {
  call void @llvm.ubsantrap(i8 8)
  unreachable
}

attributes #0 = { "amdgpu-assumed-work-group-size"="64,0,0" "uniform-work-group-size" }
