"""The `pool` column of a rating list, as in `2026-01: 1.5/3 v 1650; 2026-02: 1/1 v 1720`."""

import re

from batch.days import month_label
from batch.rules.shape import PoolEvent

_EVENT = re.compile(
    r"(?:([0-9]{4})-(0[1-9]|1[0-2])|undated): ?([0-9]{1,4}(?:\.5)?)/([0-9]{1,4}) v ([0-9]{1,4})"
)


def pool_text(pool: tuple[PoolEvent, ...]) -> str:
    return "; ".join(
        f"{'undated' if month is None else month_label(month)}: {score:g}/{games} v {average}"
        for month, games, score, average in pool
    )


def parse_pool(text: str) -> tuple[PoolEvent, ...] | None:
    events = []
    for part in filter(None, (part.strip() for part in text.split(";"))):
        found = _EVENT.fullmatch(part)
        if not found or not int(found[4]) or float(found[3]) > int(found[4]):
            return None
        month = int(found[1]) * 12 + int(found[2]) - 1 if found[1] else None
        events.append(PoolEvent(month, int(found[4]), float(found[3]), int(found[5])))
    return tuple(events)
