"""`blackjack rules`"""

import click

from blackjack.cli.options import json_option, print_json
from blackjack.files.rule_file import load_rules
from blackjack.game.errors import InputError
from blackjack.game.rules import Rules
from blackjack.game.rules.notation import PRESETS
from blackjack.ui.console import make_console
from blackjack.ui.reports.rules import print_presets, print_rules


@click.command("rules")
@click.argument("words", nargs=-1, metavar="[RULES]")
@click.option("--rules", "source", metavar="RULES", help="The same as the argument.")
@click.option(
    "--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change one rule; repeat for more."
)
@json_option
def command(
    words: tuple[str, ...], source: str | None, changes: tuple[str, ...], as_json: bool
) -> None:
    """List the presets, or explain a table's rules.

    RULES is a preset, a TOML file, or shorthand such as "6D H17 DAS LS".
    """
    if words and source is not None:
        raise InputError("The rules are given twice. Use the argument or --rules, not both.")
    if words:
        source = " ".join(words)
    if source is None and not changes:
        if as_json:
            print_json({"presets": {name: Rules.parse(name).settings() for name in PRESETS}})
        else:
            print_presets(make_console())
        return
    rules = load_rules("casino" if source is None else source, changes)
    if as_json:
        print_json(rules.settings())
    else:
        print_rules(make_console(), rules)
