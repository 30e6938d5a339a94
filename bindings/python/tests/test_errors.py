import ast
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import mokepon
import numpy as np
import pytest
from mokepon import DataError, Error, Game, IllegalAction, LogError
from mokepon.pettingzoo import parallel_env

GAME = Game()
ID = "mokepon:Mokepon-v0"


def vector(**keywords):
    envs = gymnasium.make_vec(ID, num_envs=2, **keywords)
    envs.reset(seed=0)
    return envs


def two_sides():
    battles = parallel_env()
    battles.reset(seed=0)
    return battles


def endless(battle):
    return battle.choose(endless)


def wrong_in_row_7(observations, masks):
    return np.where(np.arange(len(masks)) == 7, masks.argmin(1), masks.argmax(1))


CASES = [
    (lambda: GAME.battle().choose(endless), RecursionError, "50 deep"),
    (lambda: GAME.tally(battles=9, policy=wrong_in_row_7), IllegalAction, "in battle 7: "),
    (lambda: GAME.simulate(policy=lambda *anything: 0), TypeError, "wrap it in a lambda"),
    (lambda: parallel_env(seed=1), TypeError, "no keyword `seed`; choose from data"),
    (lambda: Game("leage"), FileNotFoundError, "did you mean `league`"),
    (lambda: Game("missing.game"), FileNotFoundError, "cannot read missing.game"),
    (lambda: Game(3), TypeError, "data takes a str, bytes or a path, not int"),
    (lambda: Game(b"\0\1\2"), DataError, "<data>: "),
    (lambda: Game(set={"mokepon.owlet.hp": {}}), TypeError, "text or numbers, not dict"),
    (lambda: Game(set={"skill.tackle.cots": 1}), DataError, "skill.tackle.cost"),
    (lambda: GAME.simulate(sead=1), TypeError, "no keyword `sead`; did you mean `seed`"),
    (lambda: GAME.simulate(seed=-1), Error, "seed takes a whole number from 0 to 18,446"),
    (lambda: GAME.simulate(seed=10**60), Error, "seed takes a whole number"),
    (lambda: GAME.simulate(seed=1.0), TypeError, "seed takes a whole number .* not float"),
    (lambda: GAME.simulate(team_size=7), Error, "from 1 to 6, not `7`"),
    (lambda: GAME.simulate(player="Owlit"), Error, "--player: .* did you mean `Owlet`"),
    (lambda: GAME.simulate(items={"coffee": -1}), Error, "`-1` is not a count"),
    (lambda: GAME.simulate(script="Lanse"), Error, "did you mean `Lance`"),
    (lambda: GAME.simulate(policy="gready"), Error, "did you mean `greedy`"),
    (lambda: GAME.simulate(policy=3), TypeError, "policy takes a policy's name, a function"),
    (lambda: GAME.simulate(policy=lambda: 0), TypeError, r"not one of \(\)"),
    (lambda: GAME.simulate(policy=lambda _: None), TypeError, "name or number, not NoneType"),
    (lambda: GAME.simulate(policy=lambda _: "Coffee"), IllegalAction, "no Coffee left"),
    (lambda: GAME.tally(battles=9, policy=lambda _, masks: masks), TypeError, "not of type bool"),
    (lambda: GAME.tally(battles=9, policy=lambda _, __: [0]), Error, r"\(9,\), not \(1,\)"),
    (lambda: GAME.tally(), TypeError, "needs the keyword `battles`"),
    (lambda: GAME.tally(battles=range(0, 9, 2)), Error, "in steps of 1"),
    (lambda: GAME.odds(battles=9, precision=0.1), Error, "not both"),
    (lambda: GAME.balance(precision=3), Error, "precision: give a share above 0"),
    (lambda: GAME.balance(sweep="x"), Error, "sweep: write KEY=FROM..TO"),
    (lambda: GAME.balance(policy=[]), Error, "at least one"),
    (lambda: GAME.replay("battle.log"), LogError, "give a file as a pathlib.Path"),
    (lambda: GAME.replay('{"format": "mokepon-record", '), LogError, "cut short"),
    (lambda: GAME.diagnose([3]), TypeError, "logs takes a str, bytes or a path, not int"),
    (lambda: GAME.list("skils"), Error, "did you mean `skills`"),
    (lambda: GAME.battle(policy="greedy"), Error, "whose side you take"),
    (lambda: GAME.battle().act("Coffee"), IllegalAction, "there is no Coffee left"),
    (lambda: GAME.battle().act(99), Error, r"from 0 to \d+, not 99"),
    (lambda: GAME.simulate().act("Wait"), IllegalAction, "the battle is over"),
    (lambda: Game("duel").adventure(), Error, "no map"),
    (lambda: gymnasium.make_vec(ID, num_envs=10**12), Error, "num_envs takes a whole number"),
    (lambda: gymnasium.make(ID, oponent="greedy"), TypeError, "did you mean `opponent`"),
    (lambda: gymnasium.make(ID).reset(options={"batle": 1}), Error, "no option 'batle'"),
    (lambda: vector().step([0, 1, 2]), Error, r"shape \(2,\), not \(3,\)"),
    (lambda: vector().step(np.zeros(2)), TypeError, "not of type float64"),
    (lambda: vector().step([0, -1]), Error, r"from 0 to \d+, not -1"),
    (lambda: vector().reset(seed=[1, 2, 3]), Error, "one seed or 2 in a list, not 3"),
    (lambda: vector().reset(seed=[1]), Error, "one seed or 2 in a list, not 1"),
    (lambda: vector(max_episode_steps=0), Error, "max_episode_steps takes a whole number from 1"),
    (lambda: vector().battle(2), Error, "index takes a whole number from 0 to 1"),
    (lambda: two_sides().step({"player": 0}), Error, "choose from player_0, enemy_0"),
    (lambda: two_sides().step({}), Error, "needs an action for player_0"),
]


