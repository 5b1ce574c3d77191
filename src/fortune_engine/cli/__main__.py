"""`python -m fortune_engine.cli`."""

from fortune_engine.cli import main

if __name__ == "__main__":
    main()
