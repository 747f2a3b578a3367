; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s

; GlobalISel cannot select the casts and shifts that these types need, with or
; without the intrinsic.

; CHECK-LABEL: {{^}}read_half:
; CHECK: v_readfirstlane_b32
define half @read_half(half %x) {
  %r = call half @llvm.amdgcn.readanylane(half %x)
  ret half %r
}

; CHECK-LABEL: {{^}}read_bfloat:
; CHECK: v_readfirstlane_b32
define bfloat @read_bfloat(bfloat %x) {
  %r = call bfloat @llvm.amdgcn.readanylane(bfloat %x)
  ret bfloat %r
}

; CHECK-LABEL: {{^}}read_v4i8:
; CHECK: v_readfirstlane_b32
define <4 x i8> @read_v4i8(<4 x i8> %x) {
  %r = call <4 x i8> @llvm.amdgcn.readanylane(<4 x i8> %x)
  ret <4 x i8> %r
}

; CHECK-LABEL: {{^}}read_v3i16:
; CHECK-COUNT-3: v_readfirstlane_b32
define <3 x i16> @read_v3i16(<3 x i16> %x) {
  %r = call <3 x i16> @llvm.amdgcn.readanylane(<3 x i16> %x)
  ret <3 x i16> %r
}
