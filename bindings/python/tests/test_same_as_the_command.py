import json
import pickle
import random

import pytest
from conftest import SHORT, command, command_json
from mokepon import DataWarning, Error, Game

FAULTY = {"skill.bite.does": "damage 50%"}


@pytest.mark.parametrize("seed", [0, 42, 2**64 - 1])
def test_a_seed_gives_the_same_log_and_json(pack, seed):
    flags = {"seed": seed, "battle": 3, "enemy_policy": "greedy"}
    battle = Game(pack).simulate(**flags)
    assert battle.log == command("simulate", data=pack, **flags)
    assert [battle.report()] == command_json("simulate", data=pack, **flags)
    explained = Game(pack).simulate(explain=True, **flags)
    assert explained.log == command("simulate", data=pack, explain=True, **flags)


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_totals(pack, policy):
    flags = {"seed": 7, "battles": 2000, "policy": policy}
    assert [Game(pack).tally(**flags)] == command_json("simulate", data=pack, **flags)


@pytest.mark.parametrize("policy", ["random", "best"])
def test_the_parts_of_a_tally_add_up_to_it(policy):
    flags = {"seed": 5, "policy": policy, "player": "Owlet", "enemy": "Impike"}
    game = Game(set=SHORT)
    whole = game.tally(battles=300, **flags)
    parts = [game.tally(battles=part, **flags) for part in (range(100), range(100, 300))]
    for field in "battles", "wins", "losses", "turns":
        assert sum(part[field] for part in parts) == whole[field]


def test_verdicts(pack):
    game = Game(pack)
    text = "".join(game.simulate(seed=seed).log for seed in range(3))
    verdicts = game.replay(text, explain=True)
    assert verdicts == command_json("replay", "-", data=pack, explain=True, stdin=text.encode())
    assert [verdict["verdict"] for verdict in verdicts] == ["ok"] * 3


def test_a_log_is_read_from_a_path_or_from_bytes_in_any_encoding(tmp_path):
    text = Game(set=FAULTY).simulate(seed=1, player="Owlet", script="Bite", policy="random").log
    (path := tmp_path / "theirs.log").write_text(text, encoding="utf-16")
    assert Game().replay(path) == command_json("replay", path)
    assert Game().replay(path.read_bytes()) == Game().replay(text)


@pytest.mark.parametrize("method", ["replay", "diagnose"])
def test_a_guessed_encoding_is_told_of(method):
    log = ("Résumé du défi\n" + Game().simulate(seed=1).log).encode("windows-1252")
    with pytest.warns(DataWarning, match="- is not UTF-8, so it was read as windows-1252"):
        getattr(Game(), method)(log)


def test_diagnosis(pack):
    theirs = Game(pack, set=FAULTY if pack == "classic" else None)
    text = "".join(theirs.simulate(seed=seed).log for seed in range(3))
    expected = command_json("diagnose", "-", data=pack, stdin=text.encode())
    assert [Game(pack).diagnose([text])] == expected


def test_diagnosis_of_a_folder(tmp_path):
    (tmp_path / "logs/week 2").mkdir(parents=True)
    (tmp_path / "logs/.git").mkdir()
    names = "logs/a.log", "logs/week 2/b.txt", "logs/.git/c.log", "logs/Main.java", "d.log"
    for seed, name in enumerate(names):
        (tmp_path / name).write_text(Game(set=FAULTY).simulate(seed=seed).log, encoding="utf-8")
    (tmp_path / "logs/core").write_bytes(bytes(33 << 20))
    paths = [tmp_path / "logs", tmp_path / "d.log"]
    diagnosis = Game().diagnose(paths)
    assert [diagnosis] == command_json("diagnose", *paths)
    assert diagnosis["battles"] == 3
    assert Game().diagnose({"Ada": paths[0]})["program"] == "Ada"
    (tmp_path / "empty").mkdir()
    with pytest.raises(Error, match="empty: this folder holds no logs"):
        Game().diagnose(tmp_path / "empty")


def test_odds(pack):
    flags = {"seed": 1, "battles": 500, "budget": 2000}
    assert [Game(pack).odds(**flags)] == command_json("odds", data=pack, **flags)


def test_exact_odds():
    flags = {"player": "Monk", "enemy": "Blademaster"}
    odds = Game("duel").odds(**flags)
    assert odds["method"] == "exact"
    assert [odds] == command_json("odds", data="duel", **flags)


def test_balance(pack):
    flags = {"seed": 1, "battles": 5, "max_turns": 200, "policy": "random,greedy"}
    assert [Game(pack).balance(**flags)] == command_json("balance", data=pack, **flags)


@pytest.mark.parametrize(
    "change", [{"compare": ["refresh", "skill.bite.cost=1"]}, {"sweep": "skill.bite.cost=1..2"}]
)
def test_balance_of_a_change(change):
    flags = {"seed": 1, "battles": 20, "player": "Owlet", "policy": "greedy", **change}
    layers = {"patch": ["owner-turns"], "set": ["mokepon.owlet.hp=150"]}
    assert [Game(**layers).balance(**flags)] == command_json("balance", **layers, **flags)


def test_tune():
    flags = {"seed": 1, "vary": "mokepon.*.hp", "within": 10, "battles": 100, "policy": "random"}
    assert [Game("powers").tune(**flags)] == command_json("tune", data="powers", **flags)


def test_list_and_check(pack):
    assert [Game(pack).list()] == command_json("list", data=pack)
    assert [Game(pack).list("skills")] == command_json("list", "skills", data=pack)
    assert [Game(pack).check()] == command_json("check", data=pack)


def test_a_record_is_the_commands_own(pack, tmp_path):
    command("simulate", data=pack, seed=9, record=tmp_path / "game.json")
    record = Game(pack).simulate(seed=9).record()
    assert json.loads(record) == json.loads((tmp_path / "game.json").read_text())
    assert Game().replay(record) == command_json("replay", "-", stdin=record.encode())


def test_an_adventure():
    adventure, moves = Game().adventure(seed=4, player="Impike"), []
    dice = random.Random(1)
    while adventure.result is None and len(moves) < 500:
        moves.append(dice.choice([move for move in adventure.legal if move != "run"]))
        adventure.act(moves[-1])
    assert "Began a fight" in adventure.log
    script = ",".join(move for move in moves if move != "pass")
    assert adventure.log == command("adventure", seed=4, player="Impike", script=script)


def test_data_is_a_path_its_text_or_a_table(tmp_path):
    (path := tmp_path / "my.game").write_text(command("export", "gear"), encoding="utf-8")
    expected = Game("gear").data
    for data in path, str(path), path.read_text(encoding="utf-8"), path.read_bytes():
        assert Game(data).data == expected
    table = "name,hp\nOwlet,77\n"
    assert Game(patch=table).list() == Game(set={"mokepon.owlet.hp": 77}).list()


def test_strong_is_the_default_and_its_lessons_are_the_commands(tmp_path):
    (path := tmp_path / "kept").write_bytes(lessons := Game("powers").learn(seed=7))
    game = pickle.loads(pickle.dumps(Game("powers", lessons=str(path))))
    assert game.learn() == lessons
    report = game.balance(seed=1, battles=8)["results"][0]
    [theirs] = command_json("balance", data="powers", lessons=path, seed=1, battles=8)
    assert (report["policy"], report["cells"]) == ("strong", theirs["results"][0]["cells"])
    with pytest.raises(Error, match="lessons: it was learnt on other data"):
        Game(lessons=lessons)
