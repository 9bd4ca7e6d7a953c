"""How many games alike show a copy, and how many could be chance."""

#: So many games between different pairs do not come out the same twice by chance.
GAMES_BEYOND_CHANCE = 20

#: From so many games alike, another title, or a later date on a file that has grown, shows no other event.
_FAIRLY_TELLING = 10
