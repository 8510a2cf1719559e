# Model-written from the statements alone, and model-labelled.

- name: batched-attention-beginner
  problem: batched-attention
  verdict: pass
  code: |
    import math
    import torch

    def batched_attention(Q, K, V, real, causal):
        B, H, T, d = Q.shape
        out = torch.zeros(B, H, T, V.shape[-1])
        for b in range(B):
            for h in range(H):
                for i in range(T):
                    seen = [j for j in range(T) if real[b, j] and (not causal or j <= i)]
                    if seen:
                        s = K[b, h, seen] @ Q[b, h, i] / math.sqrt(d)
                        out[b, h, i] = torch.softmax(s, 0) @ V[b, h, seen]
        return out
- name: batched-attention-expert
  problem: batched-attention
  verdict: pass
  code: |
    import torch

    def batched_attention(Q, K, V, real, causal):
        T = Q.size(2)
        seen = real[:, None, None, :].expand(-1, 1, T, -1)
        if causal:
            seen = seen & torch.ones(T, T, dtype=torch.bool).tril()
        s = torch.einsum("bhid,bhjd->bhij", Q * Q.size(-1) ** -0.5, K)
        w = s.masked_fill(~seen, torch.finfo(s.dtype).min).softmax(-1) * seen
        return w @ V
- name: batched-attention-empty-rows-average
  problem: batched-attention
  verdict: fail
  mistakes: [empty-row-average]
  code: |
    import torch

    def batched_attention(Q, K, V, real, causal):
        T = Q.size(2)
        seen = real[:, None, None, :].expand(-1, 1, T, -1)
        if causal:
            seen = seen & torch.ones(T, T, dtype=torch.bool).tril()
        s = torch.einsum("bhid,bhjd->bhij", Q * Q.size(-1) ** -0.5, K)
        w = s.masked_fill(~seen, torch.finfo(s.dtype).min).softmax(-1)
        return w @ V
- name: batched-attention-small-fill
  problem: batched-attention
  verdict: fail
  mistakes: [mask-too-weak]
  code: |
    import torch

    def batched_attention(Q, K, V, real, causal):
        T = Q.size(2)
        seen = real[:, None, None, :].expand(-1, 1, T, -1)
        if causal:
            seen = seen & torch.ones(T, T, dtype=torch.bool).tril()
        s = torch.einsum("bhid,bhjd->bhij", Q * Q.size(-1) ** -0.5, K)
        w = s.masked_fill(~seen, -1e4).softmax(-1) * seen
        return w @ V
- name: batched-attention-nan-gradient
  problem: batched-attention
  verdict: fail
  mistakes: [nan-gradients]
  code: |
    import torch

    def batched_attention(Q, K, V, real, causal):
        T = Q.size(2)
        seen = real[:, None, None, :].expand(-1, 1, T, -1)
        if causal:
            seen = seen & torch.ones(T, T, dtype=torch.bool).tril()
        s = torch.einsum("bhid,bhjd->bhij", Q * Q.size(-1) ** -0.5, K)
        w = (s + torch.where(seen, 0.0, -torch.inf)).softmax(-1).nan_to_num()
        return w @ V
- name: batched-attention-hides-queries
  problem: batched-attention
  verdict: fail
  mistakes: [masked-queries]
  code: |
    import math
    import torch

    def batched_attention(Q, K, V, real, causal):
        B, H, T, d = Q.shape
        out = torch.zeros(B, H, T, V.shape[-1])
        for b in range(B):
            for h in range(H):
                for i in range(T):
                    seen = [j for j in range(T) if real[b, j] and (not causal or j <= i)]
                    if seen and real[b, i]:
                        s = K[b, h, seen] @ Q[b, h, i] / math.sqrt(d)
                        out[b, h, i] = torch.softmax(s, 0) @ V[b, h, seen]
        return out
- name: grouped-query-attention-beginner
  problem: grouped-query-attention
  verdict: pass
  code: |
    import math
    import torch

    def grouped_query_attention(Q, K, V, heads):
        B, T, D = Q.shape
        w = D // heads
        G = K.shape[2] // w
        out = torch.zeros(B, T, D)
        for b in range(B):
            for h in range(heads):
                g = h // (heads // G)
                for i in range(T):
                    s = K[b, :i+1, g*w:(g+1)*w] @ Q[b, i, h*w:(h+1)*w] / math.sqrt(w)
                    out[b, i, h*w:(h+1)*w] = torch.softmax(s, 0) @ V[b, :i+1, g*w:(g+1)*w]
        return out
- name: grouped-query-attention-expert
  problem: grouped-query-attention
  verdict: pass
  code: |
    import torch.nn.functional as F

    def grouped_query_attention(Q, K, V, heads):
        w = Q.size(-1) // heads
        q, k, v = (t.unflatten(-1, (-1, w)).transpose(1, 2) for t in (Q, K, V))
        z = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
        return z.transpose(1, 2).flatten(2)
- name: grouped-query-attention-modulo
  problem: grouped-query-attention
  verdict: fail
  mistakes: [tiled-heads]
  code: |
    import math
    import torch

    def grouped_query_attention(Q, K, V, heads):
        B, T, D = Q.shape
        w = D // heads
        G = K.shape[2] // w
        out = torch.zeros(B, T, D)
        for b in range(B):
            for h in range(heads):
                g = h % G
                for i in range(T):
                    s = K[b, :i+1, g*w:(g+1)*w] @ Q[b, i, h*w:(h+1)*w] / math.sqrt(w)
                    out[b, i, h*w:(h+1)*w] = torch.softmax(s, 0) @ V[b, :i+1, g*w:(g+1)*w]
        return out
- name: grouped-query-attention-no-transpose-back
  problem: grouped-query-attention
  verdict: fail
  mistakes: [reshape-for-transpose]
  code: |
    import torch.nn.functional as F

    def grouped_query_attention(Q, K, V, heads):
        w = Q.size(-1) // heads
        q, k, v = (t.unflatten(-1, (-1, w)).transpose(1, 2) for t in (Q, K, V))
        z = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
        return z.reshape(Q.shape)
