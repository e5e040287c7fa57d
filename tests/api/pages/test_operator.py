"""Tests the operator's own pages."""

import pytest

from app.api.pages.operator import read_pages
from app.errors import UserError


def test_they_are_served_per_language_and_linked_from_every_page(start_server, tmp_path):
    (tmp_path / "imprint.de.md").write_text("Schachverein\nGrüne Gasse 1 <script>x</script>", "utf-8")
    (tmp_path / "privacy.md").write_text("# Your data\n\n[Write](mailto:a@example.org) [no](javascript:x)")
    (tmp_path / "privacy.de.md").write_text("# Deine Daten")
    server = start_server(env={"GAMBLE_CHESS_PAGES": str(tmp_path)})

    def page(path, language="en"):
        return server.http.get(path, params={"language": language}).text

    assert '<div lang="de"><p>Schachverein<br>\nGrüne Gasse 1 &lt;script&gt;' in page("/imprint")
    assert "<h1>Deine Daten</h1>" in page("/privacy", "de")
    assert 'href="mailto:a@example.org"' in page("/privacy") and 'href="javascript' not in page("/privacy")
    assert server.http.get("/contact").status_code == 404
    for path in ("/", "/rules", "/learn", "/replay", "/admin", "/nowhere", f"/g/{server.match().id}"):
        assert 'href="/imprint"' in page(path) and 'href="/contact"' not in page(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_as_any_editor_saves_it(tmp_path, encoding):
    (tmp_path / "Contact.md").write_bytes("# Grüße\r\n".encode(encoding))
    assert read_pages(str(tmp_path))["contact"]["de"] == "<h1>Grüße</h1>\n"


def test_a_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "contact.md").write_bytes("# Grüße".encode("cp850"))
    with pytest.raises(UserError, match=r"encoding of .*contact\.md must be UTF-8"):
        read_pages(str(tmp_path))


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="nowhere: No such file"):
        read_pages(str(tmp_path / "nowhere"))
