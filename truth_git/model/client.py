"""One question to an OpenAI-compatible server."""

from __future__ import annotations

import json
import os
from functools import partial
from importlib.util import find_spec
from typing import Any

from truth_git.errors import TruthError, Unanswered
from truth_git.evidence.deadline import within
from truth_git.evidence.facts import Facts
from truth_git.redaction import redact
from truth_git.settings import Settings

#: OPENAI_API_KEY is not used, since the server may be anyone's.
KEY_VARIABLE = "TRUTH_MODEL_KEY"
DEADLINE_SECONDS = 15.0
_MOST_ITEMS = 60


def ask(facts: Facts, instructions: str, question: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """The objects listed under `key` in the model's answer. Raises TruthError for any other answer, or none in time."""
    if not facts.settings.model:
        raise TruthError("truth.model-url is set, but truth.model names no model")
    if find_spec("openai") is None:
        raise TruthError("the model needs openai: install truth-git with its extra, as truth-git[llm]")
    import openai

    content = json.dumps(redact(question, facts.repo))
    messages = [{"role": "system", "content": instructions}, {"role": "user", "content": content}]
    try:
        # The client's own time-out starts afresh with every byte that arrives.
        said = within(DEADLINE_SECONDS, partial(_completion, facts.settings, messages))
        answer = json.loads(said[said.find("{") : said.rfind("}") + 1])[key]
    except (Unanswered, TimeoutError, openai.APITimeoutError) as error:
        raise TruthError(f"the model did not answer within {DEADLINE_SECONDS:g} s") from error
    except openai.APIStatusError as error:
        raise TruthError(f"the model's server answered {error.status_code}") from error
    except openai.APIConnectionError as error:
        raise TruthError("the model's server could not be reached") from error
    except Exception:  # A server can send anything at all.
        answer = None
    if not isinstance(answer, list):
        raise TruthError("the model's answer is not the JSON that was asked for")
    return [item for item in answer[:_MOST_ITEMS] if isinstance(item, dict)]


def _completion(settings: Settings, messages: Any) -> str:
    import openai

    secret = os.environ.get(KEY_VARIABLE) or "none"
    with openai.OpenAI(base_url=settings.model_url, api_key=secret, max_retries=0, timeout=DEADLINE_SECONDS) as client:
        create = partial(client.chat.completions.create, model=settings.model or "", messages=messages)
        try:
            completion = create(response_format={"type": "json_object"})
        except openai.APIStatusError as error:
            # Some local servers know no such format. The instructions ask for JSON anyway.
            if error.status_code not in (400, 422, 500, 501):
                raise
            completion = create()
    return completion.choices[0].message.content or ""
