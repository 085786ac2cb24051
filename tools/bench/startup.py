"""What each start-up trick saves, on copies of the packaged archive that lack one."""
import json
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from .harness import LARGE, NOW, ROOT, WORK, Server, evaluate, fleet, heading, row
from .peers import requests_per_second


def copy(name, environment=None):
    home = WORK / "startup" / name
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    subprocess.run(["tar", "xzf", next((ROOT / "target").glob("taintwise-*.tar.gz")), "--strip-components=1"], cwd=home, check=True)
    program = home / "taintwise"
    program.write_text(edited(program.read_text(), "set -eu", f"set -eu; export TAINTWISE_CACHE='{home}/cache'"))
    subprocess.run([program, "--prepare"], env={**os.environ, **(environment or {})}, check=True)
    return str(program)


def other_launcher(program, piece, replacement):
    """Lies beside the launcher, so that the two share a class archive."""
    other = Path(program).with_name("other")
    other.write_text(edited(Path(program).read_text(), piece, replacement))
    other.chmod(0o755)
    return str(other)


def edited(text, piece, replacement):
    assert piece in text, piece
    return text.replace(piece, replacement)


def ready(program):
    with Server("ready", "--warm-up", "0", program=program) as server:
        return server.startup


def first_requests(program, *flags):
    """The seconds for 10,000 requests, at the rate of the first ten seconds of load after ten idle ones."""
    body = json.loads(fleet("--clusters", "3", "--bindings", "10").read_text())
    with Server("first", *flags, program=program) as server:
        time.sleep(10)
        return 10_000 / requests_per_second(f"http://127.0.0.1:{server.port}/v1/evaluate?now={NOW[1]}", body, 10)


def startup():
    whole = copy("whole")
    small = lambda program: evaluate(ROOT / "examples" / "shop.yaml", program=program)[0]
    large = lambda program: evaluate(fleet(*LARGE), program=program)[0]

    def compare(trick, work, measure, without, runs):
        pairs = [(measure(whole), without()) for _ in range(runs)]
        kept, lacking = map(statistics.median, zip(*pairs))
        row(trick, work, f"{kept:.2f} s", f"{lacking:.2f} s", f"{1 - kept / lacking:.0%}")

    def on_copy(trick, work, measure, runs, launcher=None, **change):
        program = other_launcher(whole, *launcher) if launcher else copy("other", **change)
        compare(trick, work, measure, lambda: measure(program), runs)

    heading("Trick", "Work", "With", "Without", "Saves")
    on_copy("The class archive", "A small `eval`", small, 9, launcher=('[ ! -s "$archive" ] ||', ": ||"))
    on_copy("The service's classes in it", "From start to ready", ready, 7, environment={"TAINTWISE_DATABASE": "unused"})
    on_copy("JVM flags for a small input", "A small `eval`", small, 9, launcher=("is_small() {", "is_small() { return 1"))
    on_copy("JVM flags for a large input", "`eval` of the large fleet", large, 3, launcher=("is_small() {", "is_small() { return 0"))
    on_copy("The compiler directives", "`eval` of the large fleet", large, 5, launcher=('"-XX:CompilerDirectivesFile=${jar%/*}/classes/jit.json"', "-XX:+UseParallelGC"))
    compare("The warm-up", "The first 10,000 requests", first_requests, lambda: first_requests(whole, "--warm-up", "0"), 2)
