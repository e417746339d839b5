"""The ideas that a proof may cite by name, each with the results that are its forms.

The search tries the forms in their order, so the special ones, whose hypotheses are quick to prove, come first.
"""

from collections.abc import Sequence

from symslt.derivations import (
    bounded_differences,
    chaining,
    concentration,
    information,
    martingale_forms,
    martingales,
    online_learning,
    rademacher,
    variance_bounds,
    variance_forms,
)
from symslt.derivations import concentration_lemmas as tails
from symslt.derivations import difference_forms as differences
from symslt.derivations import maximal_forms as maxima
from symslt.derivations import symmetrization_forms as signed
from symslt.derivations import tails as named_tails
from symslt.derivations.base import (
    averages,
    divergences,
    expectation,
    martingale_differences,
    moments,
    projection,
    random_signs,
    sampling,
    subexponentials,
    union_bounds,
    vectors,
)
from symslt.derivations.base import cauchy_schwarz_forms as norms
from symslt.derivations.base import conditional_tails as surely
from symslt.derivations.base import convex_forms as chords
from symslt.derivations.base import density_ratios as ratios
from symslt.derivations.base import event_forms as events
from symslt.derivations.base import finite_divergences as masses
from symslt.derivations.base import holder_forms as powers
from symslt.derivations.base import integral_inequalities as integrals
from symslt.derivations.base import jensen_forms as tangents
from symslt.derivations.base import sample_divergences as samples

from symslt.proof.derivation import Derivation
from symslt.proof.families import Family

_BOUNDED_TERMS = [tails.hoeffding_for_both_tails, tails.hoeffding_for_one_tail]
_SUBGAUSSIAN = [
    tails.chernoff_subgaussian,
    tails.chernoff_subgaussian_two_sided,
    variance_forms.subgaussian_one_tail,
    variance_forms.subgaussian_both_tails,
]
_SUBGAUSSIAN_TERMS = [variance_forms.subgaussian_sum_both_tails, variance_forms.subgaussian_sum_one_tail]


def _by_name(head: Derivation, *forms: Derivation, names: Sequence[str] = ()) -> Family:
    """A family that the search tries only where a line cites it."""
    return Family(head, [], names, when_cited=[*forms, head])


