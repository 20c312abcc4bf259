"""A program that turns the SVG on its standard input into a PNG.

Its arguments are the file and the family of the font for all text. A third asks only for a sketch, at a
tenth of the size: the system ends the program if that takes more than so many seconds of the processor.
It imports nothing of Vexil's, so that nearly all of its capped memory is left for the drawing.
"""

import signal
import sys

from resvg_py import svg_to_bytes

MOST_BYTES = 200_000_000


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    family, is_sketch = sys.argv[2], len(sys.argv) > 3
    if is_sketch:
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[3]))
    png = svg_to_bytes(
        sys.stdin.buffer.read().decode(),
        background="white",
        dpi=96,
        zoom=0.1 if is_sketch else None,
        skip_system_fonts=True,
        font_files=[sys.argv[1]],
        font_family=family,
        serif_family=family,
        sans_serif_family=family,
    )
    sys.stdout.buffer.write(bytes(png))


if __name__ == "__main__":
    main()
