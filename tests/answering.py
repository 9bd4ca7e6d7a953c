"""Meeting a run's questions, and answering them, through the Python API."""

import batch


def asked(*arguments, **options):
    """The errors and questions that stop the run."""
    try:
        batch.rate(*arguments, **options)
    except batch.InputError as refused:
        return [finding for finding in refused.findings if finding.is_open]
    return []


def codes_asked(*arguments, **options):
    return [finding.code for finding in asked(*arguments, **options)]


def answered(code, reply, *arguments, **options):
    """The result of a run that stops at just one question, of this code, once it has this reply."""
    (question,) = asked(*arguments, **options)
    assert (question.level, question.code) == ("question", code)
    return batch.rate(*arguments, answers={question.id: reply}, **options)
