"""Rounds on stacked decks. The cards go: seats, up card, seats, hole card, then every draw."""

import itertools
from decimal import Decimal

import pytest

from blackjack import Action, Dealer, Hand, IllegalActionError, InputError, Player, Rules, Variant
from blackjack.game.events import Refilled
from blackjack.game.shoe import Layout, Shoe
from blackjack.testing import stacked_dealer
from blackjack.variants import SURRENDER
from tests.game.rounds import choices, play, ranks, story

# fmt: off
ROUNDS = {
    "an ace drops to 1 for the dealer too":
        ("classic", "T A 8 5 K 3", "stand", "T 8 lose v A 5 K 3", -10),
    "the dealer stands on a soft 17 of three cards":
        ("classic", "T 2 8 4 A", "stand", "T 8 win v 2 4 A", 10),
    "the dealer hits a soft 17 of three cards":
        ("H17", "T 2 8 4 A 2", "stand", "T 8 lose v 2 4 A 2", -10),
    "the dealer never hits a hard 17 that holds an ace":
        ("H17", "T 6 8 T A", "stand", "T 8 win v 6 T A", 10),
    "the dealer's two-card 21 is ordinary in the classic game":
        ("classic", "7 A 7 K 7", "hit stand", "7 7 7 push v A K", 0),
    "a bust leaves the dealer on two cards":
        ("casino", "T 2 6 3 K", "hit", "T 6 K bust v 2 3", -10),
    "a natural leaves the dealer on two cards":
        ("casino", "A 2 K 3", "", "A K blackjack v 2 3", 15),
    "a surrender leaves the dealer on two cards":
        ("LS", "T 2 6 3", "surrender", "T 6 surrender v 2 3", -5),
    "a natural pays 2:1": ("2:1", "A 9 K 7", "", "A K blackjack v 9 7", 20),
    "a natural pays 1:1": ("1:1", "A 9 K 7", "", "A K blackjack v 9 7", 10),
    "a natural is not asked even where 21 may hit":
        ("stand_on_21=no", "A 9 K 7", "", "A K blackjack v 9 7", 15),
    "a drawn 21 stands by itself and pays even money":
        ("casino", "7 T 7 9 7", "hit", "7 7 7 win v T 9", 10),
    "a double can bust": ("casino", "T 6 2 T K", "double", "T 2 K bust v 6 T", -20),
    "a king and a ten split, and an ace on them is no natural":
        ("casino", "K T T 9 A 9", "split stand", "K A win, T 9 push v T 9", 10),
    "a resplit hand goes directly after the current one":
        ("casino", "K 7 Q T J 7 8 9", "split split stand stand stand",
         "K 7 push, J 8 win, Q 9 win v 7 T", 20),
    "split aces may stand where they could be resplit":
        ("RSA", "A 7 A T A 9", "split stand", "A A lose, A 9 win v 7 T", 0),
    "split aces at the limit of hands are not asked":
        ("RSA SP2", "A 7 A T A A", "split", "A A lose, A A lose v 7 T", -20),
    "split aces hit where that is allowed":
        ("HSA", "A 7 A T 2 5 9", "split hit stand stand", "A 2 5 win, A 9 win v 7 T", 20),
    "the dealer draws for a split hand that lives when the last one busts":
        ("casino", "9 6 9 T T 5 K 2", "split stand hit", "9 T win, 9 5 K bust v 6 T 2", 0),
    "the peek comes before surrender": ("LS", "T K 6 A", "", "T 6 lose v K A", -10),
    "declined insurance": ("casino", "T A 9 K", "decline", "T 9 lose v A K", -10),
    "lost insurance and a surrender":
        ("LS", "T A 6 7", "insure surrender", "T 6 surrender v A 7", -10),
    "insurance on a 6:5 natural is not even money":
        ("6:5", "A A K 7", "insure", "A K blackjack v A 7", 7),
    "an unpeeked natural takes split and doubled stakes":
        ("hole_card=no-peek", "8 K 8 A 3 T T", "split double stand",
         "8 3 T lose, 8 T lose v K A", -30),
    "unpeeked naturals push": ("hole_card=no-peek", "A K K A", "", "A K push v K A", 0),
    "with no hole card and a bust, the dealer takes no second card":
        ("ENHC", "T A 6 K", "decline hit", "T 6 K bust v A", -10),
    "with no hole card, an insured bust still sees the second card":
        ("ENHC", "T A 6 K Q", "insure hit", "T 6 K bust v A Q", 0),
    "and only the second":
        ("ENHC", "T A 6 K 2", "insure hit", "T 6 K bust v A 2", -15),
}
# fmt: on


