from batch.desk.wording import results


def test_each_result_names_its_own_winner():
    assert results("Ames", "Bose") == {
        "win": "Ames won",
        "draw": "It was a draw",
        "loss": "Bose won",
        "forfeit win": "Ames won by forfeit",
        "forfeit loss": "Bose won by forfeit",
        "double forfeit": "Both forfeited",
        "unplayed": "It was not played",
    }
