"""The `groundrule` command.

Heavy modules are imported inside each command's functions, so that --help is instant.
"""

import io
import sys
from collections.abc import Sequence

from groundrule.cli.parser import build_parser
from groundrule.errors import GroundruleError

_INTERRUPTED = 130  # a shell's exit status after Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return the exit status."""
    args = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An answer may hold characters that the terminal lacks.
        sys.stdout.reconfigure(errors="replace")
    try:
        args.run(args)
    except (GroundruleError, OSError) as error:
        message = " ".join(str(error).split())
        print(f"groundrule: error: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
