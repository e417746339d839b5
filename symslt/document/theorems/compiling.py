"""A passage as a derivation, with notes on how each of its lines stood in the text."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from symslt.document.directives import Directed
from symslt.document.survey import Survey
from symslt.document.theorems.argument.calculations import Relation, calculations
from symslt.document.theorems.argument.moves import Opener, ProofMove
from symslt.document.theorems.argument.notes import FIRST_CLAIM, LineNote
from symslt.document.theorems.argument.prose import ProofReader
from symslt.document.theorems.argument.scopes import Scopes
from symslt.document.theorems.argument.scripting import Scripter
from symslt.document.theorems.english.cursor import Lexicon
from symslt.document.theorems.english.facts import Trait
from symslt.document.theorems.english.formulas import Glossary
from symslt.document.theorems.english.own_words import phrases_with
from symslt.document.theorems.english.reading import Gathered, gather
from symslt.document.theorems.english.setting import vague
from symslt.document.theorems.passages import Passage, Utterance
from symslt.document.theorems.statement.kinds import refuse_other_kinds
from symslt.document.theorems.statement.salvage import salvaged
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import called, head_of, index_letters, symbols_of, values_of
from symslt.formula import InputError, Node, to_text, tree
from symslt.proof.definitions import Shared, shipped_definitions
from symslt.proof.derivation import Derivation
from symslt.proof.faults import fault
from symslt.proof.report import Role
from symslt.proof.script import Script, Written
from symslt.proof.theorem import Theorem

PREFIX = "written_"  # of the id of each theorem of a document


@dataclass
class WrittenTheorem:
    """`fault` says why no statement could be made of the text. The `derivation` then has only a part of it, if any."""

    passage: Passage
    id: str
    own: Mapping[str, Shared]  # the user's definitions, by id
    derivation: Derivation | None = None
    fault: str = ""
    gathered: Gathered = field(default_factory=Gathered)
    notes: dict[int, LineNote] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)  # the symbols that it has from its setting
    closing: tuple[str, ...] = ()  # what the last words of the proof cite
    defining: Sequence[Relation] = ()
    unread: Sequence[Relation] = ()
    displayed: dict[tuple[str, int], bool] = field(default_factory=dict)  # the statement's signs, and which are claimed

    @property
    def is_understood(self) -> bool:
        """Whether the derivation states the theorem, all of it and in just one way."""
        return bool(self.derivation and self.gathered.claims) and not (
            self.fault or self.gathered.unread or self.gathered.facts.doubts
        )


def id_of(passage: Passage, number: int) -> str:
    return PREFIX + "_".join([*re.findall("[A-Za-z0-9]+", passage.label), str(number)])


def compiled(
    passage: Passage, name: str, survey: Survey, results: Mapping[str, WrittenTheorem], own: Mapping[str, Shared]
) -> WrittenTheorem:
    """`results` are the document's theorems that its proof cites, by the references to them."""
    theorem = WrittenTheorem(passage, name, own)
    try:
        _compile(theorem, survey, results)
    except InputError as error:
        theorem.derivation, theorem.fault = None, error.message
    except RecursionError:
        theorem.derivation, theorem.fault = None, "the statement nests too deeply"
    except Exception as error:  # it costs this theorem its verdict, and its steps are still tried alone
        theorem.derivation, theorem.fault = None, fault(error)
    return theorem


def _compile(theorem: WrittenTheorem, survey: Survey, cited: Mapping[str, WrittenTheorem]) -> None:
    passage, proof = theorem.passage, theorem.passage.proof or []
    told = Directed([*passage.directives, *(one for said in passage.statement for _, one in said.directives)], survey)
    sentences = [*passage.setting, *passage.statement, *proof]
    maths = [math for said in sentences for math in said.formulas]
    glossary = Glossary(maths, survey, told.plain, " ".join(said.text for said in sentences if said.is_near))
    lexicon, wanted = Lexicon(glossary, phrases_with(theorem.own)), _symbols(proof, glossary)
    gathered = theorem.gathered = gather(
        passage, lexicon, wanted, {name for one in cited.values() for name in one.shared}
    )
    results = {reference: one.id for reference, one in cited.items()}
    gathered.claims += [([], glossary.named(claim)) for claim in told.claims]
    gathered.take_directives(list(map(glossary.named, told.formulas)), wanted)
    gathered.facts.marks += vague(_symbols(gathered.unread, glossary))
    own = theorem.own.keys() - gathered.facts.named(Trait.INTRODUCED)
    gathered.facts.mark(Trait.CONSTANT, own)
    gathered.facts.mark(Trait.MENTIONED, own)
    reader = ProofReader(results)
    for said in proof:
        given = Directed([one for _, one in said.directives], survey).formulas
        reader.read(lexicon.cursor(said, said.text), list(map(glossary.named, given)))
    moves = [move for move in reader.moves if not _is_auxiliary(move, gathered)]
    shipped = {
        name
        for name, one in {**shipped_definitions(), **theorem.own}.items()
        if one.notion.is_self_named and not one.notion.shares
    }
    shipped -= gathered.facts.named(Trait.INTRODUCED)

    def understand(part: Gathered) -> Understanding:
        understood = Understanding(part, glossary)
        _derivation(theorem, understood, Scopes(understood, shipped))
        return understood

    try:
        understood = understand(gathered)
    except InputError as error:
        theorem.fault, understood = error.message, salvaged(gathered, understand)
    for math in [math for said in passage.statement for math in said.formulas][:1]:
        refuse_other_kinds(survey.kinds(math), understood, glossary)
    theorem.shared = set(symbols_of(*gathered.general)) & understood.names - shipped
    theorem.shared -= {*understood.variables, *values_of(understood.definitions), *index_letters(*gathered.formulas)}
    scripter = Scripter(understood, results, shipped)
    scripter.scopes.shared = {one.id: one.shared & understood.names for one in cited.values()}
    scripter.write(moves, gathered.recalled)
    theorem.derivation = _derivation(theorem, understood, scripter.scopes)
    theorem.closing, theorem.defining, theorem.unread = tuple(reader.ambient), scripter.defining, scripter.unread
    of_a_claim = LineNote(is_vague=bool(understood.vague & understood.names), symbols=frozenset(understood.names))
    notes = scripter.scopes.notes | {FIRST_CLAIM + k: of_a_claim for k in range(len(theorem.derivation.script.claims))}
    is_vague = gathered.is_vague or passage.is_nested or told.is_incomplete or any(map(_may_assume, gathered.unread))
    theorem.notes = {number: replace(note, is_vague=note.is_vague or is_vague) for number, note in notes.items()}
    for math in (math for said in passage.statement for math in said.formulas if math.displayed):
        relations = (relation for one in calculations(glossary[math], ()) for relation in one.relations)
        theorem.displayed |= {relation.key: math in gathered.claimed for relation in relations}


