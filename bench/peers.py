"""Prints the seconds that one other library takes to fit, on one thread. bench/training.mjs calls it.

    python3 bench/peers.py als events.csv.gz    # needs: pip install implicit scikit-learn pandas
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
    return model.fit(matrix, show_progress=False)


job, path = sys.argv[1:]
table = pandas.read_csv(path)
coordinates = tuple(pandas.factorize(table[column])[0] for column in ("user", "item"))
matrix = scipy.sparse.csr_matrix((numpy.ones(len(table), "float32"), coordinates))
seconds = []
with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
    for _ in range(3):
        start = time.perf_counter()
        fit(job, matrix)
        seconds.append(time.perf_counter() - start)
print(min(seconds))
