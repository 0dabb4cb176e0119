"""The `tale` command. It parses and prints, and holds no rule."""

import gc


def main() -> None:
    # Most of a command's time is importing, and the cycle collector would walk all that it makes
    # again and again, and once more on the way out.
    gc.set_threshold(200_000, 50, 100)
    from .root import tale

    try:
        tale.main(prog_name="tale", windows_expand_args=False)
    finally:
        gc.freeze()
