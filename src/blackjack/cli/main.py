"""The entry point, which turns Ctrl-C and a failed output stream into a clean exit.

It imports almost nothing, so that it is in charge from the first moments of start-up.
"""

import errno
import io
import os
import sys

_INTERRUPTED = 130
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        from blackjack.cli.commands import dispatch  # most of the start-up time

        status = dispatch(arguments)
        sys.stdout.flush()
    except BaseException as error:
        if not _was_interrupted(error):
            raise
        print(file=sys.stderr)
        return _INTERRUPTED
    return status


def main() -> None:
    try:
        _prepare_streams()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:  # a second one
        status = _INTERRUPTED
    except OSError as error:
        status = _after_failed_write(error)
    sys.exit(status)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed before the program began
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # one odd character must not end a game


def _was_interrupted(error: BaseException | None) -> bool:
    """A library that Ctrl-C stops while it is loading may raise an error of its own."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _after_failed_write(error: OSError) -> int:
    """A reader that has left is no fault. Windows reports that as an invalid argument."""
    on_windows = sys.platform == "win32"
    has_left = isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL)
    if error.filename is not None or not (has_left or error.errno in _CANNOT_WRITE):
        raise error
    if not has_left:
        try:  # noqa: SIM105 (contextlib is slow to load)
            print(f"Error: The output cannot be written: {error.strerror}.", file=sys.stderr)
        except OSError:
            pass
    for descriptor in (1, 2):  # Python flushes again on exit, so give it somewhere to write
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    return 0 if has_left else 2
