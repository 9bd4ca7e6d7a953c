"""Options as the words to type."""

import os
import re
import shlex

from batch.model.answers import Option


def shell_word(word: str, windows: bool = os.name == "nt") -> str:
    """The word, quoted so that this system's shell takes it as it is."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    if windows:
        return _for_command_prompt(word)
    if re.search(r'["$`\\!]', word):
        return shlex.quote(word)
    return f'"{word}"'


def _for_command_prompt(word: str) -> str:
    """It knows only double quotes. What it or PowerShell would act on within them stands outside, escaped."""
    quoted = []
    for part in re.split("([%$`])", word):
        if part in ("%", "$", "`"):
            quoted.append(f"^{part}")
        elif part:
            # A backslash counts double before a quotation mark, and that mark is written twice.
            doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""')
            quoted.append(f'"{doubled}"')
    return "".join(quoted) or '""'


def flag(option: Option) -> str:
    return f"--{option.name} {shell_word(option.value)}" if option.value else f"--{option.name}"
