"""The suites of scripts/bench. Each returns the rows of one table."""

Row = dict[str, object]
