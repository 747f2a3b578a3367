"""Compiles, installs and packs the patched LLVM."""
