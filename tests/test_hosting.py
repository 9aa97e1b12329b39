"""Copying the site to a folder, and serving it."""

import json
import threading
from urllib.request import urlopen

import pytest

from logreg import hosting
from logreg.messages import InputError

OLD = {"index.html": "old", "assets/a-1.js": "one", "assets/same.js": "same"}
NEW = {"index.html": "new", "assets/a-2.js": "two", "assets/same.js": "same"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != hosting.RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.fixture
def new(tmp_path):
    return write(tmp_path / "new", NEW)


@pytest.fixture
def host(tmp_path):
    """A folder that holds an earlier copy."""
    hosting.copy_site(write(tmp_path / "old", OLD), tmp_path / "www" / "app")
    return tmp_path / "www" / "app"


def test_an_update_replaces_the_earlier_copy_and_leaves_other_files(new, host):
    theirs = {"marks.csv": "1,2", "assets/logo.png": "logo"}
    write(host, theirs)
    hosting.copy_site(new, host)
    assert contents(host) == NEW | theirs


@pytest.mark.parametrize("theirs", [{"index.html": "edited"}, {"assets/a-2.js": "not ours"}])
def test_a_file_that_is_not_ours_stops_the_whole_copy(new, host, theirs):
    write(host, theirs)
    with pytest.raises(InputError, match=next(iter(theirs))):
        hosting.copy_site(new, host)
    assert contents(host) == OLD | theirs


def test_a_home_page_is_not_overwritten(new, tmp_path):
    home = write(tmp_path / "home", {"index.html": "mine"})
    with pytest.raises(InputError, match="Nothing was written"):
        hosting.copy_site(new, home)
    assert [path.name for path in home.iterdir()] == ["index.html"]


def test_an_old_file_that_was_edited_is_kept(new, host):
    write(host, {"assets/a-1.js": "edited"})
    hosting.copy_site(new, host)
    assert contents(host) == NEW | {"assets/a-1.js": "edited"}


def test_a_file_where_a_folder_is_needed_stops_the_whole_copy(new, tmp_path):
    folder = write(tmp_path / "www", {"assets": "a file"})
    with pytest.raises(InputError, match='"assets"'):
        hosting.copy_site(new, folder)
    assert contents(folder) == {"assets": "a file"}


def test_the_record_cannot_reach_outside_the_folder(new, host):
    write(host.parent, {"notes.txt": "old"})
    record = json.loads((host / hosting.RECORD).read_text())
    record["logreg"]["../notes.txt"] = record["logreg"]["index.html"]
    (host / hosting.RECORD).write_text(json.dumps(record))
    hosting.copy_site(new, host)
    assert (host.parent / "notes.txt").read_text() == "old"


def test_someone_elses_file_with_the_records_name_is_refused(new, tmp_path):
    with pytest.raises(InputError, match="was not written by logreg"):
        hosting.copy_site(new, write(tmp_path / "www", {hosting.RECORD: "[1]"}))


def test_the_server_answers_on_loopback_and_a_second_one_finds_another_port(new):
    with hosting.server(new, None) as first, hosting.server(new, None) as second:
        assert first.server_address[0] == "127.0.0.1"
        assert second.port != first.port
        with pytest.raises(InputError, match="--port"):
            hosting.server(new, first.port)
        threading.Thread(target=first.handle_request).start()
        with urlopen(f"http://127.0.0.1:{first.port}/assets/a-2.js") as response:
            assert (response.read(), response.headers["Content-Type"]) == (b"two", "text/javascript")
