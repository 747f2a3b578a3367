"""One module for each command in scripts/."""
