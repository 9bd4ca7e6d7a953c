"""The words that people put in headers, folded, for each of our columns."""

from batch.model.list_columns import LIST_COLUMNS

Vocabulary = dict[str, str]


def _vocabulary(**roles: str) -> Vocabulary:
    return {word: role for role, words in roles.items() for word in (role.replace("_", ""), *words.split())}


_RATING = (
    "rtg rtng rat elo grade twz dwz ratings elorating currentrating eloactual ratingactual classement rapide "
    "prerate prerating prertg wertung wertungszahl elozahl clubrating clubelo reiting рейт рейтинг"
)
#: Ratings of a named kind. In a crosstable they give way to a plain one.
_NAMED_RATING = (
    "rtgi rtgn rtgnat rtgint irtg nrtg elon eloi elonat eloint nationalrating natrating localrating loc "
    "fiderating fideelo elofide fideelozahl fidertg ratingfide uscfrating ecfrating cfcrating knsbrating "
    "oldrating nwz"
)
_ID = (
    "idno idnr idnumber playerid memberid membid memberno membernumber membershipnumber uscfid uscf uscfno "
    "locid localid natid nationalid clubid ecfcode ecfid code codigo relatienummer idfsi cfc cfcid uniqueno "
    "licence license licencia nrffe mitgliedsnummer pkz lidnummer icuid"
)
_PERSON = {
    "name": "player playername fullname players names nombre nome nom naam spieler teilnehmer jugador "
    "jogador joueur speler deelnemer nominativo namevorname nomprenom nometprenom apellidosnombre "
    "apellidosynombre nombreyapellidos nombrecompleto nomecompleto participant competitor username "
    "spielername imya navn namn nimi nev isim adsoyad adisoyadi nama giocatore cognomenome cognomeenome "
    "nazwiskoimie nazwiskoiimie zawodnik prijmeniajmeno prijmenijmeno jmeno meno hrac имя фио фамилияимя",
    "first_name": "first forename givenname vorname prenom voornaam primeironome imie adi fornavn fornamn "
    "etunimi",
    "last_name": "last surname familyname nachname apellido apellidos achternaam sobrenome apelido "
    "nomdefamille cognome nazwisko prijmeni priezvisko etternavn efternavn efternamn sukunimi soyadi фамилия",
    "id": _ID,
    "fide_id": "fideno fidenr idfide fin fidecode intlid fidenumber codefide codigofide",
    "club": "clubname clubcity verein vereinort clubciudad clubecidade clube vereniging team clubville",
}
_BIRTH_YEAR = (
    "born yob yearofbirth byear bday geburtsjahr jahrgang geboortejaar geboren anonacimiento annodinascita "
    "rokur rokurodzenia roknar roknarozeni fodt fodd гр годрожд годрождения"
)
_BIRTH_DATE = (
    "birthday dob dateofbirth birth geburtsdatum geboortedatum fechadenacimiento fechanacimiento nacimiento "
    "datadenascimento nascimento datedenaissance nele"
)
_POINTS = (
    "pts pt total tot score pkt punkte puntos ptos pontos punten totaal totalpts totalpoints summe gesamt"
)

#: These head a place in the standings, by which the cells may name opponents as they would by a number.
PLACE_WORDS = "rk rank pl pos place rg rang platz position puesto plaats clt posicion classificacao".split()
_SEX = "gender geschlecht sexo sexe geslacht"
_FEDERATION = "fed country land pais"

CROSSTABLE = _vocabulary(
    **_PERSON | {"name": _PERSON["name"] + " nameid namertngid"},
    number=f"# no nr n num sno stnr noini startno pair pairnum pairno pairing seed {' '.join(PLACE_WORDS)}",
    federation=f"{_FEDERATION} fede",
    rating=f"{_RATING} rate pre startrating ratingbefore",
    named_rating=_NAMED_RATING + " fide",
    points=f"{_POINTS} scr",
    section="division group gruppe grupo groupe groep",
    birth_year=f"{_BIRTH_YEAR} {_BIRTH_DATE} birthdate",
    sex=_SEX,
)

