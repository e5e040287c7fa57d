import re

import pytest
from playwright.sync_api import expect

from app.study.teaching.diagrams import DIAGRAMS
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.fixtures import sit


@pytest.mark.parametrize(
    ("device", "locale", "theme"), [("desktop", "en-US", "light"), ("narrow", "de-DE", "dark")]
)
def test_the_page_draws_its_diagrams_fits_and_is_accessible(server, open_page, device, locale, theme):
    page = open_page(f"{server.url}/rules", device=device, locale=locale, theme=theme)
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator(".diagram .board:visible")).to_have_count(len(DIAGRAMS))
    expect(page.locator('#goal [data-at="e8"]')).to_be_visible()
    expect(page.locator("#traitor .mark-capture")).to_have_count(2)
    assert_fits_width(page)
    assert_accessible(page)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("path", "parts"), [("rules", {"#cards", "#die", "#traitor"}), ("rules/rulings", {"#house-rules"})]
)
def test_every_link_within_the_page_has_its_section(server, open_page, path, parts):
    page = open_page(f"{server.url}/{path}")
    anchors = set(page.locator('main a[href^="#"]').evaluate_all("links => links.map(link => link.hash)"))
    sections = page.locator("main section").evaluate_all("all => all.map(section => `#${section.id}`)")
    house_rules = page.locator("main dt").evaluate_all("all => all.map(term => `#${term.id}`)")
    assert anchors - set(house_rules) == set(sections) >= parts


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_the_summary_fits_one_screen_of_a_phone_and_one_printed_page(server, open_page, locale):
    page = open_page(f"{server.url}/rules/summary", device="phone", locale=locale)
    expect(page.locator(".rules-summary")).to_be_in_viewport(ratio=1)
    assert_fits_width(page)
    assert_accessible(page)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_the_summary_opens_at_the_table_with_the_games_own_prices(server, open_page):
    match = server.match(options={"prices": {"Q": 17}})
    fox = sit(open_page, match, "white", "touch")
    fox.press(fox.control("rules"))
    expect(fox.page.get_by_role("dialog").locator(".rules-summary")).to_contain_text("17")
    assert_accessible(fox.page)
    fox.page.keyboard.press("Escape")
    fox.do("P@e2")
    fox.press(fox.control("home"))
    expect(fox.page.locator("#waiting-games li")).to_have_count(1)
