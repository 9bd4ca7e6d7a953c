"""The US Chess rating system, after Glickman and Doan. The unit of rating is the section."""

from batch.rules.uscf.system import Uscf

__all__ = ["Uscf"]
