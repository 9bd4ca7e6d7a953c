"""JSON of no program that we know, whose records may be nested under events, sections and rounds."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from batch.model.names import fold, full_name
from batch.readers.layouts.programs.values import Record, keyed_records, records, text
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST, RATING_LIST, ROUND_WORDS

#: A record's fields as text, by their titles.
Fields = dict[str, str]
#: The keys that lead to a list of records.
Path = tuple[str, ...]

#: Records with more different fields than this are no table.
_MOST_FIELDS = 100
_SIDES = (("white", "black"), ("player", "opponent"), ("winner", "loser"))
#: What holds for all the games under a record that states it.
_HANDED_DOWN = ("event", "section", "round", "date", "rated", "void", "time_control")
_PEOPLE = re.compile("player|particip|member|competitor|entr|user|spieler|teilnehmer|joueur|jugador|speler")
_SECTIONS = re.compile("section|group|division")
#: Keys that only wrap a player's fields.
_WRAPPERS = ("players", "user")
_NOT_FOUND = "#N/A"


def _fields(record: Record, prefix: str = "") -> Fields:
    """An inner record's fields take its key before their own, and a list's values their position after it."""
    fields: Fields = {}
    for key, value in record.items():
        title = text({"title": f"{prefix} {key}"}, "title")
        if isinstance(value, dict):
            fields |= _fields(value, prefix if key in _WRAPPERS else title)
        elif isinstance(value, list):
            values = (text({key: item}, key) for item in value[:_MOST_FIELDS])
            fields |= {f"{title} {number}": each for number, each in enumerate(values, 1)}
        else:
            fields[title] = text(record, key)
    return fields


def _by_role(fields: Fields, words: Mapping[str, str] = GAME_LIST) -> Fields:
    """The title of the first field that has each role."""
    return {words[key]: title for title in reversed(fields) if (key := header_key(title)) in words}


def rows_of(table: list[Fields]) -> list[list[str]]:
    """A header, and a row for each record. There are none if the records make no table."""
    titles = list(dict.fromkeys(title for fields in table for title, value in fields.items() if value))
    rows = ([fields.get(title, "") for title in titles] for fields in table)
    return [titles, *rows] if 0 < len(titles) <= _MOST_FIELDS else []


def _is_flat(value: object) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, list | dict) for item in value.values())


def any_tables(value: object) -> Iterator[list[list[str]]]:
    """The rows of every list of records or of lists, and of every object that is keyed by names."""
    if isinstance(value, list) and value and all(isinstance(item, list) for item in value):
        yield [list(_fields({"": item}).values()) for item in value]
    elif isinstance(value, list):
        yield rows_of(list(map(_fields, records(value))))
        yield from (rows for item in value if not _is_flat(item) for rows in any_tables(item))
    elif isinstance(value, dict) and _is_flat(value):
        yield [list(field) for field in _fields(value).items()]
    elif isinstance(value, dict) and len(value) > 1 and all(map(_is_flat, value.values())):
        yield rows_of([_fields({"name": key} | item) for key, item in value.items()])
    elif isinstance(value, dict):
        yield from (rows for item in value.values() for rows in any_tables(item))


class _Person(NamedTuple):
    name: str
    rating: str
    fide_id: str


def _people(record: Record) -> dict[str, _Person]:
    """The players whom the record lists, by the ids that its games may call them by."""
    people = {}
    for key in filter(lambda key: _PEOPLE.match(fold(key)), record):
        keyed = keyed_records(record[key]).items() or [("", each) for each in records(record[key])]
        for own_key, person in keyed:
            fields = _fields(person)
            told = {role: fields[title] for role, title in _by_role(fields, RATING_LIST).items()}
            name = told.get("name") or full_name(told.get("last_name", ""), told.get("first_name", ""))
            if name and (person_id := own_key or told.get("id")):
                people[person_id] = _Person(name, told.get("rating", ""), told.get("fide_id", ""))
    return people


def _put_in_names(game: Fields, people: dict[str, _Person], sides: tuple[str, str]) -> None:
    """In place of the file's own ids. One that it does not list becomes an error value."""
    titles = _by_role(game)
    for side in sides:
        title = titles.get(side) or titles[f"{side}_id"]
        given = game[title]
        if person := people.get(given):
            del game[title]
            game[side] = person.name
            for role in ("rating", "fide_id"):
                game.setdefault(titles.get(f"{side}_{role}", f"{side} {role}"), getattr(person, role))
        elif re.search("[0-9]", given) and all(given != each.name for each in people.values()):
            del game[title]
            game[side] = _NOT_FOUND
    if person := people.get(game.get(titles.get("winner", ""), "")):
        game[titles["winner"]] = person.name


def _are_rounds(key: str) -> bool:
    return fold(key).startswith(tuple(ROUND_WORDS))


def _stated(record: Record, key: str) -> Fields:
    """What a record under this key says of the games within it."""
    fields = {title: value for title in record if (value := text(record, title))}
    titles = _by_role(fields)
    stated = {role: fields[titles[role]] for role in _HANDED_DOWN if role in titles}
    if day := fields.get("startDate") or fields.get("start_date"):
        stated.setdefault("date", day)
    name = fields.get(titles.get("name", "title"), "")
    if _are_rounds(key):
        number = re.search("[0-9]+", fields.get("number") or name)
        return ({"round": number[0]} if number else {}) | stated
    role = "section" if _SECTIONS.match(fold(key)) else "event"
    return ({"player" if _PEOPLE.match(fold(key)) else role: name} if name else {}) | stated


class _Above(NamedTuple):
    """Where a value stands, and what the records around it say."""

    path: Path
    stated: Fields
    people: dict[str, _Person]

    def in_round(self, number: str) -> "_Above":
        is_round = bool(self.path) and _are_rounds(self.path[-1]) and number.isdecimal()
        return self._replace(stated=self.stated | {"round": number}) if is_round else self

    def under(self, key: str) -> "_Above":
        """A key with a figure is an id or a number, and does not tell one kind of record from another."""
        return self._replace(path=(*self.path, "" if re.search("[0-9]", key) else key))


def _as_game(record: Record, above: _Above) -> Fields | None:
    """None unless it has two sides. Under a player, it need only have the opponent."""
    game = _fields(record)
    titles = _by_role(game)
    stated = {role: value for role, value in above.stated.items() if role not in titles}
    if "opponent" not in titles and "opponent_id" not in titles:
        stated.pop("player", None)
    game = stated | game
    for sides in _SIDES:
        if all(side in titles or f"{side}_id" in titles or side in stated for side in sides):
            if above.people:
                _put_in_names(game, above.people, sides)
            return game
    return None


def _games(value: object, above: _Above) -> list[tuple[Path, Fields]]:
    """A record that has games within it, as a match has, is no game itself."""
    games = []
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            around = above.in_round(str(number))
            games += _games(item, around.under("") if isinstance(item, list) else around)
    elif isinstance(value, dict):
        if not _is_flat(value):
            stated = above.stated | _stated(value, above.path[-1] if above.path else "")
            around = _Above(above.path, stated, _people(value) or above.people)
            for key, item in value.items():
                if key not in _WRAPPERS or isinstance(item, list):
                    games += _games(item, around.in_round(key).under(key))
        if not games and (game := _as_game(value, above)):
            games.append((above.path, game))
    return games


def game_tables(content: object) -> dict[Path, list[Fields]]:
    """The games by where they stand, since a file may tell them once by round and again by player."""
    tables: dict[Path, list[Fields]] = {}
    for path, game in _games(content, _Above((), {}, {})):
        tables.setdefault(path, []).append(game)
    return tables
