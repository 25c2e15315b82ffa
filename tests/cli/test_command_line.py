"""Wrong command lines, rule files as people save them, and the rules in words."""

import pytest

from helpers import BASES, ROOT, load_rules, run
from upcard import __version__
from upcard.core.errors import Refusal
from upcard.core.names import name_key
from upcard.engine.rulesets import label


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["blackjack", "--players", "A,B,C,D,E"], "seats for 4"),
        (["blackjack", "--rules", "classic", "--players", "A,B"], "seats for 1"),
        (["racko", "--players", "A,B,C", "--opponents", "easy,easy"], "2 to 4 seats"),
        (["blackjack", "--players", "Éa,e\u0301A"], "given twice"),
        (["blackjack", "--players", "IŞIK,\u0131ş\u0131k"], "given twice"),
        (["blackjack", "--players", "İpek", "--players", "ipek"], "given twice"),
        (["blackjack", "--set", "base=casino"], "use --rules"),
        (["blackjack", "--players", "A\x1b[31m"], '"A\\x1b[31m" has a control character'),
        (["blackjack", "--players", "A,,B"], "cannot be empty"),
        (["blackjack", "--players", "x" * 21], "longer than 20"),
        (["blackjack", "--deck", "A 11"], '"11" is not a card'),
        (["racko", "--deck", "1 61"], '"61" is not a card'),
        (["racko", "--deck", "7 07"], "given twice"),
        (["blackjack", "--rules", "casnio"], 'Did you mean "casino"?'),
        (["blackjack", "--rules", "official"], "a rule set of racko"),
        (["blackjack", "--set", "dekcs=2"], 'Did you mean "decks"?'),
        (["blackjack", "--set", "decks"], "KEY=VALUE"),
        (["racko", "--set", "target=100"], "It belongs to official"),
        (["racko", "--set", "cards=21"], "needs 22 cards"),
        (["racko", "--set", "cards=30", "--opponents", "easy,easy"], "needs 32 cards"),
        (["racko", "--opponents", "exprt"], 'Did you mean "expert"?'),
        (["racko", "--classroom", "--players", "Ann"], "takes no --players"),
        (["blackjack", "--record", "no/such/folder/file"], "Cannot write to no/such"),
        (["blackjack", "--rounds", "0"], "--rounds"),
        (["blackjak"], "No such command"),
        (["--plain", "blackjack"], "after the command"),
    ],
)
def test_a_wrong_command_line_gets_its_cause_before_anything_happens(arguments, cause, home):
    done = run(*arguments, status=2)
    assert cause in done.stderr
    assert done.stdout == "" and not home.exists()


def test_version_and_help():
    assert run("--version").stdout == f"upcard {__version__}\n"
    assert "upcard blackjack --players Ann,Bo" in run("--help").stdout
    assert "--players" in run("blackjack", "-h").stdout


def test_rules_lists_every_set_and_explains_a_file():
    assert all(name in run("rules").stdout for name in BASES)
    text = run("rules", ROOT / "examples" / "two-decks.toml", "--set", "tie=dealer").stdout
    for sentence in ("104 cards", "and on a soft 17", "A tie goes to the dealer"):
        assert sentence in text
    assert "reaches 250" in run("rules", ROOT / "examples" / "racko-runs.toml").stdout


def from_file(tmp_path, content, game="blackjack", settings=()):
    path = tmp_path / "house.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_rules(game, str(path), settings)


@pytest.mark.parametrize(
    "content",
    [
        'base = "casino"\ndecks = 2\ndealer = "h17"\nsurrender = true\n',
        '\ufeffbase = "casino"\r\n\r\ndecks = 2\r\ndealer = "h17"\r\nsurrender = true',
        'BASE = "Casino"\nDecks = 2\nDealer = " H17 "\nSURRENDER = True # Late\n',
        "  base='casino'\n\tdecks='2'\ndealer='h17'\nsurrender='yes'\nmax-hands=4\n#"
        + "x" * 65_000,
        'base\xa0= "casino"\rdecks =\xa02\rdealer = "h17"\rsurrender = true\r',
    ],
    ids=["clean", "windows", "capitals", "loose", "pasted"],
)
def test_a_file_gives_the_same_rules_however_it_was_saved(content, tmp_path):
    assert label(from_file(tmp_path, content)) == "casino decks=2 dealer=h17 surrender=true"


