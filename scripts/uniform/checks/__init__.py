"""The checks that scripts/test runs."""
