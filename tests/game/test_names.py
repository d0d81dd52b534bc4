import pytest

from blackjack import InputError
from blackjack.game.errors import nearest, quoted
from blackjack.game.money import MOST_MONEY, format_money, money, to_cents
from blackjack.game.names import check_name


@pytest.mark.parametrize("name", ["Zoë", "x" * 64, "Ann\u200dBob"])
def test_a_printable_name_is_kept(name):
    assert check_name(f" {name} ") == name


@pytest.mark.parametrize("name", ["", "x" * 65, "Ann\x1b[2J", "Ann\u202e"])
def test_any_other_is_refused(name):
    with pytest.raises(InputError):
        check_name(name)


def test_a_long_value_is_cut_short_in_a_message():
    assert (quoted("abc", 3), quoted("abcd", 3)) == ("'abc'", "'abc...'")


def test_swapped_letters_are_the_likeliest_slip():
    assert nearest("dsa", ["DOA", "DAS", "DA2"]) == "DAS"


def test_the_ends_of_money():
    assert (money(MOST_MONEY), to_cents(money("7.51"))) == (MOST_MONEY, 751)
    assert format_money(0.5, signed=True) == "+0.50"
