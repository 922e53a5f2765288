"""The `wxb` command."""
