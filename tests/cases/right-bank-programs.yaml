# Model-written from the statements alone, and model-labelled.

- name: bce-from-logits-numpy
  problem: bce-from-logits
  verdict: pass
  code: |
    import numpy as np

    def bce_with_logits(y, z):
        return float(np.mean(np.logaddexp(0, z) - y*z))
- name: bce-from-logits-beginner
  problem: bce-from-logits
  verdict: pass
  code: |
    import math
    import numpy as np

    def bce_with_logits(y, z):
        total = 0
        for t, s in zip(y, z):
            if s >= 0:
                lp = -math.log(1 + math.exp(-s)); lq = lp - s
            else:
                lq = -math.log(1 + math.exp(s)); lp = lq + s
            total -= t*lp + (1-t)*lq
        return total / len(y)
- name: class-weights-numpy
  problem: class-weights
  verdict: pass
  code: |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        return np.average(-np.log(probs[np.arange(len(labels)), labels]), weights=weights[labels])
    def balanced_weights(labels, num_classes):
        n = np.bincount(labels, minlength=num_classes)
        return np.where(n > 0, len(labels)/(num_classes*n), 0)
- name: class-weights-beginner
  problem: class-weights
  verdict: pass
  code: |
    import math
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        a = b = 0
        for row, y in zip(probs, labels):
            a -= weights[y]*math.log(row[y]); b += weights[y]
        return a/b
    def balanced_weights(labels, num_classes):
        out = []
        for k in range(num_classes):
            n = list(labels).count(k)
            out.append(len(labels)/num_classes/n if n else 0.0)
        return np.array(out)
- name: entropy-numpy
  problem: entropy
  verdict: pass
  code: |
    import numpy as np

    def entropy(counts):
        p = counts[counts > 0]/counts.sum()
        return -p @ np.log2(p)
- name: entropy-beginner
  problem: entropy
  verdict: pass
  code: |
    import math
    import numpy as np

    def entropy(counts):
        n = sum(int(c) for c in counts)
        return math.log(n, 2) - sum(int(c)*math.log(c, 2) for c in counts if c)/n
- name: focal-loss-numpy
  problem: focal-loss
  verdict: pass
  code: |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        return -np.mean(alpha*y*(1-p)**gamma*np.log(p) + (1-alpha)*(1-y)*p**gamma*np.log1p(-p))
- name: focal-loss-beginner
  problem: focal-loss
  verdict: pass
  code: |
    import math
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        L = []
        for i in range(len(y)):
            q, a = (p[i], alpha) if y[i] == 1 else (1-p[i], 1-alpha)
            L.append(-a*math.pow(1-q, gamma)*math.log(q))
        return sum(L)/len(L)
- name: hinge-loss-numpy
  problem: hinge-loss
  verdict: pass
  code: |
    import numpy as np

    def hinge_loss(y, scores):
        return np.clip(1-(2*y-1)*scores, 0, None).mean()
- name: hinge-loss-beginner
  problem: hinge-loss
  verdict: pass
  code: |
    import numpy as np

    def hinge_loss(y, scores):
        total = 0
        for a, s in zip(y, scores):
            m = s if a == 1 else -s
            if m < 1:
                total += 1-m
        return total/len(y)
- name: huber-loss-numpy
  problem: huber-loss
  verdict: pass
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        a = np.abs(y_true-y_pred); q = np.minimum(a, delta)
        return np.mean(.5*q*q + delta*(a-q))
- name: huber-loss-beginner
  problem: huber-loss
  verdict: pass
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        total = 0
        for a, b in zip(y_true, y_pred):
            r = abs(a-b)
            total += r*r/2 if r < delta else delta*r - delta**2/2
        return total/len(y_true)
- name: kl-divergence-numpy
  problem: kl-divergence
  verdict: pass
  code: |
    import numpy as np

    def kl_divergence(p, q):
        m = p > 0
        with np.errstate(divide='ignore'):
            return p[m] @ (np.log(p[m]) - np.log(q[m]))
- name: kl-divergence-beginner
  problem: kl-divergence
  verdict: pass
  code: |
    import math
    import numpy as np

    def kl_divergence(p, q):
        total = 0
        for a, b in zip(p, q):
            if a == 0:
                continue
            if b == 0:
                return math.inf
            total += a*math.log(a/b)
        return total
- name: label-smoothing-numpy
  problem: label-smoothing
  verdict: pass
  code: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        lp = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
        return -(1-alpha)*lp[np.arange(len(labels)), labels].mean() - alpha*lp.mean()
- name: label-smoothing-beginner
  problem: label-smoothing
  verdict: pass
  code: |
    import math
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        total = 0
        for row, y in zip(logits.tolist(), labels):
            top = max(row)
            lse = top + math.log(sum(math.exp(z-top) for z in row))
            for k, z in enumerate(row):
                total += (alpha/len(row) + (1-alpha if k == y else 0))*(lse-z)
        return total/len(labels)
