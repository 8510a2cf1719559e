# Wrong programs with the lines at which a teacher could fairly point. Model-written and model-labelled.
- name: bernoulli-mle-counter-overwritten-not-increased
  problem: bernoulli-mle
  mistakes: ['counter overwritten, not increased']
  lines: [5]
  code: |
    def bernoulli_mle(y):
        heads = 0
        for flip in y:
            if flip == 1:
                heads =+ 1
        return heads / len(y)
  fixed: |
    def bernoulli_mle(y):
        heads = 0
        for flip in y:
            if flip == 1:
                heads += 1
        return heads / len(y)
- name: bernoulli-pmf-index-missing-in-the-zero-branch
  problem: bernoulli-pmf
  mistakes: [index missing in the zero branch]
  lines: [9]
  code: |
    import numpy as np

    def bernoulli_pmf(y, p):
        out = np.ones(len(y))
        for i in range(len(y)):
            if y[i] == 1:
                out[i] = p[i]
            else:
                out[i] = 1 - p
        return out
  fixed: |
    import numpy as np

    def bernoulli_pmf(y, p):
        out = np.ones(len(y))
        for i in range(len(y)):
            if y[i] == 1:
                out[i] = p[i]
            else:
                out[i] = 1 - p[i]
        return out
- name: cross-entropy-indices-picks-whole-columns
  problem: cross-entropy-indices
  mistakes: [picks whole columns]
  lines: [5]
  code: |
    import numpy as np

    def cross_entropy_indices(probs, labels):
        n = probs.shape[0]
        correct = probs[:, labels]
        logs = np.log(correct + 1e-15)
        return -logs.sum() / n
  fixed: |
    import numpy as np

    def cross_entropy_indices(probs, labels):
        n = probs.shape[0]
        correct = probs[range(n), labels]
        logs = np.log(correct + 1e-15)
        return -logs.sum() / n
- name: cross-entropy-indices-divides-by-the-number-of-classes
  problem: cross-entropy-indices
  mistakes: [divides by the number of classes]
  lines: [4, 8]
  code: |
    import math

    def cross_entropy_indices(probs, labels):
        C, N = probs.shape
        loss = 0
        for row, label in zip(probs, labels):
            loss -= math.log(row[label] + 1e-15)
        return loss / N
  fixed: |
    import math

    def cross_entropy_indices(probs, labels):
        N, C = probs.shape
        loss = 0
        for row, label in zip(probs, labels):
            loss -= math.log(row[label] + 1e-15)
        return loss / N
- name: cross-entropy-logits-maximum-not-added-back
  problem: cross-entropy-logits
  mistakes: [maximum not added back]
  lines: [6]
  code: |
    import numpy as np

    def logsumexp(v):
        top = max(v)
        s = np.exp(v - top).sum()
        return np.log(s)

    def cross_entropy_from_logits(logits, labels):
        losses = []
        for i, row in enumerate(logits):
            losses.append(logsumexp(row) - row[labels[i]])
        return np.mean(losses)
  fixed: |
    import numpy as np

    def logsumexp(v):
        top = max(v)
        s = np.exp(v - top).sum()
        return top + np.log(s)

    def cross_entropy_from_logits(logits, labels):
        losses = []
        for i, row in enumerate(logits):
            losses.append(logsumexp(row) - row[labels[i]])
        return np.mean(losses)
- name: cross-entropy-logits-keepdims-missing-sign-missing
  problem: cross-entropy-logits
  mistakes: [keepdims missing, sign missing]
  lines: [4, 7, 8]
  code: |
    import numpy as np

    def cross_entropy_from_logits(logits, labels):
        z = logits - logits.max(axis=1)
        norm = np.log(np.exp(z).sum(axis=1))
        picked = z[np.arange(z.shape[0]), labels]
        ll = picked - norm
        return ll.mean()
  fixed: |
    import numpy as np

    def cross_entropy_from_logits(logits, labels):
        z = logits - logits.max(axis=1, keepdims=True)
        norm = np.log(np.exp(z).sum(axis=1))
        picked = z[np.arange(z.shape[0]), labels]
        ll = picked - norm
        return -ll.mean()
- name: cross-entropy-sums-down-the-samples
  problem: cross-entropy
  mistakes: [sums down the samples]
  lines: [6, 7]
  code: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        eps = 1e-15
        prod = Y_true * np.log(Y_pred + eps)
        per_sample = -prod.sum(axis=0)
        avg = per_sample.mean()
        return round(float(avg), 4)
  fixed: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        eps = 1e-15
        prod = Y_true * np.log(Y_pred + eps)
        per_sample = -prod.sum(axis=1)
        avg = per_sample.mean()
        return round(float(avg), 4)
- name: cross-entropy-prediction-and-truth-swapped
  problem: cross-entropy
  mistakes: [prediction and truth swapped]
  lines: [5]
  code: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        m = Y_true.shape[0]
        ce = -np.sum(Y_pred * np.log(Y_true + 1e-15))
        ce = ce / m
        return round(ce, 4)
  fixed: |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        m = Y_true.shape[0]
        ce = -np.sum(Y_true * np.log(Y_pred + 1e-15))
        ce = ce / m
        return round(ce, 4)
- name: fit-logistic-regression-newton-step-goes-the-wrong-way
  problem: fit-logistic-regression
  mistakes: [Newton step goes the wrong way]
  lines: [8, 10]
  code: |
    import numpy as np

    def fit_logistic(x, y):
        A = np.c_[np.ones(len(x)), x]
        beta = np.zeros(2)
        for it in range(30):
            p = 1 / (1 + np.exp(-A @ beta))
            score = A.T @ (y - p)
            info = A.T @ (A * (p * (1 - p))[:, None])
            beta -= np.linalg.solve(info, score)
        return beta[0], beta[1]
  fixed: |
    import numpy as np

    def fit_logistic(x, y):
        A = np.c_[np.ones(len(x)), x]
        beta = np.zeros(2)
        for it in range(30):
            p = 1 / (1 + np.exp(-A @ beta))
            score = A.T @ (y - p)
            info = A.T @ (A * (p * (1 - p))[:, None])
            beta += np.linalg.solve(info, score)
        return beta[0], beta[1]
- name: likelihood-score-zero-labels-are-penalised
  problem: likelihood-score
  mistakes: [zero labels are penalised]
  lines: [7]
  code: |
    def likelihood_score(y_true, y_pred):
        score = 0.0
        for label, prob in zip(y_true, y_pred):
            if label == 1:
                score += prob
            else:
                score -= prob
        return score
  fixed: |
    def likelihood_score(y_true, y_pred):
        score = 0.0
        for label, prob in zip(y_true, y_pred):
            if label == 1:
                score += prob
            else:
                score += 1 - prob
        return score
- name: likelihood-product-starts-at-zero
  problem: likelihood
  mistakes: [product starts at zero]
  lines: [2]
  code: |
    def likelihood(y_true, y_pred):
        L = 0.0
        for i in range(len(y_true)):
            p = y_pred[i] if y_true[i] else 1 - y_pred[i]
            L *= p
        return L
  fixed: |
    def likelihood(y_true, y_pred):
        L = 1.0
        for i in range(len(y_true)):
            p = y_pred[i] if y_true[i] else 1 - y_pred[i]
            L *= p
        return L
- name: log-likelihood-one-minus-the-log
  problem: log-likelihood
  mistakes: [one minus the log]
  lines: [5]
  code: |
    import numpy as np

    def log_likelihood(y_true, y_pred):
        pos = np.dot(y_true, np.log(y_pred))
        neg = np.dot(1 - y_true, 1 - np.log(y_pred))
        return pos + neg
  fixed: |
    import numpy as np

    def log_likelihood(y_true, y_pred):
        pos = np.dot(y_true, np.log(y_pred))
        neg = np.dot(1 - y_true, np.log(1 - y_pred))
        return pos + neg
- name: log-likelihood-return-inside-the-loop
  problem: log-likelihood
  mistakes: [return inside the loop]
  lines: [9]
  code: |
    from math import log

    def log_likelihood(y_true, y_pred):
        ll = 0
        for t, p in zip(y_true, y_pred):
            if t == 0:
                p = 1 - p
            ll = ll + log(p)
            return ll
  fixed: |
    from math import log

    def log_likelihood(y_true, y_pred):
        ll = 0
        for t, p in zip(y_true, y_pred):
            if t == 0:
                p = 1 - p
            ll = ll + log(p)
        return ll
