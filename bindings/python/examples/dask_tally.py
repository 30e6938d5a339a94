"""One tally, split by battle numbers over a Dask cluster. Its totals are those of one process.

pip install 'dask[distributed]' && python dask_tally.py [BATTLES]
"""

import sys
from collections import Counter
from itertools import pairwise

import mokepon
from distributed import Client, LocalCluster

PARTS = 16


def totals(numbers: range, game: mokepon.Game) -> Counter[str]:
    tally = game.tally(seed=42, battles=numbers, policy="greedy", threads=1)
    return Counter({name: tally[name] for name in ("battles", "wins", "losses", "draws", "turns")})


def main() -> None:
    game, battles = mokepon.Game(), int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000
    bounds = sorted({battles * part // PARTS for part in range(PARTS + 1)})
    parts = [range(start, stop) for start, stop in pairwise(bounds)]
    # For a real cluster, give Client its scheduler's address. A game travels with its data.
    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster) as client:
        results = client.gather(client.map(totals, parts, game=game))
    print("the cluster:", dict(sum(results, Counter())))
    print("one process:", dict(+totals(range(battles), game)))


if __name__ == "__main__":
    main()