- name: perplexity-numpy
  problem: perplexity
  verdict: pass
  code: |
    import numpy as np

    def perplexity(probs, lengths):
        return np.exp(-np.log(probs[np.arange(probs.shape[1]) < lengths[:, None]]).mean())
- name: perplexity-beginner
  problem: perplexity
  verdict: pass
  code: |
    import numpy as np

    def perplexity(probs, lengths):
        n = sum(lengths); out = 1.0
        for i in range(len(lengths)):
            for t in range(lengths[i]):
                out *= probs[i][t]**(-1/n)
        return out
- name: softmax-cross-entropy-gradient-numpy
  problem: softmax-cross-entropy-gradient
  verdict: pass
  code: |
    import numpy as np

    def softmax_cross_entropy_gradient(logits, labels):
        p = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        return (p - np.eye(p.shape[1])[labels])/len(p)
- name: softmax-cross-entropy-gradient-beginner
  problem: softmax-cross-entropy-gradient
  verdict: pass
  code: |
    import math
    import numpy as np

    def softmax_cross_entropy_gradient(logits, labels):
        out = []
        for row, y in zip(logits, labels):
            e = [math.exp(z-max(row)) for z in row]
            out.append([(v/sum(e) - (1 if k == y else 0))/len(labels) for k, v in enumerate(e)])
        return np.array(out)
- name: brier-score-numpy
  problem: brier-score
  verdict: pass
  code: |
    import numpy as np

    def brier_score(probs, labels):
        return np.mean((probs**2).sum(1) - 2*probs[np.arange(len(labels)), labels] + 1)
- name: brier-score-beginner
  problem: brier-score
  verdict: pass
  code: |
    import numpy as np

    def brier_score(probs, labels):
        total = 0
        for row, y in zip(probs, labels):
            for k, p in enumerate(row):
                total += (1-p)**2 if k == y else p**2
        return total/len(labels)
- name: calibration-error-numpy
  problem: calibration-error
  verdict: pass
  code: |
    import numpy as np

    def calibration_error(probs, labels, num_bins):
        c = probs.max(1)
        b = np.digitize(c, np.linspace(0, 1, num_bins+1)[1:-1], right=True)
        return np.abs(np.bincount(b, weights=(probs.argmax(1) == labels) - c)).sum()/len(c)
- name: calibration-error-beginner
  problem: calibration-error
  verdict: pass
  code: |
    import math
    import numpy as np

    def calibration_error(probs, labels, num_bins):
        bins = {}
        for row, y in zip(probs.tolist(), labels):
            c = max(row)
            bins.setdefault(math.ceil(c*num_bins)-1, []).append((c, row.index(c) == y))
        total = 0
        for items in bins.values():
            n = len(items)
            total += n/len(labels)*abs(sum(c for c, _ in items)/n - sum(1 for _, ok in items if ok)/n)
        return total
- name: confusion-matrix-numpy
  problem: confusion-matrix
  verdict: pass
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        eye = np.eye(num_classes)
        return eye[y_true].T @ eye[y_pred]
- name: confusion-matrix-beginner
  problem: confusion-matrix
  verdict: pass
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        table = [[0]*num_classes for _ in range(num_classes)]
        for a, b in zip(y_true, y_pred):
            table[a][b] += 1
        return np.array(table)
- name: k-fold-splits-numpy
  problem: k-fold-splits
  verdict: pass
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError('bad k')
        return [(ids[~np.isin(ids, f)], f) for f in np.array_split(ids, k)]
- name: k-fold-splits-beginner
  problem: k-fold-splits
  verdict: pass
  code: |
    import numpy as np

    def k_fold_splits(ids, k):
        ids = list(ids)
        if k < 2 or k > len(ids):
            raise ValueError
        q, r = divmod(len(ids), k)
        out = []; start = 0
        for j in range(k):
            end = start + q + (1 if j < r else 0)
            out.append((ids[:start] + ids[end:], ids[start:end]))
            start = end
        return out
- name: precision-recall-f1-numpy
  problem: precision-recall-f1
  verdict: pass
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        tp = y_true @ y_pred; a = y_pred.sum(); b = y_true.sum()
        return tp/max(a, 1), tp/max(b, 1), 2*tp/max(a+b, 1)
- name: precision-recall-f1-beginner
  problem: precision-recall-f1
  verdict: pass
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        pairs = list(zip(y_true, y_pred))
        tp, fp, fn = pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))
        if tp == 0:
            return 0, 0, 0
        p = tp/(tp+fp); r = tp/(tp+fn)
        return p, r, 2/(1/p + 1/r)
- name: roc-auc-numpy
  problem: roc-auc
  verdict: pass
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        n1 = y_true.sum(); n0 = len(y_true)-n1
        if n1 == 0 or n0 == 0:
            raise ValueError('one class')
        _, inv, n = np.unique(scores, return_inverse=True, return_counts=True)
        ranks = (np.cumsum(n) - (n-1)/2)[inv]
        return (ranks[y_true == 1].sum() - n1*(n1+1)/2)/(n1*n0)
