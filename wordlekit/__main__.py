"""Lets `python -m wordlekit` stand in for the `wordlekit` command."""

from wordlekit.cli import main

if __name__ == "__main__":
    main()
