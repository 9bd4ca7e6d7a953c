"""Finding the player whom a user, or one of a book's decisions, names."""

from batch.identity.directory import Directory
from batch.identity.likeness import could_be
from batch.model.findings import NOWHERE, InputError, refusal, some
from batch.model.names import fold, split_label, word_key, words
from batch.model.rating_list import Identities

#: A refusal suggests this many names, if rapidfuzz scores them so much out of 100.
_SUGGESTIONS = 3
_LEAST_SCORE = 70
_MOST_NAMED = 8


def _candidates(directory: Directory, name: str, player_id: str) -> list[int]:
    """Those with the id, or else with the name. A name with no id beside it may itself be an id."""
    if player_id:
        return directory.with_id(player_id) or directory.named(name)
    return directory.by_name[fold(name)] or directory.with_id(name) or directory.by_words[word_key(name)]


def only_fit(directory: Directory, name: str, player_id: str) -> int | None:
    """The one person who fits, by the id or else by the name. None if there is not just one."""
    candidates = _candidates(directory, name, player_id)
    return candidates[0] if len(candidates) == 1 else None


def find_player(people: Identities, text: str, partly: bool = True) -> int:
    """The player whom a user means by an id, a name, `Name [id]` or, if `partly`, some words of a name.

    Raises InputError unless there is just one.
    """
    directory = Directory(people)
    name, player_id = split_label(text)
    candidates = directory.by_name[fold(text)]
    if not candidates:
        # An id that the user gives must be right, and the name does not stand in for it.
        candidates = _candidates(directory, "" if player_id else name, player_id)
    asked = set(words(name))
    if not candidates and partly and asked:
        candidates = [person for person, known in enumerate(directory.names) if asked <= set(words(known))]
    if not candidates:
        raise _no_such_player(directory, text, name)
    if len(candidates) > 1:
        message = f"{text} fits more than one player: {some(directory.labels(candidates), _MOST_NAMED)}."
        raise refusal("ambiguous-name", NOWHERE, message, "Give the id, or the whole name.")
    return candidates[0]


def _no_such_player(directory: Directory, text: str, name: str) -> InputError:
    from rapidfuzz import fuzz, process

    close = process.extract(
        name,
        directory.names,
        scorer=fuzz.WRatio,
        processor=word_key,
        limit=_SUGGESTIONS,
        score_cutoff=_LEAST_SCORE,
    )
    remedy = "Give a name or an id."
    if close:
        remedy = f"Did you mean {' or '.join(directory.label(person) for _, _, person in close)}?"
    return refusal("no-such-player", NOWHERE, f"There is no player {text}.", remedy)


def same_person(other_list: Directory, name: str, player_id: str, fide_id: str) -> int | None:
    """The player's row in another list, if they have one.

    The two lists' ids need not be of one kind, so the name must bear an id out.
    """
    for row in other_list.with_id(fide_id) + other_list.with_id(player_id):
        if not name or any(could_be(name, spelling) for spelling in other_list.spellings(row)):
            return row
    namesake = only_fit(other_list, name, "")
    if namesake is not None and fide_id and other_list.fide_ids[namesake]:
        return None  # their FIDE ids differ
    return namesake
