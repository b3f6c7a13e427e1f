"""Judge a port against its pair's recording. Nothing here can start Octave."""

import contextlib
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity
from pyport.parity.pair import Pair
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.recording import layout, store
from pyport.parity.recording.contents import CallForm, Group, RecordingError, handles_in
from pyport.parity.recording.fingerprint import spec_digest
from pyport.parity.recording.packing import Unpacker
from pyport.parity.report import Failure, Lack, Report
from pyport.parity.search.baseline import Baseline, MoreOutputs
from pyport.parity.search.causes import Causes, edges_of
from pyport.parity.search.domain import is_declared
from pyport.parity.search.explore import blind_batches
from pyport.parity.search.sides import Unrepeatable, takes_count
from pyport.parity.values import Handle


def replay(
    pair: Pair, folder: str | PathLike[str], *, inputs: Sequence[Any] = (), command: str = ""
) -> Report:
    """Judge the pair on its recording in `folder`, or on that of these `inputs` alone.

    If the recording is missing, stale or damaged, the error says to run `command`.
    """
    pair.validate(len(inputs or pair.specs))
    with _naming(command, folder):
        return Recording(pair, Path(folder), inputs).judge(pair)


def with_recorded_specs(
    pair: Pair, dims: Mapping[str, tuple[int, int]], folder: str | PathLike[str], command: str = ""
) -> Pair:
    """Inferring specs needs Octave, so under replay they come from the recording."""
    with _naming(command, folder):
        return store.completed(pair, dims, Path(folder))


@contextlib.contextmanager
def _naming(command: str, folder: str | PathLike[str]) -> Iterator[None]:
    command = command or (
        f"record(pair, {str(folder)!r}), or pytest --parity-record={folder}, "
        f"or pyport check ... --record {folder}"
    )
    try:
        yield
    except store.Unusable as problem:
        raise RecordingError(f"{problem}\nWhere Octave is installed, run: {command}") from None


class Recording:
    """A pair's recording, found up to date, against which any number of ports can be held."""

    def __init__(self, pair: Pair, folder: Path, inputs: Sequence[Any] = ()) -> None:
        self._pair = store.with_only(pair, inputs) if inputs else pair
        spec = spec_digest(self._pair, examples_only=bool(inputs))
        self.path, version, self.origin, tree, data = store.find(self._pair, folder, spec)
        unpacker = Unpacker(data, layout.constants(self._pair), self._handle)
        try:
            self._forms = layout.call_forms_of(tree, version, unpacker, self._pair)
        except store.MALFORMED:
            raise store.Unusable(f"The recording {self.path} is damaged.") from None

    def judge(self, pair: Pair) -> Report:
        try:
            return self._judge(pair)
        except MoreOutputs as more:
            return self._judge(more.pair)

    def batches(self, pair: Pair) -> list[Batch]:
        return [group.batch for group in self._groups(pair, []) if group.batch.form is None]

    def baseline(self, pair: Pair, batch: Batch) -> Baseline:
        """A baseline of some cases from one of the batches."""
        wanted = [layout.identity(self._pair, batch, index) for index in range(len(batch))]
        for group in self._form(pair).groups:
            if (group.batch.sizes, len(group.batch.columns)) == (batch.sizes, len(batch.columns)):
                cases = range(len(group.batch))
                held = {layout.identity(self._pair, group.batch, index): index for index in cases}
                if held.keys() >= set(wanted):
                    return _baseline(pair, group.take([held[key] for key in wanted]))
        raise RecordingError(f"{self.path} does not hold these cases")

    def _judge(self, pair: Pair) -> Report:
        form, origin = self._form(pair), self.origin
        seed = origin.seed if origin.cases else None
        report = Report(pair, origin.octave_version, seed, form.wanted, replayed=self)
        report.unrepeatable = form.unrepeatable
        report.doubts = [d for d in form.doubts if d.lack != Lack.REACH or pair.guess.args]
        groups = _plainest_first(self._groups(pair, report.unported))
        report.further = [group.batch for group in groups if group.is_further]
        causes = Causes(pair, lambda: _ordinary(pair, groups))
        try:
            for group in groups:
                if not _take_in(group, groups, causes, report):
                    break
        except Unrepeatable:
            report.unrepeatable, causes.found = True, []
        report.failure, report.lesser = next(iter(causes.found), None), causes.found[1:]
        return report

    def _groups(self, pair: Pair, unported: list[str]) -> list[Group]:
        """Those that this port and these specs are to be held to."""
        groups = self._form(pair).groups
        is_narrower = self.origin.guess.args and not pair.guess.args  # the guess is now declared
        batches = [group.batch for group in groups if group.batch.form is None]
        return [
            group
            for group in groups
            if group.batch.form is None or pair.guess.forms
            if not (group.is_further and is_narrower) or is_declared(pair, group.batch)
            if not group.is_further or takes_count(pair, group.batch, batches[:8], unported)
        ]

    def _form(self, pair: Pair) -> CallForm:
        for form in self._forms:
            has_draws = form.shared_draws in (None, pair.shares_draws)
            if has_draws and form.nargout == len(pair.outputs):
                return form
        raise store.Unusable(
            f"The recording {self.path} lacks some of {', '.join(pair.outputs)}: Octave returns "
            'a value that cannot cross to Python. Declare that output as "ignore".'
        )

    def _handle(self, source: str) -> Handle:
        if source not in self._handles:
            raise store.Unusable(
                f"The recording {self.path} is stale: the specs no longer give the handle {source}."
            )
        return self._handles[source]

    @functools.cached_property
    def _handles(self) -> dict[str, Handle]:
        """A Python function cannot be stored, so the specs are asked for the same ones again."""
        batches = blind_batches(self._pair, self.origin.cases, self.origin.seed)
        return {handle.source: handle for handle in handles_in(batches)}


