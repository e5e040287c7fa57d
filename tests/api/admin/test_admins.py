"""Tests players whom the owner has made admins."""

from tests.support.admins import hidden_fields, tables_with, visitor
from tests.support.matches import COOKIE, ok, refusal
from tests.support.players import Player


def act(admin_player, player, what, **body):
    return admin_player.post(f"/admin/api/players/{player.id}/{what}", confirm=True, **body)


def test_an_admin_acts_under_their_own_name_until_the_owner_takes_that_back(admin, fox, owl):
    assert refusal(fox.get("/admin/api/overview")) == (401, "not_logged_in")
    for _ in range(2):
        ok(admin.handle(fox, "make-admin"))
    ok(act(fox, owl, "silence", note="Rude"))
    silenced, made, *_ = ok(fox.get("/admin/api/audit"))["audit"]
    assert (silenced["admin_id"], silenced["admin_name"]) == (fox.id, "Fox")
    assert made["action"] == "make_admin" and "admin_id" not in made
    assert "admin_since" in ok(fox.get("/api/me/export"))
    ok(admin.handle(fox, "unmake-admin"))
    assert refusal(act(fox, owl, "lift", kind="silence")) == (401, "not_logged_in")


def test_only_the_owner_makes_admins_or_acts_on_one(admin, fox, owl):
    ok(admin.handle(fox, "make-admin"))
    assert refusal(act(fox, owl, "make-admin")) == (403, "not_owner")
    ok(admin.handle(owl, "make-admin"))
    for what in ("unmake-admin", "recovery", "erase"):
        assert refusal(act(fox, owl, what)) == (403, "not_owner")
    ok(admin.handle(fox, "suspend", note="Enough"))
    assert refusal(fox.get("/admin/api/overview")) == (401, "not_logged_in")


def test_an_admins_cookie_opens_the_pages_and_a_change_needs_the_form(admin, fox, owl):
    ok(admin.handle(fox, "make-admin"))
    browser, path = visitor(admin.server), f"/admin/players/{owl.id}/rename"
    browser.cookies[COOKIE] = fox.key
    assert 'href="/admin"' in browser.get("/me").text
    assert browser.post(path, data={"name": "Forged"}).status_code == 403
    form = hidden_fields(browser.get(path)) | {"name": "Elk"}
    assert browser.post(path, data=form, headers={"Origin": "https://other.example"}).status_code == 403
    assert browser.post(path, data=form).status_code == 303
    assert ok(owl.get("/api/me"))["name"] == "Elk"


def test_an_erased_admin_leaves_entries_that_are_not_the_owners(admin, owl):
    leaving = Player.create(admin.server, "Quillfeather")
    ok(admin.handle(leaving, "make-admin"))
    ok(act(leaving, owl, "silence", note="Rude"))
    ok(leaving.request("DELETE", "/api/me"))
    assert tables_with(admin.server.database_url, leaving.id) == set()
    assert "An admin who was erased" in admin.page(f"/players/{owl.id}").text