- name: roc-auc-beginner
  problem: roc-auc
  verdict: pass
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        pos = [s for s, y in zip(scores, y_true) if y == 1]
        neg = [s for s, y in zip(scores, y_true) if y == 0]
        if not pos or not neg:
            raise ValueError('one class')
        area = x0 = y0 = 0
        for t in sorted(set(scores), reverse=True):
            x1 = len([s for s in neg if s >= t])/len(neg)
            y1 = len([s for s in pos if s >= t])/len(pos)
            area += (x1-x0)*(y0+y1)/2
            x0, y0 = x1, y1
        return area
- name: batch-norm-numpy
  problem: batch-norm
  verdict: pass
  code: |
    import numpy as np

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        mu, v = (X.mean(0), X.var(0)) if training else (running_mean, running_var)
        scale = gamma/np.sqrt(v+1e-5)
        return X*scale + (beta-mu*scale), running_mean + momentum*(mu-running_mean), running_var + momentum*(v-running_var)
- name: batch-norm-beginner
  problem: batch-norm
  verdict: pass
  code: |
    import math
    import numpy as np

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        n, d = X.shape
        Y = np.zeros((n, d)); r = running_mean.copy(); s = running_var.copy()
        for j in range(d):
            mu, v = r[j], s[j]
            if training:
                mu = sum(X[:, j])/n
                v = sum((x-mu)**2 for x in X[:, j])/n
                r[j] = (1-momentum)*r[j] + momentum*mu
                s[j] = (1-momentum)*s[j] + momentum*v
            for i in range(n):
                Y[i, j] = gamma[j]*(X[i, j]-mu)/math.sqrt(v+0.00001) + beta[j]
        return Y, r, s
- name: causal-attention-numpy
  problem: causal-attention
  verdict: pass
  code: |
    import numpy as np

    def causal_attention(Q, K, V):
        S = Q @ K.T/np.sqrt(Q.shape[1]) + np.triu(np.full((len(Q), len(Q)), -1e9), 1)
        A = np.exp(S - S.max(1, keepdims=True))
        return A @ V/A.sum(1, keepdims=True)
- name: causal-attention-beginner
  problem: causal-attention
  verdict: pass
  code: |
    import math
    import numpy as np

    def causal_attention(Q, K, V):
        out = np.zeros(V.shape)
        for i in range(len(Q)):
            s = [sum(a*b for a, b in zip(Q[i], K[j]))/math.sqrt(len(Q[i])) for j in range(i+1)]
            e = [math.exp(x-max(s)) for x in s]
            for j in range(i+1):
                out[i] += e[j]/sum(e)*V[j]
        return out
- name: conv2d-numpy
  problem: conv2d
  verdict: pass
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        P = np.pad(X, ((0, 0), (padding,)*2, (padding,)*2))
        w = np.lib.stride_tricks.sliding_window_view(P, K.shape[2:], axis=(1, 2))[:, ::stride, ::stride]
        return np.einsum('cijuv,fcuv->fij', w, K) + b[:, None, None]
