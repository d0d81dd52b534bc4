"""Play money, exact to the cent."""

import re
from decimal import ROUND_FLOOR, Decimal
from typing import Final, TypeAlias

from blackjack.game.errors import InputError, as_text, quoted

Amount: TypeAlias = Decimal | int | float | str

ZERO: Final = Decimal(0)
CENT: Final = Decimal("0.01")
MOST_MONEY: Final = Decimal(10**12)  # well inside what a JSON number holds to the cent

# A comma is taken only as a thousands mark, so that 7,50 is refused and never read as 750.
_NUMBER: Final = re.compile(
    r"[-+]?(\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d*)?)([eE][-+]?\d\d?)?"
)


def money(value: Amount, what: str = "An amount") -> Decimal:
    """Read an amount of zero or more. `what` names it in the error."""
    text = as_text(value).strip().lstrip("$€£")
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{what} must be a number, such as 10 or 7.50, not {quoted(value)}.")
    amount = Decimal(text.replace(",", ""))
    if amount < 0:
        raise InputError(f"{what} cannot be negative, and {quoted(value)} is.")
    if amount > MOST_MONEY:
        raise InputError(f"{what} can be {MOST_MONEY:,} at most, not {quoted(value)}.")
    if amount != whole_cents(amount):
        raise InputError(f"{what} must be in whole cents, such as 7.50, not {quoted(value)}.")
    return Decimal(int(amount)) if amount == int(amount) else whole_cents(amount)


def whole_cents(amount: Decimal) -> Decimal:
    """Round a player's result down: a fraction of a cent goes to the house."""
    return amount.quantize(CENT, ROUND_FLOOR)


def to_cents(amount: Decimal) -> int:
    return int(amount * 100)


def format_money(amount: Decimal | float, *, signed: bool = False) -> str:
    """Return text such as `1,000` or `7.50`, or `+7.50` if `signed`."""
    text = f"{abs(amount):,.2f}".removesuffix(".00")
    if text == "0":
        return text
    return ("-" if amount < 0 else "+" if signed else "") + text
