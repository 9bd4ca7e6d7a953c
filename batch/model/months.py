"""The months' names in our six languages, folded, whole and cut short, with their numbers."""

_MONTH_WORDS = (
    "january januar janvier enero janeiro januari janner",
    "february februar fevrier febrero fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril",
    "may mai mayo maio mei",
    "june juni juin junio junho",
    "july juli juillet julio julho",
    "august aout agosto augustus",
    "september septembre septiembre setembro",
    "october oktober octobre octubre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro",
)

MONTHS = {
    word[:length]: month
    for month, words in enumerate(_MONTH_WORDS, 1)
    for word in words.split()
    for length in (3, 4, len(word))
    if word[:length] != "jui"
}
