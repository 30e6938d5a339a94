import copy
import pickle

import gymnasium
import mokepon
import numpy as np
import pytest
from conftest import command, command_json, first_legal, first_named
from gymnasium.utils.env_checker import check_env
from mokepon import Game

ID = "mokepon:Mokepon-v0"
VARIANTS = [{}, {"team_size": 2, "side": "enemy"}, {"set": {"battle.clock": "speed"}}]


# It samples actions with no mask.
@pytest.mark.filterwarnings("ignore::mokepon.IllegalActionWarning")
@pytest.mark.parametrize("variant", VARIANTS)
def test_check_env(pack, variant):
    check_env(gymnasium.make(ID, data=pack, render_mode="ansi", **variant))


@pytest.mark.parametrize("side", ["player", "enemy"])
def test_battle_k_is_the_one_that_simulate_prints(pack, side):
    envs = gymnasium.make_vec(ID, num_envs=3, data=pack, opponent="greedy", side=side)
    policies = {"enemy_policy" if side == "player" else "policy": "greedy"}
    observations, _ = envs.reset(seed=11)
    ended = {}
    while len(ended) < 6:
        assert observations in envs.observation_space
        observations, rewards, terminated, truncated, info = envs.step(envs.suggest("random"))
        for index in np.flatnonzero(terminated | truncated):
            assert info["battle"][index] % 3 == index
            ended[info["battle"][index]] = envs.battle(index), rewards[index]
    for number, (battle, reward) in ended.items():
        assert battle.log == command("simulate", data=pack, seed=11, battle=number, **policies)
        assert reward == {"win": 1, "loss": -1, "draw": 0}[battle.result] * (side == "player" or -1)


def test_an_episode_is_saved_as_a_record_that_replay_opens(pack, tmp_path):
    env = gymnasium.make(ID, data=pack)
    _, info = env.reset(seed=2, options={"battle": 5})
    env.action_space.seed(0)
    while not env.battle().result:
        *_, info = env.step(env.action_space.sample(info["action_mask"]))
    (path := tmp_path / "episode.json").write_text(env.battle().record(), encoding="utf-8")
    assert command_json("replay", path)[0]["verdict"] == "ok"
    assert command("replay", path) == env.battle().log


@pytest.mark.parametrize("limit", [None, -1, 1, 4, 6])
def test_the_native_vector_steps_as_gymnasiums_own_does(pack, limit):
    keywords = {"data": pack, "max_turns": 6, "max_episode_steps": limit}
    native, plain = (
        gymnasium.make_vec(ID, num_envs=1, vectorization_mode=mode, **keywords)
        for mode in ("vector_entry_point", "sync")
    )
    assert native.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    np.testing.assert_equal(native.reset(seed=3), plain.reset(seed=3))
    for _ in range(60):
        actions = native.action_masks().argmax(axis=1)
        step = native.step(actions)
        np.testing.assert_equal(step, plain.step(actions))
    assert step[4]["battle"][0] > 1


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync", "async"])
def test_a_vector_is_made_again_from_its_spec(mode):
    envs = gymnasium.make_vec(ID, 2, mode, player="Frostback", max_episode_steps=1)
    again = gymnasium.make_vec(envs.spec)
    _, info = again.reset(seed=0)
    assert again.step(info["action_mask"].argmax(axis=1))[3].tolist() == [True, True]
    for each in envs, again:
        each.close()


