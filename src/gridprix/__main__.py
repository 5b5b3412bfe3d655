"""`python -m gridprix`."""

from gridprix.cli import main

if __name__ == "__main__":
    main()
