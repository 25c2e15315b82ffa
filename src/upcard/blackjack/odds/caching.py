"""Remembering what has been worked out for a rule set."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from upcard.blackjack.round.rules import Rules

Items = tuple[tuple[str, object], ...]
Function = TypeVar("Function", bound=Callable[..., Any])


def cached_by_rules(most: int) -> Callable[[Function], Function]:
    """Return lru_cache for a function whose first argument is a rule set, which has no hash."""

    def decorate(function: Function) -> Function:
        @functools.lru_cache(maxsize=most)
        def by_items(items: Items, *args: object, **named: object) -> object:
            return function(dict(items), *args, **named)

        @functools.wraps(function)
        def by_rules(rules: Rules, *args: object, **named: object) -> object:
            return by_items(tuple(rules.items()), *args, **named)

        return cast(Function, by_rules)

    return decorate
