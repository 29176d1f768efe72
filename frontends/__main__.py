"""`python -m shunshou.frontends` is the `shunshou` command, for callers that have no PATH to find it on."""

from .cli import main

if __name__ == "__main__":
    main()
