// REQUIRES: amdgpu-registered-target
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -fsyntax-only -verify %s
// RUN: %clang_cc1 -triple spirv64-amd-amdhsa -fcuda-is-device -fsyntax-only -verify %s
// RUN: %clang_cc1 -triple x86_64-linux-gnu -aux-triple spirv64-amd-amdhsa -fsyntax-only -verify %s

#define __device__ __attribute__((device))

struct Pair { int a, b; };
enum class Scoped : char {};

template <class T> __device__ T hint(const T &x) {
  static_assert(__is_same(decltype(__builtin_amdgcn_readanylane(x)), T));
  return __builtin_amdgcn_readanylane(x);
}

__device__ void accepted(int (&array)[4]) {
  hint(true);
  hint(1.0f);
  hint(Scoped());
  static_assert(__is_same(decltype(__builtin_amdgcn_readanylane(array)), int *));
}

__device__ void rejected(Pair p, _Complex float c, int Pair::*member,
                         __attribute__((address_space(9))) int *strided) {
  __builtin_amdgcn_readanylane();        // expected-error {{too few arguments}}
  __builtin_amdgcn_readanylane(1, 2);    // expected-error {{too many arguments}}
  __builtin_amdgcn_readanylane(p);       // expected-error {{invalid operand of type 'Pair' where an integer, floating-point or pointer type or a vector of such type is required}}
  __builtin_amdgcn_readanylane(c);       // expected-error {{invalid operand of type '_Complex float'}}
  __builtin_amdgcn_readanylane(member);  // expected-error {{invalid operand of type}}
  __builtin_amdgcn_readanylane(nullptr); // expected-error {{invalid operand of type}}
  __builtin_amdgcn_readanylane(strided); // expected-error {{invalid operand of type}}
  __builtin_amdgcn_readanylane((void)0); // expected-error {{invalid operand of type 'void'}}
}
