"""The game can be seen and played in the engines that are not Chromium."""

from tests.browser.engines.late_styles import with_late_styles
from tests.browser.support import seat_url
from tests.support.matches import Match
from tests.support.servers import wait_until

WHITE_PIECE, BLACK_PIECE = "#fffaec", "#30353f"
LIGHT_SURFACE, DARK_SURFACE = "#fdf9ee", "#182621"
VIEW_ASKED_AFTER_STYLES = """() => {
  const named = (pattern) => performance.getEntriesByType("resource").filter(({name}) => pattern.test(name));
  const [view] = named(/api\\/games/);
  return named(/css$/).map((sheet) => view.startTime >= sheet.responseEnd);
}"""


def expect_painted(page, square, color):
    wait_until(lambda: page.share_of_color(f'[data-square="{square}"]', color) > 0.04)


def expect_opaque_dialog(page, color):
    page.press('[data-action="menu"]')
    page.press('[data-action="abort"]')
    page.wait_for("dialog[open]")
    wait_until(lambda: page.share_of_color("dialog[open]", color) > 0.5)
    page.press_at(2, 2)
    wait_until(lambda: not page.shows("dialog[open]"))


def test_a_friend_follows_the_link_and_plays_to_the_end(server, engine):
    match = Match.invite(server, color="black")
    # The touches that Firefox 115 simulates end in no click.
    engine.use_device("phone", touch=not engine.evaluate("() => navigator.userAgent.includes('Firefox/115')"))
    engine.goto(match.url)
    engine.press("form .button.primary")
    engine.wait_for('.table[data-line="online"]')
    assert not engine.shows(".old-browser")
    expect_painted(engine, "e1", WHITE_PIECE)
    expect_painted(engine, "e8", BLACK_PIECE)
    assert engine.share_of_color('[data-square="a3"]', WHITE_PIECE) == 0

    expect_opaque_dialog(engine, LIGHT_SURFACE)
    engine.press("#menu-button")
    engine.press("[data-theme-switch]")
    engine.press("#menu-button")
    expect_opaque_dialog(engine, DARK_SURFACE)

    engine.do("P@a2", "save", "pass")
    expect_painted(engine, "a2", WHITE_PIECE)
    match.play("e8e7 save pass")
    engine.do("e1e2", "buy:P", "pass", "pass")
    match.play("e7e6 save pass")
    engine.use_device("desktop")
    engine.do("e2e3", "save", "pass")
    match.play("e6e5 save pass")
    engine.do("e3e4", "save", "pass")
    match.play("e5f5 save pass")
    expect_painted(engine, "f5", BLACK_PIECE)
    engine.do("e4f5")
    assert engine.text(".status") == "You win!"
    expect_painted(engine, "f5", WHITE_PIECE)
    assert match.view()["result"] == {"winner": "white", "reason": "king_captured"}


def test_the_table_takes_the_layout_of_its_new_window_at_once(server, engine):
    engine.use_device("phone")
    engine.goto(server.match().url)
    engine.wait_for('.table[data-line="online"]')
    for device, width in [("desktop", 728), ("phone", 390)] * 2:
        engine.use_device(device)
        assert engine.evaluate("() => document.querySelector('.board').clientWidth") == width


def test_an_outage_costs_one_failed_socket_however_long_it_lasts(start_server, engine):
    server = start_server()
    engine.goto(server.url)
    engine.press('[href$="play=here"]')
    engine.press("#start")
    engine.wait_for('.table[data-line="online"]')
    engine.evaluate("""() => {
      window.tried = { sockets: 0, requests: 0 };
      window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); tried.sockets++; }
      };
      const { fetch } = window;
      window.fetch = (...request) => fetch(...request).finally(() => tried.requests++);
    }""")
    server.kill()
    wait_until(lambda: engine.evaluate("() => tried.requests") >= 3)
    assert engine.evaluate("() => tried.sockets") == 1
    server.start()
    engine.wait_for('.table[data-line="online"]')


def test_scripts_wait_for_style_sheets_that_come_late(server, engine):
    match = server.match()
    with with_late_styles(server.port) as url:
        engine.goto(seat_url(url, match.id, match.tokens["white"]))
        engine.wait_for(".table[data-mine]")
        # The page's first script asks for the view.
        assert set(engine.evaluate(VIEW_ASKED_AFTER_STYLES)) == {True}


def test_the_service_worker_explains_an_absent_server_and_passes_on_a_game(start_server, engine):
    server = start_server()
    match = server.match()
    engine.goto(f"{server.url}/rules")
    engine.evaluate("() => navigator.serviceWorker.ready.then(() => true)")
    server.stop()
    engine.goto(seat_url(server.url, match.id, match.tokens["white"]))
    assert engine.text("h1") == "No connection"
    server.start()
    engine.goto(f"{server.url}/rules")
    engine.goto(seat_url(server.url, match.id, match.tokens["white"]))
    engine.do("P@a2")
    expect_painted(engine, "a2", WHITE_PIECE)
