"""The Bernoulli, binomial and Poisson laws."""
