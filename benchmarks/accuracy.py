"""Score the harness on the corpus: mistakes caught, correct ports passed, and patches that work."""

import argparse
import functools
import importlib.util
import json
import resource
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from pathlib import Path

from pyport.parity import Pair, ParityError, Report, check, explain, record, replay
from pyport.parity.infer import infer

CORPUS = Path(__file__).parent / "corpus"
_FRESH_SEEDS = 1000  # a patch is checked on inputs that the search for it never saw
_MOST_BYTES = 4 * 2**30
_GRAVITY = {"agree": 0, "edge": 1, "ordinary": 2}


def load_pair(case: Path, port_file: Path) -> Pair:
    """The harness is given the specs alone, never the cause or the witness."""
    meta = json.loads((case / "case.json").read_text())
    name = meta["function"]
    spec = importlib.util.spec_from_file_location(f"{name}_{port_file.stem}", port_file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    port = getattr(module, name)
    return Pair(case / f"{name}.m", port, meta["args"], meta["returns"], meta.get("dims"))


def patch_outcome(case: Path, scratch: Path, seed: int) -> str:
    """Have a copy of the wrong port patched, and check that copy."""
    copy = scratch / "patched.py"
    copy.write_text((case / "bad.py").read_text())
    if (fix := explain(check(load_pair(case, copy), seed=seed)).fix) is None:
        return "unpatched"
    fix.apply()
    works = check(load_pair(case, copy), seed=seed + _FRESH_SEEDS).verdict == "agree"
    return "patched" if works else "WRONGLY PATCHED"


def without_specs(case: Path, port: str, seed: int) -> str:
    """The verdict of `pyport check` with no flags, and for a difference its extent."""
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    pair = load_pair(case, case / port)
    bare = Pair(pair.function, pair.port)
    report = check(infer(bare.function, bare.port).completed(bare), seed=seed)
    return report.extent or report.verdict


@functools.cache
def _worker() -> ProcessPoolExecutor:
    """On inputs that it was not meant for, a port may end its process."""
    return ProcessPoolExecutor(1)


def inferred_outcomes(case: Path, seed: int) -> list[str]:
    def verdict(port: str) -> str:
        try:
            return _worker().submit(without_specs, case, port, seed).result()
        except BrokenProcessPool:
            _worker.cache_clear()
        except ParityError:
            pass
        return "error"

    of_good, of_bad = verdict("good.py"), verdict("bad.py")
    is_graver = _GRAVITY.get(of_bad, -1) > _GRAVITY.get(of_good, 2)
    passed = {"agree": "passed", "edge": "at an edge"}.get(of_good, of_good.upper())
    return [passed, "graver" if is_graver else f"{of_bad.upper()} FOR THE MISTAKE"]


def outcomes(case: Path, mode: str, seed: int) -> list[str]:
    good, bad = (load_pair(case, case / name) for name in ("good.py", "bad.py"))
    with tempfile.TemporaryDirectory() as scratch:
        if mode == "patches":
            return [patch_outcome(case, Path(scratch), seed)]
        if mode == "inferred":
            return inferred_outcomes(case, seed)
        if mode == "replay":
            record(good, scratch, seed=seed)

        def judged(pair: Pair) -> Report:
            return (
                replay(pair, scratch) if mode == "replay" else check(pair, seed=seed, shrink=False)
            )

        passed = {"agree": "passed", "differ": "FALSE ALARM"}.get(judged(good).verdict, "UNSURE")
        return ["caught" if judged(bad).verdict == "differ" else "MISSED", passed]


def main() -> None:
    folders = sorted(path.name for path in CORPUS.iterdir() if path.is_dir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="*", help=f"of {', '.join(folders)}, or absolute; all by default"
    )
    parser.add_argument("--mode", choices=["live", "replay", "patches", "inferred"], default="live")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    options = parser.parse_args()
    if unknown := [name for name in options.folders if not (CORPUS / name).is_dir()]:
        parser.error(f"no folder {', '.join(unknown)}; there are {', '.join(folders)}")
    sys.dont_write_bytecode = True
    for folder in options.folders or folders:
        cases = sorted(path.parent for path in (CORPUS / folder).glob("*/case.json"))
        for seed in options.seeds:
            start, counts = time.perf_counter(), Counter[str]()
            for case in cases:
                found = outcomes(case, options.mode, seed)
                counts.update(found)
                for outcome in filter(str.isupper, found):
                    print(f"  {case.name}: {outcome.lower()}", flush=True)
            tally = ", ".join(f"{count} {name.lower()}" for name, count in sorted(counts.items()))
            seconds = time.perf_counter() - start
            print(f"{folder}, seed {seed}: of {len(cases)}, {tally} ({seconds:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
