"""The example above each filter is a list on which it acts."""

import inspect
import re

import pytest
from support import deck_of

from deckcheck.decklists.text import filters

EXAMPLES = {
    name: text for text, name in re.findall(r'# `(.+?)`.*\n +CandidateFilter\("(.+?)"', inspect.getsource(filters))
}


@pytest.mark.parametrize("filter_", filters.FILTERS, ids=lambda filter_: filter_.name)
def test_a_filter_removes_a_candidate_in_its_example(filter_, monkeypatch):
    removed, usual = [], filters.filtered

    def watched(at, every_filter):
        removed.append(len(at.line.candidates) - len(usual(at, [filter_]).candidates))
        return usual(at, every_filter)

    monkeypatch.setattr(filters, "filtered", watched)
    deck_of("\n".join(line.strip() for line in EXAMPLES[filter_.name].split("/")))
    assert any(removed)