def test_the_turn_limit_is_a_truncation():
    env = gymnasium.make(ID, max_turns=1, player="Frostback", enemy="Frostback")
    env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(env.action_names.index("Wait"))
    assert (reward, terminated, truncated) == (0, False, True)
    assert [env.action_names[it] for it in np.flatnonzero(info["action_mask"])] == ["pass"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_battle_that_is_lost_before_the_first_choice_still_counts():
    rules = {"skill.bite.aimed": False, "battle.damageScale": 1000, "mokepon.owlet.skills": "Bite"}
    env = gymnasium.make(ID, set=rules, player="Owlet", enemy="Impike", side="enemy")
    env.reset(seed=0)
    assert env.step(env.action_names.index("pass"))[1:4] == (-1, True, False)


def test_an_illegal_action_forfeits_and_says_so():
    envs = gymnasium.make_vec(ID, num_envs=2, player="Frostback")
    envs.reset(seed=0)
    actions = [envs.action_names.index(name) for name in ("Wait", "Coffee")]
    with pytest.warns(mokepon.IllegalActionWarning):
        _, rewards, terminated, _, info = envs.step(actions)
    assert (rewards.tolist(), terminated.tolist()) == ([0, -1], [False, True])
    assert info["action_mask"][1].tolist() == [name == "pass" for name in envs.action_names]
    assert info["_illegal_action"].tolist() == [False, True]
    assert info["illegal_action"][1].endswith("`Coffee` is illegal: there is no Coffee left")


def test_or_else_raises_and_changes_no_battle():
    envs = gymnasium.make_vec(ID, num_envs=2, player="Frostback", on_illegal="raise")
    envs.reset(seed=0)
    before = envs.battle(0).log
    with pytest.raises(mokepon.IllegalAction, match="in battle 1: the player's action `Coffee`"):
        envs.step([envs.action_names.index(name) for name in ("Wait", "Coffee")])
    assert envs.battle(0).log == before


def test_features_are_the_games_numbers_from_the_learners_side():
    env = gymnasium.make(ID, player="Impike", enemy="Frostback", terrain="path", items="coffee=2")
    observation, _ = env.reset(seed=3)
    seen = dict(zip(env.feature_names, observation.tolist(), strict=True))
    assert observation.dtype == np.float32
    expected = {"own.hp": 1.5, "foe.hp": 2.3, "own.energy": 2.2, "own.item.coffee.count": 2}
    expected |= {"terrain.path": 1, "terrain.water": 0, "own.skill.lance": 1, "is_player": 1}
    assert {name: seen[name] for name in expected} == pytest.approx(expected)


def test_no_observation_shows_the_dice(pack):
    names = [creature["name"] for creature in Game(pack).list()["creatures"]]
    terrain = Game(pack).list()["terrains"][0]["name"]
    team = names[:1] * 3
    envs = gymnasium.make_vec(ID, 50, data=pack, player=team, enemy=team, terrain=terrain)
    observations, _ = envs.reset(seed=0)
    assert (observations == observations[0]).all()


def test_no_observation_shows_the_waiting_choice():
    def seen_after(choice):
        env = gymnasium.make(ID, data="league", side="enemy", opponent=lambda it: it.legal[choice])
        return env.reset(seed=1)

    np.testing.assert_equal(seen_after(0), seen_after(-1))


def test_an_opponent_may_be_a_function_of_either_kind():
    def rewards(opponent):
        envs = gymnasium.make_vec(ID, num_envs=8, data="league", opponent=opponent)
        envs.reset(seed=5)
        return [envs.step(envs.suggest("greedy"))[1].tolist() for _ in range(40)]

    assert rewards(first_legal) == rewards(first_named)
    assert np.any(rewards(first_legal))


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_goes_on_alike(twin):
    envs = gymnasium.make_vec(ID, 16, data="league", opponent="greedy", max_episode_steps=20)
    envs.reset(seed=5)
    for _ in range(15):
        envs.step(envs.suggest("random"))
    other = twin(envs)
    for _ in range(30):
        actions = envs.suggest("random")
        np.testing.assert_equal(envs.step(actions), other.step(actions))


def test_after_the_opponents_exception_a_reset_goes_on_to_new_battles():
    envs = gymnasium.make_vec(ID, 2, opponent=lambda battle: 1 / 0)
    envs.reset(seed=1, options={"battle": 10})
    with pytest.raises(ZeroDivisionError):
        envs.step(envs.suggest(first_legal))
    with pytest.raises(mokepon.Error, match="reset the environment"):
        envs.step([0, 0])
    assert envs.reset()[1]["battle"].tolist() == [12, 13]


def test_lessons_reach_the_game():
    with pytest.raises(mokepon.Error, match="lessons: "):
        gymnasium.make(ID, opponent="strong", lessons=b"nothing that was learnt")
