"""A period's list as it would be published now, and its sheets, which are made without being stored."""

import io
from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd

from batch.book.diff.diff import diff
from batch.book.folder.digest import digest
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import Finding, OptionError, Place
from batch.model.rating_list import RatingList
from batch.pipeline.list_file import ListFile, workbook_to_update
from batch.writers.atomic import Writer
from batch.writers.formats import Command, report_files
from batch.writers.own_workbook.update import Updated, updated_workbook


class Draft:
    def __init__(self, plan: BookPlan, period: Period) -> None:
        """Raises InputError if an error or a question touches this period or an earlier one."""
        plan.refuse_far_off(period)
        self._plan = plan
        self._period = period
        replay = Replay(plan, period)
        (rated,) = replay.rated_periods(period, period)
        self.report = replay.replayed_report(rated)
        self.report.findings = replay.findings(rated.outcome)
        published = plan.of_list(MAIN).published.latest
        #: How many versions of the period are published.
        self.versions = published[period].revision if period in published else 0
        #: The periods before it that are not.
        self.earlier = [str(each) for each in plan.periods() if each < period and each not in published]

    @property
    def differences(self) -> pd.DataFrame | None:
        """From the published list, if there is one."""
        record = self._plan.published.latest.get(self._period)
        return diff(self._plan, record).players if record else None

    @cached_property
    def of_every_list(self) -> dict[str, "Draft"]:
        """By their names, the lists that are published together, with this one first."""
        others = [plan for plan in self._plan.lists.values() if plan is not self._plan]
        return {self._plan.name: self} | {plan.name: Draft(plan, self._period) for plan in others}

    @property
    def fingerprint(self) -> str:
        """It changes with anything that publishing would."""
        reports = [draft.report for draft in self.of_every_list.values()]
        tables = [table.to_csv() for report in reports for table in (report.changes, report.ratings)]
        return digest(self.versions, self.earlier, *tables)

    def sheets(self, kinds: Collection[str]) -> tuple[dict[str, Writer], list[Finding]]:
        """The writer of each file of these kinds, and what there is to say about them."""
        return report_files(self.report, kinds, self._plan.book.public_columns, Command.BOOK_RUN)

    def sheet(self, name: str) -> bytes | None:
        write = self.sheets([name.rpartition(".")[2]])[0].get(name)
        if write is None:
            return None
        file = io.BytesIO()
        write(file)
        return file.getvalue()

    def own_workbook(self) -> Updated:
        """A copy of the opening list's workbook, with this period's ratings."""
        plan = self._plan
        path = workbook_to_update(plan.book.opening_list())
        hints = plan.book.hints(path.name)
        list_file = ListFile(path, Place(path.name), hints, plan.setup.replies, self._refuse_other_rows)
        return updated_workbook(list_file, self.report.outcome)

    def _refuse_other_rows(self, listed: RatingList) -> None:
        """The update goes row by row."""
        ids = self._plan.opening_list.without_the_away().people.id
        ids_now = self.report.outcome.closing.people.id[: len(ids)]
        if len(ids) != len(listed) or not np.array_equal(ids, ids_now):
            raise OptionError(
                "Players of your workbook have been joined or given other ids, so its rows no longer "
                "fit the book's. Use ratings.xlsx, which has all your columns."
            )