@pytest.mark.parametrize("name", ROUNDS)
def test_round(name):
    rules, cards, moves, told, net = ROUNDS[name]
    result = play(rules, cards, moves)
    assert (story(result), result.seats[0].net) == (told, net)
    assert result.seats[0].bankroll == 1000 + net


def test_every_standing_total_against_every_dealer_total():
    for mine, theirs in itertools.product("23456789T", "789T"):
        result = play("classic decks=2", f"K Q {mine} {theirs}", "stand")
        lead = Hand.parse(mine).score - Hand.parse(theirs).score
        assert result.seats[0].net == 10 * ((lead > 0) - (lead < 0))


def test_seats_are_dealt_insured_and_played_in_order():
    result = play("casino", "A T 9 A K 6 9 7 Q", "insure decline insure hit stand", seats=3)
    assert story(result) == "A K blackjack, T 6 Q bust, 9 9 push v A 7"
    assert [seat.net for seat in result.seats] == [10, -10, -5]


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "net"),
    [
        ("3:2", "A 9 K 7", "", "7.51"),
        ("6:5", "A 9 K 7", "", "6.01"),
        ("LS", "T T 6 9", "surrender", "-2.51"),
        ("casino", "T A T 9", "insure stand", "-2.51"),
        ("casino", "A A K 9", "insure", "5.01"),
        ("casino", "A A K K", "insure", "5.01"),
    ],
)
def test_a_fraction_of_a_cent_goes_to_the_house(rules, cards, moves, net):
    assert play(rules, cards, moves, bet="5.01").seats[0].net == Decimal(net)


@pytest.mark.parametrize(
    ("rules", "cards", "hands", "moves"),
    [
        ("classic", "8 8", 1, "hit stand"),
        ("classic", "A K", 1, "hit stand"),
        ("LS", "8 8", 1, "hit stand double split surrender"),
        ("LS", "8 8", 2, "hit stand double split"),
        ("LS", "8 8", 4, "hit stand double"),
        ("LS", "2 2 4", 1, "hit stand"),
        ("NDAS", "8 3", 2, "hit stand"),
        ("D9", "5 4", 1, "hit stand double"),
        ("D9", "5 3", 1, "hit stand"),
        ("D9", "A 8", 1, "hit stand"),
        ("D10", "5 4", 1, "hit stand"),
        ("D10", "A 9", 1, "hit stand"),
        ("D10", "6 5", 1, "hit stand double"),
        ("casino", "A A", 2, ""),
        ("RSA", "A A", 2, "stand split"),
        ("HSA", "A A", 2, "hit stand"),
        ("HSA RSA", "A A", 2, "hit stand split"),
        ("casino", "5 A", 2, "hit stand double"),
    ],
)
def test_legal_moves(rules, cards, hands, moves):
    assert choices(rules, cards, 6, hands) == moves


@pytest.mark.parametrize(
    ("bankroll", "cards", "moves", "then"),
    [
        ("19.99", "8 6 8 T", "", "hit stand"),
        ("20", "8 6 8 T", "", "hit stand double split"),
        ("29", "8 6 8 T 8", "split", "hit stand"),
        ("14.99", "8 A 8 7", "", "hit stand"),
        ("15", "8 A 8 7", "", "insure decline"),
        ("24", "8 A 8 7", "insure", "hit stand"),
    ],
)
def test_a_move_that_cannot_be_paid_for_is_not_offered(bankroll, cards, moves, then):
    current = stacked_dealer(cards, "casino").start_game(Player("Ann", bankroll), bets=[10])
    for move in moves.split():
        current.apply(move)
    assert " ".join(current.legal_actions) == then


def tiny_dealer(cards, discards="", watcher=None):
    layout = Layout(Hand.parse(cards).cards, Hand.parse(discards).cards)
    return Dealer(Rules(), shoe=Shoe(layout, cut=52), watcher=watcher)


def test_an_empty_shoe_is_refilled_from_the_discards_alone():
    events = []
    dealer = tiny_dealer("2 T 3 9", "4 4", lambda event, _: events.append(event))
    current = dealer.start_game(Player())
    assert Refilled() not in events
    for _ in range(2):
        current.apply(Action.HIT)
        assert events.count(Refilled()) == 1
    assert ranks(current.view.hand) == "2 3 4 4"
    assert len(current.view.seen) == 5  # what is on the table: the count starts again


@pytest.mark.parametrize(
    ("cards", "moves"),
    [("8 A", ""), ("8 A 8 5", "insure split"), ("8 6 8 5 T K", "split hit"), ("T 6 9 5", "stand")],
)
def test_with_no_cards_at_all_the_round_is_void(cards, moves):
    dealer = tiny_dealer(cards)
    result = play(None, dealer, moves)
    assert result.void
    assert (result.seats[0].net, result.seats[0].bankroll) == (0, 1000)
    assert len(dealer.shoe) == len(cards.split())


