"""Makes every press and every change of page wait until the server has answered what the page then asked.

A test therefore cannot overtake its own page. One that holds an answer back says so with `unanswered`.
"""

import functools
from collections import defaultdict
from contextlib import contextmanager

from playwright.sync_api import Error, Keyboard, Locator, Mouse, Page, Touchscreen

from tests.browser.support import PATIENCE_MS

# Keeps a page's requests, opening sockets and frames in `questions` until each is answered or has failed.
# `answered(ms)` then returns those that are still open after `ms`, or an empty list as soon as none is.
WATCH_QUESTIONS = """{
  // The timer is bound now, because a test may replace the page's timers.
  const later = setTimeout.bind(window);
  const open = (window.questions = new Map());
  let asked = 0;
  const ask = (what) => {
    const key = ++asked;
    open.set(key, what);
    return () => open.delete(key);
  };

  const request = fetch;
  window.fetch = (...given) => {
    const [done, answer] = [ask(`a request for ${given[0]}`), request(...given)];
    answer.then((response) => response.clone().arrayBuffer()).then(done, done);
    return answer;
  };

  const sockets = new WeakMap();
  const framesOf = (socket) => {
    if (sockets.has(socket)) return sockets.get(socket);
    const frames = new Map();
    const answer = (id) => {
      frames.get(id)?.();
      frames.delete(id);
    };
    socket.addEventListener("open", () => answer("opening"));
    socket.addEventListener("message", ({ data }) => {
      const { type, id } = JSON.parse(data);
      answer(id);
      if (["snapshot", "changed", "error"].includes(type)) answer("hello");
    });
    socket.addEventListener("close", () => [...frames.keys()].forEach(answer));
    return sockets.set(socket, frames).get(socket);
  };
  const expectAnswer = (socket, id, what) => framesOf(socket).has(id) || framesOf(socket).set(id, ask(what));

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const { type, id, topics } = JSON.parse(text);
    const isAnswered = type === "hello" ? topics?.length !== 0 : id;
    if (isAnswered && this.readyState === WebSocket.OPEN) expectAnswer(this, id ?? type, `the frame ${text}`);
    send.call(this, text);
  };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      expectAnswer(this, "opening", `a socket to ${url}`);
    }
  };

  window.answered = async (patience) => {
    let isLate = false;
    later(() => (isLate = true), patience);
    // An answer may lead to the next question, so the page must stay quiet for two turns of its loop.
    for (let quiet = 0, seen = asked; quiet < 2 && !isLate; seen = asked) {
      await new Promise((resume) => later(resume, open.size ? 5 : 0));
      quiet = open.size || seen !== asked ? 0 : quiet + 1;
    }
    return [...open.values()];
  };
}"""

_ANSWERED = "ms => document.readyState === 'complete' ? window.answered?.(ms) ?? [] : null"

_STEPS = {
    Page: ("goto", "reload", "go_back", "go_forward"),
    Locator: ("click", "dblclick", "tap", "press", "check", "uncheck", "select_option", "set_input_files"),
    Keyboard: ("press",),
    Mouse: ("click", "up"),
    Touchscreen: ("tap",),
}
_PAGE_HAS_GONE = ("Execution context was destroyed", "has been closed")

# Holds each page's documents, scripts and styles that are still loading, which its own script cannot see.
_loading = defaultdict(set)
_unanswered = set()


def watch(context):
    """Tracks what a context's pages wait for. Call it after any init script that wraps fetch or sockets."""

    def watch_page(page):
        loading = _loading[page]

        def note(request):
            if request.resource_type == "document":
                loading.clear()
            if request.resource_type in ("document", "script", "stylesheet"):
                loading.add(request)

        page.on("request", note)
        page.on("requestfinished", lambda request: loading.discard(request))
        page.on("requestfailed", lambda request: loading.discard(request))
        page.on("close", lambda _: _loading.pop(page, None))

    context.add_init_script(WATCH_QUESTIONS)
    context.on("page", watch_page)


def wait_for_answers(page):
    """Returns once the page, or the one that it leads to, has loaded and awaits no answer."""
    for _ in range(PATIENCE_MS // 10):
        if page not in _loading or page in _unanswered:
            return
        try:
            still_open = page.evaluate(_ANSWERED, PATIENCE_MS)
            assert not still_open, f"The server has not answered: {still_open}"
            if still_open is not None and not _loading.get(page):
                return
            page.wait_for_timeout(10)
        except Error as error:
            if not any(reason in error.message for reason in _PAGE_HAS_GONE):
                raise
    raise AssertionError(f"The page is still loading: {_loading[page]}")


@contextmanager
def unanswered(page):
    """Lets the page's presses return at once, for a test that holds the server's answer back."""
    _unanswered.add(page)
    try:
        yield
    finally:
        _unanswered.discard(page)


def make_steps_wait(monkeypatch):
    def page_of(owner):
        if isinstance(owner, Locator):
            return owner.page
        return next((p for p in _loading if owner in (p, p.keyboard, p.mouse, p.touchscreen)), None)

    def waiting(step):
        @functools.wraps(step)
        def step_and_wait(owner, *arguments, **options):
            result = step(owner, *arguments, **options)
            # A test that names the moment up to which it waits wants to see the page at that moment.
            if "wait_until" not in options:
                wait_for_answers(page_of(owner))
            return result

        return step_and_wait

    for kind, names in _STEPS.items():
        for name in names:
            monkeypatch.setattr(kind, name, waiting(getattr(kind, name)))
