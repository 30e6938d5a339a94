import copy
import pickle

import mokepon
import numpy as np
import pytest
from conftest import SHORT, first_legal, first_named
from mokepon import Game


def played_out(battle, policy="greedy"):
    while battle.result is None:
        battle.act(battle.choose(policy))
    return battle


def test_best_is_asked_for_its_reply_to_the_policy_in_the_other_seat():
    game = Game(set=SHORT)
    for seed in range(8):
        setup = {"seed": seed, "player": "Owlet", "enemy": "Impike", "enemy_policy": "greedy"}
        asked = played_out(game.battle(**setup), "best")
        assert asked.log == game.simulate(policy="best", **setup).log


@pytest.mark.parametrize("side", ["player", "enemy", "both"])
def test_choosing_as_a_policy_does_gives_its_battle(pack, side):
    battle = Game(pack).battle(seed=3, side=side)
    log = battle.log
    while battle.result is None:
        assert battle.to_act == side or side == "both"
        log += battle.act(battle.choose("random"))
    assert log == battle.log == Game(pack).simulate(seed=3).log
    assert (battle.legal, battle.to_act) == ([], None)


def test_the_mask_has_the_legal_actions(pack):
    battle = Game(pack).battle(seed=1, side="both", team_size=2)
    while battle.result is None:
        numbers = np.flatnonzero(battle.action_masks())
        assert {battle.action_names[number] for number in numbers} == set(battle.legal)
        battle.act(numbers[battle.state["turn"] % len(numbers)])


@pytest.mark.parametrize(
    "twin",
    [copy.copy, copy.deepcopy, mokepon.Battle.clone, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_goes_on_alike_and_apart(pack, twin):
    battle = Game(pack).battle(seed=8, enemy_policy=first_legal)
    battle.act(battle.legal[0])
    before, other = battle.state, played_out(twin(battle))
    assert battle.state == before
    assert played_out(battle).record() == other.record()


def test_a_game_pickles_without_its_file(tmp_path):
    (path := tmp_path / "hp.patch").write_text("mokepon.owlet.hp = 7")
    pickled = pickle.dumps(Game(patch=path, set={"skill.tackle.cost": 4}))
    path.unlink()
    assert (
        pickle.loads(pickled).data == Game(set=["mokepon.owlet.hp=7", "skill.tackle.cost=4"]).data
    )


def test_an_adventure_pickles_and_copies():
    adventure = Game().adventure(seed=4, enemy_policy="greedy")
    adventure.act(adventure.legal[0])
    for other in pickle.loads(pickle.dumps(adventure)), copy.deepcopy(adventure), adventure.clone():
        assert (other.record(), other.state) == (adventure.record(), adventure.state)


def test_a_clone_with_a_seed_has_other_dice_and_no_record():
    battle = Game().battle(seed=3)
    futures = [played_out(battle.clone(seed=seed), "random") for seed in range(5)]
    assert len({future.log for future in futures}) > 1
    assert pickle.loads(pickle.dumps(futures[0])).log == futures[0].log
    with pytest.raises(mokepon.Error, match="no seed gives it"):
        futures[0].record()


def test_a_function_of_a_battle_plays_as_one_of_observations(pack):
    game = Game(pack)
    one, many = (game.tally(seed=2, battles=50, policy=it) for it in (first_named, first_legal))
    assert (one.pop("policy"), many.pop("policy")) == ("first_named", "first_legal")
    assert one == many
    assert (
        game.simulate(seed=2, policy=first_named).log
        == game.simulate(seed=2, policy=first_legal).log
    )


def test_balance_asks_a_function_about_many_battles_at_once():
    game, shapes = Game("powers"), []

    def watched(observations, masks):
        assert (observations.dtype, masks.dtype) == (np.float32, np.bool_)
        shapes.append((*observations.shape, masks.shape[1]))
        return first_legal(observations, masks)

    flags = {"seed": 1, "battles": 40, "enemy_policy": "greedy"}
    flags["player"] = game.list("creatures")["creatures"][0]["name"]
    many, one = (game.balance(policy=it, **flags)["results"][0] for it in (watched, first_named))
    assert max(shapes) == (40, len(game.feature_names), len(game.action_names))
    assert (many["ranking"], many["cells"]) == (one["ranking"], one["cells"])


def test_a_function_sees_neither_the_dice_nor_a_waiting_choice():
    def views(first_choice):
        seen = []

        def spy(battle):
            ahead = battle.clone()
            ahead.act(ahead.legal[0])
            seen.append((battle.state, battle.observe().tolist(), battle.seed, ahead.to_act))
            return battle.legal[0]

        battle = Game("league").battle(seed=6, enemy_policy=spy)
        battle.act(battle.legal[first_choice])
        return seen[0]

    assert views(0) == views(1) == views(-1)
    assert views(0)[2] != 6 and views(0)[3] == "player"


def test_a_functions_exception_is_raised_and_changes_nothing():
    def broken(battle):
        raise ZeroDivisionError("mine")

    battle = Game().battle(seed=1, enemy_policy=broken)
    before = battle.record()
    for call in lambda: battle.act(battle.legal[0]), lambda: Game().balance(policy=broken):
        with pytest.raises(ZeroDivisionError, match="mine"):
            call()
    assert battle.record() == before


def test_a_hint_weighs_every_legal_action():
    battle = Game(set=SHORT).battle(seed=3)
    hint = battle.hint()
    assert hint["exact"] and {it["action"] for it in hint["chances"]} == set(battle.legal)


def test_the_seed_that_a_result_names_gives_it_again():
    tally = Game().tally(battles=100)
    assert Game().tally(battles=100, seed=tally["seed"]) == tally
