import gymnasium
import mokepon
import numpy as np
import pytest
from mokepon.pettingzoo import env, parallel_env
from pettingzoo.test import render_test

ID = "mokepon:Mokepon-v0"
MAKERS = [
    lambda mode: gymnasium.make(ID, render_mode=mode),
    lambda mode: gymnasium.make_vec(ID, 2, render_mode=mode),
    lambda mode: env(render_mode=mode),
    lambda mode: parallel_env(render_mode=mode),
]


# It samples actions with no mask.
@pytest.mark.filterwarnings("ignore::mokepon.IllegalActionWarning")
def test_pettingzoos_render_test(pack):
    render_test(lambda render_mode: env(data=pack, render_mode=render_mode))


def test_human_prints_each_line_once(pack, capsys):
    battles = gymnasium.make(ID, data=pack, render_mode="human")
    for _ in range(2):
        battles.reset(seed=1)
        while not battles.battle().result:
            battles.step(battles.suggest("random"))
            assert battles.render() is None
        assert capsys.readouterr().out == battles.battle().log


def test_human_prints_both_agents_lines(pack, capsys):
    battles = env(data=pack, render_mode="human")
    battles.reset(seed=1)
    while not battles.battle().result:
        battles.step(battles.action_names.index(battles.battle().choose("random")))
    assert capsys.readouterr().out == battles.battle().log


@pytest.mark.parametrize("mode", ["human", "ansi", "rgb_array"])
def test_the_native_vector_renders_as_gymnasiums_own_does(mode, capsys):
    def shown(vectorization):
        envs = gymnasium.make_vec(ID, 1, vectorization, render_mode=mode, max_episode_steps=3)
        _, info = envs.reset(seed=1)
        frames = [envs.render()]
        for _ in range(9):
            *_, info = envs.step(info["action_mask"].argmax(axis=1))
            frames.append(envs.render())
        return frames, capsys.readouterr().out

    np.testing.assert_equal(shown("vector_entry_point"), shown("sync"))


def test_a_picture_has_a_bar_of_each_sides_hp():
    battles = gymnasium.make(ID, render_mode="rgb_array", side="enemy")
    battles.reset(seed=1)
    while not battles.battle().result:
        battles.step(battles.suggest("greedy"))
    red, green, _ = battles.render()[20].T.astype(int)
    lengths = [half.sum() for half in np.split(green > 2 * red, 2)]
    fighters = battles.battle().state["fighters"]
    shares = [
        fighters[side]["stats"]["hp"] / fighters[side]["max_hp"] for side in ("player", "enemy")
    ]
    assert lengths == pytest.approx([208 * share for share in shares], abs=1)


def test_a_picture_has_bars_for_hp_energy_and_each_member_of_a_team():
    battles = gymnasium.make(ID, render_mode="rgb_array", team_size=6)
    battles.reset(seed=1)
    red, green, _ = battles.render()[:, 20].T.astype(int)
    assert np.count_nonzero(np.diff(green > 2 * red)) == 2 * (2 + 6)


@pytest.mark.parametrize("make", MAKERS)
def test_render_needs_a_mode_and_a_battle(make):
    with pytest.raises(gymnasium.error.ResetNeeded):
        make("ansi").render()
    battles = make(None)
    battles.reset()
    with pytest.warns(UserWarning, match="no render_mode"):
        assert battles.render() is None


def test_a_mode_that_there_is_not_is_refused():
    with pytest.raises(mokepon.Error, match="takes 'human', 'ansi', 'rgb_array' or None"):
        env(render_mode="asni")
