"""Generates HIP source, so that the loops have the shapes that Clang gives them."""
