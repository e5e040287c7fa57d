import pytest
from playwright.sync_api import expect

from app.study.teaching.diagrams import DIAGRAMS
from tests.browser.support import assert_accessible, assert_fits_width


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
def test_every_link_within_the_page_has_its_section(server, open_page):
    page = open_page(f"{server.url}/rules")
    anchors = set(page.locator('main a[href^="#"]').evaluate_all("links => links.map(link => link.hash)"))
    sections = page.locator("main section").evaluate_all("all => all.map(section => `#${section.id}`)")
    house_rules = page.locator("main dt").evaluate_all("all => all.map(term => `#${term.id}`)")
    assert (
        anchors - set(house_rules)
        == set(sections)
        >= {"#cards", "#die", "#traitor", "#rulings", "#house-rules"}
    )