def _baseline(pair: Pair, group: Group) -> Baseline:
    return Baseline(pair, group.batch, results=group.results, stored=group.stored)


def _take_in(group: Group, groups: list[Group], causes: Causes, report: Report) -> bool:
    """Judge a group, and say whether to go on: after a hang, each case would cost a timeout."""
    pair = report.pair
    tally = Report(pair, "", None, 0) if group.is_further else report
    while True:
        only = causes.is_new if causes.found else bool
        judgement = _baseline(pair, group).judge(so_far=report, only=only, outputs=causes.outputs)
        judgement.add_to(tally, group.results)
        has_hung = any(isinstance(error, PortTimeout) for error in judgement.run.errors.values())
        if failure := next(iter(judgement.failures.values()), None):
            survey = (_baseline(pair, one) for one in groups if not (has_hung or one.is_further))
            failure = replace(failure, extent=causes.extent(failure))
            causes.add(failure if has_hung else _plainest(failure, groups, causes), survey)
        if has_hung or failure is None:
            return not has_hung
        tally = Report(pair, "", None, 0)


def _plainest(failure: Failure, groups: list[Group], causes: Causes) -> Failure:
    """Without Octave, the only way to shrink a failure is to look for another like it."""

    def is_plainer(other: Failure) -> bool:
        is_less = complexity(other.case)[0] < complexity(failure.case)[0]
        return is_less and causes.is_alike(other, failure)

    for group in groups:
        if complexity(group.batch).min() < complexity(failure.case)[0]:
            baseline = _baseline(causes.pair, group)
            found = baseline.judge(like=failure, only=is_plainer, outputs=causes.outputs).failures
            failure = replace(next(iter(found.values()), failure), extent=failure.extent)
    return failure


def _ordinary(pair: Pair, groups: list[Group]) -> Iterator[Baseline]:
    for group in groups:
        cases = range(len(group.batch))
        if chosen := [i for i in cases if not any(edges_of(pair, group.batch.take([i])))]:
            yield _baseline(pair, group.take(chosen))


def _plainest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: complexity(group.batch).min())
