"""What the command prints, into a pipe and on a terminal."""

import errno
import json
import os
import pty
import re
import shlex
import subprocess
import termios
import threading
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import oracle
import pytest
from engines import find_program
from support import (
    COMMAND,
    DATA,
    EXAMPLE,
    PATH,
    ROOT,
    SAMPLE,
    SQUARE,
    capture_stdout,
    run_cli,
    run_process,
)

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
GRID = "\n".join(SQUARE) + "\n"
# A bar hides the cursor and redraws one line. Then it shows the cursor, and erases
# that line.
BAR = re.compile(r"\A\x1b\[\?25l.*\n\x1b\[\?25h\r\x1b\[1A\x1b\[2K")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "Part 1: 17\nPart 2: the dots are not letters\n" + GRID),
        (["--part=1"], "17\n"),
        (["--part=2"], GRID),
        (["--grid"], GRID),
    ],
)
def test_solve_prints_the_example_answers(options, expected):
    assert capture_stdout("solve", EXAMPLE, *options) == expected


def test_solve_prints_json():
    expected = {"part1": 17, "part2": None, "dots": 16, "grid": SQUARE}
    assert json.loads(capture_stdout("solve", EXAMPLE, "--json")) == expected | {
        "message": None
    }
    partly = json.loads(
        capture_stdout("solve", DATA / "edges/one-stray-dot.txt", "--json")
    )
    assert (partly["part2"], partly["message"]) == (None, "?BC")


def test_solve_prints_the_letters():
    assert capture_stdout("solve", SAMPLE, "--part=2") == "PAPERSQL\n"
    partly = capture_stdout("solve", DATA / "edges/one-stray-dot.txt")
    assert "Part 2: ?BC (not all the dots are letters)\n" in partly


def test_solve_writes_warnings_and_echo_to_stderr():
    result = run_cli(
        "solve", DATA / "edges/dot-on-the-crease.txt", "--part=1", "--echo"
    )
    assert result.stdout == "3\n"
    assert "UPDATE paper" in result.stderr
    assert "warning: fold 1 (x=2) runs through a dot" in result.stderr


def test_solve_reports_an_invalid_line():
    result = run_cli("solve", "-", input="1,2\n1 [/x] 5\n")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("error: standard input, line 2: '1 [/x] 5'\n  Exp")


