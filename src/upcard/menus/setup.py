"""The set-up screen of every game: the seats, the rules and the match. Esc goes back one step."""

from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.engine import computers, rule_pages
from upcard.engine import table as tables
from upcard.engine.rulesets import base_of
from upcard.engine.table import Table, new_table
from upcard.menus import house_rules, seating
from upcard.menus.seating import Seat
from upcard.menus.visit import Visit
from upcard.text.widths import wrap
from upcard.ui.front import Option, pick_key


def seats_of(table: Table) -> list[Seat]:
    """Return who sat down to a game, those who have since left too."""
    specs = table["computers"]
    return [Seat(specs.get(name, name), name in specs) for name in tables.names(table)]


def seat_them(ruleset: RuleSet, seats: list[Seat]) -> Table:
    """Return a new game, or refuse it if the rules have no room for these seats."""
    specs = [computers.parse_spec(s.name, ruleset.game.levels) for s in seats if s.is_computer]
    return new_table(ruleset, [seat.name for seat in seats if not seat.is_computer], specs)


def as_last_time(ruleset: RuleSet, last: Table | None) -> tuple[RuleSet, list[Seat]]:
    """Return the last table's people; and its computers and house rules, where they suit."""
    if last is None:
        return ruleset, []
    same_game = last["ruleset"].game is ruleset.game
    ruleset = last["ruleset"] if last["ruleset"].base == ruleset.base else ruleset
    seats = [seat for seat in seats_of(last) if same_game or not seat.is_computer]
    return ruleset, seats[: ruleset.game.seats(ruleset.rules)[-1]]


def set_up(visit: Visit, ruleset: RuleSet, known: list[str]) -> Table | None:
    """Let the players arrange a table, and return it; or None if they go back to the menu."""
    ruleset, seats = as_last_time(ruleset, visit.last)
    front, game = visit.front, ruleset.game
    seats = seats or seating.choose(front, "Who plays?", game, known, [], may_empty=False) or []
    while seats:
        room = game.seats(ruleset.rules)
        usual = [Seat(level, True) for level in list(game.levels)[:1]]
        seats = sorted(seats + usual * (room[0] - len(seats)), key=lambda seat: seat.is_computer)
        known += [s.name for s in seats if not s.is_computer and s.name not in known]
        key = pick_key(
            front, base_of(ruleset).title, rule_pages.remarks(ruleset), options(ruleset, seats)
        )
        try:
            if key is None:
                break
            if key == "d":
                return seat_them(ruleset, seats)
            if key == "h":
                ruleset = house_rules.edit_rules(visit, ruleset)
            elif key == "m":
                ruleset = house_rules.choose_match(visit, ruleset)
            elif key == "x":
                front.show("The rules", rule_pages.rules_page(ruleset))
            else:
                place = len(seats) if key == "a" else int(key) - 1
                others = seats[:place] + seats[place + 1 :]
                may_empty = key != "a" and len(others) >= room[0]
                chosen = seating.choose(front, f"Seat {place + 1}", game, known, others, may_empty)
                seats = seats if chosen is None else seats[:place] + chosen + seats[place + 1 :]
        except Refusal as refusal:
            front.show("That cannot be done", wrap(str(refusal)))
    return None


def options(ruleset: RuleSet, seats: list[Seat]) -> list[Option]:
    """Return the lines of the set-up screen."""
    most = ruleset.game.seats(ruleset.rules)[-1]
    offered = [Option("d", "Deal", "start the game", ("start", "play"))]
    offered += [Option(str(n), f"Seat {n}", seating.shown(seat)) for n, seat in enumerate(seats, 1)]
    if len(seats) < most:
        offered.append(Option("a", "Add a seat", "a person or a computer"))
    if ruleset.game.matches(ruleset.rules):
        offered.append(Option("m", "Match", house_rules.match_in_words(ruleset)))
    return offered + [
        Option("h", "House rules", house_rules.changes_in_words(ruleset)),
        Option("x", "How to play", base_of(ruleset).about),
    ]
