"""Writes small synthetic seeds for each fuzzer. Usage: seeds.py FOLDER

They go to FOLDER/TARGET/seeds. support/reading_case.hpp and model.cpp describe their forms.
"""

import io
import json
import math
import re
import struct
import sys
import tarfile
import zipfile
import zlib
from pathlib import Path

PRESETS = sorted((Path(__file__).resolve().parents[2] / "lib" / "presets").glob("*.toml"))
SPANS = "file,label,subject,start_frame,end_frame\ntake.csv,wave,1,0,1\ntake.csv,sit,1,2,3\n"
LAYOUT = """name = "mouse"
joints = ["nose", "ear_left", "ear_right", "tail"]
bones = [["tail", "nose", "ear_left"], ["nose", "ear_right"]]
mirror = [["ear_left", "ear_right"]]
centre = ["nose"]
left = ["ear_left"]
right = ["ear_right"]
limbs = ["tail"]
detail = []
values = ["x", "y", "confidence"]
before = ["time"]
after = ["label"]
axes = 2
up = "-y"
units = "mm"
"""
RIG = """HIERARCHY
ROOT rig:Hips
{
 OFFSET 0 0 0
 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT rig:Neck {
  OFFSET 0 5 0
  CHANNELS 3 Yrotation Xposition Zscale
  End Site { OFFSET 0 1 0 }
 }
}
MOTION
Frames: 2
Frame Time: 0.04
0 9 0 10 20 30 5 0 1
1 9 0 10 25 30 5 2 1
"""
MARKERS = """PathFileType\t4\t(X/Y/Z)\ta.trc
DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits
60\t60\t3\t3\tmm
Frame#\tTime\ta:Head\t\t\ta:RHip\t\t\t*3
\t\tX1\tY1\tZ1\tX2\tY2\tZ2\tX3\tY3\tZ3

1\t0\t1\t9\t3\t1\t5\t3\t1\t1\t1
2\t0.1\t\t\t\t1\t5\t3
4\t0.3\t1\t9\t3\t0\t0\t0\t\t\t
"""


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def case(files: dict[str, str | bytes], *options: str) -> bytes:
    parts = (f"\n==> {name} <==\n".encode() + as_bytes(data) for name, data in files.items())
    return "\n".join(options).encode() + b"".join(parts)


def values(count: int, start: int = 0) -> list[int]:
    return [(start + 7 * i) % 9 + 1 for i in range(count)]


def rows(count: int, width: int, first: str = "", separator: str = ",") -> str:
    """`first` starts each row, with the row's number in place of `#`."""
    return "".join(
        first.replace("#", str(row)) + separator.join(map(str, values(width, row))) + "\n"
        for row in range(count)
    )


