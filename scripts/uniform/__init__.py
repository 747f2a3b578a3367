"""Builds, tests and maintains the patch series."""
