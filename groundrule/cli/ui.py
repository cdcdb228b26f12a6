"""`groundrule ui`."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from groundrule import terminal
from groundrule.errors import GroundruleError
from groundrule.files import read_text


def run(args: argparse.Namespace) -> None:
    """Try questions and policies on your documents, in a browser on this machine."""
    if not find_spec("starlette") or not find_spec("uvicorn"):
        raise GroundruleError('the playground needs the ui extra: pip install ".[ui]"')
    from groundrule import Policy
    from groundrule.ui.playground import Draft, Playground
    from groundrule.ui.server import listen, serve

    draft = Draft()
    if args.policy:
        draft = Draft(Policy.from_file(args.policy).text)
        if args.policy.suffix.lower() in (".yaml", ".yml"):
            draft = Draft(read_text(args.policy), is_yaml=True)
    for path in args.docs or [args.index]:
        if not Path(path).exists():
            raise GroundruleError(f"{path} doesn't exist")

    with listen(args.port) as listener:
        print(f"Open http://127.0.0.1:{listener.getsockname()[1]} in a browser. Ctrl-C stops it.", flush=True)
        terminal.quiet_libraries()
        serve(Playground(args.docs or (), args.index, args.model, draft), listener)
