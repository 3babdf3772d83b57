"""Random scenes: data, a model, and every choice that an author makes in plotting them."""
from types import SimpleNamespace

import numpy as np

from datasets import draw_data
from models import Model, boundary, random_settings, wrong_models

PALETTES = [["#1f77b4", "#ff7f0e", "#2ca02c"], ["#ff0000", "#0000ff", "#008000"], ["#e69f00", "#56b4e9", "#009e73"],
            ["#000000", "#df536b", "#61d04f"], ["#3b4cc0", "#b40426", "#999999"], ["#440154", "#e5cf00", "#21918c"]]
MARKERS = [["disc"] * 3, ["disc"] * 3, ["edged"] * 3, ["circle"] * 3, ["square", "triangle", "disc"],
           ["plus", "edged", "cross"], ["cross", "circle", "plus"], ["disc", "star", "diamond"], ["letter"] * 3]
DRAWINGS = {
    "two classes": ["line", "margins", "margins", "regions", "staircase", "stepped line", "both", "heat map", "dots"],
    "three classes": ["regions", "regions", "staircase"],
    "one class": ["line", "both", "heat map"],
    "regression": ["line", "margins"],
}


def random_scene(random, plotter):
    """Return a scene, or None if its boundary is out of view or has no wrong model."""

    def pick(*choices):
        return choices[random.integers(len(choices))]

    def chance(share):
        return bool(random.random() < share)

    s = SimpleNamespace(plotter=plotter)
    s.task = pick(*["two classes"] * 8, "three classes", "three classes", "regression", "regression", "one class")
    s.kind = pick(*["plain"] * 6, "lattice", "lattice", "few" if s.task == "two classes" else "plain")
    s.kind = "plain" if s.task == "regression" else s.kind
    rows = 2000 if chance(0.03) else pick(20, 40, 60, 100, 100, 200, 200, 400)
    s.points, s.classes = draw_data(random, s.task, s.kind, rows)
    s.points = np.round(s.points, 6)
    if np.ptp(s.points, axis=0).min() == 0 or np.ptp(s.classes) == 0 and s.task == "two classes":
        return None
    s.trained = random.random(len(s.points)) < (pick(0.5, 0.7) if len(s.points) >= 100 and chance(0.15) else 1)
    s.shown = s.trained if chance(0.5) else np.ones(len(s.points), bool)
    s.model = Model(random_settings(random, s.task, s.kind == "few"), s.points[s.trained], s.classes[s.trained])

    low, span = s.points.min(0), np.ptp(s.points, axis=0)
    s.cropped = len(s.points) >= 100 and chance(0.18)
    room = random.uniform(-0.25, 0.02, (2, 2)) if s.cropped else pick(0.04, 0.05, 0.05, 0.15,
                                                                      random.uniform(0.05, 0.5, (2, 2)))
    room = room + np.zeros((2, 2)) + (0.1 if s.kind == "few" else 0)
    s.view = np.array([low - room[0] * span, low + span + room[1] * span])
    s.swapped, s.downwards = s.task != "regression" and chance(0.12), chance(0.03)

    s.layout = pick(*[(1, 1)] * 6, (1, 2), (2, 2))
    s.width, s.height = pick((432, 288), (480, 480), (640, 480), (640, 480), (800, 600), (1024, 640), (1600, 1200))
    s.zoom = max(s.width / 720, 0.8)
    if s.layout != (1, 1):
        s.width, s.height = int(1.4 * s.width), int(s.height * (0.75 if s.layout == (1, 2) else 1.3))
    s.frames = frames(s)
    s.panel = int(random.integers(len(s.frames)))
    s.axes = pick(*["box"] * 5, "two axes", "no ticks", "no frame", "grey panel", "dark")
    s.drawing = "no boundary" if chance(0.05) else pick(*DRAWINGS[s.task])
    s.cells = pick(40, 50, 75, 100) if s.drawing in ("staircase",
                                                     "stepped line") else 250 if s.drawing == "regions" else 120
    s.colours, s.markers = pick(*PALETTES[:3 if s.axes == "dark" else None]), pick(*MARKERS)
    s.ink = "#ffffff" if s.axes == "dark" else "#000000"
    s.line_colour, s.line_width = pick(s.ink, s.ink, s.ink, "#1f77b4", "#d62728", "#008000"), pick(1, 1.5, 1.5, 2, 3)
    s.marker_size, s.tint = pick(0.7, 1, 1, 1.3) * (0.6 if len(s.points) > 1000 else 1), pick(0.2, 0.3, 0.5)
    s.rings, s.grid, s.legend = s.task != "one class" and chance(0.25), chance(0.25), s.kind != "few" and chance(0.25)
    s.format = pick("png", "png", "png", "jpeg", "jpeg", "screenshot")
    s.transparent = plotter == "matplotlib" and s.format == "png" and chance(0.3)
    s.quality, s.resize = pick(60, 75, 90), pick(0.8, 1.25)
    s.other_columns = pick(2, 2, 8) if s.task != "regression" and s.kind == "plain" and chance(0.08) else 0

    left, right, top, bottom = s.frames[s.panel]
    size = np.array([right - left, bottom - top])[::-1 if s.swapped else 1]
    if not s.model.converged or len(boundary(s.model, s.view, size)) < 80:
        return None
    cell = size.max() / s.cells if s.drawing in ("staircase", "stepped line") else 0
    least = 6 / (s.resize if s.format == "screenshot" else 1)
    apart = max(least, 2.5 * 0.0035 * np.hypot(*size), 1.2 * cell)
    s.wrong = wrong_models(random, s.model, s.points[s.trained], s.classes[s.trained], s.view, size, apart)
    if "settings" not in s.wrong:
        return None
    s.panels = [panel(s, s.model if k == s.panel else s.wrong["settings"]) for k in range(len(s.frames))]

    # The file may hold other data of the same kind than the picture shows.
    s.foreign = s.drawing != "no boundary" and chance(0.1)
    if s.foreign:
        points, s.classes = draw_data(random, s.task, s.kind, rows)
        if {*map(tuple, points)} & {*map(tuple, s.points)} and len(points) >= 100 and points.max() == s.points.max():
            return None  # the same columns of iris
        s.points, s.trained = np.round(points, 6), np.ones(len(points), bool)
    return s


