"""Who has asked to be kept off the public pages and files."""

from batch.identity.directory import split_aliases
from batch.model.rating_list import RatingList
from batch.readers.rating_list.values import KINDS


def unlisted_ids(rating_list: RatingList) -> set[str]:
    """The ids of the unlisted, with those that they had before a merge. Any word but a no counts as yes."""
    marks = rating_list.text("unlisted")
    parse_yes_or_no = KINDS["guest"].parse
    rows = [row for row in marks.astype(bool).nonzero()[0] if parse_yes_or_no(marks[row]) is not False]
    if not rows:
        return set()
    people = rating_list.people
    aliases = {alias for text in people.aliases[rows] for alias in split_aliases(text)}
    return set(people.id[rows]) | aliases.difference(people.id)
