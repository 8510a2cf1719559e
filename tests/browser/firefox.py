"""Drives the system's Firefox over WebDriver BiDi. Playwright can launch only its own build."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.servers import PATIENCE_SECONDS, eventually
from tests.support import require_program

CONTROL, SHIFT, ENTER = "\ue009", "\ue008", "\ue007"


class Firefox:
    """One tab, with real key presses and clicks."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()
        self.errors = []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        """The expression's value, or None if it fails or the page changes under it."""
        target = {"context": self._tab}
        try:
            outcome = self._ask(
                "script.evaluate", expression=expression, target=target, awaitPromise=False
            )
        except RuntimeError:
            return None
        return outcome.get("result", {}).get("value")

    def expect(self, selector, text):
        """Waits until the element holds this text, or a field this value."""
        element = f"document.querySelector({json.dumps(selector)})"
        shown = f"(e => e.matches('textarea') ? e.value : e.textContent)({element})"
        ready = f"document.readyState === 'complete' && {shown}"
        eventually(lambda: text in (self.evaluate(ready) or ""), seconds=20)

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        box = json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", **middle}, *presses])

    def press(self, *keys):
        """Holds the keys down together."""
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._perform("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def type(self, text):
        for character in text.replace("\n", ENTER):
            self.press(character)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        return message["result"]


@contextmanager
def open_firefox(profile):
    command = [require_program("firefox-esr"), "--headless", "--profile", profile]
    process = subprocess.Popen(
        [*command, "--remote-debugging-port", "0"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"HOME": profile, "PATH": "/usr/bin:/bin"},
    )
    try:
        announcement = profile / "WebDriverBiDiServer.json"
        eventually(lambda: announcement.exists() and announcement.stat().st_size)
        where = json.loads(announcement.read_text())
        with connect(f"ws://{where['ws_host']}:{where['ws_port']}/session", proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)
