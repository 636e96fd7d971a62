"""C3D, and the tables of OptiTrack Motive and Vicon Nexus."""

import capture_writers as write
import numpy as np
import pytest
from capture_writers import assert_same, motion
from savings import each_saving, spelt

MARKERS = ["LASI", "RASI", "CLAV", "LWRA", "RWRA"]
BONES = ["Ab", "Crest", "Fin", "Tip"]
AS_THEY_ARE = ["--up", "y"]


def walk(frames=6, joints=5):
    return motion(frames, joints) / 100


@pytest.mark.parametrize("kind", ["intel", "dec", "mips"])
@pytest.mark.parametrize("integers", [False, True])
@pytest.mark.parametrize("first", [0, 1, 300])
def test_c3d_of_every_processor_and_storage(skelkern, read, data, kind, integers, first):
    points = walk()
    points[2, 3] = np.nan
    write.c3d(data / "a", points, MARKERS, kind, integers, first)
    assert_same(read(data, *AS_THEY_ARE), points)
    assert skelkern.json("info", data)["rate"] == pytest.approx(100)


def test_c3d_is_turned_upright(read, data):
    points = walk() * [1, 0.2, 2]
    write.c3d(data / "a", points, MARKERS)
    assert_same(read(data), points[..., [0, 2, 1]] * [1, 1, -1])


def test_c3d_leaves_out_angles_and_unidentified_markers(skelkern, data):
    write.c3d(data / "a", walk(), ["P1:LASI", "P1:RASI", "P1:LKneeAngles", "*12", "P1:CLAV"],
              more=[("ANGLES", ["P1:LKneeAngles"])])
    assert skelkern.json("info", data)["joint_names"] == ["lasi", "rasi", "clav"]


def test_c3d_of_two_people(skelkern, data):
    write.c3d(data / "a", walk(joints=10), [f"{who}:{name}" for who in "AB" for name in MARKERS])
    info = skelkern.json("info", data)
    assert (info["joints"], info["with_several_people"]) == (5, 1)


def test_a_prop_does_not_keep_two_peoples_files_apart(skelkern, data):
    for who in ("P01", "P02"):
        write.c3d(data / who, walk(joints=6), [*(f"{who}:{name}" for name in MARKERS), "Box:top"])
    assert skelkern.json("info", data)["joint_names"][-2:] == ["rwra", "box_top"]


SIDED = [side + part for part in ("ASI", "WRA", "KNE") for side in "LR"]


@pytest.mark.parametrize("names, joints, several", [
    ([f"P_01_{name}" for name in SIDED], 6, 0),
    ([f"{who}_{name}" for who in ("Ann", "Bob") for name in SIDED], 6, 1),
    ([f"{who}_{name[0]}_{name[1:]}" for who in ("Ann", "Bob") for name in SIDED], 6, 1),
    ([f"{name[0]}_{name[1:]}" for name in SIDED], 6, 0),
    ([f"{part}_{side}{n}" for part in ("Thigh", "Shank") for side in "LR" for n in "123"], 12, 0)])
def test_an_underscore_may_follow_the_owner_s_name(skelkern, data, names, joints, several):
    write.c3d(data / "a", walk(joints=len(names)), names)
    info = skelkern.json("info", data)
    assert (info["joints"], info["with_several_people"]) == (joints, several)
    assert not any(name.startswith(("P_", "01", "Ann")) for name in info["joint_names"])


@each_saving
@pytest.mark.parametrize("header, timed", [(True, True), (False, True), (False, False)])
def test_qualisys(skelkern, read, data, header, timed, saved):
    points = walk()
    rows = [["NO_OF_FRAMES", 6], ["FREQUENCY", 100], ["DATA_INCLUDED", "3D"],
            ["MARKER_NAMES", *MARKERS], ["TRAJECTORY_TYPES", *["Measured"] * 5]]
    rows += [["Frame", "Time", *(f"{name} {axis}" for name in MARKERS for axis in "XYZ")]] * header
    rows += [[*[n + 1, n / 100] * timed, *(1000 * pose).ravel()] for n, pose in enumerate(points)]
    (data / "a.tsv").write_text(saved(rows))
    assert_same(read(data), points[..., [0, 2, 1]] * [1, 1, -1])
    assert skelkern.json("info", data)["rate"] == pytest.approx(100)


def test_c3d_longer_than_its_header_can_count(skelkern, data):
    write.c3d(data / "a", walk(70000, 3), MARKERS[:3], integers=True)
    assert skelkern.json("info", data)["frames"] == 70000


@pytest.mark.parametrize("kept", [100, 600, 2600])
def test_c3d_that_is_cut_off(refusal, data, kept):
    write.c3d(data / "a", walk(40), MARKERS)
    (data / "a.c3d").write_bytes((data / "a.c3d").read_bytes()[:kept])
    message = refusal(data / "a.c3d")
    assert "a.c3d" in message and "cut off" in message


def test_an_export_beside_its_c3d_is_read_once(skelkern, data):
    write.c3d(data / "a", walk(), MARKERS)
    write.trc(data / "a", walk(), MARKERS)
    info = skelkern.json("info", data)
    assert (info["clips"], [entry["name"] for entry in info["skipped"]]) == (1, ["a.c3d"])


