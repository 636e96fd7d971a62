"""Hands get their bones and sides, however they are named."""

import h5py
import numpy as np
import pytest
from figures import FINGERS, HAND, POSE, hand_of, in_picture, person, read_back, write_clip

BODY = "neck shoulder_left shoulder_right elbow_left elbow_right wrist_left wrist_right pelvis"
SHORT = ["thumb", "index", "middle", "ring", "little"]
PLACES = ["Metacarpal", "Proximal", "Distal", "Tip"]
# The name of a hand's root, and of a finger's joint, which are both counted from 0.
SPELLINGS = {
    "openpose": ("{S}PalmBase", lambda side, finger, step: (
        f"{side[0].upper()}{SHORT[finger].title()}{step + 1}"
        f"{['Knuckles', 'PIP', 'DIP', 'FingerTip'][step]}")),
    "by words": ("{side}_hand", lambda side, finger, step: (
        f"{side.title()}{SHORT[finger].title()}{PLACES[step]}")),
    "a game engine's": ("hand_{s}", lambda side, finger, step: (
        f"{SHORT[finger]}_0{step + 1}_{side[0]}")),
    "whole-body": ("{side}_hand_root", lambda side, finger, step: (
        f"{side}_{['thumb', 'forefinger', 'middle_finger', 'ring_finger', 'pinky_finger'][finger]}"
        f"{step + 1}")),
    "run together": ("{s}hand", lambda side, finger, step: f"{side[0]}{SHORT[finger]}{step}"),
    "a headset's": ("{side}_Hand_WristRoot", lambda side, finger, step: (
        f"{side}_Hand_{SHORT[finger].title()}{['CMC', 'MP', 'IP', 'Tip'][step]}")),
    "by bones": ("{side}_palm_base", lambda side, finger, step: (
        f"{side}_{SHORT[finger]}_{PLACES[1 + step // 2]}_{['start', 'end'][step % 2]}")),
    "a biped's": ("{S} Hand", lambda side, finger, step: (
        f"Bip01 {side[0].upper()} Finger{finger}{['', '1', '2', 'Nub'][step]}")),
    "initials": ("{side}_hand", lambda side, finger, step: (
        f"{side}_{'TIMRP'[finger]}{['MCP', 'PIP', 'DIP', 'TIP'][step]}")),
    "numbered": ("{side}_hand_0", lambda side, finger, step: (
        f"{side}_hand_{1 + 4 * finger + step}")),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_fingers_hang_from_their_own_hand(skelkern, tmp_path, spelling):
    root, joint = SPELLINGS[spelling]
    usual, names = BODY.split(), BODY.split()[:-1] + ["MidHip"]
    for side in ("left", "right"):
        usual += hand_of(side)
        names.append(root.format(side=side, s=side[0], S=side[0].upper()))
        names += [joint(side, finger, step) for finger in range(5) for step in range(4)]
    order = np.random.default_rng(1).permutation(len(names))
    usual = [usual[place] for place in order]
    data = write_clip(tmp_path / "a.csv", person(usual), [names[place] for place in order])
    skelkern("convert", data, "-o", tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5") as file:
        roles = {key: [usual[place] if place >= 0 else None for place in file["layout"][key]]
                 for key in ("parents", "limbs", "centre", "mirror")}
    parents = dict(zip(usual, roles["parents"]))
    assert roles["centre"] == ["neck"]
    assert roles["mirror"][usual.index("pinky_dip_left")] == "pinky_dip_right"
    for side in ("left", "right"):
        hand = hand_of(side)
        assert parents[hand[0]] == f"wrist_{side}"
        assert [parents[name] for name in hand[1:]] == [
            hand[place if place % 4 else 0] for place in range(20)]
        assert {f"{finger}_tip_{side}" for finger in FINGERS} <= set(roles["limbs"])


def test_other_joints_are_not_taken_for_fingers(skelkern, tmp_path):
    names = "mid_hip spine_middle fore_arm_left small_toe_left foot_index_left thumb_left".split()
    points = np.random.default_rng(1).normal(size=(5, len(names), 3))
    skelkern("convert", write_clip(tmp_path / "a.csv", points, names), "-o", tmp_path / "a.h5",
             "--up", "y")
    with h5py.File(tmp_path / "a.h5") as file:
        assert file["layout/limbs"].size == 0


@pytest.mark.parametrize("with_pose", [True, False])
def test_hands_in_slots_go_to_the_side_that_the_row_names(skelkern, tmp_path, with_pose):
    pose = POSE if with_pose else []
    points = in_picture(person(pose + hand_of("left") + hand_of("right"), frames=4))
    first, second = slice(len(pose), len(pose) + 21), slice(len(pose) + 21, None)
    points[3, first] = np.nan
    slots = points.copy()
    slots[2:, first], slots[2:, second] = points[2:, second], points[2:, first]
    names = [f"pose_{number}" for number in range(len(pose))]
    names += [f"hand_{slot}_{number}" for slot in (0, 1) for number in range(len(HAND))]
    data = write_clip(tmp_path / "a.csv", slots, names, frame=[0, 1, 2, 3],
                      hand_0_type=["Left", "left", "Right", "RIGHT"],
                      hand_1_type=["Right", "right", "Left", ""])
    found = read_back(skelkern, tmp_path, data)
    np.testing.assert_allclose(found["thumb_tip_left"][:, 0], points[:, first][:, 4, 0], atol=1e-5)
    np.testing.assert_allclose(found["pinky_tip_right"][:, 0], points[:, -1, 0], atol=1e-5)
    assert "hand_0_type" not in skelkern("info", data).stdout
