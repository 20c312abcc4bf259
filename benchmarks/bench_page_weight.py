"""The bytes that the city demo's page and its live updates take on the wire, from every seat."""

import tempfile
from pathlib import Path

from .club import open_scratch_club


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        from django.conf import settings

        from tests.web.weighing import weigh_city_demo

        settings.VEXIL_DEMO = True
        for seat, (page, update) in weigh_city_demo().items():
            print(
                f"{seat:10} page {page:6,} bytes (target 25,000), largest update {update:6,} (target 10,000)"
            )


if __name__ == "__main__":
    main()
