"""JSON as tables. Games may be nested under events, sections and rounds, and any part may be missing."""

import re
from collections.abc import Iterator
from typing import Any

from batch.model.names import full_name
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST, RATING_LIST, ROUND_WORDS, Vocabulary

Record = dict[str, Any]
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
_ROUNDS = re.compile("|".join(ROUND_WORDS))
#: Keys that only wrap a player's fields.
_WRAPPERS = ("players", "user")


def records(value: object, *keys: str) -> list[Record]:
    """The objects in a list, or those that the keys lead to from there. A lone object counts as a list."""
    found = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]
    return [inner for item in found for inner in records(item.get(keys[0]), *keys[1:])] if keys else found


def keyed_records(value: object) -> dict[str, Record]:
    """The objects in an object, by their keys."""
    items = value.items() if isinstance(value, dict) else ()
    return {key: item for key, item in items if isinstance(item, dict)}


def _as_text(value: object) -> str:
    if value is None or isinstance(value, list | dict):
        return ""
    # JSON can spell half of a surrogate pair, which could not be written to any file.
    return str(value).encode("utf-8", "replace").decode().strip()


def text(record: Record, key: str) -> str:
    """The field as text. It is blank if it is missing, or is itself a list or an object."""
    return _as_text(record.get(key))


def _fields(record: Record, prefix: str = "") -> Fields:
    """An inner record's fields take its key before their own, and a list's values their position after it."""
    fields: Fields = {}
    for key, value in record.items():
        title = _as_text(f"{prefix} {key}")
        if isinstance(value, dict):
            fields |= _fields(value, prefix if key in _WRAPPERS else title)
        elif isinstance(value, list):
            fields |= {f"{title} {at}": _as_text(item) for at, item in enumerate(value[:_MOST_FIELDS], 1)}
        else:
            fields[title] = _as_text(value)
    return fields


def _plain_fields(record: Record) -> Fields:
    """Those that are neither lists nor objects, and are not blank."""
    return {_as_text(title): value for title in record if (value := text(record, title))}


def _titles(fields: Fields, words: Vocabulary = GAME_LIST) -> Fields:
    """The title of the first field that has each role."""
    return {words[key]: title for title in reversed(fields) if (key := header_key(title)) in words}


def _rows(table: list[Fields]) -> list[list[str]]:
    """A header, and a row for each record. There are none if the records make no table."""
    titles = list(dict.fromkeys(title for fields in table for title, value in fields.items() if value))
    rows = ([fields.get(title, "") for title in titles] for fields in table)
    return [titles, *rows] if 0 < len(titles) <= _MOST_FIELDS else []


def _is_flat(value: object) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, list | dict) for item in value.values())


def any_tables(value: object) -> Iterator[list[list[str]]]:
    """The rows of every list of records or of lists, and of every object that is keyed by names."""
    if isinstance(value, list) and value and all(isinstance(item, list) for item in value):
        yield [list(map(_as_text, item[:_MOST_FIELDS])) for item in value]
    elif isinstance(value, list):
        yield _rows(list(map(_fields, records(value))))
        yield from (rows for item in value if not _is_flat(item) for rows in any_tables(item))
    elif isinstance(value, dict) and _is_flat(value):
        yield [list(field) for field in _fields(value).items()]
    elif isinstance(value, dict):
        is_keyed = len(keyed_records(value)) == len(value) > 1
        if is_keyed:
            yield _rows([_plain_fields({"name": key} | own) for key, own in value.items()])
        inner = (item for item in value.values() if not (is_keyed and _is_flat(item)))
        yield from (rows for item in inner for rows in any_tables(item))


def _people(record: Record) -> dict[str, Fields]:
    """The fields, by role, of the players whom the record lists, by their names and by the file's own ids."""
    people: dict[str, Fields] = {}
    for key in filter(lambda key: _PEOPLE.match(header_key(key)), record):
        keyed = keyed_records(record[key]).items() or [("", each) for each in records(record[key])]
        for own_key, person in keyed:
            fields = _fields(person)
            told = {role: fields[title] for role, title in _titles(fields, RATING_LIST).items()}
            name = told.get("name") or full_name(told.get("last_name", ""), told.get("first_name", ""))
            if name:
                told |= {"name": name, "id": own_key or told.get("id", "")}
                people.setdefault(name, told)
                people[told["id"] or name] = told
    return people


