"""Generates AMDGPU programs, and checks the compiler on them with llvm-wave-check."""
