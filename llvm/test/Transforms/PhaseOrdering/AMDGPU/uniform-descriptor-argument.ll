; RUN: opt -O2 < %s | llc -mcpu=gfx906 | FileCheck %s
; RUN: opt -passes='lto<O2>' < %s | llc -mcpu=gfx906 | FileCheck %s
; RUN: opt -O2 -amdgpu-enable-uniform-args=0 < %s | llc -mcpu=gfx906 | FileCheck --check-prefix=OFF %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}fetch:
; CHECK-NOT: exec
; CHECK: image_load
; CHECK-NOT: exec
; CHECK: s_setpc_b64

; OFF-LABEL: {{^}}fetch:
; OFF: image_load
; OFF: s_cbranch_execnz
define internal float @fetch(ptr addrspace(4) %images, i32 %x) noinline {
  %image = load <8 x i32>, ptr addrspace(4) %images
  %v = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret float %v
}

define amdgpu_kernel void @kernel(ptr addrspace(4) %images, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = call float @fetch(ptr addrspace(4) %images, i32 %id)
  store float %v, ptr addrspace(1) %out
  ret void
}
