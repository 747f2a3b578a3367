; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -global-isel=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0 -global-isel=1 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel=1 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -global-isel=0 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -global-isel=1 -verify-machineinstrs < %s | FileCheck --implicit-check-not=v_readfirstlane %s

; CHECK-LABEL: {{^}}frozen:
; CHECK-COUNT-6: v_readfirstlane_b32
define void @frozen(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load { ptr addrspace(7), i32 }, ptr addrspace(1) %p
  %r = call noundef { ptr addrspace(7), i32 } @llvm.amdgcn.readanylane({ ptr addrspace(7), i32 } %x)
  %f = freeze { ptr addrspace(7), i32 } %r
  store { ptr addrspace(7), i32 } %f, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: {{^}}fat_pointer_in_struct:
; CHECK-COUNT-6: v_readfirstlane_b32
define void @fat_pointer_in_struct(ptr addrspace(1) %p) {
  %x = load { ptr addrspace(7), i32 }, ptr addrspace(1) %p
  %r = call { ptr addrspace(7), i32 } @llvm.amdgcn.readanylane({ ptr addrspace(7), i32 } %x)
  store { ptr addrspace(7), i32 } %r, ptr addrspace(1) %p
  ret void
}
