"""Times quadlaw beside NumPy, PyTorch, JAX and a large GEMM, and prints ratios as Markdown.

Usage: compare.py BIN_FOLDER
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from typing import Iterable

SIZES = [(256, 64), (2048, 128), (16384, 512)]
KINDS = list(product(["sgd", "stiefel"], ["float32", "float64"]))
CORES = sorted(os.sched_getaffinity(0))

Rates = dict[str, float]


def key(*parts: object) -> str:
    return "/".join(map(str, parts))


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)


def our_rates(bench: Path, pattern: str, cores: int) -> Rates:
    os.sched_setaffinity(0, CORES[:cores])
    command = [str(bench), f"--benchmark_filter={pattern}", "--benchmark_format=json"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    print(f"{report['context']['vector_target']} on {cores} core(s): done", file=sys.stderr)
    return {run["name"].split("/iterations")[0]: run["rate"] for run in report["benchmarks"]}


def against_peers(ours: Rates) -> None:
    # The peers size their thread pools when they are imported, so this comes after the pinning.
    import peers

    gemm = {precision: peers.gemm_flops(precision) for precision in ("float32", "float64")}
    rows = []
    for (algorithm, precision), (d, width) in product(KINDS, SIZES):
        theirs = {}
        for name, peer in peers.PEERS.items():
            problem = peers.make_problem(algorithm, d, width, precision)
            theirs[name] = peers.steps_per_second(peer(problem), 0.4)
        rate, best = ours[key("one", algorithm, precision, d, width)], max(theirs.values())
        ceiling = gemm[precision] / (4 * d * width)
        polar = ""
        if algorithm == "stiefel":
            printed = peers.torch_peer(peers.make_problem("polar", d, width, precision))
            polar = f"{rate / peers.steps_per_second(printed, 0.2):.0f}×"
        rows.append([algorithm, precision, f"{d}, {width}", f"{rate:,.0f}",
                     *(f"{value:,.0f}" for value in theirs.values()), f"{rate / best:.1f}×",
                     f"{rate / ceiling:.0%}", f"{ceiling / best:.1f}×", polar])
    rates = ", ".join(f"{flops / 1e9:.0f} GFLOP/s in {name}" for name, flops in gemm.items())
    table(f"Steps a second on one core (GEMM: {rates})",
          ["algorithm", "precision", "d, r_s", "quadlaw", *peers.PEERS, "over best peer",
           "share of GEMM", "GEMM over best peer", "over printed polar step"], rows)


def against_ourselves(ours: Rates) -> None:
    def work(group: str, kind: tuple[str, str], d: int, width: int) -> float:
        return ours.get(key(group, *kind, d, width), float("nan")) * d * width

    def row(label: str, group: str, size: tuple[int, int], *bases: tuple[int, int]) -> list[str]:
        ratios = (work(group, kind, *size) / max(work("one", kind, *base) for base in bases)
                  for kind in KINDS)
        return [label, *(f"{ratio:.2f}".replace("nan", "") for ratio in ratios)]

    rows = [row("(255, 63) over (256, 64)", "one", (255, 63), SIZES[0]),
            row("(2047, 128) over (2048, 128)", "one", (2047, 128), SIZES[1]),
            *(row(f"(2048, {width}) over the faster of 128 and 256", "one", (2048, width),
                  SIZES[1], (2048, 256)) for width in (152, 181, 215)),
            *(row(f"({d}, 128) over (2048, 128)", "one", (d, 128), SIZES[1])
              for d in (32768, 163840)),
            row("after 10⁶ steps over the start, (256, 64)", "late", SIZES[0], SIZES[0]),
            *(row(f"two {group} over one, {size}", group, size, size)
              for group in ("threads", "seeds") for size in SIZES[1:])]
    table("Flop rate against quadlaw itself", ["", *(" ".join(kind) for kind in KINDS)], rows)

    parts = [*product(["start", "observe"], ["sgd", "stiefel"]), ("flow", "sgd")]

    def cost(part: str, algorithm: str, size: tuple[int, int]) -> str:
        case = key(algorithm, "float64", *size)
        return f"{ours[key('one', case)] / ours[key(part, case)]:,.0f}"

    table("Parts around the kernel, in float64 training steps", ["", *map(str, SIZES)],
          ([", ".join(part), *(cost(*part, size) for size in SIZES)] for part in parts))


def run_program(program: Path, arguments: str, folder: str) -> tuple[float, float]:
    """Seconds and peak bytes. GNU time forks it afresh, so none of our own memory is counted."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", str(program), *arguments.split()], cwd=folder,
                          check=True, capture_output=True, text=True)
    return time.perf_counter() - start, 1024 * float(done.stderr.split()[-1])


def command_line(program: Path) -> None:
    import numpy as np

    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/samples.npy", np.random.default_rng(0).standard_normal((20000, 1025)))
        rows = []
        for n, arguments in enumerate([
            "--version", "predict --alpha 0.35 --beta 0.35 --d 1e15", "run",
            "run --algorithm stiefel", "run --d 1500 --width 100 --steps 1e5",
            "run --samples samples.npy --width 100 --eta 1e-5",
            "run --d 1024 --width 100 --eta 1e-5 --steps 20000",
        ]):
            out = f" --threads 1 --out {n}" if arguments.startswith("run") else ""
            seconds, _ = run_program(program, arguments + out, folder)
            stepping = ""
            if out:
                record = json.loads(Path(folder, str(n), "run.json").read_text())
                stepping = f"{record['steps'] / record['steps_per_second'] / seconds:.0%}"
            rows.append([f"`{arguments}`", f"{seconds:.2f}", stepping])
        table("The command line", ["arguments", "seconds", "spent stepping"], rows)

        rows = []
        for (algorithm, precision), (d, width) in product(KINDS, [SIZES[2], (163840, 128)]):
            _, peak = run_program(program, f"run --algorithm {algorithm} --precision {precision} "
                                  f"--d {d} --width {width} --steps 64 "
                                  f"--out {algorithm}{precision}{d}", folder)
            weights = d * width * np.dtype(precision).itemsize
            rows.append([algorithm, precision, f"{d}, {width}", f"{peak / 1e6:.0f}",
                         f"{peak / (3 * weights + 1e8):.0%}"])
        table("Peak memory of a run",
              ["algorithm", "precision", "d, r_s", "MB", "share of 3 × weights + 100 MB"], rows)


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    ours = our_rates(folder / "quadlaw_bench", "^(threads|seeds)/", 2)
    ours |= our_rates(folder / "quadlaw_bench", "-^(threads|seeds)/", 1)
    against_peers(ours)
    against_ourselves(ours)
    command_line(folder / "quadlaw")


if __name__ == "__main__":
    main()
