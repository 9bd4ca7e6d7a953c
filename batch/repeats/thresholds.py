"""Every threshold by which two events are taken for the same games, or for different ones."""

# Events on different days. `chance.py` estimates how likely it is that their games agree by chance.

#: Less likely than this is beyond chance: a weekly club would meet it once in a lifetime or less.
BEYOND_CHANCE = 1e-5
#: Less likely than this is worth a question, which a weekly club then gets less than once a year.
WORTH_A_QUESTION = 3e-3
#: How often a game ends the same way again, if the player who scored more in the event won it, and if not.
FAVOURITE_WINS_AGAIN = 0.75
OTHER_RESULT_AGAIN = 1 / 3
#: Under this many games between different pairs, one run does not compare events of different days.
GAMES_BEYOND_CHANCE = 20

# Copies.

#: A copy may have one game in this many corrected.
GAMES_FOR_A_CORRECTION = 10
#: From this many games on the same days, one corrected result still leaves a copy, and half alike a doubt.
FEWEST_FOR_A_NEAR_COPY = 5
#: From this many games alike, another title, or a later date on a file that has grown, shows no other event.
FAIRLY_TELLING = 10
#: Fewer games than this may be a play-off, or a match that went the same way again.
FEWEST_WITHOUT_A_DATE = 3
#: From this many of an event's games, the list's holding them is an error and not a question.
FEWEST_ALREADY_RATED = 5
#: An event that ends more than this many days after it starts is a league, played beside other events.
LONGEST_TOURNAMENT = 15
#: Each game is compared with this many of the next that have its players and result. That keeps the time
#: linear.
LOOK_AHEAD = 8

# A book's files that are sent again.

#: From this many games, a longer file with a few results changed is still a copy: with dates, and without.
FEWEST_CORRECTED_WITH_DATES = 3
FEWEST_CORRECTED = 8
#: From this many players, a table in which all have met is a finished event, and no league's beginning.
FEWEST_IN_AN_ALL_PLAY_ALL = 4
#: From this many, games that two files share are worth a question.
SUSPICIOUS = 3
#: A respelt name takes games out of a copy, but this share of those that remain have the same result.
SAME_RESULTS_IN_A_COPY = 0.75

# A book's published events, among its present files.

#: An event is a published one only if this share of the published games agree with it, in day or
#: result. A respelt name takes some games out.
PUBLISHED_SHARE_FOUND = 0.5
#: So must this share of the pairings that both have. A few results may have been corrected.
MATCHED_SHARE_AGREEING = 0.75
#: Under another name and another date it takes this many games, since a game or two between the same
#: players may be those of another evening.
GAMES_TO_FOLLOW_A_MOVE = 3
#: A published event is looked for in other files by this many of its games.
SAMPLE = 12
