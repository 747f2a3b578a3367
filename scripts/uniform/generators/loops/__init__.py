"""Differential testing of the loop vectorizer on generated C loops."""
