"""Draw a scene as a PNG with matplotlib, R or gnuplot. Each plotter traces the contours itself."""
import subprocess

import numpy as np

from scenes import fills

LINES = ("line", "margins", "both", "heat map", "dots")


def matplotlib(s, path):
    import matplotlib.pyplot as plt

    style = {"two axes": {"axes.spines.top": False, "axes.spines.right": False},
             "grey panel": "ggplot", "dark": "dark_background"}.get(s.axes, {})
    with plt.style.context(style):
        dpi = 90 * s.zoom
        figure = plt.figure(figsize=((s.width + 0.01) / dpi, (s.height + 0.01) / dpi), dpi=dpi)
        for (left, right, top, bottom), p in zip(s.frames, s.panels):
            axes = figure.add_axes([left / s.width, 1 - bottom / s.height, (right - left) / s.width,
                                    (bottom - top) / s.height])
            matplotlib_panel(s, p, axes)
        figure.savefig(path, transparent=s.transparent)
        plt.close(figure)


def matplotlib_panel(s, p, axes):
    from matplotlib.colors import ListedColormap

    colours = ListedColormap(fills(s)[:3 if s.task == "three classes" else 2])
    pen = dict(colors=s.line_colour, linewidths=0.8 * s.line_width)
    if s.drawing == "staircase" and s.rings:
        axes.pcolormesh(p.x, p.y, p.regions, cmap=colours, vmin=0, vmax=colours.N - 1)
    elif s.drawing in ("regions", "staircase"):
        axes.contourf(p.x, p.y, p.regions, cmap=colours)
    elif s.drawing == "both":
        axes.contourf(p.x, p.y, p.values, [-1e9, 0, 1e9], colors=colours.colors)
    elif s.drawing == "heat map":
        axes.contourf(p.x, p.y, p.values, 12, cmap="RdBu", alpha=s.tint + 0.2)
    elif s.drawing == "dots":
        axes.scatter(*np.meshgrid(p.x[::2], p.y[::2]), s=1, c=np.array(s.colours)[p.regions[::2, ::2].ravel()],
                     linewidths=0)
    elif s.drawing == "stepped line":
        axes.contour(p.x, p.y, p.regions, [0.5], **pen)
    if s.drawing in LINES:
        axes.contour(p.x, p.y, p.values, [0], **pen)
    if s.drawing == "margins":
        axes.contour(p.x, p.y, p.values, [-p.margin, p.margin], linestyles="dashed", **pen)
    for k in np.unique(p.classes):
        kind = s.markers[k]
        shape = dict(square="s", triangle="^", plus="+", cross="x", star="*", diamond="D", letter="xo^"[k]).get(kind,
                                                                                                                "o")
        paint = {"circle": dict(facecolors="none", edgecolors=s.colours[k]),
                 "edged": dict(c=s.colours[k], edgecolors=s.ink)}.get(kind, dict(c=s.colours[k]))
        axes.scatter(*p.points[p.classes == k].T, s=32 * s.marker_size**2, marker=shape, zorder=3, label=f"class {k}",
                     **paint)
    if s.rings:
        axes.scatter(*p.points[p.support].T, s=130 * s.marker_size**2, facecolors="none", edgecolors=s.ink, zorder=3)
    if s.legend:
        axes.legend(loc="upper right")
    if s.grid:
        axes.grid(True)
    axes.set(xlim=p.xlim, ylim=p.ylim, title="Support vector machine", xlabel="x1", ylabel="x2")
    if s.axes == "no ticks":
        axes.set(xticks=[], yticks=[])
    if s.axes == "no frame":
        axes.axis("off")


def r(s, path):
    paper = "black" if s.axes == "dark" else "white"
    lines = [f"png('{path}', {s.width}, {s.height}, res={76 * s.zoom:.0f}, bg='{paper}')",
             f"par(mar=rep(0, 4), mgp=c(2.2, 0.8, 0), fg='{s.ink}', "
             f"col.axis='{s.ink}', col.lab='{s.ink}', col.main='{s.ink}')",
             "plot.new()"]
    for (left, right, top, bottom), p in zip(s.frames, s.panels):
        lines += [f"par(plt=c({left / s.width}, {right / s.width}, "
                  f"{1 - bottom / s.height}, {1 - top / s.height}), new=TRUE)"]
        lines += r_panel(s, p, paper)
    subprocess.run(["Rscript", "--default-packages=grDevices,graphics", "-e", "source(file('stdin'))"],
                   input="\n".join(lines + ["dev.off()\n"]), text=True, check=True)


