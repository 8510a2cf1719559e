# Model-written from the statements alone, and model-labelled.

- name: fit-a-line-beginner
  problem: fit-a-line
  verdict: pass
  code: |
    def fit_line(x, y, lr, steps):
        w = 0
        b = 0
        n = len(x)
        for step in range(steps):
            dw = 0
            db = 0
            for i in range(n):
                error = w * x[i] + b - y[i]
                dw += 2 * error * x[i] / n
                db += 2 * error / n
            w = w - lr * dw
            b = b - lr * db
        return w, b
- name: fit-a-line-expert
  problem: fit-a-line
  verdict: pass
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        A = np.column_stack([x, np.ones_like(x)])
        theta = np.zeros(2)
        for _ in range(steps):
            theta -= lr * 2 / len(x) * A.T @ (A @ theta - y)
        return tuple(theta)
- name: fit-a-line-no-two
  problem: fit-a-line
  verdict: fail
  mistakes: [missing-factor]
  code: |
    def fit_line(x, y, lr, steps):
        w = 0
        b = 0
        n = len(x)
        for step in range(steps):
            dw = 0
            db = 0
            for i in range(n):
                error = w * x[i] + b - y[i]
                dw += error * x[i] / n
                db += error / n
            w = w - lr * dw
            b = b - lr * db
        return w, b
- name: fit-a-line-slopes-never-reset
  problem: fit-a-line
  verdict: fail
  mistakes: [slopes-not-reset]
  code: |
    def fit_line(x, y, lr, steps):
        w = 0
        b = 0
        n = len(x)
        dw = 0
        db = 0
        for step in range(steps):
            for i in range(n):
                error = w * x[i] + b - y[i]
                dw += 2 * error * x[i] / n
                db += 2 * error / n
            w = w - lr * dw
            b = b - lr * db
        return w, b
- name: masks-and-one-hot-beginner
  problem: masks-and-one-hot
  verdict: pass
  code: |
    import numpy as np

    def one_hot(labels, k):
        table = np.zeros((len(labels), k))
        rows = np.arange(len(labels))
        table[rows, labels] = 1
        table[labels == -1] = 0
        return table
- name: masks-and-one-hot-expert
  problem: masks-and-one-hot
  verdict: pass
  code: |
    import numpy as np

    def one_hot(labels, k):
        return np.eye(k + 1, k, dtype=np.uint8)[labels]
- name: masks-and-one-hot-clears-class-zero
  problem: masks-and-one-hot
  verdict: fail
  mistakes: [class-zero-dropped]
  code: |
    import numpy as np

    def one_hot(labels, k):
        table = np.zeros((len(labels), k))
        rows = np.arange(len(labels))
        table[rows, labels] = 1
        table[labels <= 0] = 0
        return table
- name: masks-and-one-hot-identity-rows
  problem: masks-and-one-hot
  verdict: fail
  mistakes: [negative-index]
  code: |
    import numpy as np

    def one_hot(labels, k):
        return np.eye(k, dtype=np.uint8)[labels]
- name: mean-squared-error-beginner
  problem: mean-squared-error
  verdict: pass
  code: |
    def mean_squared_error(y, p):
        if p.shape != y.shape:
            p = p[:, 0]
        errors = p - y
        return (errors * errors).sum() / len(y)
- name: mean-squared-error-expert
  problem: mean-squared-error
  verdict: pass
  code: |
    import numpy as np

    def mean_squared_error(y, p):
        return np.linalg.norm(np.squeeze(p) - y) ** 2 / y.size
- name: mean-squared-error-ravel-discarded
  problem: mean-squared-error
  verdict: fail
  mistakes: [shape-broadcast]
  code: |
    def mean_squared_error(y, p):
        if p.shape != y.shape:
            p.ravel()
        errors = p - y
        return (errors * errors).sum() / len(y)
- name: mean-squared-error-squares-the-sum
  problem: mean-squared-error
  verdict: fail
  mistakes: [squared-after-sum]
  code: |
    def mean_squared_error(y, p):
        if p.shape != y.shape:
            p = p[:, 0]
        errors = p - y
        return errors.sum() ** 2 / len(y)
- name: pairwise-distances-beginner
  problem: pairwise-distances
  verdict: pass
  code: |
    def squared_distances(A, B):
        n, d = A.shape
        m = len(B)
        difference = A.reshape(n, 1, d) - B.reshape(1, m, d)
        return (difference ** 2).sum(axis=2)
- name: pairwise-distances-expert
  problem: pairwise-distances
  verdict: pass
  code: |
    import numpy as np

    def squared_distances(A, B):
        lengths = np.add.outer(np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B))
        return lengths - 2 * A @ B.T
- name: pairwise-distances-sum-then-square
  problem: pairwise-distances
  verdict: fail
  mistakes: [squared-after-sum]
  code: |
    def squared_distances(A, B):
        n, d = A.shape
        m = len(B)
        difference = A.reshape(n, 1, d) - B.reshape(1, m, d)
        return difference.sum(axis=2) ** 2
- name: pairwise-distances-no-two
  problem: pairwise-distances
  verdict: fail
  mistakes: [missing-factor]
  code: |
    import numpy as np

    def squared_distances(A, B):
        lengths = np.add.outer(np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B))
        return lengths - A @ B.T
