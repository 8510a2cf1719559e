# Wrong programs with the lines at which a teacher could fairly point. Model-written and model-labelled.
# Written from the problems' statements, without reading or running the search for the faulty line.
# Where a step is missing, the labels are the lines beside the gap and those that needed the step.
- name: line-sums-carried-over
  problem: fit-a-line
  mistakes: [gradient sums not reset at each step]
  lines: [4, 5, 6, 8, 9]
  code: |
    def fit_line(x, y, lr, steps):
        w, b = 0.0, 0.0
        n = len(x)
        dw, db = 0.0, 0.0
        for _ in range(steps):
            for xi, yi in zip(x, y):
                error = w * xi + b - yi
                dw += 2 * error * xi / n
                db += 2 * error / n
            w -= lr * dw
            b -= lr * db
        return w, b
  fixed: |
    def fit_line(x, y, lr, steps):
        w, b = 0.0, 0.0
        n = len(x)
        dw, db = 0.0, 0.0
        for _ in range(steps):
            dw, db = 0.0, 0.0
            for xi, yi in zip(x, y):
                error = w * xi + b - yi
                dw += 2 * error * xi / n
                db += 2 * error / n
            w -= lr * dw
            b -= lr * db
        return w, b
- name: line-residual-backwards
  problem: fit-a-line
  mistakes: [residual has the wrong sign]
  lines: [8, 9, 10, 11, 12]
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        w = 0.0
        b = 0.0
        for step in range(steps):
            y_hat = w * x + b
            residual = y - y_hat
            grad_w = 2 * np.mean(residual * x)
            grad_b = 2 * np.mean(residual)
            w = w - lr * grad_w
            b = b - lr * grad_b
        return (w, b)
  fixed: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        w = 0.0
        b = 0.0
        for step in range(steps):
            y_hat = w * x + b
            residual = y_hat - y
            grad_w = 2 * np.mean(residual * x)
            grad_b = 2 * np.mean(residual)
            w = w - lr * grad_w
            b = b - lr * grad_b
        return (w, b)
