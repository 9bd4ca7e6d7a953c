"""The columns of a rating list."""

LIST_COLUMNS = (
    *("id", "fide_id", "name", "first_name", "last_name", "aliases", "guest", "rating", "games", "k"),
    *("birth_year", "birth_date", "peak", "floor", "start_rating", "standard_rating", "last_played"),
    *("last_event", "history", "wins", "draws", "events", "pool", "rd", "volatility"),
    *("club", "sex", "federation", "fide_rating", "category"),
)
