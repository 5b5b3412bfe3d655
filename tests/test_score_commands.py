"""`score` and `season`, on files as people and spreadsheets write them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import gridprix
from gridprix.cli import main
from gridprix.scoring import sheet

HEAD = "player,seconds,puzzle,answer\n"
PLAIN = HEAD + 'a,3200,1,"012,345"\na,3210,2,AB\na,3222,claim,\nBea,60,1,9\nBea,70,2,ab\n'


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzles = [
        {"number": 1, "points": 50, "answer": ["012", "345"]},
        {"number": 2, "points": 670, "answer": ["AB"]},
    ]
    Path("answers.json").write_text(json.dumps({"puzzles": puzzles}))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def scored(text, *options, rulings=None):
    Path("s.csv").write_bytes(text.encode())
    if rulings:
        Path("r.toml").write_text(f"[[rulings]]\n{rulings}")
    return run("score", ".", "s.csv", *options, *(["--rulings", "r.toml"] if rulings else []))


def totals(result):
    assert result.exit_code == 0, result.stderr
    return {line["player"]: line["total"] for line in map(json.loads, result.stdout.splitlines())}


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_both_forms_of_output():
    assert scored(PLAIN).stdout.splitlines() == [
        "rank  player  points  bonus   total  normalised",
        "   1  a        720.0  363.0  1083.0      100.00",
        "   2  Bea      670.0    0.0   670.0       61.87",
    ]
    second = json.loads(scored(PLAIN, "--json").stdout.splitlines()[1])
    assert list(second) == ["rank", "player", "points", "bonus", "total", "normalised"]
    assert list(second.values()) == [2, "Bea", 670, 0, 670, 61.87]
    assert gridprix.score(".", "s.csv")[0].total == 1083


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace(",", "\t"),
        "sep=;\n" + PLAIN.replace(",", ";").replace("3222", "3222,5"),
        "Round 1; club, final\n\n"
        + PLAIN.upper().replace("\nA", "\n,,,\n a ").replace("BEA", "Bea"),
        PLAIN.replace('"', ""),
        PLAIN.replace('"', "").replace("answer", "answer,"),
        PLAIN.replace("3222", "0:53:42"),
        PLAIN.replace("3222", "3.222E+03"),
        PLAIN.replace("3222,claim,", "53:42,Claim"),
        PLAIN.replace('"012', "\"'012"),
        "Answer,Note,Puzzle,Player,Seconds\n012 345,x,1,a,3200\nAB,,2,a,3210\n,,claim,a,3222\n"
        "AB,,2,Bea,70\n",
    ],
)
def test_csv_variants(text):
    assert totals(scored(text, "--json")) == {"a": 1083, "Bea": 670}


def test_the_sites_export():
    text = "player,seconds,puzzle,answer,extra_seconds\n'=a,5450,2,'AB,60\n't B,5450,2,'AB,\n"
    assert totals(scored(text, "--json")) == {"=a": 670, "'t B": 0}


def test_one_name_typed_two_ways():
    text = HEAD + "Zo\xeb A,1,2,AB\nZoe\u0308\xa0 A,5400,1,012345\n"
    assert totals(scored(text, "--json")) == {"Zo\xeb A": 720}


def test_names_stay_text():
    assert "a\\x1b[2J" in scored(HEAD + "a\x1b[2J,1,2,AB\n").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "s.csv: there is no header"),
        ("player,time,puzzle,answer\n", "row 1: the header lacks seconds"),
        ("player,seconds,puzzle,answer,Answer\n", "answer is given twice"),
        *(
            (f"{HEAD}\na,{time},1,x\n", "s.csv, row 3, column seconds")
            for time in ("", "soon", "-1", "nan", "1:75", "1:75:00", "1:100", "53:42:00")
        ),
        (HEAD.replace(",", ";") + "a;3.200;1;x\n", "could mark thousands"),
        (HEAD + " ,1,1,x\n", "row 2, column player"),
        (HEAD + "a,1,3,x\n", "row 2, column puzzle: unknown puzzle '3'"),
        (HEAD + "a,1,0,x\n", "unknown puzzle '0'"),
        (HEAD + "a,1,1,1.23E+17\n", "format the column as text"),
        (HEAD + 'a,1,1,"012\na,2,2,AB\n', "row 2: a quotation mark"),
        ("player,seconds,puzzle,answer,note\na,1,1,012,345,\n", "row 2: there are more cells"),
        ("extra_seconds," + HEAD + "5,a,1,1,x\n6,a,2,1,x\n", "row 3, column extra_seconds"),
    ],
)
def test_bad_csv(text, message):
    assert message in refusal(scored(text))


def test_the_size_limit(monkeypatch):
    monkeypatch.setattr(sheet, "MAX_SHEET", len(PLAIN) - 1)
    assert "limit" in refusal(scored(PLAIN))


def test_a_folder_that_is_no_round():
    assert "not a built round" in refusal(run("score", "nowhere", "s.csv"))


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ('kind = "accept"\npuzzle = 1\nanswer = "9"', (1083, 1558.3)),
        ('accept = 1\nanswer = ["9"]', (1083, 1558.3)),
        ("void = 1", (1033, 1508.3)),
        ('kind = "award"\npoints = 2.5', (1085.5, 672.5)),
        ('kind = "award"\nplayer = "Bea"\npoints = -10', (1083, 660)),
        ('kind = "bonus"\nplayer = "a"\npoints = 0', (720, 670)),
    ],
)
def test_rulings(ruling, expected):
    found = totals(scored(PLAIN, "--json", rulings=f'{ruling}\nreason = "why"'))
    assert (found["a"], found["Bea"]) == expected


@pytest.mark.parametrize(
    ("ruling", "message"),
    [
        ("", "'kind' is missing"),
        ("void = 7", "unknown puzzle 7; the round has 1 and 2"),
        ("accept = 1", "'answer' is missing"),
        ('accept = 1\nanswer = " "', "the answer is empty"),
        ("accept = 1\nvoid = 2", "given again"),
        ('void = 1\nplayer = "a"', "line 3, rulings[1].player: 'void' takes no player"),
        ('kind = "award"\npoints = nan', "rulings[1].points"),
        ('kind = "bonus"\nplayer = "bee"\npoints = 1', "did you mean 'Bea'?"),
    ],
)
def test_bad_rulings(ruling, message):
    assert message in refusal(scored(PLAIN, rulings=f'{ruling}\nreason = "why"'))


@pytest.mark.parametrize("reason", ["", 'reason = " "'])
def test_a_ruling_needs_a_reason(reason):
    assert "reason" in refusal(scored(PLAIN, rulings=f"void = 1\n{reason}"))


def test_season():
    Path("1").write_text(scored(PLAIN, "--json").stdout)
    Path("2").write_text(scored(HEAD + "Bea,1,2,AB\n", "--json").stdout)
    assert run("season", "1", "2").stdout.splitlines() == [
        "rank  player  rounds   total",
        "   1  Bea          2  1340.0",
        "   2  a            1  1083.0",
    ]
    assert totals(run("season", "1", "2", "--normalised", "--json")) == {"Bea": 161.87, "a": 100}
    first = json.loads(run("season", "1", "2", "--best", "1", "--json").stdout.splitlines()[0])
    assert first == {"rank": 1, "player": "a", "rounds": 1, "total": 1083}
    assert gridprix.season(["2"]) == [(1, "Bea", 1, 670)]


def test_season_takes_only_results():
    lines = scored(PLAIN, "--json").stdout
    Path("good").write_text(lines)
    for text, message in [
        (scored(PLAIN).stdout, "line 1: this is not a line of JSON"),
        (run("season", "good", "--json").stdout, "a season's table"),
        (lines * 2, "line 3: 'a' is here twice"),
        ('{"player": "a"}', "total"),
        ('"rank","player"\n1,"a"', "line 1: this is not a line of JSON"),
        ("", "empty"),
    ]:
        Path("bad").write_text(text)
        assert message in refusal(run("season", "good", "bad"))
    assert "--best" in refusal(run("season", "good", "--best", "0"))
