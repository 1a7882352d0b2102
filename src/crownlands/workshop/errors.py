"""Why the Workshop refuses a request, other than for bad input."""


class NoSuchDesign(LookupError):
    """The ruleset or map that was asked for does not exist."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"There is no such {kind}. It may have been deleted.")


class StaleDraft(Exception):
    """Another tab changed a draft, and this tab did not send its own copy to go on from."""

    def __str__(self) -> str:
        return "Another tab has changed this work. Reload the page."
