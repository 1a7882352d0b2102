"""The picture of the countries and their lands, month by month."""