- name: line-slopes-unpacked-swapped
  problem: fit-a-line
  mistakes: [helper's results unpacked in the wrong order]
  lines: [3, 8]
  code: |
    def slopes(x, y, w, b):
        e = w * x + b - y
        return 2 * (e @ x) / len(x), 2 * e.sum() / len(x)

    def fit_line(x, y, lr, steps):
        w = b = 0.0
        for _ in range(steps):
            db, dw = slopes(x, y, w, b)
            w -= lr * dw
            b -= lr * db
        return float(w), float(b)
  fixed: |
    def slopes(x, y, w, b):
        e = w * x + b - y
        return 2 * (e @ x) / len(x), 2 * e.sum() / len(x)

    def fit_line(x, y, lr, steps):
        w = b = 0.0
        for _ in range(steps):
            dw, db = slopes(x, y, w, b)
            w -= lr * dw
            b -= lr * db
        return float(w), float(b)
- name: line-extra-step-and-summed-bias
  problem: fit-a-line
  mistakes: [one step too many, "bias slope summed, not averaged"]
  lines: [4, 7]
  code: |
    def fit_line(x, y, lr, steps):
        weight, bias = 0.0, 0.0
        done = 0
        while done <= steps:
            diff = weight * x + bias - y
            slope_w = (2 * diff * x).mean()
            slope_b = (2 * diff).sum()
            weight -= lr * slope_w
            bias -= lr * slope_b
            done += 1
        return weight, bias
  fixed: |
    def fit_line(x, y, lr, steps):
        weight, bias = 0.0, 0.0
        done = 0
        while done < steps:
            diff = weight * x + bias - y
            slope_w = (2 * diff * x).mean()
            slope_b = (2 * diff).mean()
            weight -= lr * slope_w
            bias -= lr * slope_b
            done += 1
        return weight, bias
- name: distances-cross-term-once
  problem: pairwise-distances
  mistakes: [cross term not doubled]
  lines: [6, 7]
  code: |
    import numpy as np

    def squared_distances(A, B):
        a2 = np.sum(A * A, axis=1).reshape(-1, 1)
        b2 = np.sum(B * B, axis=1).reshape(1, -1)
        cross = A @ B.T
        return a2 + b2 - cross
  fixed: |
    import numpy as np

    def squared_distances(A, B):
        a2 = np.sum(A * A, axis=1).reshape(-1, 1)
        b2 = np.sum(B * B, axis=1).reshape(1, -1)
        cross = A @ B.T
        return a2 + b2 - 2 * cross
- name: distances-squared-after-sum
  problem: pairwise-distances
  mistakes: [squares the sum instead of summing squares]
  lines: [7]
  code: |
    import numpy as np

    def squared_distances(A, B):
        left = A[:, np.newaxis, :]
        right = B[np.newaxis, :, :]
        gaps = left - right
        D = np.sum(gaps, axis=2) ** 2
        return D
  fixed: |
    import numpy as np

    def squared_distances(A, B):
        left = A[:, np.newaxis, :]
        right = B[np.newaxis, :, :]
        gaps = left - right
        D = np.sum(gaps ** 2, axis=2)
        return D
- name: distances-norms-not-squared
  problem: pairwise-distances
  mistakes: [norms used in place of squared norms]
  lines: [4]
  code: |
    import numpy as np

    def squared_lengths(M):
        return np.linalg.norm(M, axis=1)

    def squared_distances(A, B):
        out = -2 * np.dot(A, B.T)
        out += squared_lengths(A)[:, None]
        out += squared_lengths(B)
        return out
  fixed: |
    import numpy as np

    def squared_lengths(M):
        return np.linalg.norm(M, axis=1) ** 2

    def squared_distances(A, B):
        out = -2 * np.dot(A, B.T)
        out += squared_lengths(A)[:, None]
        out += squared_lengths(B)
        return out
- name: distances-reshape-for-transpose
  problem: pairwise-distances
  mistakes: [reshape used as a transpose]
  lines: [4]
  code: |
    def squared_distances(A, B):
        n, d = A.shape
        m = B.shape[0]
        Bt = B.reshape(d, m)
        dots = A @ Bt
        aa = (A ** 2).sum(axis=1, keepdims=True)
        bb = (B ** 2).sum(axis=1)
        return aa - 2 * dots + bb
  fixed: |
    def squared_distances(A, B):
        n, d = A.shape
        m = B.shape[0]
        Bt = B.T
        dots = A @ Bt
        aa = (A ** 2).sum(axis=1, keepdims=True)
        bb = (B ** 2).sum(axis=1)
        return aa - 2 * dots + bb
- name: gini-best-never-recorded
  problem: gini-split
  mistakes: [best impurity not updated]
  lines: [16, 17]
  code: |
    import numpy as np

    def gini(y):
        _, counts = np.unique(y, return_counts=True)
        return float(1 - np.sum((counts / len(y)) ** 2))

    def best_split(X, y):
        n, d = X.shape
        lowest = float("inf")
        answer = None
        for j in range(d):
            values = np.unique(X[:, j])
            for t in (values[:-1] + values[1:]) / 2:
                left = X[:, j] <= t
                score = (left.sum() * gini(y[left]) + (~left).sum() * gini(y[~left])) / n
                if score < lowest:
                    answer = (j, t, score)
        return answer
  fixed: |
    import numpy as np

    def gini(y):
        _, counts = np.unique(y, return_counts=True)
        return float(1 - np.sum((counts / len(y)) ** 2))

    def best_split(X, y):
        n, d = X.shape
        lowest = float("inf")
        answer = None
        for j in range(d):
            values = np.unique(X[:, j])
            for t in (values[:-1] + values[1:]) / 2:
                left = X[:, j] <= t
                score = (left.sum() * gini(y[left]) + (~left).sum() * gini(y[~left])) / n
                if score < lowest:
                    lowest = score
                    answer = (j, t, score)
        return answer
- name: gini-midpoint-brackets
  problem: gini-split
  mistakes: [midpoint lacks its brackets]
  lines: [14]
  code: |
    from collections import Counter

    def gini(y):
        total = 0.0
        for count in Counter(y.tolist()).values():
            total += (count / len(y)) ** 2
        return 1 - total

    def best_split(X, y):
        candidates = []
        for col in range(X.shape[1]):
            vals = sorted(set(X[:, col]))
            for lo, hi in zip(vals, vals[1:]):
                mid = lo + (hi - lo / 2)
                a = y[X[:, col] <= mid]
                b = y[X[:, col] > mid]
                impurity = len(a) / len(y) * gini(a) + len(b) / len(y) * gini(b)
                candidates.append((col, mid, impurity))
        return min(candidates, key=lambda c: c[2])
  fixed: |
    from collections import Counter

    def gini(y):
        total = 0.0
        for count in Counter(y.tolist()).values():
            total += (count / len(y)) ** 2
        return 1 - total

    def best_split(X, y):
        candidates = []
        for col in range(X.shape[1]):
            vals = sorted(set(X[:, col]))
            for lo, hi in zip(vals, vals[1:]):
                mid = lo + (hi - lo) / 2
                a = y[X[:, col] <= mid]
                b = y[X[:, col] > mid]
                impurity = len(a) / len(y) * gini(a) + len(b) / len(y) * gini(b)
                candidates.append((col, mid, impurity))
        return min(candidates, key=lambda c: c[2])
- name: gini-left-weight-twice
  problem: gini-split
  mistakes: [right side weighted by the left's share]
  lines: [10]
  code: |
    import numpy as np

    def gini(y):
        p = np.bincount(y) / y.size
        return 1.0 - float(p @ p)

    def weighted(y_left, y_right):
        n = len(y_left) + len(y_right)
        w_left = len(y_left) / n
        w_right = len(y_left) / n
        return w_left * gini(y_left) + w_right * gini(y_right)

    def best_split(X, y):
        best = (None, None, np.inf)
        for j, column in enumerate(X.T):
            u = np.unique(column)
            for i in range(len(u) - 1):
                t = 0.5 * (u[i] + u[i + 1])
                g = weighted(y[column <= t], y[column > t])
                if g < best[2]:
                    best = (j, t, g)
        return best
  fixed: |
    import numpy as np

    def gini(y):
        p = np.bincount(y) / y.size
        return 1.0 - float(p @ p)

    def weighted(y_left, y_right):
        n = len(y_left) + len(y_right)
        w_left = len(y_left) / n
        w_right = len(y_right) / n
        return w_left * gini(y_left) + w_right * gini(y_right)

    def best_split(X, y):
        best = (None, None, np.inf)
        for j, column in enumerate(X.T):
            u = np.unique(column)
            for i in range(len(u) - 1):
                t = 0.5 * (u[i] + u[i + 1])
                g = weighted(y[column <= t], y[column > t])
                if g < best[2]:
                    best = (j, t, g)
        return best
- name: gini-first-gap-skipped
  problem: gini-split
  mistakes: [first candidate threshold skipped]
  lines: [13]
  code: |
    import numpy as np

    def gini(y):
        impurity = 1.0
        for c in set(y):
            impurity -= np.mean(y == c) ** 2
        return impurity

    def best_split(X, y):
        best_j, best_t, best_g = 0, 0.0, 2.0
        for j in range(len(X[0])):
            levels = np.unique(X[:, j])
            for i in range(1, len(levels) - 1):
                t = (levels[i] + levels[i + 1]) / 2
                mask = X[:, j] <= t
                share = mask.mean()
                g = share * gini(y[mask]) + (1 - share) * gini(y[~mask])
                if g < best_g:
                    best_j, best_t, best_g = j, t, g
        return best_j, best_t, best_g
  fixed: |
    import numpy as np

    def gini(y):
        impurity = 1.0
        for c in set(y):
            impurity -= np.mean(y == c) ** 2
        return impurity

    def best_split(X, y):
        best_j, best_t, best_g = 0, 0.0, 2.0
        for j in range(len(X[0])):
            levels = np.unique(X[:, j])
            for i in range(len(levels) - 1):
                t = (levels[i] + levels[i + 1]) / 2
                mask = X[:, j] <= t
                share = mask.mean()
                g = share * gini(y[mask]) + (1 - share) * gini(y[~mask])
                if g < best_g:
                    best_j, best_t, best_g = j, t, g
        return best_j, best_t, best_g
- name: knn-position-for-label
  problem: k-nearest-neighbours
  mistakes: [returns the position among the distinct labels]
  lines: [9, 10]
  code: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        predictions = []
        for q in queries:
            dist = np.sqrt(((X - q) ** 2).sum(axis=1))
            nearest = np.argsort(dist, kind="stable")[:k]
            labels, counts = np.unique(y[nearest], return_counts=True)
            winner = np.argmax(counts)
            predictions.append(winner)
        return np.array(predictions)
  fixed: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        predictions = []
        for q in queries:
            dist = np.sqrt(((X - q) ** 2).sum(axis=1))
            nearest = np.argsort(dist, kind="stable")[:k]
            labels, counts = np.unique(y[nearest], return_counts=True)
            winner = labels[np.argmax(counts)]
            predictions.append(winner)
        return np.array(predictions)
- name: knn-ties-by-label
  problem: k-nearest-neighbours
  mistakes: [equal distances ordered by label]
  lines: [9, 10]
  code: |
    import numpy as np

    def distance(a, b):
        return sum((u - v) ** 2 for u, v in zip(a, b)) ** 0.5

    def knn_predict(X, y, queries, k):
        result = np.zeros(len(queries), dtype=int)
        for i, q in enumerate(queries):
            pairs = [(distance(q, x), label) for x, label in zip(X, y)]
            pairs.sort()
            votes = [label for _, label in pairs[:k]]
            result[i] = max(sorted(set(votes)), key=votes.count)
        return result
  fixed: |
    import numpy as np

    def distance(a, b):
        return sum((u - v) ** 2 for u, v in zip(a, b)) ** 0.5

    def knn_predict(X, y, queries, k):
        result = np.zeros(len(queries), dtype=int)
        for i, q in enumerate(queries):
            pairs = [(distance(q, x), label) for x, label in zip(X, y)]
            pairs.sort(key=lambda pair: pair[0])
            votes = [label for _, label in pairs[:k]]
            result[i] = max(sorted(set(votes)), key=votes.count)
        return result
- name: knn-skips-nearest
  problem: k-nearest-neighbours
  mistakes: [nearest sample left out]
  lines: [7]
  code: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        diff = queries[:, None, :] - X[None, :, :]
        D = (diff ** 2).sum(axis=-1)
        order = np.argsort(D, axis=1, kind="stable")
        neighbours = y[order[:, 1:k + 1]]
        return np.array([np.bincount(row).argmax() for row in neighbours])
  fixed: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        diff = queries[:, None, :] - X[None, :, :]
        D = (diff ** 2).sum(axis=-1)
        order = np.argsort(D, axis=1, kind="stable")
        neighbours = y[order[:, :k]]
        return np.array([np.bincount(row).argmax() for row in neighbours])
- name: knn-manhattan-and-last-tie
  problem: k-nearest-neighbours
  mistakes: [Manhattan distance, tied vote goes to the largest label]
  lines: [9, 16]
  code: |
    import numpy as np

    def vote(labels):
        tally = {}
        for label in labels:
            tally[label] = tally.get(label, 0) + 1
        best, most = None, 0
        for label in sorted(tally):
            if tally[label] >= most:
                best, most = label, tally[label]
        return best

    def knn_predict(X, y, queries, k):
        out = []
        for point in queries:
            d = np.sqrt((X - point) ** 2).sum(axis=1)
            idx = d.argsort(kind="stable")
            out.append(vote(y[idx[:k]]))
        return np.array(out)
  fixed: |
    import numpy as np

    def vote(labels):
        tally = {}
        for label in labels:
            tally[label] = tally.get(label, 0) + 1
        best, most = None, 0
        for label in sorted(tally):
            if tally[label] > most:
                best, most = label, tally[label]
        return best

    def knn_predict(X, y, queries, k):
        out = []
        for point in queries:
            d = np.sqrt(((X - point) ** 2).sum(axis=1))
            idx = d.argsort(kind="stable")
            out.append(vote(y[idx[:k]]))
        return np.array(out)
- name: ridge-penalty-everywhere
  problem: ridge-regression
  mistakes: [penalty added to every entry]
  lines: [8]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        x_bar = X.mean(axis=0)
        y_bar = y.mean()
        Xc = X - x_bar
        yc = y - y_bar
        A = Xc.T @ Xc + lam
        w = np.linalg.solve(A, Xc.T @ yc)
        b = y_bar - x_bar @ w
        return np.concatenate([[b], w])
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        x_bar = X.mean(axis=0)
        y_bar = y.mean()
        Xc = X - x_bar
        yc = y - y_bar
        A = Xc.T @ Xc + lam * np.eye(X.shape[1])
        w = np.linalg.solve(A, Xc.T @ yc)
        b = y_bar - x_bar @ w
        return np.concatenate([[b], w])
- name: ridge-intercept-penalised
  problem: ridge-regression
  mistakes: [intercept's penalty not removed]
  lines: [6, 7]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        n, d = X.shape
        design = np.hstack([np.ones((n, 1)), X])
        penalty = lam * np.identity(d + 1)
        lhs = design.T.dot(design) + penalty
        rhs = design.T.dot(y)
        return np.linalg.solve(lhs, rhs)
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        n, d = X.shape
        design = np.hstack([np.ones((n, 1)), X])
        penalty = lam * np.identity(d + 1)
        penalty[0, 0] = 0
        lhs = design.T.dot(design) + penalty
        rhs = design.T.dot(y)
        return np.linalg.solve(lhs, rhs)
- name: ridge-mean-of-centred
  problem: ridge-regression
  mistakes: [intercept from the already centred data]
  lines: [5, 8]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        means = np.mean(X, axis=0)
        X = X - means
        gram = X.T @ X + lam * np.eye(len(means))
        weights = np.linalg.solve(gram, X.T @ (y - np.mean(y)))
        intercept = np.mean(y) - np.dot(np.mean(X, axis=0), weights)
        return np.insert(weights, 0, intercept)
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        means = np.mean(X, axis=0)
        X = X - means
        gram = X.T @ X + lam * np.eye(len(means))
        weights = np.linalg.solve(gram, X.T @ (y - np.mean(y)))
        intercept = np.mean(y) - np.dot(means, weights)
        return np.insert(weights, 0, intercept)
- name: ridge-grand-mean-and-order
  problem: ridge-regression
  mistakes: [one mean for all columns, intercept last]
  lines: [4, 11]
  code: |
    import numpy as np

    def centre(a):
        return a - a.mean()

    def ridge_regression(X, y, lam):
        Xc, yc = centre(X), centre(y)
        I = np.eye(X.shape[1])
        w = np.linalg.inv(Xc.T @ Xc + lam * I) @ Xc.T @ yc
        b = np.mean(y - X @ w)
        return np.append(w, b)
  fixed: |
    import numpy as np

    def centre(a):
        return a - a.mean(axis=0)

    def ridge_regression(X, y, lam):
        Xc, yc = centre(X), centre(y)
        I = np.eye(X.shape[1])
        w = np.linalg.inv(Xc.T @ Xc + lam * I) @ Xc.T @ yc
        b = np.mean(y - X @ w)
        return np.append(b, w)
- name: standardise-no-constant-guard
  problem: standardisation
  mistakes: [zero spread not replaced]
  lines: [5, 6, 7]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        mu = np.mean(X_train, axis=0)
        sigma = np.std(X_train, axis=0)
        Z_train = (X_train - mu) / sigma
        Z_test = (X_test - mu) / sigma
        return Z_train, Z_test
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        mu = np.mean(X_train, axis=0)
        sigma = np.std(X_train, axis=0)
        sigma[sigma == 0] = 1
        Z_train = (X_train - mu) / sigma
        Z_test = (X_test - mu) / sigma
        return Z_train, Z_test
- name: standardise-integer-output
  problem: standardisation
  mistakes: [results stored in integer arrays]
  lines: [2, 3, 9, 10]
  code: |
    def standardise(X_train, X_test):
        train = X_train.copy()
        test = X_test.copy()
        for j in range(X_train.shape[1]):
            m = X_train[:, j].mean()
            s = X_train[:, j].std()
            if s == 0:
                s = 1
            train[:, j] = (X_train[:, j] - m) / s
            test[:, j] = (X_test[:, j] - m) / s
        return train, test
  fixed: |
    def standardise(X_train, X_test):
        train = X_train.astype(float)
        test = X_test.astype(float)
        for j in range(X_train.shape[1]):
            m = X_train[:, j].mean()
            s = X_train[:, j].std()
            if s == 0:
                s = 1
            train[:, j] = (X_train[:, j] - m) / s
            test[:, j] = (X_test[:, j] - m) / s
        return train, test
- name: standardise-by-variance
  problem: standardisation
  mistakes: [divides by the variance]
  lines: [5, 6, 10]
  code: |
    import numpy as np

    def fit(X):
        mean = X.sum(axis=0) / len(X)
        spread = ((X - mean) ** 2).mean(axis=0)
        return mean, np.where(spread > 0, spread, 1.0)

    def standardise(X_train, X_test):
        mean, spread = fit(X_train)
        return (X_train - mean) / spread, (X_test - mean) / spread
  fixed: |
    import numpy as np

    def fit(X):
        mean = X.sum(axis=0) / len(X)
        spread = np.sqrt(((X - mean) ** 2).mean(axis=0))
        return mean, np.where(spread > 0, spread, 1.0)

    def standardise(X_train, X_test):
        mean, spread = fit(X_train)
        return (X_train - mean) / spread, (X_test - mean) / spread
- name: standardise-test-own-mean
  problem: standardisation
  mistakes: [test data centred on its own mean]
  lines: [7]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        scale = X_train.std(0)
        scale = np.where(scale == 0, 1, scale)
        centred_train = X_train - X_train.mean(0)
        centred_test = X_test - X_test.mean(0)
        return centred_train / scale, centred_test / scale
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        scale = X_train.std(0)
        scale = np.where(scale == 0, 1, scale)
        centred_train = X_train - X_train.mean(0)
        centred_test = X_test - X_train.mean(0)
        return centred_train / scale, centred_test / scale
- name: softmax-one-maximum
  problem: softmax
  mistakes: [shifts by the whole array's maximum]
  lines: [5, 6]
  code: |
    import numpy as np

    def softmax(Z):
        # subtract the max so exp does not overflow
        biggest = np.max(Z)
        shifted = Z - biggest
        exps = np.exp(shifted)
        totals = np.sum(exps, axis=1, keepdims=True)
        return exps / totals
  fixed: |
    import numpy as np

    def softmax(Z):
        # subtract the max so exp does not overflow
        biggest = np.max(Z, axis=1, keepdims=True)
        shifted = Z - biggest
        exps = np.exp(shifted)
        totals = np.sum(exps, axis=1, keepdims=True)
        return exps / totals
- name: softmax-total-across-rows
  problem: softmax
  mistakes: [total carried from row to row]
  lines: [7, 8, 9, 12]
  code: |
    import math
    import numpy as np

    def softmax(Z):
        m, c = Z.shape
        P = np.zeros((m, c))
        total = 0.0
        for i in range(m):
            top = max(Z[i])
            for j in range(c):
                P[i, j] = math.exp(Z[i, j] - top)
                total += P[i, j]
            P[i] /= total
        return P
  fixed: |
    import math
    import numpy as np

    def softmax(Z):
        m, c = Z.shape
        P = np.zeros((m, c))
        total = 0.0
        for i in range(m):
            top = max(Z[i])
            total = 0.0
            for j in range(c):
                P[i, j] = math.exp(Z[i, j] - top)
                total += P[i, j]
            P[i] /= total
        return P
- name: softmax-changes-input
  problem: softmax
  mistakes: [works in place on the argument]
  lines: [4, 5]
  code: |
    import numpy as np

    def softmax(Z):
        scores = np.asarray(Z, dtype=float)
        scores -= scores.max(axis=1)[:, None]
        e = np.exp(scores)
        return e / e.sum(axis=1)[:, None]
  fixed: |
    import numpy as np

    def softmax(Z):
        scores = np.array(Z, dtype=float)
        scores -= scores.max(axis=1)[:, None]
        e = np.exp(scores)
        return e / e.sum(axis=1)[:, None]
- name: softmax-unshifted-denominator
  problem: softmax
  mistakes: [denominator uses the unshifted scores]
  lines: [6]
  code: |
    import numpy as np

    def softmax_row(z):
        stable = z - z.max()
        top = np.exp(stable)
        bottom = np.exp(z).sum()
        return top / bottom

    def softmax(Z):
        return np.array([softmax_row(row) for row in Z])
  fixed: |
    import numpy as np

    def softmax_row(z):
        stable = z - z.max()
        top = np.exp(stable)
        bottom = np.exp(stable).sum()
        return top / bottom

    def softmax(Z):
        return np.array([softmax_row(row) for row in Z])
- name: cross-entropy-over-all-entries
  problem: cross-entropy
  mistakes: [averaged over classes too]
  lines: [5, 8]
  code: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        eps = 1e-15
        m = Y_true.size
        logs = np.log(Y_pred + eps)
        total = np.sum(Y_true * logs)
        loss = -total / m
        return round(float(loss), 4)
  fixed: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        eps = 1e-15
        m = Y_true.shape[0]
        logs = np.log(Y_pred + eps)
        total = np.sum(Y_true * logs)
        loss = -total / m
        return round(float(loss), 4)
- name: cross-entropy-predicted-class
  problem: cross-entropy
  mistakes: [picks the predicted class]
  lines: [5]
  code: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        rows = np.arange(len(Y_pred))
        classes = Y_pred.argmax(axis=1)
        picked = Y_pred[rows, classes]
        losses = -np.log(picked + 1e-15)
        return round(losses.mean(), 4)
  fixed: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        rows = np.arange(len(Y_pred))
        classes = Y_true.argmax(axis=1)
        picked = Y_pred[rows, classes]
        losses = -np.log(picked + 1e-15)
        return round(losses.mean(), 4)
- name: cross-entropy-epsilon-typo
  problem: cross-entropy
  mistakes: [epsilon ten times too large]
  lines: [3]
  code: |
    import numpy as np

    EPSILON = 10e-15

    def cross_entropy_loss(Y_pred, Y_true):
        p_true = (Y_pred * Y_true).sum(axis=1)
        nll = -np.log(p_true + EPSILON)
        loss = float(np.mean(nll))
        return round(loss, 4)
  fixed: |
    import numpy as np

    EPSILON = 1e-15

    def cross_entropy_loss(Y_pred, Y_true):
        p_true = (Y_pred * Y_true).sum(axis=1)
        nll = -np.log(p_true + EPSILON)
        loss = float(np.mean(nll))
        return round(loss, 4)
- name: cross-entropy-base-ten-and-sign
  problem: cross-entropy
  mistakes: [base-10 logarithm, sign not flipped]
  lines: [5, 6, 7, 8]
  code: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        safe = Y_pred + 1e-15
        terms = Y_true * np.log10(safe)
        per_sample = terms.sum(axis=1)
        loss = per_sample.mean()
        return round(loss, 4)
  fixed: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        safe = Y_pred + 1e-15
        terms = Y_true * np.log(safe)
        per_sample = terms.sum(axis=1)
        loss = -per_sample.mean()
        return round(loss, 4)
- name: gradient-sigmoid-sign
  problem: log-loss-gradient
  mistakes: [sigmoid's exponent lacks its minus]
  lines: [4]
  code: |
    import numpy as np

    def sigmoid(t):
        return 1 / (1 + np.exp(t))

    def log_loss_gradient(X, y, w):
        n = X.shape[0]
        p = sigmoid(X @ w)
        return X.T @ (p - y) / n
  fixed: |
    import numpy as np

    def sigmoid(t):
        return 1 / (1 + np.exp(-t))

    def log_loss_gradient(X, y, w):
        n = X.shape[0]
        p = sigmoid(X @ w)
        return X.T @ (p - y) / n
- name: gradient-overwritten
  problem: log-loss-gradient
  mistakes: [assigns instead of accumulating]
  lines: [10]
  code: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        n, d = X.shape
        grad = np.zeros(d)
        for i in range(n):
            z = np.dot(X[i], w)
            p = 1.0 / (1.0 + np.exp(-z))
            for j in range(d):
                grad[j] = (p - y[i]) * X[i, j]
        return grad / n
  fixed: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        n, d = X.shape
        grad = np.zeros(d)
        for i in range(n):
            z = np.dot(X[i], w)
            p = 1.0 / (1.0 + np.exp(-z))
            for j in range(d):
                grad[j] += (p - y[i]) * X[i, j]
        return grad / n
- name: gradient-divided-by-features
  problem: log-loss-gradient
  mistakes: [divides by the number of features]
  lines: [8]
  code: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        logits = X.dot(w)
        probs = np.exp(logits) / (1 + np.exp(logits))
        errors = probs - y
        gradient = errors.dot(X)
        gradient /= len(w)
        return gradient
  fixed: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        logits = X.dot(w)
        probs = np.exp(logits) / (1 + np.exp(logits))
        errors = probs - y
        gradient = errors.dot(X)
        gradient /= len(y)
        return gradient
- name: gradient-link-left-out
  problem: log-loss-gradient
  mistakes: [chain rule lacks the sigmoid's slope]
  lines: [6, 7]
  code: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        z = X @ w
        p = 1 / (1 + np.exp(-z))
        dl_dp = -y / p + (1 - y) / (1 - p)
        per_sample = dl_dp[:, None] * X
        return per_sample.mean(axis=0)
  fixed: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        z = X @ w
        p = 1 / (1 + np.exp(-z))
        dl_dp = -y / p + (1 - y) / (1 - p)
        dl_dp = dl_dp * p * (1 - p)
        per_sample = dl_dp[:, None] * X
        return per_sample.mean(axis=0)
- name: confusion-shared-rows
  problem: confusion-matrix
  mistakes: [every row is the same list]
  lines: [4]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        table = [[0] * num_classes] * num_classes
        for actual, guess in zip(y_true, y_pred):
            table[actual][guess] += 1
        return np.array(table)
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        table = [[0] * num_classes for _ in range(num_classes)]
        for actual, guess in zip(y_true, y_pred):
            table[actual][guess] += 1
        return np.array(table)
- name: confusion-repeats-lost
  problem: confusion-matrix
  mistakes: [fancy indexing counts repeats once]
  lines: [6]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        shape = (num_classes, num_classes)
        C = np.zeros(shape, dtype=int)
        C[y_true, y_pred] += 1
        return C
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        shape = (num_classes, num_classes)
        C = np.zeros(shape, dtype=int)
        np.add.at(C, (y_true, y_pred), 1)
        return C
- name: confusion-either-condition
  problem: confusion-matrix
  mistakes: [or in place of and]
  lines: [9]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        counts = np.zeros((num_classes, num_classes), dtype=int)
        for j in range(num_classes):
            is_j = y_true == j
            for k in range(num_classes):
                said_k = y_pred == k
                counts[j, k] = np.count_nonzero(is_j | said_k)
        return counts
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        counts = np.zeros((num_classes, num_classes), dtype=int)
        for j in range(num_classes):
            is_j = y_true == j
            for k in range(num_classes):
                said_k = y_pred == k
                counts[j, k] = np.count_nonzero(is_j & said_k)
        return counts
- name: confusion-codes-transposed
  problem: confusion-matrix
  mistakes: [rows and columns swapped]
  lines: [5, 7]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        c = num_classes
        codes = y_pred * c + y_true
        flat = np.bincount(codes, minlength=c * c)
        return flat.reshape(c, c)
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        c = num_classes
        codes = y_true * c + y_pred
        flat = np.bincount(codes, minlength=c * c)
        return flat.reshape(c, c)
- name: f1-else-takes-negatives
  problem: precision-recall-f1
  mistakes: [true negatives counted as false negatives]
  lines: [8, 9]
  code: |
    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for t, p in zip(y_true, y_pred):
            if t == 1 and p == 1:
                tp += 1
            elif t == 0 and p == 1:
                fp += 1
            else:
                fn += 1
        precision = tp / (tp + fp) if tp + fp else 0.0
        recall = tp / (tp + fn) if tp + fn else 0.0
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return precision, recall, f1
  fixed: |
    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for t, p in zip(y_true, y_pred):
            if t == 1 and p == 1:
                tp += 1
            elif t == 0 and p == 1:
                fp += 1
            elif t == 1:
                fn += 1
        precision = tp / (tp + fp) if tp + fp else 0.0
        recall = tp / (tp + fn) if tp + fn else 0.0
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return precision, recall, f1
- name: f1-errors-swapped
  problem: precision-recall-f1
  mistakes: [false positives and false negatives swapped]
  lines: [10, 11]
  code: |
    import numpy as np

    def ratio(a, b):
        if b == 0:
            return 0.0
        return float(a / b)

    def precision_recall_f1(y_true, y_pred):
        TP = np.sum((y_true == 1) & (y_pred == 1))
        FP = np.sum((y_true == 1) & (y_pred == 0))
        FN = np.sum((y_true == 0) & (y_pred == 1))
        P = ratio(TP, TP + FP)
        R = ratio(TP, TP + FN)
        return P, R, ratio(2 * P * R, P + R)
  fixed: |
    import numpy as np

    def ratio(a, b):
        if b == 0:
            return 0.0
        return float(a / b)

    def precision_recall_f1(y_true, y_pred):
        TP = np.sum((y_true == 1) & (y_pred == 1))
        FP = np.sum((y_true == 0) & (y_pred == 1))
        FN = np.sum((y_true == 1) & (y_pred == 0))
        P = ratio(TP, TP + FP)
        R = ratio(TP, TP + FN)
        return P, R, ratio(2 * P * R, P + R)
- name: f1-no-zero-guard
  problem: precision-recall-f1
  mistakes: [F1's zero denominator not handled]
  lines: [7]
  code: |
    def precision_recall_f1(y_true, y_pred):
        hits = int(y_true @ y_pred)
        predicted = int(y_pred.sum())
        actual = int(y_true.sum())
        precision = hits / predicted if predicted > 0 else 0.0
        recall = hits / actual if actual > 0 else 0.0
        f1 = 2 * precision * recall / (precision + recall)
        return precision, recall, f1
  fixed: |
    def precision_recall_f1(y_true, y_pred):
        hits = int(y_true @ y_pred)
        predicted = int(y_pred.sum())
        actual = int(y_true.sum())
        precision = hits / predicted if predicted > 0 else 0.0
        recall = hits / actual if actual > 0 else 0.0
        if precision + recall == 0:
            return 0.0, 0.0, 0.0
        f1 = 2 * precision * recall / (precision + recall)
        return precision, recall, f1
- name: f1-all-agreements-and-brackets
  problem: precision-recall-f1
  mistakes: [every agreement is a true positive, denominator lacks brackets]
  lines: [2, 9]
  code: |
    def precision_recall_f1(y_true, y_pred):
        true_pos = (y_true == y_pred).sum()
        false_pos = (y_pred > y_true).sum()
        false_neg = (y_pred < y_true).sum()
        if true_pos == 0:
            return 0.0, 0.0, 0.0
        prec = true_pos / (true_pos + false_pos)
        rec = true_pos / (true_pos + false_neg)
        f = 2 * prec * rec / prec + rec
        return prec, rec, f
  fixed: |
    def precision_recall_f1(y_true, y_pred):
        true_pos = ((y_true == y_pred) & (y_true == 1)).sum()
        false_pos = (y_pred > y_true).sum()
        false_neg = (y_pred < y_true).sum()
        if true_pos == 0:
            return 0.0, 0.0, 0.0
        prec = true_pos / (true_pos + false_pos)
        rec = true_pos / (true_pos + false_neg)
        f = 2 * prec * rec / (prec + rec)
        return prec, rec, f
- name: auc-ties-win
  problem: roc-auc
  mistakes: [a tie counts as a whole win]
  lines: [9]
  code: |
    def roc_auc(y_true, scores):
        positives = [s for s, label in zip(scores, y_true) if label == 1]
        negatives = [s for s, label in zip(scores, y_true) if label == 0]
        if not positives or not negatives:
            raise ValueError("need both classes")
        wins = 0
        for p in positives:
            for q in negatives:
                if p >= q:
                    wins += 1
                elif p == q:
                    wins += 0.5
        return wins / (len(positives) * len(negatives))
  fixed: |
    def roc_auc(y_true, scores):
        positives = [s for s, label in zip(scores, y_true) if label == 1]
        negatives = [s for s, label in zip(scores, y_true) if label == 0]
        if not positives or not negatives:
            raise ValueError("need both classes")
        wins = 0
        for p in positives:
            for q in negatives:
                if p > q:
                    wins += 1
                elif p == q:
                    wins += 0.5
        return wins / (len(positives) * len(negatives))
- name: auc-guard-needs-both
  problem: roc-auc
  mistakes: [one-class check uses and]
  lines: [4]
  code: |
    def roc_auc(y_true, scores):
        pos = scores[y_true == 1]
        neg = scores[y_true == 0]
        if pos.size == 0 and neg.size == 0:
            raise ValueError("only one class")
        gap = pos[:, None] - neg[None, :]
        credit = (gap > 0) + 0.5 * (gap == 0)
        return float(credit.mean())
  fixed: |
    def roc_auc(y_true, scores):
        pos = scores[y_true == 1]
        neg = scores[y_true == 0]
        if pos.size == 0 or neg.size == 0:
            raise ValueError("only one class")
        gap = pos[:, None] - neg[None, :]
        credit = (gap > 0) + 0.5 * (gap == 0)
        return float(credit.mean())
- name: auc-rank-offset
  problem: roc-auc
  mistakes: [rank sum's offset is for ranks from zero]
  lines: [8, 17]
  code: |
    import numpy as np

    def average_ranks(values):
        ranks = []
        for v in values:
            below = np.sum(values < v)
            same = np.sum(values == v)
            ranks.append(below + (same + 1) / 2)
        return np.array(ranks)

    def roc_auc(y_true, scores):
        n1 = int(y_true.sum())
        n0 = len(y_true) - n1
        if min(n0, n1) == 0:
            raise ValueError("AUC is undefined")
        rank_sum = average_ranks(scores)[y_true == 1].sum()
        u = rank_sum - n1 * (n1 - 1) / 2
        return u / (n1 * n0)
  fixed: |
    import numpy as np

    def average_ranks(values):
        ranks = []
        for v in values:
            below = np.sum(values < v)
            same = np.sum(values == v)
            ranks.append(below + (same + 1) / 2)
        return np.array(ranks)

    def roc_auc(y_true, scores):
        n1 = int(y_true.sum())
        n0 = len(y_true) - n1
        if min(n0, n1) == 0:
            raise ValueError("AUC is undefined")
        rank_sum = average_ranks(scores)[y_true == 1].sum()
        u = rank_sum - n1 * (n1 + 1) / 2
        return u / (n1 * n0)
- name: auc-labels-as-indices
  problem: roc-auc
  mistakes: [integer labels used as a mask]
  lines: [6, 7, 8]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        if len(set(y_true)) < 2:
            raise ValueError("one class")
        is_pos = y_true
        good = scores[is_pos]
        bad = scores[~is_pos]
        area = 0.0
        for s in good:
            area += np.mean(s > bad) + np.mean(s == bad) / 2
        return area / len(good)
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        if len(set(y_true)) < 2:
            raise ValueError("one class")
        is_pos = y_true == 1
        good = scores[is_pos]
        bad = scores[~is_pos]
        area = 0.0
        for s in good:
            area += np.mean(s > bad) + np.mean(s == bad) / 2
        return area / len(good)
- name: folds-start-stays
  problem: k-fold-splits
  mistakes: [start never advanced]
  lines: [10, 11, 14]
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        n = len(ids)
        if k < 2 or k > n:
            raise ValueError("k out of range")
        q, r = divmod(n, k)
        splits = []
        start = 0
        for j in range(k):
            stop = start + q + (1 if j < r else 0)
            validation = ids[start:stop]
            train = np.concatenate([ids[:start], ids[stop:]])
            splits.append((train, validation))
        return splits
  fixed: |
    import numpy as np

    def k_fold_splits(ids, k):
        n = len(ids)
        if k < 2 or k > n:
            raise ValueError("k out of range")
        q, r = divmod(n, k)
        splits = []
        start = 0
        for j in range(k):
            stop = start + q + (1 if j < r else 0)
            validation = ids[start:stop]
            train = np.concatenate([ids[:start], ids[stop:]])
            splits.append((train, validation))
            start = stop
        return splits
- name: folds-training-sorted
  problem: k-fold-splits
  mistakes: [set difference sorts the training ids]
  lines: [8]
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError("bad k")
        pairs = []
        for fold in np.array_split(ids, k):
            rest = np.setdiff1d(ids, fold)
            pairs.append((rest, fold))
        return pairs
  fixed: |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError("bad k")
        pairs = []
        for fold in np.array_split(ids, k):
            rest = ids[~np.isin(ids, fold)]
            pairs.append((rest, fold))
        return pairs
- name: folds-start-ignores-extras
  problem: k-fold-splits
  mistakes: [starts ignore the longer folds]
  lines: [11]
  code: |
    def k_fold_splits(ids, k):
        ids = list(ids)
        if k < 2:
            raise ValueError("too few folds")
        if k > len(ids):
            raise ValueError("too many folds")
        size = len(ids) // k
        extra = len(ids) % k
        result = []
        for i in range(k):
            lo = i * size
            hi = lo + size
            if i < extra:
                hi += 1
            result.append((ids[:lo] + ids[hi:], ids[lo:hi]))
        return result
  fixed: |
    def k_fold_splits(ids, k):
        ids = list(ids)
        if k < 2:
            raise ValueError("too few folds")
        if k > len(ids):
            raise ValueError("too many folds")
        size = len(ids) // k
        extra = len(ids) % k
        result = []
        for i in range(k):
            lo = i * size + min(i, extra)
            hi = lo + size
            if i < extra:
                hi += 1
            result.append((ids[:lo] + ids[hi:], ids[lo:hi]))
        return result
- name: folds-refuses-n-and-pair-order
  problem: k-fold-splits
  mistakes: [k equal to n refused, pair in the wrong order]
  lines: [5, 13]
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        n = ids.shape[0]
        if k <= 1 or k >= n:
            raise ValueError(f"cannot make {k} folds")
        sizes = np.full(k, n // k)
        sizes[:n % k] += 1
        fold_of = np.repeat(np.arange(k), sizes)
        out = []
        for j in range(k):
            held = fold_of == j
            out.append((ids[held], ids[~held]))
        return out
  fixed: |
    import numpy as np

    def k_fold_splits(ids, k):
        n = ids.shape[0]
        if k <= 1 or k > n:
            raise ValueError(f"cannot make {k} folds")
        sizes = np.full(k, n // k)
        sizes[:n % k] += 1
        fold_of = np.repeat(np.arange(k), sizes)
        out = []
        for j in range(k):
            held = fold_of == j
            out.append((ids[~held], ids[held]))
        return out
- name: huber-signed-test
  problem: huber-loss
  mistakes: [tests the signed residual]
  lines: [4, 5]
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        r = y_true - y_pred
        small = r <= delta
        quadratic = 0.5 * r ** 2
        linear = delta * (np.abs(r) - 0.5 * delta)
        return float(np.where(small, quadratic, linear).mean())
  fixed: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        r = y_true - y_pred
        small = np.abs(r) <= delta
        quadratic = 0.5 * r ** 2
        linear = delta * (np.abs(r) - 0.5 * delta)
        return float(np.where(small, quadratic, linear).mean())
- name: huber-returns-in-loop
  problem: huber-loss
  mistakes: [return indented into the loop]
  lines: [9]
  code: |
    def huber_loss(y_true, y_pred, delta):
        total = 0.0
        for actual, predicted in zip(y_true, y_pred):
            err = abs(actual - predicted)
            if err <= delta:
                total += err * err / 2
            else:
                total += delta * (err - delta / 2)
            return total / len(y_true)
  fixed: |
    def huber_loss(y_true, y_pred, delta):
        total = 0.0
        for actual, predicted in zip(y_true, y_pred):
            err = abs(actual - predicted)
            if err <= delta:
                total += err * err / 2
            else:
                total += delta * (err - delta / 2)
        return total / len(y_true)
- name: huber-linear-brackets
  problem: huber-loss
  mistakes: [delta multiplies only the residual]
  lines: [3]
  code: |
    def one_loss(r, delta):
        if abs(r) > delta:
            return delta * abs(r) - 0.5 * delta
        return 0.5 * r ** 2

    def huber_loss(y_true, y_pred, delta):
        losses = [one_loss(r, delta) for r in y_true - y_pred]
        return sum(losses) / len(losses)
  fixed: |
    def one_loss(r, delta):
        if abs(r) > delta:
            return delta * (abs(r) - 0.5 * delta)
        return 0.5 * r ** 2

    def huber_loss(y_true, y_pred, delta):
        losses = [one_loss(r, delta) for r in y_true - y_pred]
        return sum(losses) / len(losses)
- name: huber-maximum-for-cap
  problem: huber-loss
  mistakes: [maximum used as a cap]
  lines: [5]
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        size = np.abs(y_pred - y_true)
        inner = np.maximum(size, delta)
        outer = size - inner
        loss = 0.5 * np.square(inner) + delta * outer
        return np.mean(loss)
  fixed: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        size = np.abs(y_pred - y_true)
        inner = np.minimum(size, delta)
        outer = size - inner
        loss = 0.5 * np.square(inner) + delta * outer
        return np.mean(loss)
- name: kl-break-at-zero
  problem: kl-divergence
  mistakes: [break in place of continue]
  lines: [7]
  code: |
    import math

    def kl_divergence(p, q):
        total = 0.0
        for pk, qk in zip(p, q):
            if pk == 0:
                break
            if qk == 0:
                return math.inf
            total += pk * math.log(pk / qk)
        return total
  fixed: |
    import math

    def kl_divergence(p, q):
        total = 0.0
        for pk, qk in zip(p, q):
            if pk == 0:
                continue
            if qk == 0:
                return math.inf
            total += pk * math.log(pk / qk)
        return total
- name: kl-infinite-too-often
  problem: kl-divergence
  mistakes: [infinite for any zero in q]
  lines: [5]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        support = p > 0
        if np.any(q == 0):
            return np.inf
        ps = p[support]
        qs = q[support]
        return float(np.sum(ps * np.log(ps / qs)))
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        support = p > 0
        if np.any(q[support] == 0):
            return np.inf
        ps = p[support]
        qs = q[support]
        return float(np.sum(ps * np.log(ps / qs)))
- name: kl-entropy-added
  problem: kl-divergence
  mistakes: [entropy added to the cross-entropy]
  lines: [8, 10]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        keep = p != 0
        p, q = p[keep], q[keep]
        if (q == 0).any():
            return float("inf")
        entropy = -np.dot(p, np.log(p))
        cross = -np.dot(p, np.log(q))
        return cross + entropy
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        keep = p != 0
        p, q = p[keep], q[keep]
        if (q == 0).any():
            return float("inf")
        entropy = -np.dot(p, np.log(p))
        cross = -np.dot(p, np.log(q))
        return cross - entropy
- name: kl-ratio-of-logs
  problem: kl-divergence
  mistakes: [ratio of logarithms]
  lines: [9]
  code: |
    import numpy as np

    def term(a, b):
        if a == 0:
            return 0.0
        elif b == 0:
            return np.inf
        else:
            return a * (np.log(a) / np.log(b))

    def kl_divergence(p, q):
        terms = [term(p[i], q[i]) for i in range(len(p))]
        return float(sum(terms))
  fixed: |
    import numpy as np

    def term(a, b):
        if a == 0:
            return 0.0
        elif b == 0:
            return np.inf
        else:
            return a * (np.log(a) - np.log(b))

    def kl_divergence(p, q):
        terms = [term(p[i], q[i]) for i in range(len(p))]
        return float(sum(terms))
- name: dense-bias-averaged
  problem: dense-backward
  mistakes: [bias gradient averaged]
  lines: [7]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        # Y = X W + b
        dX = np.matmul(G, W.T)
        dW = np.matmul(X.T, G)
        db = np.mean(G, axis=0)
        return dX, dW, db
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        # Y = X W + b
        dX = np.matmul(G, W.T)
        dW = np.matmul(X.T, G)
        db = np.sum(G, axis=0)
        return dX, dW, db
- name: dense-bias-in-inner-loop
  problem: dense-backward
  mistakes: [bias gradient added once for each feature]
  lines: [12]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        n, d = X.shape
        m = W.shape[1]
        dX, dW, db = np.zeros((n, d)), np.zeros((d, m)), np.zeros(m)
        for i in range(n):
            for k in range(m):
                for j in range(d):
                    dX[i, j] += G[i, k] * W[j, k]
                    dW[j, k] += G[i, k] * X[i, j]
                    db[k] += G[i, k]
        return dX, dW, db
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        n, d = X.shape
        m = W.shape[1]
        dX, dW, db = np.zeros((n, d)), np.zeros((d, m)), np.zeros(m)
        for i in range(n):
            for k in range(m):
                for j in range(d):
                    dX[i, j] += G[i, k] * W[j, k]
                    dW[j, k] += G[i, k] * X[i, j]
                db[k] += G[i, k]
        return dX, dW, db
- name: dense-einsum-transposed
  problem: dense-backward
  mistakes: [weight gradient transposed]
  lines: [5]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_input = np.einsum("ik,jk->ij", G, W)
        grad_weights = np.einsum("ij,ik->kj", X, G)
        grad_bias = np.einsum("ik->k", G)
        return grad_input, grad_weights, grad_bias
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_input = np.einsum("ik,jk->ij", G, W)
        grad_weights = np.einsum("ij,ik->jk", X, G)
        grad_bias = np.einsum("ik->k", G)
        return grad_input, grad_weights, grad_bias
- name: dense-aliased-gradient
  problem: dense-backward
  mistakes: [weight gradient starts from the weights]
  lines: [4]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        dW = W.copy()
        db = np.zeros(G.shape[1])
        rows = []
        for x, g in zip(X, G):
            dW += np.outer(x, g)
            db += g
            rows.append(W @ g)
        return np.array(rows), dW, db
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        dW = np.zeros_like(W)
        db = np.zeros(G.shape[1])
        rows = []
        for x, g in zip(X, G):
            dW += np.outer(x, g)
            db += g
            rows.append(W @ g)
        return np.array(rows), dW, db
- name: layer-norm-axis-one
  problem: layer-norm
  mistakes: [axis 1 for the last axis]
  lines: [4, 5]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mean = X.mean(axis=1, keepdims=True)
        var = X.var(axis=1, keepdims=True)
        X_hat = (X - mean) / np.sqrt(var + eps)
        return gamma * X_hat + beta
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mean = X.mean(axis=-1, keepdims=True)
        var = X.var(axis=-1, keepdims=True)
        X_hat = (X - mean) / np.sqrt(var + eps)
        return gamma * X_hat + beta
- name: layer-norm-epsilon-outside
  problem: layer-norm
  mistakes: [epsilon outside the root]
  lines: [6]
  code: |
    import numpy as np

    def normalise(v, eps):
        centred = v - v.mean()
        variance = np.mean(centred ** 2)
        return centred / (np.sqrt(variance) + eps)

    def layer_norm(X, gamma, beta, eps):
        flat = X.reshape(-1, X.shape[-1])
        rows = [normalise(row, eps) * gamma + beta for row in flat]
        return np.array(rows).reshape(X.shape)
  fixed: |
    import numpy as np

    def normalise(v, eps):
        centred = v - v.mean()
        variance = np.mean(centred ** 2)
        return centred / np.sqrt(variance + eps)

    def layer_norm(X, gamma, beta, eps):
        flat = X.reshape(-1, X.shape[-1])
        rows = [normalise(row, eps) * gamma + beta for row in flat]
        return np.array(rows).reshape(X.shape)
- name: layer-norm-no-shift
  problem: layer-norm
  mistakes: [beta never added]
  lines: [9, 10]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        d = X.shape[-1]
        mu = np.sum(X, axis=-1, keepdims=True) / d
        out = X - mu
        v = np.sum(out * out, axis=-1, keepdims=True) / d
        out = out / (v + eps) ** 0.5
        out = out * gamma
        return out
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        d = X.shape[-1]
        mu = np.sum(X, axis=-1, keepdims=True) / d
        out = X - mu
        v = np.sum(out * out, axis=-1, keepdims=True) / d
        out = out / (v + eps) ** 0.5
        out = out * gamma
        out = out + beta
        return out
- name: layer-norm-std-and-shift-first
  problem: layer-norm
  mistakes: [standard deviation as the variance, shifted before scaling]
  lines: [5, 6, 8]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mu = np.mean(X, -1)[..., None]
        v = np.std(X, -1)[..., None]
        inv = 1 / np.sqrt(v + eps)
        z = (X - mu) * inv
        y = gamma * (z + beta)
        return y
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mu = np.mean(X, -1)[..., None]
        v = np.var(X, -1)[..., None]
        inv = 1 / np.sqrt(v + eps)
        z = (X - mu) * inv
        y = gamma * z + beta
        return y
- name: pool-maximum-from-zero
  problem: max-pooling
  mistakes: [running maximum starts at zero]
  lines: [11]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        C, H, W = X.shape
        rows = (H - size) // stride + 1
        cols = (W - size) // stride + 1
        Y = np.empty((C, rows, cols))
        for c in range(C):
            for i in range(rows):
                for j in range(cols):
                    best = 0
                    for u in range(size):
                        for v in range(size):
                            best = max(best, X[c, i * stride + u, j * stride + v])
                    Y[c, i, j] = best
        return Y
  fixed: |
    import numpy as np

    def max_pool2d(X, size, stride):
        C, H, W = X.shape
        rows = (H - size) // stride + 1
        cols = (W - size) // stride + 1
        Y = np.empty((C, rows, cols))
        for c in range(C):
            for i in range(rows):
                for j in range(cols):
                    best = -np.inf
                    for u in range(size):
                        for v in range(size):
                            best = max(best, X[c, i * stride + u, j * stride + v])
                    Y[c, i, j] = best
        return Y
- name: pool-across-channels
  problem: max-pooling
  mistakes: [maximum taken across channels]
  lines: [12]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        channels, height, width = X.shape
        out_h = 1 + (height - size) // stride
        out_w = 1 + (width - size) // stride
        out = np.zeros((channels, out_h, out_w))
        for i in range(out_h):
            for j in range(out_w):
                top, left = i * stride, j * stride
                window = X[:, top:top + size, left:left + size]
                out[:, i, j] = window.max()
        return out
  fixed: |
    import numpy as np

    def max_pool2d(X, size, stride):
        channels, height, width = X.shape
        out_h = 1 + (height - size) // stride
        out_w = 1 + (width - size) // stride
        out = np.zeros((channels, out_h, out_w))
        for i in range(out_h):
            for j in range(out_w):
                top, left = i * stride, j * stride
                window = X[:, top:top + size, left:left + size]
                out[:, i, j] = window.max(axis=(1, 2))
        return out
- name: pool-width-from-height
  problem: max-pooling
  mistakes: [columns counted from the height]
  lines: [7]
  code: |
    import numpy as np

    def pool_channel(img, k, s):
        result = []
        for r in range(0, img.shape[0] - k + 1, s):
            line = []
            for c in range(0, img.shape[0] - k + 1, s):
                line.append(img[r:r + k, c:c + k].max())
            result.append(line)
        return result

    def max_pool2d(X, size, stride):
        return np.array([pool_channel(img, size, stride) for img in X])
  fixed: |
    import numpy as np

    def pool_channel(img, k, s):
        result = []
        for r in range(0, img.shape[0] - k + 1, s):
            line = []
            for c in range(0, img.shape[1] - k + 1, s):
                line.append(img[r:r + k, c:c + k].max())
            result.append(line)
        return result

    def max_pool2d(X, size, stride):
        return np.array([pool_channel(img, size, stride) for img in X])
- name: pool-steps-by-size
  problem: max-pooling
  mistakes: [window moves by its size]
  lines: [5]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        windows = np.lib.stride_tricks.sliding_window_view(X, (size, size), axis=(1, 2))
        kept = windows[:, ::size, ::size]
        pooled = kept.max(axis=(-2, -1))
        return pooled
  fixed: |
    import numpy as np

    def max_pool2d(X, size, stride):
        windows = np.lib.stride_tricks.sliding_window_view(X, (size, size), axis=(1, 2))
        kept = windows[:, ::stride, ::stride]
        pooled = kept.max(axis=(-2, -1))
        return pooled
- name: positions-exponent-doubled
  problem: positional-encoding
  mistakes: [column index doubled again]
  lines: [7, 8]
  code: |
    import math
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for i in range(0, d, 2):
                angle = t / base ** (2 * i / d)
                P[t, i] = math.sin(angle)
                if i + 1 < d:
                    P[t, i + 1] = math.cos(angle)
        return P
  fixed: |
    import math
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for i in range(0, d, 2):
                angle = t / base ** (i / d)
                P[t, i] = math.sin(angle)
                if i + 1 < d:
                    P[t, i + 1] = math.cos(angle)
        return P
- name: positions-odd-width
  problem: positional-encoding
  mistakes: [cosines not trimmed for an odd width]
  lines: [9]
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        t = np.arange(length)[:, None]
        omega = base ** (-np.arange(0, d, 2) / d)
        angles = t * omega
        table = np.zeros((length, d))
        table[:, 0::2] = np.sin(angles)
        table[:, 1::2] = np.cos(angles)
        return table
  fixed: |
    import numpy as np

    def positional_encoding(length, d, base):
        t = np.arange(length)[:, None]
        omega = base ** (-np.arange(0, d, 2) / d)
        angles = t * omega
        table = np.zeros((length, d))
        table[:, 0::2] = np.sin(angles)
        table[:, 1::2] = np.cos(angles[:, :d // 2])
        return table
- name: positions-true-division
  problem: positional-encoding
  mistakes: [pair index by true division]
  lines: [5, 6]
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        columns = np.arange(d)
        pair = columns / 2
        freq = 1 / np.power(base, 2 * pair / d)
        theta = np.outer(np.arange(length), freq)
        return np.where(columns % 2 == 0, np.sin(theta), np.cos(theta))
  fixed: |
    import numpy as np

    def positional_encoding(length, d, base):
        columns = np.arange(d)
        pair = columns // 2
        freq = 1 / np.power(base, 2 * pair / d)
        theta = np.outer(np.arange(length), freq)
        return np.where(columns % 2 == 0, np.sin(theta), np.cos(theta))
- name: positions-from-one-and-parity
  problem: positional-encoding
  mistakes: [positions counted from one, wave chosen by the position's parity]
  lines: [6, 12]
  code: |
    import math
    import numpy as np

    def entry(pos, col, d, base):
        w = 1.0 / base ** ((col - col % 2) / d)
        if pos % 2 == 0:
            return math.sin(w * pos)
        return math.cos(w * pos)

    def positional_encoding(length, d, base):
        rows = []
        for pos in range(1, length + 1):
            rows.append([entry(pos, col, d, base) for col in range(d)])
        return np.array(rows)
  fixed: |
    import math
    import numpy as np

    def entry(pos, col, d, base):
        w = 1.0 / base ** ((col - col % 2) / d)
        if col % 2 == 0:
            return math.sin(w * pos)
        return math.cos(w * pos)

    def positional_encoding(length, d, base):
        rows = []
        for pos in range(length):
            rows.append([entry(pos, col, d, base) for col in range(d)])
        return np.array(rows)
- name: momentum-path-aliased
  problem: momentum
  mistakes: [the path holds one array many times]
  lines: [6, 9, 10]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w = start.copy()
        v = np.zeros_like(w)
        path = [w]
        for _ in range(steps):
            v = beta * v + gradient(w)
            w -= learning_rate * v
            path.append(w)
        return np.array(path)
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w = start.copy()
        v = np.zeros_like(w)
        path = [w]
        for _ in range(steps):
            v = beta * v + gradient(w)
            w = w - learning_rate * v
            path.append(w)
        return np.array(path)
- name: momentum-gradient-at-start
  problem: momentum
  mistakes: [gradient always taken at the start]
  lines: [8]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        points = np.zeros((steps + 1, len(start)))
        points[0] = start
        velocity = 0
        for t in range(steps):
            g = gradient(start)
            velocity = g + beta * velocity
            points[t + 1] = points[t] - learning_rate * velocity
        return points
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        points = np.zeros((steps + 1, len(start)))
        points[0] = start
        velocity = 0
        for t in range(steps):
            g = gradient(points[t])
            velocity = g + beta * velocity
            points[t + 1] = points[t] - learning_rate * velocity
        return points
- name: momentum-velocity-not-kept
  problem: momentum
  mistakes: [new velocity never stored]
  lines: [8, 9]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        history = [np.array(start)]
        v_old = np.zeros(start.shape)
        for t in range(steps):
            here = history[-1]
            v_new = beta * v_old + gradient(here)
            history.append(here - learning_rate * v_new)
        return np.vstack(history)
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        history = [np.array(start)]
        v_old = np.zeros(start.shape)
        for t in range(steps):
            here = history[-1]
            v_new = beta * v_old + gradient(here)
            history.append(here - learning_rate * v_new)
            v_old = v_new
        return np.vstack(history)
- name: momentum-arguments-swapped
  problem: momentum
  mistakes: [rate and beta passed in the wrong order]
  lines: [3, 11]
  code: |
    import numpy as np

    def update(w, v, g, lr, beta):
        v = beta * v + g
        return w - lr * v, v

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w, v = start, np.zeros(len(start))
        visited = [w]
        while len(visited) <= steps:
            w, v = update(w, v, gradient(w), beta, learning_rate)
            visited.append(w)
        return np.stack(visited)
  fixed: |
    import numpy as np

    def update(w, v, g, lr, beta):
        v = beta * v + g
        return w - lr * v, v

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w, v = start, np.zeros(len(start))
        visited = [w]
        while len(visited) <= steps:
            w, v = update(w, v, gradient(w), learning_rate, beta)
            visited.append(w)
        return np.stack(visited)
- name: clip-no-root
  problem: gradient-clipping
  mistakes: [square root never taken]
  lines: [6, 7]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        norm = 0.0
        for g in gradients:
            norm += float(np.sum(g ** 2))
        if norm <= max_norm:
            return list(gradients), norm
        factor = max_norm / norm
        return [g * factor for g in gradients], norm
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        norm = 0.0
        for g in gradients:
            norm += float(np.sum(g ** 2))
        norm = norm ** 0.5
        if norm <= max_norm:
            return list(gradients), norm
        factor = max_norm / norm
        return [g * factor for g in gradients], norm
- name: clip-loop-variable-rebound
  problem: gradient-clipping
  mistakes: [scaled array never stored]
  lines: [8, 9]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        flat = np.concatenate([g.ravel() for g in gradients])
        N = float(np.linalg.norm(flat))
        clipped = [g.copy() for g in gradients]
        if N > max_norm:
            for g in clipped:
                g = g * (max_norm / N)
        return clipped, N
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        flat = np.concatenate([g.ravel() for g in gradients])
        N = float(np.linalg.norm(flat))
        clipped = [g.copy() for g in gradients]
        if N > max_norm:
            for g in clipped:
                g *= (max_norm / N)
        return clipped, N
- name: clip-norms-added
  problem: gradient-clipping
  mistakes: [adds the arrays' norms]
  lines: [4, 5]
  code: |
    import numpy as np

    def global_norm(arrays):
        lengths = [np.sqrt((a * a).sum()) for a in arrays]
        return float(sum(lengths))

    def clip_by_global_norm(gradients, max_norm):
        total = global_norm(gradients)
        scale = max_norm / max(total, max_norm)
        return [scale * a for a in gradients], total
  fixed: |
    import numpy as np

    def global_norm(arrays):
        lengths = [np.sqrt((a * a).sum()) for a in arrays]
        return float(np.linalg.norm(lengths))

    def clip_by_global_norm(gradients, max_norm):
        total = global_norm(gradients)
        scale = max_norm / max(total, max_norm)
        return [scale * a for a in gradients], total
- name: clip-ratio-upside-down
  problem: gradient-clipping
  mistakes: [scale inverted]
  lines: [9, 12]
  code: |
    import math
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        squares = sum(np.square(grad).sum() for grad in gradients)
        length = math.sqrt(squares)
        ratio = 1.0
        if length > max_norm:
            ratio = length / max_norm
        new_grads = []
        for grad in gradients:
            new_grads.append(grad * ratio)
        return new_grads, length
  fixed: |
    import math
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        squares = sum(np.square(grad).sum() for grad in gradients)
        length = math.sqrt(squares)
        ratio = 1.0
        if length > max_norm:
            ratio = max_norm / length
        new_grads = []
        for grad in gradients:
            new_grads.append(grad * ratio)
        return new_grads, length
- name: schedule-progress-over-total
  problem: warmup-cosine-schedule
  mistakes: [progress measured against all the steps]
  lines: [8]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        if step > total:
            return floor
        progress = (step - warmup) / total
        wave = (1 + math.cos(math.pi * progress)) / 2
        return floor + (peak - floor) * wave
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        if step > total:
            return floor
        progress = (step - warmup) / (total - warmup)
        wave = (1 + math.cos(math.pi * progress)) / 2
        return floor + (peak - floor) * wave
- name: schedule-rises-again
  problem: warmup-cosine-schedule
  mistakes: [progress not capped after the end]
  lines: [4, 5, 6]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step >= warmup:
            p = (step - warmup) / (total - warmup)
            lr = floor + 0.5 * (peak - floor) * (1 + math.cos(p * math.pi))
        else:
            lr = step / warmup * peak
        return lr
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step >= warmup:
            p = (step - warmup) / (total - warmup)
            p = min(p, 1.0)
            lr = floor + 0.5 * (peak - floor) * (1 + math.cos(p * math.pi))
        else:
            lr = step / warmup * peak
        return lr
- name: schedule-zero-warmup
  problem: warmup-cosine-schedule
  mistakes: [divides by a warm-up of zero]
  lines: [7, 8]
  code: |
    import math

    def cosine(p, high, low):
        return low + (high - low) * (math.cos(math.pi * p) + 1) / 2

    def warmup_cosine(step, warmup, total, peak, floor):
        if step <= warmup:
            rate = peak * (step / warmup)
        elif step <= total:
            rate = cosine((step - warmup) / (total - warmup), peak, floor)
        else:
            rate = floor
        return float(rate)
  fixed: |
    import math

    def cosine(p, high, low):
        return low + (high - low) * (math.cos(math.pi * p) + 1) / 2

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            rate = peak * (step / warmup)
        elif step <= total:
            rate = cosine((step - warmup) / (total - warmup), peak, floor)
        else:
            rate = floor
        return float(rate)
- name: schedule-from-floor-and-no-pi
  problem: warmup-cosine-schedule
  mistakes: [warm-up starts at the floor, cosine lacks pi]
  lines: [6, 9]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        span = peak - floor
        if step < warmup:
            return floor + span * step / warmup
        elapsed = min(step, total) - warmup
        fraction = elapsed / (total - warmup)
        decay = 0.5 + 0.5 * math.cos(fraction)
        return floor + span * decay
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        span = peak - floor
        if step < warmup:
            return peak * step / warmup
        elapsed = min(step, total) - warmup
        fraction = elapsed / (total - warmup)
        decay = 0.5 + 0.5 * math.cos(math.pi * fraction)
        return floor + span * decay
- name: attention-masked-with-zero
  problem: causal-attention
  mistakes: [hidden scores set to zero]
  lines: [7]
  code: |
    import numpy as np

    def causal_attention(Q, K, V):
        T, d_k = Q.shape
        scores = Q @ K.T / np.sqrt(d_k)
        allowed = np.tril(np.ones((T, T), dtype=bool))
        scores = np.where(allowed, scores, 0)
        scores = scores - scores.max(axis=1, keepdims=True)
        weights = np.exp(scores)
        weights /= weights.sum(axis=1, keepdims=True)
        return weights @ V
  fixed: |
    import numpy as np

    def causal_attention(Q, K, V):
        T, d_k = Q.shape
        scores = Q @ K.T / np.sqrt(d_k)
        allowed = np.tril(np.ones((T, T), dtype=bool))
        scores = np.where(allowed, scores, -np.inf)
        scores = scores - scores.max(axis=1, keepdims=True)
        weights = np.exp(scores)
        weights /= weights.sum(axis=1, keepdims=True)
        return weights @ V
- name: attention-value-width
  problem: causal-attention
  mistakes: [scaled by the values' width]
  lines: [5, 8]
  code: |
    import math
    import numpy as np

    def causal_attention(Q, K, V):
        scale = math.sqrt(V.shape[1])
        Y = np.zeros(V.shape)
        for i in range(len(Q)):
            s = K[:i + 1].dot(Q[i]) / scale
            a = np.exp(s - s.max())
            a = a / a.sum()
            Y[i] = a.dot(V[:i + 1])
        return Y
  fixed: |
    import math
    import numpy as np

    def causal_attention(Q, K, V):
        scale = math.sqrt(K.shape[1])
        Y = np.zeros(V.shape)
        for i in range(len(Q)):
            s = K[:i + 1].dot(Q[i]) / scale
            a = np.exp(s - s.max())
            a = a / a.sum()
            Y[i] = a.dot(V[:i + 1])
        return Y
- name: attention-diagonal-hidden
  problem: causal-attention
  mistakes: [a position cannot see itself]
  lines: [9]
  code: |
    import numpy as np

    def softmax(x):
        e = np.exp(x - np.max(x, axis=-1, keepdims=True))
        return e / np.sum(e, axis=-1, keepdims=True)

    def causal_attention(Q, K, V):
        S = np.dot(Q, K.T) * Q.shape[-1] ** -0.5
        future = np.triu_indices(len(S))
        S[future] = -np.inf
        A = softmax(S)
        return np.dot(A, V)
  fixed: |
    import numpy as np

    def softmax(x):
        e = np.exp(x - np.max(x, axis=-1, keepdims=True))
        return e / np.sum(e, axis=-1, keepdims=True)

    def causal_attention(Q, K, V):
        S = np.dot(Q, K.T) * Q.shape[-1] ** -0.5
        future = np.triu_indices(len(S), k=1)
        S[future] = -np.inf
        A = softmax(S)
        return np.dot(A, V)
- name: attention-totals-broadcast
  problem: causal-attention
  mistakes: [row totals divide the columns]
  lines: [9, 10]
  code: |
    import numpy as np

    def causal_attention(Q, K, V):
        n = K.shape[0]
        logits = np.einsum("id,jd->ij", Q, K) / np.sqrt(K.shape[1])
        for i in range(n):
            logits[i, i + 1:] = -np.inf
        e = np.exp(logits - logits.max(1)[:, None])
        totals = e.sum(1)
        attention = e / totals
        return attention @ V
  fixed: |
    import numpy as np

    def causal_attention(Q, K, V):
        n = K.shape[0]
        logits = np.einsum("id,jd->ij", Q, K) / np.sqrt(K.shape[1])
        for i in range(n):
            logits[i, i + 1:] = -np.inf
        e = np.exp(logits - logits.max(1)[:, None])
        totals = e.sum(1)[:, None]
        attention = e / totals
        return attention @ V
- name: loop-gradients-pile-up
  problem: torch-training-loop
  mistakes: [gradients never cleared]
  lines: [7, 8, 9, 10]
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = F.cross_entropy(model(x), y)
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0.0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y, reduction="sum").item()
                count += len(y)
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for _ in range(max_epochs):
            train()
            losses.append(validate())
            if losses[-1] < best:
                best, waited = losses[-1], 0
                saved = copy.deepcopy(model.state_dict())
            else:
                waited += 1
                if waited == patience:
                    break
        model.load_state_dict(saved)
        return losses
  fixed: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            optimiser.zero_grad()
            loss = F.cross_entropy(model(x), y)
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0.0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y, reduction="sum").item()
                count += len(y)
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for _ in range(max_epochs):
            train()
            losses.append(validate())
            if losses[-1] < best:
                best, waited = losses[-1], 0
                saved = copy.deepcopy(model.state_dict())
            else:
                waited += 1
                if waited == patience:
                    break
        model.load_state_dict(saved)
        return losses
- name: loop-state-not-copied
  problem: torch-training-loop
  mistakes: [best state shares the live tensors]
  lines: [26]
  code: |
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for inputs, labels in batches:
            optimiser.zero_grad()
            logits = model(inputs)
            F.cross_entropy(logits, labels).backward()
            optimiser.step()

    @torch.no_grad()
    def validation_loss(model, batches):
        model.eval()
        each = [F.cross_entropy(model(x), y, reduction="none") for x, y in batches]
        return torch.cat(each).mean().item()

    def fit_early(model, train, validate, max_epochs, patience):
        history = []
        best_epoch = 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            if not history or loss < min(history):
                best_epoch = epoch
                best_state = model.state_dict().copy()
            history.append(loss)
            if epoch - best_epoch >= patience:
                break
        model.load_state_dict(best_state)
        return history
  fixed: |
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for inputs, labels in batches:
            optimiser.zero_grad()
            logits = model(inputs)
            F.cross_entropy(logits, labels).backward()
            optimiser.step()

    @torch.no_grad()
    def validation_loss(model, batches):
        model.eval()
        each = [F.cross_entropy(model(x), y, reduction="none") for x, y in batches]
        return torch.cat(each).mean().item()

    def fit_early(model, train, validate, max_epochs, patience):
        history = []
        best_epoch = 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            if not history or loss < min(history):
                best_epoch = epoch
                best_state = {k: v.clone() for k, v in model.state_dict().items()}
            history.append(loss)
            if epoch - best_epoch >= patience:
                break
        model.load_state_dict(best_state)
        return history
- name: loop-batch-means-unweighted
  problem: torch-training-loop
  mistakes: ["batch means summed, then divided by the samples"]
  lines: [23, 25]
  code: |
    from copy import deepcopy
    import torch
    import torch.nn.functional as F

    def batch_loss(model, batch):
        x, y = batch
        return F.cross_entropy(model(x), y)

    def train_epoch(model, optimiser, batches):
        model.train()
        for batch in batches:
            loss = batch_loss(model, batch)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        running = 0.0
        seen = 0
        for batch in batches:
            with torch.no_grad():
                running += float(batch_loss(model, batch))
            seen += len(batch[1])
        return running / seen

    def fit_early(model, train, validate, max_epochs, patience):
        record = []
        bad = 0
        while len(record) < max_epochs and bad < patience:
            train()
            current = validate()
            if all(current < old for old in record):
                checkpoint = deepcopy(model.state_dict())
                bad = 0
            else:
                bad += 1
            record.append(current)
        model.load_state_dict(checkpoint)
        return record
  fixed: |
    from copy import deepcopy
    import torch
    import torch.nn.functional as F

    def batch_loss(model, batch):
        x, y = batch
        return F.cross_entropy(model(x), y)

    def train_epoch(model, optimiser, batches):
        model.train()
        for batch in batches:
            loss = batch_loss(model, batch)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        running = 0.0
        seen = 0
        for batch in batches:
            with torch.no_grad():
                running += float(batch_loss(model, batch)) * len(batch[1])
            seen += len(batch[1])
        return running / seen

    def fit_early(model, train, validate, max_epochs, patience):
        record = []
        bad = 0
        while len(record) < max_epochs and bad < patience:
            train()
            current = validate()
            if all(current < old for old in record):
                checkpoint = deepcopy(model.state_dict())
                bad = 0
            else:
                bad += 1
            record.append(current)
        model.load_state_dict(checkpoint)
        return record
- name: loop-eval-not-called-and-equal-improves
  problem: torch-training-loop
  mistakes: [eval named but not called, an equal loss improves]
  lines: [15, 32]
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train(True)
        for xb, yb in batches:
            model.zero_grad()
            out = model(xb)
            loss = F.cross_entropy(out, yb)
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval
        sums, sizes = [], []
        with torch.no_grad():
            for xb, yb in batches:
                sums.append(F.cross_entropy(model(xb), yb).item() * xb.size(0))
                sizes.append(xb.size(0))
        return sum(sums) / sum(sizes)

    def fit_early(model, train, validate, max_epochs, patience):
        val_losses = []
        best_loss, best_weights = float("inf"), None
        left = patience
        for epoch in range(max_epochs):
            train()
            val = validate()
            val_losses.append(val)
            left -= 1
            if val <= best_loss:
                best_loss = val
                best_weights = copy.deepcopy(model.state_dict())
                left = patience
            if left == 0:
                break
        model.load_state_dict(best_weights)
        return val_losses
  fixed: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train(True)
        for xb, yb in batches:
            model.zero_grad()
            out = model(xb)
            loss = F.cross_entropy(out, yb)
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        sums, sizes = [], []
        with torch.no_grad():
            for xb, yb in batches:
                sums.append(F.cross_entropy(model(xb), yb).item() * xb.size(0))
                sizes.append(xb.size(0))
        return sum(sums) / sum(sizes)

    def fit_early(model, train, validate, max_epochs, patience):
        val_losses = []
        best_loss, best_weights = float("inf"), None
        left = patience
        for epoch in range(max_epochs):
            train()
            val = validate()
            val_losses.append(val)
            left -= 1
            if val < best_loss:
                best_loss = val
                best_weights = copy.deepcopy(model.state_dict())
                left = patience
            if left == 0:
                break
        model.load_state_dict(best_weights)
        return val_losses
- name: gather-softmax-over-positions
  problem: torch-gather-and-mask
  mistakes: [softmax along the positions]
  lines: [4]
  code: |
    import torch

    def token_log_probs(logits, targets):
        log_p = torch.log_softmax(logits, dim=1)
        picked = log_p.gather(2, targets.unsqueeze(2))
        return picked.squeeze(2)

    def length_mask(lengths, width):
        return torch.arange(width)[None, :] < lengths[:, None]

    def masked_mean(values, mask):
        kept = values.masked_fill(~mask, 0)
        return kept.sum(dim=1) / mask.sum(dim=1).clamp(min=1)
  fixed: |
    import torch

    def token_log_probs(logits, targets):
        log_p = torch.log_softmax(logits, dim=-1)
        picked = log_p.gather(2, targets.unsqueeze(2))
        return picked.squeeze(2)

    def length_mask(lengths, width):
        return torch.arange(width)[None, :] < lengths[:, None]

    def masked_mean(values, mask):
        kept = values.masked_fill(~mask, 0)
        return kept.sum(dim=1) / mask.sum(dim=1).clamp(min=1)
- name: gather-mask-multiplied
  problem: torch-gather-and-mask
  mistakes: [multiplying by the mask keeps nan]
  lines: [12]
  code: |
    import torch

    def token_log_probs(logits, targets):
        chosen = torch.gather(logits, -1, targets[..., None])[..., 0]
        return chosen - torch.logsumexp(logits, dim=-1)

    def length_mask(lengths, width):
        positions = torch.arange(width)
        return lengths.unsqueeze(1) > positions

    def masked_mean(values, mask):
        real = values * mask
        totals = real.sum(-1)
        counts = torch.clamp(mask.sum(-1), min=1)
        return totals / counts
  fixed: |
    import torch

    def token_log_probs(logits, targets):
        chosen = torch.gather(logits, -1, targets[..., None])[..., 0]
        return chosen - torch.logsumexp(logits, dim=-1)

    def length_mask(lengths, width):
        positions = torch.arange(width)
        return lengths.unsqueeze(1) > positions

    def masked_mean(values, mask):
        real = torch.where(mask, values, torch.zeros_like(values))
        totals = real.sum(-1)
        counts = torch.clamp(mask.sum(-1), min=1)
        return totals / counts
- name: gather-squeezes-everything
  problem: torch-gather-and-mask
  mistakes: [squeeze drops every axis of length one]
  lines: [8]
  code: |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        all_scores = F.log_softmax(logits, dim=2)
        index = targets.unsqueeze(-1)
        out = torch.take_along_dim(all_scores, index, dim=2)
        return out.squeeze()

    def length_mask(lengths, width):
        steps = torch.arange(1, width + 1).view(1, -1)
        return steps <= lengths.view(-1, 1)

    def masked_mean(values, mask):
        n_real = mask.sum(1)
        n_real = n_real.masked_fill(n_real == 0, 1)
        return torch.where(mask, values, 0.0).sum(1) / n_real
  fixed: |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        all_scores = F.log_softmax(logits, dim=2)
        index = targets.unsqueeze(-1)
        out = torch.take_along_dim(all_scores, index, dim=2)
        return out.squeeze(-1)

    def length_mask(lengths, width):
        steps = torch.arange(1, width + 1).view(1, -1)
        return steps <= lengths.view(-1, 1)

    def masked_mean(values, mask):
        n_real = mask.sum(1)
        n_real = n_real.masked_fill(n_real == 0, 1)
        return torch.where(mask, values, 0.0).sum(1) / n_real
- name: gather-mask-one-too-long
  problem: torch-gather-and-mask
  mistakes: [mask includes the first padding place]
  lines: [11]
  code: |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        n, t, v = logits.shape
        nll = F.cross_entropy(logits.reshape(-1, v), targets.reshape(-1), reduction="none")
        return -nll.reshape(n, t)

    def length_mask(lengths, width):
        grid = torch.arange(width).expand(len(lengths), width)
        padding = grid > lengths.reshape(-1, 1)
        return ~padding

    def masked_mean(values, mask):
        cleaned = values.masked_fill(mask.logical_not(), 0.0)
        how_many = mask.sum(dim=-1).clamp_min(1)
        return cleaned.sum(dim=-1) / how_many
  fixed: |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        n, t, v = logits.shape
        nll = F.cross_entropy(logits.reshape(-1, v), targets.reshape(-1), reduction="none")
        return -nll.reshape(n, t)

    def length_mask(lengths, width):
        grid = torch.arange(width).expand(len(lengths), width)
        padding = grid >= lengths.reshape(-1, 1)
        return ~padding

    def masked_mean(values, mask):
        cleaned = values.masked_fill(mask.logical_not(), 0.0)
        how_many = mask.sum(dim=-1).clamp_min(1)
        return cleaned.sum(dim=-1) / how_many
