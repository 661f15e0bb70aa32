"""No command that writes a file loses one."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.commands import ENVIRONMENT, UPCARD
from tests.conversion import converted, upcard
from tests.tables import crowns

GAME = crowns("Ann goes out\nBen shows K K 4")
WRITERS = {
    "json": "convert game.rummy --to json -o",
    "jsonl": "convert game.rummy --to jsonl -o",
    "rummy": "convert game.rummy --to rummy -o",
    "csv": "convert game.rummy --to csv -o",
    "replay": "replay game.rummy --html",
    "stats": "stats game.rummy --html",
    "rules": "rules five-crowns --html",
}
SAME_KIND = [{"json", "jsonl"}, {"rummy"}, {"csv"}, {"replay", "stats", "rules"}]
RECORDS = {
    "sheet.csv": b"Round,Ann,Ben\n1,0,12\n2,7,0\n",
    "note.txt": b"Five Crowns\nAnn 0 7\nBen 12 0\n",
    "note-with-a-header.txt": b"game: five crowns\nplayers: Ann, Ben\nAnn 0 5 7\nBen 3 0 0\n",
    "workbook.xlsx": (Path(__file__).parents[1] / "frozen/inputs/workbook.xlsx").read_bytes(),
    "settings.json": b'{"game": "five-crowns", "volume": 3}',
    "report.json": b'{"file":"a","line":1,"game":"shanghai","players":["Ann"],"verdict":"legal"}',
    "requests.jsonl": b'{"do": "start", "game": "five-crowns", "players": ["Ann", "Ben"]}\n',
    "ours.html": b"<!doctype html>\n<title>Our family</title>\n",
    "house.rummy": b"rule deal: 4\n",
}

every_writer = pytest.mark.parametrize("writer", WRITERS)
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, signals or limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.rummy").write_text(GAME + "".join(f"round {n}\nscores: Ann 0, Ben 20\n" for n in range(2, 12)))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def write(writer, name, *more):
    return upcard(*WRITERS[writer].split(), name, *more)


def refusal(writer, name, *more):
    before = files()
    status, out, err = write(writer, name, *more)
    assert (status, out, err.count("\n"), files()) == (2, "", 1, before)
    assert name in err
    return err


@every_writer
def test_a_record_of_another_kind_is_kept_unless_forced(writer):
    for name, content in RECORDS.items():
        Path(name).write_bytes(content)
        assert "--force" in refusal(writer, name)
    assert write(writer, "sheet.csv", "--force").status == 0
    assert Path("sheet.csv").read_bytes() != RECORDS["sheet.csv"]


@pytest.mark.parametrize("writer", [writer for writer in WRITERS if writer != "rummy"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_is_known_whatever_its_name(writer, encoding):
    for name in "sunday.txt", "sunday.json", "sunday.html", "sunday":
        Path(name).write_text("# " + "long " * 1000 + "\n" + GAME, encoding)
        assert "it holds a log" in refusal(writer, name)


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_hides_neither_a_log_nor_an_input(link):
    Path("sunday.rummy").write_text(GAME)
    link("sunday.rummy", "page.html")
    link("game.rummy", "copy.rummy")
    assert "it holds a log" in refusal("replay", "page.html")
    assert "also being read" in refusal("rummy", "copy.rummy", "--force")


@every_writer
def test_earlier_output_is_replaced_only_by_its_own_kind(writer):
    (same,) = [kind for kind in SAME_KIND if writer in kind]
    assert write(writer, "earlier").status == 0
    earlier = Path("earlier").read_bytes()
    for other in WRITERS:
        Path("earlier").write_bytes(earlier)
        assert write(other, "earlier").status == (0 if other in same else 2), other


@every_writer
def test_an_empty_file_is_replaced(writer):
    Path("new").touch()
    assert (write(writer, "new").status, Path("new").stat().st_size > 100) == (0, True)


def test_a_table_of_events_may_lie_in_the_folder_that_it_is_made_from():
    assert [upcard("convert", ".", "-o", "events.csv").status for _ in range(2)] == [0, 0]


@every_writer
def test_force_replaces_no_read_only_file(writer):
    write(writer, "kept")
    Path("kept").chmod(0o444)
    assert "read-only" in refusal(writer, "kept", "--force")


@every_writer
def test_force_replaces_no_input(writer):
    Path("ours").write_text("rule deal: 3\n")
    assert "also being read" in refusal(writer, "ours", "--rules", "ours", "--force")
    assert writer == "rules" or "also being read" in refusal(writer, "./game.rummy", "--force")


@pytest.mark.parametrize(
    ("call", "text"),
    [("convert - --to rummy -o", GAME), ("rules five-crowns --rules - --html", "rule deal: 3\n")],
)
def test_force_does_not_replace_standard_input(call, text):
    Path("given").write_text(text)
    with Path("given").open("rb") as given:
        done = run(*call.split(), "given", "--force", stdin=given)
    assert (done.returncode, "also being read" in done.stderr, Path("given").read_text()) == (2, True, text)


@every_writer
def test_a_dash_is_standard_output(writer):
    status, out, _ = write(writer, "-")
    assert (status, list(files())) == (0, ["game.rummy"])
    write(writer, "file")
    assert out == Path("file").read_text("utf-8")


@pytest.mark.parametrize(
    "call", ["web --out -", "record -", "play --file -", "stats . --html - --format json"]
)
def test_what_cannot_go_to_standard_output_makes_no_file_called_dash(call):
    assert (upcard(*call.split()).status, list(files())) == (2, ["game.rummy"])


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("no/page", "there is no folder no")])
@pytest.mark.parametrize("writer", ["json", "stats"])
def test_a_place_that_cannot_hold_a_file_is_refused_before_the_work(writer, name, cause):
    assert cause in refusal(writer, name)


@pytest.mark.parametrize("call", ["fmt", "record", "play --name Ann --file"])
def test_a_read_only_log_is_not_changed(call):
    log = Path("sunday.rummy")
    log.write_text(GAME.lower())
    log.chmod(0o444)
    status, _, err = upcard(*call.split(), log, stdin="0\n5\n")
    assert (status, "read-only" in err, log.read_text()) == (2, True, GAME.lower())


def run(*arguments, largest_file=None, memory=None, **more):
    def set_limits():
        import resource

        for limit, most in (resource.RLIMIT_FSIZE, largest_file), (resource.RLIMIT_AS, memory):
            if most:
                resource.setrlimit(limit, (most, most))

    done = subprocess.run(
        [UPCARD, *arguments],
        env=ENVIRONMENT | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=set_limits if largest_file or memory else None,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **more,
    )
    assert "Traceback" not in done.stderr
    return done


@posix
def test_an_entry_that_does_not_fit_on_the_disk_leaves_no_part_of_itself():
    Path("sunday.rummy").write_text(text := crowns("", round=11).rstrip() + "\n")
    room = len(text + "scores: Ann 0, Ben 12")
    done = run("record", "sunday.rummy", input="scores: Ann 0, Ben 125\n", largest_file=room)
    assert (done.returncode, Path("sunday.rummy").read_text()) == (2, text)
    assert "sunday.rummy: file too large; the last entry is not saved" in done.stderr


@posix
def test_output_that_does_not_fit_on_the_disk_leaves_the_earlier_file():
    Path("all.json").write_text(converted(GAME, "json"))
    before = files()
    done = run("convert", "game.rummy", "-o", "all.json", largest_file=500)
    assert (done.returncode, done.stderr.lower(), files()) == (
        2,
        "upcard: all.json: file too large\n",
        before,
    )


@posix
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_the_earlier_file_and_no_other(stop):
    Path("all.json").write_text(converted(GAME, "json"))
    before, deadline = files(), time.monotonic() + 300
    with subprocess.Popen([UPCARD, "convert", "-", "-o", "all.json"], stdin=subprocess.PIPE) as converting:
        while files().keys() == before.keys() and time.monotonic() < deadline:
            time.sleep(0.01)
        if signal.getsignal(number := getattr(signal, stop)) is signal.SIG_IGN:
            pytest.skip(f"the tests are run with {stop} ignored")
        converting.send_signal(number)
        assert converting.wait(300) == 128 + number
    assert files() == before


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("call", ["fmt", "check game.rummy --rules"])
def test_a_line_that_is_larger_than_the_memory_is_refused(call):
    with Path("long.rummy").open("w") as file:
        file.write("rule deal: 3  # " + "x" * 100_000)
        file.truncate(size := 200_000_000)
    done = run(*call.split(), "long.rummy", memory=size)
    assert (done.returncode, Path("long.rummy").stat().st_size) == (2, size)
    assert "long.rummy:1" in done.stderr and "error[too-large]" in done.stderr


@pytest.mark.parametrize("word", ["NaN", "Infinity", "-Infinity"])
def test_nan_is_no_json(word):
    game = converted(GAME, "jsonl")
    bad = game.replace('"tags": []', f'"tags": {{"name": "NaN", "luck": {word}}}')
    status, out, _ = upcard("check", "-", "--format", "jsonl", stdin=game + bad + game)
    first, second, third = map(json.loads, out.splitlines())
    (error,) = second["diagnostics"]
    assert (status, first["verdict"], third["verdict"]) == (2, "consistent", "consistent")
    assert (error["line"], error["column"]) == (2, bad.rindex(word.lstrip("-")) + 1)
    assert "JSON has no `NaN`" in error["message"]
