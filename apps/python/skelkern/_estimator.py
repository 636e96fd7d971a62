"""What the three estimators share: their parameters, and the way from arrays to data."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from sklearn.base import BaseEstimator

from . import _core, _options, _values
from ._arrays import Trained, open_arrays
from ._layout import Layout
from ._running import Run
from ._values import Path

Self = TypeVar("Self", bound="SkeletonEstimator")
Documented = TypeVar("Documented")

_PARAMETERS = """\
    preset : str, default="default"
        One of `preset_names()`.
    layout : str, path-like, list of str or Layout, optional
        What the joints are: one of `layout_names()`, "plain", a TOML file, or their names. With
        `data.layout`, the arrays are taken to be that data's clips. Clips from `read` need none,
        nor do MediaPipe's joints, which are known by their number.
    config : str or path-like, optional
        A recipe of your own, as a TOML file or its text, in place of the preset.
    settings : dict, optional
        Changes to the recipe, such as ``{"descriptor.gamma": 0.5}``. `set_params`, and so a grid,
        also takes these as ``descriptor__gamma``.
    up : {"y", "-y", "z", "-z", "x", "-x"}, optional
        The axis that points up. Otherwise the bodies tell, or the tracker's custom.
    units : {"m", "cm", "mm", "in"}, optional
    picture_size : (int, int), optional
        The width and height of the picture that coordinates from 0 to 1 are shares of.
    mirror : bool, optional
        Whether the arrays hold the bodies' mirror image.
    rate : float, optional
        Frames a second.
    min_confidence : float, optional
        A joint with less is missing; 0.3 unless given.
    axes : str, optional
        The order of one clip's axes, such as "values,frames,joints,people".
    n_jobs : int, optional
        The most threads to use. By default all cores, or a joblib or Dask worker's share of them.
        Results do not depend on it.
    memory : int or str, optional
        Work within so many bytes, or "8G". By default a safe share of the machine.
    verbose : bool, optional
        Whether to show progress. By default, long calls do on a terminal and in a notebook."""


def with_shared_parameters(estimator: Documented) -> Documented:
    estimator.__doc__ = (estimator.__doc__ or "").replace("{parameters}", _PARAMETERS.lstrip())
    return estimator


class SkeletonEstimator(BaseEstimator):  # type: ignore[misc]
    _fixed_settings: Sequence[bytes] = ()
    _trained: Trained

    def __init__(self, preset: str = "default", *,
                 layout: Path | Sequence[str] | Layout | None = None, config: Path | None = None,
                 settings: Mapping[str, Any] | None = None, up: str | None = None,
                 units: str | None = None, picture_size: tuple[int, int] | str | None = None,
                 mirror: bool | None = None, rate: float | None = None,
                 min_confidence: float | None = None, axes: str | None = None,
                 n_jobs: int | None = None, memory: int | str | None = None,
                 verbose: bool | None = None) -> None:
        self.preset = preset
        self.layout = layout
        self.config = config
        self.settings = settings
        self.up = up
        self.units = units
        self.picture_size = picture_size
        self.mirror = mirror
        self.rate = rate
        self.min_confidence = min_confidence
        self.axes = axes
        self.n_jobs = n_jobs
        self.memory = memory
        self.verbose = verbose

    def set_params(self: Self, **params: Any) -> Self:
        """Set parameters. A name such as ``descriptor__gamma`` goes into `settings`.

        Returns
        -------
        self
        """
        super().set_params(**{name: params[name] for name in params if "__" not in name})
        nested = {name.removeprefix("settings__").replace("__", ".").replace("_", "-"): value
                  for name, value in params.items() if "__" in name}
        if nested:
            self.settings = {**(self.settings or {}), **nested}
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_trained")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.three_d_array = True
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, Any]:  # before scikit-learn 1.6
        return {"X_types": ["3darray"], "allow_nan": True}

    def _run(self) -> Run:
        return Run(self.n_jobs, self.memory, self.verbose)

    def _recipe(self) -> _core.Recipe:
        if self.config is not None and self.preset != "default":
            raise _core.Error("`preset` and `config` each name a recipe; give one")
        config = b"" if self.config is None else _values.text("config", self.config)
        changes = _options.assignments({} if self.settings is None else self.settings)
        return _core.Recipe(_values.text("preset", self.preset), config,
                            [*changes, *self._fixed_settings])

    def _array_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _options.ARRAY_OPTIONS}

    def _remember(self, layout: Layout, habits: dict[str, str]) -> None:
        self.layout_ = layout
        self._trained = Trained(layout, habits)
        self._fitted_layout = repr(self.layout)

    def _options_once_fitted(self) -> dict[str, Any]:
        """The layout of the fit is among the habits, and its file may be gone."""
        options = self._array_options()
        return {**options, "layout": None} if repr(self.layout) == self._fitted_layout else options

    def _open_as_fitted(self, clips: Sequence[Any], run: Run) -> tuple[_core.Data, list[int]]:
        return open_arrays(clips, self._options_once_fitted(), run, trained=self._trained)