def test_the_classic_deck_is_whole_again_each_round():
    dealer = Dealer(seed=1)
    dealer.play(Player())
    assert (len(dealer.shoe), dealer.shoe.discards) == (52, ())


def test_a_shoe_is_shuffled_after_the_round_in_which_the_cut_card_comes_out():
    dealer, player, shuffles = Dealer(Rules(decks=1, penetration=0.5), seed=1), Player(), 0
    for _ in range(60):
        before = len(dealer.shoe.discards)
        result = dealer.play(player)
        dealt = before + len(result.dealer) + len(result.seats[0].hands[0].hand)
        assert len(dealer.shoe.discards) == (0 if dealt >= 26 else dealt)
        shuffles += dealt >= 26
    assert shuffles > 5


def test_a_player_hits_under_19_and_knows_its_score():
    ann, bob = Player("Ann"), Player("Bob")
    dealer = stacked_dealer("T K 9 8 9 8 5")
    result = dealer.play(ann, bob)
    assert story(result) == "T 8 5 bust, K 9 win v 9 8"
    assert (ann.score, ann.is_bust, bob.score, bob.is_bust) == (23, True, 19, False)
    assert dealer.hand.score == 17
    assert [(seat.net, seat.bankroll) for seat in result.seats] == [(-1, 1000), (1, 1000)]


def test_a_seed_repeats_a_game():
    def results(seed):
        dealer = Dealer(Rules(), seed=seed)
        return [dealer.play(Player()) for _ in range(5)]

    assert results(1) == results(1) != results(2)


def test_a_bot_that_fails_costs_no_money_and_no_cards():
    class Stubborn(Player):
        def decide(self, view):
            return Action.SPLIT

    dealer, bot = stacked_dealer("T 9 6 8", "casino"), Stubborn()
    with pytest.raises(IllegalActionError, match=r"cannot play 'split' with .*\(16\)"):
        dealer.play(bot)
    assert (bot.bankroll, len(dealer.shoe) + len(dealer.shoe.discards)) == (1000, 312)
    assert dealer.play(Player()).seats


def test_a_bet_of_nothing_sits_the_round_out():
    class Watcher(Player):
        def bet(self, view):
            return 0

    result = Dealer(Rules(), seed=1).play(Watcher("Ann"), Player("Bob"))
    assert [seat.name for seat in result.seats] == ["Bob"]


@pytest.mark.parametrize("bet", [4, 501, -5, "nan", 200])
def test_a_bad_bet_deals_no_card(bet):
    dealer = Dealer(Rules())
    with pytest.raises(InputError, match="Ann: A bet"):
        dealer.start_game(Player("Ann", 100), bets=[bet])
    assert len(dealer.shoe) == 312


@pytest.mark.parametrize("players", [[], [Player() for _ in range(8)], [Player()] * 2])
def test_a_table_seats_one_to_seven_different_players(players):
    with pytest.raises(InputError, match="seats"):
        Dealer().play(*players)


def test_the_steps_of_a_round_keep_their_order():
    dealer = stacked_dealer("T 9 6 8")
    current = dealer.start_game(Player())
    for too_early in (dealer.dealers_turn, dealer.end_game, lambda: dealer.start_game(Player())):
        with pytest.raises(RuntimeError):
            too_early()
    dealer.play_game()
    dealer.end_game()
    with pytest.raises(RuntimeError, match="settled once"):
        current.settle()
    with pytest.raises(IllegalActionError):
        current.apply(Action.HIT)


def test_a_watcher_is_told_everything_in_order():
    shoe, told = stacked_dealer("T T 6 5 2 9", "CSM").shoe, []
    dealer = Dealer("CSM", shoe=shoe, watcher=lambda event, _: told.append(type(event).__name__))
    current = dealer.start_game(Player("Ann"))
    for move in (Action.HIT, Action.STAND):
        current.apply(move)
    dealer.dealers_turn()
    assert str(dealer.end_game()).endswith("(18) win")
    assert " ".join(told) == (
        "PlayerDealt DealerDealt PlayerDealt DealerDealt Peeked Acted PlayerDealt Acted "
        "HoleShown DealerDealt Settled Shuffled"
    )


def test_a_surrender_that_is_added_to_the_classic_game_is_paid_as_one():
    class Timid(Variant):
        def moves(self, hand, dealer):
            return (*super().moves(hand, dealer), SURRENDER)

    assert play(Timid, "T T Q 9", "surrender").seats[0].net == -5
