"""Generates programs, and checks the compiler on them."""
