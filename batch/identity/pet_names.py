"""Familiar forms of first names that are not simply their first letters."""

_FAMILIES = (
    "alexander alexandra aleksandr sandy sasha sascha",
    "andrew andy drew",
    "anthony antonio tony toni",
    "catherine katherine kathryn kathleen kate katie kathy cathy",
    "charles charlie chuck",
    "david dave",
    "dmitri dmitry dima",
    "edward eddie ted ned",
    "elizabeth elisabeth liz lizzie beth betty",
    "francisco paco pancho",
    "frederick freddie",
    "geoffrey jeff",
    "henry harry hal",
    "james jim jimmy jamie",
    "jennifer jenny",
    "johannes hans",
    "john johnny jack",
    "jose pepe",
    "joseph josef joe sepp",
    "kenneth kenny",
    "lawrence laurence larry",
    "margaret maggie meg peggy",
    "michael mike mick",
    "mikhail misha",
    "nicholas nicolas nick",
    "rebecca becky",
    "richard rick dick",
    "robert bob bobby robbie",
    "stephen steve",
    "susan sue",
    "terence terry",
    "thomas tom tommy",
    "victoria vicky",
    "william bill billy",
)
_FAMILY_OF = {name: family for family in _FAMILIES for name in family.split()}


def are_one_name(word: str, other: str) -> bool:
    """Whether two folded words are forms of one first name, as Bob and Robert are."""
    return word in _FAMILY_OF and _FAMILY_OF[word] == _FAMILY_OF.get(other)
