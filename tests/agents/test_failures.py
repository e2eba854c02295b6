import time
from email.utils import formatdate

import pytest

from playfield.agents.failures import (
    ContextOverflowError,
    EndpointError,
    FatalError,
    TransientError,
    UnparsedReplyError,
    classify,
    retry_after,
    wait_before_retry,
)
from playfield.agents.model import Access


@pytest.mark.parametrize(
    ("status", "text", "kind"),
    [
        (400, '{"code": "context_length_exceeded"}', ContextOverflowError),
        (400, "This model's maximum context length is 4096 tokens.", ContextOverflowError),
        (500, "Context size has been exceeded.", TransientError),
        (429, "Rate limit reached: reduce the length of the messages", TransientError),
        (429, '{"code": "insufficient_quota"}', FatalError),
        (500, "error parsing tool call: raw='maximum context length'", UnparsedReplyError),
        (403, "Your input was flagged", EndpointError),
        (401, "", FatalError),
        (422, "", EndpointError),
    ],
)
def test_a_failures_kind(status, text, kind):
    assert classify(status, text) is kind


def test_retry_after_is_seconds_or_a_date():
    assert retry_after({"Retry-After": "7"}) == 7
    in_a_minute = formatdate(time.time() + 60, usegmt=True)
    assert retry_after({"Retry-After": in_a_minute}) == pytest.approx(60, abs=5)
    assert retry_after({"Retry-After": "soon"}) == retry_after({}) == 0


@pytest.mark.parametrize("asked", [-5, 0, float("nan"), float("inf"), 1e9])
def test_no_wait_is_endless(asked):
    assert 0 < wait_before_retry(1000, asked) <= 320


def test_openais_key_goes_to_another_provider_only_when_named(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret\n")
    assert Access().key() == "secret"
    assert Access("https://provider.invalid/v1").key() is None
    assert Access("https://provider.invalid/v1", "OPENAI_API_KEY").key() == "secret"


def test_a_key_given_in_place_of_its_variable_is_not_repeated():
    with pytest.raises(ValueError, match="a name, not a key") as caught:
        Access("https://provider.invalid/v1", "sk-secret").key()
    assert "sk-secret" not in str(caught.value)