- name: grouped-query-attention-model-width
  problem: grouped-query-attention
  verdict: fail
  mistakes: [wrong-scale]
  code: |
    import math
    import torch

    def grouped_query_attention(Q, K, V, heads):
        B, T, D = Q.shape
        w = D // heads
        G = K.shape[2] // w
        out = torch.zeros(B, T, D)
        for b in range(B):
            for h in range(heads):
                g = h // (heads // G)
                for i in range(T):
                    s = K[b, :i+1, g*w:(g+1)*w] @ Q[b, i, h*w:(h+1)*w] / math.sqrt(D)
                    out[b, i, h*w:(h+1)*w] = torch.softmax(s, 0) @ V[b, :i+1, g*w:(g+1)*w]
        return out
- name: rms-norm-beginner
  problem: rms-norm
  verdict: pass
  code: |
    import math
    import numpy as np

    def rms_norm(X, gamma, eps):
        rows = X.reshape(-1, len(gamma))
        out = []
        for row in rows:
            r = math.sqrt(sum(x * x for x in row) / len(row) + eps)
            out.append([g * x / r for g, x in zip(gamma, row)])
        return np.array(out).reshape(X.shape)
- name: rms-norm-expert
  problem: rms-norm
  verdict: pass
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        return gamma * X / np.hypot(np.linalg.norm(X, axis=-1, keepdims=True) / X.shape[-1] ** 0.5, eps ** 0.5)
- name: rms-norm-eps-outside
  problem: rms-norm
  verdict: fail
  mistakes: [epsilon-outside-root]
  code: |
    import math
    import numpy as np

    def rms_norm(X, gamma, eps):
        rows = X.reshape(-1, len(gamma))
        out = []
        for row in rows:
            r = math.sqrt(sum(x * x for x in row) / len(row)) + eps
            out.append([g * x / r for g, x in zip(gamma, row)])
        return np.array(out).reshape(X.shape)
- name: rms-norm-variance
  problem: rms-norm
  verdict: fail
  mistakes: [variance-for-mean-square]
  code: |
    import math
    import numpy as np

    def rms_norm(X, gamma, eps):
        rows = X.reshape(-1, len(gamma))
        out = []
        for row in rows:
            r = math.sqrt(np.var(row) + eps)
            out.append([g * x / r for g, x in zip(gamma, row)])
        return np.array(out).reshape(X.shape)
