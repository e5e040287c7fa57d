"""The browser's keys have a lifetime."""


def test_a_games_keys_go_a_year_after_it_was_last_opened(server, open_page):
    page = open_page(f"{server.url}/rules")
    page.evaluate("""() => {
      const daysAgo = (days) => Date.now() - days * 86_400_000;
      const values = {
        "opened:oldGame00001": daysAgo(366), "seat:oldGame00001": {}, "outbox:oldGame00001:a": {},
        "opened:newGame00001": daysAgo(364), "seat:newGame00001": {},
        "seat:fromRelease1": {}, "preference:twelveLetter": 1,
      };
      for (const [key, value] of Object.entries(values))
        localStorage[`gamble-chess:${key}`] = JSON.stringify(value);
    }""")
    page.reload()
    assert {key.partition(":")[2] for key in page.evaluate("Object.keys(localStorage)")} == {
        *("opened:newGame00001", "seat:newGame00001", "opened:fromRelease1", "seat:fromRelease1"),
        "preference:twelveLetter",
    }