- name: conv2d-beginner
  problem: conv2d
  verdict: pass
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        C, H, W = X.shape; F, _, h, w = K.shape
        Y = np.zeros((F, (H+2*padding-h)//stride+1, (W+2*padding-w)//stride+1))
        for f in range(F):
            for i in range(Y.shape[1]):
                for j in range(Y.shape[2]):
                    total = b[f]
                    for c in range(C):
                        for u in range(h):
                            for v in range(w):
                                r = stride*i+u-padding; s = stride*j+v-padding
                                if 0 <= r < H and 0 <= s < W:
                                    total += K[f][c][u][v]*X[c][r][s]
                    Y[f, i, j] = total
        return Y
- name: dense-backward-numpy
  problem: dense-backward
  verdict: pass
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        return G @ W.T, X.T @ G, G.sum(0)
- name: dense-backward-beginner
  problem: dense-backward
  verdict: pass
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        dX = np.zeros_like(X); dW = np.zeros_like(W); db = np.zeros(W.shape[1])
        for i in range(len(X)):
            for k in range(W.shape[1]):
                db[k] += G[i, k]
                for j in range(len(W)):
                    dX[i, j] += G[i, k]*W[j, k]
                    dW[j, k] += G[i, k]*X[i, j]
        return dX, dW, db
- name: dense-forward-numpy
  problem: dense-forward
  verdict: pass
  code: |
    import numpy as np

    def dense_forward(X, W, b):
        return np.einsum('...d,dm->...m', X, W) + b
- name: dense-forward-beginner
  problem: dense-forward
  verdict: pass
  code: |
    import numpy as np

    def dense_forward(X, W, b):
        if X.ndim > 1:
            return np.array([dense_forward(x, W, b) for x in X])
        return np.array([b[k] + sum(X[j]*W[j][k] for j in range(len(X))) for k in range(len(b))])
- name: dropout-numpy
  problem: dropout
  verdict: pass
  code: |
    import numpy as np

    def dropout(x, p, training, rng):
        if not training:
            return x
        if p == 1:
            return np.zeros_like(x)
        return x*rng.binomial(1, 1-p, x.shape)/(1-p)
- name: dropout-beginner
  problem: dropout
  verdict: pass
  code: |
    import numpy as np

    def dropout(x, p, training, rng):
        out = []
        for v in x.flatten():
            if not training:
                out.append(v)
            elif rng.uniform() < p:
                out.append(0.0)
            else:
                out.append(v/(1-p))
        return np.array(out).reshape(x.shape)
- name: embedding-gradient-numpy
  problem: embedding-gradient
  verdict: pass
  code: |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        return (np.arange(vocab_size)[:, None] == tokens.ravel()) @ G.reshape(-1, G.shape[-1])
- name: embedding-gradient-beginner
  problem: embedding-gradient
  verdict: pass
  code: |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        if tokens.ndim == 1:
            tokens = [tokens]; G = [G]
        out = np.zeros((vocab_size, len(G[0][0])))
        for seq, grads in zip(tokens, G):
            for t, g in zip(seq, grads):
                out[t] += g
        return out
- name: layer-norm-numpy
  problem: layer-norm
  verdict: pass
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        return gamma*(X-X.mean(-1, keepdims=True))*(X.var(-1, keepdims=True)+eps)**-.5 + beta
- name: layer-norm-beginner
  problem: layer-norm
  verdict: pass
  code: |
    import math
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        d = X.shape[-1]; out = []
        for row in X.reshape(-1, d).tolist():
            mu = sum(row)/d
            v = sum(x*x for x in row)/d - mu*mu
            out.append([gamma[j]*(row[j]-mu)/math.sqrt(v+eps) + beta[j] for j in range(d)])
        return np.array(out).reshape(X.shape)
- name: lstm-cell-numpy
  problem: lstm-cell
  verdict: pass
  code: |
    import numpy as np

    def lstm_cell(x, h, c, W, U, b):
        i, f, g, o = np.split(np.hstack([x, h]) @ np.vstack([W, U]) + b, 4, axis=1)
        sig = lambda a: .5*(1+np.tanh(a/2))
        c = sig(f)*c + sig(i)*np.tanh(g)
        return sig(o)*np.tanh(c), c
- name: lstm-cell-beginner
  problem: lstm-cell
  verdict: pass
  code: |
    import math
    import numpy as np

    def sig(a):
        return 1/(1+math.exp(-a))
    def lstm_cell(x, h, c, W, U, b):
        n, m = h.shape
        H = np.zeros((n, m)); C = np.zeros((n, m))
        for s in range(n):
            z = [sum(x[s]*W[:, k]) + sum(h[s]*U[:, k]) + b[k] for k in range(4*m)]
            for j in range(m):
                C[s, j] = sig(z[m+j])*c[s, j] + sig(z[j])*math.tanh(z[2*m+j])
                H[s, j] = sig(z[3*m+j])*math.tanh(C[s, j])
        return H, C
- name: max-pooling-numpy
  problem: max-pooling
  verdict: pass
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        return np.lib.stride_tricks.sliding_window_view(X, (size, size), axis=(1, 2))[:, ::stride, ::stride].max((3, 4))
- name: max-pooling-beginner
  problem: max-pooling
  verdict: pass
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        out = []
        for ch in X.tolist():
            rows = []
            for i in range(0, len(ch)-size+1, stride):
                rows.append([max(max(r[j:j+size]) for r in ch[i:i+size]) for j in range(0, len(ch[0])-size+1, stride)])
            out.append(rows)
        return np.array(out)
- name: multi-head-attention-numpy
  problem: multi-head-attention
  verdict: pass
  code: |
    import numpy as np

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        Q, K, V = ((X @ W).reshape(len(X), heads, -1) for W in (Wq, Wk, Wv))
        S = np.einsum('ihw,jhw->hij', Q, K)/np.sqrt(Q.shape[-1])
        A = np.exp(S - np.logaddexp.reduce(S, axis=-1, keepdims=True))
        return np.einsum('hij,jhw->ihw', A, V).reshape(X.shape) @ Wo
- name: multi-head-attention-beginner
  problem: multi-head-attention
  verdict: pass
  code: |
    import math
    import numpy as np

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        T, d = X.shape; w = d//heads
        Y = np.zeros((T, d))
        for h in range(heads):
            cols = slice(h*w, (h+1)*w)
            Q = X.dot(Wq[:, cols]); K = X.dot(Wk[:, cols]); V = X.dot(Wv[:, cols])
            for i in range(T):
                s = [Q[i].dot(K[j])/math.sqrt(w) for j in range(T)]
                e = [math.exp(v-max(s)) for v in s]
                Y[i] += sum(e[j]/sum(e)*V[j] for j in range(T)).dot(Wo[cols])
        return Y
- name: positional-encoding-numpy
  problem: positional-encoding
  verdict: pass
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        j = np.arange(d)
        return np.sin(np.outer(np.arange(length), np.exp(-np.log(base)*(j-j%2)/d)) + j%2*np.pi/2)
- name: positional-encoding-beginner
  problem: positional-encoding
  verdict: pass
  code: |
    import math
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for j in range(0, d, 2):
                P[t, j] = math.sin(t/base**(j/d))
                if j+1 < d:
                    P[t, j+1] = math.cos(t/base**(j/d))
        return P
- name: relu-gelu-numpy
  problem: relu-gelu
  verdict: pass
  code: |
    import numpy as np

    def relu(x):
        return x*(x > 0)
    def gelu(x):
        u = np.sqrt(2/np.pi)*(x + 0.044715*x**3)
        return x*np.exp(-np.logaddexp(0, -2*u))
- name: relu-gelu-beginner
  problem: relu-gelu
  verdict: pass
  code: |
    import math
    import numpy as np

    def relu(x):
        return np.array([v if v > 0 else 0.0 for v in x.flat]).reshape(x.shape)
    def gelu(x):
        return np.array([v/2*(1+math.tanh(math.sqrt(2/math.pi)*(v+0.044715*v*v*v))) for v in x.flat]).reshape(x.shape)
- name: top-p-sampling-numpy
  problem: top-p-sampling
  verdict: pass
  code: |
    import numpy as np

    def top_p_filter(probs, p):
        order = np.argsort(-probs, kind='stable')
        keep = order[:np.searchsorted(np.cumsum(probs[order]), p)+1]
        q = np.zeros_like(probs); q[keep] = probs[keep]
        return q/q.sum()
    def top_p_sample(probs, p, count, rng):
        with np.errstate(divide='ignore'):
            return np.argmax(np.log(top_p_filter(probs, p)) + rng.gumbel(size=(count, len(probs))), axis=1)
- name: top-p-sampling-beginner
  problem: top-p-sampling
  verdict: pass
  code: |
    import numpy as np

    def top_p_filter(probs, p):
        kept = []; total = 0
        for v in sorted(range(len(probs)), key=lambda v: (-probs[v], v)):
            kept.append(v); total += probs[v]
            if total >= p:
                break
        return np.array([probs[v]/total if v in kept else 0.0 for v in range(len(probs))])
    def top_p_sample(probs, p, count, rng):
        q = top_p_filter(probs, p)
        return np.array([rng.choice(len(q), p=q) for _ in range(count)])

- name: blind-adam-numpy
  problem: adam
  verdict: pass
  code: |
    import numpy as np
    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.b1, self.b2, self.eps = learning_rate, beta1, beta2, eps
            self.m = self.v = 0.0
            self.t = 0
        def step(self, w, gradient):
            self.t += 1
            self.m = self.m + (1 - self.b1) * (gradient - self.m)
            self.v = self.v + (1 - self.b2) * (np.square(gradient) - self.v)
            rate = self.lr / (1 - self.b1**self.t)
            return w - rate * self.m / (np.sqrt(self.v) / np.sqrt(1 - self.b2**self.t) + self.eps)
- name: blind-adam-loops
  problem: adam
  verdict: pass
  code: |
    import numpy as np
    import math
    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.settings = (learning_rate, beta1, beta2, eps)
            self.history = []
        def step(self, w, gradient):
            lr, b1, b2, eps = self.settings
            self.history.append(gradient.flatten().tolist())
            t = len(self.history)
            out = []
            for j, value in enumerate(w.flatten().tolist()):
                m = v = 0
                for g in self.history:
                    m = b1 * m + (1 - b1) * g[j]
                    v = b2 * v + (1 - b2) * g[j] ** 2
                out.append(value - lr * (m / (1 - b1**t)) / (math.sqrt(v / (1 - b2**t)) + eps))
            return np.array(out).reshape(w.shape)
- name: blind-gradient-checking-numpy
  problem: gradient-checking
  verdict: pass
  code: |
    import numpy as np
    def numerical_gradient(f, x, h):
        nudges = h * np.eye(x.size).reshape(x.size, *x.shape)
        return np.array([f(x + e) - f(x - e) for e in nudges]).reshape(x.shape) / (2 * h)
    def relative_error(a, b):
        size = np.linalg.norm(a) + np.linalg.norm(b)
        return np.linalg.norm(a - b) / size if size else 0.0
- name: blind-gradient-checking-loops
  problem: gradient-checking
  verdict: pass
  code: |
    import numpy as np
    import math
    def numerical_gradient(f, x, h):
        work = x.astype(float)
        grad = np.zeros(x.shape)
        for index in np.ndindex(x.shape):
            work[index] += h
            up = f(work)
            work[index] -= 2 * h
            down = f(work)
            work[index] += h
            grad[index] = (up - down) / (2 * h)
        return grad
    def relative_error(a, b):
        gap = aa = bb = 0
        for p, q in zip(a.flatten().tolist(), b.flatten().tolist()):
            gap += (p - q) ** 2
            aa += p * p
            bb += q * q
        if aa == 0 and bb == 0:
            return 0
        return math.sqrt(gap) / (math.sqrt(aa) + math.sqrt(bb))
- name: blind-gradient-clipping-numpy
  problem: gradient-clipping
  verdict: pass
  code: |
    import numpy as np
    def clip_by_global_norm(gradients, max_norm):
        norm = np.linalg.norm(np.concatenate([g.ravel() for g in gradients]))
        return [g * (max_norm / max(norm, max_norm)) for g in gradients], norm
- name: blind-gradient-clipping-loops
  problem: gradient-clipping
  verdict: pass
  code: |
    import numpy as np
    def clip_by_global_norm(gradients, max_norm):
        total = 0
        for g in gradients:
            for value in g.flat:
                total += value * value
        norm = total ** 0.5
        if norm <= max_norm:
            return gradients, norm
        clipped = []
        for g in gradients:
            clipped.append(g / norm * max_norm)
        return clipped, norm
- name: blind-gradient-descent-numpy
  problem: gradient-descent
  verdict: pass
  code: |
    import numpy as np
    def gradient_descent(gradient, start, learning_rate, steps):
        path = np.empty((steps + 1, start.size))
        path[0] = start
        for t in range(steps):
            path[t + 1] = path[t] - learning_rate * gradient(path[t])
        return path
- name: blind-gradient-descent-loops
  problem: gradient-descent
  verdict: pass
  code: |
    import numpy as np
    def gradient_descent(gradient, start, learning_rate, steps):
        point = [float(v) for v in start]
        rows = [point]
        while len(rows) <= steps:
            g = gradient(np.array(point))
            point = [point[j] - learning_rate * g[j] for j in range(len(point))]
            rows.append(point)
        return np.array(rows)
- name: blind-l2-regularisation-numpy
  problem: l2-regularisation
  verdict: pass
  code: |
    import numpy as np
    def regularised_log_loss(X, y, w, b, lam):
        z = X @ w + b
        r = 0.5 * (1 + np.tanh(z / 2)) - y
        return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * w @ w, r @ X / len(y) + lam * w, r.mean()
- name: blind-l2-regularisation-loops
  problem: l2-regularisation
  verdict: pass
  code: |
    import numpy as np
    import math
    def regularised_log_loss(X, y, w, b, lam):
        n, d = X.shape
        loss, gw, gb = 0.0, [0.0] * d, 0.0
        for i in range(n):
            p = 1 / (1 + math.exp(-(b + sum(X[i][j] * w[j] for j in range(d)))))
            loss -= math.log(p if y[i] == 1 else 1 - p) / n
            gb += (p - y[i]) / n
            for j in range(d):
                gw[j] += (p - y[i]) * X[i][j] / n
        for j in range(d):
            loss += lam * w[j] ** 2 / 2
            gw[j] += lam * w[j]
        return loss, np.array(gw), gb
- name: blind-momentum-numpy
  problem: momentum
  verdict: pass
  code: |
    import numpy as np
    def momentum_descent(gradient, start, learning_rate, beta, steps):
        path, v = [start], np.zeros_like(start)
        for _ in range(steps):
            v = beta * v + gradient(path[-1])
            path.append(path[-1] - learning_rate * v)
        return np.stack(path)
- name: blind-momentum-heavy-ball
  problem: momentum
  verdict: pass
  code: |
    import numpy as np
    def momentum_descent(gradient, start, learning_rate, beta, steps):
        now = before = list(start)
        rows = [now]
        for _ in range(steps):
            g = gradient(np.array(now))
            before, now = now, [w - learning_rate * gj + beta * (w - old) for w, gj, old in zip(now, g, before)]
            rows.append(now)
        return np.array(rows)
- name: blind-newton-logistic-regression-irls
  problem: newton-logistic-regression
  verdict: pass
  code: |
    import numpy as np
    def newton_logistic(X, y, steps):
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            z = X @ w
            p = 1 / (1 + np.exp(-z))
            root = np.sqrt(p * (1 - p))
            w = np.linalg.lstsq(X * root[:, None], root * z + (y - p) / root, rcond=None)[0]
        return w
- name: blind-newton-logistic-regression-loops
  problem: newton-logistic-regression
  verdict: pass
  code: |
    import numpy as np
    import math
    def newton_logistic(X, y, steps):
        n, d = X.shape
        w = np.zeros(d)
        for _ in range(steps):
            g, H = np.zeros(d), np.zeros((d, d))
            for i in range(n):
                p = 1 / (1 + math.exp(-np.dot(X[i], w)))
                for j in range(d):
                    g[j] += (p - y[i]) * X[i, j]
                    for k in range(d):
                        H[j, k] += p * (1 - p) * X[i, j] * X[i, k]
            w = w - np.linalg.inv(H).dot(g)
        return w
- name: blind-gini-split-cumulative
  problem: gini-split
  verdict: pass
  code: |
    import numpy as np
    def gini(y):
        return np.mean(y[:, None] != y[None, :])
    def best_split(X, y):
        n = len(y)
        hot = y[:, None] == np.unique(y)
        found = []
        for j, column in enumerate(X.T):
            order = np.argsort(column)
            x = column[order]
            left = np.cumsum(hot[order], axis=0)[:-1]
            right = hot.sum(0) - left
            sizes = np.arange(1, n)
            score = 1 - ((left**2).sum(1) / sizes + (right**2).sum(1) / (n - sizes)) / n
            found += [(j, x[i] + (x[i + 1] - x[i]) / 2, score[i]) for i in np.flatnonzero(np.diff(x))]
        return min(found, key=lambda split: split[2])
- name: blind-gini-split-loops-last-tie
  problem: gini-split
  verdict: pass
  code: |
    import numpy as np
    def gini(y):
        labels = list(y)
        total = 1
        for c in set(labels):
            total -= (labels.count(c) / len(labels)) ** 2
        return total
    def best_split(X, y):
        n, best = len(y), None
        for j in range(X.shape[1]):
            values = sorted(set(X[:, j]))
            for a, b in zip(values, values[1:]):
                t = (a + b) / 2
                left = [y[i] for i in range(n) if X[i, j] <= t]
                right = [y[i] for i in range(n) if X[i, j] > t]
                score = len(left) / n * gini(left) + len(right) / n * gini(right)
                if best is None or score <= best[2]:
                    best = (j, t, score)
        return best
- name: blind-k-means-expanded-square
  problem: k-means
  verdict: pass
  code: |
    import numpy as np
    def k_means(X, centres, steps):
        C = centres.astype(float)
        def assign():
            return ((X**2).sum(1)[:, None] - 2 * X @ C.T + (C**2).sum(1)).argmin(1)
        for _ in range(steps):
            hot = np.eye(len(C))[assign()]
            counts = hot.sum(0)[:, None]
            C = np.where(counts > 0, hot.T @ X / np.maximum(counts, 1), C)
        return C, assign()
- name: blind-k-means-loops
  problem: k-means
  verdict: pass
  code: |
    import numpy as np
    import math
    def k_means(X, centres, steps):
        points = X.tolist()
        mus = [[float(v) for v in row] for row in centres]
        def nearest(p):
            distances = [math.dist(p, mu) for mu in mus]
            return distances.index(min(distances))
        for _ in range(steps):
            labels = [nearest(p) for p in points]
            for j in range(len(mus)):
                members = [p for p, c in zip(points, labels) if c == j]
                if members:
                    mus[j] = [sum(column) / len(members) for column in zip(*members)]
        return np.array(mus), np.array([nearest(p) for p in points])
- name: blind-k-nearest-neighbours-expanded-square
  problem: k-nearest-neighbours
  verdict: pass
  code: |
    import numpy as np
    def knn_predict(X, y, queries, k):
        squared = (queries**2).sum(1)[:, None] - 2 * queries @ X.T + (X**2).sum(1)
        votes = y[np.argsort(squared, axis=1, kind="stable")[:, :k]]
        classes = np.unique(y)
        return classes[(votes[:, :, None] == classes).sum(1).argmax(1)]
- name: blind-k-nearest-neighbours-loops
  problem: k-nearest-neighbours
  verdict: pass
  code: |
    import numpy as np
    import math
    def knn_predict(X, y, queries, k):
        answers = []
        for q in queries:
            pairs = sorted((math.dist(q, X[i]), i) for i in range(len(X)))
            votes = [int(y[i]) for _, i in pairs[:k]]
            answers.append(max(sorted(set(votes)), key=votes.count))
        return np.array(answers)
- name: blind-least-squares-pinv
  problem: least-squares
  verdict: pass
  code: |
    import numpy as np
    def least_squares(X, y):
        return np.linalg.pinv(np.c_[np.ones(len(X)), X]) @ y
- name: blind-least-squares-elimination
  problem: least-squares
  verdict: pass
  code: |
    import numpy as np
    def least_squares(X, y):
        A = [[1.0] + row for row in X.tolist()]
        m = len(A[0])
        M = [[sum(r[i] * r[j] for r in A) for j in range(m)] + [sum(r[i] * t for r, t in zip(A, y))] for i in range(m)]
        for i in range(m):
            M[i] = [v / M[i][i] for v in M[i]]
            for r in range(m):
                if r != i:
                    M[r] = [a - M[r][i] * b for a, b in zip(M[r], M[i])]
        return np.array([row[-1] for row in M])
- name: blind-naive-bayes-numpy
  problem: naive-bayes
  verdict: pass
  code: |
    import numpy as np
    def naive_bayes(X, y, queries, alpha):
        hot = np.eye(y.max() + 1)[y]
        counts = hot.T @ X + alpha
        scores = np.log(hot.mean(0)) + queries @ np.log(counts / counts.sum(1, keepdims=True)).T
        return np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
- name: blind-naive-bayes-decimal
  problem: naive-bayes
  verdict: pass
  code: |
    import numpy as np
    def naive_bayes(X, y, queries, alpha):
        from decimal import Decimal
        k, d = len(set(y.tolist())), X.shape[1]
        result = []
        for q in queries.tolist():
            scores = []
            for c in range(k):
                rows = [X[i] for i in range(len(y)) if y[i] == c]
                counts = [float(sum(row[j] for row in rows) + alpha) for j in range(d)]
                s = Decimal(len(rows) / len(y))
                for j in range(d):
                    s *= Decimal(counts[j] / sum(counts)) ** q[j]
                scores.append(s)
            result.append([float(s / sum(scores)) for s in scores])
        return np.array(result)
- name: blind-pca-svd
  problem: pca
  verdict: pass
  code: |
    import numpy as np
    def pca(X, k):
        _, s, Vt = np.linalg.svd(X - X.mean(0), full_matrices=False)
        return Vt[:k], s[:k] ** 2 / (len(X) - 1)
- name: blind-pca-eig-loops
  problem: pca
  verdict: pass
  code: |
    import numpy as np
    def pca(X, k):
        n, d = X.shape
        means = [sum(X[:, j]) / n for j in range(d)]
        C = np.zeros((d, d))
        for a in range(d):
            for b in range(d):
                C[a, b] = sum((X[i, a] - means[a]) * (X[i, b] - means[b]) for i in range(n)) / (n - 1)
        values, vectors = np.linalg.eig(C)
        order = sorted(range(d), key=lambda j: -values[j])[:k]
        return np.array([vectors[:, j] for j in order]), np.array([values[j] for j in order])
- name: blind-ridge-regression-augmented-lstsq
  problem: ridge-regression
  verdict: pass
  code: |
    import numpy as np
    def ridge_regression(X, y, lam):
        n, d = X.shape
        A = np.block([[np.ones((n, 1)), X], [np.zeros((d, 1)), np.sqrt(lam) * np.eye(d)]])
        return np.linalg.lstsq(A, np.r_[y, np.zeros(d)], rcond=None)[0]
- name: blind-ridge-regression-loops-inv
  problem: ridge-regression
  verdict: pass
  code: |
    import numpy as np
    def ridge_regression(X, y, lam):
        n, d = X.shape
        means = [sum(X[:, j]) / n for j in range(d)]
        ybar = sum(y) / n
        M, r = np.zeros((d, d)), np.zeros(d)
        for a in range(d):
            M[a, a] = lam
            for i in range(n):
                r[a] += (X[i, a] - means[a]) * (y[i] - ybar)
                for b in range(d):
                    M[a, b] += (X[i, a] - means[a]) * (X[i, b] - means[b])
        w = np.linalg.inv(M) @ r
        return np.array([ybar - np.dot(means, w)] + list(w))
- name: blind-softmax-regression-augmented
  problem: softmax-regression
  verdict: pass
  code: |
    import numpy as np
    def fit_softmax_regression(X, y, k, learning_rate, steps):
        A = np.c_[X, np.ones(len(X))]
        theta = np.zeros((A.shape[1], k))
        for _ in range(steps):
            Z = A @ theta
            P = np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))
            theta -= learning_rate / len(X) * A.T @ (P - np.eye(k)[y])
        return theta[:-1], theta[-1]
