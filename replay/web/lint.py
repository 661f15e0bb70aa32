"""`python -m replay.web.lint` runs Biome and `tsc` on the app."""

import sys

from notation.diagnostics import UpcardError
from replay.web.workshop import BuildError, workshop


def main() -> None:
    try:
        with workshop(print) as shop:
            shop.lay_out()
            shop.npm("linting and type-checking the app", "run", "lint")
    except UpcardError as error:
        sys.exit("\n".join([*(error.said if isinstance(error, BuildError) else ()), str(error)]))


if __name__ == "__main__":
    main()
