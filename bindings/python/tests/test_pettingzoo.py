import pickle

import mokepon
import numpy as np
import pytest
from conftest import command
from mokepon.pettingzoo import env, parallel_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

ITEMS = {"items": "health=2", "enemy_items": "health=2"}
SPEED = {"battle.clock": "speed", "battle.enemyItems": True}
VARIANTS = [{}, {"team_size": 2}, {"set": SPEED}]


@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests(pack, variant):
    api_test(env(data=pack, **variant))
    seed_test(lambda: env(data=pack, **variant))
    # These sample some or all of their actions with no mask.
    with pytest.warns(mokepon.IllegalActionWarning):
        parallel_seed_test(lambda: parallel_env(data=pack, **variant))
    parallel_api_test(parallel_env(data=pack, **variant))


def test_agents_that_choose_as_a_policy_does_play_its_battle(pack):
    battles, rewards = env(data=pack, on_illegal="raise"), {}
    battles.reset(seed=4)
    battles.reset()
    for agent in battles.agent_iter():
        _, rewards[agent], terminated, truncated, _ = battles.last()
        is_over = terminated or truncated
        name = None if is_over else battles.battle().choose("random")
        battles.step(None if is_over else battles.action_names.index(name))
    assert battles.battle().log == command("simulate", data=pack, seed=4, battle=1)
    won = {"win": 1, "loss": -1, "draw": 0}[battles.battle().result]
    assert rewards == {"player_0": won, "enemy_0": -won}


def test_the_speed_clock_takes_both_choices_in_one_step():
    battles = parallel_env(data="league")
    _, infos = battles.reset(seed=0)
    *_, infos = battles.step({agent: info["action_mask"].argmax() for agent, info in infos.items()})
    assert [info["acted"] for info in infos.values()] == [True, True]
    assert battles.battle().log.count(" used ") == 2


@pytest.mark.parametrize("user", ["player_0", "enemy_0"])
def test_an_item_has_the_other_side_choose_again(user):
    battles = parallel_env(set=SPEED, player="Frostback", enemy="Frostback", **ITEMS)
    battles.reset(seed=0)
    actions = dict.fromkeys(battles.agents, battles.action_names.index("Wait"))
    *_, infos = battles.step(actions | {user: battles.action_names.index("Health Tonic")})
    assert [agent for agent, info in infos.items() if info["acted"]] == [user]
    *_, infos = battles.step(actions)
    assert all(info["acted"] for info in infos.values()) and battles.battle().state["turn"] == 2


def test_a_side_with_nothing_to_choose_may_only_pass():
    battles = parallel_env(player="Frostback", enemy="Frostback")
    _, infos = battles.reset(seed=0)
    mask = infos["enemy_0"]["action_mask"]
    assert np.flatnonzero(mask).tolist() == [battles.action_names.index("pass")]
    with pytest.warns(mokepon.IllegalActionWarning):
        step = battles.step(dict.fromkeys(battles.agents, battles.action_names.index("Wait")))
    assert step[1] == {"player_0": 1, "enemy_0": -1}
    assert "nothing to choose" in step[4]["enemy_0"]["illegal_action"]


def test_the_second_to_choose_sees_nothing_of_the_first_choice():
    def seen_after(choice):
        battles = env(data="league")
        battles.reset(seed=1)
        battles.step(np.flatnonzero(battles.action_masks())[choice])
        assert battles.agent_selection == "enemy_0"
        return battles.last()

    np.testing.assert_equal(seen_after(0), seen_after(-1))


def test_it_pickles_while_a_choice_waits():
    battles = env(data="league")
    battles.reset(seed=1)
    battles.step(battles.action_masks().argmax())
    other = pickle.loads(pickle.dumps(battles))
    for each in battles, other:
        each.step(each.action_masks().argmax())
    assert " used " in other.battle().log and other.battle().log == battles.battle().log
