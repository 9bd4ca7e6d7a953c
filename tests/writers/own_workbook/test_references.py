import pytest

from batch.writers.own_workbook.references import Growth, filled, has_unseen_cells

#: Players in rows 4 to 11 and columns A to E, and two rows put in under them.
GROWTH = Growth("Al's list", range(4, 12), range(1, 6), added=2, shift=2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("SUM(D4:D11)+D11-D12", "SUM(D4:D13)+D11-D14"),
        ("RANK(D4,$D$4:$D$50)", "RANK(D4,$D$4:$D$52)"),
        ("SUM(D5:D11,G4:G11,D:D,12:13)", "SUM(D5:D11,G4:G11,D:D,14:15)"),
        ('LOG10(D12)&"D12"&Other!D12&Tab[Q12]', 'LOG10(D14)&"D12"&Other!D12&Tab[Q12]'),
        ("'AL''S LIST'!D12+'Q12 x'!D12+[1]Q12!D12", "'AL''S LIST'!D14+'Q12 x'!D12+[1]Q12!D12"),
        ("SUM(D4:D1048576)*1E12", "SUM(D4:D1048576)*1E12"),
    ],
)
def test_a_formula_follows_the_rows(before, after):
    assert GROWTH.formula(before, GROWTH.sheet) == after


def test_a_players_running_total_takes_in_nobody():
    assert GROWTH.formula("SUM(D$4:D11)", GROWTH.sheet, is_a_players=True) == "SUM(D$4:D11)"


def test_filling_down_moves_only_the_rows_without_a_dollar():
    assert filled('$D11/D$4&"D1"&Other!A1:B2&D:D', 2) == '$D13/D$4&"D1"&Other!A3:B4&D:D'


def test_filling_across_moves_only_the_columns_without_a_dollar():
    assert filled("SUM(B2:INDEX(B2:Z2,$F$1))+C:C+2:2", 1, 1) == "SUM(C3:INDEX(C3:AA3,$F$1))+D:D+3:3"


@pytest.mark.parametrize(
    ("formula", "unseen"),
    [
        ('IF(TRUE,A1&" x ",Other!B2)', False),
        ("SUM(Ratings)", True),
        ('INDIRECT("A1")', True),
        ("[@Elo]", True),
    ],
)
def test_a_name_may_stand_for_any_cell(formula, unseen):
    assert has_unseen_cells(formula) == unseen