- name: blind-softmax-regression-loops
  problem: softmax-regression
  verdict: pass
  code: |
    import numpy as np
    import math
    def fit_softmax_regression(X, y, k, learning_rate, steps):
        n, d = X.shape
        W, b = np.zeros((d, k)), np.zeros(k)
        for _ in range(steps):
            dW, db = np.zeros((d, k)), np.zeros(k)
            for i in range(n):
                z = [b[c] + sum(X[i, j] * W[j, c] for j in range(d)) for c in range(k)]
                e = [math.exp(v - max(z)) for v in z]
                for c in range(k):
                    error = e[c] / sum(e) - (1 if y[i] == c else 0)
                    db[c] += error / n
                    for j in range(d):
                        dW[j, c] += error * X[i, j] / n
            W = W - learning_rate * dW
            b = b - learning_rate * db
        return W, b
- name: blind-standardisation-numpy
  problem: standardisation
  verdict: pass
  code: |
    import numpy as np
    def standardise(X_train, X_test):
        mean = X_train.mean(0)
        scale = np.where(np.ptp(X_train, axis=0) == 0, 1, X_train.std(0))
        return tuple((A - mean) / scale for A in (X_train, X_test))
- name: blind-standardisation-loops
  problem: standardisation
  verdict: pass
  code: |
    import numpy as np
    import math
    def standardise(X_train, X_test):
        n, d = X_train.shape
        train, test = np.zeros(X_train.shape), np.zeros(X_test.shape)
        for j in range(d):
            column = X_train[:, j].tolist()
            mean = sum(column) / n
            sd = math.sqrt(sum((v - mean) ** 2 for v in column) / n)
            if sd == 0:
                sd = 1
            for i in range(n):
                train[i, j] = (X_train[i, j] - mean) / sd
            for i in range(len(X_test)):
                test[i, j] = (X_test[i, j] - mean) / sd
        return train, test
