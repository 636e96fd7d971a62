"""Training sets as arrays: stacks with their labels, in .npy, .npz and other programs' HDF5."""

import h5py
import numpy as np
import pandas as pd
import pytest
from capture_writers import assert_same, motion
from figures import COCO, in_pixels

AS_THEY_ARE = ["--up", "y"]
PARTS = ["snout", "ohr_ä", "centre", "tail_base"]
LABELS = np.array([0, 1, 2, 0, 1, 0])
WORDS = np.array(["hello", "yes", "né"])


def stack(shape=(6, 10, 21, 3)):
    return motion(60, 21).reshape(shape) / 100


def as_npy(folder, arrays):
    for name, array in arrays.items():
        np.save(folder / name, array)


def as_npz(folder, arrays):
    np.savez_compressed(folder / "set", **arrays)


def as_hdf5(folder, arrays):
    with h5py.File(folder / "set.h5", "w") as file:
        for name, array in arrays.items():
            file[name] = array.astype(object).tolist() if array.dtype.kind == "U" else array


each_container = pytest.mark.parametrize("save", [as_npy, as_npz, as_hdf5])


@each_container
@pytest.mark.parametrize("shape", [(6, 10, 21, 3), (6, 10, 63)])
@pytest.mark.parametrize("labels, names", [
    ({"y": LABELS}, "012"),
    ({"labels": LABELS[:, None].astype(float)}, "012"),
    ({"y": np.eye(3)[LABELS]}, "012"),
    ({"y": WORDS[LABELS]}, WORDS),
    ({"y": LABELS, "classes": WORDS}, WORDS),
])
def test_a_stack_with_its_labels(skelkern, read, data, save, shape, labels, names):
    save(data, {"X": stack(shape), "subjects": np.arange(6) // 3, **labels})
    assert_same(read(data, *AS_THEY_ARE), stack((60, 21, 3)))
    info = skelkern.json("info", data)
    assert info["clips_per_class"] == dict(zip(names, [3, 2, 1]))
    assert (info["layout"], info["clips_per_subject"]) == ("mediapipe-hand", {"0": 3, "1": 3})


@each_container
def test_each_part_has_its_own_labels(skelkern, data, save):
    save(data, {"X_train": stack()[:3], "y_train": WORDS[[0, 0, 1]],
                "X_test": stack()[3:], "y_test": WORDS[[2, 2, 2]]})
    assert skelkern.json("info", data)["clips_per_class"] == dict(zip(WORDS, [2, 1, 3]))


@each_container
def test_labels_of_another_length_are_refused(refusal, data, save):
    save(data, {"X": stack(), "y": LABELS[:5]})
    message = refusal(data)
    assert "(6, 10, 21, 3)" in message and "5 labels" in message


@each_container
def test_padding_is_taken_off(skelkern, data, save):
    padded = stack()
    padded[0, :3] = padded[1, 6:] = 0
    save(data, {"X": padded, "y": LABELS})
    assert skelkern.json("info", data)["frames"] == 53


def test_keys_count_as_folders(skelkern, data):
    as_hdf5(data, {f"{WORDS[label]}/take{n}": stack()[n] for n, label in enumerate(LABELS)})
    assert skelkern.json("info", data)["clips_per_class"] == dict(zip(WORDS, [3, 2, 1]))
    as_hdf5(data, {f"take{n}/keypoints": clip for n, clip in enumerate(stack())})
    assert skelkern.json("info", data)["unlabelled"] == 6


@pytest.mark.parametrize("below", ["", "/keypoints"], ids=["on the array", "on its group"])
def test_attributes_give_labels_subjects_and_the_rate(skelkern, data, below):
    with h5py.File(data / "set.h5", "w") as file:
        file.attrs.update(fps=25.0, subject=9, CLASS="GROUP", size=[640, 480], rate=48000)
        file.attrs.update(pose="hand", user="lab")
        for n, clip in enumerate(stack()):
            file[f"take{n}{below}"] = clip
            file[f"take{n}"].attrs.update(action=str(WORDS[LABELS[n]]), mood=n % 2)
        file["take0"].attrs["subject"] = np.bytes_("p1")
    info = skelkern.json("info", data)
    assert info["clips_per_class"] == dict(zip(WORDS, [3, 2, 1]))
    assert (info["clips_per_subject"], info["rate"]) == ({"9": 5, "p1": 1}, pytest.approx(25))
    assert skelkern.json("info", data, "--column", "label=mood")["classes"] == ["0", "1"]
    info = skelkern.json("info", data, "--column", "skip=action", "--column", "skip=subject")
    assert "hand" not in info["classes"] and info["subjects"] == []


def test_each_frame_s_attributes_label_it(skelkern, data):
    with h5py.File(data / "a.h5", "w") as file:
        for frame, pose in enumerate(in_pixels(24)):
            file[f"frame_{frame}"] = pose
            file[f"frame_{frame}"].attrs["label"] = "wave" if frame < 12 else "clap"
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["clips_per_class"], info["frames"]) == ({"clap": 1, "wave": 1}, 24)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3)], ids=["X X y y", "X y X y"])
def test_arrays_with_no_names_pair_up(skelkern, refusal, data, order):
    arrays = [stack(), stack()[::-1] + 1, WORDS[LABELS], np.array(["bow"] * 6)]
    np.savez(data / "a.npz", *(arrays[at] for at in order))
    counts = skelkern.json("info", data)["clips_per_class"]
    assert counts == dict(zip(WORDS, [3, 2, 1]), bow=6)
    np.savez(data / "a.npz", stack(), np.arange(6), LABELS)
    assert "--column label=" in refusal(data)
    assert len(skelkern.json("info", data, "--column", "label=arr_2")["classes"]) == 3


