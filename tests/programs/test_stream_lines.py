"""A table gives the same events line by line as it does when it is read whole."""

import json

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
    for done in (
        skelkern("stream", model, table),
        skelkern("stream", model, input=table.read_text()),
    ):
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


def test_the_rate_counts_for_a_model_that_was_trained_without_times(skelkern, model, synthetic):
    header, *rows = synthetic.read_text().splitlines(keepends=True)
    first = [row.split(",") for row in rows if row.startswith(rows[0].split(",")[0] + ",")]
    held = [cells for cells in first[:1] * 20 + first + first[-1:] * 20 for _ in range(4)]
    lines = [",".join([*cells[:3], str(frame), *cells[4:]]) for frame, cells in enumerate(held)]
    done = skelkern("stream", model, "--rate", 120, "--json", input=header + "".join(lines))
    [event] = map(json.loads, done.stdout.splitlines())
    assert event["label"] == first[0][1]
    assert event["end"] - event["start"] > 2 * len(first)
    assert skelkern("stream", model, "--json", input=header + "".join(lines)).stdout != done.stdout


def test_with_no_action_to_find_there_is_no_f1(skelkern, model, edited):
    table = edited(lambda row: row.update(label=""))
    result = skelkern.json("stream", model, table, "--evaluate")
    assert result["f1"] is None and result["false_alarms_a_minute"] > 0
    assert "F1" not in skelkern("stream", model, table, "--evaluate").stdout
