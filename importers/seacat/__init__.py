"""SEACAT files: hero sheets in plain text, and a group's tables in TOML."""
