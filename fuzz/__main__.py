"""Fuzzes one reader: `python -m fuzz READER [SECONDS]`. It needs atheris, and leaves a finding as a file."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["vexil"]):
    import vexil.formats.reading.spreadsheet.workbook  # noqa: F401 (otherwise imported too late to trace)

    from . import targets

by_name = {target.__name__: target for target in targets.SEEDS}
name, seconds = [*sys.argv[1:], "", ""][:2]
if name not in by_name:
    sys.exit(f"Name a reader: {', '.join(by_name)}.")

corpus = Path(tempfile.mkdtemp(prefix=f"vexil-fuzz-{name}-"))
for number, seed in enumerate(targets.SEEDS[by_name[name]]()):
    (corpus / str(number)).write_bytes(seed)
    targets.run(by_name[name], seed)
limits = [f"-max_total_time={seconds or 150}", "-timeout=10", "-rss_limit_mb=600", "-max_len=8000"]
atheris.Setup(
    [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", *limits], partial(targets.run, by_name[name])
)
atheris.Fuzz()
