"""The figures of simulated Blackjack, in words and tables."""

from upcard.blackjack.round.rules import Rules, rules_of
from upcard.blackjack.simulate.spread import counts_kept
from upcard.core.game import RuleSet
from upcard.draw.text import columns, plural, wrap
from upcard.engine.figures import Figures
from upcard.engine.rulesets import in_brief
from upcard.ui.simulation import INTERVAL, between, speed

# What is said of the engine, by why the real one played: see choose_engine.py.
ENGINE_NOTES = {
    "": "The compiled loop played.",
    "asked": "The real engine played. Without --real-engine, the compiled loop is far faster.",
    "bot": "The real engine played, as it does for any bot.",
    "rules": "The real engine played, since the compiled loop does not know one of these rules.",
    "no numba": "The real engine played, since numba is missing or does not work. For the far "
    'faster compiled loop, run pip install ".[fast]" in a clone of Upcard.',
}


def blackjack_report(figures: Figures, ruleset: RuleSet, style: str) -> list[str]:
    """Return the figures of one or more rounds of Blackjack."""
    shares = [f"{figures[key] / figures['hands']:.2%} {key}" for key in ("won", "lost", "pushed")]
    lines = [
        *(wrap(f"The rules: {brief}.") if (brief := in_brief(ruleset)) else []),
        *wrap(player(figures, rules_of(ruleset))),
        "",
        f"Mean gain: {figures['mean']:+.5f} units a round",
        f"{INTERVAL}: {between(figures['interval'], '+.5f')}",
        f"Standard deviation: {figures['stdev']:.4f}",
        f"{plural(figures['hands'], 'hand')}: {', '.join(shares)}",
    ]
    if (bet := figures["mean_bet"]) != 1:
        lines.append(
            f"Mean bet: {bet:,.3f} units. The gain is {figures['mean'] / bet:+.3%} of that."
        )
    if figures["spread"]:
        lines += ["", *count_table(figures, style)]
    return [*lines, "", *wrap(figures["note"]), speed(figures)]


def player(figures: Figures, rules: Rules) -> str:
    """Return the sentences about who played and what was bet."""
    bot = figures["bot"]
    who = f"The bot {bot} plays." if bot else "The play is the best for a full shoe."
    if not rules["betting"]:
        return f"{who} There are no bets, so a hand counts as one unit."
    if figures["spread"] and not rules["penetration"]:
        return (
            f"{who} With penetration = 0 every round starts from a full shoe, so the count is "
            "always 0 and only the first bet of the spread is ever made."
        )
    if figures["spread"]:
        bets = ", ".join(map(str, figures["spread"]))
        return f"{who} The spread makes the bets, by the Hi-Lo true count from +1 up: {bets}."
    return f"{who} {'A unit is $1 of its bets' if bot else 'Every bet is one unit'}."


def count_table(figures: Figures, style: str) -> list[str]:
    """Return the gain at each true count."""
    kept = counts_kept(figures["spread"])
    beyond = {kept[0]: " or less", kept[-1]: " or more"}
    rows = [
        [
            f"{row['count']:+}".replace("+0", "0") + beyond.get(row["count"], ""),
            f"{row['bet']:,}",
            f"{row['rounds'] / figures['rounds']:.2%}",
            f"{row['mean']:+.4f}",
            between(row["interval"], "+.4f"),
        ]
        for row in figures["by_count"]
    ]
    return columns([["True count", "Bet", "Rounds", "Mean gain", INTERVAL], *rows], "<>>>>", style)
