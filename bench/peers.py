"""Prints the seconds that one other library takes to fit, on one thread. bench/training.mjs calls it.

    python3 bench/peers.py als events.csv.gz    # needs: pip install implicit scikit-learn pandas
    python3 bench/peers.py bpr events.csv.gz cases.jsonl.gz    # prints its nDCG@10 instead
"""

import sys
import time
import warnings

import implicit
import numpy
import pandas
import scipy
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits


def fit(job, matrix):
    if job == "svd":
        return randomized_svd(matrix, n_components=64)
    if job == "ease":
        products = (matrix.T @ matrix).toarray()
        products[numpy.diag_indices_from(products)] += 500
        upper, _ = scipy.linalg.lapack.spotri(scipy.linalg.lapack.spotrf(products)[0])
        whole = numpy.triu(upper, 1).T + numpy.triu(upper)
        return whole / -whole.diagonal()
    if job == "als":
        model = implicit.cpu.als.AlternatingLeastSquares(
            factors=64, regularization=30, alpha=2, iterations=15, num_threads=1
        )
    elif job == "bpr":
        model = implicit.cpu.bpr.BayesianPersonalizedRanking(factors=64, iterations=30, num_threads=1)
    else:
        model = implicit.nearest_neighbours.CosineRecommender(K=100, num_threads=1)
    model.fit(matrix, show_progress=False)
    return model


def sparse(table):
    (users, _), (items, names) = (pandas.factorize(table[column]) for column in ("user", "item"))
    return scipy.sparse.csr_matrix((numpy.ones(len(table), "float32"), (users, items))), names


def ndcg(job, table, cases):
    """For implicit's models. Its bpr cannot fold a visitor in, so the cases' histories are trained on too."""
    histories = pandas.DataFrame({"user": range(len(cases)), "item": cases.history}).explode("item")
    matrix, names = sparse(pandas.concat([histories, table]))
    own = numpy.arange(len(cases))
    lists, _ = fit(job, matrix).recommend(own, matrix[own], N=10)
    gains = 1 / numpy.log2(numpy.arange(10) + 2)
    scores = (gains @ names[items].isin(truth) / gains[: len(truth)].sum() for items, truth in zip(lists, cases.truth))
    return sum(scores) / len(cases)


job, path, *cases = sys.argv[1:]
table = pandas.read_csv(path, dtype=str)
if cases:
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        print(ndcg(job, table, pandas.read_json(cases[0], lines=True)))
    sys.exit()
matrix, _ = sparse(table)
seconds = []
with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
    for _ in range(3):
        start = time.perf_counter()
        fit(job, matrix)
        seconds.append(time.perf_counter() - start)
print(min(seconds))
