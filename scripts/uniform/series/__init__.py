"""Gets the base, and moves the series between patches/ and commits."""
