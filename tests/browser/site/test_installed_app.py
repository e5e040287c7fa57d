"""Checks the site as an installed app: its manifest, its offline page and its notifications."""

import json
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import button, stored
from tests.browser.support import SERVER_GONE, launch_chromium, seat_url
from tests.support.matches import Match, ok
from tests.support.push_service import PushService
from tests.support.servers import wait_until

WORKER_READY = "navigator.serviceWorker.ready.then((registration) => registration.scope)"
NOTIFICATIONS = """navigator.serviceWorker.ready.then((registration) => registration.getNotifications())
  .then((shown) => shown.map(({title, body, data}) => [title, body, data.game]))"""
IGNORE_TAGS = """() => {
  const show = registration.showNotification.bind(registration);
  self.shownCount = 0;
  registration.showNotification = (title, options) =>
    show(title, {...options, tag: "", renotify: false}).then(() => self.shownCount++);
}"""

# Chromium would subscribe at Google's service. Only that call is replaced.
SUBSCRIBE_AT_THE_MOCK = """(subscriptions) => {
  PushManager.prototype.subscribe = async (options) => {
    window.askedWith = options;
    const [current] = subscriptions;
    return {toJSON: () => current, unsubscribe: async () => subscriptions.shift()};
  };
}"""


@pytest.fixture(scope="module")
def browser(playwright):
    """Starts the whole Chromium, since the light one neither notifies nor installs."""
    with launch_chromium(playwright) as chromium:
        yield chromium


def test_the_site_can_be_installed_and_explains_an_absent_server(start_server, open_page, expected_errors):
    expected_errors.append(f"{SERVER_GONE}|Manifest|status of 503")
    server = start_server("--root-path", "/chess")
    page = open_page(f"{server.url}/chess/", service_workers="allow")
    assert page.evaluate(WORKER_READY) == f"{server.url}/chess/"
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}

    server.stop()
    assert page.reload().status == 503
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator("header")).to_have_css("background-color", "rgb(18, 56, 46)")
    server.start()
    expect(button(page, "Play a friend")).to_be_enabled()


def with_worker(open_page, server):
    """Opens a page whose next navigation goes through the service worker."""
    page = open_page(f"{server.url}/rules", service_workers="allow")
    page.evaluate(WORKER_READY)
    return page


def test_pages_keep_their_status_behind_the_service_worker(server, open_page, expected_errors):
    expected_errors.append("status of 404")
    page, game = with_worker(open_page, server), f"/g/{server.match().id}"
    for path, status in [(game, 200), ("/g/unknown", 404), ("/nowhere", 404), (f"{game}.", 200)]:
        arrival = page.goto(server.url + path)
        assert (arrival.status, arrival.from_service_worker) == (status, True)


def test_a_server_that_hangs_is_explained_and_the_game_returns(start_server, open_page, expected_errors):
    expected_errors.append(f"{SERVER_GONE}|Manifest|status of 503")
    server = start_server()
    page, match = with_worker(open_page, server), server.match()
    [worker] = page.context.service_workers
    server.process.send_signal(signal.SIGSTOP)
    try:
        worker.evaluate("() => { self.patient = setTimeout; self.setTimeout = (end) => end(); }")
        link = seat_url(server.url, match.id, match.tokens["white"])
        assert page.goto(link, wait_until="commit").status == 503
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        worker.evaluate("() => { self.setTimeout = patient; }")
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(page.locator('.table[data-mine][data-line="online"]')).to_be_visible()


def test_a_proxy_that_asks_for_a_login_is_followed(start_server, open_page, expected_errors):
    expected_errors.append(SERVER_GONE)

    class Login(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302 if self.path.startswith("/g/") else 200)
            self.send_header("Location", "/login")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Log in</h1>")

    server = start_server()
    match = server.match()
    page = with_worker(open_page, server)
    server.stop()
    with ThreadingHTTPServer(("127.0.0.1", server.port), Login) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        page.goto(match.url)
        expect(page.get_by_role("heading", name="Log in")).to_be_visible()
        proxy.shutdown()


def test_opting_in_leads_to_a_notification_with_the_game_closed(start_server, open_page):
    with PushService() as service:
        server = start_server(env=service.environment)
        match = Match.invite(server, clock={"days": 3})
        link = seat_url(server.url, match.id, match.tokens["white"])
        page = open_page(link, service_workers="allow", permissions=["notifications"])
        page.evaluate(SUBSCRIBE_AT_THE_MOCK, [service.subscription("fox")])
        button(page, "Notifications").click()
        button(page, "Notify me").click()
        button(page, "Stop notifying me").click()
        button(page, "Notify me").click()
        expect(page.get_by_role("dialog")).to_contain_text("This device gets a message")
        key = page.evaluate("askedWith.applicationServerKey")

        page.goto(f"{server.url}/rules")
        match.join()
        [message] = service.messages("fox", 1)
        assert service.signer(service.received[0][1]) == key

    devtools = page.context.new_cdp_session(page)
    registrations = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate(WORKER_READY) and registrations)
    delivery = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
    # As in Safari, a tag replaces nothing.
    worker = page.context.service_workers[0]
    worker.evaluate(IGNORE_TAGS)
    for count, body in enumerate([message["body"], "Later"], 1):
        sent = message if count == 1 else message | {"body": body}
        devtools.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(sent)})
        # Chromium can forget a notification that is listed while it is being shown.
        wait_until(lambda count=count: worker.evaluate("shownCount") == count)
        wait_until(lambda body=body: page.evaluate(NOTIFICATIONS) == [["Gamble Chess", body, match.id]])


def test_a_subscription_that_its_service_has_dropped_is_shown_as_ended_and_renewed_for_all_games(
    start_server, open_page
):
    with PushService() as service:
        server = start_server(env=service.environment)
        first, second = Match.invite(server), Match.invite(server)
        page = open_page(service_workers="allow", permissions=["notifications"])
        subscriptions = [service.subscription("old"), service.subscription("new")]
        page.add_init_script(f"({SUBSCRIBE_AT_THE_MOCK})({json.dumps(subscriptions)})")
        for match in (first, second):
            page.goto(seat_url(server.url, match.id, match.tokens["white"]))
            button(page, "Notifications").click()
            button(page, "Notify me").click()
            expect(button(page, "Stop notifying me")).to_be_visible()
        button(page, "Close").click()

        service.answers.append((410, {}, ""))
        wait_until(lambda: not ok(first.get("white", "presence"))["white"]["online"])
        first.join()
        wait_until(
            lambda: not ok(second.post("white", "push/status", endpoint=f"{service.origin}/old"))["active"]
        )
        button(page, "Notifications").click()
        expect(page.get_by_role("dialog")).to_contain_text("have stopped on this device")
        button(page, "Notify me").click()
        expect(page.get_by_role("dialog")).to_contain_text("This device gets a message")
        ok(first.post("black", "resign"))
        assert service.messages("new", 1)[0]["game"] == first.id

        # The seats move over to a player at one visit, and their tokens go at the next.
        with page.expect_response("**/api/me/seats"):
            page.goto(server.url)
        page.goto(server.url)
        wait_until(lambda: stored(page, "push-all"))
        page.goto(f"{server.url}/me")
        expect(page.get_by_text("gets a message for all your games")).to_be_visible()
