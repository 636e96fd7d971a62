"""Synthetic poses as MediaPipe and Ultralytics give them, in objects with their results' fields."""

from types import SimpleNamespace as Object

import numpy as np

import skelkern

SIZE = (1280, 720)
_NEAREST = {"nose": "head", "eye": "head", "ear": "head", "mouth": "head", "pinky": "hand",
            "index": "hand", "thumb": "hand", "heel": "ankle"}


def joints_of(layout, count):
    noise = np.random.default_rng(0).normal(size=(1, 4, count, 3))
    return skelkern.SkeletonFeatures("sck", layout=layout, up="y").fit(noise).layout_.joints


POSE, COCO = joints_of("mediapipe-pose", 33), joints_of("coco-17", 17)


def in_metres(clip, joints=POSE):
    """A Kinect's clip, with y down and the hips at the origin."""
    def nearest(joint):
        word, side = joint.split("_")[0], joint.split("_")[-1]
        word = _NEAREST.get(word, word)
        return clip.layout.joints.index(word if word == "head" else f"{word}_{side}")

    offsets = np.random.default_rng(1).normal(0, 0.01, (len(joints), 3))
    points = np.asarray(clip)[:, list(map(nearest, joints))] + offsets
    hips = points[:, [joints.index("hip_left"), joints.index("hip_right")]]
    return (points - hips.mean(axis=1, keepdims=True)) * [1, -1, -1]


def in_pixels(clip, joints=POSE):
    return in_metres(clip, joints) * 250 + [640, 400, 0]


def in_shares(clip, joints=POSE):
    return in_pixels(clip, joints) / [SIZE[0], SIZE[1], SIZE[0]]


def rated(points, confidence=0.9):
    return np.concatenate([points, np.full((*points.shape[:-1], 1), confidence)], axis=-1)


def hand_of(clip):
    """21 points in a picture, which move as the body's joints do."""
    return in_shares(clip)[:, 8:29]


def points_of(frame, visibility=0.9):
    return [Object(x=x, y=y, z=z, visibility=visibility) for x, y, z in frame.tolist()]


def pose_task(shares=None, metres=None):
    return Object(pose_landmarks=[] if shares is None else [points_of(shares)],
                  pose_world_landmarks=[] if metres is None else [points_of(metres)])


def pose_solution(shares=None, metres=None):
    return Object(**{name: None if frame is None else Object(landmark=points_of(frame))
                     for name, frame in [("pose_landmarks", shares),
                                         ("pose_world_landmarks", metres)]})


def hands_task(**hands):
    return Object(hand_landmarks=[points_of(hand, None) for hand in hands.values()],
                  hand_world_landmarks=[points_of(hand * 0.1, None) for hand in hands.values()],
                  handedness=[[Object(category_name=side, score=0.9)] for side in hands])


def hands_solution(**hands):
    return Object(
        multi_hand_landmarks=[Object(landmark=points_of(hand, 0)) for hand in hands.values()]
        or None,
        multi_handedness=[Object(classification=[Object(label=side, score=0.9)]) for side in hands]
        or None)


def holistic_solution(pose, left=None):
    return Object(pose_landmarks=Object(landmark=points_of(pose)), face_landmarks=None,
                  left_hand_landmarks=None if left is None else Object(landmark=points_of(left, 0)),
                  right_hand_landmarks=None)


class DeviceTensor:
    """Like a tensor on a GPU, it is no array until it has been fetched."""

    def __init__(self, values):
        self.cpu = lambda: np.asarray(values)


def ultralytics(*people):
    xy = np.array(people)[..., :2] if people else np.empty((0, 17, 2))
    keypoints = Object(xy=DeviceTensor(xy), xyn=DeviceTensor(xy / SIZE),
                       conf=DeviceTensor(np.full(xy.shape[:2], 0.9)))
    return [Object(keypoints=keypoints, boxes=Object(id=None))]


def one_after_another(clips):
    """With a second's rest around each."""
    return np.array([frame for clip in clips
                     for frame in [*[clip[0]] * 30, *clip, *[clip[-1]] * 30]])
