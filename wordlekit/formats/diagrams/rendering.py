"""Runs the Graphviz of pygraphviz's wheel, so that no `dot` program is needed."""

import html
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wordlekit.support.errors import OutputError
from wordlekit.support.files import data_path

_PROGRAM = """
import sys, pygraphviz
graph = pygraphviz.AGraph(sys.argv[1])
graph.draw(sys.argv[2], sys.argv[3], graph.graph_attr.get("layout") or "dot")
"""


def render(source: str, kind: str) -> str:
    """What Graphviz makes of DOT `source`, in a text format such as `svg` or `json`.

    It measures text with our fonts alone. It reads its list of fonts once in a process, and
    writes warnings past `sys.stderr`, so it gets a process of its own.
    """
    try:
        with TemporaryDirectory() as name:
            given, made, fonts = (Path(name, file) for file in ("in.dot", "out", "fonts.conf"))
            given.write_text(source, "utf-8")
            fonts.write_text(
                f"<fontconfig><dir>{html.escape(str(data_path('fonts')))}</dir>"
                f"<cachedir>{html.escape(name)}</cachedir></fontconfig>",
                "utf-8",
            )
            subprocess.run(
                [sys.executable, "-P", "-c", _PROGRAM, given, made, kind],
                env=os.environ | {"FONTCONFIG_FILE": str(fonts)},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
            )
            return made.read_text("utf-8")
    except OSError as error:
        raise OutputError(
            f"Graphviz cannot use a temporary file: {error.strerror or error}. "
            "Set TMPDIR to a folder that you can write to and that has room."
        ) from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OutputError(
            f"Graphviz failed: {cause or 'it was stopped'}. Draw less with `depth` or `coverage`."
        ) from error
