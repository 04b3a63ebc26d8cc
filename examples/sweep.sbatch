#!/usr/bin/env bash
# Runs a sweep as a Slurm job array, a shard to each task. docs/long-runs.md has more.
#
#   QUADLAW=build/release/bin/quadlaw sbatch examples/sweep.sbatch examples/grid.toml sweeps/first
#
# Options given to sbatch win over those below. Every node must see the grid and the folder.
# After a time limit or a cancellation, submit it again: it goes on from the checkpoints.
#
#SBATCH --job-name=quadlaw-sweep
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=01:00:00
#SBATCH --output=quadlaw-sweep-%A_%a.log
set -euo pipefail

if (($# != 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch [--array=1-N] sweep.sbatch GRID.toml DIR" >&2
  exit 2
fi
first=${SLURM_ARRAY_TASK_MIN:?} last=${SLURM_ARRAY_TASK_MAX:?} count=${SLURM_ARRAY_TASK_COUNT:?}
if ((last - first + 1 != count)); then
  echo "sweep.sbatch: the array has gaps; give one range, such as --array=1-8" >&2
  exit 2
fi

shard=$((SLURM_ARRAY_TASK_ID - first + 1))/$count
cores=${SLURM_CPUS_PER_TASK:-1}
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cores))}
limits=(--threads "$cores")
if ((megabytes > 0)); then limits+=(--memory-mb $((megabytes * 4 / 5))); fi

# exec, so that Slurm's SIGTERM reaches the program, which then saves its runs.
exec "${QUADLAW:-quadlaw}" sweep "$1" --out "$2" --shard "$shard" "${limits[@]}"
