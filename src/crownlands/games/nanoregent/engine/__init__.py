"""The rules of NanoRegent, one module for each chapter of the rulebook.

Each formula is written once, here, as a question that pages, terminals and bots ask. An answer
gives its terms, as points by pool or as a price's parts, and the total is their sum.

    What does it cost?      outcomes.price, burning.defence_price, .withdrawal_price, .total
    What burns?             settling.edict_burns, .defence_burns
    Which points are free?  declaring.free_points, contesting.spare
    How many may go in?     declaring.most_points, burning.fewest_points, pools.ceiling
    Who may oppose?         contesting.defender_of
    How strong is a side?   settling.strength, .defence_strength, .opposition
    What are the odds?      odds.odds, .sure_points, .consolation
    Who may be called?      pledges.callable_by, .aid
    What does it give?      outcomes.takes, pools.gain; or play it on a copy of the state
    What is the income?     renewing.income_terms, .paying_cities, .monthly_income
    What is the score?      ending.score, .score_terms, .point_score
"""

from crownlands.games.nanoregent.engine.referee import NanoRegent, court_of

__all__ = ["NanoRegent", "court_of"]
