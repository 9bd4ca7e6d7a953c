import pytest

from batch.model.findings import InputError, OptionError
from batch.rules.load import PRESETS, load_rules, parse_settings


@pytest.mark.parametrize("name", PRESETS)
def test_a_printed_rule_set_loads_as_the_same_rules_under_another_name(name, elobatch, write):
    copy, preset = load_rules(write(f"{name}.toml", elobatch("rules", name).out)), load_rules(name)
    assert (copy.system, copy.settings, copy.name) == (
        preset.system,
        preset.settings,
        f"{name} ({name}.toml)",
    )


def test_the_list_of_rule_sets(elobatch):
    assert [line.split()[0] for line in elobatch("rules").out.splitlines()[1:]] == list(PRESETS)
    assert "Did you mean glicko2?" in elobatch("rules", "glicko", status=2).err


@pytest.mark.parametrize("name", PRESETS)
def test_the_manual_names_every_key(name, root):
    text = "".join(
        page.read_text("utf-8") for page in [root / "docs/rules.md", *root.glob("docs/rules/*.md")]
    )
    assert [key for key in [name, *load_rules(name).settings] if f"`{key}`" not in text] == []


def test_house_rules_rate_an_event(elobatch, write):
    write(
        "club.toml",
        "start_rating = 1200",
        "k = 16",
        "decimals = 1",
        "[[k_tiers]]",
        "k = 45",
        "games_under = 5",
    )
    write("list.csv", "name,rating", "Ada Ames,1200")
    write("games.csv", "white,black,result", "Nia New,Ada Ames,1-0")
    done = elobatch("rate", "games.csv", "--ratings", "list.csv", "--rules", "club.toml", "--format", "csv")
    assert {row["name"]: float(row["new_rating"]) for row in done.rows} == {
        "Nia New": 1222.5,
        "Ada Ames": 1192,
    }
    assert "under club, simultaneous" in done.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad(encoding, tmp_path):
    (tmp_path / "club.toml").write_text('name = "Échecs"\nk = 24\n', encoding)
    assert str(load_rules(tmp_path / "club.toml")) == "Échecs, simultaneous"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start_ratng = 1200", "Did you mean start_rating?"),
        ("tau = 0.5", "There is no key 'tau'"),
        ('k = "20"', "k cannot be '20'"),
        ("k = 0", "k cannot be 0"),
        ("k = nan", "k cannot be nan"),
        ("gap_cap = false", "gap_cap cannot be False"),
        ("decimals = 7", "one of 0, 1"),
        ('newcomers = "ignore"', "one of start, performance, left-out"),
        ('system = "glicko"', "Did you mean glicko2?"),
        ('system = "uscf"\ndual_rated = 1', "true or false"),
        ('system = "uscf"\nbonus_threshold = "new"', 'or "by date"'),
        ("format = 2", "Upgrade elobatch"),
        ("k = ", "line 1"),
        ("[k_tiers]\nk = 40", "[[k_tiers]] heading"),
        ("[[k_tiers]]\nk = 40", "needs a k and a condition"),
        ("[[k_tiers]]\nk = 0\ngames_under = 5", "K tier 1: k cannot be 0"),
        ("[[k_tiers]]\nk = 40\ngames_undr = 5", "Did you mean games_under?"),
        ("[[k_tiers]]\nk = 40\ngames_under = 5\nfloor = 100", "Move it above the first [[k_tiers]]"),
    ],
)
def test_a_fault_in_a_file(text, words, write):
    with pytest.raises(InputError) as refused:
        load_rules(write("club.toml", text))
    [finding] = refused.value.findings
    assert (finding.code, "club.toml" in str(finding), words in str(finding)) == ("bad-rules", True, True)


def test_every_fault_is_reported_at_once(write):
    with pytest.raises(InputError) as refused:
        load_rules(write("club.toml", "flor = 1", "k = -1", "[[k_tiers]]", "k = 1", "age = 9", "[[k_tiers]]"))
    assert len(refused.value.findings) == 4


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError) as refused:
        load_rules(tmp_path / "club.toml")
    assert "cannot be opened" in str(refused.value.findings[0])


def test_settings_are_toml_or_words():
    pairs = ["k = 24", "tau=.5", "dual_rated=True", "newcomers=left-out", "k_tiers=[{k=40, games_under=5}]"]
    values = [24, 0.5, True, "left-out", [{"k": 40, "games_under": 5}]]
    assert list(parse_settings(pairs).values()) == values
    with pytest.raises(OptionError, match="KEY=VALUE"):
        parse_settings(["floor"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("FIDE",), "Did you mean fide"),
        (("x" * 300,), "There is no rule set"),
        (("elo", "serial"), "mode cannot be"),
        (("elo", None, 0), "K cannot be 0"),
        (("elo", None, float("nan")), "K cannot be nan"),
        (("glicko2", None, 20), "has no K"),
        (("uscf", None, None, {"dual": True}), "There is no key 'dual'"),
    ],
)
def test_a_wrong_option(arguments, words):
    with pytest.raises(OptionError, match=words):
        load_rules(*arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("elo", "sequential", 32, {"floor": 100}), "elo, sequential, K 32, floor=100"),
        (("fide", "sequential"), "fide, sequential (a what-if)"),
        (("uscf",), "uscf, per-event"),
        (("uscf", None, None, {"mode": "simultaneous"}), "uscf, simultaneous (a what-if), mode=simultaneous"),
    ],
)
def test_rules_say_what_they_are(arguments, words):
    assert str(load_rules(*arguments)) == words


def test_the_manuals_house_rules_load(root, write):
    text = (root / "docs/rules.md").read_text("utf-8").split("```toml")[1].split("```")[0]
    assert [tier["k"] for tier in load_rules(write("club.toml", text)).settings["k_tiers"]] == [40, 16]
