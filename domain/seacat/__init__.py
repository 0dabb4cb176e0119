"""SEACAT: heroes, tests, hurt, magic and advancement by table."""
