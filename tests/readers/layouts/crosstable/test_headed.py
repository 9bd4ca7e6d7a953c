import batch


def test_a_guessed_column_of_names_is_noted(write):
    result = batch.rate(write("e.csv", "No,Gracz,R1,R2", "1,Ames,2w1,2b1", "2,Bose,1b0,1w0"))
    assert result.changes.name.tolist() == ["Ames", "Bose"]
    assert result.findings.query("code == 'columns'").cell.tolist() == ["B1"]


def test_a_column_of_federations_is_not_taken_for_the_names(write):
    findings = batch.check(write("e.csv", "No,FED,R1,R2", "1,ISL,2w1,2b1", "2,ISL,1b0,1w0"))
    assert findings.query("level == 'error'").code.tolist() == ["no-games"]