- name: rms-norm-axis-one
  problem: rms-norm
  verdict: fail
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        return gamma * X / np.hypot(np.linalg.norm(X, axis=min(1, X.ndim - 1), keepdims=True) / X.shape[-1] ** 0.5, eps ** 0.5)
- name: rotary-embeddings-beginner
  problem: rotary-embeddings
  verdict: pass
  code: |
    import math

    def apply_rotary(X, positions, base, layout):
        out = X.copy()
        d = X.shape[-1]
        for t, m in enumerate(positions):
            for i in range(d // 2):
                p, q = (2*i, 2*i + 1) if layout == "interleaved" else (i, i + d // 2)
                phi = m * base ** (-2 * i / d)
                a, b = X[..., t, p], X[..., t, q]
                out[..., t, p] = a * math.cos(phi) - b * math.sin(phi)
                out[..., t, q] = a * math.sin(phi) + b * math.cos(phi)
        return out
- name: rotary-embeddings-expert
  problem: rotary-embeddings
  verdict: pass
  code: |
    import numpy as np

    def apply_rotary(X, positions, base, layout):
        d = X.shape[-1]
        turn = np.exp(1j * np.outer(positions, np.exp(-np.log(base) * np.arange(0, d, 2) / d)))
        if layout == "halves":
            z = (X[..., :d // 2] + 1j * X[..., d // 2:]) * turn
            return np.concatenate([z.real, z.imag], -1)
        z = (X[..., ::2] + 1j * X[..., 1::2]) * turn
        return np.stack([z.real, z.imag], -1).reshape(X.shape)
- name: rotary-embeddings-views
  problem: rotary-embeddings
  verdict: fail
  mistakes: [overwritten-value]
  code: |
    import math

    def apply_rotary(X, positions, base, layout):
        out = X.copy()
        d = X.shape[-1]
        for t, m in enumerate(positions):
            for i in range(d // 2):
                p, q = (2*i, 2*i + 1) if layout == "interleaved" else (i, i + d // 2)
                phi = m * base ** (-2 * i / d)
                a, b = out[..., t, p], out[..., t, q]
                out[..., t, p] = a * math.cos(phi) - b * math.sin(phi)
                out[..., t, q] = a * math.sin(phi) + b * math.cos(phi)
        return out
- name: rotary-embeddings-not-put-back
  problem: rotary-embeddings
  verdict: fail
  mistakes: [pairs-not-put-back]
  code: |
    import numpy as np

    def apply_rotary(X, positions, base, layout):
        d = X.shape[-1]
        turn = np.exp(1j * np.outer(positions, np.exp(-np.log(base) * np.arange(0, d, 2) / d)))
        if layout == "halves":
            z = (X[..., :d // 2] + 1j * X[..., d // 2:]) * turn
            return np.concatenate([z.real, z.imag], -1)
        z = (X[..., ::2] + 1j * X[..., 1::2]) * turn
        return np.concatenate([z.real, z.imag], -1).reshape(X.shape)
- name: rotary-embeddings-index-as-position
  problem: rotary-embeddings
  verdict: fail
  mistakes: [positions-ignored]
  code: |
    import math

    def apply_rotary(X, positions, base, layout):
        out = X.copy()
        d = X.shape[-1]
        for t, m in enumerate(positions):
            for i in range(d // 2):
                p, q = (2*i, 2*i + 1) if layout == "interleaved" else (i, i + d // 2)
                phi = t * base ** (-2 * i / d)
                a, b = X[..., t, p], X[..., t, q]
                out[..., t, p] = a * math.cos(phi) - b * math.sin(phi)
                out[..., t, q] = a * math.sin(phi) + b * math.cos(phi)
        return out
- name: swiglu-beginner
  problem: swiglu
  verdict: pass
  code: |
    import torch

    def swiglu(x, W_gate, W_up, W_down):
        out = []
        for row in x.reshape(-1, x.shape[-1]):
            z = W_gate @ row
            out.append(W_down @ (z * torch.sigmoid(z) * (W_up @ row)))
        return torch.stack(out).reshape(x.shape)
- name: swiglu-expert
  problem: swiglu
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate, up = F.linear(x, torch.cat([W_gate, W_up])).chunk(2, -1)
        return F.linear(F.silu(gate) * up, W_down)
- name: swiglu-sigmoid
  problem: swiglu
  verdict: fail
  mistakes: [sigmoid-gate]
  code: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate, up = F.linear(x, torch.cat([W_gate, W_up])).chunk(2, -1)
        return F.linear(torch.sigmoid(gate) * up, W_down)
- name: swiglu-overflow
  problem: swiglu
  verdict: fail
  mistakes: [unstable-exp]
  code: |
    import torch

    def swiglu(x, W_gate, W_up, W_down):
        out = []
        for row in x.reshape(-1, x.shape[-1]):
            z = W_gate @ row
            out.append(W_down @ (z * torch.exp(z) / (1 + torch.exp(z)) * (W_up @ row)))
        return torch.stack(out).reshape(x.shape)
- name: swiglu-silu-of-product
  problem: swiglu
  verdict: fail
  mistakes: [activated-product]
  code: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate, up = F.linear(x, torch.cat([W_gate, W_up])).chunk(2, -1)
        return F.linear(F.silu(gate * up), W_down)
- name: transformer-budget-beginner
  problem: transformer-budget
  verdict: pass
  code: |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        w = d // heads
        params, flops, cache = vocab * d + d, 2 * tokens * d * vocab, 0
        if not tied:
            params += vocab * d
        for _ in range(layers):
            for m, n in [(d, d), (d, d), (d, kv_heads * w), (d, kv_heads * w), (d, d_ff), (d, d_ff), (d_ff, d)]:
                params += m * n
                flops += 2 * tokens * m * n
            params += 2 * d
            flops += heads * 4 * tokens * tokens * w
            cache += 2 * tokens * kv_heads * w * value_bytes
        return params, flops, cache
- name: transformer-budget-expert
  problem: transformer-budget
  verdict: pass
  code: |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        kv = d * kv_heads // heads
        block = d * (2 * d + 2 * kv + 3 * d_ff)
        return (layers * (block + 2 * d) + d + (2 - tied) * vocab * d,
                2 * tokens * (layers * (block + 2 * tokens * d) + vocab * d),
                2 * layers * tokens * kv * value_bytes)
- name: transformer-budget-scores-for-key-heads
  problem: transformer-budget
  verdict: fail
  mistakes: [grouped-attention-products]
  code: |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        w = d // heads
        params, flops, cache = vocab * d + d, 2 * tokens * d * vocab, 0
        if not tied:
            params += vocab * d
        for _ in range(layers):
            for m, n in [(d, d), (d, d), (d, kv_heads * w), (d, kv_heads * w), (d, d_ff), (d, d_ff), (d_ff, d)]:
                params += m * n
                flops += 2 * tokens * m * n
            params += 2 * d
            flops += kv_heads * 4 * tokens * tokens * w
            cache += 2 * tokens * kv_heads * w * value_bytes
        return params, flops, cache
- name: transformer-budget-no-final-norm
  problem: transformer-budget
  verdict: fail
  mistakes: [missing-final-norm]
  code: |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        kv = d * kv_heads // heads
        block = d * (2 * d + 2 * kv + 3 * d_ff)
        return (layers * (block + 2 * d) + (2 - tied) * vocab * d,
                2 * tokens * (layers * (block + 2 * tokens * d) + vocab * d),
                2 * layers * tokens * kv * value_bytes)
- name: transformer-budget-keys-only
  problem: transformer-budget
  verdict: fail
  mistakes: [keys-only]
  code: |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        w = d // heads
        params, flops, cache = vocab * d + d, 2 * tokens * d * vocab, 0
        if not tied:
            params += vocab * d
        for _ in range(layers):
            for m, n in [(d, d), (d, d), (d, kv_heads * w), (d, kv_heads * w), (d, d_ff), (d, d_ff), (d_ff, d)]:
                params += m * n
                flops += 2 * tokens * m * n
            params += 2 * d
            flops += heads * 4 * tokens * tokens * w
            cache += tokens * kv_heads * w * value_bytes
        return params, flops, cache
- name: beam-search-beginner
  problem: beam-search
  verdict: pass
  code: |
    import math

    def beam_search(model, width, max_length, end):
        beam = [([], 0.0)]
        for _ in range(max_length):
            candidates = []
            for tokens, score in beam:
                if tokens and tokens[-1] == end:
                    candidates.append((tokens, score))
                    continue
                for token, logp in enumerate(model(tokens)):
                    if logp != -math.inf:
                        candidates.append((tokens + [token], score + logp))
            candidates.sort(key=lambda c: (-c[1], c[0]))
            beam = candidates[:width]
        return beam
- name: beam-search-expert
  problem: beam-search
  verdict: pass
  code: |
    import numpy as np

    def beam_search(model, width, max_length, end):
        import heapq

        def grow(cost, seq):
            if seq[-1:] == (end,):
                return [(cost, seq)]
            logp = model(seq)
            return [(cost - logp[j], (*seq, j)) for j in np.flatnonzero(np.isfinite(logp))]

        beam = [(0.0, ())]
        for _ in range(max_length):
            beam = heapq.nsmallest(width, (c for entry in beam for c in grow(*entry)))
        return [(list(seq), -cost) for cost, seq in beam]
- name: beam-search-stable-sort
  problem: beam-search
  verdict: fail
  mistakes: [tie-break]
  code: |
    import math

    def beam_search(model, width, max_length, end):
        beam = [([], 0.0)]
        for _ in range(max_length):
            candidates = []
            for tokens, score in beam:
                if tokens and tokens[-1] == end:
                    candidates.append((tokens, score))
                    continue
                for token, logp in enumerate(model(tokens)):
                    if logp != -math.inf:
                        candidates.append((tokens + [token], score + logp))
            candidates.sort(key=lambda c: -c[1])
            beam = candidates[:width]
        return beam
- name: beam-search-stops-early
  problem: beam-search
  verdict: fail
  mistakes: [stopped-early]
  code: |
    import math

    def beam_search(model, width, max_length, end):
        beam = [([], 0.0)]
        for _ in range(max_length):
            candidates = []
            for tokens, score in beam:
                if tokens and tokens[-1] == end:
                    candidates.append((tokens, score))
                    continue
                for token, logp in enumerate(model(tokens)):
                    if logp != -math.inf:
                        candidates.append((tokens + [token], score + logp))
            candidates.sort(key=lambda c: (-c[1], c[0]))
            beam = candidates[:width]
            if beam[0][0][-1] == end:
                break
        return beam
- name: beam-search-keeps-impossible
  problem: beam-search
  verdict: fail
  mistakes: [impossible-tokens-kept]
  code: |
    def beam_search(model, width, max_length, end):
        beam = [([], 0.0)]
        for _ in range(max_length):
            candidates = []
            for tokens, score in beam:
                if tokens and tokens[-1] == end:
                    candidates.append((tokens, score))
                    continue
                for token, logp in enumerate(model(tokens)):
                    if logp <= 0:
                        candidates.append((tokens + [token], score + logp))
            candidates.sort(key=lambda c: (-c[1], c[0]))
            beam = candidates[:width]
        return beam
- name: int8-quantisation-beginner
  problem: int8-quantisation
  verdict: pass
  code: |
    import numpy as np

    def quantise_int8(W):
        q = np.zeros(W.shape, dtype=np.int8)
        scales = np.ones(len(W))
        for i, row in enumerate(W):
            top = max(abs(x) for x in row)
            if top > 0:
                scales[i] = top / 127
                for j, x in enumerate(row):
                    q[i, j] = round(x / scales[i])
        return q, scales
- name: int8-quantisation-expert
  problem: int8-quantisation
  verdict: pass
  code: |
    import numpy as np

    def quantise_int8(W):
        top = np.linalg.norm(W, np.inf, axis=1)
        top = np.where(top == 0, 127.0, top)
        return np.rint(W * (127 / top)[:, None]).astype("int8"), top / 127
- name: int8-quantisation-truncates
  problem: int8-quantisation
  verdict: fail
  mistakes: [truncated]
  code: |
    import numpy as np

    def quantise_int8(W):
        q = np.zeros(W.shape, dtype=np.int8)
        scales = np.ones(len(W))
        for i, row in enumerate(W):
            top = max(abs(x) for x in row)
            if top > 0:
                scales[i] = top / 127
                for j, x in enumerate(row):
                    q[i, j] = int(x / scales[i])
        return q, scales
- name: int8-quantisation-isclose
  problem: int8-quantisation
  verdict: fail
  mistakes: [tiny-row-as-zero]
  code: |
    import numpy as np

    def quantise_int8(W):
        top = np.linalg.norm(W, np.inf, axis=1)
        top = np.where(np.isclose(top, 0), 127.0, top)
        return np.rint(W * (127 / top)[:, None]).astype("int8"), top / 127
- name: int8-quantisation-wide-type
  problem: int8-quantisation
  verdict: fail
  mistakes: [wide-codes]
  code: |
    import numpy as np

    def quantise_int8(W):
        top = np.linalg.norm(W, np.inf, axis=1)
        top = np.where(top == 0, 127.0, top)
        return np.rint(W * (127 / top)[:, None]).astype(int), top / 127
- name: kv-cache-beginner
  problem: kv-cache
  verdict: pass
  code: |
    import math
    import torch

    class KVCache:
        def __init__(self):
            self.keys, self.values = [], []

        def attend(self, q, k, v):
            out = torch.zeros_like(q)
            for i in range(q.shape[1]):
                self.keys.append(k[:, i])
                self.values.append(v[:, i])
                for h in range(q.shape[0]):
                    s = torch.stack([key[h] @ q[h, i] for key in self.keys]) / math.sqrt(q.shape[2])
                    out[h, i] = sum(p * value[h] for p, value in zip(torch.softmax(s, 0), self.values))
            return out

        def length(self):
            return len(self.keys)

        def truncate(self, keep):
            self.keys, self.values = self.keys[:keep], self.values[:keep]
- name: kv-cache-expert
  problem: kv-cache
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    class KVCache:
        def __init__(self):
            self.kv, self.n = None, 0

        @torch.no_grad()
        def attend(self, q, k, v):
            p, new = self.n, torch.stack([k, v])
            self.kv = torch.cat([self.kv[:, :, :p], new], 2) if p else new
            self.n += q.size(1)
            mask = torch.ones(q.size(1), self.n, dtype=torch.bool).tril(p)
            return F.scaled_dot_product_attention(q, *self.kv, attn_mask=mask)

        def length(self):
            return self.n

        def truncate(self, keep):
            self.n = min(self.n, keep)
            return self
- name: kv-cache-causal-first-chunk-only
  problem: kv-cache
  verdict: fail
  mistakes: [mask-only-on-prompt]
  code: |
    import torch
    import torch.nn.functional as F

    class KVCache:
        def __init__(self):
            self.kv, self.n = None, 0

        @torch.no_grad()
        def attend(self, q, k, v):
            p, new = self.n, torch.stack([k, v])
            self.kv = torch.cat([self.kv[:, :, :p], new], 2) if p else new
            self.n += q.size(1)
            mask = torch.ones(q.size(1), self.n, dtype=torch.bool).tril(p)
            return F.scaled_dot_product_attention(q, *self.kv, is_causal=p == 0)

        def length(self):
            return self.n

        def truncate(self, keep):
            self.n = min(self.n, keep)
            return self
- name: kv-cache-is-causal
  problem: kv-cache
  verdict: fail
  mistakes: [mask-not-shifted]
  code: |
    import torch
    import torch.nn.functional as F

    class KVCache:
        def __init__(self):
            self.kv, self.n = None, 0

        @torch.no_grad()
        def attend(self, q, k, v):
            p, new = self.n, torch.stack([k, v])
            self.kv = torch.cat([self.kv[:, :, :p], new], 2) if p else new
            self.n += q.size(1)
            mask = torch.ones(q.size(1), self.n, dtype=torch.bool).tril(p)
            return F.scaled_dot_product_attention(q, *self.kv, is_causal=True)

        def length(self):
            return self.n

        def truncate(self, keep):
            self.n = min(self.n, keep)
            return self
- name: kv-cache-truncate-grows
  problem: kv-cache
  verdict: fail
  code: |
    import torch
    import torch.nn.functional as F

    class KVCache:
        def __init__(self):
            self.kv, self.n = None, 0

        @torch.no_grad()
        def attend(self, q, k, v):
            p, new = self.n, torch.stack([k, v])
            self.kv = torch.cat([self.kv[:, :, :p], new], 2) if p else new
            self.n += q.size(1)
            mask = torch.ones(q.size(1), self.n, dtype=torch.bool).tril(p)
            return F.scaled_dot_product_attention(q, *self.kv, attn_mask=mask)

        def length(self):
            return self.n

        def truncate(self, keep):
            self.n = keep
            return self
- name: mixture-of-experts-beginner
  problem: mixture-of-experts
  verdict: pass
  code: |
    import torch

    def mixture_of_experts(x, logits, experts, k):
        n, E = logits.shape
        rows, counts = [], [0] * E
        for i in range(n):
            chosen = sorted(range(E), key=lambda e: -logits[i, e].item())[:k]
            gates = torch.softmax(logits[i, chosen], 0)
            y = 0
            for g, e in zip(gates, chosen):
                y = y + g * experts[e](x[i:i+1])[0]
                counts[e] += 1
            rows.append(y)
        P = torch.softmax(logits, 1).mean(0)
        return torch.stack(rows), E * sum(counts[e] / (n * k) * P[e] for e in range(E))
- name: mixture-of-experts-expert
  problem: mixture-of-experts
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def mixture_of_experts(x, logits, experts, k):
        probs = logits.softmax(-1)
        top, index = logits.topk(k)
        gates = top.softmax(-1)
        y = torch.zeros_like(x)
        for e, f in enumerate(experts):
            row, slot = torch.where(index == e)
            y.index_add_(0, row, gates[row, slot, None] * f(x[row]))
        share = F.one_hot(index, len(experts)).float().mean((0, 1))
        return y, len(experts) * share @ probs.mean(0)
- name: mixture-of-experts-runs-all
  problem: mixture-of-experts
  verdict: fail
  mistakes: [every-expert-runs]
  code: |
    import torch
    import torch.nn.functional as F

    def mixture_of_experts(x, logits, experts, k):
        probs = logits.softmax(-1)
        top, index = logits.topk(k)
        gates = top.softmax(-1)
        y = torch.zeros_like(x)
        for e, f in enumerate(experts):
            row, slot = torch.where(index == e)
            y.index_add_(0, row, gates[row, slot, None] * f(x)[row])
        share = F.one_hot(index, len(experts)).float().mean((0, 1))
        return y, len(experts) * share @ probs.mean(0)
- name: mixture-of-experts-share-of-tokens
  problem: mixture-of-experts
  verdict: fail
  mistakes: [shares-of-tokens]
  code: |
    import torch

    def mixture_of_experts(x, logits, experts, k):
        n, E = logits.shape
        rows, counts = [], [0] * E
        for i in range(n):
            chosen = sorted(range(E), key=lambda e: -logits[i, e].item())[:k]
            gates = torch.softmax(logits[i, chosen], 0)
            y = 0
            for g, e in zip(gates, chosen):
                y = y + g * experts[e](x[i:i+1])[0]
                counts[e] += 1
            rows.append(y)
        P = torch.softmax(logits, 1).mean(0)
        return torch.stack(rows), E * sum(counts[e] / n * P[e] for e in range(E))
- name: mixture-of-experts-gate-as-number
  problem: mixture-of-experts
  verdict: fail
  mistakes: [detached-gates]
  code: |
    import torch

    def mixture_of_experts(x, logits, experts, k):
        n, E = logits.shape
        rows, counts = [], [0] * E
        for i in range(n):
            chosen = sorted(range(E), key=lambda e: -logits[i, e].item())[:k]
            gates = torch.softmax(logits[i, chosen], 0)
            y = 0
            for g, e in zip(gates, chosen):
                y = y + g.item() * experts[e](x[i:i+1])[0]
                counts[e] += 1
            rows.append(y)
        P = torch.softmax(logits, 1).mean(0)
        return torch.stack(rows), E * sum(counts[e] / (n * k) * P[e] for e in range(E))
- name: online-softmax-attention-beginner
  problem: online-softmax-attention
  verdict: pass
  code: |
    import math

    def attend_block(scores, V, peak, total, weighted):
        peak, total, weighted = peak.copy(), total.copy(), weighted.copy()
        for i in range(len(scores)):
            for s, v in zip(scores[i], V):
                if s == -math.inf:
                    continue
                if s > peak[i]:
                    total[i] *= math.exp(peak[i] - s)
                    weighted[i] *= math.exp(peak[i] - s)
                    peak[i] = s
                total[i] += math.exp(s - peak[i])
                weighted[i] += math.exp(s - peak[i]) * v
        return peak, total, weighted
- name: online-softmax-attention-expert
  problem: online-softmax-attention
  verdict: pass
  code: |
    import numpy as np

    def attend_block(scores, V, peak, total, weighted):
        m = np.maximum(peak, scores.max(1))
        with np.errstate(invalid="ignore"):
            old, p = np.nan_to_num(np.exp(peak - m)), np.nan_to_num(np.exp(scores - m[:, None]))
        return m, old * total + p.sum(1), old[:, None] * weighted + p @ V
- name: online-softmax-attention-nan-when-masked
  problem: online-softmax-attention
  verdict: fail
  mistakes: [masked-row-nan]
  code: |
    import numpy as np

    def attend_block(scores, V, peak, total, weighted):
        m = np.maximum(peak, scores.max(1))
        with np.errstate(invalid="ignore"):
            old, p = np.exp(peak - m), np.exp(scores - m[:, None])
        return m, old * total + p.sum(1), old[:, None] * weighted + p @ V
- name: online-softmax-attention-weighted-not-rescaled
  problem: online-softmax-attention
  verdict: fail
  mistakes: [weighted-not-rescaled]
  code: |
    import numpy as np

    def attend_block(scores, V, peak, total, weighted):
        m = np.maximum(peak, scores.max(1))
        with np.errstate(invalid="ignore"):
            old, p = np.nan_to_num(np.exp(peak - m)), np.nan_to_num(np.exp(scores - m[:, None]))
        return m, old * total + p.sum(1), weighted + p @ V
- name: online-softmax-attention-in-place
  problem: online-softmax-attention
  verdict: fail
  mistakes: [mutates-input]
  code: |
    import math

    def attend_block(scores, V, peak, total, weighted):
        for i in range(len(scores)):
            for s, v in zip(scores[i], V):
                if s == -math.inf:
                    continue
                if s > peak[i]:
                    total[i] *= math.exp(peak[i] - s)
                    weighted[i] *= math.exp(peak[i] - s)
                    peak[i] = s
                total[i] += math.exp(s - peak[i])
                weighted[i] += math.exp(s - peak[i]) * v
        return peak, total, weighted
- name: speculative-sampling-beginner
  problem: speculative-sampling
  verdict: pass
  code: |
    def verify_draft(draft, Q, P, u, v):
        def draw(probs):
            total = 0
            for j, p in enumerate(probs):
                total += p
                if total > v:
                    return j

        out = []
        for i, x in enumerate(draft):
            if u[i] < P[i][x] / Q[i][x]:
                out.append(x)
            else:
                r = [max(p - q, 0) for p, q in zip(P[i], Q[i])]
                return out + [draw([a / sum(r) for a in r])]
        return out + [draw(P[-1])]
- name: speculative-sampling-expert
  problem: speculative-sampling
  verdict: pass
  code: |
    import numpy as np

    def verify_draft(draft, Q, P, u, v):
        at = np.arange(len(draft)), draft
        n = np.cumprod(u * Q[at] < P[at]).sum()
        r = P[n] if n == len(draft) else (P[n] - Q[n]).clip(0)
        c = r.cumsum()
        return [*draft[:n].tolist(), int(c.searchsorted(v * c[-1], side="right"))]
- name: speculative-sampling-left-side
  problem: speculative-sampling
  verdict: fail
  mistakes: [draws-at-equality]
  code: |
    import numpy as np

    def verify_draft(draft, Q, P, u, v):
        at = np.arange(len(draft)), draft
        n = np.cumprod(u * Q[at] < P[at]).sum()
        r = P[n] if n == len(draft) else (P[n] - Q[n]).clip(0)
        c = r.cumsum()
        return [*draft[:n].tolist(), int(c.searchsorted(v * c[-1]))]
- name: speculative-sampling-from-target
  problem: speculative-sampling
  verdict: fail
  mistakes: [resampled-from-target]
  code: |
    def verify_draft(draft, Q, P, u, v):
        def draw(probs):
            total = 0
            for j, p in enumerate(probs):
                total += p
                if total > v:
                    return j

        out = []
        for i, x in enumerate(draft):
            if u[i] < P[i][x] / Q[i][x]:
                out.append(x)
            else:
                r = [p for p, q in zip(P[i], Q[i])]
                return out + [draw([a / sum(r) for a in r])]
        return out + [draw(P[-1])]
- name: speculative-sampling-accepts-ties
  problem: speculative-sampling
  verdict: fail
  mistakes: [accepts-at-equality]
  code: |
    def verify_draft(draft, Q, P, u, v):
        def draw(probs):
            total = 0
            for j, p in enumerate(probs):
                total += p
                if total > v:
                    return j

        out = []
        for i, x in enumerate(draft):
            if u[i] <= P[i][x] / Q[i][x]:
                out.append(x)
            else:
                r = [max(p - q, 0) for p, q in zip(P[i], Q[i])]
                return out + [draw([a / sum(r) for a in r])]
        return out + [draw(P[-1])]
- name: diffusion-step-beginner
  problem: diffusion-step
  verdict: pass
  code: |
    import math

    def diffusion_step(x, predicted_noise, t, betas, z):
        before = 1.0
        for i in range(t - 1):
            before *= 1 - betas[i]
        beta = betas[t - 1]
        bar = before * (1 - beta)
        mean = (x - beta / math.sqrt(1 - bar) * predicted_noise) / math.sqrt(1 - beta)
        if t == 1:
            return mean
        return mean + math.sqrt((1 - before) / (1 - bar) * beta) * z
- name: diffusion-step-expert
  problem: diffusion-step
  verdict: pass
  code: |
    import numpy as np

    def diffusion_step(x, predicted_noise, t, betas, z):
        bars = np.r_[1, np.cumprod(1 - betas)]
        bar, before, beta = bars[t], bars[t - 1], betas[t - 1]
        x0 = (x - np.sqrt(1 - bar) * predicted_noise) / np.sqrt(bar)
        mean = (np.sqrt(before) * beta * x0 + np.sqrt(1 - beta) * (1 - before) * x) / (1 - bar)
        return mean + np.sqrt(beta * (1 - before) / (1 - bar)) * z
- name: diffusion-step-variance-as-scale
  problem: diffusion-step
  verdict: fail
  mistakes: [variance-as-deviation]
  code: |
    import math

    def diffusion_step(x, predicted_noise, t, betas, z):
        before = 1.0
        for i in range(t - 1):
            before *= 1 - betas[i]
        beta = betas[t - 1]
        bar = before * (1 - beta)
        mean = (x - beta / math.sqrt(1 - bar) * predicted_noise) / math.sqrt(1 - beta)
        if t == 1:
            return mean
        return mean + ((1 - before) / (1 - bar) * beta) * z
- name: diffusion-step-beta-variance
  problem: diffusion-step
  verdict: fail
  mistakes: [forward-variance]
  code: |
    import math

    def diffusion_step(x, predicted_noise, t, betas, z):
        before = 1.0
        for i in range(t - 1):
            before *= 1 - betas[i]
        beta = betas[t - 1]
        bar = before * (1 - beta)
        mean = (x - beta / math.sqrt(1 - bar) * predicted_noise) / math.sqrt(1 - beta)
        if t == 1:
            return mean
        return mean + math.sqrt(beta) * z
- name: diffusion-step-wraps-at-first-step
  problem: diffusion-step
  verdict: fail
  mistakes: [index-wraps-round]
  code: |
    import math
    import numpy as np

    def diffusion_step(x, predicted_noise, t, betas, z):
        before = 1.0
        for i in range(t - 1):
            before *= 1 - betas[i]
        beta = betas[t - 1]
        bar = before * (1 - beta)
        mean = (x - beta / math.sqrt(1 - bar) * predicted_noise) / math.sqrt(1 - beta)
        before = np.cumprod(1 - betas)[t - 2]
        return mean + math.sqrt((1 - before) / (1 - bar) * beta) * z
- name: dpo-loss-beginner
  problem: dpo-loss
  verdict: pass
  code: |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        total = 0
        for i in range(len(chosen)):
            m = beta * (chosen[i] - ref_chosen[i]) - beta * (rejected[i] - ref_rejected[i])
            if m > 0:
                total = total + torch.log(1 + torch.exp(-m))
            else:
                total = total - m + torch.log(1 + torch.exp(m))
        return total / len(chosen)
- name: dpo-loss-expert
  problem: dpo-loss
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        m = beta * ((chosen - rejected) - (ref_chosen - ref_rejected))
        return F.binary_cross_entropy_with_logits(m, torch.ones_like(m))
- name: dpo-loss-log-of-sigmoid
  problem: dpo-loss
  verdict: fail
  mistakes: [wrong-epsilon, underflow]
  code: |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        m = beta * ((chosen - rejected) - (ref_chosen - ref_rejected))
        return -torch.log(torch.sigmoid(m) + 1e-8).mean()
- name: dpo-loss-no-reference
  problem: dpo-loss
  verdict: fail
  mistakes: [no-reference]
  code: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        m = beta * ((chosen - rejected))
        return F.binary_cross_entropy_with_logits(m, torch.ones_like(m))
- name: dpo-loss-sum
  problem: dpo-loss
  verdict: fail
  mistakes: [sum-not-mean]
  code: |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        total = 0
        for i in range(len(chosen)):
            m = beta * (chosen[i] - ref_chosen[i]) - beta * (rejected[i] - ref_rejected[i])
            if m > 0:
                total = total + torch.log(1 + torch.exp(-m))
            else:
                total = total - m + torch.log(1 + torch.exp(m))
        return total
- name: dpo-loss-kink-at-zero
  problem: dpo-loss
  verdict: fail
  mistakes: [corner-at-zero]
  code: |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        m = beta * ((chosen - rejected) - (ref_chosen - ref_rejected))
        return (torch.relu(-m) + torch.log1p(torch.exp(-m.abs()))).mean()
- name: dpo-loss-clamp-at-zero
  problem: dpo-loss
  verdict: fail
  mistakes: [corner-at-zero]
  code: |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        m = beta * ((chosen - rejected) - (ref_chosen - ref_rejected))
        return (torch.clamp(-m, min=0) + torch.log(1 + torch.exp(-torch.abs(m)))).mean()
- name: grpo-objective-beginner
  problem: grpo-objective
  verdict: pass
  code: |
    import math

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        G = len(rewards)
        mean = sum(rewards) / G
        std = math.sqrt(sum((r - mean) ** 2 for r in rewards) / G)
        total = 0
        for i in range(G):
            A = (rewards[i] - mean) / (std + 1e-4)
            terms = []
            for t in range(len(mask[i])):
                if mask[i][t]:
                    rho = math.exp(logp[i][t] - old_logp[i][t])
                    u = ref_logp[i][t] - logp[i][t]
                    s = min(rho * A, max(1 - clip, min(rho, 1 + clip)) * A)
                    terms.append(s - beta * (math.exp(u) - u - 1))
            total += sum(terms) / len(terms)
        return total / G
- name: grpo-objective-expert
  problem: grpo-objective
  verdict: pass
  code: |
    import numpy as np

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        A = ((rewards - rewards.mean()) / (rewards.std() + 1e-4))[:, None]
        rho, u = np.exp(logp - old_logp), ref_logp - logp
        gain = A * np.where(A > 0, np.minimum(rho, 1 + clip), np.maximum(rho, 1 - clip))
        return (gain - beta * (np.expm1(u) - u)).mean(axis=1, where=mask).mean()
- name: grpo-objective-token-mean
  problem: grpo-objective
  verdict: fail
  mistakes: [mean-over-all-tokens]
  code: |
    import numpy as np

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        A = ((rewards - rewards.mean()) / (rewards.std() + 1e-4))[:, None]
        rho, u = np.exp(logp - old_logp), ref_logp - logp
        gain = A * np.where(A > 0, np.minimum(rho, 1 + clip), np.maximum(rho, 1 - clip))
        return (gain - beta * (np.expm1(u) - u)).mean(where=mask)
- name: grpo-objective-min-before-advantage
  problem: grpo-objective
  verdict: fail
  mistakes: [minimum-before-advantage]
  code: |
    import math

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        G = len(rewards)
        mean = sum(rewards) / G
        std = math.sqrt(sum((r - mean) ** 2 for r in rewards) / G)
        total = 0
        for i in range(G):
            A = (rewards[i] - mean) / (std + 1e-4)
            terms = []
            for t in range(len(mask[i])):
                if mask[i][t]:
                    rho = math.exp(logp[i][t] - old_logp[i][t])
                    u = ref_logp[i][t] - logp[i][t]
                    s = min(rho, max(1 - clip, min(rho, 1 + clip))) * A
                    terms.append(s - beta * (math.exp(u) - u - 1))
            total += sum(terms) / len(terms)
        return total / G
- name: grpo-objective-reversed-penalty
  problem: grpo-objective
  verdict: fail
  mistakes: [reversed-penalty]
  code: |
    import numpy as np

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        A = ((rewards - rewards.mean()) / (rewards.std() + 1e-4))[:, None]
        rho, u = np.exp(logp - old_logp), logp - ref_logp
        gain = A * np.where(A > 0, np.minimum(rho, 1 + clip), np.maximum(rho, 1 - clip))
        return (gain - beta * (np.expm1(u) - u)).mean(axis=1, where=mask).mean()
- name: info-nce-beginner
  problem: info-nce
  verdict: pass
  code: |
    import torch

    def info_nce(a, b, temperature):
        n = len(a)
        S = torch.zeros(n, n)
        for i in range(n):
            for j in range(n):
                S[i, j] = torch.dot(a[i], b[j]) / (a[i].norm() * b[j].norm()) / temperature
        total = 0
        for i in range(n):
            total = total + torch.logsumexp(S[i], 0) + torch.logsumexp(S[:, i], 0) - 2 * S[i, i]
        return total / (2 * n)
- name: info-nce-expert
  problem: info-nce
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def info_nce(a, b, temperature):
        S = F.cosine_similarity(a[:, None], b[None], dim=-1) / temperature
        target = torch.arange(len(a))
        return (F.cross_entropy(S, target) + F.cross_entropy(S.T, target)) / 2
- name: info-nce-one-direction
  problem: info-nce
  verdict: fail
  mistakes: [one-direction]
  code: |
    import torch
    import torch.nn.functional as F

    def info_nce(a, b, temperature):
        S = F.cosine_similarity(a[:, None], b[None], dim=-1) / temperature
        target = torch.arange(len(a))
        return (F.cross_entropy(S, target) + F.cross_entropy(S, target)) / 2
- name: info-nce-overflow
  problem: info-nce
  verdict: fail
  mistakes: [unstable-exp]
  code: |
    import torch

    def info_nce(a, b, temperature):
        n = len(a)
        S = torch.zeros(n, n)
        for i in range(n):
            for j in range(n):
                S[i, j] = torch.dot(a[i], b[j]) / (a[i].norm() * b[j].norm()) / temperature
        total = 0
        for i in range(n):
            total = total + S[i].exp().sum().log() + S[:, i].exp().sum().log() - 2 * S[i, i]
        return total / (2 * n)
- name: info-nce-lengths-as-numbers
  problem: info-nce
  verdict: fail
  mistakes: [detached-lengths]
  code: |
    import torch

    def info_nce(a, b, temperature):
        n = len(a)
        S = torch.zeros(n, n)
        for i in range(n):
            for j in range(n):
                S[i, j] = torch.dot(a[i], b[j]) / (a[i].norm().item() * b[j].norm().item()) / temperature
        total = 0
        for i in range(n):
            total = total + torch.logsumexp(S[i], 0) + torch.logsumexp(S[:, i], 0) - 2 * S[i, i]
        return total / (2 * n)
- name: lora-beginner
  problem: lora
  verdict: pass
  code: |
    import torch
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base
            for p in base.parameters():
                p.requires_grad = False
            self.A = nn.Parameter(torch.randn(rank, base.in_features) * 0.01)
            self.B = nn.Parameter(torch.zeros(base.out_features, rank))
            self.scale = alpha / rank

        def forward(self, x):
            return self.base(x) + self.scale * (x @ self.A.T @ self.B.T)

        def merge(self):
            new = nn.Linear(self.base.in_features, self.base.out_features, bias=self.base.bias is not None)
            new.weight.data = self.base.weight.data + self.scale * (self.B.data @ self.A.data)
            if self.base.bias is not None:
                new.bias.data = self.base.bias.data.clone()
            return new
- name: lora-expert
  problem: lora
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base.requires_grad_(False)
            m, d = base.weight.shape
            self.B = nn.Parameter(base.weight.new_zeros(m, rank))
            self.A = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, d), a=5 ** 0.5))
            self.register_buffer("scale", torch.tensor(alpha / rank))

        def forward(self, x):
            return F.linear(x, self.base.weight + self.scale * self.B @ self.A, self.base.bias)

        @torch.no_grad()
        def merge(self):
            import copy
            new = copy.deepcopy(self.base)
            new.weight += self.scale * self.B @ self.A
            return new
- name: lora-merges-in-place
  problem: lora
  verdict: fail
  mistakes: [merged-in-place]
  code: |
    import torch
    import torch.nn.functional as F
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base.requires_grad_(False)
            m, d = base.weight.shape
            self.B = nn.Parameter(base.weight.new_zeros(m, rank))
            self.A = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, d), a=5 ** 0.5))
            self.register_buffer("scale", torch.tensor(alpha / rank))

        def forward(self, x):
            return F.linear(x, self.base.weight + self.scale * self.B @ self.A, self.base.bias)

        @torch.no_grad()
        def merge(self):
            new = self.base
            new.weight += self.scale * self.B @ self.A
            return new
- name: lora-bias-trains
  problem: lora
  verdict: fail
  mistakes: [bias-not-frozen]
  code: |
    import torch
    import torch.nn.functional as F
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base
            base.weight.requires_grad = False
            m, d = base.weight.shape
            self.B = nn.Parameter(base.weight.new_zeros(m, rank))
            self.A = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, d), a=5 ** 0.5))
            self.register_buffer("scale", torch.tensor(alpha / rank))

        def forward(self, x):
            return F.linear(x, self.base.weight + self.scale * self.B @ self.A, self.base.bias)

        @torch.no_grad()
        def merge(self):
            import copy
            new = copy.deepcopy(self.base)
            new.weight += self.scale * self.B @ self.A
            return new
- name: lora-both-zero
  problem: lora
  verdict: fail
  mistakes: [both-start-at-zero]
  code: |
    import torch
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base
            for p in base.parameters():
                p.requires_grad = False
            self.A = nn.Parameter(torch.zeros(rank, base.in_features))
            self.B = nn.Parameter(torch.zeros(base.out_features, rank))
            self.scale = alpha / rank

        def forward(self, x):
            return self.base(x) + self.scale * (x @ self.A.T @ self.B.T)

        def merge(self):
            new = nn.Linear(self.base.in_features, self.base.out_features, bias=self.base.bias is not None)
            new.weight.data = self.base.weight.data + self.scale * (self.B.data @ self.A.data)
            if self.base.bias is not None:
                new.bias.data = self.base.bias.data.clone()
            return new
- name: lora-bias-not-copied
  problem: lora
  verdict: fail
  mistakes: [bias-not-copied]
  code: |
    import torch
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base
            for p in base.parameters():
                p.requires_grad = False
            self.A = nn.Parameter(torch.randn(rank, base.in_features) * 0.01)
            self.B = nn.Parameter(torch.zeros(base.out_features, rank))
            self.scale = alpha / rank

        def forward(self, x):
            return self.base(x) + self.scale * (x @ self.A.T @ self.B.T)

        def merge(self):
            new = nn.Linear(self.base.in_features, self.base.out_features, bias=self.base.bias is not None)
            new.weight.data = self.base.weight.data + self.scale * (self.B.data @ self.A.data)
            return new