- name: log-loss-gradient-sigmoids-exponent-has-no-minus
  problem: log-loss-gradient
  mistakes: [sigmoid's exponent has no minus]
  lines: [4]
  code: |
    import numpy as np

    def sigma(t):
        return 1.0 / (1.0 + np.exp(t))

    def log_loss_gradient(X, y, w):
        grad = np.zeros(len(w))
        for xi, yi in zip(X, y):
            pred = sigma(np.dot(xi, w))
            grad += (pred - yi) * xi
        return grad / len(X)
  fixed: |
    import numpy as np

    def sigma(t):
        return 1.0 / (1.0 + np.exp(-t))

    def log_loss_gradient(X, y, w):
        grad = np.zeros(len(w))
        for xi, yi in zip(X, y):
            pred = sigma(np.dot(xi, w))
            grad += (pred - yi) * xi
        return grad / len(X)
- name: log-loss-gradient-mean-over-the-features
  problem: log-loss-gradient
  mistakes: [mean over the features]
  lines: [7]
  code: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        preds = 1 / (1 + np.exp(-X.dot(w)))
        diff = (preds - y).reshape(-1, 1)
        contributions = diff * X
        return np.mean(contributions, axis=1)
  fixed: |
    import numpy as np

    def log_loss_gradient(X, y, w):
        preds = 1 / (1 + np.exp(-X.dot(w)))
        diff = (preds - y).reshape(-1, 1)
        contributions = diff * X
        return np.mean(contributions, axis=0)
- name: log-loss-min-and-max-swapped-in-the-clamp
  problem: log-loss
  mistakes: [min and max swapped in the clamp]
  lines: [4]
  code: |
    import math

    def clamp(p, tiny=1e-15):
        return max(min(p, tiny), 1 - tiny)

    def log_loss(y_true, y_pred):
        costs = []
        for y, p in zip(y_true, y_pred):
            q = clamp(p)
            costs.append(-math.log(q) if y == 1 else -math.log(1 - q))
        return sum(costs) / len(costs)
  fixed: |
    import math

    def clamp(p, tiny=1e-15):
        return min(max(p, tiny), 1 - tiny)

    def log_loss(y_true, y_pred):
        costs = []
        for y, p in zip(y_true, y_pred):
            q = clamp(p)
            costs.append(-math.log(q) if y == 1 else -math.log(1 - q))
        return sum(costs) / len(costs)
- name: log-loss-minus-applies-to-the-first-term-alone
  problem: log-loss
  mistakes: [minus applies to the first term alone]
  lines: [7, 8]
  code: |
    import numpy as np

    def log_loss(y_true, y_pred):
        t = np.asarray(y_true)
        p = np.clip(np.asarray(y_pred, dtype=float), 1e-15, 1 - 1e-15)
        first = t * np.log(p)
        second = (1 - t) * np.log(1 - p)
        loss = -first + second
        return loss.mean()
  fixed: |
    import numpy as np

    def log_loss(y_true, y_pred):
        t = np.asarray(y_true)
        p = np.clip(np.asarray(y_pred, dtype=float), 1e-15, 1 - 1e-15)
        first = t * np.log(p)
        second = (1 - t) * np.log(1 - p)
        loss = -(first + second)
        return loss.mean()
- name: logistic-nll-slope-and-intercept-swapped-mean-for-sum
  problem: logistic-nll
  mistakes: [slope and intercept swapped, mean for sum]
  lines: [4, 5, 8]
  code: |
    import numpy as np

    def neg_log_likelihood(coeffs, x, y):
        m, c = coeffs
        line = m * x + c
        prob = np.exp(line) / (1 + np.exp(line))
        each = np.where(y == 1, prob, 1 - prob)
        return -np.mean(np.log(each))
  fixed: |
    import numpy as np

    def neg_log_likelihood(coeffs, x, y):
        c, m = coeffs
        line = m * x + c
        prob = np.exp(line) / (1 + np.exp(line))
        each = np.where(y == 1, prob, 1 - prob)
        return -np.sum(np.log(each))
- name: network-nll-hidden-bias-added-after-the-activation
  problem: network-nll
  mistakes: [hidden bias added after the activation]
  lines: [4]
  code: |
    import numpy as np

    def forward(X, W1, b1, w2, b2):
        h = np.tanh(np.dot(X, W1)) + b1
        out = np.dot(h, w2) + b2
        return 1 / (1 + np.exp(-out))

    def network_nll(X, y, W1, b1, w2, b2):
        p = forward(X, W1, b1, w2, b2)
        return -(y @ np.log(p) + (1 - y) @ np.log(1 - p))
  fixed: |
    import numpy as np

    def forward(X, W1, b1, w2, b2):
        h = np.tanh(np.dot(X, W1) + b1)
        out = np.dot(h, w2) + b2
        return 1 / (1 + np.exp(-out))

    def network_nll(X, y, W1, b1, w2, b2):
        p = forward(X, W1, b1, w2, b2)
        return -(y @ np.log(p) + (1 - y) @ np.log(1 - p))
- name: sigmoid-negative-branch-has-the-wrong-numerator
  problem: sigmoid
  mistakes: [negative branch has the wrong numerator]
  lines: [7, 8]
  code: |
    import numpy as np

    def sigmoid(z):
        result = np.empty(z.shape)
        pos = z >= 0
        result[pos] = 1 / (1 + np.exp(-z[pos]))
        e = np.exp(z[~pos])
        result[~pos] = 1 / (1 + e)
        return result
  fixed: |
    import numpy as np

    def sigmoid(z):
        result = np.empty(z.shape)
        pos = z >= 0
        result[pos] = 1 / (1 + np.exp(-z[pos]))
        e = np.exp(z[~pos])
        result[~pos] = e / (1 + e)
        return result
- name: softmax-no-shift-by-the-maximum
  problem: softmax
  mistakes: [no shift by the maximum]
  lines: [5, 6]
  code: |
    import numpy as np

    def softmax(Z):
        rows = []
        for z in Z:
            e = np.exp(z)
            rows.append(e / e.sum())
        return np.array(rows)
  fixed: |
    import numpy as np

    def softmax(Z):
        rows = []
        for z in Z:
            z = z - z.max()
            e = np.exp(z)
            rows.append(e / e.sum())
        return np.array(rows)
- name: softmax-normalises-by-the-scores-not-their-exponentials
  problem: softmax
  mistakes: ['normalises by the scores, not their exponentials']
  lines: [7]
  code: |
    import numpy as np

    def softmax(Z):
        biggest = Z.max(axis=1)[:, None]
        stable = Z - biggest
        top = np.exp(stable)
        bottom = stable.sum(axis=1)[:, None]
        return top / bottom
  fixed: |
    import numpy as np

    def softmax(Z):
        biggest = Z.max(axis=1)[:, None]
        stable = Z - biggest
        top = np.exp(stable)
        bottom = top.sum(axis=1)[:, None]
        return top / bottom
- name: squared-error-vs-log-loss-sigmoids-slope-uses-the-logit
  problem: squared-error-vs-log-loss
  mistakes: [sigmoid's slope uses the logit]
  lines: [5]
  code: |
    import numpy as np

    def loss_gradients(y, z):
        a = 1 / (1 + np.exp(-z))
        da_dz = z * (1 - z)
        dmse_da = 2 * (a - y)
        g_mse = dmse_da * da_dz
        g_log = a - y
        return g_mse, g_log
  fixed: |
    import numpy as np

    def loss_gradients(y, z):
        a = 1 / (1 + np.exp(-z))
        da_dz = a * (1 - a)
        dmse_da = 2 * (a - y)
        g_mse = dmse_da * da_dz
        g_log = a - y
        return g_mse, g_log
- name: bce-from-logits-absolute-value-left-out
  problem: bce-from-logits
  mistakes: [absolute value left out]
  lines: [7]
  code: |
    import numpy as np

    def bce_with_logits(y, z):
        total = 0.0
        for target, logit in zip(y, z):
            term = max(logit, 0) - logit * target
            term += np.log(1 + np.exp(-logit))
            total += term
        return total / len(z)
  fixed: |
    import numpy as np

    def bce_with_logits(y, z):
        total = 0.0
        for target, logit in zip(y, z):
            term = max(logit, 0) - logit * target
            term += np.log(1 + np.exp(-abs(logit)))
            total += term
        return total / len(z)
- name: class-weights-weights-indexed-by-sample
  problem: class-weights
  mistakes: [weights indexed by sample]
  lines: [6]
  code: |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        num, den = 0.0, 0.0
        for i, c in enumerate(labels):
            w = weights[i]
            num += -w * np.log(probs[i, c])
            den += w
        return num / den

    def balanced_weights(labels, num_classes):
        out = []
        for c in range(num_classes):
            count = np.sum(labels == c)
            out.append(len(labels) / (num_classes * count) if count else 0.0)
        return np.array(out)
  fixed: |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        num, den = 0.0, 0.0
        for i, c in enumerate(labels):
            w = weights[c]
            num += -w * np.log(probs[i, c])
            den += w
        return num / den

    def balanced_weights(labels, num_classes):
        out = []
        for c in range(num_classes):
            count = np.sum(labels == c)
            out.append(len(labels) / (num_classes * count) if count else 0.0)
        return np.array(out)
- name: class-weights-divides-by-the-class-weights-sum-denominator
  problem: class-weights
  mistakes: [divides by the class weights' sum, denominator lacks brackets]
  lines: [7, 13]
  code: |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        n = len(labels)
        nll = -np.log(probs[range(n), labels])
        w = weights[labels]
        return (w * nll).sum() / weights.sum()

    def balanced_weights(labels, num_classes):
        freq = np.bincount(labels, minlength=num_classes)
        result = np.zeros(num_classes)
        for c in np.nonzero(freq)[0]:
            result[c] = len(labels) / num_classes * freq[c]
        return result
  fixed: |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        n = len(labels)
        nll = -np.log(probs[range(n), labels])
        w = weights[labels]
        return (w * nll).sum() / w.sum()

    def balanced_weights(labels, num_classes):
        freq = np.bincount(labels, minlength=num_classes)
        result = np.zeros(num_classes)
        for c in np.nonzero(freq)[0]:
            result[c] = len(labels) / (num_classes * freq[c])
        return result
- name: entropy-counts-never-normalised
  problem: entropy
  mistakes: [counts never normalised]
  lines: [4, 5, 6]
  code: |
    import numpy as np

    def entropy(counts):
        p = np.array(counts, dtype=float)
        p = p[p != 0]
        return -np.sum(p * np.log2(p))
  fixed: |
    import numpy as np

    def entropy(counts):
        p = np.array(counts, dtype=float)
        p = p / p.sum()
        p = p[p != 0]
        return -np.sum(p * np.log2(p))
- name: entropy-zero-counts-not-skipped
  problem: entropy
  mistakes: [zero counts not skipped]
  lines: [6, 7, 8]
  code: |
    import math

    def entropy(counts):
        n = sum(counts)
        H = 0
        for c in counts:
            if c >= 0:
                H += c / n * math.log2(n / c)
        return H
  fixed: |
    import math

    def entropy(counts):
        n = sum(counts)
        H = 0
        for c in counts:
            if c > 0:
                H += c / n * math.log2(n / c)
        return H
- name: focal-loss-negative-class-uses-the-positives-focus
  problem: focal-loss
  mistakes: [negative class uses the positive's focus]
  lines: [5]
  code: |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        pos = -alpha * (1 - p) ** gamma * np.log(p)
        neg = -(1 - alpha) * (1 - p) ** gamma * np.log(1 - p)
        loss = y * pos + (1 - y) * neg
        return np.mean(loss)
  fixed: |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        pos = -alpha * (1 - p) ** gamma * np.log(p)
        neg = -(1 - alpha) * p ** gamma * np.log(1 - p)
        loss = y * pos + (1 - y) * neg
        return np.mean(loss)
- name: focal-loss-gamma-multiplies
  problem: focal-loss
  mistakes: [gamma multiplies]
  lines: [10]
  code: |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        values = []
        for yi, pi in zip(y, p):
            if yi == 1:
                pt, at = pi, alpha
            else:
                pt, at = 1 - pi, 1 - alpha
            modulator = (1 - pt) * gamma
            values.append(-at * modulator * np.log(pt))
        return sum(values) / len(values)
  fixed: |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        values = []
        for yi, pi in zip(y, p):
            if yi == 1:
                pt, at = pi, alpha
            else:
                pt, at = 1 - pi, 1 - alpha
            modulator = (1 - pt) ** gamma
            values.append(-at * modulator * np.log(pt))
        return sum(values) / len(values)
- name: hinge-loss-labels-left-as-0-and-1
  problem: hinge-loss
  mistakes: [labels left as 0 and 1]
  lines: [4, 5]
  code: |
    import numpy as np

    def hinge_loss(y, scores):
        t = np.array(y, dtype=float)
        slack = 1 - t * scores
        slack[slack < 0] = 0
        return slack.mean()
  fixed: |
    import numpy as np

    def hinge_loss(y, scores):
        t = np.array(y, dtype=float)
        t[t == 0] = -1
        slack = 1 - t * scores
        slack[slack < 0] = 0
        return slack.mean()
- name: hinge-loss-np-max-for-np-maximum
  problem: hinge-loss
  mistakes: [np.max for np.maximum]
  lines: [6]
  code: |
    import numpy as np

    def hinge_loss(y, scores):
        y_pm = np.where(y == 1, 1, -1)
        raw = 1 - y_pm * scores
        hinge = np.max(raw, 0)
        return float(np.mean(hinge))
  fixed: |
    import numpy as np

    def hinge_loss(y, scores):
        y_pm = np.where(y == 1, 1, -1)
        raw = 1 - y_pm * scores
        hinge = np.maximum(raw, 0)
        return float(np.mean(hinge))
- name: huber-loss-signed-residual-compared-with-delta
  problem: huber-loss
  mistakes: [signed residual compared with delta]
  lines: [4, 5]
  code: |
    def huber_loss(y_true, y_pred, delta):
        total = 0
        for a, b in zip(y_true, y_pred):
            r = a - b
            if r <= delta:
                total += r * r / 2
            else:
                total += delta * (abs(r) - delta / 2)
        return total / len(y_true)
  fixed: |
    def huber_loss(y_true, y_pred, delta):
        total = 0
        for a, b in zip(y_true, y_pred):
            r = a - b
            if abs(r) <= delta:
                total += r * r / 2
            else:
                total += delta * (abs(r) - delta / 2)
        return total / len(y_true)
- name: huber-loss-half-missing-from-the-square-linear-part
  problem: huber-loss
  mistakes: [half missing from the square, linear part not scaled]
  lines: [7, 8]
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        err = np.abs(y_pred - y_true)
        small = err < delta
        out = np.zeros(len(err))
        out[small] = err[small] ** 2
        out[~small] = err[~small] - 0.5 * delta ** 2
        return out.mean()
  fixed: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        err = np.abs(y_pred - y_true)
        small = err < delta
        out = np.zeros(len(err))
        out[small] = 0.5 * err[small] ** 2
        out[~small] = delta * err[~small] - 0.5 * delta ** 2
        return out.mean()
- name: kl-divergence-ratio-upside-down
  problem: kl-divergence
  mistakes: [ratio upside down]
  lines: [10]
  code: |
    import math

    def kl_divergence(p, q):
        kl = 0.0
        for a, b in zip(p, q):
            if a == 0:
                continue
            if b == 0:
                return math.inf
            kl += a * math.log(b / a)
        return kl
  fixed: |
    import math

    def kl_divergence(p, q):
        kl = 0.0
        for a, b in zip(p, q):
            if a == 0:
                continue
            if b == 0:
                return math.inf
            kl += a * math.log(a / b)
        return kl
- name: kl-divergence-masks-on-q
  problem: kl-divergence
  mistakes: [masks on q]
  lines: [4]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        keep = q > 0
        log_p = np.log(p[keep])
        log_q = np.log(q[keep])
        return np.sum(p[keep] * (log_p - log_q))
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        keep = p > 0
        log_p = np.log(p[keep])
        log_q = np.log(q[keep])
        return np.sum(p[keep] * (log_p - log_q))
- name: label-smoothing-true-class-loses-its-share-of-alpha
  problem: label-smoothing
  mistakes: [true class loses its share of alpha]
  lines: [6]
  code: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        n, k = logits.shape
        soft = np.full((n, k), alpha / k)
        soft[np.arange(n), labels] = 1 - alpha
        z = logits - logits.max(1, keepdims=True)
        logp = z - np.log(np.exp(z).sum(1, keepdims=True))
        return -(soft * logp).sum() / n
  fixed: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        n, k = logits.shape
        soft = np.full((n, k), alpha / k)
        soft[np.arange(n), labels] += 1 - alpha
        z = logits - logits.max(1, keepdims=True)
        logp = z - np.log(np.exp(z).sum(1, keepdims=True))
        return -(soft * logp).sum() / n
- name: perplexity-base-2-logs-with-a-natural-exponential
  problem: perplexity
  mistakes: [base 2 logs with a natural exponential]
  lines: [6, 8]
  code: |
    import numpy as np

    def perplexity(probs, lengths):
        log_sum = 0.0
        for sentence, n in zip(probs, lengths):
            log_sum += np.log2(sentence[:n]).sum()
        avg = -log_sum / lengths.sum()
        return np.exp(avg)
  fixed: |
    import numpy as np

    def perplexity(probs, lengths):
        log_sum = 0.0
        for sentence, n in zip(probs, lengths):
            log_sum += np.log(sentence[:n]).sum()
        avg = -log_sum / lengths.sum()
        return np.exp(avg)
- name: perplexity-last-real-token-dropped
  problem: perplexity
  mistakes: [last real token dropped]
  lines: [6]
  code: |
    import numpy as np

    def perplexity(probs, lengths):
        tokens = []
        for i in range(len(lengths)):
            for j in range(lengths[i] - 1):
                tokens.append(probs[i][j])
        nll = -np.mean(np.log(tokens))
        return np.exp(nll)
  fixed: |
    import numpy as np

    def perplexity(probs, lengths):
        tokens = []
        for i in range(len(lengths)):
            for j in range(lengths[i]):
                tokens.append(probs[i][j])
        nll = -np.mean(np.log(tokens))
        return np.exp(nll)
- name: softmax-cross-entropy-gradient-not-divided-by-the-batch-size
  problem: softmax-cross-entropy-gradient
  mistakes: [not divided by the batch size]
  lines: [7, 8]
  code: |
    import numpy as np

    def softmax_cross_entropy_gradient(logits, labels):
        N = logits.shape[0]
        grad = np.exp(logits - logits.max(axis=1, keepdims=True))
        grad /= grad.sum(axis=1, keepdims=True)
        grad[np.arange(N), labels] -= 1
        return grad
  fixed: |
    import numpy as np

    def softmax_cross_entropy_gradient(logits, labels):
        N = logits.shape[0]
        grad = np.exp(logits - logits.max(axis=1, keepdims=True))
        grad /= grad.sum(axis=1, keepdims=True)
        grad[np.arange(N), labels] -= 1
        grad /= N
        return grad
- name: softmax-cross-entropy-gradient-subtracts-from-the-logits
  problem: softmax-cross-entropy-gradient
  mistakes: [subtracts from the logits]
  lines: [12]
  code: |
    import numpy as np

    def row_softmax(a):
        e = np.exp(a - np.max(a, axis=-1, keepdims=True))
        return e / np.sum(e, axis=-1, keepdims=True)

    def softmax_cross_entropy_gradient(logits, labels):
        p = row_softmax(logits)
        onehot = np.zeros_like(p)
        for i, c in enumerate(labels):
            onehot[i, c] = 1
        delta = logits - onehot
        return delta / len(labels)
  fixed: |
    import numpy as np

    def row_softmax(a):
        e = np.exp(a - np.max(a, axis=-1, keepdims=True))
        return e / np.sum(e, axis=-1, keepdims=True)

    def softmax_cross_entropy_gradient(logits, labels):
        p = row_softmax(logits)
        onehot = np.zeros_like(p)
        for i, c in enumerate(labels):
            onehot[i, c] = 1
        delta = p - onehot
        return delta / len(labels)
- name: brier-score-squares-the-sum
  problem: brier-score
  mistakes: [squares the sum]
  lines: [8]
  code: |
    import numpy as np

    def brier_score(probs, labels):
        scores = []
        for p, c in zip(probs, labels):
            truth = np.arange(len(p)) == c
            gap = p - truth
            scores.append(np.sum(gap) ** 2)
        return np.mean(scores)
  fixed: |
    import numpy as np

    def brier_score(probs, labels):
        scores = []
        for p, c in zip(probs, labels):
            truth = np.arange(len(p)) == c
            gap = p - truth
            scores.append(np.sum(gap ** 2))
        return np.mean(scores)
- name: calibration-error-gaps-keep-their-sign
  problem: calibration-error
  mistakes: [gaps keep their sign]
  lines: [12]
  code: |
    def calibration_error(probs, labels, num_bins):
        conf = probs.max(axis=1)
        hit = probs.argmax(axis=1) == labels
        ece = 0
        for m in range(num_bins):
            lo, hi = m / num_bins, (m + 1) / num_bins
            members = (conf > lo) & (conf <= hi)
            if members.sum() == 0:
                continue
            acc = hit[members].mean()
            avg_conf = conf[members].mean()
            ece += members.sum() / len(labels) * (acc - avg_conf)
        return ece
  fixed: |
    def calibration_error(probs, labels, num_bins):
        conf = probs.max(axis=1)
        hit = probs.argmax(axis=1) == labels
        ece = 0
        for m in range(num_bins):
            lo, hi = m / num_bins, (m + 1) / num_bins
            members = (conf > lo) & (conf <= hi)
            if members.sum() == 0:
                continue
            acc = hit[members].mean()
            avg_conf = conf[members].mean()
            ece += members.sum() / len(labels) * abs(acc - avg_conf)
        return ece
- name: calibration-error-argmax-as-the-confidence-divides-by-the
  problem: calibration-error
  mistakes: [argmax as the confidence, divides by the bins]
  lines: [7, 13]
  code: |
    import math

    def calibration_error(probs, labels, num_bins):
        conf_sum = [0.0] * num_bins
        right = [0] * num_bins
        for row, label in zip(probs, labels):
            c = row.argmax()
            b = math.ceil(c * num_bins) - 1
            conf_sum[b] += c
            if row.argmax() == label:
                right[b] += 1
        gaps = [abs(r - s) for r, s in zip(right, conf_sum)]
        return sum(gaps) / num_bins
  fixed: |
    import math

    def calibration_error(probs, labels, num_bins):
        conf_sum = [0.0] * num_bins
        right = [0] * num_bins
        for row, label in zip(probs, labels):
            c = row.max()
            b = math.ceil(c * num_bins) - 1
            conf_sum[b] += c
            if row.argmax() == label:
                right[b] += 1
        gaps = [abs(r - s) for r, s in zip(right, conf_sum)]
        return sum(gaps) / len(labels)
- name: confusion-matrix-rows-are-one-shared-list
  problem: confusion-matrix
  mistakes: [rows are one shared list]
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
- name: confusion-matrix-or-for-and
  problem: confusion-matrix
  mistakes: [or for and]
  lines: [7]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        cm = np.zeros((num_classes, num_classes), int)
        for i in range(num_classes):
            for j in range(num_classes):
                both = (y_true == i) | (y_pred == j)
                cm[i, j] = both.sum()
        return cm
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        cm = np.zeros((num_classes, num_classes), int)
        for i in range(num_classes):
            for j in range(num_classes):
                both = (y_true == i) & (y_pred == j)
                cm[i, j] = both.sum()
        return cm
- name: k-fold-splits-start-never-advances
  problem: k-fold-splits
  mistakes: [start never advances]
  lines: [12, 14, 15]
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError("bad k")
        splits = []
        start = 0
        for fold in range(k):
            size = len(ids) // k
            if fold < len(ids) % k:
                size += 1
            stop = start + size
            train = np.concatenate([ids[:start], ids[stop:]])
            splits.append((train, ids[start:stop]))
        return splits
  fixed: |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError("bad k")
        splits = []
        start = 0
        for fold in range(k):
            size = len(ids) // k
            if fold < len(ids) % k:
                size += 1
            stop = start + size
            train = np.concatenate([ids[:start], ids[stop:]])
            splits.append((train, ids[start:stop]))
            start = stop
        return splits
- name: k-fold-splits-leave-one-out-refused
  problem: k-fold-splits
  mistakes: [leave-one-out refused]
  lines: [4]
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        if k < 2 or k >= len(ids):
            raise ValueError("k out of range")
        parts = np.array_split(ids, k)
        result = []
        for i in range(k):
            others = parts[:i] + parts[i + 1:]
            result.append((np.concatenate(others), parts[i]))
        return result
  fixed: |
    import numpy as np

    def k_fold_splits(ids, k):
        if k < 2 or k > len(ids):
            raise ValueError("k out of range")
        parts = np.array_split(ids, k)
        result = []
        for i in range(k):
            others = parts[:i] + parts[i + 1:]
            result.append((np.concatenate(others), parts[i]))
        return result
- name: precision-recall-f1-recall-uses-the-false-positives
  problem: precision-recall-f1
  mistakes: [recall uses the false positives]
  lines: [11]
  code: |
    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for t, p in zip(y_true, y_pred):
            if t == 1 and p == 1:
                tp += 1
            elif p == 1:
                fp += 1
            elif t == 1:
                fn += 1
        prec = tp / (tp + fp) if tp + fp else 0.0
        rec = tp / (tp + fp) if tp else 0.0
        f1 = 2 * prec * rec / (prec + rec) if tp else 0.0
        return prec, rec, f1
  fixed: |
    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for t, p in zip(y_true, y_pred):
            if t == 1 and p == 1:
                tp += 1
            elif p == 1:
                fp += 1
            elif t == 1:
                fn += 1
        prec = tp / (tp + fp) if tp + fp else 0.0
        rec = tp / (tp + fn) if tp else 0.0
        f1 = 2 * prec * rec / (prec + rec) if tp else 0.0
        return prec, rec, f1
- name: precision-recall-f1-no-guard-for-no-true-positives
  problem: precision-recall-f1
  mistakes: [no guard for no true positives]
  lines: [4, 5, 6, 7]
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        hits = int(np.dot(y_true, y_pred))
        P = hits / int(y_pred.sum())
        R = hits / int(y_true.sum())
        F = 2 / (1 / P + 1 / R)
        return P, R, F
  fixed: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        hits = int(np.dot(y_true, y_pred))
        if hits == 0:
            return 0.0, 0.0, 0.0
        P = hits / int(y_pred.sum())
        R = hits / int(y_true.sum())
        F = 2 / (1 / P + 1 / R)
        return P, R, F
- name: roc-auc-pair-count-is-a-sum
  problem: roc-auc
  mistakes: [pair count is a sum]
  lines: [11]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        pos = [s for s, t in zip(scores, y_true) if t == 1]
        neg = np.array([s for s, t in zip(scores, y_true) if t == 0])
        if len(pos) == 0 or len(neg) == 0:
            raise ValueError("one class only")
        credit = 0
        for s in pos:
            credit += (neg < s).sum() + 0.5 * (neg == s).sum()
        n_pairs = len(pos) + len(neg)
        return credit / n_pairs
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        pos = [s for s, t in zip(scores, y_true) if t == 1]
        neg = np.array([s for s, t in zip(scores, y_true) if t == 0])
        if len(pos) == 0 or len(neg) == 0:
            raise ValueError("one class only")
        credit = 0
        for s in pos:
            credit += (neg < s).sum() + 0.5 * (neg == s).sum()
        n_pairs = len(pos) * len(neg)
        return credit / n_pairs
- name: roc-auc-guard-needs-both-classes-absent-comparison-reversed
  problem: roc-auc
  mistakes: [guard needs both classes absent, comparison reversed]
  lines: [6, 8, 9]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        a = scores[y_true == 1]
        b = scores[y_true == 0]
        if a.size == 0 and b.size == 0:
            raise ValueError("need both classes")
        diff = np.subtract.outer(a, b)
        better = np.mean(diff < 0)
        level = np.mean(diff == 0)
        return better + level / 2
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        a = scores[y_true == 1]
        b = scores[y_true == 0]
        if a.size == 0 or b.size == 0:
            raise ValueError("need both classes")
        diff = np.subtract.outer(a, b)
        better = np.mean(diff > 0)
        level = np.mean(diff == 0)
        return better + level / 2
- name: gini-split-best-impurity-never-updated
  problem: gini-split
  mistakes: [best impurity never updated]
  lines: [16, 17]
  code: |
    import numpy as np

    def gini(y):
        _, counts = np.unique(y, return_counts=True)
        return 1 - np.sum((counts / len(y)) ** 2)

    def best_split(X, y):
        best = None
        lowest = np.inf
        for j in range(X.shape[1]):
            vals = sorted(set(X[:, j]))
            for a, b in zip(vals, vals[1:]):
                t = (a + b) / 2
                m = X[:, j] <= t
                g = (m.sum() * gini(y[m]) + (~m).sum() * gini(y[~m])) / len(y)
                if g < lowest:
                    best = (j, t, g)
        return best
  fixed: |
    import numpy as np

    def gini(y):
        _, counts = np.unique(y, return_counts=True)
        return 1 - np.sum((counts / len(y)) ** 2)

    def best_split(X, y):
        best = None
        lowest = np.inf
        for j in range(X.shape[1]):
            vals = sorted(set(X[:, j]))
            for a, b in zip(vals, vals[1:]):
                t = (a + b) / 2
                m = X[:, j] <= t
                g = (m.sum() * gini(y[m]) + (~m).sum() * gini(y[~m])) / len(y)
                if g < lowest:
                    lowest = g
                    best = (j, t, g)
        return best
- name: gini-split-caret-for-a-power
  problem: gini-split
  mistakes: [caret for a power]
  lines: [7]
  code: |
    import numpy as np
    from collections import Counter

    def gini(y):
        impurity = 1.0
        for count in Counter(y.tolist()).values():
            impurity -= (count / len(y)) ^ 2
        return impurity

    def best_split(X, y):
        options = []
        for f in range(X.shape[1]):
            u = np.unique(X[:, f])
            for i in range(1, len(u)):
                cut = (u[i - 1] + u[i]) / 2
                L, R = y[X[:, f] <= cut], y[X[:, f] > cut]
                options.append(((len(L) * gini(L) + len(R) * gini(R)) / len(y), f, cut))
        score, f, cut = min(options)
        return f, cut, score
  fixed: |
    import numpy as np
    from collections import Counter

    def gini(y):
        impurity = 1.0
        for count in Counter(y.tolist()).values():
            impurity -= (count / len(y)) ** 2
        return impurity

    def best_split(X, y):
        options = []
        for f in range(X.shape[1]):
            u = np.unique(X[:, f])
            for i in range(1, len(u)):
                cut = (u[i - 1] + u[i]) / 2
                L, R = y[X[:, f] <= cut], y[X[:, f] > cut]
                options.append(((len(L) * gini(L) + len(R) * gini(R)) / len(y), f, cut))
        score, f, cut = min(options)
        return f, cut, score
- name: k-means-cluster-mean-has-no-axis
  problem: k-means
  mistakes: [cluster mean has no axis]
  lines: [13]
  code: |
    import numpy as np

    def assign(X, C):
        return np.array([np.argmin([np.sum((x - c) ** 2) for c in C]) for x in X])

    def k_means(X, centres, steps):
        C = np.array(centres, dtype=float)
        for step in range(steps):
            owner = assign(X, C)
            for j in range(len(C)):
                members = X[owner == j]
                if len(members) > 0:
                    C[j] = np.mean(members)
        return C, assign(X, C)
  fixed: |
    import numpy as np

    def assign(X, C):
        return np.array([np.argmin([np.sum((x - c) ** 2) for c in C]) for x in X])

    def k_means(X, centres, steps):
        C = np.array(centres, dtype=float)
        for step in range(steps):
            owner = assign(X, C)
            for j in range(len(C)):
                members = X[owner == j]
                if len(members) > 0:
                    C[j] = np.mean(members, axis=0)
        return C, assign(X, C)
- name: k-means-distances-to-the-first-centres-throughout
  problem: k-means
  mistakes: [distances to the first centres throughout]
  lines: [4]
  code: |
    def k_means(X, centres, steps):
        mu = centres.astype(float)
        for t in range(steps + 1):
            d2 = ((X[:, None, :] - centres[None, :, :]) ** 2).sum(-1)
            z = d2.argmin(1)
            if t == steps:
                break
            for c in set(z):
                mu[c] = X[z == c].mean(0)
        return mu, z
  fixed: |
    def k_means(X, centres, steps):
        mu = centres.astype(float)
        for t in range(steps + 1):
            d2 = ((X[:, None, :] - mu[None, :, :]) ** 2).sum(-1)
            z = d2.argmin(1)
            if t == steps:
                break
            for c in set(z):
                mu[c] = X[z == c].mean(0)
        return mu, z
- name: k-nearest-neighbours-votes-with-indices-not-labels
  problem: k-nearest-neighbours
  mistakes: ['votes with indices, not labels']
  lines: [8, 9]
  code: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        out = np.zeros(len(queries), dtype=int)
        for n, q in enumerate(queries):
            dist = ((X - q) ** 2).sum(axis=1)
            order = sorted(range(len(X)), key=lambda i: dist[i])
            neighbours = order[:k]
            values, counts = np.unique(neighbours, return_counts=True)
            out[n] = values[np.argmax(counts)]
        return out
  fixed: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        out = np.zeros(len(queries), dtype=int)
        for n, q in enumerate(queries):
            dist = ((X - q) ** 2).sum(axis=1)
            order = sorted(range(len(X)), key=lambda i: dist[i])
            neighbours = order[:k]
            values, counts = np.unique(y[neighbours], return_counts=True)
            out[n] = values[np.argmax(counts)]
        return out
- name: k-nearest-neighbours-differences-not-squared-one-neighbour-too-many
  problem: k-nearest-neighbours
  mistakes: [differences not squared, one neighbour too many]
  lines: [4, 10]
  code: |
    import numpy as np

    def distance(a, b):
        return np.sum(a - b)

    def knn_predict(X, y, queries, k):
        answers = []
        for q in queries:
            ranked = sorted((distance(x, q), i) for i, x in enumerate(X))
            votes = [y[i] for _, i in ranked[:k + 1]]
            answers.append(max(sorted(set(votes)), key=votes.count))
        return np.array(answers)
  fixed: |
    import numpy as np

    def distance(a, b):
        return np.sum((a - b) ** 2)

    def knn_predict(X, y, queries, k):
        answers = []
        for q in queries:
            ranked = sorted((distance(x, q), i) for i, x in enumerate(X))
            votes = [y[i] for _, i in ranked[:k]]
            answers.append(max(sorted(set(votes)), key=votes.count))
        return np.array(answers)
- name: least-squares-inverse-forgotten
  problem: least-squares
  mistakes: [inverse forgotten]
  lines: [6, 8]
  code: |
    import numpy as np

    def least_squares(X, y):
        ones = np.ones((X.shape[0], 1))
        design = np.hstack((ones, X))
        gram = design.T.dot(design)
        moment = design.T.dot(y)
        return gram.dot(moment)
  fixed: |
    import numpy as np

    def least_squares(X, y):
        ones = np.ones((X.shape[0], 1))
        design = np.hstack((ones, X))
        gram = design.T.dot(design)
        moment = design.T.dot(y)
        return np.linalg.inv(gram).dot(moment)
- name: least-squares-whole-lstsq-tuple-returned
  problem: least-squares
  mistakes: [whole lstsq tuple returned]
  lines: [5, 6]
  code: |
    import numpy as np

    def least_squares(X, y):
        Xb = np.insert(X.astype(float), 0, 1.0, axis=1)
        coef = np.linalg.lstsq(Xb, y, rcond=None)
        return coef
  fixed: |
    import numpy as np

    def least_squares(X, y):
        Xb = np.insert(X.astype(float), 0, 1.0, axis=1)
        coef = np.linalg.lstsq(Xb, y, rcond=None)[0]
        return coef
- name: naive-bayes-denominator-smoothed-once-not-for-each-word
  problem: naive-bayes
  mistakes: ['denominator smoothed once, not for each word']
  lines: [10]
  code: |
    import numpy as np

    def naive_bayes(X, y, queries, alpha):
        labels = sorted(set(y))
        V = X.shape[1]
        joint = np.zeros((len(queries), len(labels)))
        for j, c in enumerate(labels):
            docs = X[y == c]
            words = docs.sum(axis=0)
            theta = (words + alpha) / (words.sum() + alpha)
            joint[:, j] = np.log(len(docs) / len(X)) + queries @ np.log(theta)
        joint -= joint.max(axis=1, keepdims=True)
        post = np.exp(joint)
        return post / post.sum(axis=1, keepdims=True)
  fixed: |
    import numpy as np

    def naive_bayes(X, y, queries, alpha):
        labels = sorted(set(y))
        V = X.shape[1]
        joint = np.zeros((len(queries), len(labels)))
        for j, c in enumerate(labels):
            docs = X[y == c]
            words = docs.sum(axis=0)
            theta = (words + alpha) / (words.sum() + alpha * V)
            joint[:, j] = np.log(len(docs) / len(X)) + queries @ np.log(theta)
        joint -= joint.max(axis=1, keepdims=True)
        post = np.exp(joint)
        return post / post.sum(axis=1, keepdims=True)
- name: naive-bayes-prior-added-without-its-log
  problem: naive-bayes
  mistakes: [prior added without its log]
  lines: [9, 13]
  code: |
    import numpy as np

    def softmax(a, axis):
        e = np.exp(a - a.max(axis=axis, keepdims=True))
        return e / e.sum(axis=axis, keepdims=True)

    def naive_bayes(X, y, queries, alpha):
        member = (y[:, None] == np.unique(y)).astype(float)
        prior = member.mean(axis=0)
        table = member.T @ X + alpha
        table = table / table.sum(axis=1)[:, None]
        evidence = queries @ np.log(table.T)
        return softmax(evidence + prior, axis=1)
  fixed: |
    import numpy as np

    def softmax(a, axis):
        e = np.exp(a - a.max(axis=axis, keepdims=True))
        return e / e.sum(axis=axis, keepdims=True)

    def naive_bayes(X, y, queries, alpha):
        member = (y[:, None] == np.unique(y)).astype(float)
        prior = member.mean(axis=0)
        table = member.T @ X + alpha
        table = table / table.sum(axis=1)[:, None]
        evidence = queries @ np.log(table.T)
        return softmax(evidence + np.log(prior), axis=1)
- name: pca-singular-values-not-squared
  problem: pca
  mistakes: [singular values not squared]
  lines: [7]
  code: |
    import numpy as np

    def pca(X, k):
        n = X.shape[0]
        Xc = X - np.mean(X, axis=0)
        U, S, Vt = np.linalg.svd(Xc, full_matrices=False)
        explained = S / (n - 1)
        return Vt[:k], explained[:k]
  fixed: |
    import numpy as np

    def pca(X, k):
        n = X.shape[0]
        Xc = X - np.mean(X, axis=0)
        U, S, Vt = np.linalg.svd(Xc, full_matrices=False)
        explained = S ** 2 / (n - 1)
        return Vt[:k], explained[:k]
- name: pca-smallest-components-taken
  problem: pca
  mistakes: [smallest components taken]
  lines: [6, 7]
  code: |
    import numpy as np

    def pca(X, k):
        cov = np.atleast_2d(np.cov(X, rowvar=False))
        vals, vecs = np.linalg.eigh(cov)
        order = np.argsort(vals)
        top = order[:k]
        return vecs[:, top].T, vals[top]
  fixed: |
    import numpy as np

    def pca(X, k):
        cov = np.atleast_2d(np.cov(X, rowvar=False))
        vals, vecs = np.linalg.eigh(cov)
        order = np.argsort(vals)[::-1]
        top = order[:k]
        return vecs[:, top].T, vals[top]
- name: ridge-regression-intercept-penalised
  problem: ridge-regression
  mistakes: [intercept penalised]
  lines: [5, 6]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        A = np.c_[np.ones(len(y)), X]
        I = np.identity(A.shape[1])
        lhs = A.T @ A + lam * I
        rhs = A.T @ y
        return np.linalg.solve(lhs, rhs)
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        A = np.c_[np.ones(len(y)), X]
        I = np.identity(A.shape[1])
        I[0, 0] = 0
        lhs = A.T @ A + lam * I
        rhs = A.T @ y
        return np.linalg.solve(lhs, rhs)
- name: ridge-regression-penalty-subtracted-intercept-placed-last
  problem: ridge-regression
  mistakes: [penalty subtracted, intercept placed last]
  lines: [6, 9]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        mx, my = X.mean(0), y.mean()
        Xc, yc = X - mx, y - my
        M = Xc.T @ Xc - lam * np.eye(len(mx))
        slopes = np.linalg.solve(M, Xc.T @ yc)
        b0 = my - np.dot(mx, slopes)
        return np.append(slopes, b0)
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        mx, my = X.mean(0), y.mean()
        Xc, yc = X - mx, y - my
        M = Xc.T @ Xc + lam * np.eye(len(mx))
        slopes = np.linalg.solve(M, Xc.T @ yc)
        b0 = my - np.dot(mx, slopes)
        return np.append(b0, slopes)
- name: softmax-regression-bias-step-has-no-learning-rate
  problem: softmax-regression
  mistakes: [bias step has no learning rate]
  lines: [18]
  code: |
    import numpy as np

    def predict(X, W, b):
        s = X @ W + b
        e = np.exp(s - s.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def fit_softmax_regression(X, y, k, learning_rate, steps):
        n, d = X.shape
        W = np.zeros((d, k))
        b = np.zeros(k)
        for epoch in range(steps):
            dZ = predict(X, W, b)
            dZ[np.arange(n), y] -= 1
            dW = X.T @ dZ / n
            db = dZ.mean(axis=0)
            W -= learning_rate * dW
            b -= db
        return W, b
  fixed: |
    import numpy as np

    def predict(X, W, b):
        s = X @ W + b
        e = np.exp(s - s.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def fit_softmax_regression(X, y, k, learning_rate, steps):
        n, d = X.shape
        W = np.zeros((d, k))
        b = np.zeros(k)
        for epoch in range(steps):
            dZ = predict(X, W, b)
            dZ[np.arange(n), y] -= 1
            dW = X.T @ dZ / n
            db = dZ.mean(axis=0)
            W -= learning_rate * dW
            b -= learning_rate * db
        return W, b
- name: standardisation-sample-standard-deviation
  problem: standardisation
  mistakes: [sample standard deviation]
  lines: [6]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        mu = np.mean(X_train, axis=0)
        sq = (X_train - mu) ** 2
        sigma = np.sqrt(sq.sum(axis=0) / (len(X_train) - 1))
        sigma[sigma == 0] = 1.0
        return (X_train - mu) / sigma, (X_test - mu) / sigma
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        mu = np.mean(X_train, axis=0)
        sq = (X_train - mu) ** 2
        sigma = np.sqrt(sq.sum(axis=0) / len(X_train))
        sigma[sigma == 0] = 1.0
        return (X_train - mu) / sigma, (X_test - mu) / sigma
- name: standardisation-comparison-where-an-assignment-was-meant
  problem: standardisation
  mistakes: [comparison where an assignment was meant]
  lines: [8]
  code: |
    def standardise(X_train, X_test):
        A = X_train.astype(float)
        B = X_test.astype(float)
        for j in range(A.shape[1]):
            m = A[:, j].mean()
            s = A[:, j].std()
            if s == 0:
                s == 1
            A[:, j] = (A[:, j] - m) / s
            B[:, j] = (B[:, j] - m) / s
        return A, B
  fixed: |
    def standardise(X_train, X_test):
        A = X_train.astype(float)
        B = X_test.astype(float)
        for j in range(A.shape[1]):
            m = A[:, j].mean()
            s = A[:, j].std()
            if s == 0:
                s = 1
            A[:, j] = (A[:, j] - m) / s
            B[:, j] = (B[:, j] - m) / s
        return A, B
- name: adam-second-moment-corrected-with-beta1
  problem: adam
  mistakes: [second moment corrected with beta1]
  lines: [15]
  code: |
    import numpy as np

    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.b1, self.b2, self.eps = learning_rate, beta1, beta2, eps
            self.first = 0
            self.second = 0
            self.count = 0

        def step(self, w, gradient):
            self.count += 1
            self.first = self.b1 * self.first + (1 - self.b1) * gradient
            self.second = self.b2 * self.second + (1 - self.b2) * gradient * gradient
            c1 = 1 - self.b1 ** self.count
            c2 = 1 - self.b1 ** self.count
            denom = np.sqrt(self.second / c2) + self.eps
            return w - self.lr * (self.first / c1) / denom
  fixed: |
    import numpy as np

    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.b1, self.b2, self.eps = learning_rate, beta1, beta2, eps
            self.first = 0
            self.second = 0
            self.count = 0

        def step(self, w, gradient):
            self.count += 1
            self.first = self.b1 * self.first + (1 - self.b1) * gradient
            self.second = self.b2 * self.second + (1 - self.b2) * gradient * gradient
            c1 = 1 - self.b1 ** self.count
            c2 = 1 - self.b2 ** self.count
            denom = np.sqrt(self.second / c2) + self.eps
            return w - self.lr * (self.first / c1) / denom
- name: adam-step-counter-never-advances-square-root-missing
  problem: adam
  mistakes: [step counter never advances, square root missing]
  lines: [10, 13, 14, 15]
  code: |
    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.alpha = learning_rate
            self.betas = beta1, beta2
            self.eps = eps
            self.m = self.v = 0.0
            self.t = 1

        def step(self, w, gradient):
            b1, b2 = self.betas
            self.m = b1 * self.m + (1 - b1) * gradient
            self.v = b2 * self.v + (1 - b2) * gradient ** 2
            mh = self.m / (1 - b1 ** self.t)
            vh = self.v / (1 - b2 ** self.t)
            return w - self.alpha * mh / (vh + self.eps)
  fixed: |
    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.alpha = learning_rate
            self.betas = beta1, beta2
            self.eps = eps
            self.m = self.v = 0.0
            self.t = 1

        def step(self, w, gradient):
            b1, b2 = self.betas
            self.m = b1 * self.m + (1 - b1) * gradient
            self.v = b2 * self.v + (1 - b2) * gradient ** 2
            mh = self.m / (1 - b1 ** self.t)
            vh = self.v / (1 - b2 ** self.t)
            self.t += 1
            return w - self.alpha * mh / (vh ** 0.5 + self.eps)
- name: gradient-checking-divides-by-2-and-multiplies-by-h
  problem: gradient-checking
  mistakes: [divides by 2 and multiplies by h]
  lines: [11]
  code: |
    import numpy as np

    def numerical_gradient(f, x, h):
        flat = x.astype(float).ravel()
        g = []
        for i in range(flat.size):
            up, down = flat.copy(), flat.copy()
            up[i] += h
            down[i] -= h
            change = f(up.reshape(x.shape)) - f(down.reshape(x.shape))
            g.append(change / 2 * h)
        return np.reshape(g, x.shape)

    def relative_error(a, b):
        bottom = np.linalg.norm(a) + np.linalg.norm(b)
        if bottom == 0:
            return 0.0
        return np.linalg.norm(a - b) / bottom
  fixed: |
    import numpy as np

    def numerical_gradient(f, x, h):
        flat = x.astype(float).ravel()
        g = []
        for i in range(flat.size):
            up, down = flat.copy(), flat.copy()
            up[i] += h
            down[i] -= h
            change = f(up.reshape(x.shape)) - f(down.reshape(x.shape))
            g.append(change / (2 * h))
        return np.reshape(g, x.shape)

    def relative_error(a, b):
        bottom = np.linalg.norm(a) + np.linalg.norm(b)
        if bottom == 0:
            return 0.0
        return np.linalg.norm(a - b) / bottom
- name: gradient-checking-entry-not-restored-after-the-nudge
  problem: gradient-checking
  mistakes: [entry not restored after the nudge]
  lines: [7, 11, 12]
  code: |
    import numpy as np

    def numerical_gradient(f, x, h):
        point = np.array(x, dtype=float)
        grad = np.zeros_like(point)
        for idx in np.ndindex(*point.shape):
            old = point[idx]
            point[idx] = old + h
            right = f(point)
            point[idx] = old - h
            left = f(point)
            grad[idx] = (right - left) / (2 * h)
        return grad

    def relative_error(a, b):
        scale = np.linalg.norm(a) + np.linalg.norm(b)
        return np.linalg.norm(a - b) / scale if scale > 0 else 0.0
  fixed: |
    import numpy as np

    def numerical_gradient(f, x, h):
        point = np.array(x, dtype=float)
        grad = np.zeros_like(point)
        for idx in np.ndindex(*point.shape):
            old = point[idx]
            point[idx] = old + h
            right = f(point)
            point[idx] = old - h
            left = f(point)
            point[idx] = old
            grad[idx] = (right - left) / (2 * h)
        return grad

    def relative_error(a, b):
        scale = np.linalg.norm(a) + np.linalg.norm(b)
        return np.linalg.norm(a - b) / scale if scale > 0 else 0.0
- name: gradient-clipping-square-root-of-the-total-missing
  problem: gradient-clipping
  mistakes: [square root of the total missing]
  lines: [4, 5]
  code: |
    def clip_by_global_norm(gradients, max_norm):
        total = 0.0
        for g in gradients:
            total += (g * g).sum()
        if total <= max_norm:
            return [g.copy() for g in gradients], total
        return [g * max_norm / total for g in gradients], total
  fixed: |
    def clip_by_global_norm(gradients, max_norm):
        total = 0.0
        for g in gradients:
            total += (g * g).sum()
        total = total ** 0.5
        if total <= max_norm:
            return [g.copy() for g in gradients], total
        return [g * max_norm / total for g in gradients], total
- name: gradient-clipping-factor-upside-down
  problem: gradient-clipping
  mistakes: [factor upside down]
  lines: [8]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        everything = np.concatenate([g.ravel() for g in gradients])
        length = np.linalg.norm(everything)
        factor = 1.0
        if length > max_norm:
            factor = length / max_norm
        return [factor * g for g in gradients], length
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        everything = np.concatenate([g.ravel() for g in gradients])
        length = np.linalg.norm(everything)
        factor = 1.0
        if length > max_norm:
            factor = max_norm / length
        return [factor * g for g in gradients], length
- name: gradient-descent-history-holds-one-array-changed-in-place
  problem: gradient-descent
  mistakes: ['history holds one array, changed in place']
  lines: [8, 9]
  code: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        x = np.array(start, dtype=float)
        history = [x.copy()]
        for i in range(steps):
            g = gradient(x)
            x -= learning_rate * g
            history.append(x)
        return np.array(history)
  fixed: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        x = np.array(start, dtype=float)
        history = [x.copy()]
        for i in range(steps):
            g = gradient(x)
            x -= learning_rate * g
            history.append(x.copy())
        return np.array(history)
- name: gradient-descent-last-step-never-taken-gradient-always-at
  problem: gradient-descent
  mistakes: [last step never taken, gradient always at the start]
  lines: [6, 8]
  code: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        trail = np.zeros((steps + 1, len(start)))
        trail[0] = start
        for t in range(1, steps):
            prev = trail[t - 1]
            slope = gradient(start)
            trail[t] = prev - learning_rate * slope
        return trail
  fixed: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        trail = np.zeros((steps + 1, len(start)))
        trail[0] = start
        for t in range(1, steps + 1):
            prev = trail[t - 1]
            slope = gradient(prev)
            trail[t] = prev - learning_rate * slope
        return trail
- name: l2-regularisation-norm-not-squared
  problem: l2-regularisation
  mistakes: [norm not squared]
  lines: [7]
  code: |
    import numpy as np

    def regularised_log_loss(X, y, w, b, lam):
        m = len(y)
        a = 1 / (1 + np.exp(-(X.dot(w) + b)))
        cost = -(y.dot(np.log(a)) + (1 - y).dot(np.log(1 - a))) / m
        reg = 0.5 * lam * np.linalg.norm(w)
        dz = a - y
        dw = X.T.dot(dz) / m + lam * w
        db = dz.sum() / m
        return cost + reg, dw, db
  fixed: |
    import numpy as np

    def regularised_log_loss(X, y, w, b, lam):
        m = len(y)
        a = 1 / (1 + np.exp(-(X.dot(w) + b)))
        cost = -(y.dot(np.log(a)) + (1 - y).dot(np.log(1 - a))) / m
        reg = 0.5 * lam * np.linalg.norm(w) ** 2
        dz = a - y
        dw = X.T.dot(dz) / m + lam * w
        db = dz.sum() / m
        return cost + reg, dw, db
- name: l2-regularisation-bias-is-penalised-in-the-gradient
  problem: l2-regularisation
  mistakes: [bias is penalised in the gradient]
  lines: [9]
  code: |
    import numpy as np

    def regularised_log_loss(X, y, w, b, lam):
        z = X @ w + b
        loss = np.mean(np.logaddexp(0, z) - y * z)
        loss += lam * (w @ w) / 2
        residual = 1 / (1 + np.exp(-z)) - y
        gw = residual @ X / len(X) + lam * w
        gb = residual.mean() + lam * b
        return loss, gw, gb
  fixed: |
    import numpy as np

    def regularised_log_loss(X, y, w, b, lam):
        z = X @ w + b
        loss = np.mean(np.logaddexp(0, z) - y * z)
        loss += lam * (w @ w) / 2
        residual = 1 / (1 + np.exp(-z)) - y
        gw = residual @ X / len(X) + lam * w
        gb = residual.mean()
        return loss, gw, gb
- name: momentum-gradient-damped-by-1-beta
  problem: momentum
  mistakes: [gradient damped by 1 - beta]
  lines: [8]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        points = [np.array(start, dtype=float)]
        v = 0
        while len(points) <= steps:
            here = points[-1]
            v = beta * v + (1 - beta) * gradient(here)
            points.append(here - learning_rate * v)
        return np.vstack(points)
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        points = [np.array(start, dtype=float)]
        v = 0
        while len(points) <= steps:
            here = points[-1]
            v = beta * v + gradient(here)
            points.append(here - learning_rate * v)
        return np.vstack(points)
- name: momentum-velocity-reset-in-every-step
  problem: momentum
  mistakes: [velocity reset in every step]
  lines: [5, 6, 7]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        theta = start
        visited = [theta]
        for k in range(steps):
            vel = np.zeros(len(start))
            vel = beta * vel - learning_rate * gradient(theta)
            theta = theta + vel
            visited.append(theta)
        return np.stack(visited)
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        theta = start
        visited = [theta]
        vel = np.zeros(len(start))
        for k in range(steps):
            vel = beta * vel - learning_rate * gradient(theta)
            theta = theta + vel
            visited.append(theta)
        return np.stack(visited)
- name: newton-logistic-regression-gradient-averaged-but-hessian-summed
  problem: newton-logistic-regression
  mistakes: [gradient averaged but Hessian summed]
  lines: [8, 10, 11]
  code: |
    import numpy as np

    def newton_logistic(X, y, steps):
        n, d = X.shape
        theta = np.zeros(d)
        for _ in range(steps):
            mu = 1 / (1 + np.exp(-X.dot(theta)))
            g = X.T.dot(mu - y) / n
            S = np.diag(mu * (1 - mu))
            H = X.T.dot(S).dot(X)
            theta = theta - np.linalg.inv(H).dot(g)
        return theta
  fixed: |
    import numpy as np

    def newton_logistic(X, y, steps):
        n, d = X.shape
        theta = np.zeros(d)
        for _ in range(steps):
            mu = 1 / (1 + np.exp(-X.dot(theta)))
            g = X.T.dot(mu - y) / n
            S = np.diag(mu * (1 - mu))
            H = X.T.dot(S).dot(X) / n
            theta = theta - np.linalg.inv(H).dot(g)
        return theta
- name: batch-norm-momentum-weights-the-old-statistic
  problem: batch-norm
  mistakes: [momentum weights the old statistic]
  lines: [4]
  code: |
    import numpy as np

    def blend(old, new, momentum):
        return momentum * old + (1 - momentum) * new

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        if training:
            mu = np.mean(X, axis=0)
            var = np.var(X, axis=0)
            running_mean = blend(running_mean, mu, momentum)
            running_var = blend(running_var, var, momentum)
        else:
            mu, var = running_mean, running_var
        xhat = (X - mu) / np.sqrt(var + 1e-5)
        return xhat * gamma + beta, running_mean, running_var
  fixed: |
    import numpy as np

    def blend(old, new, momentum):
        return (1 - momentum) * old + momentum * new

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        if training:
            mu = np.mean(X, axis=0)
            var = np.var(X, axis=0)
            running_mean = blend(running_mean, mu, momentum)
            running_var = blend(running_var, var, momentum)
        else:
            mu, var = running_mean, running_var
        xhat = (X - mu) / np.sqrt(var + 1e-5)
        return xhat * gamma + beta, running_mean, running_var
- name: batch-norm-wrong-epsilon-shift-left-out
  problem: batch-norm
  mistakes: [wrong epsilon, shift left out]
  lines: [2, 5]
  code: |
    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        eps = 1e-8
        m = X.mean(0) if training else running_mean
        v = X.var(0) if training else running_var
        out = gamma * (X - m) / (v + eps) ** 0.5
        if not training:
            return out, running_mean, running_var
        new_mean = running_mean + momentum * (m - running_mean)
        new_var = running_var + momentum * (v - running_var)
        return out, new_mean, new_var
  fixed: |
    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        eps = 1e-5
        m = X.mean(0) if training else running_mean
        v = X.var(0) if training else running_var
        out = gamma * (X - m) / (v + eps) ** 0.5 + beta
        if not training:
            return out, running_mean, running_var
        new_mean = running_mean + momentum * (m - running_mean)
        new_var = running_var + momentum * (v - running_var)
        return out, new_mean, new_var
- name: causal-attention-mask-hides-the-diagonal
  problem: causal-attention
  mistakes: [mask hides the diagonal]
  lines: [6]
  code: |
    import numpy as np

    def causal_attention(Q, K, V):
        T, dk = Q.shape
        att = np.matmul(Q, K.T) / dk ** 0.5
        future = np.triu(np.ones((T, T))) == 1
        att[future] = -np.inf
        att = np.exp(att - att.max(axis=-1, keepdims=True))
        att = att / att.sum(axis=-1, keepdims=True)
        return np.matmul(att, V)
  fixed: |
    import numpy as np

    def causal_attention(Q, K, V):
        T, dk = Q.shape
        att = np.matmul(Q, K.T) / dk ** 0.5
        future = np.triu(np.ones((T, T)), k=1) == 1
        att[future] = -np.inf
        att = np.exp(att - att.max(axis=-1, keepdims=True))
        att = att / att.sum(axis=-1, keepdims=True)
        return np.matmul(att, V)
- name: causal-attention-scaled-by-the-values-width
  problem: causal-attention
  mistakes: [scaled by the values' width]
  lines: [4]
  code: |
    import numpy as np

    def causal_attention(Q, K, V):
        scale = np.sqrt(V.shape[1])
        outputs = []
        for t, q in enumerate(Q):
            s = K[:t + 1] @ q / scale
            a = np.exp(s - s.max())
            a /= a.sum()
            outputs.append(a @ V[:t + 1])
        return np.array(outputs)
  fixed: |
    import numpy as np

    def causal_attention(Q, K, V):
        scale = np.sqrt(K.shape[1])
        outputs = []
        for t, q in enumerate(Q):
            s = K[:t + 1] @ q / scale
            a = np.exp(s - s.max())
            a /= a.sum()
            outputs.append(a @ V[:t + 1])
        return np.array(outputs)
- name: conv2d-stride-ignored-along-the-columns
  problem: conv2d
  mistakes: [stride ignored along the columns]
  lines: [13, 14]
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        F, C, kh, kw = K.shape
        Xp = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
        oh = (Xp.shape[1] - kh) // stride + 1
        ow = (Xp.shape[2] - kw) // stride + 1
        out = np.zeros((F, oh, ow))
        for f in range(F):
            for i in range(oh):
                for j in range(ow):
                    r = i * stride
                    c = j
                    patch = Xp[:, r:r + kh, c:c + kw]
                    out[f, i, j] = np.sum(patch * K[f]) + b[f]
        return out
  fixed: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        F, C, kh, kw = K.shape
        Xp = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
        oh = (Xp.shape[1] - kh) // stride + 1
        ow = (Xp.shape[2] - kw) // stride + 1
        out = np.zeros((F, oh, ow))
        for f in range(F):
            for i in range(oh):
                for j in range(ow):
                    r = i * stride
                    c = j * stride
                    patch = Xp[:, r:r + kh, c:c + kw]
                    out[f, i, j] = np.sum(patch * K[f]) + b[f]
        return out
- name: conv2d-output-size-counts-the-padding-once
  problem: conv2d
  mistakes: [output size counts the padding once]
  lines: [4]
  code: |
    import numpy as np

    def out_size(n, k, s, p):
        return (n + p - k) // s + 1

    def conv2d(X, K, b, stride, padding):
        kh, kw = K.shape[-2:]
        H = out_size(X.shape[1], kh, stride, padding)
        W = out_size(X.shape[2], kw, stride, padding)
        X = np.pad(X, ((0,), (padding,), (padding,)))
        Y = np.zeros((len(b), H, W))
        for u in range(H):
            for v in range(W):
                block = X[:, u * stride:u * stride + kh, v * stride:v * stride + kw]
                Y[:, u, v] = np.tensordot(K, block, 3) + b
        return Y
  fixed: |
    import numpy as np

    def out_size(n, k, s, p):
        return (n + 2 * p - k) // s + 1

    def conv2d(X, K, b, stride, padding):
        kh, kw = K.shape[-2:]
        H = out_size(X.shape[1], kh, stride, padding)
        W = out_size(X.shape[2], kw, stride, padding)
        X = np.pad(X, ((0,), (padding,), (padding,)))
        Y = np.zeros((len(b), H, W))
        for u in range(H):
            for v in range(W):
                block = X[:, u * stride:u * stride + kh, v * stride:v * stride + kw]
                Y[:, u, v] = np.tensordot(K, block, 3) + b
        return Y
- name: dense-backward-weight-gradient-overwritten-for-each-sample
  problem: dense-backward
  mistakes: [weight gradient overwritten for each sample]
  lines: [9]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_X = np.zeros(X.shape)
        grad_W = np.zeros(W.shape)
        grad_b = np.zeros(W.shape[1])
        for n in range(len(X)):
            grad_X[n] = W @ G[n]
            grad_W = np.outer(X[n], G[n])
            grad_b += G[n]
        return grad_X, grad_W, grad_b
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_X = np.zeros(X.shape)
        grad_W = np.zeros(W.shape)
        grad_b = np.zeros(W.shape[1])
        for n in range(len(X)):
            grad_X[n] = W @ G[n]
            grad_W += np.outer(X[n], G[n])
            grad_b += G[n]
        return grad_X, grad_W, grad_b
- name: dense-forward-operands-in-the-wrong-order
  problem: dense-forward
  mistakes: [operands in the wrong order]
  lines: [4]
  code: |
    import numpy as np

    def dense_forward(X, W, b):
        Z = np.dot(W, X)
        Z = Z + b
        return Z
  fixed: |
    import numpy as np

    def dense_forward(X, W, b):
        Z = np.dot(X, W)
        Z = Z + b
        return Z
- name: dropout-survivors-scaled-by-p
  problem: dropout
  mistakes: [survivors scaled by p]
  lines: [10]
  code: |
    import numpy as np

    def dropout(x, p, training, rng):
        if not training or p == 0:
            return x
        keep_prob = 1 - p
        if keep_prob == 0:
            return x * 0.0
        mask = rng.uniform(size=x.shape) < keep_prob
        return np.where(mask, x / p, 0.0)
  fixed: |
    import numpy as np

    def dropout(x, p, training, rng):
        if not training or p == 0:
            return x
        keep_prob = 1 - p
        if keep_prob == 0:
            return x * 0.0
        mask = rng.uniform(size=x.shape) < keep_prob
        return np.where(mask, x / keep_prob, 0.0)
- name: embedding-gradient-repeated-tokens-overwrite-table-sized-by-the
  problem: embedding-gradient
  mistakes: [repeated tokens overwrite, table sized by the wrong name]
  lines: [7, 9]
  code: |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        dim = G.shape[-1]
        ids = tokens.reshape(-1)
        rows = G.reshape(-1, dim)
        dE = np.zeros((len(ids), dim))
        for tok, g in zip(ids, rows):
            dE[tok] = g
        return dE
  fixed: |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        dim = G.shape[-1]
        ids = tokens.reshape(-1)
        rows = G.reshape(-1, dim)
        dE = np.zeros((vocab_size, dim))
        for tok, g in zip(ids, rows):
            dE[tok] += g
        return dE
- name: layer-norm-axis-1-for-the-last-axis
  problem: layer-norm
  mistakes: [axis 1 for the last axis]
  lines: [5]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        centred = X - np.mean(X, axis=-1, keepdims=True)
        variance = np.mean(centred ** 2, axis=1, keepdims=True)
        inv_std = 1 / np.sqrt(variance + eps)
        return centred * inv_std * gamma + beta
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        centred = X - np.mean(X, axis=-1, keepdims=True)
        variance = np.mean(centred ** 2, axis=-1, keepdims=True)
        inv_std = 1 / np.sqrt(variance + eps)
        return centred * inv_std * gamma + beta
- name: layer-norm-epsilon-outside-the-root
  problem: layer-norm
  mistakes: [epsilon outside the root]
  lines: [6]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        def one(v):
            mu = v.mean()
            denom = np.sqrt(v.var()) + eps
            return (v - mu) / denom
        normed = np.apply_along_axis(one, -1, X)
        return normed * gamma + beta
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        def one(v):
            mu = v.mean()
            denom = np.sqrt(v.var() + eps)
            return (v - mu) / denom
        normed = np.apply_along_axis(one, -1, X)
        return normed * gamma + beta
- name: lstm-cell-output-reads-the-old-cell
  problem: lstm-cell
  mistakes: [output reads the old cell]
  lines: [12]
  code: |
    import numpy as np

    def lstm_cell(x, h, c, W, U, b):
        sig = lambda t: 1 / (1 + np.exp(-t))
        n = h.shape[1]
        a = x.dot(W) + h.dot(U) + b
        i = sig(a[:, :n])
        f = sig(a[:, n:2 * n])
        g = np.tanh(a[:, 2 * n:3 * n])
        o = sig(a[:, 3 * n:])
        c_next = f * c + i * g
        h_next = o * np.tanh(c)
        return h_next, c_next
  fixed: |
    import numpy as np

    def lstm_cell(x, h, c, W, U, b):
        sig = lambda t: 1 / (1 + np.exp(-t))
        n = h.shape[1]
        a = x.dot(W) + h.dot(U) + b
        i = sig(a[:, :n])
        f = sig(a[:, n:2 * n])
        g = np.tanh(a[:, 2 * n:3 * n])
        o = sig(a[:, 3 * n:])
        c_next = f * c + i * g
        h_next = o * np.tanh(c_next)
        return h_next, c_next
- name: max-pooling-running-maximum-starts-at-zero
  problem: max-pooling
  mistakes: [running maximum starts at zero]
  lines: [6]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        C, H, W = X.shape
        oh, ow = (H - size) // stride + 1, (W - size) // stride + 1
        pooled = np.zeros((C, oh, ow))
        for dy in range(size):
            for dx in range(size):
                part = X[:, dy::stride, dx::stride][:, :oh, :ow]
                pooled = np.maximum(pooled, part)
        return pooled
  fixed: |
    import numpy as np

    def max_pool2d(X, size, stride):
        C, H, W = X.shape
        oh, ow = (H - size) // stride + 1, (W - size) // stride + 1
        pooled = np.full((C, oh, ow), -np.inf)
        for dy in range(size):
            for dx in range(size):
                part = X[:, dy::stride, dx::stride][:, :oh, :ow]
                pooled = np.maximum(pooled, part)
        return pooled
- name: multi-head-attention-scaled-by-the-models-width-output-projection
  problem: multi-head-attention
  mistakes: [scaled by the model's width, output projection left out]
  lines: [15, 16, 17]
  code: |
    import numpy as np

    def attend(q, k, v, scale):
        s = q @ k.T / scale
        w = np.exp(s - s.max(axis=1, keepdims=True))
        return w / w.sum(axis=1, keepdims=True) @ v

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        d_model = X.shape[1]
        d_head = d_model // heads
        Q, K, V = X @ Wq, X @ Wk, X @ Wv
        pieces = []
        for h in range(heads):
            cols = slice(h * d_head, (h + 1) * d_head)
            pieces.append(attend(Q[:, cols], K[:, cols], V[:, cols], np.sqrt(d_model)))
        merged = np.hstack(pieces)
        return merged
  fixed: |
    import numpy as np

    def attend(q, k, v, scale):
        s = q @ k.T / scale
        w = np.exp(s - s.max(axis=1, keepdims=True))
        return w / w.sum(axis=1, keepdims=True) @ v

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        d_model = X.shape[1]
        d_head = d_model // heads
        Q, K, V = X @ Wq, X @ Wk, X @ Wv
        pieces = []
        for h in range(heads):
            cols = slice(h * d_head, (h + 1) * d_head)
            pieces.append(attend(Q[:, cols], K[:, cols], V[:, cols], np.sqrt(d_head)))
        merged = np.hstack(pieces)
        return merged @ Wo
- name: positional-encoding-exponent-doubled-twice
  problem: positional-encoding
  mistakes: [exponent doubled twice]
  lines: [8]
  code: |
    import numpy as np
    import math

    def positional_encoding(length, d, base):
        pe = np.zeros((length, d))
        for pos in range(length):
            for i in range(0, d, 2):
                angle = pos / base ** (2 * i / d)
                pe[pos, i] = math.sin(angle)
                if i + 1 < d:
                    pe[pos, i + 1] = math.cos(angle)
        return pe
  fixed: |
    import numpy as np
    import math

    def positional_encoding(length, d, base):
        pe = np.zeros((length, d))
        for pos in range(length):
            for i in range(0, d, 2):
                angle = pos / base ** (i / d)
                pe[pos, i] = math.sin(angle)
                if i + 1 < d:
                    pe[pos, i + 1] = math.cos(angle)
        return pe
- name: relu-gelu-input-changed-in-place-constant-mistyped
  problem: relu-gelu
  mistakes: [input changed in place, constant mistyped]
  lines: [4, 5, 10]
  code: |
    import numpy as np

    def relu(x):
        out = x
        out[out < 0] = 0
        return out

    def gelu(x):
        c = (2 / np.pi) ** 0.5
        cubic = x + 0.44715 * np.power(x, 3)
        return 0.5 * x * (1 + np.tanh(c * cubic))
  fixed: |
    import numpy as np

    def relu(x):
        out = x.copy()
        out[out < 0] = 0
        return out

    def gelu(x):
        c = (2 / np.pi) ** 0.5
        cubic = x + 0.044715 * np.power(x, 3)
        return 0.5 * x * (1 + np.tanh(c * cubic))
- name: top-p-sampling-stops-only-past-p
  problem: top-p-sampling
  mistakes: [stops only past p]
  lines: [10]
  code: |
    import numpy as np

    def top_p_filter(probs, p):
        order = sorted(range(len(probs)), key=lambda i: -probs[i])
        new = np.zeros(len(probs))
        mass = 0.0
        for i in order:
            new[i] = probs[i]
            mass += probs[i]
            if mass > p:
                break
        return new / mass

    def top_p_sample(probs, p, count, rng):
        return rng.choice(len(probs), size=count, p=top_p_filter(probs, p))
  fixed: |
    import numpy as np

    def top_p_filter(probs, p):
        order = sorted(range(len(probs)), key=lambda i: -probs[i])
        new = np.zeros(len(probs))
        mass = 0.0
        for i in order:
            new[i] = probs[i]
            mass += probs[i]
            if mass >= p:
                break
        return new / mass

    def top_p_sample(probs, p, count, rng):
        return rng.choice(len(probs), size=count, p=top_p_filter(probs, p))
