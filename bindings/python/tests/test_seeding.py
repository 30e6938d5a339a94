import copy
import pickle

import gymnasium
import mokepon
import numpy as np
import pytest
from mokepon.pettingzoo import env, parallel_env

ID = "mokepon:Mokepon-v0"
GYMNASIUM = {"one": lambda: gymnasium.make(ID), "vector": lambda: gymnasium.make_vec(ID, 3)}
PETTINGZOO = {"aec": env, "parallel": parallel_env}
KINDS = GYMNASIUM | PETTINGZOO
TWINS = [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


@pytest.fixture(params=KINDS)
def make(request):
    return KINDS[request.param]


def starts(battles):
    """The seed and the number of each battle."""
    if isinstance(battles, gymnasium.vector.VectorEnv):
        row = map(battles.battle, range(battles.num_envs))
    else:
        row = [battles.battle()]
    return [(battle.seed, battle.number) for battle in row]


def reset(battles, seed=None, **options):
    battles.reset(seed=seed, options=options)
    return starts(battles)


def test_a_seed_gives_its_battles_in_order_whoever_draws_from_np_random(make):
    battles = make()
    size = len(reset(battles, np.uint8(7)))
    assert battles.np_random_seed == 7
    assert battles.np_random.random() == np.random.default_rng(7).random()
    assert reset(battles) == [(7, size + place) for place in range(size)]
    assert reset(battles, battle=20)[0] == (7, 20)
    assert reset(battles, 2**64 - 1)[0] == (2**64 - 1, 0)


@pytest.mark.parametrize("earlier_seed", [None, 1])
def test_setting_np_random_repeats_the_battles(make, earlier_seed):
    def battles_of(battles, seed):
        battles.np_random = np.random.default_rng(seed)
        played = [reset(battles, battle=2), reset(battles), reset(battles)]
        assert battles.np_random_seed == -1 and played[1] != played[2]
        return played

    used = make()
    used.reset(seed=earlier_seed)
    assert battles_of(used, 5) == battles_of(make(), 5) != battles_of(used, 6)


def test_with_no_seed_the_generators_state_fixes_the_next_battle(make):
    battles = make()
    battles.reset()
    state = battles.np_random.bit_generator.state
    expected = reset(battles)
    battles.np_random.bit_generator.state = state
    assert reset(battles) == expected


def test_np_random_seed_repeats_a_run_that_had_no_seed(make):
    first, second = make(), make()
    played = [reset(first), reset(first)]
    assert [reset(second, first.np_random_seed), reset(second)] == played
    assert second.np_random_seed == first.np_random_seed


def test_a_battle_that_had_no_seed_can_be_picked_again(make):
    battles = make()
    assert reset(battles) == reset(battles, battle=0)


@pytest.mark.parametrize("twin", TWINS)
def test_copies_differ_until_there_is_a_seed(make, twin):
    battles = make()
    assert reset(twin(battles)) != reset(twin(battles))
    for seed in 3, 2**100:
        battles.reset(seed=seed)
        assert reset(twin(battles)) == reset(battles)
    battles = make()
    battles.np_random = np.random.default_rng(1)
    assert reset(twin(battles)) == reset(battles)


@pytest.mark.parametrize("twin", TWINS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_after_a_reset_with_no_seed_does_as_the_librarys_own(kind, twin):
    battles = KINDS[kind]()
    first = reset(battles)
    other = twin(battles)
    assert starts(other) == first
    assert (reset(other) == reset(battles)) == (kind in GYMNASIUM)


@pytest.mark.parametrize(
    ("seed", "kind"), [(-1, mokepon.Error), (1.0, TypeError), (True, TypeError)]
)
def test_a_refused_seed_changes_nothing(make, seed, kind):
    battles = make()
    size = len(reset(battles, 4))
    with pytest.raises(kind, match="seed takes a whole number"):
        battles.reset(seed=seed)
    with pytest.raises(mokepon.Error, match="battle takes a whole number"):
        reset(battles, 5, battle=2**64)
    assert reset(battles)[0] == (4, size) and battles.np_random_seed == 4


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_list_of_seeds_starts_as_in_gymnasiums_own_vectors(mode):
    native, plain = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3, mode)
    seeds = [4, 2**100, 4]
    np.testing.assert_equal(native.reset(seed=seeds), plain.reset(seed=seeds))
    np.testing.assert_equal(native.reset(seed=[4, 5, 6]), plain.reset(seed=[4, 5, 6]))
    assert native.np_random_seed == plain.np_random_seed == (4, 5, 6)
    plain.close()
    assert reset(native) == [(4, 1), (5, 1), (6, 1)]


def test_none_in_a_list_goes_on_with_its_own_seed():
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=1)
    assert reset(envs, [None, 9, None]) == [(1, 3), (9, 0), (1, 5)]
    assert reset(envs, [None] * 3) == [(1, 6), (9, 6), (1, 8)]


def test_none_in_a_list_draws_a_seed_where_there_was_none():
    first, second = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3)
    played = reset(first, [None, 9, None])
    assert len({*played, *reset(second, [None, 9, None])}) == 5
    assert reset(second, first.np_random_seed) == played


def test_a_reset_mask_leaves_the_other_battles_and_the_options_alone():
    envs, mask = gymnasium.make_vec(ID, 3, player="Frostback"), np.array([False, True, False])
    envs.reset(seed=1)
    before, *_ = envs.step(envs.suggest("greedy"))
    after, info = envs.reset(options=(options := {"reset_mask": mask}))
    np.testing.assert_equal(after[~mask], before[~mask])
    np.testing.assert_equal([info["_action_mask"], options["reset_mask"]], [mask, mask])
    assert starts(envs) == [(1, 0), (1, 4), (1, 2)]
    assert reset(envs, 8, reset_mask=~mask) == [(8, 0), (1, 4), (8, 2)]
    assert reset(envs, [5, 6, 7], reset_mask=mask) == [(8, 0), (6, 0), (8, 2)]


def test_resetting_by_mask_plays_the_battles_of_autoreset():
    def logs(by_mask):
        envs, ended = gymnasium.make_vec(ID, 3, max_episode_steps=8), {}
        envs.reset(seed=2)
        while not ended.keys() >= set(range(12)):
            *_, terminated, truncated, info = envs.step(envs.suggest("random"))
            done = terminated | truncated
            ended |= {info["battle"][it]: envs.battle(it).log for it in np.flatnonzero(done)}
            if by_mask and done.any():
                envs.reset(options={"reset_mask": done})
        return [ended[number] for number in range(12)]

    assert logs(by_mask=True) == logs(by_mask=False)


@pytest.mark.parametrize(
    "mask", [[True, True], np.ones(2, int), np.ones(3, bool), np.zeros(2, bool), None]
)
def test_a_bad_mask_is_refused_as_by_gymnasiums_own_vector(mask):
    with pytest.raises((TypeError, ValueError)) as theirs:
        gymnasium.make_vec(ID, 2, "sync").reset(options={"reset_mask": mask})
    with pytest.raises(theirs.type, match="reset_mask"):
        gymnasium.make_vec(ID, 2).reset(options={"reset_mask": mask})


def test_a_mask_cannot_keep_a_battle_that_has_not_begun():
    with pytest.raises(gymnasium.error.ResetNeeded):
        reset(gymnasium.make_vec(ID, 2), reset_mask=np.array([True, False]))
