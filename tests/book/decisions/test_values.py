"""The limits and spellings of a decision's values."""

from types import SimpleNamespace

import pytest

from batch.decisions.event_names import no_event
from batch.decisions.values import checked
from batch.model.decision import Decision
from batch.model.findings import OptionError


@pytest.mark.parametrize(
    ("action", "largest", "too_large"),
    [("adjust", "4000", "4001"), ("adjust", "-4000", "-4001"), ("undo", "1000000000", "1000000001")],
)
def test_the_largest_numbers(action, largest, too_large):
    decision = Decision(action=action, player="Ann Ames", period="2026-03" if action == "adjust" else "")
    assert checked(decision._replace(value=largest), "month").value == largest
    with pytest.raises(OptionError, match="is not a number"):
        checked(decision._replace(value=too_large), "month")


@pytest.mark.parametrize("text", ["2026-03", "Mar-26", "26-Mar", "2026 March", "01/03/2026", "2026-03-01"])
def test_a_period_that_excel_has_changed(text):
    decision = Decision(action="adjust", player="Ann Ames", value="5", period=text)
    assert checked(decision, "month").period == "2026-03"


@pytest.mark.parametrize(
    ("later", "suggestion"), [(199, "The nearest: spring.csv"), (200, "The last: 0; 0; 0")]
)
def test_a_mistyped_event_is_compared_with_the_last_200(later, suggestion):
    events = [SimpleNamespace(key=f"events/{name}") for name in ["spring.csv", *["0"] * later]]
    assert str(no_event("sprign.csv", events)).endswith(suggestion)
