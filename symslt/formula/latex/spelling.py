"""The many ways in which LaTeX spells one thing."""

from __future__ import annotations

import re

from symslt.formula import functions
from symslt.formula.vocabulary import GREEK


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: sign for sign, spellings in table.items() for spelling in spellings.split()}


DISPLAYS = re.compile(r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath)\*?")
ROWS = re.compile(r"aligned|alignedat|gathered|split|multlined|array|subarray")

SIGNS = _spellings(
    {
        ">=": r"\ge \geq \geqslant \geqq ≥ ⩾",
        "<": r"\lt \lneq",
        ">": r"\gt \gneq",
        "==": "=",
        "!=": r"\ne \neq ≠",
        ":=": r"\coloneqq \coloneq \triangleq \doteq ≔ ≜",
        "=:": r"\eqqcolon \eqcolon",
        "in": r"\in ∈",
        "not in": r"\notin ∉",
        "=>": r"\implies \Rightarrow \Longrightarrow ⇒ ⟹",
        "<=": r"\le \leq \leqslant \leqq ≤ ⩽",
        "if": r"\impliedby \Leftarrow \Longleftarrow",
        "<=>": r"\iff \Leftrightarrow \Longleftrightarrow ⇔",
        "and": r"\land \wedge \& ∧",
        "or": r"\lor \vee ∨",
        "not": r"\neg \lnot ¬",
        "-": "− – —",
        "*": r"\cdot \times \cdotp \ast \star · × ⋅ ∗",
        "/": r"\div \slash ÷",
        "'": r"\prime ′ ’",
        ",": r"， \atop",
        ".": "。",
        ":": r"\colon",
        "(": r"\lparen （",
        ")": r"\rparen ）",
        "[": r"\lbrack \llbracket",
        "]": r"\rbrack \rrbracket",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "|": r"\vert",
        r"\|": r"\Vert \parallel ‖",
        "\\\\": r"\cr \newline",
        r"\quad": r"\qquad \hfill",
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm \dotso \vdots \ddots \mathellipsis … ⋯",
        r"\infty": "∞",
        r"\to": r"\rightarrow \longrightarrow →",
        r"\top": r"\intercal",
        r"\forall": "∀",
        r"\exists": "∃",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\sqrt": "√",
        r"\setminus": r"\backslash",
    }
)

# Signs that are typed as two tokens.
PAIRS = {("<", "=="): "<=", (">", "=="): ">=", (":", "=="): ":=", ("==", ":"): "=:", ("==", "=="): "=="}
PAIRS |= {(r"\not", "=="): "!=", (r"\not", "in"): "not in"}

ORDERS = frozenset({"<", "<=", ">", ">=", "==", "!="})
DEFINING = frozenset({":=", "=:"})
RELATIONS = ORDERS | DEFINING | {"in", "not in"}
# These relate two sides too, but the formula language has no word for them.
OTHER_RELATIONS = _commands(
    "approx simeq sim cong equiv asymp propto lesssim gtrsim ll gg preceq succeq prec succ to mapsto leftarrow gets"
    " subset subseteq supset supseteq subsetneq perp uparrow downarrow nleq ngeq rightsquigarrow"
)
SIM = r"\sim"  # read only before a law; its `shape` has what was written above it
IID, INDEPENDENT = "iid", "independent"
STATING = RELATIONS | {SIM}
ANY_RELATION = RELATIONS | OTHER_RELATIONS
ARROWS = frozenset({"=>", "<=>", "if"})
OTHER_PRODUCTS = _commands("circ otimes odot")
OPERATIONS = frozenset("+-*/") | OTHER_PRODUCTS | _commands("pm mp cup cap setminus oplus bmod")

LETTERS = {f"\\{name}": name for name in GREEK.values()} | GREEK
LETTERS |= {rf"\var{name}": name for name in ["theta", "phi", "rho", "sigma", "kappa", "Delta", "Gamma", "Phi"]}
LETTERS |= {r"\ell": "ell", "ℓ": "ell", r"\varepsilon": "epsilon", r"\Re": "R_frak", r"\imath": "i", r"\jmath": "j"}

# A font or an accent makes a different symbol, whose name has this suffix.
FONTS = _spellings(
    {
        "cal": r"\mathcal \mathscr \cal",
        "bb": r"\mathbb \mathbbm \mathds \Bbb",
        "bf": r"\mathbf \boldsymbol \bm \pmb \bold \bf",
        "frak": r"\mathfrak \frak",
    }
)
ACCENTS = _spellings(
    {
        "hat": r"\hat \widehat",
        "bar": r"\bar \overline",
        "tilde": r"\tilde \widetilde",
        "vec": r"\vec \Vec \overrightarrow",
        "under": r"\underline",
        **{name: f"\\{name}" for name in ["dot", "ddot", "check", "breve"]},
    }
)
# These looks are mostly used for one and the same symbol, and tell two apart only where both occur.
SHAPES = {r"\mathscr": "scr", r"\star": "star", r"\cdot": "cdot", "·": "cdot", r"\times": "times", "×": "times"}
SHAPES |= _spellings({"sf": r"\mathsf \sf \textsf", "tt": r"\mathtt \tt \texttt", "rm": r"\mathrm \rm"})
SHAPES |= _spellings({"bm": r"\boldsymbol \bm \pmb"})
UPRIGHT = _commands("mathrm mathit mathsf mathtt mathnormal operatorname rm it sf tt")
TEXT = _commands("text textrm textup textit textbf textsf texttt textsc textnormal mbox hbox emph")
SWITCHES = _commands("cal bf rm it sf tt")  # these act on the rest of their group

