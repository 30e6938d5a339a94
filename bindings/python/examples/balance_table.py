"""A balance report as a pandas table, and a plot of it in balance.png.

pip install pandas matplotlib && python balance_table.py [DATA]
"""

import sys

import mokepon
import pandas as pd
from matplotlib.figure import Figure

game = mokepon.Game(sys.argv[1] if len(sys.argv) > 1 else "classic")
report = game.balance(seed=1, policy=["random", "greedy"], battles=200)

ranking = pd.json_normalize(report["results"], "ranking", meta="policy")
table = 100 * ranking.pivot(index="creature", columns="policy", values="win").sort_values("greedy")
print(table.round(1))

figure = Figure(figsize=(7, 1.5 + 0.3 * len(table)), layout="constrained")
axes = table.plot.barh(ax=figure.subplots(), xlabel="wins against all the others, %", ylabel="")
axes.axvline(50, color="black", linewidth=0.8)
figure.savefig("balance.png")
