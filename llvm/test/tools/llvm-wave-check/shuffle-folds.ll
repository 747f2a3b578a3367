; Each operation that InstCombine makes of a shuffle can be compared with it.

; DEFINE: %{cpu} =
; DEFINE: %{prefixes} =
; DEFINE: %{check} = opt -S -passes=instcombine -mcpu=%{cpu} -mattr=+wavefrontsize64 %s -o %t.ll \
; DEFINE:   && FileCheck %s --check-prefixes=ALL,%{prefixes} < %t.ll \
; DEFINE:   && llvm-wave-check -mcpu=%{cpu} -mattr=+wavefrontsize64 -runs=1 %s -against=%t.ll \
; DEFINE:   | FileCheck %s

; REDEFINE: %{cpu} = gfx700
; REDEFINE: %{prefixes} = GFX7
; RUN: %{check}

; REDEFINE: %{cpu} = gfx900
; REDEFINE: %{prefixes} = DPP,GFX900
; RUN: %{check}

; REDEFINE: %{cpu} = gfx90a
; REDEFINE: %{prefixes} = DPP,SHARE
; RUN: %{check}

; REDEFINE: %{cpu} = gfx1100
; REDEFINE: %{prefixes} = DPP,SHARE,GFX11
; RUN: %{check}

; CHECK-COUNT-11: 1 compared
; CHECK-NEXT: functions: 11 checked, 0 not checked; faults: 0

target triple = "amdgcn-amd-amdhsa"

; ALL-LABEL: @quad(
; GFX7: @llvm.amdgcn.ds.swizzle(i32 %{{.*}}, i32 32945)
; DPP: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 177,
define amdgpu_kernel void @quad(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 1
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @half_mirror(
; DPP: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 321,
define amdgpu_kernel void @half_mirror(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 7
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @mirror(
; DPP: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 320,
define amdgpu_kernel void @mirror(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 15
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @row_rotate(
; DPP: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 301,
define amdgpu_kernel void @row_rotate(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %moved = add i32 %lane, 3
  %column = and i32 %moved, 15
  %group = and i32 %lane, -16
  %from = or i32 %group, %column
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @row_share(
; GFX900: @llvm.amdgcn.ds.swizzle(
; SHARE: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 341,
define amdgpu_kernel void @row_share(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %group = and i32 %lane, -16
  %from = or i32 %group, 5
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @row_xmask(
; GFX900: @llvm.amdgcn.ds.swizzle(
; GFX11: @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %{{.*}}, i32 357,
define amdgpu_kernel void @row_xmask(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 5
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @eight(
; GFX11: @llvm.amdgcn.mov.dpp8.i32(
define amdgpu_kernel void @eight(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %moved = mul i32 %lane, 3
  %column = and i32 %moved, 7
  %group = and i32 %lane, -8
  %from = or i32 %group, %column
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @sixteen(
; GFX11: @llvm.amdgcn.permlane16.i32(
define amdgpu_kernel void @sixteen(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %moved = mul i32 %lane, 3
  %column = and i32 %moved, 15
  %group = and i32 %lane, -16
  %from = or i32 %group, %column
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @other_row(
; GFX900: @llvm.amdgcn.ds.swizzle(
; GFX11: @llvm.amdgcn.permlanex16.i32(
define amdgpu_kernel void @other_row(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 17
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @rotate(
; DPP: @llvm.amdgcn.ds.swizzle(i32 %{{.*}}, i32 49248)
define amdgpu_kernel void @rotate(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %moved = add i32 %lane, 3
  %column = and i32 %moved, 31
  %group = and i32 %lane, -32
  %from = or i32 %group, %column
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

; ALL-LABEL: @other_half(
; GFX11: @llvm.amdgcn.permlane64.i32(
define amdgpu_kernel void @other_half(ptr addrspace(1) %out) #0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = xor i32 %lane, 32
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %lane, i32 %from)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" }
