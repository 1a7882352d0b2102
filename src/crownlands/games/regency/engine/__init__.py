"""What Regency adds to the rules of the court (NanoRegent) and the field (Colonise).

Ask those two engines their own questions. These are the ones that Regency adds:

    What does a decree cost?  decrees.price, .cost, .shortfall
    Where would it hold?      decrees.aims, .why_not
    What does it give?        decrees.levied, .ambushed, .tax, .sapped; or .enact it on a copy
    What is the income?       month.cities, .monthly_income
    How long is left?         month.months_left
"""

from crownlands.games.regency.engine.referee import Regency, state_of

__all__ = ["Regency", "state_of"]
