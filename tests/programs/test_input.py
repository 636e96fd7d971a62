"""info and convert, archives, and each form of table written by another hand."""

import csv
import gzip
import shutil
import zipfile

import pytest


@pytest.fixture(scope="module")
def msr(skelkern, tmp_path_factory):
    folder = tmp_path_factory.mktemp("input") / "msr"
    skelkern("synth", "--format", "msr-action3d", "--classes", 3, "--subjects", 4, "-o", folder)
    return folder


def as_csv(skelkern, data, folder, *options):
    skelkern("convert", data, "-o", folder / "out.csv", *options)
    return (folder / "out.csv").read_text()


def test_info_counts_clips_and_lists_strays(skelkern, msr, tmp_path):
    data = shutil.copytree(msr, tmp_path / "data")
    (data / "notes.md").write_text("mine")
    info = skelkern.json("info", data, "--subjects", "1,2")
    assert info["clips"] == len(list(data.glob("*_s0[12]_*")))
    assert (info["joints"], info["subjects"], info["missing"]) == (20, ["1", "2"], 0)
    assert "notes.md" in [file["name"] for file in info["skipped"]]
    assert "high arm wave" in skelkern("info", data).stdout


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_reads_as_its_folder(skelkern, msr, tmp_path, kind):
    (tmp_path / "download").mkdir()
    archive = shutil.make_archive(tmp_path / "download" / "set", kind, msr.parent, msr.name)
    expected = as_csv(skelkern, msr, tmp_path)
    assert as_csv(skelkern, archive, tmp_path, "--threads", 2) == expected
    assert as_csv(skelkern, tmp_path / "download", tmp_path) == expected

    with open(archive, "r+b") as file:
        file.truncate(file.seek(0, 2) // 2)
    assert "cut off" in skelkern.error("info", archive)


def test_packed_tables_and_clip_files(skelkern, msr, tmp_path):
    text = as_csv(skelkern, msr, tmp_path)
    (tmp_path / "clips.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert as_csv(skelkern, tmp_path / "clips.csv.gz", tmp_path) == text

    skelkern("convert", msr, "-o", tmp_path / "clips.h5")
    with zipfile.ZipFile(tmp_path / "clips.zip", "w") as archive:
        archive.write(tmp_path / "clips.h5", "clips.h5")
    assert skelkern.json("info", tmp_path / "clips.zip")["benchmark"] == "msr-action3d"

    with zipfile.ZipFile(tmp_path / "signs.zip", "w") as archive:
        for name in ["signs/挥手/1.csv", "signs/sit/1.csv", "__MACOSX/signs/._1.csv"]:
            archive.writestr(name, "a_x,a_y\n1,2\n")
    assert skelkern.json("info", tmp_path / "signs.zip")["classes"] == ["sit", "挥手"]


def test_a_zip_bomb_is_refused(skelkern, tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_BZIP2) as archive:
        with archive.open("clip.csv", "w") as member:
            for _ in range(80):
                member.write(bytes(1 << 20))
    assert "the limit is 200 times" in skelkern.error("info", tmp_path / "bomb.zip")


def test_convert_refuses_what_it_cannot_write(skelkern, msr, tmp_path):
    assert ".h5 or .csv" in skelkern.error("convert", msr, "-o", tmp_path / "a.xls", code=2)
    assert "cannot write" in skelkern.error("convert", msr, "-o", tmp_path / "no" / "a.csv")
    assert not list(tmp_path.iterdir())


def wide_rows(joints, frames):
    names = [joint.title().replace("_", "") for joint in joints]
    return [[name + axis for name in names for axis in "XYZ"], *frames]


def image_rows(joints, frames):
    """y down and z away, as a camera has them."""
    def turned(text):
        return text[1:] if text.startswith("-") else "-" + text

    rows = [[turned(v) if i % 3 else v for i, v in enumerate(frame)] for frame in frames]
    return wide_rows(joints, rows)


def long_rows(joints, frames):
    rows = [["Frame", "Landmark", "X", "Y", "Z"]]
    for number, frame in enumerate(frames):
        rows += [[number, joint, *frame[3 * i:3 * i + 3]] for i, joint in enumerate(joints)]
    return rows


def headerless_rows(joints, frames):
    return [[number, *frame] for number, frame in enumerate(frames)]


def deeplabcut_rows(joints, frames):
    return [["scorer", *["net"] * 3 * len(joints)],
            ["bodyparts", *[joint for joint in joints for _ in "xyz"]],
            ["coords", *"xyz" * len(joints)],
            *headerless_rows(joints, frames)]


FORMS = [wide_rows, image_rows, long_rows, headerless_rows, deeplabcut_rows]


def check_forms(skelkern, data, folder, layout):
    """Writes the clips in each form, and expects the same answers from one model."""
    header, *rows = csv.reader(as_csv(skelkern, data, folder).splitlines())
    joints = [name[:-2] for name in header if name.endswith("_x")]
    clips = {}
    for row in rows:
        clips.setdefault(tuple(row[:3]), []).append(row[4:4 + 3 * len(joints)])
    model = folder / "model.h5"
    skelkern("train", data, "--subjects", "1,3", "--preset", "textbook-sck", "-o", model)

    def answers(path, *options):
        found = skelkern.json("predict", model, path, *options)["predictions"]
        return {p["clip"].split("/")[-1].split("-of-")[-1]: (p["label"], p["score"]) for p in found}

    expected = answers(data)
    assert len(expected) == len(clips)
    assert answers(folder / "out.csv") == expected
    for form in FORMS:
        for (name, label, subject), frames in clips.items():
            path = folder / form.__name__ / label / f"{subject}-of-{name}.csv"
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "w", newline="") as file:
                csv.writer(file).writerows(form(joints, frames))
        options = ["--layout", layout] if form is headerless_rows else []
        assert answers(folder / form.__name__, *options) == expected, form.__name__


def test_every_form_of_table_gives_the_same_predictions(skelkern, msr, tmp_path):
    check_forms(skelkern, msr, tmp_path, "msr-action3d")


def test_a_real_benchmark_gives_the_same_predictions_in_every_form(skelkern, real_data, tmp_path):
    check_forms(skelkern, real_data / "florence3d", tmp_path, "florence3d")


@pytest.mark.parametrize("name, layout, joints", [
    ("csv/landmark_0_x.csv", "mediapipe-pose", 33),
    ("csv/nose_x_subset.csv", "mediapipe-pose", 9),
    ("csv/v2_Ges01_wavehand.csv", "kinect-v2", 25),
    ("sessions", "mediapipe-pose", 33),
])
def test_real_tables_need_no_options(skelkern, real_data, name, layout, joints):
    info = skelkern.json("info", real_data / "own" / name)
    assert (info["layout"], info["joints"]) == (layout, joints)


def test_a_layout_may_come_through_a_pipe(skelkern, tmp_path):
    table = tmp_path / "tail.csv"
    table.write_text("".join(f"{1 + frame / 10},2.5,3.5,4.5,5.5,7.5\n" for frame in range(20)))
    layout = 'name = "tail"\njoints = ["base", "middle", "tip"]\nvalues = ["x", "y"]\n'
    shown = skelkern("info", table, "--layout", "/dev/stdin", input=layout).stdout
    assert "tail: 3 joints" in shown
