"""Draw the scenes of trial_test.go, read as JSON, with gnuplot, matplotlib or R.

Each plotter traces the contours itself, from the scene's grid.
"""
import json
import os
import subprocess
import sys
from types import SimpleNamespace


def matplotlib(s):
    import matplotlib.pyplot as plt

    style = {1: {"xtick.direction": "in", "ytick.direction": "in", "xtick.top": True, "ytick.right": True},
             2: {"axes.spines.top": False, "axes.spines.right": False},
             3: "ggplot", 4: {"axes.edgecolor": "0.6"}}.get(s.Style, {})
    with plt.style.context(style):
        dpi = max(s.Width, 500) / 6.4
        figure, axes = plt.subplots(figsize=(s.Width / dpi, s.Height / dpi), dpi=dpi)
        if s.Shading == 3:
            axes.contourf(s.X, s.Y, s.G, 12, cmap="RdBu", alpha=0.4)
        elif s.Shading:
            axes.contourf(s.X, s.Y, s.G, [-1e9, 0, 1e9], colors=["#e69f00", "#56b4e9"], alpha=[0, 0.2, 0.6][s.Shading])
        width = s.LineWidth * 0.72
        pen = dict(colors=s.Color, linewidths=width, zorder=3, alpha=0.6 if s.Marker == 3 else 1)
        axes.contour(s.X, s.Y, s.G, [0], **pen)
        if s.Margins:
            axes.contour(s.X, s.Y, s.G, [-1, 1], linestyles=s.Margins, **pen)
        for k, points in enumerate(s.Points):
            axes.scatter(*zip(*points), s=24, c=s.MarkerColors[k], marker=["oo", "+x", "s^", "o*"][s.Marker][k],
                         zorder=4 if s.OnTop else 2, label=f"class {k}")
            if s.Rings:
                axes.scatter(*zip(*points[::5]), s=120, facecolors="none", edgecolors=s.Color, linewidths=1)
        axes.text(0.03, 0.04, "Training error: 0.160", color=s.Color, transform=axes.transAxes)
        if s.Legend:
            axes.plot([], [], color=s.Color, linewidth=width, label="boundary")
            axes.legend(loc="upper right")
        if s.Grid:
            axes.grid(True)
        axes.set(xlim=s.Axes[:2], ylim=s.Axes[2:], title="Support vector machine", xlabel="x1", ylabel="x2")
        figure.savefig(s.Name)
        plt.close(figure)


def gnuplot(s):
    scale = max(s.Width / 640, 1)
    width = s.LineWidth * scale
    terminal = "png" if s.Style == 3 and not s.Shading else "pngcairo"  # png draws jagged lines
    lines = [f"set terminal {terminal} size {s.Width},{s.Height} font ',{9 * scale:.0f}'", f"set output '{s.Name}'", "$grid << END"]
    for y, row in zip(s.Y, s.G):
        lines += [f"{x} {y} {g}" for x, g in zip(s.X, row)] + [""]
    lines += ["END", "set contour", "unset surface"]
    for name, levels in ("boundary", "0"), ("margins", "-1,1"):
        lines += [f"set cntrparam levels discrete {levels}", f"set table ${name}", "splot $grid with lines", "unset table"]
    markers = []
    for k, points in enumerate(s.Points):
        lines += [f"$class{k} << END"] + [f"{x} {y}" for x, y in points] + ["END"]
        kind = [(7, 7), (1, 2), (4, 8), (6, 3)][s.Marker][k]
        markers.append(f"$class{k} pt {kind} ps {scale} lc '{s.MarkerColors[k]}' title 'class {k}'")
        if s.Rings:
            markers.append(f"$class{k} every 5 pt 6 ps {2.2 * scale} lc '{s.Color}' notitle")
    curves = [f"$boundary with lines lw {width} lc '{s.Color}' title 'boundary'"]
    if s.Margins:
        dash = {"dashed": 2, "dotted": 3, "solid": 1}[s.Margins]
        curves.append(f"$margins with lines dt {dash} lw {width} lc '{s.Color}' notitle")
    shading = ["$grid using 1:2:(sgn($3)) with image notitle"] if s.Shading else []
    lines += [
        f"set xrange [{s.Axes[0]}:{s.Axes[1]}]", f"set yrange [{s.Axes[2]}:{s.Axes[3]}]",
        "set title 'Support vector machine'", "set xlabel 'x1'", "set ylabel 'x2'", "unset colorbox",
        "set palette defined (0 '#fdebd0', 1 '#d6eaf8')" if s.Shading == 1 else "set palette defined (0 '#ffcccc', 1 '#ccccff')",
        {1: "set tics out", 2: "set border 3; set tics nomirror", 4: "set border lw 2 lc '#808080'"}.get(s.Style, ""),
        "set grid" if s.Grid else "", "set key box opaque" if s.Legend else "unset key",
        f"set label 'Training error: 0.160' at graph 0.03, 0.06 tc '{s.Color}' front",
        "plot " + ", ".join(shading + (curves + markers if s.OnTop else markers + curves))]
    subprocess.run(["gnuplot"], input="\n".join(lines), text=True, check=True)


