"""The manual's example of a port, run on DataFusion as it is printed."""

import re

import oracle
import pytest
from support import DATA, EDGES, ROOT, SAMPLE, import_optional

[PORT] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "sql/README.md").read_text())


@pytest.fixture
def port_runner(monkeypatch, capsys):
    import_optional("datafusion")
    monkeypatch.chdir(ROOT)

    def run_port(code):
        exec(code, {})
        return capsys.readouterr().out.splitlines()

    return run_port


def test_datafusion_port_solves_the_sample(port_runner):
    grid = oracle.solve_puzzle(*oracle.parse_puzzle(SAMPLE.read_text()))["grid"]
    assert port_runner(PORT) == ["784", "PAPERSQL", *grid]


@pytest.mark.parametrize("name", EDGES)
def test_datafusion_port_solves_the_edge_cases(port_runner, name):
    answer = oracle.solve_puzzle(
        *oracle.parse_puzzle((DATA / "edges" / name).read_text())
    )
    count, message, *grid = port_runner(PORT.replace("sample.txt", f"edges/{name}"))
    assert (int(count), [*filter(None, grid)]) == (
        answer["part1"],
        answer["grid"] or [],
    )
    assert message == answer["part2"] or not answer["part2"]