def _with_names(game: Fields, people: dict[str, Fields], sides: tuple[str, str]) -> Fields:
    """With names in place of the file's own ids. One that it does not list becomes an error value."""
    titles = _titles(game)
    has_ids = bool(next(iter(people.values()))["id"])
    for side in sides:
        title = titles.get(side) or titles[f"{side}_id"]
        given = game[title]
        if person := people.get(given):
            del game[title]
            game[side] = person["name"]
            for role in ("rating", "fide_id"):
                game.setdefault(titles.get(f"{side}_{role}", f"{side} {role}"), person.get(role, ""))
        elif re.search("[0-9]", given) and (has_ids or not re.search(r"[^\W\d_]{3}", given)):
            del game[title]
            game[side] = "#N/A"
    if person := people.get(game.get(titles.get("winner", ""), "")):
        game[titles["winner"]] = person["name"]
    return game


def _stated(record: Record, key: str) -> Fields:
    """What a record under this key says of the games within it."""
    fields = _plain_fields(record)
    titles = _titles(fields)
    stated = {role: fields[titles[role]] for role in _HANDED_DOWN if role in titles}
    if day := fields.get("startDate") or fields.get("start_date"):
        stated.setdefault("date", day)
    name = fields.get(titles.get("name", "title"), "")
    if _ROUNDS.match(key):
        number = re.search("[0-9]+", fields.get("number") or name)
        return ({"round": number[0]} if number else {}) | stated
    role = "player" if _PEOPLE.match(key) else "section" if _SECTIONS.match(key) else "event"
    return ({role: name} if name else {}) | stated


def _as_game(record: Record, stated: Fields, people: dict[str, Fields]) -> Fields | None:
    """None unless it has two sides. Under a player, it need only have the opponent."""
    game = _fields(record)
    titles = _titles(game)
    stated = {role: value for role, value in stated.items() if role not in titles}
    if "opponent" not in titles and "opponent_id" not in titles:
        stated.pop("player", None)
    for sides in _SIDES:
        if all(side in titles or f"{side}_id" in titles or side in stated for side in sides):
            return _with_names(stated | game, people, sides) if people else stated | game
    return None


def _games(value: object, path: Path, stated: Fields, people: dict[str, Fields]) -> list[tuple[Path, Fields]]:
    """The games within a value, given what the records around it say. A match that holds games is no game."""
    key = header_key(path[-1]) if path else ""
    inner: list[tuple[str, Path, object]] = []
    told, known = stated, people
    if isinstance(value, list):
        inner = [(str(at), ("",) if isinstance(item, list) else (), item) for at, item in enumerate(value, 1)]
    elif isinstance(value, dict) and not _is_flat(value):
        told, known = stated | _stated(value, key), _people(value) or people
        # A key with a figure is an id or a number, and does not tell one kind of record from another.
        inner = [
            (name, ("" if re.search("[0-9]", name) else name,), item)
            for name, item in value.items()
            if name not in _WRAPPERS or isinstance(item, list)
        ]
    games = []
    for number, step, item in inner:
        in_round = {"round": number} if number.isdecimal() and _ROUNDS.match(key) else {}
        games += _games(item, path + step, told | in_round, known)
    if not games and isinstance(value, dict) and (game := _as_game(value, stated, people)):
        games.append((path, game))
    return games


def game_tables(content: object) -> dict[Path, list[list[str]]]:
    """The games' rows by where they stand, since a file may tell them once by round and again by player."""
    tables: dict[Path, list[Fields]] = {}
    for path, game in _games(content, (), {}, {}):
        tables.setdefault(path, []).append(game)
    return {path: rows for path, games in tables.items() if (rows := _rows(games))}
