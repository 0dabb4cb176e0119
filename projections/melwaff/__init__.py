"""How a MELWAFF campaign reads."""
