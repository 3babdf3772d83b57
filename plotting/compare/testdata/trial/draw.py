"""Draw the synthetic trial. usage: draw.py FOLDER SEED NUMBER...

Each case is a folder with a picture, its data, the right and a wrong config, and case.json, which holds the truth.
Case N of a seed is the same whichever others are drawn, and one that is already there is not drawn again.
"""
import json
import sys
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from plotters import PLOTTERS
from scenes import random_scene, tags


def finish_picture(s, folder):
    """Save the picture as its reader would have it, and return the panel's frame in it."""
    drawn, frame = folder / "picture.png", s.frames[s.panel]
    if s.format == "png":
        return frame - 0.5
    picture = Image.open(drawn).convert("RGB")
    drawn.unlink()
    if s.format == "screenshot":
        width, height = round(s.resize * s.width), round(s.resize * s.height)
        page = Image.new("RGB", (width + 130, height + 150), "white")
        pen = ImageDraw.Draw(page)
        pen.rectangle([8, 8, width + 120, height + 140], outline="#333")
        pen.rectangle([8, 8, width + 120, 30], fill="#ddd", outline="#333")
        for row in 42, height + 90, height + 110:
            pen.text((30, row), "Figure 1. The boundary of a support vector machine on 100 points.", fill="black",
                     font_size=13)
        page.paste(picture.resize((width, height), Image.LANCZOS), (60, 70))
        picture, frame = page, frame * np.repeat([width / s.width, height / s.height], 2) + [60, 60, 70, 70]
    picture.save(folder / "picture.jpg", quality=85 if s.format == "screenshot" else s.quality)
    return frame - 0.5


def write_data(s, random, folder):
    """Write the rows, among any columns that are not plotted, and return the places of those that are."""
    count = 2 + s.other_columns
    plotted = np.sort(random.choice(count, 2, replace=False))
    table = np.round(s.points @ random.normal(size=(2, count)) + random.normal(size=(len(s.points), count)), 6)
    table[:, plotted] = s.points
    names = ["x", "y"] if s.task == "regression" else [f"x{k + 1}" for k in range(count)]
    if s.task != "regression":
        names, table = names + ["label"], np.c_[table, s.classes + (s.task == "one class")]
    if not s.trained.all():
        names, table = names + ["train"], np.c_[table, s.trained]
    np.savetxt(folder / "data.csv", table, "%.10g", ",", header=",".join(names), comments="")
    return plotted.tolist()


def config(s, settings):
    kernel = {"linear": dict(type="linear"), "rbf": dict(type="rbf", gamma=settings.gamma),
              "poly": dict(type="polynomial", gamma=settings.gamma, degree=settings.degree, coef0=1)}[settings.kernel]
    data = dict(file="data.csv") | (dict(scale="standard") if settings.scaled else {})
    if not s.trained.all():
        data |= dict(label_column="y" if s.task == "regression" else "label", split=dict(column="train"))
    image = dict(file="picture.png" if s.format == "png" else "picture.jpg")
    if len(s.frames) > 1:
        image["panel"] = s.panel + 1
    model = {"regression": dict(model="epsilon-svr", epsilon=0.1, C=settings.C),
             "one class": dict(model="one-class", nu=settings.nu)}.get(s.task, dict(C=settings.C))
    keys = dict(data=data, kernel=kernel, published=dict(source="The synthetic trial", image=image)) | model
    return "".join(f"{key}: {json.dumps(value)}\n".replace('"', "") for key, value in keys.items())


def write_probes(s, random, folder):
    """Write the model's answers at random places, and return what a search for its settings must be told."""
    probes = random.uniform(*s.view, (200, 2))[:, :len(s.model.mean)]
    header = "x,y" if s.task == "regression" else "x1,x2,label"
    np.savetxt(folder / "probes.csv", np.c_[probes, s.model.predict(probes)], "%.8g", ",", header=header, comments="")
    flags = ["--panel", str(s.panel + 1)] * (len(s.frames) > 1)
    if not s.trained.all():
        flags += ["--set", "data.label_column=" + header.split(",")[-1], "--set", "data.split.column=train"]
    return dict(match_flags=flags, value_tolerance=0.02 * np.ptp(s.view[:, 1]) * (s.task == "regression"))


def write_case(folder, random, plotter):
    s = None
    while s is None:
        s = random_scene(random, plotter)
    folder.mkdir(parents=True, exist_ok=True)
    PLOTTERS[plotter](s, folder / "picture.png")
    (folder / "stated.yaml").write_text(config(s, s.model.settings))
    (folder / "wrong.yaml").write_text(config(s, s.wrong["settings"].settings))
    shown = s.panels[s.panel]
    case = dict(tags=tags(s), task=s.task, reproduces=not s.foreign and s.drawing != "no boundary", foreign=s.foreign,
                frame=finish_picture(s, folder).tolist(), axes=[*shown.xlim, *shown.ylim],
                across="x2" if s.swapped else "x1",
                panel=(s.panel + 1) * (len(s.frames) > 1), columns=write_data(s, random, folder))
    if case["reproduces"] and not s.other_columns:
        case |= write_probes(s, random, folder)
    case |= dict(right=s.model.as_json(), wrong={name: model.as_json() for name, model in s.wrong.items()})
    (folder / "case.json").write_text(json.dumps(case))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    root, seed = Path(sys.argv[1]), int(sys.argv[2])
    for number in map(int, sys.argv[3:]):
        case_folder = root / f"{seed}-{number:03}"
        if not (case_folder / "case.json").exists():
            write_case(case_folder, np.random.default_rng([seed, number]), list(PLOTTERS)[number % 3])
