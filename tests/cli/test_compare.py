import pytest


@pytest.fixture
def compare(elobatch, write):
    write("list.csv", "name,rating", "Ada Ames,1500", "Bo Bose,1500", "Cy Cole,1600", "Di Dale,1600")
    write("games.csv", "white,black,result", "Cy Cole,Di Dale,1/2-1/2", "Ada Ames,Bo Bose,1-0")
    return lambda *options, status=0: elobatch(
        "compare", "games.csv", "--ratings", "list.csv", *options, status=status
    )


def test_those_who_differ_most_come_first(compare):
    rows = compare("--k", 20, "--k", 32, "--format", "csv").rows
    assert [[row[name] for name in ("name", "old_rating", "k=20", "k=32", "spread")] for row in rows] == [
        ["Ada Ames", "1500", "1510", "1516", "6"],
        ["Bo Bose", "1500", "1490", "1484", "6"],
        ["Cy Cole", "1600", "1600", "1600", "0"],
        ["Di Dale", "1600", "1600", "1600", "0"],
    ]


def test_the_table_has_a_column_for_each_rule_set_and_nothing_is_written(compare, tmp_path):
    done = compare("--rules", "elo", "--rules", "uscf")
    assert done.out.splitlines()[1].split()[-3:] == ["elo", "uscf", "spread"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games.csv", "list.csv"]


@pytest.mark.parametrize("options", [(), ("--k", 20), ("--k", 20, "--k", 20)])
def test_nothing_to_compare(options, compare):
    assert "nothing to compare" in compare(*options, status=2).err
