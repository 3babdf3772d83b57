package worked

import (
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/internal/phrase"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// sayProblem states the primal problem, and then its dual as quadprog takes it.
func sayProblem(d *document, m *kkt.Machine, rule solver.Rule) {
	sayKernel(d, m.Kernel)
	sayPrimal(d, m)
	if m.Weights != nil && m.Formulation == solver.NuSVC {
		d.say("The classes are weighted: $Cᵢ$ is the weight of a row's class.")
	} else if m.Weights != nil && !math.IsInf(m.C, 1) {
		d.say("The classes are weighted, so a row's cost $Cᵢ$ is $C$ times the weight of its class.")
	}
	if rule != solver.Fixed && !math.IsInf(m.C, 1) {
		d.say("Where this $C$ comes from is explained with the solution.")
	}
	p := program{m}
	d.say("Its dual is a quadratic program, which MATLAB's quadprog takes in this form:")
	constraints := "lb ≤ α"
	if p.bounded() {
		constraints += " ≤ ub"
	}
	if p.beq() != nil {
		constraints = "Aeq α = beq,   " + constraints
	}
	d.show("minimise ½ αᵀHα + fᵀα   subject to %s", constraints)
	sayEntries(d, m)
	arguments := p.arguments()
	if arguments[0].shortened() {
		d.say("$H$ is $%s × %s$, so only the first %s entries each way are shown.",
			p.variables(), p.variables(), cornerSize)
	}
	if slices.ContainsFunc(arguments, matrix.rounded) {
		d.say("The entries are rounded to %s digits.", shownDigits)
	}
	d.add(d.arguments(arguments, p.call()))
}

func sayKernel(d *document, k kernel.Kernel) {
	const mapped = " It is the dot product $φ(x)·φ(z)$ in a space where $g(x) = w·φ(x) + b$."
	switch k.Type {
	case kernel.Linear:
		d.say("The kernel is linear, $K(x, z) = x·z$, and $g(x) = w·x + b$.")
	case kernel.Polynomial:
		d.say("The kernel is $K(x, z) = (γ x·z + c)^q$ with $γ = %s$, $c = %s$ and $q = %s$."+mapped,
			k.Gamma, k.Coef0, k.Degree)
	case kernel.RBF:
		d.say("The kernel is $K(x, z) = exp(−γ‖x − z‖²)$ with $γ = %s$."+mapped, k.Gamma)
	case kernel.Laplacian:
		d.say("The kernel is $K(x, z) = exp(−γ‖x − z‖₁)$ with $γ = %s$."+mapped, k.Gamma)
	case kernel.Sigmoid:
		d.say("The kernel is $K(x, z) = tanh(γ x·z + c)$ with $γ = %s$ and $c = %s$. "+
			"It is used as if it were a dot product $φ(x)·φ(z)$, though in general it is none.", k.Gamma, k.Coef0)
	case kernel.Precomputed:
		d.say("The data holds the kernel's values $K(xᵢ, xⱼ)$." + mapped)
	default:
		d.say("$K(x, z)$ is the %s."+mapped, k)
	}
}

// costOf returns the symbol for a row's cost.
func costOf(m *kkt.Machine) string {
	if m.Weights != nil {
		return "Cᵢ"
	}
	return "C"
}

func sayPrimal(d *document, m *kkt.Machine) {
	objective, loss := "½‖w‖²", "C Σᵢ ξᵢ"
	if m.Bias == solver.PenalisedBias {
		objective += " + ½b²"
	}
	if m.Weights != nil {
		loss = "Σᵢ Cᵢξᵢ"
	}
	if m.Loss == solver.SquaredHinge {
		loss += "²"
	}
	const margins, tube = "yᵢg(xᵢ) ≥ 1 − ξᵢ", "|yᵢ − g(xᵢ)| ≤ ε + ξᵢ"
	show := func(rest, constraint string) {
		d.show("minimise %s + %s   subject to %s,   ξᵢ ≥ 0", objective, rest, constraint)
	}
	switch m.Formulation {
	case solver.CSVC:
		if math.IsInf(m.C, 1) {
			d.say("The hard margin is the widest that leaves every row on its own side:")
			d.show("minimise %s   subject to yᵢg(xᵢ) ≥ 1", objective)
			break
		}
		d.say("The soft margin lets a row fall short of its margin by a slack $ξ$, at the cost $C = %s$:", m.C)
		show(loss, margins)
	case solver.NuSVC:
		d.say("With $ν = %s$, at most that share of the rows may fall short of a margin $r$, which is a variable too:",
			m.Nu)
		show(strings.NewReplacer("C ", "", "ξᵢ", "(ξᵢ − νr)").Replace(loss), "yᵢg(xᵢ) ≥ r − ξᵢ")
	case solver.EpsilonSVR:
		d.say("An error beyond the tube of half-width $ε = %s$ is a slack $ξ$, at the cost $C = %s$:", m.Epsilon, m.C)
		show(loss, tube)
	case solver.NuSVR:
		d.say("The tube's half-width $ε$ is a variable too, with $ν = %s$ and $C = %s$:", m.Nu, m.C)
		show("Cνnε + "+loss, tube)
	case solver.OneClass:
		d.say("The region $g(x) ≥ 0$ leaves out at most the share $ν = %s$ of the rows:", m.Nu)
		show("νnb + Σᵢ ξᵢ", "g(xᵢ) ≥ −ξᵢ")
	}
	if m.Bias == solver.NoBias {
		d.say("There is no bias: $b = 0$.")
	}
}

// sayEntries says where the entries of quadprog's arguments come from.
func sayEntries(d *document, m *kkt.Machine) {
	k := "K(xᵢ, xⱼ)"
	if m.Bias == solver.PenalisedBias {
		k = "(K(xᵢ, xⱼ) + 1)"
	}
	var sentences []string
	switch m.Formulation {
	case solver.CSVC:
		sentences = append(sentences, "Here $Hᵢⱼ = yᵢyⱼ"+k+"$ and $fᵢ = −1$.")
	case solver.NuSVC:
		sentences = append(sentences, "Here $Hᵢⱼ = yᵢyⱼ"+k+"$ and $f = 0$. The second equality fixes $Σᵢ αᵢ$.")
	case solver.EpsilonSVR, solver.NuSVR:
		f := map[solver.Formulation]string{solver.EpsilonSVR: "(ε − y, ε + y)", solver.NuSVR: "(−y, y)"}[m.Formulation]
		sentences = append(sentences,
			"Its $2n$ variables are an $αᵢ$ for each row, for the tube's upper edge, and then "+
				"an $αᵢ*$ for the lower. $H$ has $"+k+
				"$ between two of one kind and minus that between the kinds, and $f = "+f+"$.")
	case solver.OneClass:
		sentences = append(sentences, "Here $Hᵢⱼ = "+k+"$ and $f = 0$, and the equality is $Σᵢ αᵢ = νn$.")
	}
	switch {
	case m.Bias != solver.FreeBias:
		sentences = append(sentences, "As $b$ is not free, there is no equality.")
	case m.Classifies():
		sentences = append(sentences, "The $α$ of the two classes must balance: $Σᵢ αᵢyᵢ = 0$.")
	}
	if m.Ridge(0) > 0 {
		sentences = append(sentences,
			"The squared slack adds $1/(2"+costOf(m)+")$ to the diagonal, in place of a bound.")
	}
	d.say(strings.Join(sentences, " "))
}

func sayNoSolution(d *document, m *kkt.Machine) {
	if m.Formulation == solver.NuSVC {
		sayWarnings(d, m.Solution)
		return
	}
	d.say("No boundary that this kernel can draw has each class on its own side, so the constraints cannot all " +
		"be met. In the dual, $α$ can then grow without end while the objective keeps falling: quadprog calls that " +
		"unbounded, with the exit flag $−3$. Any $α$ that a solver prints is only where it happened to stop.")
	sayOverlap(d, m)
	d.say("To get a solution, allow slack by giving $C$ a finite value, or try another kernel.")
}

func sayOverlap(d *document, m *kkt.Machine) {
	var rows []int
	for _, i := range m.Solution.Overlap {
		rows = append(rows, m.Rows[i]+1)
	}
	list := phrase.Numbers(rows, mostEntries)
	if m.Bias == solver.NoBias {
		d.say("Rows %s show it: a weighted average of their $y φ(x)$ is the origin, where $g = 0$.", list)
		return
	}
	where := ", in the kernel's space,"
	if m.Kernel.IsLinear() {
		where = ""
	}
	d.say("Rows %s show it: some weighted average of those with $y = +1$ is the very same point%s as one of those "+
		"with $y = −1$, and that point cannot be on both sides.", list, where)
}
