"""Actions in frames as they arrive."""

from typing import Any

import numpy as np

from . import _core, _options, _trackers, _values
from ._arrays import fields_of
from ._clip import facts_of
from ._predictors import SkeletonClassifier, model_of
from ._recordings import Event, events_of, spotting_model
from ._running import Run

_FRAME_OPTIONS = [name for name in _options.ARRAY_OPTIONS if name != "axes"]


class Stream:
    """Finds actions in one camera's frames, in bounded memory. Events are never taken back.

    Parameters
    ----------
    model : fitted SkeletonClassifier
    rate : float, optional
        Frames a second. Without it or times, frames are taken to come as in training.
    early : bool, default=False
        Also announce each action as soon as it is known to have begun.
    world : bool, optional
        Whether to take MediaPipe's world landmarks. By default, unless the model was trained on
        coordinates in a picture.
    **options
        `layout`, `up`, `units`, `picture_size`, `mirror` and `min_confidence`, where they differ
        from those of training.

    Examples
    --------
    >>> stream = Stream(load("model.h5"), rate=30)
    >>> for picture in camera:
    ...     for event in stream.push(pose.process(picture)):
    ...         print(event.label)
    """

    def __init__(self, model: SkeletonClassifier, rate: float | None = None, *,
                 early: bool = False, world: bool | None = None, **options: Any) -> None:
        self._coordinates = _core.coordinates(model_of(model))
        fitted = model._options_once_fitted()
        options = {**{name: fitted[name] for name in _FRAME_OPTIONS}, **options}
        if rate is not None:
            options["rate"] = rate
        spelt = _options.reading_options(options, _FRAME_OPTIONS)
        with Run() as run:
            spotter = spotting_model(model, options, run)
        self._stream = _core.Stream(spotter, spelt, _values.flag("early", early))
        self._classes = model._classes
        self._layout = model.layout_
        self._lacks_size = self._coordinates == "pixels" and "picture_size" not in spelt
        self._world = None if world is None else _values.flag("world", world)
        if world is None and (self._coordinates != "space" or self._layout.axes == 2):
            self._world = False

    def push(self, frame: Any, *, time: float | None = None,
             number: int | None = None) -> list[Event]:
        """Take the next frame.

        Parameters
        ----------
        frame : array-like, a tracker's result, or None
            joints × axes or people × joints × axes, as in training; or one picture's result from
            MediaPipe or Ultralytics, as it comes. None says that nobody is in view.
        time : float, optional
            In seconds.
        number : int, optional
            Frames are otherwise counted from 0. A lower number starts a new recording.

        Returns
        -------
        list of Event
            The actions that are now over; mostly none. After an error the stream can go on.
        """
        events = self._stream.push(
            self._fields_of(frame),
            None if number is None else _values.whole("number", number, -10**15, 10**15),
            None if time is None else _values.number("time", time))
        return events_of(events, self._classes)

    def finish(self) -> list[Event]:
        """End the recording. Another may follow.

        Returns
        -------
        list of Event
            The action that was still under way.
        """
        return events_of(self._stream.finish(), self._classes)

    def _fields_of(self, frame: Any) -> dict[str, Any]:
        facts = facts_of(frame)
        if facts and facts.frames != 1:
            raise _core.Error(f"a clip of {facts.frames} frames; push one at a time")
        sighting = None if isinstance(frame, np.ndarray) else _trackers.sighting_of(
            frame, self._layout.name, world=self._world, shares=self._coordinates == "shares",
            face=False)
        if sighting is None:
            return {**fields_of("the frame", () if frame is None else frame), "layout": "",
                    "ids": ()}
        if self._lacks_size and not _trackers.is_ultralytics(frame):
            raise _core.Error("the model was trained on pixels, and MediaPipe gives shares of the "
                              "picture; give Stream its `picture_size`")
        is_numbered = self._layout.name == "plain"
        return {"values": sighting.values, "layout": "" if is_numbered else sighting.layout,
                "ids": sighting.ids}