def r_script(s):
    def vector(values):
        return "scan(quiet=TRUE, text='" + " ".join(map(str, values)) + "')"

    markers = []
    for k, points in enumerate(s.Points):
        kind = [(19, 19), (3, 4), (0, 2), (1, 8)][s.Marker][k]
        markers += [f"p <- cbind({vector(p[0] for p in points)}, {vector(p[1] for p in points)})",
                    f"points(p, pch={kind}, col='{s.MarkerColors[k]}')"]
        if s.Rings:
            markers.append(f"points(p[seq(1, nrow(p), 5), , drop=FALSE], cex=2.2, col='{s.Color}')")
    contour = f"contour(x, y, g, add=TRUE, drawlabels=FALSE, col='{s.Color}', lwd={s.LineWidth * 1.2}"
    curves = [contour + ", levels=0)"] + ([contour + f", levels=c(-1, 1), lty='{s.Margins}')"] if s.Margins else [])
    shading = ["", "image(x, y, sign(g), col=c('#fdebd0', '#d6eaf8'), add=TRUE)",
               "points(expand.grid(x, y), pch='.', col=ifelse(g > 0, 'coral', 'cornflowerblue'))",
               "image(x, y, g, col=hcl.colors(12, 'Blue-Red', alpha=0.3), add=TRUE)"][s.Shading]
    return [f"png('{s.Name}', {s.Width}, {s.Height}, res={max(s.Width, 560) / 8:.0f})", "par(mar=c(4, 4, 2, 1))",
            f"x <- {vector(s.X)}", f"y <- {vector(s.Y)}", f"g <- matrix({vector(g for row in s.G for g in row)}, length(x))",
            f"plot(NA, xlim={vector(s.Axes[:2])}, ylim={vector(s.Axes[2:])}, xaxs='i', yaxs='i', bty='n', "
            f"main='Support vector machine', xlab='x1', ylab='x2', tcl={0.4 if s.Style == 1 else -0.5})",
            shading, "grid()" if s.Grid else "", *(curves + markers if s.OnTop else markers + curves),
            f"box(bty='{'l' if s.Style == 2 else 'o'}')", f"mtext('Training error: 0.160', 1, -1.5, adj=0.03, col='{s.Color}')",
            f"legend('topright', c('boundary', 'class 0'), lty=c(1, NA), pch=c(NA, 1), col='{s.Color}', bg='white')" if s.Legend else "",
            "dev.off()"]


scenes = [SimpleNamespace(**scene) for scene in json.load(sys.stdin)]
os.makedirs(os.path.dirname(scenes[0].Name), exist_ok=True)
if sys.argv[1] == "R":
    subprocess.run(["Rscript", "-e", "source(file('stdin'))"],
                   input="\n".join(line for s in scenes for line in r_script(s)) + "\n", text=True, check=True)
else:
    for scene in scenes:
        {"gnuplot": gnuplot, "matplotlib": matplotlib}[sys.argv[1]](scene)