FAMILIES = [
    # First, since the search tries only a few families, and this one fits only where its hypothesis is known.
    Family(
        subexponentials.subexponential_one_tail,
        [
            subexponentials.subexponential_sum_both_tails,
            subexponentials.subexponential_sum_one_tail,
            subexponentials.subexponential_both_tails,
        ],
        names=["subexponential_bound", "sub_exponential_bound"],
    ),
    Family(
        concentration.markov,
        [
            tails.markov_for_an_event,
            tails.markov_for_the_lower_tail,
            tails.markov_above_a_floor,
            tails.markov_for_a_square,
            tails.chernoff_for_an_event,
            surely.markov_almost_surely,
        ],
    ),
    Family(
        concentration.chebyshev,
        [
            tails.chebyshev_for_an_event,
            tails.chebyshev_for_one_tail,
            tails.chebyshev_for_both_tails_of_a_sum,
            tails.chebyshev_for_one_tail_of_a_sum,
            concentration.chebyshev_sum,
        ],
    ),
    Family(tails.cantelli_for_an_event, [], names=["cantelli"]),
    Family(
        concentration.hoeffding,
        [*_BOUNDED_TERMS, *_SUBGAUSSIAN_TERMS, *_SUBGAUSSIAN, concentration.hoeffding_two_sided],
    ),
    Family(
        concentration.chernoff,
        [
            tails.chernoff_for_an_event,
            *_SUBGAUSSIAN,
            *_SUBGAUSSIAN_TERMS,
            variance_forms.chernoff_above_the_mean,
            variance_forms.chernoff_below_the_mean,
            variance_forms.unit_moments,
            *_BOUNDED_TERMS,
            tails.markov_for_an_event,
        ],
        names=["cramer_chernoff", "chernoff_hoeffding"],
    ),
    Family(
        concentration.hoeffding_lemma,
        [
            tails.hoeffding_lemma_for_a_sum,
            tails.hoeffding_lemma_uncentred,
            averages.hoeffding_weighted,
            random_signs.sign_moments,
            concentration.hoeffding_mgf,
            surely.hoeffding_lemma_almost_surely,
        ],
    ),
    Family(
        named_tails.paley_zygmund,
        [variance_forms.at_least_a_part_of_the_mean, variance_forms.above_a_part_of_the_mean],
        names=["second_moment_method"],
        when_cited=[named_tails.paley_zygmund],
    ),
    Family(
        martingales.azuma,
        [*_SUBGAUSSIAN, martingale_differences.azuma_moments, martingale_differences.azuma_for_a_martingale],
        names=["azuma_hoeffding", "hoeffding_azuma"],
        when_cited=[martingales.azuma],
    ),
    Family(variance_bounds.bennett, [variance_forms.bennett_for_one_tail]),
    Family(variance_bounds.bernstein, [variance_forms.bernstein_for_both_tails, variance_forms.bernstein_for_one_tail]),
    Family(
        bounded_differences.mcdiarmid,
        [
            differences.mcdiarmid_for_the_largest_size,
            differences.mcdiarmid_for_a_supremum,
            differences.mcdiarmid_sample_both_tails,
            differences.mcdiarmid_sample_one_tail,
            differences.mcdiarmid_for_both_tails,
            differences.mcdiarmid_for_one_tail,
            bounded_differences.mcdiarmid_sample,
            differences.differences_integrable,
            differences.replacements_integrable,
        ],
        names=["bounded_differences"],
    ),
    Family(
        rademacher.maximal_inequality,
        [maxima.largest_size_of_subgaussians, maxima.maximum_of_subgaussians, maxima.maximum_by_exponential_moments],
        support=concentration.hoeffding_lemma,
    ),
    Family(
        rademacher.massart_lemma,
        [
            maxima.massart_for_sizes,
            maxima.massart_for_any_signs,
            maxima.largest_size_of_subgaussians,
            maxima.maximum_of_subgaussians,
        ],
        names=["massart", "finite_class_lemma"],
    ),
    Family(
        rademacher.rademacher_expectation,
        [
            signed.symmetrized_gap,
            signed.symmetrized_gap_signs_first,
            signed.symmetrized_excess,
            signed.symmetrized_excess_signs_first,
            signed.symmetrized_size,
            signed.symmetrized_size_signs_first,
        ],
        names=["symmetrization", "symmetrisation"],
    ),
    Family(
        concentration.union_bound,
        [
            union_bounds.union_of_failures,
            events.union_above_a_level,
            events.union_at_a_level,
            events.union_of_finitely_many,
            events.union_of_likely_events,
            events.union_of_a_sequence,
            events.union_over_pairs,
            events.union_of_two,
            events.union_of_three,
            concentration.finite_union_bound,
        ],
        names=["boole"],
    ),
    Family(
        sampling.independence,
        [
            events.independent_conjunction,
            events.independent_and_equally_likely,
            events.independent_exponents,
            events.independent_variances,
            events.independent_squares,
            events.independent_product,
            sampling.independent_factor,
            sampling.variance_of_sum,
        ],
        names=["independent"],
    ),
    Family(
        moments.jensen,
        [
            moments.jensen_exp,
            moments.jensen_log,
            moments.jensen_sqrt,
            moments.jensen_square,
            norms.cauchy_schwarz_two_means,
            norms.mean_size_by_its_square,
            norms.mean_norm_by_its_square,
            expectation.E_abs,
            moments.jensen_inverse,
            tangents.jensen_convex_power,
            tangents.jensen_concave_power,
            tangents.jensen_supremum,
            chords.jensen_by_chords,
            chords.jensen_by_concave_chords,
            tangents.jensen_between_means,
            tangents.jensen_concave,
            averages.jensen_exp_weighted,
            tangents.jensen_log_weighted,
            tangents.jensen_log_of_a_total,
            tangents.jensen_square_weighted,
            chords.jensen_by_chords_weighted,
            chords.jensen_by_concave_chords_weighted,
            chords.jensen_on_a_convex_set,
            chords.jensen_on_an_interval,
            chords.jensen_for_vectors,
            tangents.jensen_between_sums,
            tangents.jensen_root_weighted,
            norms.cauchy_schwarz_two_sums,
            tangents.jensen_concave_weighted,
            vectors.norm_of_sum,
            moments.sum_abs,
            integrals.cauchy_schwarz_integrals,
        ],
        names=["convexity", "concavity"],
    ),
    Family(
        vectors.cauchy_schwarz,
        [
            norms.supremum_over_a_ball,
            vectors.cauchy_schwarz,
            norms.cauchy_schwarz_three_means,
            norms.cauchy_schwarz_two_means,
            norms.mean_size_by_its_square,
            norms.mean_norm_by_its_square,
            norms.cauchy_schwarz_for_a_combination,
            norms.cauchy_schwarz_vector_sums,
            norms.cauchy_schwarz_three_sums,
            norms.cauchy_schwarz_two_sums,
            moments.cauchy_schwarz_mean,
            moments.cauchy_schwarz_sum,
            integrals.cauchy_schwarz_integrals,
        ],
        names=["schwarz", "cauchy_schwartz"],
    ),
    Family(
        powers.holder_for_sums,
        [
            powers.holder_on_a_ball,
            powers.holder_for_means,
            powers.holder_for_sums,
            powers.holder_with_a_maximum,
            powers.holder_with_a_bound,
            norms.cauchy_schwarz_three_means,
            norms.cauchy_schwarz_three_sums,
            vectors.cauchy_schwarz,
        ],
        names=["holder", "hoelder"],
    ),
    Family(
        powers.means_of_two_numbers,
        [powers.means_of_many_numbers, powers.means_of_two_with_weights, powers.young_for_vectors],
        names=["am_gm", "amgm", "arithmetic_and_geometric_means"],
    ),
    Family(
        powers.young_for_numbers,
        [powers.young_for_vectors, powers.young_for_numbers, powers.means_of_two_numbers],
        names=["young", "peter_paul"],
    ),
    Family(
        vectors.norm_triangle,
        [
            norms.triangle_for_vectors,
            norms.triangle_for_three_vectors,
            vectors.norm_reverse_triangle,
            vectors.norm_of_sum,
            moments.sum_abs,
            expectation.E_abs,
            norms.triangle_for_numbers,
            norms.triangle_for_three_numbers,
            norms.minkowski_for_sums,
            norms.minkowski_for_means,
        ],
        names=["triangle_inequality", "reverse_triangle_inequality"],
    ),
    Family(projection.projection_is_closer, [projection.projection_angle], names=["projection", "nonexpansive"]),
    Family(norms.minkowski_for_sums, [norms.minkowski_for_means, norms.triangle_for_vectors], names=["minkowski"]),
    Family(
        information.gibbs,
        [
            masses.gibbs_for_positive_masses,
            masses.gibbs_for_masses,
            divergences.gibbs_for_laws,
            masses.gibbs_for_cross_entropy,
        ],
        names=["information_inequality"],
        when_cited=[information.gibbs],
    ),
    Family(masses.log_sum_inequality, [], names=["log_sum"]),
    Family(
        information.donsker_varadhan,
        [
            masses.donsker_varadhan_for_positive_masses,
            masses.donsker_varadhan_for_masses,
            samples.donsker_varadhan_for_samples,
            divergences.donsker_varadhan_for_laws,
        ],
        names=["gibbs_variational_principle"],
        when_cited=[information.donsker_varadhan],
    ),
    Family(
        ratios.change_of_measure,
        [
            ratios.change_of_measure,
            ratios.change_of_measure_by_ratio,
            divergences.donsker_varadhan_for_laws,
            masses.donsker_varadhan_for_positive_masses,
            masses.donsker_varadhan_for_masses,
        ],
    ),
    Family(
        information.pinsker,
        [
            masses.pinsker_for_positive_masses,
            masses.pinsker_for_masses,
            divergences.pinsker_for_laws,
            divergences.pinsker_for_events,
            divergences.pinsker_for_means,
            samples.pinsker_for_samples,
            samples.pinsker_for_sample_means,
        ],
        when_cited=[information.pinsker],
    ),
    Family(
        divergences.bretagnolle_huber_for_laws,
        [
            divergences.bretagnolle_huber_for_events,
            masses.bretagnolle_huber_for_masses,
            samples.bretagnolle_huber_for_samples,
        ],
        names=["bretagnolle_huber"],
    ),
    Family(
        information.le_cam,
        [
            divergences.variation_for_events,
            divergences.variation_for_means,
            divergences.errors_above_overlap,
        ],
        names=["neyman_pearson"],
        when_cited=[information.le_cam, information.le_cam_sample],
    ),
    Family(divergences.divergence_of_an_event, [], names=["data_processing"]),
    _by_name(information.fano),
    _by_name(information.occam, names=["occam_razor"]),
    _by_name(information.pac_bayes, names=["mcallester"]),
    _by_name(martingales.ville, martingale_forms.ville_for_a_maximum, martingales.ville_forever),
    _by_name(martingales.freedman, martingale_forms.freedman_for_bounded_steps, martingale_forms.freedman_at_the_end),
    _by_name(martingales.efron_stein, martingales.efron_stein_approximations),
    _by_name(named_tails.chi_square_tail, names=["laurent_massart", "laurent_and_massart"]),
    _by_name(chaining.dudley, chaining.dudley_rademacher, chaining.rademacher_chaining, chaining.chaining_bound),
    _by_name(online_learning.online_to_batch, online_learning.online_to_batch_tail),
]