def _symbols(sentences: Sequence[Utterance], glossary: Glossary) -> set[str]:
    return {name for said in sentences for math in said.formulas for name in glossary[math].symbols}


def _is_auxiliary(move: ProofMove, gathered: Gathered) -> bool:
    """Whether it brings in a ghost sample, an independent copy or random signs. They are then added to the statement.

    A derivation can declare them nowhere else. Any space can be enlarged to hold them, so they assume nothing.
    """
    if not isinstance(move, Opener):
        return False
    facts, stated = move.facts, {*symbols_of(*gathered.formulas), *gathered.facts.named(Trait.INTRODUCED)}
    new = facts.named(Trait.RANDOM)
    is_plain = bool(facts.formulas) and all(called(node) in ("iid", "independent") for node in facts.formulas)
    is_copy = facts.having(Trait.SIGNS, Trait.COPIES, Trait.TWIN) or _letters(new) <= _letters(stated)
    if not (new and new.isdisjoint(stated) and is_plain and is_copy):
        return False
    gathered.facts += facts
    gathered.facts.mark(Trait.GHOST, new)
    return True


def _letters(names: set[str]) -> set[str]:
    return {name.rstrip("_'") for name in names}


def _may_assume(said: Utterance) -> bool:
    """Whether a sentence of the statement, which was not understood, may be a hypothesis on any symbol."""
    is_remark = said.formulas or said.text.startswith(("in particular", "in other words", "that is"))
    return not is_remark or bool(re.search(r"\b(let|suppose|assume|if|under|where)\b", said.text))


def _derivation(theorem: WrittenTheorem, understood: Understanding, scopes: Scopes) -> Derivation:
    """Raises `InputError` if the statement has no meaning, or one that its reader may not see in it."""
    place = theorem.passage.place

    def written(nodes: Sequence[Node], is_definition: bool = False) -> list[Written]:
        return [Written(to_text(node), place, is_definition) for node in nodes]

    claims = understood.claims or [tree.Name("True")]
    script = Script(written(understood.given), written(understood.definitions, True), written(claims), scopes.items)
    formulas = [
        *script.given,
        *script.definitions,
        *script.claims,
        *(f for item in script.items() for f in item.formulas),
    ]
    own = {head_of(node.operands[0]) for node in understood.definitions if isinstance(node, tree.Compare)} | {
        n for item in script.items() for n in item.names
    }
    texts = " ".join(formula.text for formula in formulas)
    used = sorted(name for name in scopes.library - own if re.search(rf"\b{name}\(", texts))
    return _with_definitions(theorem, script, used)


def _with_definitions(theorem: WrittenTheorem, script: Script, used: Sequence[str]) -> Derivation:
    """A definition such as `smooth` has a twin for numbers, or for vectors. The first that makes sense is taken."""
    shipped = shipped_definitions()
    twins = [[one for end in ("", "_on_vectors", "_on_reals") if (one := shipped.get(name + end))] for name in used]
    twins = [[theorem.own[name]] if name in theorem.own else one for name, one in zip(used, twins, strict=True)]
    faults = []
    for choice in product(*twins):
        whole = replace(script, given=list(script.given), definitions=list(script.definitions), used=[])
        for shared in reversed(choice):
            whole.include(shared.notion, shared.formulas, 0)
        derivation = Derivation(_written, Role.THEOREM, theorem.passage.title).revised(whole)
        vars(derivation).update(id=theorem.id, place=theorem.passage.place, chapter="document", prose="")
        try:
            _ = derivation.statement
            return derivation
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _written(_: Theorem) -> None:
    """The function of a derivation that has none, since its script comes from a document."""