@pytest.mark.parametrize(("call", "kind", "words"), CASES, ids=[case[2] for case in CASES])
def test_a_mistake_says_what_was_wanted(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_bad_data_has_the_commands_message_and_place():
    with pytest.raises(DataError, match="<patch>:2: error: ") as raised:
        Game(patch="# mine\nmokepon.owlet.hp = lots\n")
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.diagnostics[0]["places"][0]["line"] == 2
    assert error.diagnostics[0]["message"] in str(error)


def test_a_step_that_names_nothing_is_an_error_though_no_battle_gets_to_it():
    with pytest.raises(Error, match="did you mean `Lance`"):
        GAME.tally(battles=3, script="Wait, Lanse", max_turns=1)


def test_doubtful_data_warns():
    with pytest.warns(mokepon.DataWarning, match="<patch>:1: warning: "):
        Game(patch="skill.tackle.cots = 4\n")


def test_the_battles_that_can_be_read_are_not_lost_with_one_that_cannot():
    log = GAME.simulate(seed=1, player="Owlet").log
    with pytest.raises(LogError, match="there is no creature `Nobody`") as raised:
        GAME.replay(log.replace("Owlet", "Nobody") + log)
    assert [verdict["verdict"] for verdict in raised.value.results] == ["ok"]


def test_a_function_of_observations_is_not_given_those_of_another_layout():
    with pytest.raises(Error, match="other features than the first"):
        GAME.balance(policy=lambda _, masks: masks.argmax(1), compare="battle.clock=speed")


LONG_CALLS = [
    "tally(battles=10**12, threads=1)",
    "tally(battles=10**12, threads=3)",
    "balance(policy='search')",
    "tally(battles=10**6, policy=lambda _, masks: masks.argmax(1), enemy_policy='search')",
    "odds(policy='perfect', enemy_policy='perfect', budget=10**9, team_size=2)",
    "tune(vary='mokepon.*.hp', battles=10**9)",
]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a child")
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_which_has_let_go_of_the_gil(call):
    # The timer's thread can only speak once the call has released the GIL.
    script = f"""
import signal, threading, mokepon
signal.signal(signal.SIGINT, signal.default_int_handler)
game = mokepon.Game()
threading.Timer(0.3, lambda: print("running", flush=True)).start()
game.{call}
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        watchdog = threading.Timer(120, child.kill)
        watchdog.start()
        assert child.stdout.readline() == "running\n"
        child.send_signal(signal.SIGINT)
        last_line = child.stderr.read().splitlines()[-1:]
        watchdog.cancel()
    assert last_line == ["KeyboardInterrupt"]


def stub_keywords():
    stub = ast.parse(Path(mokepon.__file__).with_name("_native.pyi").read_text())
    classes = {node.name: node for node in stub.body if isinstance(node, ast.ClassDef)}

    def fields(name):
        own = {line.target.id for line in classes[name].body}
        return own.union(*(fields(base.id) for base in classes[name].bases if base.id in classes))

    for method in classes["Game"].body:
        names = {argument.arg for argument in method.args.kwonlyargs}
        if names and method.name != "__new__":
            rest = method.args.kwarg
            yield method.name, names | (fields(rest.annotation.slice.id) if rest else set())


@pytest.mark.parametrize(("method", "keywords"), list(stub_keywords()))
def test_the_stubs_have_the_keywords_that_the_module_takes(method, keywords):
    with pytest.raises(TypeError) as raised:
        getattr(GAME, method)(*([""] if method == "replay" else []), zzzzzzzz=1)
    assert set(re.search("choose from (.*)", str(raised.value))[1].split(", ")) == keywords
