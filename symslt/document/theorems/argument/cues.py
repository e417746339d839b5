"""The words by which the prose of a proof shows what it does, as patterns over an `Utterance`'s text."""

import re


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})")


# These open a clause, so a `WordCursor` takes them.
SUPPOSING = (
    r"case(?: \w+| \( \w+ \))?(?: [:,(])?"
    r"|(?:we (?:may |can )?)?(?:(?:now|also|further|first) )?(?:suppose|assume)"
    r"(?: [a-z]+| ,)*?(?= \$\d| that)(?: that)?"
)
CONDITION = r"if|when|whenever|provided(?: that)?|as long as|in the case(?: where| that)?|on the event(?: that| where)?"
EASY_CASE = r"case (\$\d+) (?:is|being)(?: [a-z]+)? (?:trivial|clear|obvious|immediate)"
CHOOSING = r"choose|pick|select|there (?:is|are|exists?)"
OFF_THE_EVENT = r"(?:outside|off|on the complement of)(?: of)? (?:this|that|the)(?: [a-z]+)? event"
ON_THE_EVENT = r"(?:on|under|conditioned on|given) (?:this|that|the good|the intersection of \w+(?: \w+)?) events?"
AFTER_AN_OPENER = r"[,:;()]|then|and|we|so|gives|yields|in|into|to get|\$\d+|this|it|the"

# Before a sentence's first formula: an earlier condition is over, or still holds.
TURNS = _any_of(
    r"(?<!this )(?<!that )(?<!equality )(?<!which )cases?\b|otherwise|conversely|in general|combining|putting|together",
    r"contradict|whatever|for the (?:second|other|last|converse)|(?:now|next|finally) (?:, )?(?:suppose|assume|if)\b",
    r"(?:suppose|assume) (?:now|next|instead)",
)
SURELY_TURNS = _any_of(r"(?:cases?|otherwise|if|suppose|assume)\b")
GOES_ON = _any_of(r"then|hence|thus|so|therefore|in (?:this|that) case|it follows|this|by|since|choos|tak|sett|we ")
CLAUSE_START = re.compile(r"(^|\b(and|but|so|that|then|now|indeed|first|next|hence|thus|finally|since) |[,;:)] )$")

# In the words before a formula.
GOAL = _any_of(
    r"(?:(?<!we )(?:show|prove|establish|verify|check)|claim|suffic\w+|enough|goal|aim|want|must|remains to be)\b"
    r"(?!.*\b(?:note|indeed|observe|recall|since|write|gives|yields|obtain|get|have)\b)"
)
NOT_ASSERTED = _any_of(
    r"(?:need|requires?|setting the|equivalent to|would|iff|if and only if|unless|equality)\b",
    r"(?:vanish|attained|solv|stationary|optimality|first order|critical point|at the (?:optim|minim|maxim))",
)
ASSERTED = _any_of(
    r"(?:since|because|as|so|hence|thus|therefore|then|that|gives?|yields?|have|get|obtain|implies|whence|now|using"
    r"|uses?|used|and|from|finally|also|moreover|but|linearity|definition|inequality|independence|note)(?: [,:])?$"
)
CONSEQUENCE = _any_of(r"(?:so|hence|thus|therefore|then|which|whence|gives?|yields?|implies|that is|and)\b")
NO_LOSS = _any_of(
    r"by symmetry|without loss|wlog|after (?:re)?(?:order|label|scal|normali)",
    r"(?:trivial|obvious|nothing to prove) (?:if|when|for)|only need to (?:treat|consider)|(?:two|three) cases",
)
ENDS = _any_of(r"absurd|a contradiction|impossible|completes|settles")
BRINGS_IN = _any_of("let|fix|choose|pick|draw|introduce|consider")

INDUCTION = _any_of(r"induct(?:ion|ively)?\b(?: on (\$\d+))?")
BY_INDUCTION_THAT = _any_of(r"by induction(?: on \$\d+)? (?:, )?that ")
INDUCTIVE_STEP = _any_of(r"inducti\w+ (?:step|hypothesis)")
INDUCTIVE_HYPOTHESIS = _any_of(
    r"(?:suppos\w+|assum\w+|if|given)\b[^$]*?\b(?:claim|result|statement|bound|inequality|lemma|it|formula|identity|this)\b"
    r"[^$,]*?(?:\b(?:for|at|up to|after)(?: some| a given)?(?: time| step| round)? (\$\d+)|\b(?:holds|true)(?= ,|$))"
)
