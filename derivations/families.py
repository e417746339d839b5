"""The ideas that a proof may cite by name, each with the results that are its forms."""

from symslt.derivations import bounded_differences, concentration
from symslt.derivations.base import averages, moments, sampling, vectors

from symslt.proof.families import Family

FAMILIES = [
    Family(
        moments.jensen,
        [moments.jensen_exp, moments.jensen_log, moments.jensen_square, moments.jensen_sqrt, averages.jensen_weighted],
    ),
    Family(vectors.cauchy_schwarz, [moments.cauchy_schwarz_mean, moments.cauchy_schwarz_sum]),
    Family(vectors.norm_triangle, [moments.sum_abs], names=["triangle_inequality"]),
    Family(sampling.independence, [moments.independent_events, sampling.independent_factor]),
    Family(concentration.hoeffding, [concentration.hoeffding_two_sided]),
    Family(bounded_differences.mcdiarmid, [bounded_differences.mcdiarmid_sample], names=["bounded_differences"]),
]
