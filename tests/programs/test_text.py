"""Labels in any script and encoding come out as they were meant, and stay text."""

import json
import os
import unicodedata
import zipfile

import pytest
from figures import write_clip, write_rows

WORDS = {
    "gbk": ["挥手", "学习"],  # the second is also valid UTF-8, of other letters
    "cp1251": ["взмах", "сесть"],
    "cp1252": ["grüßen", "lever à"],
    "shift_jis": ["ジャンプ", "手を振る"],
    "cp866": ["да", "нет"],
}


def recoded(path, encoding):
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    return path


def zip_with_names(path, names, content):
    """Python flags every name that is not ASCII as UTF-8, so these are patched in afterwards."""
    stand_ins = [chr(ord("Q") + number) * len(name) for number, name in enumerate(names)]
    with zipfile.ZipFile(path, "w") as archive:
        for stand_in in stand_ins:
            archive.writestr(f"{stand_in}/1.csv", content)
    packed = path.read_bytes()
    for stand_in, name in zip(stand_ins, names):
        packed = packed.replace(stand_in.encode() + b"/1.csv", name + b"/1.csv")
    path.write_bytes(packed)
    return path


@pytest.mark.parametrize("encoding", WORDS)
@pytest.mark.parametrize("place", ["column", "side table", "zip"])
def test_other_encodings_are_asked_for_and_then_read(skelkern, tmp_path, encoding, place):
    words = WORDS[encoding]
    clip = write_clip(tmp_path / "clips" / "1.csv")
    write_clip(tmp_path / "clips" / "2.csv")
    if place == "column":
        table = write_clip(tmp_path / "all.csv", label=[words[0]] * 6 + [words[1]] * 6)
        data = [recoded(table, encoding)]
    elif place == "side table":
        table = write_rows(tmp_path / "l.csv", [["file", "label"], *zip("12", words)], encoding)
        data = [tmp_path / "clips", "--labels", table]
    else:
        names = [word.encode(encoding) for word in words]
        data = [zip_with_names(tmp_path / "all.zip", names, clip.read_text())]
    assert "--encoding" in skelkern.error("info", *data)
    assert set(skelkern.json("info", *data, "--encoding", encoding)["classes"]) == set(words)


def test_folders_on_disk_follow_the_encoding_too(skelkern, tmp_path):
    for word in WORDS["cp1251"]:
        write_clip(tmp_path / os.fsdecode(word.encode("cp1251")) / "1.csv")
    assert "--encoding" in skelkern.error("info", tmp_path)
    assert skelkern.json("info", tmp_path, "--encoding", "cp1251")["classes"] == WORDS["cp1251"]


def test_western_names_in_a_zip_are_in_its_own_code_page(skelkern, tmp_path):
    words = ["écarter", "schütteln"]
    content = write_clip(tmp_path / "1.csv").read_text()
    packed = zip_with_names(tmp_path / "a.zip", [word.encode("cp437") for word in words], content)
    assert skelkern.json("info", packed)["classes"] == sorted(words)


def test_utf8_stays_utf8_beside_another_encoding(skelkern, tmp_path):
    write_clip(tmp_path / "1.csv", label="café")
    recoded(write_clip(tmp_path / "2.csv", label="café"), "cp1252")
    recoded(write_clip(tmp_path / "3.csv", label="café"), "utf-16")
    info = skelkern.json("info", tmp_path, "--encoding", "cp1252")
    assert info["clips_per_class"] == {"café": 3}


def test_utf16_needs_its_mark_or_its_name(skelkern, tmp_path):
    table = recoded(write_clip(tmp_path / "1.csv", label="挥手"), "utf-16le")
    assert "--encoding" in skelkern.error("info", table)
    assert skelkern.json("info", table, "--encoding", "utf-16le")["classes"] == ["挥手"]
    assert "iconv" in skelkern.error("info", table, "--encoding", "klingon", code=2)


def test_composed_and_decomposed_names_are_one(skelkern, tmp_path):
    def apart(text):
        return unicodedata.normalize("NFD", text)

    labels, subjects = ["café", apart("café")] * 6, [apart("Zoë"), "Zoë"] * 6
    table = write_clip(tmp_path / "all.csv", label=labels, subject=subjects)
    info = skelkern.json("info", table, "--subjects", apart("Zoë"))
    assert (info["clips_per_class"], info["subjects"]) == ({"café": 1}, ["Zoë"])

    write_clip(tmp_path / "set" / apart("café") / apart("é.csv"))
    write_clip(tmp_path / "set" / "café" / "2.csv")
    assert skelkern.json("info", tmp_path / "set")["clips_per_class"] == {"café": 2}
    rows = write_rows(tmp_path / "l.csv", [["file", "label"], ["é.csv", "a"], ["2", "b"]])
    assert skelkern.json("info", tmp_path / "set", "--labels", rows)["classes"] == ["a", "b"]


def test_a_terminal_is_sent_no_controls(skelkern, tmp_path):
    controls = "\x9b\x85\u202e\u2066\u200f\u2028"
    label = f"a{controls}می\u200cروم"
    table = write_clip(tmp_path / "1.csv", label=label)
    shown, as_json = (skelkern("info", table, *more).stdout for more in ([], ["--json"]))
    assert not set(controls) & set(shown + as_json)
    assert "a\\u009b\\u0085\\u202e" in shown and "می\u200cروم" in shown
    assert json.loads(as_json)["classes"] == [label]


def test_a_named_encoding_holds_for_words_that_pass_as_utf8(skelkern, tmp_path):
    for number, word in enumerate(["站", "学习"]):
        recoded(write_clip(tmp_path / "set" / f"{number}.csv", label=word), "gbk")
    write_clip(tmp_path / "set" / "2.csv", label="学习")
    info = skelkern.json("info", tmp_path / "set", "--encoding", "gbk")
    assert info["clips_per_class"] == {"学习": 2, "站": 1}
    content = write_clip(tmp_path / "1.csv").read_text()
    packed = zip_with_names(tmp_path / "a.zip", ["学习".encode("gbk")], content)
    assert skelkern("info", packed, "--encoding", "gbk", "--pattern", "{label}/*").stdout.count(
        "学习"
    )


def test_letters_on_which_latin_code_pages_differ_are_asked_about(skelkern, tmp_path):
    content = write_clip(tmp_path / "1.csv").read_text()
    packed = zip_with_names(tmp_path / "a.zip", ["skłon".encode("cp852"), b"marsz1"], content)
    assert "--encoding" in skelkern.error("info", packed)
    assert "skłon" in skelkern.json("info", packed, "--encoding", "cp852")["classes"]
