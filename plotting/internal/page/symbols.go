package page

// The signs that have spaces around them when they join two terms.
const (
	relations = "=<>≤≥≠≈≡~→←↔∈"
	operators = "+−±×·÷"
)

// lowLetters have no ascender, so that an accent sits on them at its own height.
const lowLetters = "acegmnopqrsuvwxyzαγεϵηικμνπρστυφχω"

// signs are typed as one character and set as another.
var signs = map[rune]rune{'-': '−', '\'': '′', '~': ' '}

var functions = []string{
	"arg", "cos", "det", "exp", "inf", "lg", "lim", "ln", "log", "max", "min", "sign", "sin", "sup", "tan", "tanh",
}

// accent is a mark as a character that joins the one before it, and as one that stands alone.
type accent struct{ combining, spacing rune }

var accents = map[string]accent{
	"hat": {'\u0302', 'ˆ'}, "widehat": {'\u0302', 'ˆ'}, "tilde": {'\u0303', '˜'}, "widetilde": {'\u0303', '˜'},
	"bar": {'\u0304', 'ˉ'}, "overline": {'\u0304', 'ˉ'}, "dot": {'\u0307', '˙'},
}

// symbols are the commands that stand for one character. Where the built-in font lacks TeX's own, a like one is used.
var symbols = map[string]rune{
	"alpha": 'α', "beta": 'β', "gamma": 'γ', "delta": 'δ', "epsilon": 'ϵ', "varepsilon": 'ε', "zeta": 'ζ', "eta": 'η',
	"theta": 'θ', "vartheta": 'ϑ', "iota": 'ι', "kappa": 'κ', "lambda": 'λ', "mu": 'μ', "nu": 'ν', "xi": 'ξ',
	"pi": 'π', "varpi": 'ϖ', "rho": 'ρ', "varrho": 'ϱ', "sigma": 'σ', "varsigma": 'ς', "tau": 'τ', "upsilon": 'υ',
	"phi": 'ϕ', "varphi": 'φ', "chi": 'χ', "psi": 'ψ', "omega": 'ω',
	"Gamma": 'Γ', "Delta": 'Δ', "Theta": 'Θ', "Lambda": 'Λ', "Xi": 'Ξ', "Pi": 'Π', "Sigma": 'Σ', "Upsilon": 'Υ',
	"Phi": 'Φ', "Psi": 'Ψ', "Omega": 'Ω',

	"le": '≤', "leq": '≤', "ge": '≥', "geq": '≥', "ne": '≠', "neq": '≠', "approx": '≈', "equiv": '≡', "sim": '~',
	"to": '→', "rightarrow": '→', "leftarrow": '←', "leftrightarrow": '↔', "in": '∈',
	"pm": '±', "times": '×', "cdot": '·', "div": '÷', "ast": '*', "star": '*', "circ": '°', "degree": '°',
	"sum": '∑', "prod": '∏', "int": '∫', "partial": '∂', "nabla": '∇', "infty": '∞', "ell": 'ℓ', "prime": '′',
	"dots": '…', "ldots": '…', "cdots": '…',
	"|": '‖', "Vert": '‖', "lVert": '‖', "rVert": '‖', "vert": '|', "lvert": '|', "rvert": '|', "mid": '|',
	"langle": '‹', "rangle": '›',

	"{": '{', "}": '}', "$": '$', "%": '%', "&": '&', "#": '#', "_": '_',
	" ": ' ', ",": ' ', ";": ' ', ":": ' ', "quad": ' ',
}