- name: reshape-or-transpose-beginner
  problem: reshape-or-transpose
  verdict: pass
  code: |
    def to_patches(image, p):
        h, w = image.shape
        blocks = image.reshape(h // p, p, w // p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(-1, p * p)

    def from_patches(patches, h, w, p):
        blocks = patches.reshape(h // p, w // p, p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(h, w)
- name: reshape-or-transpose-expert
  problem: reshape-or-transpose
  verdict: pass
  code: |
    import numpy as np

    def to_patches(image, p):
        return np.lib.stride_tricks.sliding_window_view(image, (p, p))[::p, ::p].reshape(-1, p * p)

    def from_patches(patches, h, w, p):
        image = np.empty(h * w, patches.dtype)
        image[to_patches(np.arange(h * w).reshape(h, w), p)] = patches
        return image.reshape(h, w)
- name: reshape-or-transpose-same-split-back
  problem: reshape-or-transpose
  verdict: fail
  mistakes: [wrong-inverse]
  code: |
    def to_patches(image, p):
        h, w = image.shape
        blocks = image.reshape(h // p, p, w // p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(-1, p * p)

    def from_patches(patches, h, w, p):
        blocks = patches.reshape(h // p, p, w // p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(h, w)
- name: reshape-or-transpose-height-and-width-swapped
  problem: reshape-or-transpose
  verdict: fail
  mistakes: [height-for-width]
  code: |
    def to_patches(image, p):
        w, h = image.shape
        blocks = image.reshape(h // p, p, w // p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(-1, p * p)

    def from_patches(patches, h, w, p):
        blocks = patches.reshape(h // p, w // p, p, p)
        return blocks.transpose(0, 2, 1, 3).reshape(h, w)
- name: rows-and-columns-beginner
  problem: rows-and-columns
  verdict: pass
  code: |
    def row_shares(X):
        totals = X.sum(axis=1)
        return (X.T / totals).T
- name: rows-and-columns-expert
  problem: rows-and-columns
  verdict: pass
  code: |
    import numpy as np

    def row_shares(X):
        return X / np.linalg.norm(X, ord=1, axis=-1, keepdims=True)
- name: rows-and-columns-flat-totals
  problem: rows-and-columns
  verdict: fail
  mistakes: [shape-broadcast]
  code: |
    def row_shares(X):
        totals = X.sum(axis=1)
        return X / totals
- name: rows-and-columns-euclidean-length
  problem: rows-and-columns
  verdict: fail
  mistakes: [divided-by-length]
  code: |
    import numpy as np

    def row_shares(X):
        return X / np.linalg.norm(X, axis=-1, keepdims=True)
- name: ab-test-beginner
  problem: ab-test
  verdict: pass
  code: |
    import math

    def ab_test(x_a, n_a, x_b, n_b):
        r = (x_a + x_b) / (n_a + n_b)
        if r == 0 or r == 1:
            return 0.0, 1.0
        z = (x_b / n_b - x_a / n_a) / math.sqrt(r * (1 - r) * (1 / n_a + 1 / n_b))
        below = 0.5 * (1 + math.erf(abs(z) / math.sqrt(2)))
        return z, 2 * (1 - below)
- name: ab-test-expert
  problem: ab-test
  verdict: pass
  code: |
    from statistics import NormalDist

    def ab_test(x_a, n_a, x_b, n_b):
        n, x = n_a + n_b, x_a + x_b
        if x in (0, n):
            return 0.0, 1.0
        z = (x_b * n_a - x_a * n_b) * (n / (x * (n - x) * n_a * n_b)) ** 0.5
        return z, 2 * NormalDist().cdf(-abs(z))
- name: ab-test-no-abs
  problem: ab-test
  verdict: fail
  mistakes: [sign-kept]
  code: |
    import math

    def ab_test(x_a, n_a, x_b, n_b):
        r = (x_a + x_b) / (n_a + n_b)
        if r == 0 or r == 1:
            return 0.0, 1.0
        z = (x_b / n_b - x_a / n_a) / math.sqrt(r * (1 - r) * (1 / n_a + 1 / n_b))
        below = 0.5 * (1 + math.erf(z / math.sqrt(2)))
        return z, 2 * (1 - below)
- name: ab-test-either-group-empty
  problem: ab-test
  verdict: fail
  mistakes: [one-group-without-clicks]
  code: |
    import math

    def ab_test(x_a, n_a, x_b, n_b):
        r = (x_a + x_b) / (n_a + n_b)
        if x_a == 0 or x_b == 0 or r == 1:
            return 0.0, 1.0
        z = (x_b / n_b - x_a / n_a) / math.sqrt(r * (1 - r) * (1 / n_a + 1 / n_b))
        below = 0.5 * (1 + math.erf(abs(z) / math.sqrt(2)))
        return z, 2 * (1 - below)
- name: average-precision-beginner
  problem: average-precision
  verdict: pass
  code: |
    def average_precision(y_true, scores):
        positives = sum(y_true)
        if positives == 0:
            raise ValueError("no positive")
        total = 0
        last = 0
        for t in sorted(set(scores), reverse=True):
            flagged = 0
            hits = 0
            for i in range(len(scores)):
                if scores[i] >= t:
                    flagged += 1
                    hits += y_true[i]
            recall = hits / positives
            total += (recall - last) * hits / flagged
            last = recall
        return total
- name: average-precision-expert
  problem: average-precision
  verdict: pass
  code: |
    import numpy as np

    def average_precision(y_true, scores):
        if not y_true.any():
            raise ValueError
        found = np.sort(-scores[y_true == 1])
        hits = np.searchsorted(found, found, "right")
        return np.mean(hits / np.searchsorted(np.sort(-scores), found, "right"))
- name: average-precision-ascending
  problem: average-precision
  verdict: fail
  mistakes: [thresholds-rising]
  code: |
    def average_precision(y_true, scores):
        positives = sum(y_true)
        if positives == 0:
            raise ValueError("no positive")
        total = 0
        last = 0
        for t in sorted(set(scores)):
            flagged = 0
            hits = 0
            for i in range(len(scores)):
                if scores[i] >= t:
                    flagged += 1
                    hits += y_true[i]
            recall = hits / positives
            total += (recall - last) * hits / flagged
            last = recall
        return total
- name: average-precision-ties-one-by-one
  problem: average-precision
  verdict: fail
  mistakes: [ties-broken-by-position]
  code: |
    import numpy as np

    def average_precision(y_true, scores):
        if not y_true.any():
            raise ValueError
        y = y_true[np.argsort(scores)[::-1]]
        return (y * np.cumsum(y) / np.arange(1, len(y) + 1)).sum() / y.sum()
- name: bootstrap-interval-beginner
  problem: bootstrap-interval
  verdict: pass
  code: |
    import math
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        n = len(data)
        values = []
        for _ in range(resamples):
            sample = [data[i] for i in rng.integers(0, n, size=n)]
            values.append(statistic(np.array(sample)))
        values.sort()

        def quantile(q):
            place = q * (resamples - 1)
            low, high = math.floor(place), math.ceil(place)
            return values[low] + (place - low) * (values[high] - values[low])

        return quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)
- name: bootstrap-interval-expert
  problem: bootstrap-interval
  verdict: pass
  code: |
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        values = list(map(statistic, rng.choice(data, (resamples, len(data)))))
        tail = 50 * (1 - confidence)
        return tuple(np.percentile(values, [tail, 100 - tail]))
- name: bootstrap-interval-fractions-as-percentiles
  problem: bootstrap-interval
  verdict: fail
  mistakes: [percent-for-share]
  code: |
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        values = list(map(statistic, rng.choice(data, (resamples, len(data)))))
        tail = 0.5 * (1 - confidence)
        return tuple(np.percentile(values, [tail, 1 - tail]))
- name: bootstrap-interval-last-sample-never-drawn
  problem: bootstrap-interval
  verdict: fail
  mistakes: []
  code: |
    import math
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        n = len(data)
        values = []
        for _ in range(resamples):
            sample = [data[i] for i in rng.integers(0, max(n - 1, 1), size=n)]
            values.append(statistic(np.array(sample)))
        values.sort()

        def quantile(q):
            place = q * (resamples - 1)
            low, high = math.floor(place), math.ceil(place)
            return values[low] + (place - low) * (values[high] - values[low])

        return quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)
- name: bootstrap-interval-upper-limit-lowered
  problem: bootstrap-interval
  verdict: fail
  mistakes: [last-sample-never-drawn]
  code: |
    import math
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        n = len(data)
        values = []
        for _ in range(resamples):
            sample = [data[i] for i in rng.integers(0, n - 1, size=n)]
            values.append(statistic(np.array(sample)))
        values.sort()

        def quantile(q):
            place = q * (resamples - 1)
            low, high = math.floor(place), math.ceil(place)
            return values[low] + (place - low) * (values[high] - values[low])

        return quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)
- name: cosine-top-k-beginner
  problem: cosine-top-k
  verdict: pass
  code: |
    import math
    import numpy as np

    def cosine_top_k(queries, items, k):
        result = []
        for q in queries:
            similarities = []
            for x in items:
                lengths = math.sqrt(sum(q * q)) * math.sqrt(sum(x * x))
                similarities.append(0 if lengths == 0 else sum(q * x) / lengths)
            order = sorted(range(len(items)), key=lambda i: similarities[i], reverse=True)
            result.append(order[:k])
        return np.array(result)
- name: cosine-top-k-expert
  problem: cosine-top-k
  verdict: pass
  code: |
    import numpy as np

    def cosine_top_k(queries, items, k):
        def unit(A):
            return A / np.maximum(np.linalg.norm(A, axis=1, keepdims=True), 1e-12)

        S = -unit(queries) @ unit(items).T
        k = min(k, len(items))
        top = np.argpartition(S, k - 1, axis=1)[:, :k]
        return np.take_along_axis(top, np.take_along_axis(S, top, 1).argsort(1), 1)
- name: cosine-top-k-partition-unsorted
  problem: cosine-top-k
  verdict: fail
  mistakes: []
  code: |
    import numpy as np

    def cosine_top_k(queries, items, k):
        def unit(A):
            return A / np.maximum(np.linalg.norm(A, axis=1, keepdims=True), 1e-12)

        S = -unit(queries) @ unit(items).T
        k = min(k, len(items))
        top = np.argpartition(S, k - 1, axis=1)[:, :k]
        return top
- name: cosine-top-k-squared-lengths
  problem: cosine-top-k
  verdict: fail
  mistakes: [squared-length]
  code: |
    import numpy as np

    def cosine_top_k(queries, items, k):
        result = []
        for q in queries:
            similarities = []
            for x in items:
                lengths = (sum(q * q)) * (sum(x * x))
                similarities.append(0 if lengths == 0 else sum(q * x) / lengths)
            order = sorted(range(len(items)), key=lambda i: similarities[i], reverse=True)
            result.append(order[:k])
        return np.array(result)
- name: gaussian-mixture-em-beginner
  problem: gaussian-mixture-em
  verdict: pass
  code: |
    import math
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        n, d = X.shape
        K = len(weights)
        r = np.zeros((n, K))
        for i in range(n):
            for k in range(K):
                r[i, k] = math.log(weights[k])
                for j in range(d):
                    v = variances[k, j]
                    r[i, k] -= 0.5 * (math.log(2 * math.pi * v) + (X[i, j] - means[k, j]) ** 2 / v)
            r[i] = np.exp(r[i] - max(r[i]))
            r[i] /= sum(r[i])
        N = r.sum(axis=0)
        mu = np.zeros((K, d))
        var = np.zeros((K, d))
        for k in range(K):
            for i in range(n):
                mu[k] += r[i, k] * X[i] / N[k]
            for i in range(n):
                var[k] += r[i, k] * (X[i] - mu[k]) ** 2 / N[k]
        return N / n, mu, var + reg
- name: gaussian-mixture-em-expert
  problem: gaussian-mixture-em
  verdict: pass
  code: |
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        L = np.log(weights) - 0.5 * (np.log(variances) + (X[:, None] - means) ** 2 / variances).sum(2)
        R = np.exp(L - np.logaddexp.reduce(L, axis=1, keepdims=True))
        N = R.sum(0)[:, None]
        mu = R.T @ X / N
        return R.mean(0), mu, R.T @ X**2 / N - mu**2 + reg
- name: gaussian-mixture-em-old-mean
  problem: gaussian-mixture-em
  verdict: fail
  mistakes: [old-means]
  code: |
    import math
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        n, d = X.shape
        K = len(weights)
        r = np.zeros((n, K))
        for i in range(n):
            for k in range(K):
                r[i, k] = math.log(weights[k])
                for j in range(d):
                    v = variances[k, j]
                    r[i, k] -= 0.5 * (math.log(2 * math.pi * v) + (X[i, j] - means[k, j]) ** 2 / v)
            r[i] = np.exp(r[i] - max(r[i]))
            r[i] /= sum(r[i])
        N = r.sum(axis=0)
        mu = np.zeros((K, d))
        var = np.zeros((K, d))
        for k in range(K):
            for i in range(n):
                mu[k] += r[i, k] * X[i] / N[k]
            for i in range(n):
                var[k] += r[i, k] * (X[i] - means[k]) ** 2 / N[k]
        return N / n, mu, var + reg
- name: gaussian-mixture-em-one-maximum-for-all
  problem: gaussian-mixture-em
  verdict: fail
  mistakes: [underflow]
  code: |
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        L = np.log(weights) - 0.5 * (np.log(variances) + (X[:, None] - means) ** 2 / variances).sum(2)
        R = np.exp(L - L.max())
        R /= R.sum(1, keepdims=True)
        N = R.sum(0)[:, None]
        mu = R.T @ X / N
        return R.mean(0), mu, R.T @ X**2 / N - mu**2 + reg
- name: grouped-and-stratified-splits-beginner
  problem: grouped-and-stratified-splits
  verdict: pass
  code: |
    import numpy as np

    def assign_folds(y, groups, k):
        members = {}
        for i in range(len(y)):
            members.setdefault(groups[i], []).append(i)
        if len(members) < k:
            raise ValueError("too few groups")
        folds = [[] for _ in range(k)]
        result = [0] * len(y)
        for g in sorted(members, key=lambda g: (-len(members[g]), g)):
            label = y[members[g][0]]
            best = min(range(k), key=lambda f: (folds[f].count(label), len(folds[f])))
            for i in members[g]:
                folds[best].append(label)
                result[i] = best
        return np.array(result)
- name: grouped-and-stratified-splits-expert
  problem: grouped-and-stratified-splits
  verdict: pass
  code: |
    import numpy as np

    def assign_folds(y, groups, k):
        ids, first, inverse, sizes = np.unique(groups, True, True, True)
        if len(ids) < k:
            raise ValueError
        counts = np.zeros((k, y.max() + 1), int)
        fold = np.empty(len(ids), int)
        for g in np.argsort(-sizes, kind="stable"):
            fold[g] = np.lexsort((counts.sum(1), counts[:, y[first[g]]]))[0]
            counts[fold[g], y[first[g]]] += sizes[g]
        return fold[inverse]
- name: grouped-and-stratified-splits-ties-by-appearance
  problem: grouped-and-stratified-splits
  verdict: fail
  mistakes: [ties-by-appearance]
  code: |
    import numpy as np

    def assign_folds(y, groups, k):
        members = {}
        for i in range(len(y)):
            members.setdefault(groups[i], []).append(i)
        if len(members) < k:
            raise ValueError("too few groups")
        folds = [[] for _ in range(k)]
        result = [0] * len(y)
        for g in sorted(members, key=lambda g: -len(members[g])):
            label = y[members[g][0]]
            best = min(range(k), key=lambda f: (folds[f].count(label), len(folds[f])))
            for i in members[g]:
                folds[best].append(label)
                result[i] = best
        return np.array(result)
- name: grouped-and-stratified-splits-counts-groups
  problem: grouped-and-stratified-splits
  verdict: fail
  mistakes: [groups-counted]
  code: |
    import numpy as np

    def assign_folds(y, groups, k):
        ids, first, inverse, sizes = np.unique(groups, True, True, True)
        if len(ids) < k:
            raise ValueError
        counts = np.zeros((k, y.max() + 1), int)
        fold = np.empty(len(ids), int)
        for g in np.argsort(-sizes, kind="stable"):
            fold[g] = np.lexsort((counts.sum(1), counts[:, y[first[g]]]))[0]
            counts[fold[g], y[first[g]]] += 1
        return fold[inverse]
- name: grouped-and-stratified-splits-unstable-sort
  problem: grouped-and-stratified-splits
  verdict: fail
  mistakes: [unstable-sort]
  code: |
    import numpy as np

    def assign_folds(y, groups, k):
        ids, first, inverse, sizes = np.unique(groups, True, True, True)
        if len(ids) < k:
            raise ValueError
        counts = np.zeros((k, y.max() + 1), int)
        fold = np.empty(len(ids), int)
        for g in np.argsort(-sizes):
            fold[g] = np.lexsort((counts.sum(1), counts[:, y[first[g]]]))[0]
            counts[fold[g], y[first[g]]] += sizes[g]
        return fold[inverse]
- name: lasso-beginner
  problem: lasso
  verdict: pass
  code: |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        n, d = X.shape
        w = [0.0] * d
        for _ in range(sweeps):
            for j in range(d):
                rho = 0
                z = 0
                for i in range(n):
                    r = y[i]
                    for k in range(d):
                        if k != j:
                            r -= X[i][k] * w[k]
                    rho += X[i][j] * r / n
                    z += X[i][j] ** 2 / n
                if rho > lam:
                    w[j] = (rho - lam) / z
                elif rho < -lam:
                    w[j] = (rho + lam) / z
                else:
                    w[j] = 0.0
        return np.array(w)
- name: lasso-expert
  problem: lasso
  verdict: pass
  code: |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        gram, c = X.T @ X / len(y), X.T @ y / len(y)
        w = np.zeros(len(c))
        for _ in range(sweeps):
            for j in np.flatnonzero(gram.diagonal()):
                rho = c[j] - gram[j] @ w + gram[j, j] * w[j]
                w[j] = (rho - np.clip(rho, -lam, lam)) / gram[j, j]
        return w
- name: lasso-never-back-to-zero
  problem: lasso
  verdict: fail
  mistakes: [never-back-to-zero]
  code: |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        n, d = X.shape
        w = [0.0] * d
        for _ in range(sweeps):
            for j in range(d):
                rho = 0
                z = 0
                for i in range(n):
                    r = y[i]
                    for k in range(d):
                        if k != j:
                            r -= X[i][k] * w[k]
                    rho += X[i][j] * r / n
                    z += X[i][j] ** 2 / n
                if rho > lam:
                    w[j] = (rho - lam) / z
                elif rho < -lam:
                    w[j] = (rho + lam) / z
        return np.array(w)
- name: lasso-sums
  problem: lasso
  verdict: fail
  mistakes: [penalty-against-sum]
  code: |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        gram, c = X.T @ X, X.T @ y
        w = np.zeros(len(c))
        for _ in range(sweeps):
            for j in np.flatnonzero(gram.diagonal()):
                rho = c[j] - gram[j] @ w + gram[j, j] * w[j]
                w[j] = (rho - np.clip(rho, -lam, lam)) / gram[j, j]
        return w
- name: ranking-metrics-beginner
  problem: ranking-metrics
  verdict: pass
  code: |
    import math

    def ranking_metrics(ranked, relevance, k):
        relevant = len([g for g in relevance if g > 0])
        if relevant == 0:
            return 0.0, 0.0, 0.0
        found, reciprocal, dcg, ideal = 0, 0, 0, 0
        for i, item in enumerate(ranked[:k], 1):
            if relevance[item] > 0:
                found += 1
                if found == 1:
                    reciprocal = 1 / i
            dcg += (2 ** relevance[item] - 1) / math.log(i + 1, 2)
        for i, grade in enumerate(sorted(relevance, reverse=True)[:k], 1):
            ideal += (2 ** grade - 1) / math.log(i + 1, 2)
        return found / relevant, reciprocal, dcg / ideal
- name: ranking-metrics-expert
  problem: ranking-metrics
  verdict: pass
  code: |
    import numpy as np

    def ranking_metrics(ranked, relevance, k):
        def dcg(r):
            return (np.exp2(r) - 1) @ (1 / np.log2(np.arange(len(r)) + 2))

        r = relevance[ranked[:k]]
        if not r.any():
            return 0.0, 0.0, 0.0
        recall = np.count_nonzero(r) / np.count_nonzero(relevance)
        return recall, 1 / (np.argmax(r > 0) + 1), dcg(r) / dcg(np.sort(relevance)[::-1][:k])
- name: ranking-metrics-last-hit
  problem: ranking-metrics
  verdict: fail
  mistakes: [last-hit]
  code: |
    import math

    def ranking_metrics(ranked, relevance, k):
        relevant = len([g for g in relevance if g > 0])
        if relevant == 0:
            return 0.0, 0.0, 0.0
        found, reciprocal, dcg, ideal = 0, 0, 0, 0
        for i, item in enumerate(ranked[:k], 1):
            if relevance[item] > 0:
                found += 1
                if found >= 1:
                    reciprocal = 1 / i
            dcg += (2 ** relevance[item] - 1) / math.log(i + 1, 2)
        for i, grade in enumerate(sorted(relevance, reverse=True)[:k], 1):
            ideal += (2 ** grade - 1) / math.log(i + 1, 2)
        return found / relevant, reciprocal, dcg / ideal
- name: ranking-metrics-ideal-as-short-as-results
  problem: ranking-metrics
  verdict: fail
  mistakes: [ideal-too-short]
  code: |
    import numpy as np

    def ranking_metrics(ranked, relevance, k):
        def dcg(r):
            return (np.exp2(r) - 1) @ (1 / np.log2(np.arange(len(r)) + 2))

        r = relevance[ranked[:k]]
        if not r.any():
            return 0.0, 0.0, 0.0
        recall = np.count_nonzero(r) / np.count_nonzero(relevance)
        return recall, 1 / (np.argmax(r > 0) + 1), dcg(r) / dcg(np.sort(relevance)[::-1][:len(r)])
- name: activation-backward-beginner
  problem: activation-backward
  verdict: pass
  code: |
    import math
    import numpy as np

    def sigmoid(x):
        if x >= 0:
            return 1 / (1 + math.exp(-x))
        return math.exp(x) / (1 + math.exp(x))

    def activation_backward(name, z, g):
        out = []
        for x, upstream in zip(z.flatten(), g.flatten()):
            s = sigmoid(x)
            if name == "relu":
                slope = 1 if x > 0 else 0
            elif name == "sigmoid":
                slope = s * (1 - s)
            elif name == "tanh":
                slope = 1 - math.tanh(x) ** 2
            else:
                slope = s + x * s * (1 - s)
            out.append(upstream * slope)
        return np.array(out).reshape(z.shape)
- name: activation-backward-expert
  problem: activation-backward
  verdict: pass
  code: |
    import numpy as np

    def activation_backward(name, z, g):
        s = 0.5 * (1 + np.tanh(z / 2))
        match name:
            case "relu":
                return g * np.heaviside(z, 0)
            case "sigmoid":
                return g * s * (1 - s)
            case "tanh":
                return g / np.cosh(z) ** 2
        return g * s * (1 + z * (1 - s))
- name: activation-backward-input-as-output
  problem: activation-backward
  verdict: fail
  mistakes: [input-for-output]
  code: |
    import math
    import numpy as np

    def sigmoid(x):
        if x >= 0:
            return 1 / (1 + math.exp(-x))
        return math.exp(x) / (1 + math.exp(x))

    def activation_backward(name, z, g):
        out = []
        for x, upstream in zip(z.flatten(), g.flatten()):
            s = sigmoid(x)
            if name == "relu":
                slope = 1 if x > 0 else 0
            elif name == "sigmoid":
                slope = s * (1 - s)
            elif name == "tanh":
                slope = 1 - x ** 2
            else:
                slope = s + x * s * (1 - s)
            out.append(upstream * slope)
        return np.array(out).reshape(z.shape)
- name: activation-backward-missing-brackets
  problem: activation-backward
  verdict: fail
  mistakes: []
  code: |
    import numpy as np

    def activation_backward(name, z, g):
        s = 0.5 * (1 + np.tanh(z / 2))
        match name:
            case "relu":
                return g * np.heaviside(z, 0)
            case "sigmoid":
                return g * s * (1 - s)
            case "tanh":
                return g / np.cosh(z) ** 2
        return g * s + z * s * (1 - s)
- name: adamw-beginner
  problem: adamw
  verdict: pass
  code: |
    import numpy as np

    class AdamW:
        def __init__(self, learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.decay = learning_rate, weight_decay
            self.b1, self.b2, self.eps = beta1, beta2, eps
            self.m, self.v, self.t = {}, {}, {}

        def step(self, parameters, gradients):
            new = {}
            for name in parameters:
                w = parameters[name].copy()
                if name in gradients:
                    g = gradients[name]
                    self.t[name] = self.t.get(name, 0) + 1
                    self.m[name] = self.b1 * self.m.get(name, 0) + (1 - self.b1) * g
                    self.v[name] = self.b2 * self.v.get(name, 0) + (1 - self.b2) * g * g
                    m = self.m[name] / (1 - self.b1 ** self.t[name])
                    v = self.v[name] / (1 - self.b2 ** self.t[name])
                    if len(w.shape) >= 2:
                        w -= self.lr * self.decay * w
                    w -= self.lr * m / (np.sqrt(v) + self.eps)
                new[name] = w
            return new
- name: adamw-expert
  problem: adamw
  verdict: pass
  code: |
    import numpy as np

    from dataclasses import dataclass, field

    @dataclass
    class AdamW:
        learning_rate: float
        weight_decay: float
        beta1: float = 0.9
        beta2: float = 0.999
        eps: float = 1e-8
        state: dict = field(default_factory=dict)

        def update(self, name, w, g):
            m, v, t = self.state.get(name, (0, 0, 0))
            m, v, t = m + (1 - self.beta1) * (g - m), v + (1 - self.beta2) * (g**2 - v), t + 1
            self.state[name] = m, v, t
            move = m / (1 - self.beta1**t) / (np.sqrt(v / (1 - self.beta2**t)) + self.eps)
            return w - self.learning_rate * (move + self.weight_decay * (w.ndim > 1) * w)

        def step(self, parameters, gradients):
            return parameters | {n: self.update(n, parameters[n], g) for n, g in gradients.items()}
- name: adamw-length-for-axes
  problem: adamw
  verdict: fail
  mistakes: []
  code: |
    import numpy as np

    class AdamW:
        def __init__(self, learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.decay = learning_rate, weight_decay
            self.b1, self.b2, self.eps = beta1, beta2, eps
            self.m, self.v, self.t = {}, {}, {}

        def step(self, parameters, gradients):
            new = {}
            for name in parameters:
                w = parameters[name].copy()
                if name in gradients:
                    g = gradients[name]
                    self.t[name] = self.t.get(name, 0) + 1
                    self.m[name] = self.b1 * self.m.get(name, 0) + (1 - self.b1) * g
                    self.v[name] = self.b2 * self.v.get(name, 0) + (1 - self.b2) * g * g
                    m = self.m[name] / (1 - self.b1 ** self.t[name])
                    v = self.v[name] / (1 - self.b2 ** self.t[name])
                    if len(w) >= 2:
                        w -= self.lr * self.decay * w
                    w -= self.lr * m / (np.sqrt(v) + self.eps)
                new[name] = w
            return new
- name: adamw-state-never-saved
  problem: adamw
  verdict: fail
  mistakes: [state-not-kept]
  code: |
    import numpy as np

    from dataclasses import dataclass, field

    @dataclass
    class AdamW:
        learning_rate: float
        weight_decay: float
        beta1: float = 0.9
        beta2: float = 0.999
        eps: float = 1e-8
        state: dict = field(default_factory=dict)

        def update(self, name, w, g):
            m, v, t = self.state.get(name, (0, 0, 0))
            m, v, t = m + (1 - self.beta1) * (g - m), v + (1 - self.beta2) * (g**2 - v), t + 1
            move = m / (1 - self.beta1**t) / (np.sqrt(v / (1 - self.beta2**t)) + self.eps)
            return w - self.learning_rate * (move + self.weight_decay * (w.ndim > 1) * w)

        def step(self, parameters, gradients):
            return parameters | {n: self.update(n, parameters[n], g) for n, g in gradients.items()}
- name: attention-backward-beginner
  problem: attention-backward
  verdict: pass
  code: |
    import math
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        dQ, dK, dV = np.zeros(Q.shape), np.zeros(K.shape), np.zeros(V.shape)
        root = math.sqrt(Q.shape[1])
        for i in range(len(Q)):
            seen = i + 1 if causal else len(K)
            s = np.array([Q[i] @ K[j] / root for j in range(seen)])
            a = np.exp(s - s.max())
            a /= a.sum()
            da = np.array([G[i] @ V[j] for j in range(seen)])
            ds = (np.diag(a) - np.outer(a, a)) @ da
            for j in range(seen):
                dV[j] += a[j] * G[i]
                dQ[i] += ds[j] * K[j] / root
                dK[j] += ds[j] * Q[i] / root
        return dQ, dK, dV
- name: attention-backward-expert
  problem: attention-backward
  verdict: pass
  code: |
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        scale = Q.shape[1] ** -0.5
        S = Q @ K.T * scale
        if causal:
            S += np.triu(np.full(S.shape, -1e9), 1)
        A = np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
        dS = A * (G @ V.T - (G * (A @ V)).sum(1, keepdims=True)) * scale
        return dS @ K, dS.T @ Q, A.T @ G
- name: attention-backward-diagonal-only
  problem: attention-backward
  verdict: fail
  mistakes: [diagonal-jacobian]
  code: |
    import math
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        dQ, dK, dV = np.zeros(Q.shape), np.zeros(K.shape), np.zeros(V.shape)
        root = math.sqrt(Q.shape[1])
        for i in range(len(Q)):
            seen = i + 1 if causal else len(K)
            s = np.array([Q[i] @ K[j] / root for j in range(seen)])
            a = np.exp(s - s.max())
            a /= a.sum()
            da = np.array([G[i] @ V[j] for j in range(seen)])
            ds = a * (1 - a) * da
            for j in range(seen):
                dV[j] += a[j] * G[i]
                dQ[i] += ds[j] * K[j] / root
                dK[j] += ds[j] * Q[i] / root
        return dQ, dK, dV
- name: attention-backward-unscaled-backward
  problem: attention-backward
  verdict: fail
  mistakes: [missing-scale]
  code: |
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        scale = Q.shape[1] ** -0.5
        S = Q @ K.T * scale
        if causal:
            S += np.triu(np.full(S.shape, -1e9), 1)
        A = np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
        dS = A * (G @ V.T - (G * (A @ V)).sum(1, keepdims=True))
        return dS @ K, dS.T @ Q, A.T @ G
- name: layer-norm-backward-beginner
  problem: layer-norm-backward
  verdict: pass
  code: |
    import math
    import numpy as np

    def layer_norm_backward(X, gamma, G, eps):
        d = len(gamma)
        rows, dgamma, dbeta = [], np.zeros(d), np.zeros(d)
        for x, g in zip(X.reshape(-1, d), G.reshape(-1, d)):
            s = math.sqrt(np.var(x) + eps)
            u = (x - np.mean(x)) / s
            dx = np.zeros(d)
            for k in range(d):
                for j in range(d):
                    dx[k] += g[j] * gamma[j] * ((j == k) - 1 / d - u[j] * u[k] / d) / s
            rows.append(dx)
            dgamma += g * u
            dbeta += g
        return np.array(rows).reshape(X.shape), dgamma, dbeta
- name: layer-norm-backward-expert
  problem: layer-norm-backward
  verdict: pass
  code: |
    def layer_norm_backward(X, gamma, G, eps):
        c = X - X.mean(-1, keepdims=True)
        r = (X.var(-1, keepdims=True) + eps) ** -0.5
        du = G * gamma
        dc = du * r - c * r**3 * (du * c).mean(-1, keepdims=True)
        axes = tuple(range(X.ndim - 1))
        return dc - dc.mean(-1, keepdims=True), (G * c * r).sum(axes), G.sum(axes)
- name: layer-norm-backward-gamma-outside
  problem: layer-norm-backward
  verdict: fail
  mistakes: [scale-applied-last]
  code: |
    import math
    import numpy as np

    def layer_norm_backward(X, gamma, G, eps):
        d = len(gamma)
        rows, dgamma, dbeta = [], np.zeros(d), np.zeros(d)
        for x, g in zip(X.reshape(-1, d), G.reshape(-1, d)):
            s = math.sqrt(np.var(x) + eps)
            u = (x - np.mean(x)) / s
            dx = np.zeros(d)
            for k in range(d):
                for j in range(d):
                    dx[k] += g[j] * gamma[k] * ((j == k) - 1 / d - u[j] * u[k] / d) / s
            rows.append(dx)
            dgamma += g * u
            dbeta += g
        return np.array(rows).reshape(X.shape), dgamma, dbeta
- name: layer-norm-backward-first-axis-only
  problem: layer-norm-backward
  verdict: fail
  mistakes: [first-axis-only]
  code: |
    def layer_norm_backward(X, gamma, G, eps):
        c = X - X.mean(-1, keepdims=True)
        r = (X.var(-1, keepdims=True) + eps) ** -0.5
        du = G * gamma
        dc = du * r - c * r**3 * (du * c).mean(-1, keepdims=True)
        axes = 0
        return dc - dc.mean(-1, keepdims=True), (G * c * r).sum(axes), G.sum(axes)
- name: mlp-backward-beginner
  problem: mlp-backward
  verdict: pass
  code: |
    import numpy as np

    def mlp_backward(X, y, layers):
        grads = [[np.zeros(W.shape), np.zeros(b.shape)] for W, b in layers]
        for x, label in zip(X, y):
            inputs = []
            for W, b in layers:
                inputs.append(x)
                z = x @ W + b
                x = np.maximum(z, 0)
            g = np.exp(z - max(z))
            g = g / sum(g)
            g[label] -= 1
            for l in range(len(layers) - 1, -1, -1):
                grads[l][0] += np.outer(inputs[l], g) / len(X)
                grads[l][1] += g / len(X)
                g = (layers[l][0] @ g) * (inputs[l] > 0)
        return [(dW, db) for dW, db in grads]
- name: mlp-backward-expert
  problem: mlp-backward
  verdict: pass
  code: |
    import numpy as np

    def mlp_backward(X, y, layers):
        def walk(A, rest):
            (W, b), *rest = rest
            Z = A @ W + b
            if rest:
                dA, grads = walk(Z.clip(0), rest)
                dZ = np.where(Z > 0, dA, 0)
            else:
                P = np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))
                dZ, grads = (P - np.eye(len(b))[y]) / len(y), []
            return dZ @ W.T, [(A.T @ dZ, dZ.sum(0)), *grads]

        return walk(X, layers)[1]
- name: mlp-backward-mask-from-output
  problem: mlp-backward
  verdict: fail
  mistakes: [relu-skipped]
  code: |
    import numpy as np

    def mlp_backward(X, y, layers):
        grads = [[np.zeros(W.shape), np.zeros(b.shape)] for W, b in layers]
        for x, label in zip(X, y):
            inputs = []
            for W, b in layers:
                inputs.append(x)
                z = x @ W + b
                x = np.maximum(z, 0)
            g = np.exp(z - max(z))
            g = g / sum(g)
            g[label] -= 1
            for l in range(len(layers) - 1, -1, -1):
                grads[l][0] += np.outer(inputs[l], g) / len(X)
                grads[l][1] += g / len(X)
                g = (layers[l][0] @ g) * (inputs[l] >= 0)
        return [(dW, db) for dW, db in grads]
- name: mlp-backward-bias-averaged-twice
  problem: mlp-backward
  verdict: fail
  mistakes: [averaged-twice]
  code: |
    import numpy as np

    def mlp_backward(X, y, layers):
        def walk(A, rest):
            (W, b), *rest = rest
            Z = A @ W + b
            if rest:
                dA, grads = walk(Z.clip(0), rest)
                dZ = np.where(Z > 0, dA, 0)
            else:
                P = np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))
                dZ, grads = (P - np.eye(len(b))[y]) / len(y), []
            return dZ @ W.T, [(A.T @ dZ, dZ.mean(0)), *grads]

        return walk(X, layers)[1]
- name: mlp-backward-one-maximum-for-all
  problem: mlp-backward
  verdict: fail
  mistakes: [one-maximum-for-all]
  code: |
    import numpy as np

    def mlp_backward(X, y, layers):
        def walk(A, rest):
            (W, b), *rest = rest
            Z = A @ W + b
            if rest:
                dA, grads = walk(Z.clip(0), rest)
                dZ = np.where(Z > 0, dA, 0)
            else:
                P = np.exp(Z - Z.max())
                P /= P.sum(1, keepdims=True)
                dZ, grads = (P - np.eye(len(b))[y]) / len(y), []
            return dZ @ W.T, [(A.T @ dZ, dZ.sum(0)), *grads]

        return walk(X, layers)[1]
- name: warmup-cosine-schedule-beginner
  problem: warmup-cosine-schedule
  verdict: pass
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        elif step <= total:
            p = (step - warmup) / (total - warmup)
            return floor + (peak - floor) * (1 + math.cos(math.pi * p)) / 2
        else:
            return floor
- name: warmup-cosine-schedule-expert
  problem: warmup-cosine-schedule
  verdict: pass
  code: |
    import numpy as np

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return np.interp(step, [0, warmup], [0, peak])
        return peak - (peak - floor) * np.sin(np.interp(step, [warmup, total], [0, np.pi / 2])) ** 2
- name: warmup-cosine-schedule-divides-by-total
  problem: warmup-cosine-schedule
  verdict: fail
  mistakes: [decay-too-long]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        elif step <= total:
            p = (step - warmup) / total
            return floor + (peak - floor) * (1 + math.cos(math.pi * p)) / 2
        else:
            return floor
- name: warmup-cosine-schedule-warmup-inclusive
  problem: warmup-cosine-schedule
  verdict: fail
  mistakes: [division-by-zero]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step <= warmup:
            return peak * step / warmup
        elif step <= total:
            p = (step - warmup) / (total - warmup)
            return floor + (peak - floor) * (1 + math.cos(math.pi * p)) / 2
        else:
            return floor
- name: weight-initialisation-beginner
  problem: weight-initialisation
  verdict: pass
  code: |
    import math
    import numpy as np

    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        v = 2 / fan_in if scheme == "he" else 2 / (fan_in + fan_out)
        W = np.zeros((fan_in, fan_out))
        for i in range(fan_in):
            for j in range(fan_out):
                if distribution == "normal":
                    W[i, j] = rng.normal(0, math.sqrt(v))
                else:
                    W[i, j] = rng.uniform(-math.sqrt(3 * v), math.sqrt(3 * v))
        return W
- name: weight-initialisation-expert
  problem: weight-initialisation
  verdict: pass
  code: |
    import numpy as np

    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        shape = fan_out, fan_in
        if distribution == "normal":
            unit = rng.standard_normal(shape, dtype=np.float32)
        else:
            unit = (rng.random(shape) - 0.5) * 12**0.5
        return unit.T * (2 / {"he": fan_in, "xavier": fan_in + fan_out}[scheme]) ** 0.5
- name: weight-initialisation-variance-as-scale
  problem: weight-initialisation
  verdict: fail
  mistakes: [variance-for-deviation]
  code: |
    import math
    import numpy as np

    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        v = 2 / fan_in if scheme == "he" else 2 / (fan_in + fan_out)
        W = np.zeros((fan_in, fan_out))
        for i in range(fan_in):
            for j in range(fan_out):
                if distribution == "normal":
                    W[i, j] = rng.normal(0, v)
                else:
                    W[i, j] = rng.uniform(-math.sqrt(3 * v), math.sqrt(3 * v))
        return W
- name: weight-initialisation-half-the-interval
  problem: weight-initialisation
  verdict: fail
  mistakes: [limit-as-width]
  code: |
    import numpy as np

    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        shape = fan_out, fan_in
        if distribution == "normal":
            unit = rng.standard_normal(shape, dtype=np.float32)
        else:
            unit = (rng.random(shape) - 0.5) * 3**0.5
        return unit.T * (2 / {"he": fan_in, "xavier": fan_in + fan_out}[scheme]) ** 0.5