def frames(s):
    """Left, right, top and bottom of each panel, in pixels from the picture's corner."""
    rows, columns = s.layout
    width, height = s.width / columns, s.height / rows
    return [np.round([j * width + 62 * s.zoom, (j + 1) * width - 16 * s.zoom,
                      i * height + 34 * s.zoom, (i + 1) * height - 52 * s.zoom])
            for i in range(rows) for j in range(columns)]


def panel(s, model):
    """What a plotter needs, with x across and y up."""
    order = slice(None, None, -1 if s.swapped else 1)
    x, y = np.linspace(*s.view[:, order], s.cells).T
    nodes = np.stack(np.meshgrid(x, y), -1).reshape(-1, 2)[:, order]
    values = model.values(nodes).reshape(len(y), len(x))
    support = np.zeros(len(s.points), bool)
    support[np.flatnonzero(s.trained)[model.svm.support_]] = True
    return SimpleNamespace(
        x=x, y=y, values=values, regions=values if s.task == "three classes" else (values > 0).astype(int),
        margin=0.1 if s.task == "regression" else 1, xlim=x[[0, -1]], ylim=y[[-1, 0] if s.downwards else [0, -1]],
        points=s.points[s.shown][:, order], classes=s.classes[s.shown], support=support[s.shown])


def fills(s):
    """The colours of the regions: those of the markers, mixed with the paper's."""
    paper = 0 if s.axes == "dark" else 255
    return ["#" + "".join(f"{round(s.tint * byte + (1 - s.tint) * paper):02x}" for byte in bytes.fromhex(colour[1:]))
            for colour in s.colours]


def tags(s):
    flags = dict(cropped=s.cropped, swapped=s.swapped, reversed=s.downwards, panels=len(s.frames) > 1, rings=s.rings,
                 legend=s.legend, grid=s.grid, split=not s.trained.all(), transparent=s.transparent,
                 columns=s.other_columns)
    return [s.plotter, s.task, s.kind, s.drawing, s.axes, s.format,
            s.markers[0]] + [name for name in flags if flags[name]]
