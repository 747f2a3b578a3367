// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx1250 -fcuda-is-device -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple spirv64-amd-amdhsa -fcuda-is-device -DSPIRV -emit-llvm -o - %s \
// RUN:   | FileCheck --check-prefix=SPIRV %s

#define __global__ __attribute__((global))

#ifdef SPIRV
#define ATTRS(N) __attribute__((reqd_work_group_size(32 * N, 1, 1)))
#else
#define ATTRS(N)                                                               \
  __attribute__((amdgpu_flat_work_group_size(1, 32 * N),                       \
                 amdgpu_waves_per_eu(N), amdgpu_max_num_work_groups(N),        \
                 cluster_dims(N)))
#endif

// The definition inherits the attributes.
// CHECK: define {{.*}} @_Z5aheadILi2EEvv() [[TWO:#[0-9]+]]
// SPIRV: define {{.*}} @_Z5aheadILi2EEvv() {{.*}}!reqd_work_group_size [[TWO:![0-9]+]]
template <int N> __global__ ATTRS(N) void ahead();
template <int N> __global__ void ahead() {}
template __global__ void ahead<2>();

// The attributes are instantiated with the class, and again with the member.
// CHECK: define {{.*}} @_ZN4TileILi1EE6memberILi3EEEvv() [[FOUR:#[0-9]+]]
// SPIRV: define {{.*}} @_ZN4TileILi1EE6memberILi3EEEvv() {{.*}}!reqd_work_group_size [[FOUR:![0-9]+]]
template <int M> struct Tile {
  template <int N> static __global__ ATTRS((M + N)) void member() {}
};
template __global__ void Tile<1>::member<3>();

// CHECK: attributes [[TWO]] =
// CHECK-SAME: "amdgpu-cluster-dims"="2,1,1"
// CHECK-SAME: "amdgpu-flat-work-group-size"="1,64"
// CHECK-SAME: "amdgpu-max-num-workgroups"="2,1,1"
// CHECK-SAME: "amdgpu-waves-per-eu"="2"
// CHECK: attributes [[FOUR]] =
// CHECK-SAME: "amdgpu-cluster-dims"="4,1,1"
// CHECK-SAME: "amdgpu-flat-work-group-size"="1,128"
// CHECK-SAME: "amdgpu-max-num-workgroups"="4,1,1"
// CHECK-SAME: "amdgpu-waves-per-eu"="4"

// SPIRV-DAG: [[TWO]] = !{i32 64, i32 1, i32 1}
// SPIRV-DAG: [[FOUR]] = !{i32 128, i32 1, i32 1}
