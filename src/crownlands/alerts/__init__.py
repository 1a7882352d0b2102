"""Sends one alert to Discord, Slack, Telegram, ntfy or e-mail. It stores nothing and never waits.

`addresses.read_address` checks what a player pasted, and `sending.send` delivers a message.
"""