@pytest.mark.parametrize(
    "options",
    [
        "--part=3",
        "--part=1 --grid",
        "--grid --json",
        "--force",
        "--db=-",
        "--db=x --strategy=fused",
        "--strategy=quick",
        "--threads=0",
        "--memory-limit=lots",
    ],
)
def test_solve_exits_with_2_on_a_usage_error(options, tmp_path):
    result = run_cli("solve", EXAMPLE, *options.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("", "COMMAND [ARGS]..."),
        ("solve", "INPUT"),
        ("check", "INPUT MINE [LETTERS]"),
        ("show", "FILE"),
        ("trace", "FILE X,Y"),
        ("export", "[INPUT]"),
        ("generate", "TEXT"),
    ],
)
def test_help_describes_the_arguments(name, arguments):
    usage, _, text = capture_stdout(*name.split(), "-h").partition("\n")
    assert usage.endswith(f"[OPTIONS] {arguments}")
    assert not name or all(word in text for word in re.findall("[A-Z,]+", arguments))
    assert not re.search(r"<\w+>|[{}]", text)
    assert "Examples:\n" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    "name", ["", "solve", "check", "show", "trace", "export", "generate"]
)
def test_help_examples_succeed(name, tmp_path):
    (tmp_path / "input.txt").write_text(puzzle := SAMPLE.read_text())
    (tmp_path / "folds.txt").write_text(puzzle.partition("\n\n")[2])
    papers = oracle.compute_steps(*oracle.parse_puzzle(puzzle))
    (tmp_path / "my-dots.txt").write_text(str(papers[2]))
    (tmp_path / "day13.py").write_text(f"print({len(papers[1])})")
    if name in ("show", "trace"):
        capture_stdout("solve", "input.txt", "--db=paper.duckdb", cwd=tmp_path)
    lines = capture_stdout(*name.split(), "-h").partition("Examples:\n")[2].splitlines()
    assert len(lines) > 1
    for line in lines:
        if re.search("[|<]", line):
            if "| sqlite3" in line:
                find_program("sqlite3")
            argv = ["bash", "-o", "pipefail", "-c", line]
            result = run_process(argv, cwd=tmp_path, env=os.environ | {"PATH": PATH})
        else:
            program_name, *args = shlex.split(line)
            assert program_name == "origami-sql"
            result = run_cli(*args, cwd=tmp_path)
        assert (result.returncode, result.stderr) == (3 * ("712" in line), ""), line


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["input.txt"], "type: origami-sql solve input.txt"),
        (["my day", "--part=2"], "type: origami-sql solve 'my day' --part=2"),
        (["input"], "type: origami-sql solve input"),
        (["solve"], "for standard input: origami-sql solve -"),
        (["check", "input"], "for standard input: origami-sql check input -"),
        (["slove"], "Add -h for help."),
        (["trace", "input"], "Add -h for help."),
    ],
)
def test_usage_error_suggests_the_command(args, advice, tmp_path):
    (tmp_path / "input").touch()
    result = run_cli(*args, cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.endswith(f"{advice}\n")


def test_version_prints_the_release():
    assert capture_stdout("--version") == f"origami-sql {PROJECT['version']}\n"


def test_closed_pipe_prints_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    argv = [*COMMAND, "generate", "PIPE", "--dots=100000"]
    with subprocess.Popen(argv, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_closed_pipe_on_windows_prints_no_error(monkeypatch):
    def raise_einval(*_):
        monkeypatch.setattr("sys.platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("origami_sql.cli.commands._print_solution", raise_einval)
    result = run_cli("solve", EXAMPLE)
    assert (result.returncode, result.stderr) == (1, "")


def test_invalid_choice_message_omits_the_pydantic_prefix():
    result = run_cli("export", EXAMPLE, "--dialect=postgresql")
    assert "'--dialect': 'postgresql' is not one of" in result.stderr


def test_solve_succeeds_with_stdout_closed():
    result = run_cli("solve", EXAMPLE, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (0, "")


def capture_terminal(*args, feed="", after="", columns=80, **variables):
    """Standard input gets comments until the terminal shows `after`, then `feed`."""
    controller, terminal_fd = pty.openpty()
    termios.tcsetwinsize(terminal_fd, (24, columns))
    env = {**os.environ, "LC_ALL": "C.UTF-8", "TERM": "xterm", **variables}
    env = {name: env[name] for name in env.keys() - {"COLUMNS", "LINES"}}
    streams = {"stdin": subprocess.PIPE, "stdout": terminal_fd, "stderr": terminal_fd}
    shown = b""

    # In a thread, so that a full terminal cannot block the input.
    def feed_stdin(pipe):
        with pipe:
            for _ in range(600):
                if after.encode() in shown:
                    break
                pipe.write(b"#" * 100_000 + b"\n")
                time.sleep(0.1)
            pipe.write(feed.encode())

    with subprocess.Popen([*COMMAND, *args], env=env, **streams) as process:
        os.close(terminal_fd)
        threading.Thread(target=feed_stdin, args=[process.stdin], daemon=True).start()
        with suppress(OSError):  # How Linux says that the terminal has closed.
            while data := os.read(controller, 4096):
                shown += data
    os.close(controller)
    return shown.decode().replace("\r\n", "\n")


def read_screen(*args, **options):
    """What stays on the screen. On a slow machine, any run may first draw a bar."""
    return BAR.sub("", capture_terminal(*args, **options))


@pytest.mark.parametrize(
    ("terminal", "row"),
    [
        ({}, "██      ██"),
        ({"columns": 9}, "█   █"),
        ({"PYTHONIOENCODING": "ascii"}, "#...#"),
        ({"LC_ALL": "C"}, "#...#"),
    ],
)
def test_grid_uses_blocks_if_the_terminal_can_encode_them(terminal, row):
    assert read_screen("solve", EXAMPLE, "--grid", **terminal).split("\n")[1] == row


@pytest.mark.parametrize(
    "args", ["solve", "solve a --part=x", "export", "export a --dialect=x", "fold"]
)
def test_usage_errors_fit_the_terminal(args):
    lines = read_screen(*args.split()).splitlines()
    assert lines[0].startswith("error: ")
    assert max(map(len, lines)) <= 80


def test_progress_bar_is_erased():
    puzzle = oracle.format_puzzle([(1, 1)] * 100_000, [("x", 5)])
    shown = capture_terminal("solve", "-", "--part=1", feed=puzzle, after="reading")
    bar, _, rest = shown.rpartition("\x1b[2K")
    assert "reading" in bar
    assert rest == "1\n"


def test_progress_bar_leaves_the_screen_unchanged():
    def compare_screens(command):
        args, feed = command.split(), EXAMPLE.read_text()
        sent = capture_terminal(*args, feed=feed, after="reading")
        assert re.search("reading .*━", BAR.match(sent)[0]), command
        assert BAR.sub("", sent) == read_screen(*args, feed=feed), command

    commands = [
        "solve - --part=1",
        "show - --step=0",
        "export - --query --dialect=sqlite",
    ]
    with ThreadPoolExecutor() as pool:  # They wait for their bars together.
        list(pool.map(compare_screens, commands))


def test_solve_imports_neither_rich_nor_a_module_of_another_command():
    env = {**os.environ, "PYTHONVERBOSE": "1"}
    log = run_cli("solve", EXAMPLE, env=env).stderr
    imported = re.findall(r"(?m)^import '(.*?)'", log)
    assert {"duckdb", "origami_sql.actions.solve"} < set(imported)
    unrelated = r"rich|origami_sql\.(checker|export|actions\.(?!solve))"
    assert [name for name in imported if re.match(unrelated, name)] == []


def test_completion_offers_a_command():
    env = {**os.environ, "_ORIGAMI_SQL_COMPLETE": "complete_bash", "COMP_CWORD": "1"}
    assert capture_stdout(env=env | {"COMP_WORDS": "origami-sql so"}) == "solve\n"


@pytest.mark.parametrize(
    ("step", "crease", "caption"),
    [
        (0, "│", "Scale: a character is 22 x 45 cells. Next crease: x=655."),
        (1, "─", "Scale: a character is 22 x 45 cells. Next crease: y=447."),
        (11, "─", "Scale: exact. Next crease: y=6."),
    ],
    ids=["0", "1", "11"],
)
def test_show_fits_a_step_to_an_80_by_24_terminal(step, crease, caption):
    *drawing, title, last = read_screen("show", SAMPLE, f"--step={step}").splitlines()
    paper = oracle.compute_steps(*oracle.parse_puzzle(SAMPLE.read_text()))[step]
    assert len(drawing) + 3 <= 24
    assert max(map(len, [*drawing, title, last])) <= 80
    assert title.startswith(f"Step {step}: {len(paper)} dots")
    assert last == caption
    across, down = (1, 1) if step == 11 else (22, 45)
    dots = oracle.parse_picture(re.sub("[░▒▓█]", "#", line) for line in drawing)
    assert dots == {(x // across, y // down) for x, y in paper}
    marked = oracle.parse_picture(line.replace(crease, "#") for line in drawing)
    assert {dot[crease == "─"] for dot in marked} == {{0: 29, 1: 9, 11: 6}[step]}


def test_show_draws_exactly_into_a_pipe():
    dots, _ = oracle.parse_puzzle(SAMPLE.read_text())
    assert oracle.parse_picture(
        capture_stdout("show", SAMPLE, "--step=0").split()
    ) == set(dots)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
@pytest.mark.parametrize(
    ("args", "status", "quoted"),
    [
        (["check", SAMPLE, "-"], 0, "Part 1: 784"),
        (["solve", "⭐.txt"], 1, ".txt: no such file"),
        (["generate", "⭐"], 2, "TEXT takes A to Z"),
    ],
    ids=["check", "solve", "generate"],
)
def test_commands_write_to_a_pipe_in_any_encoding(encoding, args, status, quoted):
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    result = run_cli(*args, input="⭐ Part 1: 784", env=env)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)
    assert quoted in result.stdout + result.stderr


def test_completion_after_the_version_flag_offers_only_commands():
    env = {**os.environ, "_ORIGAMI_SQL_COMPLETE": "complete_bash", "COMP_CWORD": "2"}
    offered = capture_stdout(env=env | {"COMP_WORDS": "origami-sql --version s"})
    assert offered.split() == ["solve", "show"]
