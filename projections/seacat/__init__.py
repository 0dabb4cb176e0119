"""How a SEACAT campaign reads."""
