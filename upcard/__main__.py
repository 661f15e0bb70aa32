"""`python -m upcard` is the `upcard` command."""

from replay.cli.app import main

if __name__ == "__main__":
    main()
