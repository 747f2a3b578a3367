; RUN: opt -mtriple=nvptx64-nvidia-cuda -mcpu=sm_60 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'registers'
define ptx_kernel void @registers() {
; CHECK: {{^ }}%ctaid.x =
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
; CHECK: {{^ }}%nctaid.y =
  %nctaid.y = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.y()
; CHECK: {{^ }}%ntid.z =
  %ntid.z = call i32 @llvm.nvvm.read.ptx.sreg.ntid.z()
; CHECK: {{^ }}%clusterid.x =
  %clusterid.x = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
; CHECK: {{^ }}%cluster.ctarank =
  %cluster.ctarank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
; CHECK: {{^ }}%warpsize =
  %warpsize = call i32 @llvm.nvvm.read.ptx.sreg.warpsize()
; CHECK: DIVERGENT: %tid.x =
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK: DIVERGENT: %laneid =
  %laneid = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
; CHECK: DIVERGENT: %lanemask.lt =
  %lanemask.lt = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
; CHECK: DIVERGENT: %warpid =
  %warpid = call i32 @llvm.nvvm.read.ptx.sreg.warpid()
; CHECK: DIVERGENT: %clock =
  %clock = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ret void
}

; CHECK-LABEL: for function 'lane_independent'
define ptx_kernel void @lane_independent(i32 %u) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK: {{^ }}%min.u =
  %min.u = call i32 @llvm.umin.i32(i32 %u, i32 7)
; CHECK: DIVERGENT: %min.d =
  %min.d = call i32 @llvm.umin.i32(i32 %u, i32 %tid)
; CHECK: {{^ }}%mul.u =
  %mul.u = call i32 @llvm.nvvm.mul24.i(i32 %u, i32 7)
; CHECK: DIVERGENT: %mul.d =
  %mul.d = call i32 @llvm.nvvm.mul24.i(i32 %u, i32 %tid)
; CHECK: DIVERGENT: %mma =
  %mma = call { double, double } @llvm.nvvm.mma.m8n8k4.row.col.f64(double 1.0, double 1.0, double 1.0, double 1.0)
  ret void
}

; CHECK-LABEL: for function 'member_mask'
define ptx_kernel void @member_mask(i32 %u) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %c = trunc i32 %tid to i1
; CHECK: {{^ }}%all.u =
  %all.u = call i1 @llvm.nvvm.vote.all.sync(i32 %u, i1 %c)
; CHECK: DIVERGENT: %all.d =
  %all.d = call i1 @llvm.nvvm.vote.all.sync(i32 %tid, i1 %c)
; CHECK: {{^ }}%any.u =
  %any.u = call i1 @llvm.nvvm.vote.any.sync(i32 %u, i1 %c)
; CHECK: DIVERGENT: %any.d =
  %any.d = call i1 @llvm.nvvm.vote.any.sync(i32 %tid, i1 %c)
; CHECK: {{^ }}%uni.u =
  %uni.u = call i1 @llvm.nvvm.vote.uni.sync(i32 %u, i1 %c)
; CHECK: DIVERGENT: %uni.d =
  %uni.d = call i1 @llvm.nvvm.vote.uni.sync(i32 %tid, i1 %c)
; CHECK: {{^ }}%ballot.u =
  %ballot.u = call i32 @llvm.nvvm.vote.ballot.sync(i32 %u, i1 %c)
; CHECK: DIVERGENT: %ballot.d =
  %ballot.d = call i32 @llvm.nvvm.vote.ballot.sync(i32 %tid, i1 %c)
; CHECK: {{^ }}%redux.u =
  %redux.u = call i32 @llvm.nvvm.redux.sync.add(i32 %tid, i32 %u)
; CHECK: DIVERGENT: %redux.d =
  %redux.d = call i32 @llvm.nvvm.redux.sync.add(i32 %u, i32 %tid)
  ret void
}

; CHECK-LABEL: for function 'shuffle'
define ptx_kernel void @shuffle(i32 %u) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK: {{^ }}%broadcast =
  %broadcast = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %tid, i32 %u, i32 31)
; CHECK: DIVERGENT: %index =
  %index = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %u, i32 %tid, i32 31)
; CHECK: DIVERGENT: %mask =
  %mask = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %tid, i32 %tid, i32 %u, i32 31)
; CHECK: {{^ }}%member =
  %member = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 15, i32 %tid, i32 3, i32 31)
; CHECK: DIVERGENT: %outsider =
  %outsider = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 15, i32 %tid, i32 4, i32 31)
; CHECK: DIVERGENT: %segments =
  %segments = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %tid, i32 %u, i32 4127)
; CHECK: DIVERGENT: %clamp =
  %clamp = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %tid, i32 %u, i32 15)
; CHECK: DIVERGENT: %unknown =
  %unknown = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %tid, i32 %u, i32 %u)
; CHECK: DIVERGENT: %down =
  %down = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %tid, i32 %u, i32 31)
  ret void
}
