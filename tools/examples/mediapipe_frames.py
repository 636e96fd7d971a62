#!/usr/bin/env python3
"""Prints MediaPipe's pose landmarks from a camera or a video, a CSV row for each frame.

    mediapipe_frames.py pose_landmarker.task wave_1.mp4 > clips/wave/1.csv
    mediapipe_frames.py pose_landmarker.task | skelkern stream model.h5

It needs `pip install mediapipe` and a Pose Landmarker model file.
"""

import itertools
import sys
import time

import cv2
import mediapipe as mp

LANDMARKS = 33
VALUES = ("x", "y", "z", "visibility")


def main(task: str, source: str = "0") -> None:
    is_camera = source.isdigit()
    video = cv2.VideoCapture(int(source) if is_camera else source)
    if not video.isOpened():
        sys.exit(f"cannot open {source}")
    vision = mp.tasks.vision
    options = vision.PoseLandmarkerOptions(
        base_options=mp.tasks.BaseOptions(model_asset_path=task),
        running_mode=vision.RunningMode.VIDEO,
    )
    columns = [f"landmark_{joint}_{value}" for joint in range(LANDMARKS) for value in VALUES]
    print("frame", "time_ms", *columns, sep=",")
    start, milliseconds = time.monotonic(), -1
    with vision.PoseLandmarker.create_from_options(options) as landmarker:
        for frame in itertools.count():
            read, pixels = video.read()
            if not read:
                break
            elapsed = 1000 * (time.monotonic() - start)
            now = elapsed if is_camera else video.get(cv2.CAP_PROP_POS_MSEC)
            milliseconds = max(round(now), milliseconds + 1)  # MediaPipe needs them to rise
            pixels = cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
            image = mp.Image(image_format=mp.ImageFormat.SRGB, data=pixels)
            poses = landmarker.detect_for_video(image, milliseconds).pose_world_landmarks
            # Empty cells say that nobody is in view, which ends an action that was under way.
            cells = [""] * len(columns)
            if poses:
                cells = [f"{getattr(point, value):.4f}" for point in poses[0] for value in VALUES]
            print(frame, milliseconds, *cells, sep=",", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
