"""Finding the player that someone asks about."""

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, person_key
from batch.model.findings import NOWHERE, refusal, some
from batch.model.names import fold, id_key, split_label, word_key, words
from batch.model.rating_list import Identities


def find_player(people: Identities, text: str, partly: bool = True) -> int:
    """By id, by name or alias, by `Name [id]`, or, if `partly`, by some words of a name that fit
    one player.
    """
    directory = Directory(people)
    name, player_id = split_label(text)
    found = directory.by_name[fold(text)] or directory.by_id[id_key(player_id or name)]
    found = found or ([] if player_id else directory.by_words[word_key(name)])
    if not found and partly and (asked := set(words(name))):
        found = [at for at, each in enumerate(directory.names) if asked <= set(words(each))]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{text} fits more than one player: {some(directory.labels(found), 8)}."
        raise refusal("ambiguous-name", NOWHERE, message, "Give the id, or the whole name.")
    from rapidfuzz import fuzz, process

    close = process.extract(
        name, directory.names, scorer=fuzz.WRatio, processor=word_key, limit=3, score_cutoff=70
    )
    remedy = (
        f"Did you mean {' or '.join(directory.label(at) for *_, at in close)}?"
        if close
        else "Give a name or an id."
    )
    raise refusal("no-such-player", NOWHERE, f"There is no player {text}.", remedy)


def lookup(directory: Directory, name: str, player_id: str) -> int | None:
    """By id, or else by a name that fits one person."""
    found = (
        directory.by_id[id_key(player_id)]
        or directory.by_name[fold(name)]
        or directory.by_words[word_key(name)]
    )
    found = found or ([] if player_id else directory.by_id[id_key(name)])
    return found[0] if len(found) == 1 else None


def find(directory: Directory, text: str, printed_ids: set[str], scheme: IdScheme) -> int | None:
    """A namesake must not stand in for a player yet to appear.

    So the name decides only where an id of ours and a federation's may be those of one person.
    """
    name, player_id = split_label(text)
    at = lookup(directory, name, player_id)
    if at is None or not player_id or directory.by_id[id_key(player_id)]:
        return at
    if fold(name) not in map(fold, directory.spellings(at)) or directory.ids[at] in scheme.apart:
        return None
    if scheme.is_ours(player_id):
        return at if player_id == scheme.derived(person_key(name)) else None
    return at if scheme.is_ours(directory.ids[at]) or player_id not in printed_ids else None
