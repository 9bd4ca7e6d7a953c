"""What people write in place of a missing opponent, folded.

The languages are English, German, Dutch, French, Spanish, Portuguese and Italian, in that order.
"""

import re
from collections.abc import Sequence

from batch.model.names import fold_all, words

_NOBODY = (
    "byes? pab notpaired unpaired noopponent noplayer playerno nobody noone default(?:ed|er)? dflt noshow "
    "absent(?:ee)? walkover forfeit(?:ed)? dummy(?:id)? vacant empty unknown tbc tbd tba nn nomennominandum "
    "noname nogame notnamed notapplicable notavailable "
    "notpresent notplayed didn(?:o)?t(?:show|play|attend|turnup) tobe(?:confirmed|decided|announced) "
    "withdrawn withdrew sitout dns dnp pleasewait notfilled unfilled noboard oddplayer oddoneout "
    "freeround "
    "spielfrei freilos freirunde nichtausgelost kampflos nicht(?:angetreten|besetzt|erschienen) abwesend "
    "unbesetzt (?:kein|ohne)(?:gegner|spieler) "
    "niemand unbekannt entschuldigt fehlt aussetzer setztaus brettfrei "
    "vrij vrijeronde oneven afw(?:ezig)? geen(?:tegenstander|speler) "
    "niet(?:opgekomen|ingedeeld|aanwezig|gespeeld) reglementaire? onbekend "
    "exempte? forfait absente non(?:apparie|presente?) (?:pasd|sans)adversaire inconnu personne aucun "
    "descansa descanso libre noemparejad[oa] ausente incomparec(?:encia|ido) nopresentad[oa] nosepresento "
    "tablerovacio sin(?:rival|oponente|pareja|jugador) vacante desconocido nadie "
    "folga isent[oa] faltou faltadecomparencia ausencia naoempar(?:elhado|ceirado) "
    "sem(?:adversario|oponente) naocompareceu ninguem desconhecido "
    "riposo ritirato assente"
)
#: These may stand around one of those, as in "Half-point bye". An initial may not: A. Bye is a person.
_BEFORE = "[0-9]+ the half full zero point pt pairing allocated requested (?:won|win)?by board player joueur"
_AFTER = (
    "[0-9]+ half full points? pts? win loss board player opponent found home away white black "
    "gewonnen verloren gast winst (?:met|zonder)bericht excuse asignado"
)


def _any_of(patterns: str) -> str:
    return "(?:" + "|".join(patterns.split()) + ")"


_PLACEHOLDER = re.compile(
    f"{_any_of(_BEFORE)}{{0,3}}{_any_of(_NOBODY)}{{1,2}}{_any_of(_AFTER)}{{0,3}}|(?:default|dummy|forfait)[a-z]"
)
_LONGEST = 40
#: No person has one of these among their names.
_NEVER_IN_A_NAME = frozenset(
    "default defaulted def forfeit forfeited walkover absent unknown anonymous opponent vacant spielfrei "
    "freilos kampflos dummy noshow placeholder afwezig forfait exempt ausente incomparecencia".split()
)


def is_nobody(key: str) -> bool:
    """Whether a folded name surely stands for a missing opponent."""
    return not key.strip("-–—?*.0") or (len(key) <= _LONGEST and _PLACEHOLDER.fullmatch(key) is not None)


def are_nobody(names: Sequence[str]) -> list[bool]:
    """The same for cleaned names. Na and Wo are names, so only their marks tell n/a and w/o from them."""
    keys = fold_all(names)
    return [
        is_nobody(key) or name.lower() in ("n/a", "w/o", "n.a.", "w.o.")
        for key, name in zip(keys, names, strict=True)
    ]


def hints_at_nobody(name: str) -> bool:
    """Whether it is such as "Oakfield default", which may be a missing opponent or a remark on a player."""
    return not _NEVER_IN_A_NAME.isdisjoint(words(name))
