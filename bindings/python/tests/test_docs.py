import doctest
import re
import runpy
import subprocess
import sys

import pytest
from conftest import ROOT

EXAMPLES = ROOT / "bindings/python/examples"


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return "\n".join(found)


def test_the_manuals_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(blocks("docs/python.md", "pycon"), {}, "", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", ["README.md", "bindings/python/README.md"])
def test_the_readmes_lines(page, capsys):
    exec(blocks(page, "python"), {})  # noqa: S102
    assert capsys.readouterr().out


def test_the_balance_table_and_its_plot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["balance_table.py", "powers"])
    runpy.run_path(str(EXAMPLES / "balance_table.py"), run_name="__main__")
    assert "greedy" in capsys.readouterr().out
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")


def test_a_dask_cluster_gives_the_totals_of_one_process(tmp_path):
    line = [sys.executable, EXAMPLES / "dask_tally.py", "100001"]
    run = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True)
    cluster, alone = (line.split(":", 1)[1].strip() for line in run.stdout.splitlines())
    assert cluster == alone and "100001" in alone
