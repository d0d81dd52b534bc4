from decimal import Decimal

import pytest

from blackjack import Hand, InputError
from blackjack.game.bets import Bet
from blackjack.game.side_bet import Deal, Wager
from blackjack.variants.side_bets.kinds import SIDE_BETS
from blackjack.variants.side_bets.notation import read_side_bet, read_side_bets
from tests.game.rounds import play, story


def with_side(name, stake=2, bet=10):
    return [Bet(Decimal(bet), (Wager(read_side_bet(name), Decimal(stake)),))]


# fmt: off
PAYS = {
    "perfect-pairs": {"8S 8S 2H": 25, "8H 8D 2H": 12, "8S 8H 2H": 6, "KS QS KS": -1},
    "21+3": {
        "7S 7S 7S": 100, "QH AH KH": 40, "7S 7H 7S": 30, "2S AH 3D": 10, "9S JH TD": 10,
        "2C 9C KC": 5, "2C 2C KC": 5, "KS AH 2D": -1, "KS QH TD": -1,
    },
    "lucky-ladies": {
        "QH QH 2S": 125, "QS QS 2S": 19, "KD TD 2S": 9, "AD 9D 2S": 9, "AD 9C 2S": 4,
        "QH QD 2S": 4, "9S 9S 2S": -1, "AS KS 2S": -1,
    },
    "lucky-lucky": {
        "7S 7S 7S": 200, "8H 6H 7H": 100, "7S 7H 7S": 50, "6S 8H 7S": 30, "AS KS QS": 15,
        "AS 5H 5S": 3, "TS 5S 5S": 2, "AS AH 7S": 2, "TS 5H 3S": -1, "TS 5S 7S": -1,
    },
    "match-the-dealer": {
        "8S 2H 8D": 4, "2H 8D 8D": 11, "8S 8H 8D": 8, "8S 8D 8D": 15, "8D 8D 8D": 22,
        "KD QD TD": -1,
    },
}
# fmt: on


@pytest.mark.parametrize(("name", "cards"), [(n, cards) for n in SIDE_BETS for cards in PAYS[n]])
def test_only_the_best_category_pays(name, cards):
    assert read_side_bet(name).winnings(Deal(*Hand.parse(cards), False)) == PAYS[name][cards]


def test_a_side_bet_is_on_the_first_two_cards_even_after_a_split():
    bet = with_side("perfect-pairs")
    (seat,) = play("casino", "8S 6H 8C TD KS QS 2D", "split stand stand", bet=bet).seats
    (side,) = seat.side_bets
    assert (side.name, side.bet, side.net) == ("perfect-pairs", 2, 24)
    assert side.categories == ("same colour",)
    assert (seat.net, seat.insurance_net, seat.bankroll) == (24, 0, 1024)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "told", "net"),
    [
        ("casino", "QH KS QH AS", "", "Q Q lose v K A", 2000 - 10),
        ("ENHC", "QH KS QH 5S AS", "hit", "Q Q 5 bust v K A", 2000 - 10),
        ("ENHC", "QH 9S QH 5S", "hit", "Q Q 5 bust v 9", 250 - 10),
        ("ENHC", "QD KS QD 5S", "hit", "Q Q 5 bust v K", 38 - 10),
    ],
)
def test_the_dealer_takes_a_second_card_if_a_side_bet_turns_on_it(rules, cards, moves, told, net):
    result = play(rules, cards, moves, bet=with_side("lucky-ladies"))
    assert (story(result), result.seats[0].net) == (told, net)


def test_a_fraction_of_a_cent_goes_to_the_house_and_is_not_insurance():
    bet = with_side("perfect-pairs:25/12/2.5", "1.01")
    (seat,) = play("casino", "TS 9H TH TD", "stand", bet=bet).seats
    assert (seat.net, seat.insurance_net) == (Decimal("12.52"), 0)


@pytest.mark.parametrize(
    ("stake", "bankroll", "message"),
    [
        ("0.99", 100, "from 1 up to the main bet"),
        (11, 100, "main bet of 10"),
        (5, 14, "come to 15"),
    ],
)
def test_a_stake_that_cannot_be_taken_is_refused(stake, bankroll, message):
    with pytest.raises(InputError, match=message):
        play("casino", "", bet=with_side("21+3", stake), bankroll=bankroll)


@pytest.mark.parametrize("text", ["21+3", "21 plus 3", "Perfect_Pairs: 30/10/5.5"])
def test_a_side_bet_reads_back_from_its_text(text):
    assert read_side_bet(str(read_side_bet(text))) == read_side_bet(text)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["perfect-pair"], "Did you mean perfect-pairs"),
        (["21+3:9"], "has 5 pays, and '9' gives 1"),
        (["perfect-pairs:25/12/-6"], "not '-6'"),
        (["perfect-pairs:25//6"], "not ''"),
        (["21+3", "21+3:9/9/9/9/9"], "given twice"),
    ],
)
def test_a_bad_side_bet_is_refused_with_the_cause(texts, message):
    with pytest.raises(InputError, match=message):
        read_side_bets(texts)


@pytest.mark.parametrize("stake", [1, 10])
def test_a_stake_is_from_1_up_to_the_main_bet(stake):
    (seat,) = play("casino", "TS 9H 9D TD", "stand", bet=with_side("perfect-pairs", stake)).seats
    assert seat.net == -stake


def test_a_resplit_does_not_change_the_first_two_cards():
    moves, bet = "split split stand stand stand", with_side("perfect-pairs")
    (seat,) = play("casino", "8S 6H 8H TD 8S KS QS JS 2D", moves, bet=bet).seats
    assert (len(seat.hands), seat.side_bets[0].categories) == (3, ("any pair",))


def test_a_side_bet_that_is_named_twice_alike_is_offered_once():
    assert read_side_bets(["21+3", "21+3:100/40/30/10/5"]) == (read_side_bet("21+3"),)
