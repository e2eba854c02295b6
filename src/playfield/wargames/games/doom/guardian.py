"""Ends an engine that would outlive Playfield, and removes its files.

Run as a script with the engine's folder, it acts once its standard input closes, as it does
however Playfield ends.
"""

import sys


def sweep(folder: str) -> None:
    import shutil
    from contextlib import suppress
    from pathlib import Path

    import psutil

    config = Path(folder, "engine.ini")
    # The file names an engine that has already ended, and a command line one that is starting.
    instances = [path.stem for path in Path(folder).glob("*.instance")]
    for process in psutil.process_iter(["cmdline"]):
        arguments = process.info["cmdline"] or []
        if "+viz_instance_id" in arguments and str(config) in arguments:
            with suppress(psutil.NoSuchProcess):
                process.kill()
            instances.append(arguments[arguments.index("+viz_instance_id") + 1])
    for instance in instances:
        for shared in Path("/dev/shm").glob(f"ViZDoom*{instance}"):
            shared.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()
    sweep(sys.argv[1])
