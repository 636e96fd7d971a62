"""A table gives the same events line by line as it does when it is read whole."""

import pytest


@pytest.fixture(scope="module")
def model(skelkern, synthetic, tmp_path_factory):
    path = tmp_path_factory.mktemp("lines") / "model.h5"
    skelkern("train", synthetic, "--preset", "sck", "-o", path)
    return path


@pytest.fixture(scope="module")
def events(skelkern, model, synthetic):
    found = skelkern("stream", model, synthetic).stdout
    assert len(found.splitlines()) > 10
    return found


def test_a_quoted_cell_may_span_lines(skelkern, model, edited, events):
    table = edited(lambda row: row.update(note='first\n\nsecond, "quoted"'))
    for done in (skelkern("stream", model, table), skelkern("stream", model, input=table.read_text())):
        assert (done.stdout, done.stderr) == (events, "")


def test_a_stray_quote_costs_its_row_and_the_next(skelkern, model, synthetic, events):
    lines = synthetic.read_text().splitlines(keepends=True)
    done = skelkern("stream", model, input="".join([lines[0], '"', *lines[1:]]))
    assert "opened on line 2" in done.stderr
    assert done.stdout.splitlines()[-10:] == events.splitlines()[-10:]


def test_many_bad_lines_are_summed_up(skelkern, model, synthetic, events):
    done = skelkern("stream", model, input=synthetic.read_text() + "1,2\n" * 500)
    assert done.stdout == events
    assert len(done.stderr.splitlines()) == 12 and "500 bad lines" in done.stderr


def test_a_pipe_follows_the_encoding(skelkern, model, edited, events, tmp_path):
    table = edited(lambda row: row.update(note="взмах"))
    table.write_bytes(table.read_text(encoding="utf-8").encode("cp1251"))
    with open(table, "rb") as pipe:
        assert "--encoding" in skelkern.error("stream", model, stdin=pipe)
    with open(table, "rb") as pipe:
        assert skelkern("stream", model, "--encoding", "cp1251", stdin=pipe).stdout == events
