"""The library's pages, in a notebook or a file."""

import html

from . import _core, _values
from ._values import Path


class HasPage:
    def _page(self) -> str:
        """Empty if there is none."""
        raise NotImplementedError

    def save_report(self, path: Path) -> None:
        """Write the page that a notebook shows, to open in a browser.

        Parameters
        ----------
        path : str or path-like
        """
        if not (page := self._page()):
            raise _core.Error("this result has no report")
        _core.write_file(_values.text("path", path), page)

    def _repr_html_(self) -> str | None:
        # In a frame, the page's styles and scripts cannot reach the notebook's.
        page = self._page()
        return (f'<iframe sandbox="allow-scripts" title="skelkern report" width="100%" '
                f'height="760" style="border: 0" srcdoc="{html.escape(page)}"></iframe>'
                ) if page else None
