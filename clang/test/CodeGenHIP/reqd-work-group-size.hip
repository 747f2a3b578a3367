// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple x86_64-unknown-linux-gnu -emit-llvm -o - %s \
// RUN:   | FileCheck --check-prefix=HOST --implicit-check-not=reqd_work_group_size %s

#define __global__ __attribute__((global))
#define __launch_bounds__(N) __attribute__((amdgpu_flat_work_group_size(1, N)))
#define SHAPE(X, Y, Z) __attribute__((reqd_work_group_size(X, Y, Z)))

// HOST: define {{.*}} @__device_stub__bounded(
// CHECK: define {{.*}} @bounded() [[OF_256:#[0-9]+]] !reqd_work_group_size [[FOUR_ROWS:![0-9]+]]
extern "C" __global__ __launch_bounds__(512) SHAPE(64, 4, 1) void bounded() {}

// CHECK: define {{.*}} @_Z4rowsILi2EEvv() [[OF_64:#[0-9]+]] {{.*}}!reqd_work_group_size [[TWO_ROWS:![0-9]+]]
template <int Y> __global__ SHAPE(32, Y, 1) void rows() {}
template __global__ void rows<2>();

// CHECK: define {{.*}} @_Z5aheadILi2EEvv() [[OF_64]] {{.*}}!reqd_work_group_size [[TWO_ROWS]]
template <int Y> __global__ SHAPE(32, Y, 1) void ahead();
template <int Y> __global__ void ahead() {}
template __global__ void ahead<2>();

// CHECK: define {{.*}} @_ZN4TileILi32EE6memberILi2EEEvv() [[OF_64]] {{.*}}!reqd_work_group_size [[TWO_ROWS]]
template <int X> struct Tile {
  template <int Y> static __global__ SHAPE(X, Y, 1) void member() {}
};
template __global__ void Tile<32>::member<2>();

// CHECK-DAG: attributes [[OF_256]] = {{.*}} "amdgpu-flat-work-group-size"="256,256"
// CHECK-DAG: attributes [[OF_64]] = {{.*}} "amdgpu-flat-work-group-size"="64,64"
// CHECK-DAG: [[FOUR_ROWS]] = !{i32 64, i32 4, i32 1}
// CHECK-DAG: [[TWO_ROWS]] = !{i32 32, i32 2, i32 1}