def r_panel(s, p, paper):
    def vector(values):
        return "scan(quiet=TRUE, text='" + " ".join(f"{v:.14g}" for v in np.ravel(values)) + "')"

    def names(values):
        return "c('" + "', '".join(values) + "')"

    contour = f"contour(x, y, add=TRUE, drawlabels=FALSE, col='{s.line_colour}', lwd={1.2 * s.line_width}"
    shading = {
        "regions": "image(x, y, regions, col=fills, breaks=0:3 - 0.5, add=TRUE, useRaster=TRUE)",
        "staircase": ".filled.contour(x, y, regions + 1, 1:4, fills)",  # as e1071 does
        "both": ".filled.contour(x, y, g, c(-1e9, 0, 1e9), fills)",
        "heat map": f"image(x, y, g, col=hcl.colors(12, 'Blue-Red', alpha={s.tint + 0.2}), add=TRUE, useRaster=TRUE)",
        "dots": "odd <- c(TRUE, FALSE); "
                "points(expand.grid(x[odd], y[odd]), pch='.', col=colours[regions[odd, odd] + 1])",
        "stepped line": contour + ", z=regions, levels=0.5)",
        "margins": contour + f", z=g, levels=c(-1, 1) * {p.margin}, lty=2)",
    }
    symbols = [dict(disc=19, edged=21, circle=1, square=15, triangle=17, plus=3, cross=4, star=8, diamond=18,
                    letter=111)[kind]
               for kind in s.markers]
    outlines = [s.ink if kind == "edged" else colour for kind, colour in zip(s.markers, s.colours)]
    return [
        f"x <- {vector(p.x)}; y <- {vector(p.y)}; p <- matrix({vector(p.points.T)}, ncol=2)",
        f"g <- matrix({vector(p.values)}, length(x)); regions <- matrix({vector(p.regions)}, length(x))",
        f"k <- {vector(p.classes + 1)}; support <- {vector(1 * p.support)} > 0; symbols <- {vector(symbols)}",
        f"colours <- {names(s.colours)}; fills <- {names(fills(s))}; outlines <- {names(outlines)}",
        f"plot(NA, xlim={vector(p.xlim)}, ylim={vector(p.ylim)}, xaxs='i', yaxs='i', bty='n', xlab='x1', ylab='x2', "
        f"axes={'FALSE' if s.axes in ('no ticks', 'no frame') else 'TRUE'}); "
        "title('SVM classification plot', line=0.8)",
        "rect(min(x), min(y), max(x), max(y), col='#ebebeb', border=NA); "
        "grid(col='white', lty=1)" * (s.axes == "grey panel"),
        shading.get(s.drawing, ""), "grid()" * s.grid, (contour + ", z=g, levels=0)") * (s.drawing in LINES),
        f"points(p, pch=ifelse(support & symbols[k] == 111, 120, symbols[k]), "
        f"col=outlines[k], bg=colours[k], cex={s.marker_size})",
        f"points(p[support, , drop=FALSE], pch=5, cex={2 * s.marker_size})" * s.rings,
        {"two axes": "box(bty='l')", "no frame": "", "grey panel": ""}.get(s.axes, "box()"),
        f"legend('topright', paste('class', 1:max(k)), pch=symbols, "
        f"col=outlines, pt.bg=colours, bg='{paper}')" * s.legend]


