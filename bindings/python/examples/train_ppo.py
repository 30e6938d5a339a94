"""Trains MaskablePPO against `random`, and sets its wins beside those of `greedy` and `strong`.

pip install sb3-contrib && python train_ppo.py [STEPS]
"""

import sys
from typing import Any

import mokepon
import numpy as np
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

game = mokepon.Game("classic")
envs = make_vec_env("Mokepon-v0", n_envs=32, seed=0, env_kwargs={"data": game})
model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, seed=0)
model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)


def ppo(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> Any:
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


# The seed is none of those that it was trained on.
for policy in "random", ppo, "greedy", "strong":
    tally = game.tally(seed=1000, battles=100_000, policy=policy)
    print(f"{tally['policy']:>6} wins {tally['win']:.1%} against random")
