"""How a freeform campaign reads."""
