"""What a count is worth at a table: its indices, its edge at each count, and a ramp to match."""
