"""What the joints of a clip are."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any

from . import _core


@dataclasses.dataclass(frozen=True, repr=False)
class Layout:
    """The joints of a skeleton and their roles, as `read` or a model gives them.

    Attributes
    ----------
    name : str
    axes : int
        2 or 3.
    joints : tuple of str
        In the order of the arrays. The other attributes count them from 0.
    parents, mirror : tuple of int
        For each joint, the other end of its bone or -1, and its twin on the other side.
    centre, left, right, limbs, detail : tuple of int
        The roles that a layout file gives.
    scores : tuple of str
        The names of any class scores that come with each frame.
    source : tuple of (str, str), or None
        How the data that it came with was read. An estimator that is given such a layout takes
        its arrays to be that data's clips, and so upright already.
    """

    name: str
    axes: int
    joints: tuple[str, ...]
    parents: tuple[int, ...] = ()
    mirror: tuple[int, ...] = ()
    centre: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    right: tuple[int, ...] = ()
    limbs: tuple[int, ...] = ()
    detail: tuple[int, ...] = ()
    scores: tuple[str, ...] = ()
    source: tuple[tuple[str, str], ...] | None = dataclasses.field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.joints)

    def __repr__(self) -> str:
        return f"<Layout {self.name!r}: {len(self.joints)} joints in {self.axes}-D>"


def layout_of(fields: Mapping[str, Any], source: Mapping[str, str] | None = None) -> Layout:
    frozen: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value
                              for name, value in fields.items()}
    return Layout(**frozen, source=None if source is None else tuple(source.items()))


@functools.lru_cache(maxsize=64)
def joints_of(layout: Layout) -> _core.Joints:
    return _core.Joints(dict(vars(layout)))