@pytest.mark.parametrize("unnamed, named", [
    ((np.arange(20) / 30, in_pixels(20)), {}), ((in_pixels(20), np.arange(20) / 30), {}),
    ((), {"keypoints": in_pixels(20), "person_id": np.zeros(20)}),
    ((), {"keypoints": in_pixels(20), "person_count": np.arange(20) % 2}),
    ((), {"person_keypoints": in_pixels(20), "person_scores": np.ones((20, 17))})])
def test_other_lists_leave_labels_and_subjects_to_the_folders(skelkern, data, unnamed, named):
    for folder in ("s1/wave", "s2/clap"):
        (data / folder).mkdir(parents=True)
        np.savez(data / folder / "a.npz", *unnamed, **named)
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["clips_per_class"], info["subjects"]) == ({"clap": 1, "wave": 1}, ["s1", "s2"])


def test_people_and_videos_beside_a_stack(skelkern, data):
    as_npz(data, {"X": stack(), "y": LABELS, "mask": np.ones((6, 10), bool),
                  "person_id": np.arange(6) // 3, "video_ids": np.arange(6) // 2})
    assert skelkern.json("info", data)["clips_per_subject"] == {"0": 3, "1": 3}
    skelkern("convert", data, "-o", data / "clips.h5")
    with h5py.File(data / "clips.h5") as file:
        assert file["recording"].asstr()[:].tolist() == list("001122")


def test_a_stack_in_the_order_of_st_gcn(read, refusal, data):
    clips = np.stack([in_pixels(10) + clip for clip in range(6)])
    np.save(data / "X.npy", clips.transpose(0, 3, 1, 2)[..., None])
    assert_same(read(data, "--layout", "coco-17", "--up", "y"), clips.reshape(60, 17, 2))
    np.save(data / "X.npy", np.ones((6, 3, 10, 17, 2)))
    assert "--axes clips,values,frames,joints,people" in refusal(data, "--layout", "coco-17")


@pytest.mark.parametrize("third, axes", [((0.8, 1), 2), ((0, 1), 3), ((-0.2, 1), 3)])
def test_mediapipe_s_visibility_is_no_depth(skelkern, data, third, axes):
    points = np.random.default_rng(0).uniform(size=(10, 33, 3))
    points[..., 2] = np.interp(points[..., 2], (0, 1), third)
    points[3:] = 0
    np.save(data / "a.npy", points)
    assert skelkern.json("info", data, "--up", "y")["axes"] == axes


@pytest.mark.parametrize("save, name", [(as_npz, "frame_{}"), (as_hdf5, "frame_{}/pose")])
def test_an_array_for_each_frame(read, data, save, name):
    points = in_pixels(12)
    save(data, {name.format(frame): pose for frame, pose in enumerate(points)})
    assert_same(read(data, "--layout", "coco-17", "--up", "y"), points)


@pytest.mark.parametrize("frames", [12, 17])
def test_an_array_for_each_joint(read, data, frames):
    points = in_pixels(frames)
    as_hdf5(data, dict(zip(COCO, points.swapaxes(0, 1))))
    assert_same(read(data, "--up", "y"), points)


def test_statistics_beside_a_stack_are_no_clips(skelkern, data):
    as_npz(data, {"X": stack(), "y": LABELS, "mean": stack()[0], "classes": np.arange(3)})
    assert skelkern.json("info", data)["clips"] == 6


def test_labels_may_be_named(skelkern, data, tmp_path):
    as_npy(data, {"X": stack()})
    np.save(tmp_path / "what.npy", LABELS)
    assert skelkern.json("info", data / "X.npy", "--labels", tmp_path / "what.npy")["classes"] == [
        "0", "1", "2"]


def test_a_label_for_each_row(skelkern, data):
    labels = np.repeat([0, 1, 2], 20)
    as_npy(data, {"X": stack((60, 63)), "y": labels})
    assert skelkern.json("info", data)["clips_per_class"] == dict.fromkeys("012", 20)
    as_npy(data, {"X": in_pixels(60)})
    film = skelkern.json("info", data, "--layout", "coco-17")
    assert (film["clips"], film["frames"]) == (3, 60)


def test_one_clip_with_scores_and_a_rate(skelkern, read, data):
    points = in_pixels(8)
    scores = np.ones((8, 17))
    scores[2, 5] = 0.1
    as_npz(data, {"keypoints": points, "scores": scores, "fps": np.array(25),
                  "boxes": scores[:, :4]})
    points[2, 5] = np.nan
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)
    assert skelkern.json("info", data, "--layout", "coco-17")["rate"] == pytest.approx(25)


def test_two_arrays_of_the_same_frames_are_a_question(refusal, read, data):
    as_npz(data, {"pose": motion(8, 33), "left_hand": motion(8, 21)})
    assert "--column joint=" in refusal(data)
    assert_same(read(data, "--column", "joint=left_hand", *AS_THEY_ARE), motion(8, 21))


def test_a_container_of_something_else_lists_its_arrays(refusal, data):
    as_hdf5(data, {"weights": np.ones(5)})
    assert "weights (5,)" in refusal(data / "set.h5")


def deeplabcut(points, animals=()):
    levels = {"scorer": ["DLC_net"], "individuals": list(animals), "bodyparts": PARTS,
              "coords": ["x", "y", "likelihood"]}
    levels = {name: values for name, values in levels.items() if values}
    rated = np.concatenate([points, np.where(np.isnan(points[..., :1]), 0, 0.9)], axis=2)
    return pd.DataFrame(rated.reshape(len(points), -1),
                        columns=pd.MultiIndex.from_product(levels.values(), names=levels))


@pytest.mark.parametrize("form", ["table", "fixed"])
@pytest.mark.parametrize("animals", [(), ("m2", "m1")])
def test_deeplabcut_hdf5_is_its_csv(read, data, tmp_path, form, animals):
    points = motion(9, 8 if animals else 4, 2) / 4
    points[4, 0] = np.nan
    points[:, 4:] += 500
    deeplabcut(points, animals).to_hdf(data / "a.h5", key="df_with_missing", format=form)
    deeplabcut(points, animals).to_csv(tmp_path / "a.csv")
    np.testing.assert_array_equal(read(data), read(tmp_path / "a.csv"))
    if not animals:
        assert_same(read(data, *AS_THEY_ARE), points)


def test_each_of_deeplabcut_s_trackers_gives_the_same_video(skelkern, data):
    for name in ("aDLC_el", "aDLC_bx", "aDLC_sk", "aDLC_bx_filtered", "bDLC_bx", "c_el", "c_sk"):
        deeplabcut(motion(9, 4, 2)).to_csv(data / f"{name}.csv")
    skipped = [entry["name"] for entry in skelkern.json("info", data)["skipped"]]
    assert sorted(skipped) == ["aDLC_bx", "aDLC_bx_filtered", "aDLC_sk"]


def test_deeplabcut_twins_are_one_clip(skelkern, data):
    for name in ("a", "b"):
        deeplabcut(motion(9, 4, 2)).to_hdf(data / f"{name}.h5", key="df", format="table")
        deeplabcut(motion(9, 4, 2)).to_csv(data / f"{name}.csv")
        (data / f"{name}_meta.pickle").write_bytes(b"\x80\x04}.")
    assert skelkern.json("info", data)["clips"] == 2
    (data / "b.csv").unlink()
    assert skelkern.json("info", data)["clips"] == 2


@pytest.mark.parametrize("newer", [True, False])
def test_sleap_analysis(skelkern, read, data, newer):
    points = np.stack([motion(10, 4, 2) / 4, motion(10, 4, 2) / 4 + 500])
    points[1, 3:5] = np.nan
    with h5py.File(data / "cage.analysis.h5", "w") as file:
        file.create_dataset("tracks", data=points.transpose(0, 3, 2, 1), compression="gzip")
        file["node_names"] = [name.encode() for name in PARTS]
        file["track_names"] = np.array([b"a", b"b"])
        file["track_occupancy"] = np.ones((10, 2), "u1")
        if newer:
            file["point_scores"] = np.ones((2, 4, 10))
            file["edge_inds"] = [[2, 0], [2, 3]]
    assert_same(read(data, *AS_THEY_ARE), points.transpose(1, 0, 2, 3).reshape(20, 4, 2))
    assert skelkern.json("info", data)["missing"] == pytest.approx(0.1)
