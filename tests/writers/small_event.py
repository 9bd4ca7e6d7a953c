"""One game and a bye, with a name that Excel would run and columns that are private."""

LIST = "id,name,rating,birth_date,Phone", "007,=1+1,1600,1990-05-17,0123 456", "8,Åberg,1600,,12"
GAMES = "date,white,black,result", "2026-03-14,=1+1,Åberg,1-0", "2026-03-14,Åberg,BYE,1-0"