def test_set_goes_on_top_and_may_mend_a_contradiction(tmp_path):
    content = 'base = "casino"\nsurrender = true\npeek = false\ndecks = 2'
    ruleset = from_file(tmp_path, content, settings=[" PEEK = Yes", "decks=8", "penetration=.5"])
    assert label(ruleset) == "casino decks=8 penetration=0.5 surrender=true"


def test_a_file_needs_no_base_if_its_keys_leave_no_doubt(tmp_path):
    whole = "\n".join(f'{name} = "{value}"' for name, value in BASES["casino"].rules.items())
    assert from_file(tmp_path, whole).rules == BASES["casino"].rules
    assert label(from_file(tmp_path, "target = 90", game=None)) == "official target=90"


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        ("deks = 2", ['"deks"', 'Did you mean "decks"?', "max_hands"]),
        ('dealer = "h71"', ['dealer cannot be "h71"', "hard17, any16, s17 or h17", '"h17"?']),
        ('bsae = "casino"', ['Did you mean "base"?']),
        ("# nothing\n", ["Add a line: base"]),
        ("decks = 8", ['base = "classic", "table" or "casino"']),
        ("decks = 9", ["decks cannot", "1 to 8"]),
        ("decks = true", ["decks cannot"]),
        ("decks = 2.5", ["a whole number"]),
        ("decks = [2]", ["one plain value"]),
        ("decks = 0x" + "f" * 900, ["decks cannot"]),
        ("penetration = nan", ["0 to 0.95"]),
        ("suits = 2", ["true or false"]),
        ('base = "vegas"', ['no rule set "vegas"']),
        ("base = 3", ["base must be the name"]),
        ("\n\ntie = push", ["Line 3", 'tie = "push"']),
        ('\ntie = "push', ["Line 2"]),
        ("decks = 2\nDECKS = 3", ["Line 2"]),
        ("max_hands = 1\nmax-hands = 1", ["set twice"]),
        ('base = "casino"\nbetting = false', ["double = any needs betting = true"]),
        ('base = "casino"\nsurrender = true\npeek = false', ["surrender = true needs peek"]),
        ("#" * 65_537, ["64 KB"]),
        ("a." * 30_000 + "a = 1", ["Line 1 is longer"]),
        ("a = " + "[\n" * 30_000, ["nested too deeply"]),
        ("decks = 2".encode("utf-16"), ["not UTF-8"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_wrong_file_is_named_with_the_cause(content, causes, tmp_path):
    with pytest.raises(Refusal) as refusal:
        from_file(tmp_path, content)
    for cause in ["house.toml", *causes]:
        assert cause in str(refusal.value)


@pytest.mark.parametrize("typed", ["~/house.toml", '"{}"', "'{}' "])
def test_a_path_may_be_typed_as_a_shell_would_take_it(typed, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    expected = from_file(tmp_path, 'base = "casino"\ndecks = 2')
    assert load_rules(None, typed.format(tmp_path / "house.toml")) == expected


def test_a_list_that_is_given_twice_is_added_to():
    flags = ["--players=Ann", "--players=Bo", "--deck=10 9 8", "--deck=7 6"]
    text = run("blackjack", *flags, "--set=suits=false", answers=[1, 1]).stdout
    assert "Ann has 10 7 (17)" in text and "Bo has 9 6 (15)" in text


def test_no_letter_is_another_name_in_another_case():
    for letter in map(chr, range(0x2000)):
        assert name_key(letter) == name_key(letter.upper()) == name_key(letter.lower())


def test_a_missing_file_is_named():
    assert "nowhere.toml: No such file" in run("racko", "--rules", "nowhere.toml", status=2).stderr
