"""Rating arithmetic on NumPy arrays: a module or folder for each system, all subclasses of `System`."""

from batch.rules.elo import Elo
from batch.rules.fide.system import Fide
from batch.rules.glicko2 import Glicko2
from batch.rules.system import System
from batch.rules.uscf.system import Uscf

SYSTEMS: dict[str, type[System]] = {
    "elo": Elo,
    "fide": Fide,
    "uscf": Uscf,
    "glicko2": Glicko2,
}
