// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -fsyntax-only -verify %s
// RUN: %clang_cc1 -triple x86_64-unknown-linux-gnu -fsyntax-only -verify %s

#define __global__ __attribute__((global))
#define __launch_bounds__(N) __attribute__((amdgpu_flat_work_group_size(1, N)))
#define SHAPE(X, Y, Z) __attribute__((reqd_work_group_size(X, Y, Z)))

__global__ SHAPE(64, 4, 1) void plain() {}
__global__ __launch_bounds__(256) SHAPE(64, 4, 1) void at_bound() {}
__global__ __launch_bounds__(512) SHAPE(64, 4, 1) void below_bound() {}

// expected-error@+1 {{'reqd_work_group_size' asks for 256 work-items, but the launch bounds allow 1 to 128}}
__global__ __launch_bounds__(128) SHAPE(64, 4, 1) void above_bound() {}

__global__ __launch_bounds__(128) void declared_apart();
// expected-error@+1 {{asks for 256 work-items, but the launch bounds allow 1 to 128}}
__global__ SHAPE(64, 4, 1) void declared_apart() {}

// expected-error@+1 {{asks for 2048 work-items, but a block has 1 to 1024}}
__global__ SHAPE(64, 4, 8) void too_large() {}

// expected-error@+1 {{asks for 0 work-items, but a block has 1 to 1024}}
__global__ SHAPE(0, 0, 0) void empty() {}

// expected-error@+1 {{can only be applied to an OpenCL kernel function}}
__attribute__((device)) SHAPE(64, 1, 1) void not_a_kernel() {}

// expected-error@+3 {{asks for 512 work-items, but the launch bounds allow 1 to 256}}
// expected-error@+2 {{asks for 0 work-items}}
// expected-error@+1 {{requires a non-negative integral compile time constant expression}}
template <int Y> __global__ __launch_bounds__(256) SHAPE(64, Y, 1) void rows() {}
template __global__ void rows<4>();
template __global__ void rows<8>();  // expected-note {{in instantiation of}}
template __global__ void rows<0>();  // expected-note {{in instantiation of}}
template __global__ void rows<-1>(); // expected-note {{in instantiation of}}

template <int Y> __global__ __launch_bounds__(64 * Y) void bound_ahead();
// expected-error@+1 {{asks for 256 work-items, but the launch bounds allow 1 to 128}}
template <int Y> __global__ SHAPE(64, 4, 1) void bound_ahead() {}
template __global__ void bound_ahead<4>();
template __global__ void bound_ahead<2>(); // expected-note {{in instantiation of}}

// An argument with an error gets no second one.
constexpr int twice(int n) { return 2 * n; } // expected-note 3 {{candidate function not viable}}
// expected-error@+1 {{no matching function for call to 'twice'}}
__global__ __launch_bounds__(twice()) SHAPE(64, 4, 1) void bad_bound() {}
// expected-error@+1 {{no matching function for call to 'twice'}}
__global__ __attribute__((amdgpu_flat_work_group_size(twice(), 256))) SHAPE(64, 4, 1) void bad_minimum() {}
// expected-error@+1 {{no matching function for call to 'twice'}}
__global__ __launch_bounds__(256) SHAPE(64, twice(), 1) void bad_shape() {}