RATING_LIST = _vocabulary(**dict.fromkeys(LIST_COLUMNS, "")) | _vocabulary(
    **_PERSON,
    rating=f"{_RATING} {_NAMED_RATING} newrating",
    games="careergames ratedgames totalgames totalnumgames nv partien partidas partijen parties",
    k="kfactor kfaktor factork coefk",
    aliases="alias aka",
    peak="peakrating maxelo maxrating highestrating",
    floor="ratingfloor",
    birth_year=_BIRTH_YEAR,
    birth_date=_BIRTH_DATE,
    rd="deviation ratingdeviation",
    volatility="vol sigma",
    sex=_SEX,
    federation=_FEDERATION,
    category="cat categoria kategorie categorie",
)

ROUND_WORDS = "round rd rnd rde runde ronda ronde rodada runda turno kolo tur тур fordulo".split()
#: What stands between two players or teams, as a pattern.
VERSUS = r"vs?\.?|versus|gegen|tegen|contre|contra"
#: Words that show a list to be told from each player's own side.
OPPONENT_WORDS = "opp gegner rival oponente adversario adversaire tegenstander".split()
#: Words that show a list to be of team matches, whose results are the home player's whatever the colour.
HOME_WORDS = "home heim local domicile thuis".split()
WHITE_WORDS = (
    "white weiss blancas blanco brancas blancs blanc wit bianco biale bily hvit hvid beyaz белые".split()
)
BLACK_WORDS = (
    "black schwarz negras negro pretas noirs noir zwart nero czarne cerny svart siyah черные".split()
)
_SIDES = {
    "white": f"{' '.join(WHITE_WORDS)} w",
    "black": f"{' '.join(BLACK_WORDS)} b",
    "player": "player1 playera p1 spieler jugador jogador joueur speler spieler1 jugador1 jogador1 joueur1 "
    f"speler1 yourname challenger herausforderer uitdager retador desafiante {' '.join(HOME_WORDS)}",
    "opponent": "player2 playerb p2 spieler2 jugador2 jogador2 joueur2 speler2 away gast visitante exterieur "
    "uit whodidyouplay visitor defender challenged verteidiger verdediger defensor retado "
    f"{' '.join(OPPONENT_WORDS)}",
    "winner": "sieger gewinner ganador vencedor gagnant vainqueur winnaar wonby whowon",
    "loser": "verlierer perdedor perdant verliezer",
}
_OF_A_SIDE = {
    "": "name player nombre nom naam nome spieler jugador joueur username last lastname surname",
    "_first_name": "first firstname vorname",
    "_id": "id idno code",
    "_fide_id": "fideid fideno",
    "_rating": "rating rtg elo grade dwz",
    "_club": "club team verein",
    "_score": "score scorefor result resultfor points pointsfor point pts punkte puntos pontos",
}
GAME_LIST = {
    key: side + suffix
    for side, names in _SIDES.items()
    for name in (side, *names.split())
    for suffix, words in _OF_A_SIDE.items()
    for word in words.split()
    for key in (name + word, word + name)
} | _vocabulary(
    **_SIDES,
    result="res results outcome ergebnis erg resultat resultado uitslag resultaat risultato wdl "
    "result1 game1 didyouwin esito wynik vysledek eredmeny tulos sonuc hasil результат",
    second_result="result2 game2",
    score="points punkte puntos pontos punten",
    event="eventname tournament turnier torneo torneio tournoi toernooi competition evento",
    section="division",
    date="datum fecha data day played dateplayed gamedate playedon timestamp datetime",
    round="rd rnd roundno runde ronda ronde rodada runda turno kolo тур",
    colour="color yourcolour yourcolor whatcolourwereyou whatcolorwereyou farbe couleur kleur cor side "
    "hpcolour hpcolor homecolour homecolor homeplayercolour",
    draw="drawn tie remis tablas empate remise",
    rated="israted graded isgraded forrating forgrading gewertet ausgewertet homologue homologuee",
    void="voided cancelled canceled annulled notrated notgraded donotrate exclude excluded ungewertet",
    time_control="speed tc bedenkzeit cadence ritmo speeltempo",
    forfeit="forfeited default defaulted walkover kampflos",
    remark="remarks note notes comment comments status bemerkung notas observaciones opmerking",
    name="playername teilnehmer nombre nome nom naam nomprenom nometprenom",
    id=_ID,
    fide_id="",
    rating=_RATING,
    club="",
)
