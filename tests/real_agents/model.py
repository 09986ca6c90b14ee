"""A model server that plays a script, in the four protocols that the agents speak.

A step is a text to say, or a list of a tool's name and its input. The tool "shell" is the agent's own.
"""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

SHELLS = {"Bash": "command", "exec_command": "cmd", "run_shell_command": "command", "bash": "command"}


def messages_events(text, call):
    block = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": text}
    if call:
        block = {"type": "tool_use", "id": call["id"], "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["input"])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call['id'] if call else uuid4().hex}", "role": "assistant", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": message | {"type": "message", "model": "scripted"}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def responses_events(text, call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    if call:
        item = {"type": "function_call", "call_id": call["id"], "name": call["name"], "namespace": call["namespace"]}
        item["arguments"] = json.dumps(call["input"])
    return [
        {"type": "response.created", "response": {"id": "response"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "response"}},
    ]


def gemini_events(text, call):
    part = {"functionCall": {"name": call["name"], "args": call["input"]}} if call else {"text": text}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def chat_events(text, call):
    delta = {"role": "assistant", "content": text}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["input"])}
        delta["tool_calls"] = [{"index": 0, "id": call["id"], "type": "function", "function": function}]
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if call else "stop"}
    return [{"id": "chat", "object": "chat.completion.chunk", "created": 0, "model": "scripted", "choices": [choice]}]


PROTOCOLS = {
    "/messages": messages_events,
    "/responses": responses_events,
    ":streamGenerateContent": gemini_events,
    "/chat/completions": chat_events,
}


def tools_in(listed, namespace=None):
    """The name of each tool that a request offers, with its namespace."""
    for tool in listed or ():
        if inner := tool.get("functionDeclarations") or tool.get("tools"):
            yield from tools_in(inner, tool.get("name"))
        else:
            yield tool.get("function", tool).get("name", ""), namespace


def from_users(request):
    turns = request.get("messages") or request.get("input") or request.get("contents") or ()
    return json.dumps([turn for turn in turns if turn.get("role") == "user"])


def codexs_ids(tool, request):
    """It names its running commands and its subagents at random, so no script can."""
    if tool == "write_stdin":
        return {"session_id": int(re.findall(r"running with session ID (\d+)", request)[-1]), "yield_time_ms": 20_000}
    return {"targets": re.findall(r"agent_id\W+([0-9a-f-]{36})", request)[-1:]} if tool == "wait_agent" else {}


class Model(ThreadingHTTPServer):
    """`scripts` has the steps for each prompt. A subagent's prompt comes after its parent's."""

    def __init__(self, scripts):
        super().__init__(("127.0.0.1", 0), Handler)
        self.scripts = scripts
        self.requests = []

    def next_step(self, request):
        """A text and a call. A request with no shell, such as one for a title, is no part of the script."""
        tools = dict(tools_in(request.get("tools")))
        shell = next((name for name in SHELLS if name in tools), None)
        prompts = [prompt for prompt in self.scripts if prompt in from_users(request)]
        if not shell or not prompts:
            return "Fine.", None
        self.requests.append(request)
        steps = self.scripts[prompts[-1]]
        step = steps.pop(0) if steps else "The script has ended."
        if isinstance(step, str):
            return step, None
        name, given = step
        if name == "shell":
            name, given = shell, {SHELLS[shell]: given} | ({"description": "Run it"} if shell == "bash" else {})
        given |= codexs_ids(name, json.dumps(request))
        # Each agent has its own prefix for the tools of an MCP server.
        name = name if name in tools else next((each for each in tools if each.endswith(name)), name)
        return "", {"id": f"call_{len(self.requests)}", "name": name, "namespace": tools.get(name), "input": given}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        events = next((events for ending, events in PROTOCOLS.items() if path.endswith(ending)), None)
        if events is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events(*self.server.next_step(request)):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if events is chat_events:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass
