import atexit
import gc


def main() -> None:
    # Importing makes many lasting objects and no garbage, so collecting then, and at exit, is time lost.
    gc.disable()
    from .cli import app

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    app(prog_name="vexil")


if __name__ == "__main__":
    main()
