"""An archive gives what unpacking it would, and a damaged one is refused."""

import bz2
import gzip
import io
import lzma
import tarfile

import pytest
from figures import write_clip


@pytest.fixture
def table(tmp_path):
    return write_clip(tmp_path / "table.csv").read_bytes()


def tar_of(*members):
    """Each is a name and its bytes, or a name, a kind of link and its target."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, *rest in members:
            member = tarfile.TarInfo(name)
            if len(rest) == 1:
                member.size = len(rest[0])
            else:
                member.type, member.linkname = rest
            archive.addfile(member, io.BytesIO(rest[0]) if len(rest) == 1 else None)
    return packed.getvalue()


@pytest.mark.parametrize("name", ["a.csv.gz", "a.tar.gz", "a.tgz"])
def test_one_changed_digit_in_a_gzip_stream_is_refused(skelkern, tmp_path, table, name):
    packed = gzip.compress(table if "csv" in name else tar_of(("a.csv", table)), compresslevel=0)
    (tmp_path / name).write_bytes(packed)
    assert skelkern.json("info", tmp_path / name)["frames"] == 12
    (tmp_path / name).write_bytes(packed.replace(b"\n0.", b"\n8.", 1))
    assert "may be damaged" in skelkern.error("info", tmp_path / name)


def test_a_stream_is_checked_beyond_the_end_of_its_tar(skelkern, tmp_path, table):
    packed = bytearray(lzma.compress(tar_of(("a.csv", table)) + bytes(1 << 20)))
    packed[-30] ^= 1
    (tmp_path / "a.tar.xz").write_bytes(packed)
    assert "may be damaged" in skelkern.error("info", tmp_path / "a.tar.xz")


def test_a_damaged_header_does_not_lose_its_member(skelkern, tmp_path, table):
    packed = tar_of(("a.csv", table), ("b.csv", table), ("c.csv", table))
    (tmp_path / "a.tar").write_bytes(packed.replace(b"b.csv", b"d.csv"))
    assert "may be damaged" in skelkern.error("info", tmp_path / "a.tar")


def test_links_are_followed_within_the_archive_only(skelkern, tmp_path, table):
    (tmp_path / "a.tar").write_bytes(
        tar_of(
            ("set/sit/3.csv", tarfile.SYMTYPE, "2.csv"),
            ("set/.blobs/one", table),
            ("set/.more/1.csv", table),
            ("set/sit/1.csv", tarfile.LNKTYPE, "set/.blobs/one"),
            ("set/sit/2.csv", tarfile.SYMTYPE, "../.blobs/one"),
            ("set/wave", tarfile.SYMTYPE, ".more/"),
            ("set/sit/4.csv", tarfile.SYMTYPE, str(tmp_path / "table.csv")),
            ("set/sit/5.csv", tarfile.SYMTYPE, "../../table.csv"),
            ("set/sit/loop", tarfile.SYMTYPE, ".."),
        )
    )
    info = skelkern.json("info", tmp_path / "a.tar")
    assert info["clips_per_class"] == {"sit": 3, "wave": 1}
    assert [file["name"] for file in info["skipped"]] == ["sit/4.csv", "sit/5.csv", "sit/loop"]


def test_a_member_that_was_appended_again_replaces_the_first(skelkern, tmp_path, table):
    shorter = b"".join(table.splitlines(keepends=True)[:6])
    (tmp_path / "a.tar").write_bytes(tar_of(("a.csv", table), ("a.csv", shorter)))
    info = skelkern.json("info", tmp_path / "a.tar")
    assert (info["clips"], info["frames"]) == (1, 5)


def test_a_tar_must_reach_its_end_mark(skelkern, tmp_path, table):
    packed = tar_of(("a.csv", table), ("b.csv", table), ("c.csv", table))
    second = packed.index(b"b.csv")
    for damaged in (packed[:second], packed[:second] + bytes(512) + packed[second:][512:]):
        (tmp_path / "a.tar").write_bytes(damaged)
        assert "may be damaged" in skelkern.error("info", tmp_path / "a.tar")


@pytest.mark.parametrize("ending, compress", [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_every_member_of_a_stream_counts(skelkern, tmp_path, table, ending, compress):
    first, second = compress(table[:3000]), compress(table[3000:])
    path = tmp_path / f"a.csv.{ending}"
    path.write_bytes(first + second + bytes(20))
    assert skelkern.json("info", path)["frames"] == 12
    path.write_bytes(first + b"?" + second[1:])
    assert "may be damaged" in skelkern.error("info", path)
