"""Action recognition from skeleton sequences, as scikit-learn estimators.

>>> data = skelkern.read("my_clips/")
>>> model = skelkern.SkeletonClassifier(layout=data.layout)
>>> model.fit(data.clips, data.labels, groups=data.subjects).save("model.h5")
"""

from . import tensor
from ._clip import Clip
from ._core import Error, layout_names, preset_names
from ._core import version as __version__
from ._dataset import Dataset, Span, read
from ._evaluation import Evaluation, evaluate
from ._features import SkeletonFeatures
from ._layout import Layout
from ._predictors import SkeletonClassifier, SkeletonRegressor, load
from ._recordings import Bouts, Count, Event, Repetition, count, segment
from ._running import SkelkernWarning
from ._stream import Stream
from ._trackers import landmarks

__all__ = [
    "Bouts", "Clip", "Count", "Dataset", "Error", "Evaluation", "Event", "Layout", "Repetition",
    "SkeletonClassifier", "SkeletonFeatures", "SkeletonRegressor", "SkelkernWarning", "Span",
    "Stream", "__version__", "count", "evaluate", "landmarks", "layout_names", "load",
    "preset_names", "read", "segment", "tensor",
]
