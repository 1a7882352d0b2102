"""What a comparison of rulesets shows, in plain words: what was changed, and what that did."""

from collections.abc import Iterator

from crownlands.core.prose import title
from crownlands.core.shapes import Json
from crownlands.lab.report import wording
from crownlands.lab.report.findings import cautions, collapses, no_effect, stepped_back
from crownlands.lab.report.wording import finding, many

NAMED_CHANGES = 8
NAMED_EFFECTS = 4
LONG_NAME = 24
"""Characters. A varied value with a longer name is named once, and not beside each figure."""


def compared(figures: Json) -> list[Json]:
    """The findings of each later variant against the first."""
    variants = figures["variants"]
    idle = dict.fromkeys(text for variant in variants for text in variant["idle"])
    found = [*collapses(variants), *map(no_effect, idle), *stepped_back(variants[0])]
    verdicts = [each for later in variants[1:] for each in _against(later, variants[0], figures)]
    warnings = [
        each | {"headline": f"{variant['label']}: {each['headline']}"}
        for variant in variants
        for each in cautions(variant | {"idle": []})
        if each["tone"] == "warning"
    ]
    broken = any(each["crashed"] or 2 * each["unfinished"] > each["games"] for each in variants)
    return [*found, *warnings, *verdicts] if broken else [*found, *verdicts, *warnings]


def _against(variant: Json, first: Json, figures: Json) -> Iterator[Json]:
    label, baseline, comparison = variant["label"], first["label"], figures["comparison"]
    changes = comparison["changes"][label]
    own = [each for each in comparison["differences"] if each["variant"] == label]
    if not changes["told"] and changes["alike"]:
        cause = "only in values that have no effect" if changes["idle"] else "in no rule in play"
        yield finding(
            "plain", f"{label} and {baseline} are the same game.", f"They differ {cause}."
        )
        return
    if told := changes["told"]:
        variant, first = (_shortened(each, figures["variants"]) for each in (variant, first))
        label, baseline = variant["label"], first["label"]
        rest = [f"And {len(told) - NAMED_CHANGES} more."] * (len(told) > NAMED_CHANGES)
        headline = f"What changed, from {baseline} to {label}:"
        yield finding("context", headline, "", [*told[:NAMED_CHANGES], *rest])
    if changes["alike"] and variant["games"]:
        yield finding(
            "warning",
            f"{changes['subjects']}: the change had no effect on these games.",
            f"Every game went move for move alike with {label} and with {baseline}. "
            "The change never came into play, or made no difference to these bots.",
        )
        return
    touched = [each for each in own if each["changed"]][:NAMED_CHANGES]
    shown = [each for each in own if each["evidence"] and each not in touched]
    points = [_effect(each, variant, first) for each in (*touched, *shown[:NAMED_EFFECTS])]
    # Any use of a thing that only one side has is a difference, however few the games.
    lone = (each for each in touched if not _in_both(each, variant, first))
    if not (any(each["evidence"] for each in own) or any(e["before"] or e["after"] for e in lone)):
        yield finding(
            "plain",
            f"There is no evidence that play differs between {label} and {baseline}.",
            "Every difference is within what chance would give. More games may show a small one.",
            points,
        )
        return
    if more := len(shown[NAMED_EFFECTS:]):
        points.append(f"{many(more, 'other measure')} also changed, by less.")
    lead = "What you changed comes first, then the largest effects." if touched else ""
    yield finding(
        "plain",
        f"Play differs between {label} and {baseline}.",
        lead or "The largest effects come first.",
        points,
    )


def _shortened(variant: Json, variants: list[Json]) -> Json:
    """The variant, labelled by its setting alone if all the labels repeat one long name."""
    name, _, setting = variant["label"].partition("=")
    shared = all(each["label"].rpartition("=")[0] == name for each in variants)
    is_long = shared and len(name) > LONG_NAME
    return variant | {"label": f"a setting of {setting.strip()}"} if is_long else variant


def _in_both(difference: Json, variant: Json, first: Json) -> bool:
    """Whether both rulesets have the thing that a difference is about."""
    name = difference["name"]
    return not difference["item"] or all(name in each["uses"] for each in (variant, first))


def _effect(difference: Json, variant: Json, first: Json) -> str:
    name, levels = difference["name"], []
    if difference["item"] and name not in first["uses"] and not difference["after"]:
        return f"The new {title(name)} went unused in the games that were compared."
    for side, each in (("after", variant), ("before", first)):
        if difference["item"] and name not in each["uses"]:
            levels.append(f"no {title(name)} in {each['label']}")
        else:
            levels.append(f"{wording.level(difference, side)} with {each['label']}")
    doubt = " (this may be chance)" * (
        _in_both(difference, variant, first) and not difference["evidence"]
    )
    return f"{wording.measured(difference, variant['period'])}: {'; '.join(levels)}{doubt}."
