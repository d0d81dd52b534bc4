import pytest

from blackjack import InputError, Rules
from blackjack.files.rule_file import load_rules
from blackjack.files.saved_tables import save_table, saved_tables
from blackjack.files.text import replacing
from blackjack.variants import FreeBet

TOML = 'decks = 2\nhit_soft_17 = false\nnatural_pays = "6:5"\ndouble = "9-11"\n'
EXPECTED = Rules(decks=2, hit_soft_17=False, natural_pays="6:5", double="9-11")

SAVED_AS = {
    "plain": TOML.encode(),
    "byte-order mark and CRLF": TOML.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": TOML.replace("\n", "\r").encode(),
    "UTF-16": TOML.encode("utf-16"),
    "Windows code page": f"# Café\n{TOML}".encode("cp1252"),
    "capitals": TOML.upper().encode(),
    "quoted no": TOML.replace("false", '"No"').encode(),
    "bare words": TOML.replace("false", "no  # S17").replace('"', "").encode(),
    "curly quotes": TOML.replace('= "', "= “").replace('"', "”").encode(),
    "under a heading": f"[Rules]\n{TOML}".encode(),
    "keys with spaces": TOML.replace("_", " ").replace(" =", ":").encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my table.toml"


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(form, path):
    path.write_bytes(SAVED_AS[form])
    assert load_rules(str(path)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"dekcs = 2", "my table.toml.*Did you mean decks"),
        (b"decks = 2\nDecks = 4", "given twice"),
        (b"decks = 2\ndecks = 4", "given twice"),
        (b"decks = 2\nsurrender", "line 2"),
        (b"decks = [2]", "decks must be"),
        (b"[vegas]\ndecks = 2", "no rule called 'vegas'"),
        (b"penetration = nan", "penetration must be"),
        (b"min_bet = 7,50", "min_bet must be a number"),
        (b"decks = " + b"[" * 5000, "line 1"),
        (b"decks = " + b"9" * 5000, "line 1"),
        (b"decks = 0x" + b"f" * 4000, "line 1"),
        (b"a." * 20_000 + b"a = 1", "line 1"),
        (b"[" + b'"#" . ' * 20_000 + b"a]", "line 1"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
        (b"#" * 1_100_000, "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_with_the_cause(content, message, path):
    path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_rules(str(path))


def test_a_missing_file_or_a_folder_is_named(path):
    with pytest.raises(InputError, match="does not exist"):
        load_rules(str(path))
    with pytest.raises(InputError, match="cannot be read"):
        load_rules(str(path.parent))


def test_changes_are_checked_together_with_the_rules():
    assert load_rules("ENHC LS", ["surrender=none"]) == Rules(hole_card="none")
    assert load_rules("classic", ["hole_card=peek", "natural_pays=3:2"]).hole_card == "peek"
    with pytest.raises(InputError, match="key=value"):
        load_rules("casino", ["decks"])


def test_a_write_that_fails_leaves_the_old_file(path):
    path.write_text("old")
    with pytest.raises(InputError, match="cannot be written"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_file_that_is_replaced_keeps_its_permissions(path):
    path.write_text("old")
    path.chmod(0o600)
    before = path.stat().st_mode
    with replacing(path) as draft:
        assert draft.stat().st_mode == before
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode) == ("new", before)


def test_a_read_only_file_is_not_replaced(path):
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"), replacing(path) as draft:
        draft.write_text("new")
    assert path.read_text() == "old"


def test_a_long_comment_is_still_a_comment(path):
    path.write_text("# " + "So. " * 200 + "\n" + TOML)
    assert load_rules(str(path)) == EXPECTED


@pytest.mark.parametrize("line", ['game = "free-bet"', "Game: Free Bet", "GAME = FREE_BET"])
def test_a_file_can_name_its_game(line, path):
    path.write_text(f"decks = 8\n{line}\n")
    assert load_rules(str(path)) == FreeBet(decks=8)


def test_a_kept_table_keeps_its_game():
    save_table("local", load_rules("free-bet S17"))
    assert saved_tables() == {"local": FreeBet(hit_soft_17=False)}
    assert load_rules("local 8D", ["min_bet=10"]) == FreeBet(decks=8, hit_soft_17=False, min_bet=10)
