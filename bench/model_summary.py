"""Says in Markdown how the default belief model compares with the others."""

import statistics
from collections.abc import Iterable, Sequence

from model_cells import DEFAULT, RIVALS, USUAL_AGENTS, USUAL_BELIEF_DEPTH, WORKLOADS, Cell, pairs
from table import figure, markdown_table

Pair = tuple[Cell, Cell]
MEASURES = {"time": "ms", "memory": "peak_bytes"}


def ratio(pair: Pair, measure: str) -> float | None:
    """The rival's figure over the default's. Two bounds say nothing, nor does a run killed before it was weighed."""
    ours, theirs = (float(getattr(cell, MEASURES[measure])) for cell in pair)
    return theirs / ours if ours and theirs and not all(cell.is_bound for cell in pair) else None


def lead(pair: Pair, measure: str) -> str:
    times = ratio(pair, measure)
    if times is None:
        return "?"
    sign = "≤" if pair[0].is_bound else "≥" if pair[1].is_bound else ""
    return sign + figure(times) + ("†" if any(cell.status == "skipped" for cell in pair) else "")


def leads(pair: Pair | None) -> str:
    return " / ".join(lead(pair, measure) for measure in MEASURES) if pair else ""


def _table(title: str, headings: Sequence[object], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = markdown_table([str(heading) for heading in headings], (map(str, row) for row in rows))
    return [title, "", *lines, ""] if lines[2:] else []


def _by_place(title: str, heading: str, named: Iterable[tuple[object, Pair]]) -> list[str]:
    """A row for each name, with a column for each workload and rival."""
    found = {(name, pair[1].workload, pair[1].model): pair for name, pair in named}
    columns = list(dict.fromkeys(key[1:] for key in sorted(found, key=lambda key: list(WORKLOADS).index(key[1]))))
    names = dict.fromkeys(key[0] for key in found)
    rows = ([name, *(leads(found.get((name, *column))) for column in columns)] for name in names)
    return _table(title, [heading, *(", ".join(column) for column in columns)], rows)


def _headline(compared: list[Pair]) -> list[str]:
    rows = (
        [WORKLOADS[ours.workload], ours.story_depth, theirs.model, ours.ms, theirs.ms, leads((ours, theirs))]
        for ours, theirs in compared
        if ours.lies_along()
    )
    return _table(
        f"## At {USUAL_AGENTS} agents and belief depth {USUAL_BELIEF_DEPTH}",
        ["workload", "story depth", "rival", f"{DEFAULT} ms", "rival ms", "lead"],
        ([figure(cell) if isinstance(cell, float) else cell for cell in row] for row in rows),
    )


def _grid(compared: list[Pair], workload: str, rival: str) -> list[str]:
    found = {
        (ours.agents, ours.belief_depth): (ours, theirs)
        for ours, theirs in compared
        if (ours.workload, theirs.model) == (workload, rival) and ours.lies_along("agents", "belief_depth")
    }
    # The cells that lie only on a single axis are left to the plots.
    agents = sorted({count for count, depth in found if depth != USUAL_BELIEF_DEPTH})
    depths = sorted({depth for count, depth in found if count != USUAL_AGENTS})
    return _table(
        f"## {WORKLOADS[workload]}: lead over {rival}",
        ["agents", *(f"belief depth {depth}" for depth in depths)],
        ([count, *(leads(found.get((count, depth))) for depth in depths)] for count in agents if depths),
    )


def loses(pair: Pair, measure: str) -> bool:
    """A capped default loses in time to any rival that finished. A capped rival never wins."""
    ours, theirs = pair
    return not theirs.is_bound and ((ratio(pair, measure) or 1) < 1 or (ours.is_bound and measure == "time"))


def _losses(compared: list[Pair]) -> list[str]:
    lost = [pair for pair in compared if any(loses(pair, measure) for measure in MEASURES)]
    slow = [pair for pair in lost if pair[0].ms > max(10, 1.1 * pair[1].ms)]
    title = (
        f"## Where {DEFAULT} loses\n\nIn time or memory: {len(lost)} of {len(compared)} comparisons."
        f" In {len(slow)} of them it takes over 10 ms and is more than 10% slower; those come first."
    )
    lost.sort(key=lambda pair: (pair not in slow, ratio(pair, "time") or 0))
    rows = ([a.place, b.model, figure(a.ms), figure(b.ms), leads((a, b))] for a, b in lost)
    return _table(title, ["cell", "rival", f"{DEFAULT} ms", "rival ms", "lead"], rows) or [title, ""]


def crossover(series: list[Pair], counter: str) -> str:
    """Where state-graph comes to hold fewer than plain-history for good. The pairs are in order of story depth."""
    gaps = {
        plain.story_depth: getattr(plain, counter) - getattr(graph, counter)
        for plain, graph in series
        if not plain.is_bound and not graph.is_bound
    }
    if not gaps:
        return "?"
    if gaps[max(gaps)] <= 0:
        return f"none up to depth {max(gaps)}"
    last_behind = max((depth for depth, gap in gaps.items() if gap <= 0), default=0)
    first = min(depth for depth in gaps if depth > last_behind)
    return f"at depth {first}" if min(gaps.values()) < 0 else f"none: never more, fewer from depth {first}"


def _crossovers(cells: list[Cell]) -> list[str]:
    series: dict[int, list[Pair]] = {}
    for pair in pairs((cell for cell in cells if cell.workload == "crossover"), *RIVALS):
        series.setdefault(pair[0].belief_depth, []).append(pair)
    return _table(
        "## Farrell's crossover\n\nThe story depth from which state-graph, having held more nodes than plain-history,"
        " holds fewer.",
        ["belief depth", "nodes in all minds (worlds)", "real nodes only (nodes)"],
        ([depth, crossover(found, "worlds"), crossover(found, "nodes")] for depth, found in series.items()),
    )


def _long_query(cells: list[Cell]) -> list[str]:
    found = {(cell.belief_depth, cell.story_depth): cell for cell in cells if cell.workload == "long-query"}
    depths, lengths = (sorted({key[axis] for key in found}) for axis in (0, 1))
    shown = {key: ("≥" if cell.is_bound else "") + figure(cell.ms) for key, cell in found.items()}
    lines = _table(
        "## The long query, in ms",
        ["belief depth", *(f"{length:,} steps" for length in lengths)],
        ([depth, *(shown.get((depth, length), "") for length in lengths)] for depth in depths),
    )
    costs = [1e6 * cell.ms / (depth * length) for (depth, length), cell in found.items() if not cell.is_bound]
    if costs:
        low, middle, high = map(figure, (min(costs), statistics.median(costs), max(costs)))
        lines += [f"Time over depth times length: from {low} to {high} ns, with a median of {middle}.", ""]
    return lines


def faults(cells: list[Cell]) -> list[str]:
    answers: dict[str, set[str]] = {}
    for cell in cells:
        if not cell.is_bound:
            answers.setdefault(cell.place, set()).add(cell.answer)
    failed = [f"{cell.place}: {cell.model} failed" for cell in cells if cell.status == "error"]
    return failed + [f"{place}: the models disagree" for place, given in answers.items() if len(given) > 1]


def summary(cells: list[Cell], method: str) -> str:
    main = [cell for cell in cells if cell.workload in WORKLOADS]
    compared = [pair for rival in RIVALS for pair in pairs(main, DEFAULT, rival)]
    lines = [
        "# The belief models compared",
        "",
        method,
        "",
        f"A lead is the rival's figure over that of `{DEFAULT}`, as time / memory. ≥ and ≤ mark a capped run,"
        " † a run skipped because a smaller one was capped, and ? a lead with no bound.",
        "",
        *_table("## Faults", ["fault"], ([fault] for fault in faults(cells))),
        *_headline(compared),
    ]
    for workload in WORKLOADS:
        for rival in RIVALS:
            lines += _grid(compared, workload, rival)
    by_depth = ((pair[0].story_depth, pair) for pair in compared if pair[0].lies_along("story_depth"))
    lines += _by_place("## Lead by story depth", "story depth", by_depth)
    lines += _by_place("## Lead on the tasks", "task", ((pair[0].task, pair) for pair in compared if pair[0].task))
    return "\n".join([*lines, *_crossovers(cells), *_long_query(cells), *_losses(compared)])
