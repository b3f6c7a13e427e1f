"""Turns a rule into the edits that apply it, or that undo it."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from pyport.parity.explain.rewriting.filling import Filling, replacing
from pyport.parity.explain.rewriting.matching import Match, Pattern, is_placeholder
from pyport.parity.explain.rewriting.names import usual_name
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.explain.rewriting.snapshots import snapshots
from pyport.parity.explain.rewriting.text import Change, changed, is_docstring
from pyport.parity.pitfalls.rewrites import Argument, Index, Option, Result, Rewrite, Rule, Snapshot

_pattern = cache(Pattern)
_OPTION_DETAIL = 6
_SHIFT = re.compile(r" [+-] 1")


@dataclass(frozen=True)
class Edit:
    """Changes to one piece of source. `detail` says how narrowly its rule picked the place."""

    changes: tuple[Change, ...]
    needs: frozenset[str] = frozenset()
    detail: int = 0

    def overlaps(self, other: "Edit") -> bool:
        return any(
            a.start <= b.end and b.start <= a.end for a, b in product(self.changes, other.changes)
        )

    def keeps_comments(self, text: str) -> bool:
        return changed(text, self.changes).count("#") == text.count("#")


def applying(rule: Rule, sites: Sites) -> Iterator[Edit]:
    """Yield an edit for each place where the wrong idiom stands."""
    if isinstance(rule, Option):
        yield from _setting(rule, sites)
    elif isinstance(rule, Argument):
        yield from _rebinding(rule, sites)
    elif isinstance(rule, Snapshot):
        yield from (Edit(changes) for changes in snapshots(sites))
    elif _is_beside(rule, sites):
        for wrong in rule.spellings:
            yield from _rewriting(rule, wrong, rule.right, sites)


def undoing(rule: Rule, sites: Sites) -> Iterator[Edit]:
    """Yield an edit for each place where the right idiom stands."""
    if isinstance(rule, Option):
        yield from _unsetting(rule, sites)
    elif isinstance(rule, Argument):
        yield from _rewriting(rule, f"X = {rule.right}", "pass", sites)
    elif isinstance(rule, Index) and _SHIFT.sub("", rule.right) == rule.wrong:
        # `x[1:4]` shows no `+ 1` to take away, so shift the other way.
        opposite = _SHIFT.sub(lambda shift: " - 1" if "+" in shift[0] else " + 1", rule.right)
        yield from _rewriting(rule, rule.spellings[0], opposite, sites)
    elif isinstance(rule, Rewrite) and not rule.one_way and _is_beside(rule, sites):
        index = isinstance(rule, Index)
        wrong, right = _pattern(rule.spellings[0], index=index), _pattern(rule.right, index=index)
        if wrong.placeholders <= right.placeholders and not is_placeholder(right.root):
            yield from _rewriting(rule, rule.right, rule.spellings[0], sites)


def _is_beside(rule: Rewrite, sites: Sites) -> bool:
    return rule.beside is None or bool(sites.by_kind[rule.beside])


def _rewriting(rule: Rule, old: str, new: str, sites: Sites) -> Iterator[Edit]:
    index = isinstance(rule, Index)
    pattern, template = _pattern(old, index=index), _pattern(new, index=index)
    detail = pattern.detail + index + (_OPTION_DETAIL if getattr(rule, "beside", None) else 0)
    for node in _places(rule, pattern, sites):
        match = Match(sites.names)
        if not match.fits(pattern.root, node):
            continue
        for filling in _fillings(template, match, node, sites):
            changes = filling.changes(pattern.root, template.root)
            edit = Edit(tuple(changes), frozenset(filling.needs), detail)
            if changes and edit.keeps_comments(sites.source.text):
                yield edit


def _places(rule: Rule, pattern: Pattern, sites: Sites) -> Iterable[ast.AST]:
    if isinstance(rule, Index):
        return sites.indices()
    if isinstance(rule, Result):
        return sites.results()
    if is_placeholder(pattern.root):
        return sites.values
    if pattern.call and pattern.call.name:
        return sites.by_kind[pattern.call.name]
    if isinstance(pattern.root, ast.Attribute):
        return sites.by_kind[ast.Attribute] + sites.by_kind[ast.Name]
    return sites.by_kind[type(pattern.root)]


def _fillings(template: Pattern, match: Match, node: ast.AST, sites: Sites) -> Iterator[Filling]:
    free = sorted(template.placeholders - match.by_shape.keys())
    for names in product(sites.variables_at(node) if free else (), repeat=len(free)):
        yield Filling(sites.source, template, match, dict(zip(free, names, strict=True)))


def _calls(option: Option, sites: Sites) -> Iterator[tuple[ast.Call, Match, ast.expr | None]]:
    """Yield each call that the option is about, with the value that it has there."""
    for name in option.functions.split():
        for node in sites.by_kind[usual_name(name)]:
            if isinstance(node, ast.Call) and (call := sites.names.call(node)) and call.arguments:
                match = Match(sites.names, by_shape={"X": call.arguments[0]})
                yield node, match, call.find(option.name)


def _setting(option: Option, sites: Sites) -> Iterator[Edit]:
    source, template = sites.source, _pattern(option.right)
    for node, match, value in _calls(option, sites):
        for filling in _fillings(template, match, node, sites):
            text = filling.text(template.root)
            given = [source.span(part)[1] for part in (*node.args, *node.keywords)]
            if value is not None:
                change = replacing(source, value, text)
            else:
                at = source.span(node)[1] - 1
                # After the last argument and any brackets round it, before a comma or line break.
                if given and (
                    closing := re.compile(r"(\s*\))*").match(source.text, max(given), at)
                ):
                    at = closing.end()
                change = Change(at, at, f"{', ' * bool(given)}{option.name}={text}")
            # A value that was given is more likely a slip than this pitfall.
            detail = _OPTION_DETAIL if value is None else 0
            yield Edit((change,), frozenset(filling.needs), detail)


def _unsetting(option: Option, sites: Sites) -> Iterator[Edit]:
    source = sites.source
    for node, match, value in _calls(option, sites):
        if value is None or not match.fits(_pattern(option.right).root, value):
            continue
        parent = source.parents[value]
        if isinstance(parent, ast.keyword) or value is node.args[-1]:
            start, end = source.span(parent if isinstance(parent, ast.keyword) else value)
            before = re.search(r",\s*\Z", source.text[:start])
            after = re.match(r"\s*,\s*|", source.text[end:])
            assert after
            yield Edit(
                (
                    Change(before.start(), end, "")
                    if before
                    else Change(start, end + after.end(), ""),
                )
            )


def _rebinding(rule: Argument, sites: Sites) -> Iterator[Edit]:
    source, template = sites.source, _pattern(rule.right)
    for function in sites.functions:
        if isinstance(function, ast.Lambda):
            continue
        first = next((s for s in function.body if not is_docstring(s)), None)
        if first is None or first.lineno == function.lineno:
            continue
        at = source.span(first)[0]
        for parameter in (*function.args.posonlyargs, *function.args.args):
            filling = Filling(source, template, Match(sites.names), {"X": parameter.arg})
            text = f"{parameter.arg} = {filling.text(template.root)}{source.line_break(first)}"
            yield Edit((Change(at, at, text),), frozenset(filling.needs), 1)