def gnuplot(s, path):
    paper = "#000000" if s.axes == "dark" else "#ffffff"
    lines = [f"set terminal pngcairo size {s.width},{s.height} font ',{9 * s.zoom:.0f}' background '{paper}'",
             f"set output '{path}'"]
    for k, p in enumerate(s.panels):
        lines += gnuplot_tables(s, p, k)
    lines += ["set multiplot", "unset colorbox", f"set border lc '{s.ink}' front", f"set tics front tc '{s.ink}'",
              f"set title 'Support vector machine' offset 0, -0.5 tc '{s.ink}'", f"set xlabel 'x1' tc '{s.ink}'",
              {"two axes": "set border 3; set tics nomirror", "no ticks": "unset tics",
               "no frame": "unset tics; unset border",
               "grey panel": "set object 1 rect from graph 0,0 to graph 1,1 behind "
                             "fc '#ebebeb' fs solid noborder; unset border",
               }.get(s.axes, ""),
              "set grid" * s.grid, f"set key box opaque tc '{s.ink}'" if s.legend else "unset key"]
    for k, ((left, right, top, bottom), p) in enumerate(zip(s.frames, s.panels)):
        sides = dict(l=left / (s.width - 1), r=right / (s.width - 1), t=1 - top / (s.height - 1),
                     b=1 - bottom / (s.height - 1))
        lines += [f"set {side}margin at screen {share}" for side, share in sides.items()]
        lines += gnuplot_panel(s, p, k)
    subprocess.run(["gnuplot"], input="\n".join(lines + ["unset multiplot\n"]), text=True, check=True)


def gnuplot_tables(s, p, k):
    lines = [f"$grid{k} << END"]
    for y, values, regions in zip(p.y, p.values, p.regions):
        lines += [f"{x:.8g} {y:.8g} {g:.6g} {region}" for x, g, region in zip(p.x, values, regions)] + [""]
    lines += ["END", f"$points{k} << END"]
    lines += [f"{x} {y} {c} {int(support)}" for (x, y), c, support in zip(p.points, p.classes, p.support)]
    lines += ["END", "set contour", "unset surface"]
    column, level = (4, 0.5) if s.drawing == "stepped line" else (3, 0)
    for name, levels in ("boundary", level), ("margins", f"{-p.margin},{p.margin}"):
        lines += [f"set cntrparam levels discrete {levels}", f"set table ${name}{k}",
                  f"splot $grid{k} using 1:2:{column} with lines", "unset table"]
    return lines


def gnuplot_panel(s, p, k):
    pen, size = f"notitle with lines lw {s.line_width * s.zoom} lc '{s.line_colour}'", 1.1 * s.marker_size * s.zoom
    palette = "set palette defined (0 '{}', 1 '{}', 2 '{}'); set cbrange [0:2]".format(*fills(s))
    layers = []
    if s.drawing in ("regions", "staircase", "both"):
        layers.append(f"$grid{k} using 1:2:4 with image notitle")
    elif s.drawing == "heat map":
        palette = "set palette defined (0 '#8fa8e8', 1 '#f4f4f4', 2 '#e89a8f'); set cbrange [*:*]"
        layers.append(f"$grid{k} using 1:2:3 with image notitle")
    elif s.drawing == "dots":
        palette = "set palette defined (0 '{}', 1 '{}'); set cbrange [0:1]".format(*s.colours)
        layers.append(f"$grid{k} every 2:2 using 1:2:4 with dots palette notitle")
    elif s.drawing == "margins":
        layers.append(f"$margins{k} {pen} dt 2")
    if s.drawing in LINES + ("stepped line",):
        layers.append(f"$boundary{k} {pen}")
    for c in np.unique(p.classes):
        rows = f"$points{k} using 1:($3 == {c} ? $2 : NaN)"
        symbol = dict(disc=7, edged=7, circle=6, square=5, triangle=9, plus=1, cross=2, star=3, diamond=13,
                      letter=4 + 4 * c)
        layers.append(f"{rows} pt {symbol[s.markers[c]]} ps {size} lc '{s.colours[c]}' title 'class {c}'")
        if s.markers[c] == "edged":
            layers.append(f"{rows} pt 6 ps {size} lc '{s.ink}' notitle")
    if s.rings:
        layers.append(f"$points{k} using 1:($4 > 0 ? $2 : NaN) pt 6 ps {2 * size} lc '{s.ink}' notitle")
    return [palette, "set xrange [{}:{}]".format(*p.xlim), "set yrange [{}:{}]".format(*p.ylim),
            "plot " + ", ".join(layers)]


PLOTTERS = {"matplotlib": matplotlib, "R": r, "gnuplot": gnuplot}
