; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel=0 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel=1 -amdgpu-drop-unneeded-readanylane=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s

; Each function reads every word of its value once.

; CHECK-LABEL: {{^}}read_i1:
; CHECK: v_readfirstlane_b32
define i1 @read_i1(i1 %x) {
  %r = call i1 @llvm.amdgcn.readanylane(i1 %x)
  ret i1 %r
}

; CHECK-LABEL: {{^}}read_i8:
; CHECK: v_readfirstlane_b32
define i8 @read_i8(i8 %x) {
  %r = call i8 @llvm.amdgcn.readanylane(i8 %x)
  ret i8 %r
}

; CHECK-LABEL: {{^}}read_i16:
; CHECK: v_readfirstlane_b32
define i16 @read_i16(i16 %x) {
  %r = call i16 @llvm.amdgcn.readanylane(i16 %x)
  ret i16 %r
}

; CHECK-LABEL: {{^}}read_i32:
; CHECK: v_readfirstlane_b32
define i32 @read_i32(i32 %x) {
  %r = call i32 @llvm.amdgcn.readanylane(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: {{^}}read_float:
; CHECK: v_readfirstlane_b32
define float @read_float(float %x) {
  %r = call float @llvm.amdgcn.readanylane(float %x)
  ret float %r
}

; CHECK-LABEL: {{^}}read_i37:
; CHECK-COUNT-2: v_readfirstlane_b32
define i37 @read_i37(i37 %x) {
  %r = call i37 @llvm.amdgcn.readanylane(i37 %x)
  ret i37 %r
}

; CHECK-LABEL: {{^}}read_i64:
; CHECK-COUNT-2: v_readfirstlane_b32
define i64 @read_i64(i64 %x) {
  %r = call i64 @llvm.amdgcn.readanylane(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: {{^}}read_double:
; CHECK-COUNT-2: v_readfirstlane_b32
define double @read_double(double %x) {
  %r = call double @llvm.amdgcn.readanylane(double %x)
  ret double %r
}

; CHECK-LABEL: {{^}}read_i128:
; CHECK-COUNT-4: v_readfirstlane_b32
define i128 @read_i128(i128 %x) {
  %r = call i128 @llvm.amdgcn.readanylane(i128 %x)
  ret i128 %r
}

; CHECK-LABEL: {{^}}read_ptr:
; CHECK-COUNT-2: v_readfirstlane_b32
define ptr @read_ptr(ptr %x) {
  %r = call ptr @llvm.amdgcn.readanylane(ptr %x)
  ret ptr %r
}

; CHECK-LABEL: {{^}}read_ptr_as_1:
; CHECK-COUNT-2: v_readfirstlane_b32
define ptr addrspace(1) @read_ptr_as_1(ptr addrspace(1) %x) {
  %r = call ptr addrspace(1) @llvm.amdgcn.readanylane(ptr addrspace(1) %x)
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: {{^}}read_ptr_as_3:
; CHECK: v_readfirstlane_b32
define ptr addrspace(3) @read_ptr_as_3(ptr addrspace(3) %x) {
  %r = call ptr addrspace(3) @llvm.amdgcn.readanylane(ptr addrspace(3) %x)
  ret ptr addrspace(3) %r
}

; CHECK-LABEL: {{^}}read_ptr_as_5:
; CHECK: v_readfirstlane_b32
define ptr addrspace(5) @read_ptr_as_5(ptr addrspace(5) %x) {
  %r = call ptr addrspace(5) @llvm.amdgcn.readanylane(ptr addrspace(5) %x)
  ret ptr addrspace(5) %r
}

; CHECK-LABEL: {{^}}read_ptr_as_7:
; CHECK-COUNT-5: v_readfirstlane_b32
define ptr addrspace(7) @read_ptr_as_7(ptr addrspace(7) %x) {
  %r = call ptr addrspace(7) @llvm.amdgcn.readanylane(ptr addrspace(7) %x)
  ret ptr addrspace(7) %r
}

; CHECK-LABEL: {{^}}read_ptr_as_8:
; CHECK-COUNT-4: v_readfirstlane_b32
define ptr addrspace(8) @read_ptr_as_8(ptr addrspace(8) %x) {
  %r = call ptr addrspace(8) @llvm.amdgcn.readanylane(ptr addrspace(8) %x)
  ret ptr addrspace(8) %r
}

; CHECK-LABEL: {{^}}read_v3i8:
; CHECK-COUNT-3: v_readfirstlane_b32
define <3 x i8> @read_v3i8(<3 x i8> %x) {
  %r = call <3 x i8> @llvm.amdgcn.readanylane(<3 x i8> %x)
  ret <3 x i8> %r
}

; CHECK-LABEL: {{^}}read_v2half:
; CHECK: v_readfirstlane_b32
define <2 x half> @read_v2half(<2 x half> %x) {
  %r = call <2 x half> @llvm.amdgcn.readanylane(<2 x half> %x)
  ret <2 x half> %r
}

; CHECK-LABEL: {{^}}read_v4bfloat:
; CHECK-COUNT-2: v_readfirstlane_b32
define void @read_v4bfloat(ptr addrspace(1) %p) {
  %x = load <4 x bfloat>, ptr addrspace(1) %p
  %r = call <4 x bfloat> @llvm.amdgcn.readanylane(<4 x bfloat> %x)
  store <4 x bfloat> %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}read_v3float:
; CHECK-COUNT-3: v_readfirstlane_b32
define <3 x float> @read_v3float(<3 x float> %x) {
  %r = call <3 x float> @llvm.amdgcn.readanylane(<3 x float> %x)
  ret <3 x float> %r
}

; CHECK-LABEL: {{^}}read_v2i64:
; CHECK-COUNT-4: v_readfirstlane_b32
define <2 x i64> @read_v2i64(<2 x i64> %x) {
  %r = call <2 x i64> @llvm.amdgcn.readanylane(<2 x i64> %x)
  ret <2 x i64> %r
}

; CHECK-LABEL: {{^}}read_v2ptr:
; CHECK-COUNT-4: v_readfirstlane_b32
define <2 x ptr> @read_v2ptr(<2 x ptr> %x) {
  %r = call <2 x ptr> @llvm.amdgcn.readanylane(<2 x ptr> %x)
  ret <2 x ptr> %r
}

; CHECK-LABEL: {{^}}read_v16i32:
; CHECK-COUNT-16: v_readfirstlane_b32
define <16 x i32> @read_v16i32(<16 x i32> %x) {
  %r = call <16 x i32> @llvm.amdgcn.readanylane(<16 x i32> %x)
  ret <16 x i32> %r
}

; CHECK-LABEL: {{^}}read_struct_i8_2i32:
; CHECK-COUNT-3: v_readfirstlane_b32
define { i8, [2 x i32] } @read_struct_i8_2i32({ i8, [2 x i32] } %x) {
  %r = call { i8, [2 x i32] } @llvm.amdgcn.readanylane({ i8, [2 x i32] } %x)
  ret { i8, [2 x i32] } %r
}

; CHECK-LABEL: {{^}}descriptor:
; CHECK-COUNT-2: v_readfirstlane_b32
; CHECK-NOT: s_cbranch_execnz
; CHECK: s_setpc_b64
define i32 @descriptor(ptr %base, i32 %offset) {
  %uniform = call ptr @llvm.amdgcn.readanylane(ptr %base)
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %uniform, i16 0, i64 4096, i32 0)
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %rsrc, i32 %offset, i32 0, i32 0)
  ret i32 %r
}

; CHECK-LABEL: {{^}}loaded_descriptor:
; CHECK-COUNT-4: v_readfirstlane_b32
define void @loaded_descriptor(ptr addrspace(1) %p) {
  %x = load ptr addrspace(8), ptr addrspace(1) %p
  %r = call ptr addrspace(8) @llvm.amdgcn.readanylane(ptr addrspace(8) %x)
  store ptr addrspace(8) %r, ptr addrspace(1) %p
  ret void
}