def packed(files: dict[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def tarred(name: str, text: str) -> bytes:
    member = tarfile.TarInfo(name)
    member.size = len(text)
    return member.tobuf() + text.encode() + bytes(1024 + -len(text) % 512)


def npy(shape: tuple[int, ...], kind: str = "<f4", fortran: bool = False) -> bytes:
    header = f"{{'descr': '{kind}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n"
    code = {"f2": "e", "f4": "f", "f8": "d", "i2": "h", "u1": "B"}[kind[1:]]
    count = math.prod(shape)
    data = struct.pack(f"{kind[0]}{count}{code}", *values(count))
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data


def mat(compressed: bool) -> bytes:
    def element(kind: int, data: bytes) -> bytes:
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    flags, shape = struct.pack("<II", 6, 0), struct.pack("<3i", 20, 3, 2)
    parts = (6, flags), (5, shape), (1, b"d_skel"), (2, bytes(values(120)))
    matrix = element(14, b"".join(element(*part) for part in parts))
    if compressed:
        deflated = zlib.compress(matrix)
        matrix = struct.pack("<II", 15, len(deflated)) + deflated
    return b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + matrix


def npy_texts(*texts: str) -> bytes:
    header = f"{{'descr': '<U10', 'fortran_order': False, 'shape': ({len(texts)},), }}\n"
    data = "".join(text.ljust(10, "\0") for text in texts).encode("utf-32-le")
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data


def c3d(order: str, processor: int, scale: float) -> bytes:
    def record(group: int, name: str, body: bytes) -> bytes:
        start = struct.pack("bb", len(name), group) + name.encode()
        return start + struct.pack(order + "h", len(body) + 3) + body + b"\0"

    header = b"\2\x50" + struct.pack(order + "5Hf2Hf", 4, 2, 1, 3, 0, scale, 3, 1, 100)
    parameters = bytes([1, 80, 1, processor]) + record(-1, "POINT", b"")
    parameters += record(1, "LABELS", b"\xff\2\3\4A:aA:bB:aB:b") + record(1, "UNITS", b"\xff\1\2mm")
    parameters += record(1, "ANGLES", b"\xff\2\1\1c") + record(1, "FRAMES", b"\2\0\3\0")
    frames = struct.pack(f"{order}54{'f' if scale < 0 else 'h'}", *values(54))
    return header.ljust(512, b"\0") + parameters.ljust(512, b"\0") + frames


def pose(version: float) -> bytes:
    def component(*texts: str) -> bytes:
        name, form, *points = (struct.pack("<H", len(text)) + text.encode() for text in texts)
        return name + form + struct.pack("<3H", 2, 1, 0) + b"".join(points) + b"\0\0\1\0"

    return (struct.pack("<f4H", version, 9, 9, 0, 2) + component("POSE", "XYZC", "NOSE", "NECK")
            + component("LEFT_HAND", "XYZC", "WRIST", "TIP")
            + struct.pack("<3H" if version == 0.1 else "<fIH", 25, 2, 1)
            + struct.pack("<32f", *values(32)))


def tables() -> list[bytes]:
    paired = [f"p{n}_{joint}_{axis}" for n in "12" for joint in "abc" for axis in "xy"]
    joints = "nose_x,nose_y,nose_v,HipLeftX,HipLeftY,HipLeft.prob\n"
    wide = "clip,label,subject,frame," + joints + rows(4, 6, 'a,"=1+1",ann,#,')
    timed = "A title\n\nTimestamp," + joints + rows(4, 6, "2025-01-02T03:04:0#.5,")
    numbered = ",".join(f"x{joint},y{joint}" for joint in range(21))
    cut = "scorer,n,n,n,n,n,n\nbodyparts,a,a,a,b,b,b\ncoords,x,y,likelihood,x,y,likelihood\n"
    herd = cut.replace("bodyparts", "individuals,m,m,m,n,n,n\nbodyparts")
    hands = "".join(rows(21, 3, f"{frame},Left,#,") for frame in range(2))
    starts = "t@0-1,wave", "t@0-1,wave", ",", "t@3-3,sit"
    own = "clip,label,subject,frame,a_x,a_y,cut_from,a_confidence\n" + "".join(
        f"{start},ann,{frame},1,{frame},t,0.9\n" for frame, start in enumerate(starts)
    )
    texts = [
        own,
        wide,
        timed,
        wide.replace(",", ";").replace("5", "0,5"),
        "frame,person,score:a," + joints + rows(3, 7, "#,1,") + rows(3, 7, "#,2,"),
        f"class,{numbered}\n" + rows(2, 42, "wave,"),
        "," + ",".join(map(str, range(63))) + "\n" + rows(2, 63, "#,"),
        "".join(f"0.{frame}" + ",1,2,3,2" * 25 + "\n" for frame in range(3)),
        "Frame,Hand,Landmark,X,Y,Z\n" + hands,
        "time,joint,x,y,confidence\n" + rows(3, 3, "#,nose,") + rows(3, 3, "#,neck,"),
        cut + rows(3, 6, "#,"),
        herd + rows(3, 6, "#,"),
        "Length Units,Meters\n,Type" + ",Bone" * 6 + ",Marker" * 3 + "\n,Name" + ",A:Hip" * 6
        + ",A:b" * 3 + "\n," + ",Rotation" * 3 + ",Position" * 6 + "\nFrame,Time" + ",X,Y,Z" * 3
        + "\n" + rows(3, 9, "#,0.#,"),
        "Devices\n1,2\nTrajectories\n100\n,,P:a,,,P:b,,\nFrame,Sub Frame,X,Y,Z,X,Y,Z\n,"
        + ",mm" * 6 + "\n" + rows(3, 6, "#,0,"),
    ]
    lines = [
        {"frame": 7, "time": 0.5, "clip": "a", "joints": {"head": [1, 2, 3], "neck": None}},
        {"timestamp": "10:00:01.5", "people": [{"keypoints": values(45)}, values(60)]},
        {"landmarks": [{"name": "head", "x": 1, "y": 2, "z": math.nan, "visibility": 1}]},
        {"head_x": 1, "head_y": 2, "head_z": 3},
        [values(3, joint) for joint in range(15)],
    ]
    return [case({"take.csv": text}) for text in texts] + [
        case({"pipe": "\n".join(map(json.dumps, lines))}),
        case({"take.jsonl": "\n".join(map(json.dumps, lines[:1] + lines[2:4]))}),
        case({"take.jsonl": f"{json.dumps({'people': [values(45)] * 2})}\n" * 3}, "layout plain"),
        case({"take.tsv": wide.replace(",", "\t").encode("utf-16")}, "up z", "units mm"),
        case({"take.csv": timed}, "window 2s", "stride 1s", "min-confidence 0.5"),
        case({"take.csv": wide}, "stills", "fill-down", "encoding gbk", "mirror yes"),
        case({"take.csv": rows(6, 12)}, "frames-per-row 2", "layout plain"),
        case({"take.csv": ",".join(paired) + "\n" + rows(6, 12)}),
        case({"take.csv": ",".join(paired).replace("p", "f") + "\n" + rows(6, 12)}),
        case({"take.csv": "image,label,a_x,a_y\n" + rows(9, 2, "a#.jpg,b,")}),
        case({"take.csv": wide}, "window 2", "rate 30", "column label=clip", "subjects ann"),
        case({"take.csv": timed, "labels": SPANS}),
        case({"take.csv": "a,b," + joints + rows(2, 6, "#,1,")}, "column label=a",
             "column label=b"),
        case({"take.txt": rows(3, 34, "", " ")}, "layout coco-17"),
        case({"take.csv": rows(3, 12, "#,").replace("\n", ",a\n"), "layout.toml": LAYOUT}),
        case({"a/s1.csv": timed, "b/s2.csv": wide}, "pattern {label}/{subject}.csv", "skip-bad"),
    ]


def benchmarks() -> list[bytes]:
    msr = rows(40, 4, "", " ")
    bodies = [f"7205759403793110{n} 0 1 1 1 1 0 0 0 2\n25\n" + rows(25, 12, "", " ") for n in "12"]
    ntu = f"3\n1\n{bodies[0]}0\n2\n{bodies[1]}{bodies[0]}"
    name = "S001C001P001R001A050"
    actions = "s01_e01\nwalk: 0 1\nsit: 2 3\npush: NaN NaN\n"
    return [
        case({"Florence_dataset_WorldCoordinates.txt": rows(2, 45, "1 2 3 ", " ")}),
        case({"joints_s01_e01.txt": rows(4, 60, "# ", " "), "actionLabel.txt": actions}),
        case({"a01_s01_e01_skeleton3D.txt": msr}),
        case({"a01_s01_e01_skeleton.txt": msr.replace("\n", "\r\n")}),
        case({f"{name}.skeleton": ntu}),
        case({f"{name}.skeleton": f"14\n1\n{bodies[0]}" + f"1\n{bodies[1]}" * 13}),
        case({f"{name}.skeleton": ntu, "labels": f"Missing:\n\n{name[:-1]}1\n"}),
        case({"a.zip": packed({"x/a01_s01_e01_skeleton3D.txt": msr, "__MACOSX/._a": "b"})}),
        case({"a.tar": tarred("x/a01_s01_e01_skeleton3D.txt", msr)}),
    ]


def captures() -> list[bytes]:
    def frame(*people: dict[str, list[int]]) -> str:
        return json.dumps({"version": 1.3, "people": people})

    body = {"pose_keypoints_2d": values(75), "hand_left_keypoints_2d": values(63)}
    records = [{"image_id": f"{n // 2}.jpg", "keypoints": values(51, n)} for n in range(5)]
    instance = {"keypoints": [[1, 2, 3], [1, 5, math.nan]], "keypoint_scores": [1, 0.5]}
    video = [{"frame_id": n, "instances": [instance] * n} for n in (2, 0, 1)]
    meta = {"keypoint_id2name": {"0": "paw", "1": "tail"}, "skeleton_links": [[0, 1]]}
    tags = "#a\n@problemName NATOPS\n@classLabel true a b\n"
    return [
        case({"a/v_0.json": frame(body), "a/v_1.json": frame(), "a/v_3.json": frame(body, body)}),
        case({"0.json": frame(body, {"pose_keypoints": values(75, 1)})}, "format openpose-hands"),
        case({"0.json": frame({"pose_keypoints_3d": values(72)})}),
        case({"a/alphapose-results.json": json.dumps(records)}),
        case({"a.json": json.dumps([{"image_id": 1, "keypoints": values(399)}])}),
        case({"a.json": json.dumps({"meta_info": meta, "instance_info": video})}, "up z"),
        case({f"{n}.json": json.dumps([instance]) for n in range(2)}, "layout plain"),
        case({"a.bvh": RIG}),
        case({"a.trc": MARKERS}),
        case({"a.trc": MARKERS.replace("\t", ";").replace("0.", "0,")}, "window 2"),
        case({"a.ts": tags + "@dimensions 24\n@data\n" + "1,2,?:" * 24 + "a\n"}),
        case({"a.ts": tags + "@timeStamps true\n@data\n" + "(0,1),(1,2):" * 24 + "b"}),
    ]


def binaries() -> list[bytes]:
    markers = [c3d("<", 84, -1), c3d("<", 85, -1), c3d(">", 86, 0.5)]
    return [case({"a.c3d": data}) for data in markers] + [
        case({"a.pose": pose(version)}) for version in (0.1, 0.2)
    ]


def dumps() -> list[bytes]:
    listed = [values(3, joint) for joint in range(4)]
    objects = [{"x": 1, "y": joint, "z": 3, "visibility": 1} for joint in range(4)]
    named = [{"part": name, "position": {"x": 1, "y": 2}, "score": 1} for name in "abc"]
    trees = [
        [listed] * 3,
        {"keypoints": [[listed] * 5] * 2, "labels": ["a", "b"], "scores": [values(4)] * 2},
        {"nose": listed, "head": listed, "neck": listed},
        [{"frame": frame // 3, "id": frame % 3, "x": 1, "y": 2} for frame in range(6)],
        [{"pose": [[joint, 1, 2] for joint in range(33)], "hands": [values(42)]}] * 2,
        {"fps": 25, "metadata": {"label": "a"}, "frames": [{"landmarks": [objects]}] * 2},
        {f"frame_{frame}": dict(zip("abcd", listed)) for frame in range(3)},
        [{"label": "a", "data": [[{"keypoints": named}]] * 5}] * 2,
        [{"pose": None, "left_hand": values(63), "right_hand": []}] * 2,
        [{"keypoints": {"x": values(12), "y": values(12), "visible": values(12)}}] * 2,
        {"joint_names": list("abcd"), "frames": [{"timestamp_usec": 1, "bodies": [
            {"body_id": 1, "pose": values(12), "score": values(4)}]}]},
    ]
    cells = [
        "frame,a,b,c\n" + '0,"(1, 2)","(np.float32(3), 4)","Point(x=1, y=2)"\n' * 2,
        "label;keypoints\n" + 'a;"[[[1. 2.]\n [3. 4.]\n [5. nan]]]"\n' * 2,
        f'label,pose\na,"{[listed] * 5}"\n',
        "pose,t\n" + f'"tensor({listed}, device=\'cpu\')",0.1\n' * 2,
        "a,b,c\n" + '"x: 1\ny: 2\n","x: 3\ny: 4\n","x: 5\ny: 6\nvisibility: 1\n"\n' * 2,
        'pose\n"[' + "landmark {\n  x: 1\n  y: 2\n}\n" * 3 + ']"\n',
        "frame,joint,xy,score\n" + "".join(f'{n // 3},{n % 3},"(1, {n})",1\n' for n in range(6)),
    ]
    line = "0 0.5 0.5 0.9 0.9" + " 0.4 0.6 0.9" * 17
    return [
        *(case({"a.json": json.dumps(tree)}, "layout plain") for tree in trees),
        *(case({"a.csv": text}, "layout plain") for text in cells),
        case({f"a/{frame}.json": json.dumps(objects) for frame in range(3)}, "layout plain"),
        case({"a/labels/v_1.txt": line, "a/labels/v_3.txt": f"{line} 0.9 1\n" * 2}),
        case({"data.yaml": "kpt_shape: [17, 3]\nnames:\n  0: a # b\n  1: 'c'\n",
              "train/labels/1.txt": line, "a_mp4-1_jpg.rf.f.txt": f"1{line[1:]}\n{line}"}),
    ]


def containers() -> list[bytes]:
    names = "(lp0\n(Vn\np1\nVa\np2\nVx\ntp3\na(g1\ng2\nV\\u0079\ntp4\na."
    fixed: dict[str, str | bytes] = {"df/axis1": npy((3,), "<i2"), "df/block0_values": npy((3, 2))}
    for level, texts in enumerate([("", "n"), ("", "a"), ("", "x", *"1234567", "y")]):
        fixed[f"df/block0_items_level{level}"] = npy_texts(*texts)
        fixed[f"df/block0_items_label{level}"] = npy((2,), "<u1")[:-1] + bytes([len(texts) - 1])
    return [
        case({"tracks": npy((2, 2, 3, 4)), "node_names": npy_texts("a", "b", "c"),
              "point_scores": npy((2, 3, 4)), "edge_inds": npy((2, 2), "<u1")}),
        case({"df/table/index": npy((3,), "<i2"), "df/table/v": npy((3, 2)), "names": names}),
        case(fixed),
        case({"X": npy((5, 5, 3, 2), "<u1"), "y": npy_texts(*"aabab")}, "layout plain"),
    ]


def arrays() -> list[bytes]:
    ntu: dict[str, str | bytes] = {
        "x_train.npy": npy((2, 2, 150), "<u1"),
        "y_train.npy": npy((2, 1), "<u1"),
    }
    return [
        case({"a.npy": npy((2, 3, 5, 3))}, "axes clips,joints,frames,values"),
        case({"a.npy": npy((2, 63), ">f8")}),
        case({"a.npy": npy((2, 258), "<f2", fortran=True)}),
        case({"a.npy": npy((2, 17, 3), "<i2")}, "layout coco-17"),
        case({"a.npy": npy((5, 2, 3, 4), "<u1")}, "layout plain"),
        case({"a.npy": npy((2, 150), "<u1")}, "layout kinect-v2"),
        case({"a.npy": npy((2, 4, 3)), "layout.toml": LAYOUT}),
        case({f"wave/1/{frame}.npy": npy((21, 2), "<u1") for frame in (0, 1, 2, 10)}),
        case({"a.npz": packed(ntu)}),
        case({"X.npy": npy((5, 5, 3, 2), "<u1"), "y.npy": npy_texts(*"aabab")}, "layout plain"),
        case({"X.npy": npy((9, 63), "<u1"), "y.npy": npy((9,), "<i2"), "groups.npy": npy((9, 1))}),
        case({"a.npz": packed({"keypoints.npy": npy((5, 3, 2)), "scores.npy": npy((5, 3)),
                               "fps.npy": npy(()), "joint_names.npy": npy_texts(*"abc")})}),
        case({"a1_s1_t1_skeleton.mat": mat(False)}),
        case({"a1_s1_t1_skeleton.mat": mat(True)}),
    ]


def descriptions() -> list[bytes]:
    return [case({"recipe.toml": preset.read_bytes()}) for preset in PRESETS] + [
        case({"labels": SPANS}),
        case({"labels": "label;start_s;end_s\nwave;0,1;0:00.5\n"}),
        case({"labels": "video\tclass\tuser\na/take.mp4\twave\t1\n"}),
        case({"labels": "Time,File,FPS,Behavior,Status\n0.1,take,9,a,START\n0.5,take,9,a,STOP\n"}),
        case({"labels": "tier\t\t00:00:00.1\t0.1\t00:00:00.5\t0.5\t00:00:00.4\t0.4\ta\n"}),
        case({"labels": "Begin Time - ss.msec,End Time - ss.msec,gesture\n0.1,0.5,a\n"}),
        case({"labels": "time,label\n0,\n0.1,a\n0.2,a\n"}),
        case({"labels": ",background,a,b\n0,1,0,0\n1,0,1,1\n2,0,1,0\n"}),
        case({"layout.toml": LAYOUT}),
        case({"layout.toml": 'joints = ["Head", "LeftHip", "RightHip"]'}),
        case({"pattern": "**/{label}/s{subject}_?{recording}*.csv\ndata/wave/s1_a2.csv"}),
        case({"set": "descriptor.0.gamma=0.5\nclassifier.c=100\ntune.mirror=[true]"}),
    ]


def model() -> list[bytes]:
    edits = [
        "file 8 1",
        "file 900 255\nfile 3000 0",
        "erase classifier/mixing\nfit",
        "poke layout/parents 3 -1\npoke layout/mirror 3 3\npoke layout/axes 0 2\nfit",
        "int layout/centre 2 0 4\nint layout/limbs 1 3\nint layout/detail 1 0\nfit",
        "int layout/left 0\nint layout/right 1 2\nint layout/mirror 0",
        "int people scalar 2\npoke sharpness 0 1e300\npoke classifier/mirror 0 1",
        "double classifier/mixing 3x2 1 -1\ndouble classifier/bias 3 0\npoke classifier/scales 0 0",
        "poke classifier/mean 1 3e38\nfloat classifier/directions 3x0",
        "texts classes a b c\ntexts layout/scores a\ntexts choices/setting a",
        "text classifier/strategy one-against-rest\ntext classifier/kind linear",
        "swap recipe 3 2\nfit",
    ]
    small = [re.sub(r"pivots = \d+", "pivots = 2", preset.read_text("utf-8")) for preset in PRESETS]
    recipes = ["fit\n\n" + recipe for recipe in small]
    return [text.encode() for text in edits + recipes]


def main() -> None:
    for target in (tables, benchmarks, captures, binaries, dumps, arrays, containers, descriptions,
                   model):
        folder = Path(sys.argv[1]) / target.__name__ / "seeds"
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(target()):
            (folder / str(number)).write_bytes(seed)


if __name__ == "__main__":
    main()