def motive(points, old=False, space="Global", people=("Actor",), rotation="XYZW"):
    """Bones with their rotations, a labelled marker and an unlabelled one, in millimetres."""
    columns = []
    for place, name in enumerate(f"{who}:{bone}" for who in people for bone in BONES):
        columns += [("Bone", name, place, "Rotation", axis, [0.5] * len(points))
                    for axis in rotation]
        columns += [("Bone", name, place, "Position", axis, points[:, place, at] * 1000)
                    for at, axis in enumerate("XYZ")]
    for name in ("Actor:LASI", "Unlabeled 1001"):
        columns += [("Marker", name, "9F", "Position", axis, [2.5] * len(points)) for axis in "XYZ"]
        columns += [("Marker", name, "9F", "Marker Quality", "", [1] * len(points))] * old
    *header, values = zip(*columns)
    starts = [["", "" if old else word] for word in ("Type", "Name", "ID", "")]
    return [
        ["Format Version", "1.23", "Length Units", "Millimeters", "Coordinate Space", space],
        [],
        *([*start, *row] for start, row in zip([*starts, ["Frame", "Time (Seconds)"]], header)),
        *([frame, frame / 125, *row] for frame, row in enumerate(np.transpose(values).tolist())),
    ]


@each_saving
@pytest.mark.parametrize("old, rotation", [(False, "XYZW"), (True, "XYZ")])
def test_motive(skelkern, read, data, saved, old, rotation):
    points = walk(joints=4)
    (data / "take.csv").write_text(saved(motive(points, old, rotation=rotation)))
    assert_same(read(data), points)
    info = skelkern.json("info", data)
    assert info["joint_names"] == ["ab", "crest", "fin", "tip"]
    assert info["rate"] == pytest.approx(125)


def test_motive_with_a_column_of_labels_and_its_columns_reversed(skelkern, read, data):
    points = walk(joints=4)
    rows = [[*row, "label" if row[0] == "Frame" else "wave"][::-1] for row in motive(points)[2:]]
    (data / "take.csv").write_text(spelt(rows))
    assert_same(read(data, "--units", "mm", *AS_THEY_ARE), points[:, ::-1])
    assert skelkern.json("info", data)["classes"] == ["wave"]


def test_motive_with_two_actors(skelkern, data):
    (data / "take.csv").write_text(spelt(motive(walk(joints=8), people=("Ann", "Bob"))))
    info = skelkern.json("info", data)
    assert (info["joints"], info["with_several_people"]) == (4, 1)


def test_motive_relative_to_the_parents_is_refused(refusal, data):
    (data / "take.csv").write_text(spelt(motive(walk(), space="Local")))
    assert "World Coordinates" in refusal(data)


def vicon(points, who="P01", markers=MARKERS):
    names = [name if name.startswith("*") else f"{who}:{name}" for name in markers]
    return [
        ["Trajectories"],
        [100],
        ["", "", *(cell for name in names for cell in (name, "", ""))],
        ["Frame", "Sub Frame", *"XYZ" * len(names)],
        ["", "", *["mm"] * 3 * len(names)],
        *([frame + 1, 0, *(pose.ravel() * 1000).tolist()] for frame, pose in enumerate(points)),
    ]


@each_saving
def test_vicon_has_its_rate_and_z_up(skelkern, read, data, saved):
    points = walk()
    (data / "a.csv").write_text(saved(vicon(points)))
    assert_same(read(data), points[..., [0, 2, 1]] * [1, 1, -1])
    assert skelkern.json("info", data)["rate"] == pytest.approx(100)


def test_vicon_files_of_several_people_join(skelkern, data):
    (data / "a.csv").write_text(spelt(vicon(walk())))
    (data / "b.csv").write_text(spelt(vicon(walk(joints=6), "P02", [*MARKERS, "*5"])))
    info = skelkern.json("info", data)
    assert (info["clips"], info["joint_names"]) == (2, [name.lower() for name in MARKERS])


FORCES = [["Devices"], [1000], ["", "", "Plate - Force"], ["Frame", "Sub Frame", "Fx", "Fy", "Fz"],
          ["", "", "N", "N", "N"], *([1 + row // 10, row % 10, 1, 2, 3] for row in range(90)), []]


@pytest.mark.parametrize("forces_first", [True, False])
def test_vicon_with_force_plates(read, refusal, data, forces_first):
    points = walk()
    markers = [*vicon(points), []]
    rows = FORCES + markers if forces_first else markers + FORCES
    (data / "a.csv").write_text(spelt(rows))
    assert_same(read(data, *AS_THEY_ARE), points)
    markers[7][3] = "gap"
    (data / "a.csv").write_text(spelt(rows))
    assert f"a.csv:{rows.index(markers[7]) + 1}:" in refusal(data)


def test_force_plates_are_no_joints(refusal, data):
    (data / "a.csv").write_text(spelt(FORCES))
    assert "Trajectories" in refusal(data)
