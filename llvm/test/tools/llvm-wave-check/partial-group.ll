; In rows of 128 work-items, x / 64 is the same in a whole wave. In the shorter
; rows of a partial work-group it is not.
; RUN: %exits-with 1 llvm-wave-check %s -function=partial \
; RUN:   | FileCheck %s --check-prefix=PARTIAL
; PARTIAL:      fault in @partial: the analysis calls a value uniform
; PARTIAL:      in wave {{[0-9]}} of a work-group of {{[0-9]+}}x{{[12]}}x1,
; PARTIAL-NEXT: that is a partial group of 128x2x1, as the kernel lacks "uniform-work-group-size"

; RUN: llvm-wave-check %s -function=whole -function=one_group -function=sizes \
; RUN:   | FileCheck %s
; CHECK: @whole: 60 runs (60 finished,
; CHECK: @one_group: 60 runs (60 finished,
; CHECK: @sizes: 60 runs (60 finished,
; CHECK: functions: 3 checked, 0 not checked; faults: 0

target triple = "amdgcn-amd-amdhsa"

define internal i32 @wave() nodivergencesource {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = lshr i32 %x, 6
  ret i32 %wave
}

define amdgpu_kernel void @partial() #0 !reqd_work_group_size !0 {
  %wave = call i32 @wave()
  ret void
}

define amdgpu_kernel void @whole() #0 "uniform-work-group-size" !reqd_work_group_size !0 {
  %wave = call i32 @wave()
  ret void
}

; The first work-group of a grid is full.
define amdgpu_kernel void @one_group() #0 "amdgpu-max-num-workgroups"="1,1,1" !reqd_work_group_size !0 {
  %wave = call i32 @wave()
  ret void
}

; The dispatch packet and the implicit arguments agree on the length of a row.
define amdgpu_kernel void @sizes() #0 !reqd_work_group_size !0 {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %grid.ptr = getelementptr i8, ptr addrspace(4) %packet, i64 12
  %grid = load i32, ptr addrspace(4) %grid.ptr
  %start = mul i32 %group, 128
  %left = sub i32 %grid, %start
  %by.packet = call i32 @llvm.umin.i32(i32 %left, i32 128)

  %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count = load i32, ptr addrspace(4) %args
  %is.full = icmp ult i32 %group, %count
  %offset = select i1 %is.full, i64 12, i64 18
  %size.ptr = getelementptr i8, ptr addrspace(4) %args, i64 %offset
  %size = load i16, ptr addrspace(4) %size.ptr
  %by.args = zext i16 %size to i32
  %agree = icmp eq i32 %by.packet, %by.args
  call void @llvm.assume(i1 %agree)

  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %x, %by.args
  call void @llvm.assume(i1 %inside)
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" }

!0 = !{i32 128, i32 2, i32 1}