THIN_SPACES = _commands(", ; : > thinspace medspace thickspace enspace enskip") | {"\\ ", "~"}
IGNORED = _commands(
    "! / - displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qed qedhere relax strut"
    " mathstrut allowbreak displaybreak protect small footnotesize scriptsize normalsize large Large tiny xspace"
    " negthinspace centering boldmath pause square blacksquare Box footnotemark hline vrule"
)
DROPPED = _commands("label color phantom hphantom vphantom vspace eqref ref cite index")
NOTES = _commands("tag footnote marginpar intertext shortintertext")
# Each of these shows its last argument as it is; the number says how many come before that.
WRAPPERS = dict.fromkeys(_commands("boxed mathop mathbin mathrel mathord mathopen mathclose mathpunct ensuremath"), 0)
WRAPPERS |= dict.fromkeys(_commands("smash mathclap mathllap mathrlap lefteqn shoveleft shoveright alert"), 0)
WRAPPERS |= dict.fromkeys(_commands("cancel bcancel xcancel"), 0)
WRAPPERS |= dict.fromkeys(_commands("textcolor mathcolor colorbox cancelto"), 1)
BRACES = _commands("underbrace overbrace underbracket overbracket")

LEFT = _commands("left mleft bigl Bigl biggl Biggl")
RIGHT = _commands("right mright bigr Bigr biggr Biggr")
SIZES = LEFT | RIGHT | _commands("big Big bigg Bigg middle bigm Bigm biggm Biggm")
CLOSERS = {"(": ")]", "[": "])", r"\{": r"\}"} | {
    f"\\l{name}": f"\\r{name}" for name in ["angle", "floor", "ceil", "vert", "Vert"]
}

# The functions that are written as a word in front of their argument, by that word.
FUNCTIONS = {
    word: function.name
    for function in functions.FUNCTIONS.values()
    if function.smooth and function.latex[1:].isalpha()
    for word in (function.name, *function.spellings)
}
FUNCTIONS |= {"lg": "lg", "cot": "cot"}  # the reader writes these in terms of others
BIG_OPERATORS = frozenset({"sum", "prod", "max", "min", "sup", "inf"})
# These take in what follows them, as a sum does, and have no meaning in the formula language.
OTHER_OPERATORS = frozenset(
    {
        "lim",
        "limsup",
        "liminf",
        "arg",
        "argmin",
        "argmax",
        "int",
        "iint",
        "oint",
        "bigcup",
        "bigcap",
        "nabla",
        "partial",
    }
)
MOMENTS = {"Pr": "P", "Prob": "P", "P_bb": "P", "E_bb": "E", "Var": "Var", "var": "Var", "V_bb": "Var"}
MOMENTS |= {"Cov": "Cov", "cov": "Cov"}
# Read as arbitrary functions, these would make true claims false.
OTHER_FUNCTIONS = frozenset(
    {"arcsin", "arccos", "sec", "csc", "coth", "det", "dim", "deg", "gcd", "sign", "sgn", "erf", "KL", "tr", "ReLU"}
)
WORDS = frozenset({*FUNCTIONS, *BIG_OPERATORS, *OTHER_OPERATORS, *OTHER_FUNCTIONS})
# What people type without a backslash.
BARE_WORDS = frozenset({*FUNCTIONS, *BIG_OPERATORS, "Pr", "Var", "Cov", "argmin", "argmax", "sign", "sgn", "KL", "VC"})
BARE_WORDS = (BARE_WORDS | {"sqrt", "abs"}) - {"sum", "prod", "lg", "cot"}
ACRONYMS = ("OPT", "ALG", "ERM", "RMSE", "MSE", "MLE", "UCB", "LCB", "SNR")  # each is one name, and no product

SETS = {"R_bb": "Reals", "Z_bb": "Ints"}
KATEX_SETS = {r"\R": "R_bb", r"\Z": "Z_bb", r"\N": "N_bb", "ℝ": "R_bb", "ℤ": "Z_bb", "ℕ": "N_bb"}
KATEX_SETS |= {"ℂ": "C_bb", "ℚ": "Q_bb"}
MARKS = _commands("mid top dagger infty dots forall exists nexists emptyset varnothing quad % because | complement")
KNOWN = ANY_RELATION | OPERATIONS | MARKS | {*CLOSERS, *CLOSERS.values(), "\\\\", r"\frac", r"\binom", r"\sqrt"}
