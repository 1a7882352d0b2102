"""Regency in words and forecasts, shared by the browser, the terminal and paper."""
