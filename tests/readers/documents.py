"""A tournament as a web page, in Markdown, as typed lines, as match sheets and as programs' JSON."""

import json
from html import escape

from tests.readers.tournaments import as_csv, by_round, french, pairing_list


def html_table(rows):
    """With no closing tags, as many pages are."""
    return (
        "<table>"
        + "".join("<tr>" + "".join(f"<td>{escape(str(c))}" for c in row) for row in rows)
        + "</table>"
    )


def markdown_table(rows):
    header, *body = rows
    lines = [[f"**{cell}**" for cell in header], ["---"] * len(header), *body]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _result(game, forfeits=("-/+", "+/-")):
    return forfeits[int(game.score)] if game.forfeit else ("0-1", "½-½", "1-0")[int(game.score * 2)]


def _rounds(event):
    rounds = ((number, [game for game in event.games if game.round == number]) for number in event.numbers)
    return [(number, games) for number, games in rounds if games]


def saved_page(event):
    menu = html_table([["Servertime 19.11.2026 08:14:02"], ["Lists", "Rd.1, Rd.2"]])
    table = html_table(by_round(event)[3:-2])
    return f"<html><title>Open</title><table><tr><td>{menu}<td><h2>Crosstable</h2>{table}</table></html>"


def papi_page(event):
    table = html_table([["OPEN A"], *french(event)]).replace("+ ", "+&nbsp;&nbsp;")
    return f"---\ntitle: Rapide\n---\n\n## Résultats\n\nMerci à tous.\n\n{table}\n"


def vega_page(event):
    def boxes(side):
        kind = "cf" if side.forfeit or not side.opponent else "cw" if side.white else "cb"
        result = f'<div class="res">{side.pick(*"1½0")}</div>'
        return f'<td>{result}<div class="{kind}">{side.opponent or "BYE"}</div>'

    rows = "".join(
        f'<tr><td>{at}<td><div class="player-container" <div="">'
        f'<div class="player-name-box">{escape(who.name)}</div><div class="sort-num">{at}</div>'
        f'<div class="rating">{who.rating}</div></div><td>{total}'
        f"{''.join(map(boxes, sides))}"
        for at, who, sides, total in event.lines()
    )
    return (
        f"<html><table><tr><th>#<th>Player<th>Pts{''.join(f'<th>{n}' for n in event.numbers)}{rows}</table>"
    )


def _pairings(event, games):
    rows = [[*event.players[game.white], _result(game), *event.players[game.black]] for game in games]
    return [["White", "Elo", "Result", "Black", "Elo"], *rows]


def page_of_rounds(event):
    return "".join(
        f"<h2>Pairings of round {n}</h2>{html_table(_pairings(event, g))}" for n, g in _rounds(event)
    )


def page_of_one_table(event):
    return html_table(pairing_list(event))


def markdown(event):
    tables = (f"## Round {n}\n\n{markdown_table(_pairings(event, games))}\n" for n, games in _rounds(event))
    return "".join(tables)


def typed_lines(event):
    def side(at):
        name, rating = event.players[at]
        return f"{name} ({rating})" if rating else name

    text = "Dear Pat,\nHere are the results, which took us a while to collect.\n"
    for number, games in _rounds(event):
        text += f"\nRound {number}\n" + "".join(
            f"{side(g.white)} - {side(g.black)} {_result(g)}\n" for g in games
        )
    return text


def match_sheets(event):
    """Each round is a match. The home team has Black on the odd boards."""
    rows = []
    for number, games in _rounds(event):
        rows += [[f"Round {number}: Ash v Birch"], ["Board", "Ash", "Grade", "Result", "Birch", "Grade"]]
        total = 0
        for board, game in enumerate(games, 1):
            if board % 2:
                game = game._replace(white=game.black, black=game.white, score=1 - game.score)
            total += game.score
            colour = "WB"[board % 2]
            rows.append(
                [f"{board} ({colour})", *event.players[game.white], _result(game), *event.players[game.black]]
            )
        rows += [["", "Total", "", f"{total:g}-{len(games) - total:g}", "", ""], []]
    return as_csv(rows)


def ecf_cards(event):
    def board(game):
        away, home = event.players[game.white], event.players[game.black]
        result = _result(game._replace(score=1 - game.score), ("0 - 1(def)", "1 - 0(def)"))
        ratings = {"hrating": f"{home.rating:04} (1500)", "arating": f"{away.rating:04} ()"}
        return {"board": "1 ( B )", "hname": home.name, "aname": away.name, "result": result} | ratings

    penalty = ["Adjustment", " ", " ", "1 : -1"]
    return json.dumps(
        [{"title": "Ash v Birch", "data": [*map(board, g), penalty]} for _, g in _rounds(event)]
    )


def _sevilla(event, with_rounds):
    def told(game):
        names = {"White": event.players[game.white].name, "Black": event.players[game.black].name}
        return {"Round": game.round, "Res": _result(game, ("0-1R", "1-0R"))} | names

    def history(number):
        games = [game for game in event.games if game.round <= number]
        players = [
            {"ID": at + 1, "Name": who.name, "Game": [told(g) for g in games if at in (g.white, g.black)]}
            for at, who in enumerate(event.players)
        ]
        return {"Round": number, "Player": players}

    ranked = [{"Name": name, "IRtg": rating, "Rating": 1234} for name, rating in event.players]
    group = {"Ranking": [{"Player": ranked}], "History": list(map(history, event.numbers))}
    if with_rounds:
        group["RoundHist"] = [{"ID": n, "Game": list(map(told, games))} for n, games in _rounds(event)]
    return json.dumps({"Name": "Club", "GroupReport": [group]})


def sevilla(event):
    return _sevilla(event, with_rounds=True)


def sevilla_histories(event):
    return _sevilla(event, with_rounds=False)


def coronate(event):
    def pairing(game):
        results = ("whiteAborted", "", "blackAborted") if game.forfeit else ("blackWon", "draw", "whiteWon")
        return {
            "whiteId": f"p{game.white}",
            "blackId": f"p{game.black}",
            "whiteOrigRating": event.players[game.white].rating,
            "blackOrigRating": event.players[game.black].rating,
            "result": results[int(game.score * 2)],
        }

    players = {f"p{at}": {"lastName": who.name, "rating": 1234} for at, who in enumerate(event.players)}
    rounds = [[pairing(game) for game in event.games if game.round == number] for number in event.numbers]
    return json.dumps({"players": players, "tournaments": {"t": {"name": "Open", "roundList": rounds}}})


PAGES = (saved_page, papi_page, vega_page, page_of_rounds, page_of_one_table)
JSON = (ecf_cards, sevilla, sevilla_histories, coronate)
DOCUMENTS = (*PAGES, markdown, typed_lines, match_sheets, *JSON)
