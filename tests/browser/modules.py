"""Lets a test call a single module of app/static/js, which the site serves only inside a bundle."""

from tests.support.servers import ROOT


def import_module(page, name):
    """Returns a handle to the module's exports. The module shares no state with the page's own scripts."""

    def from_source(route):
        path = ROOT / "app/static/js" / route.request.url.partition("/source/")[2]
        route.fulfill(path=path, content_type="text/javascript")

    page.route("**/source/**", from_source)
    return page.evaluate_handle("(name) => import(`/source/${name}`)", name)
