# Wrong programs with the lines at which a teacher could fairly point. Model-written and model-labelled,
# from the problems' statements, without sight of the search and before it was run on any of them.
- name: swiglu-activation-on-up
  problem: swiglu
  mistakes: ['activation applied to the values, not the gates']
  lines: [7]
  code: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate = F.linear(x, W_gate)
        up = F.linear(x, W_up)
        hidden = gate * F.silu(up)
        return F.linear(hidden, W_down)
  fixed: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate = F.linear(x, W_gate)
        up = F.linear(x, W_up)
        hidden = F.silu(gate) * up
        return F.linear(hidden, W_down)
- name: swiglu-sigmoid-for-silu
  problem: swiglu
  mistakes: [SiLU written as the bare sigmoid]
  lines: [5]
  code: |
    import torch
    import torch.nn.functional as F

    def swish(z):
        return torch.sigmoid(z)

    def swiglu(x, W_gate, W_up, W_down):
        a = swish(x @ W_gate.T)
        b = x @ W_up.T
        return (a * b) @ W_down.T
  fixed: |
    import torch
    import torch.nn.functional as F

    def swish(z):
        return z * torch.sigmoid(z)

    def swiglu(x, W_gate, W_up, W_down):
        a = swish(x @ W_gate.T)
        b = x @ W_up.T
        return (a * b) @ W_down.T
- name: swiglu-down-not-transposed
  problem: swiglu
  mistakes: [last matrix not transposed]
  lines: [8]
  code: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        g = torch.matmul(x, W_gate.t())
        u = torch.matmul(x, W_up.t())
        g = F.silu(g)
        out = torch.matmul(g * u, W_down)
        return out
  fixed: |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        g = torch.matmul(x, W_gate.t())
        u = torch.matmul(x, W_up.t())
        g = F.silu(g)
        out = torch.matmul(g * u, W_down.t())
        return out
- name: dpo-loss-bracket-dropped
  problem: dpo-loss
  mistakes: [beta multiplies only the winner's ratio]
  lines: [7]
  code: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        win = chosen - ref_chosen
        lose = rejected - ref_rejected
        margin = beta * win - lose
        return -F.logsigmoid(margin).mean()
  fixed: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        win = chosen - ref_chosen
        lose = rejected - ref_rejected
        margin = beta * (win - lose)
        return -F.logsigmoid(margin).mean()
- name: dpo-loss-log-of-sigmoid
  problem: dpo-loss
  mistakes: [log of a sigmoid that underflows]
  lines: [7]
  code: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        r_w = beta * (chosen - ref_chosen)
        r_l = beta * (rejected - ref_rejected)
        losses = -torch.log(torch.sigmoid(r_w - r_l))
        return torch.mean(losses)
  fixed: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        r_w = beta * (chosen - ref_chosen)
        r_l = beta * (rejected - ref_rejected)
        losses = -F.logsigmoid(r_w - r_l)
        return torch.mean(losses)
- name: dpo-loss-zero-targets
  problem: dpo-loss
  mistakes: [target of 0 for the winner]
  lines: [8]
  code: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        policy = chosen - rejected
        reference = ref_chosen - ref_rejected
        logits = beta * (policy - reference)
        target = torch.zeros_like(logits)
        return F.binary_cross_entropy_with_logits(logits, target)
  fixed: |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        policy = chosen - rejected
        reference = ref_chosen - ref_rejected
        logits = beta * (policy - reference)
        target = torch.ones_like(logits)
        return F.binary_cross_entropy_with_logits(logits, target)
- name: info-nce-normalises-columns
  problem: info-nce
  mistakes: [vectors normalised along the batch]
  lines: [5]
  code: |
    import torch
    import torch.nn.functional as F

    def unit(v):
        return v / v.norm(dim=0, keepdim=True)

    def info_nce(a, b, temperature):
        sim = unit(a) @ unit(b).T / temperature
        target = torch.arange(len(a))
        loss_a = F.cross_entropy(sim, target)
        loss_b = F.cross_entropy(sim.T, target)
        return (loss_a + loss_b) / 2
  fixed: |
    import torch
    import torch.nn.functional as F

    def unit(v):
        return v / v.norm(dim=1, keepdim=True)

    def info_nce(a, b, temperature):
        sim = unit(a) @ unit(b).T / temperature
        target = torch.arange(len(a))
        loss_a = F.cross_entropy(sim, target)
        loss_b = F.cross_entropy(sim.T, target)
        return (loss_a + loss_b) / 2
- name: info-nce-no-temperature
  problem: info-nce
  mistakes: [omits division by the temperature]
  lines: [7, 8, 9]
  code: |
    import torch
    import torch.nn.functional as F

    def info_nce(a, b, temperature):
        a = F.normalize(a, dim=-1)
        b = F.normalize(b, dim=-1)
        S = a @ b.t()
        rows = torch.log_softmax(S, dim=1).diag()
        cols = torch.log_softmax(S, dim=0).diag()
        return -0.5 * (rows.mean() + cols.mean())
  fixed: |
    import torch
    import torch.nn.functional as F

    def info_nce(a, b, temperature):
        a = F.normalize(a, dim=-1)
        b = F.normalize(b, dim=-1)
        S = a @ b.t()
        S = S / temperature
        rows = torch.log_softmax(S, dim=1).diag()
        cols = torch.log_softmax(S, dim=0).diag()
        return -0.5 * (rows.mean() + cols.mean())
- name: rms-norm-square-of-mean
  problem: rms-norm
  mistakes: [mean taken before the square]
  lines: [4]
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        ms = np.mean(X, axis=-1, keepdims=True) ** 2
        rms = np.sqrt(ms + eps)
        return X / rms * gamma
  fixed: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        ms = np.mean(X ** 2, axis=-1, keepdims=True)
        rms = np.sqrt(ms + eps)
        return X / rms * gamma
- name: rms-norm-counts-rows
  problem: rms-norm
  mistakes: [d read from the first axis]
  lines: [4]
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        d = len(X)
        total = (X * X).sum(axis=-1, keepdims=True)
        r = (total / d + eps) ** 0.5
        y = gamma * X / r
        return y
  fixed: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        d = X.shape[-1]
        total = (X * X).sum(axis=-1, keepdims=True)
        r = (total / d + eps) ** 0.5
        y = gamma * X / r
        return y
- name: rms-norm-total-not-reset
  problem: rms-norm
  mistakes: [running total carried from row to row]
  lines: [6, 7, 8, 9]
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        rows = X.reshape(-1, X.shape[-1])
        out = []
        total = 0.0
        for row in rows:
            for value in row:
                total += value ** 2
            r = np.sqrt(total / len(row) + eps)
            out.append(gamma * row / r)
        return np.array(out).reshape(X.shape)
  fixed: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        rows = X.reshape(-1, X.shape[-1])
        out = []
        total = 0.0
        for row in rows:
            total = 0.0
            for value in row:
                total += value ** 2
            r = np.sqrt(total / len(row) + eps)
            out.append(gamma * row / r)
        return np.array(out).reshape(X.shape)
- name: rms-norm-axis-one-and-eps-outside
  problem: rms-norm
  mistakes: [axis 1 for the last axis, eps outside the root]
  lines: [5, 6]
  code: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        squares = np.square(X)
        mean_square = squares.mean(axis=1, keepdims=True)
        denom = np.sqrt(mean_square) + eps
        normed = X / denom
        return normed * gamma
  fixed: |
    import numpy as np

    def rms_norm(X, gamma, eps):
        squares = np.square(X)
        mean_square = squares.mean(axis=-1, keepdims=True)
        denom = np.sqrt(mean_square + eps)
        normed = X / denom
        return normed * gamma
- name: warmup-cosine-schedule-progress-over-total
  problem: warmup-cosine-schedule
  mistakes: [decay measured against the whole run]
  lines: [8]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        if step > total:
            return floor
        p = (step - warmup) / total
        return floor + (peak - floor) * (1 + math.cos(math.pi * p)) / 2
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return peak * step / warmup
        if step > total:
            return floor
        p = (step - warmup) / (total - warmup)
        return floor + (peak - floor) * (1 + math.cos(math.pi * p)) / 2
- name: warmup-cosine-schedule-rises-after-the-end
  problem: warmup-cosine-schedule
  mistakes: [omits the floor beyond the last step]
  lines: [6, 7, 8]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            lr = step / warmup * peak
        else:
            progress = (step - warmup) / (total - warmup)
            wave = 0.5 * (1 + math.cos(math.pi * progress))
            lr = floor + wave * (peak - floor)
        return lr
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            lr = step / warmup * peak
        else:
            progress = (step - warmup) / (total - warmup)
            progress = min(progress, 1.0)
            wave = 0.5 * (1 + math.cos(math.pi * progress))
            lr = floor + wave * (peak - floor)
        return lr
- name: warmup-cosine-schedule-zero-warmup-divides
  problem: warmup-cosine-schedule
  mistakes: ['warm-up includes its last step, so 0 / 0']
  lines: [7, 8]
  code: |
    import math

    def lerp(a, b, t):
        return a + (b - a) * t

    def warmup_cosine(step, warmup, total, peak, floor):
        if step <= warmup:
            return lerp(0.0, peak, step / warmup)
        elif step <= total:
            frac = (step - warmup) / (total - warmup)
            return lerp(floor, peak, (1 + math.cos(frac * math.pi)) / 2)
        else:
            return floor
  fixed: |
    import math

    def lerp(a, b, t):
        return a + (b - a) * t

    def warmup_cosine(step, warmup, total, peak, floor):
        if step < warmup:
            return lerp(0.0, peak, step / warmup)
        elif step <= total:
            frac = (step - warmup) / (total - warmup)
            return lerp(floor, peak, (1 + math.cos(frac * math.pi)) / 2)
        else:
            return floor
- name: warmup-cosine-schedule-whole-peak-amplitude
  problem: warmup-cosine-schedule
  mistakes: ['amplitude is the peak, not the range']
  lines: [10, 11]
  code: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step >= total:
            return floor
        if step < warmup:
            slope = peak / warmup
            return slope * step
        angle = math.pi * (step - warmup) / (total - warmup)
        amplitude = peak / 2
        return floor + amplitude * (1 + math.cos(angle))
  fixed: |
    import math

    def warmup_cosine(step, warmup, total, peak, floor):
        if step >= total:
            return floor
        if step < warmup:
            slope = peak / warmup
            return slope * step
        angle = math.pi * (step - warmup) / (total - warmup)
        amplitude = (peak - floor) / 2
        return floor + amplitude * (1 + math.cos(angle))
- name: momentum-path-aliases
  problem: momentum
  mistakes: [every row of the path is one array]
  lines: [9, 10]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w = start.copy()
        v = np.zeros_like(w)
        path = [w.copy()]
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
        path = [w.copy()]
        for _ in range(steps):
            v = beta * v + gradient(w)
            w -= learning_rate * v
            path.append(w.copy())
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
            velocity = beta * velocity + g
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
            velocity = beta * velocity + g
            points[t + 1] = points[t] - learning_rate * velocity
        return points
- name: momentum-moves-before-velocity
  problem: momentum
  mistakes: [point moved by the old velocity]
  lines: [5]
  code: |
    import numpy as np

    def update(w, v, g, lr, beta):
        new_v = beta * v + g
        new_w = w - lr * v
        return new_w, new_v

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w, v = start, np.zeros(start.shape)
        history = [w]
        for i in range(steps):
            w, v = update(w, v, gradient(w), learning_rate, beta)
            history.append(w)
        return np.stack(history)
  fixed: |
    import numpy as np

    def update(w, v, g, lr, beta):
        new_v = beta * v + g
        new_w = w - lr * new_v
        return new_w, new_v

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        w, v = start, np.zeros(start.shape)
        history = [w]
        for i in range(steps):
            w, v = update(w, v, gradient(w), learning_rate, beta)
            history.append(w)
        return np.stack(history)
- name: momentum-averaged-and-short
  problem: momentum
  mistakes: [gradient scaled by 1 - beta, one step too few]
  lines: [6, 8]
  code: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        visited = [start]
        vel = np.zeros(len(start))
        for t in range(1, steps):
            grad = gradient(visited[-1])
            vel = beta * vel + (1 - beta) * grad
            visited.append(visited[-1] - learning_rate * vel)
        return np.vstack(visited)
  fixed: |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        visited = [start]
        vel = np.zeros(len(start))
        for t in range(steps):
            grad = gradient(visited[-1])
            vel = beta * vel + grad
            visited.append(visited[-1] - learning_rate * vel)
        return np.vstack(visited)
- name: gradient-clipping-sums-norms
  problem: gradient-clipping
  mistakes: [norms added without squaring]
  lines: [4, 5]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        norms = [np.linalg.norm(g) for g in gradients]
        norm = float(sum(norms))
        if norm <= max_norm:
            return list(gradients), norm
        return [g * max_norm / norm for g in gradients], norm
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        norms = [np.linalg.norm(g) for g in gradients]
        norm = float(np.linalg.norm(norms))
        if norm <= max_norm:
            return list(gradients), norm
        return [g * max_norm / norm for g in gradients], norm
- name: gradient-clipping-no-root
  problem: gradient-clipping
  mistakes: [omits the square root]
  lines: [6, 7, 9, 13]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        total = 0.0
        for g in gradients:
            total += np.sum(g ** 2)
        clipped = []
        for g in gradients:
            if total > max_norm:
                clipped.append(g * (max_norm / total))
            else:
                clipped.append(g)
        return clipped, float(total)
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        total = 0.0
        for g in gradients:
            total += np.sum(g ** 2)
        total = np.sqrt(total)
        clipped = []
        for g in gradients:
            if total > max_norm:
                clipped.append(g * (max_norm / total))
            else:
                clipped.append(g)
        return clipped, float(total)
- name: gradient-clipping-scales-in-place
  problem: gradient-clipping
  mistakes: [the caller's arrays are scaled]
  lines: [6, 9]
  code: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        flat = np.concatenate([g.ravel() for g in gradients])
        N = float(np.sqrt(flat @ flat))
        result = gradients.copy()
        if N > max_norm:
            for k in range(len(result)):
                result[k] *= max_norm / N
        return result, N
  fixed: |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        flat = np.concatenate([g.ravel() for g in gradients])
        N = float(np.sqrt(flat @ flat))
        result = [g.copy() for g in gradients]
        if N > max_norm:
            for k in range(len(result)):
                result[k] *= max_norm / N
        return result, N
- name: gradient-clipping-norm-after-clipping
  problem: gradient-clipping
  mistakes: [reports the norm after clipping]
  lines: [10]
  code: |
    import numpy as np

    def global_norm(arrays):
        return float(np.sqrt(sum((a * a).sum() for a in arrays)))

    def clip_by_global_norm(gradients, max_norm):
        norm = global_norm(gradients)
        scale = max_norm / max(norm, max_norm)
        clipped = [scale * g for g in gradients]
        return clipped, global_norm(clipped)
  fixed: |
    import numpy as np

    def global_norm(arrays):
        return float(np.sqrt(sum((a * a).sum() for a in arrays)))

    def clip_by_global_norm(gradients, max_norm):
        norm = global_norm(gradients)
        scale = max_norm / max(norm, max_norm)
        clipped = [scale * g for g in gradients]
        return clipped, norm
- name: max-pooling-best-starts-at-zero
  problem: max-pooling
  mistakes: [running maximum starts at 0]
  lines: [11]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        C, H, W = X.shape
        out_h = (H - size) // stride + 1
        out_w = (W - size) // stride + 1
        Y = np.zeros((C, out_h, out_w))
        for c in range(C):
            for i in range(out_h):
                for j in range(out_w):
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
        out_h = (H - size) // stride + 1
        out_w = (W - size) // stride + 1
        Y = np.zeros((C, out_h, out_w))
        for c in range(C):
            for i in range(out_h):
                for j in range(out_w):
                    best = -np.inf
                    for u in range(size):
                        for v in range(size):
                            best = max(best, X[c, i * stride + u, j * stride + v])
                    Y[c, i, j] = best
        return Y
- name: max-pooling-across-channels
  problem: max-pooling
  mistakes: [one maximum for all channels]
  lines: [12]
  code: |
    import numpy as np

    def max_pool2d(X, size, stride):
        channels, height, width = X.shape
        rows = (height - size) // stride + 1
        cols = (width - size) // stride + 1
        pooled = np.empty((channels, rows, cols))
        for r in range(rows):
            for c in range(cols):
                top, left = r * stride, c * stride
                window = X[:, top:top + size, left:left + size]
                pooled[:, r, c] = window.max()
        return pooled
  fixed: |
    import numpy as np

    def max_pool2d(X, size, stride):
        channels, height, width = X.shape
        rows = (height - size) // stride + 1
        cols = (width - size) // stride + 1
        pooled = np.empty((channels, rows, cols))
        for r in range(rows):
            for c in range(cols):
                top, left = r * stride, c * stride
                window = X[:, top:top + size, left:left + size]
                pooled[:, r, c] = window.max(axis=(1, 2))
        return pooled
- name: max-pooling-last-window-lost
  problem: max-pooling
  mistakes: [range stops before the last window]
  lines: [4]
  code: |
    import numpy as np

    def starts(length, size, stride):
        return range(0, length - size, stride)

    def max_pool2d(X, size, stride):
        result = []
        for image in X:
            plane = []
            for i in starts(image.shape[0], size, stride):
                plane.append([image[i:i + size, j:j + size].max() for j in starts(image.shape[1], size, stride)])
            result.append(plane)
        return np.array(result)
  fixed: |
    import numpy as np

    def starts(length, size, stride):
        return range(0, length - size + 1, stride)

    def max_pool2d(X, size, stride):
        result = []
        for image in X:
            plane = []
            for i in starts(image.shape[0], size, stride):
                plane.append([image[i:i + size, j:j + size].max() for j in starts(image.shape[1], size, stride)])
            result.append(plane)
        return np.array(result)
- name: max-pooling-steps-by-size
  problem: max-pooling
  mistakes: [windows step by their size]
  lines: [6]
  code: |
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    def max_pool2d(X, size, stride):
        windows = sliding_window_view(X, (size, size), axis=(1, 2))
        windows = windows[:, ::size, ::size]
        return windows.max(axis=(-2, -1))
  fixed: |
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    def max_pool2d(X, size, stride):
        windows = sliding_window_view(X, (size, size), axis=(1, 2))
        windows = windows[:, ::stride, ::stride]
        return windows.max(axis=(-2, -1))
- name: layer-norm-std-for-variance
  problem: layer-norm
  mistakes: [root taken of the standard deviation]
  lines: [5, 6]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mu = X.mean(axis=-1, keepdims=True)
        var = X.std(axis=-1, keepdims=True)
        X_hat = (X - mu) / np.sqrt(var + eps)
        return gamma * X_hat + beta
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mu = X.mean(axis=-1, keepdims=True)
        var = X.var(axis=-1, keepdims=True)
        X_hat = (X - mu) / np.sqrt(var + eps)
        return gamma * X_hat + beta
- name: layer-norm-sample-variance
  problem: layer-norm
  mistakes: [variance divides by d - 1]
  lines: [6]
  code: |
    import numpy as np

    def normalise(x, eps):
        d = len(x)
        mean = sum(x) / d
        variance = sum((xi - mean) ** 2 for xi in x) / (d - 1)
        return (x - mean) / np.sqrt(variance + eps)

    def layer_norm(X, gamma, beta, eps):
        Z = np.apply_along_axis(normalise, -1, X, eps)
        return Z * gamma + beta
  fixed: |
    import numpy as np

    def normalise(x, eps):
        d = len(x)
        mean = sum(x) / d
        variance = sum((xi - mean) ** 2 for xi in x) / d
        return (x - mean) / np.sqrt(variance + eps)

    def layer_norm(X, gamma, beta, eps):
        Z = np.apply_along_axis(normalise, -1, X, eps)
        return Z * gamma + beta
- name: layer-norm-mean-loses-axis
  problem: layer-norm
  mistakes: [mean without keepdims]
  lines: [4, 5]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mean = np.mean(X, axis=-1)
        centred = X - mean
        v = np.mean(centred ** 2, axis=-1, keepdims=True)
        out = centred / np.sqrt(v + eps)
        return out * gamma + beta
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        mean = np.mean(X, axis=-1, keepdims=True)
        centred = X - mean
        v = np.mean(centred ** 2, axis=-1, keepdims=True)
        out = centred / np.sqrt(v + eps)
        return out * gamma + beta
- name: layer-norm-no-shift
  problem: layer-norm
  mistakes: [omits adding beta]
  lines: [7, 8]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        y = X - X.mean(-1, keepdims=True)
        inv_std = 1 / np.sqrt(X.var(-1, keepdims=True) + eps)
        y = y * inv_std
        y = y * gamma
        return y
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        y = X - X.mean(-1, keepdims=True)
        inv_std = 1 / np.sqrt(X.var(-1, keepdims=True) + eps)
        y = y * inv_std
        y = y * gamma
        y = y + beta
        return y
- name: dense-backward-bias-averaged
  problem: dense-backward
  mistakes: [bias gradient averaged]
  lines: [6]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        dX = np.dot(G, W.T)
        dW = np.dot(X.T, G)
        db = np.mean(G, axis=0)
        return dX, dW, db
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        dX = np.dot(G, W.T)
        dW = np.dot(X.T, G)
        db = np.sum(G, axis=0)
        return dX, dW, db
- name: dense-backward-overwrites-weights-gradient
  problem: dense-backward
  mistakes: [assignment where a sum is needed]
  lines: [11]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        n, d = X.shape
        m = W.shape[1]
        dX = np.zeros((n, d))
        dW = np.zeros((d, m))
        db = np.zeros(m)
        for i in range(n):
            dX[i] = W @ G[i]
            dW = np.outer(X[i], G[i])
            db += G[i]
        return dX, dW, db
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        n, d = X.shape
        m = W.shape[1]
        dX = np.zeros((n, d))
        dW = np.zeros((d, m))
        db = np.zeros(m)
        for i in range(n):
            dX[i] = W @ G[i]
            dW += np.outer(X[i], G[i])
            db += G[i]
        return dX, dW, db
- name: dense-backward-returned-out-of-order
  problem: dense-backward
  mistakes: [gradients returned in the wrong order]
  lines: [7]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_w = np.einsum("ij,ik->jk", X, G)
        grad_b = np.einsum("ik->k", G)
        grad_x = np.einsum("ik,jk->ij", G, W)
        return grad_w, grad_x, grad_b
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        grad_w = np.einsum("ij,ik->jk", X, G)
        grad_b = np.einsum("ik->k", G)
        grad_x = np.einsum("ik,jk->ij", G, W)
        return grad_x, grad_w, grad_b
- name: dense-backward-transposed-and-wrong-axis
  problem: dense-backward
  mistakes: [weight gradient transposed, bias summed over units]
  lines: [7, 8]
  code: |
    import numpy as np

    def dense_backward(X, W, G):
        # the input
        d_input = G @ W.T
        # the parameters
        d_weights = G.T @ X
        d_bias = G.sum(axis=1)
        return (d_input, d_weights, d_bias)
  fixed: |
    import numpy as np

    def dense_backward(X, W, G):
        # the input
        d_input = G @ W.T
        # the parameters
        d_weights = X.T @ G
        d_bias = G.sum(axis=0)
        return (d_input, d_weights, d_bias)
- name: positional-encoding-column-for-pair
  problem: positional-encoding
  mistakes: [column index used as the pair index]
  lines: [7]
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for col in range(d):
                angle = t / base ** (2 * col / d)
                if col % 2 == 0:
                    P[t, col] = np.sin(angle)
                else:
                    P[t, col] = np.cos(angle)
        return P
  fixed: |
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for col in range(d):
                angle = t / base ** (2 * (col // 2) / d)
                if col % 2 == 0:
                    P[t, col] = np.sin(angle)
                else:
                    P[t, col] = np.cos(angle)
        return P
- name: positional-encoding-odd-width
  problem: positional-encoding
  mistakes: [one cosine too many for an odd width]
  lines: [8]
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        position = np.arange(length)[:, None]
        div_term = np.exp(np.arange(0, d, 2) * -np.log(base) / d)
        pe = np.zeros((length, d))
        pe[:, 0::2] = np.sin(position * div_term)
        pe[:, 1::2] = np.cos(position * div_term)
        return pe
  fixed: |
    import numpy as np

    def positional_encoding(length, d, base):
        position = np.arange(length)[:, None]
        div_term = np.exp(np.arange(0, d, 2) * -np.log(base) / d)
        pe = np.zeros((length, d))
        pe[:, 0::2] = np.sin(position * div_term)
        pe[:, 1::2] = np.cos(position * div_term[:d // 2])
        return pe
- name: positional-encoding-fixed-base
  problem: positional-encoding
  mistakes: [base written as 10000]
  lines: [5]
  code: |
    import numpy as np

    def frequency(j, d, base):
        pair = j // 2
        return 1.0 / 10000 ** (2 * pair / d)

    def positional_encoding(length, d, base):
        omega = np.array([frequency(j, d, base) for j in range(d)])
        angles = np.outer(np.arange(length), omega)
        is_even = np.arange(d) % 2 == 0
        return np.where(is_even, np.sin(angles), np.cos(angles))
  fixed: |
    import numpy as np

    def frequency(j, d, base):
        pair = j // 2
        return 1.0 / base ** (2 * pair / d)

    def positional_encoding(length, d, base):
        omega = np.array([frequency(j, d, base) for j in range(d)])
        angles = np.outer(np.arange(length), omega)
        is_even = np.arange(d) % 2 == 0
        return np.where(is_even, np.sin(angles), np.cos(angles))
- name: positional-encoding-counts-from-one
  problem: positional-encoding
  mistakes: [positions start at 1]
  lines: [5]
  code: |
    import numpy as np

    def positional_encoding(length, d, base):
        table = []
        for pos in range(1, length + 1):
            row = []
            for k in range(0, d, 2):
                w = base ** (-k / d)
                row += [np.sin(w * pos), np.cos(w * pos)]
            table.append(row[:d])
        return np.array(table)
  fixed: |
    import numpy as np

    def positional_encoding(length, d, base):
        table = []
        for pos in range(length):
            row = []
            for k in range(0, d, 2):
                w = base ** (-k / d)
                row += [np.sin(w * pos), np.cos(w * pos)]
            table.append(row[:d])
        return np.array(table)
- name: conv2d-no-bias
  problem: conv2d
  mistakes: [omits adding the bias]
  lines: [13, 14]
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        P = np.pad(X, ((0, 0), (padding, padding), (padding, padding)))
        n_filters, _, h, w = K.shape
        H_out = (P.shape[1] - h) // stride + 1
        W_out = (P.shape[2] - w) // stride + 1
        Y = np.zeros((n_filters, H_out, W_out))
        for f in range(n_filters):
            for i in range(H_out):
                for j in range(W_out):
                    patch = P[:, i * stride:i * stride + h, j * stride:j * stride + w]
                    Y[f, i, j] = np.sum(patch * K[f])
        return Y
  fixed: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        P = np.pad(X, ((0, 0), (padding, padding), (padding, padding)))
        n_filters, _, h, w = K.shape
        H_out = (P.shape[1] - h) // stride + 1
        W_out = (P.shape[2] - w) // stride + 1
        Y = np.zeros((n_filters, H_out, W_out))
        for f in range(n_filters):
            for i in range(H_out):
                for j in range(W_out):
                    patch = P[:, i * stride:i * stride + h, j * stride:j * stride + w]
                    Y[f, i, j] = np.sum(patch * K[f])
            Y[f] += b[f]
        return Y
- name: conv2d-padding-counted-once
  problem: conv2d
  mistakes: [output size counts one side's padding]
  lines: [4]
  code: |
    import numpy as np

    def out_size(n, k, stride, padding):
        return (n + padding - k) // stride + 1

    def conv2d(X, K, b, stride, padding):
        C, H, W = X.shape
        kh, kw = K.shape[2:]
        padded = np.zeros((C, H + 2 * padding, W + 2 * padding))
        padded[:, padding:padding + H, padding:padding + W] = X
        out = np.zeros((len(K), out_size(H, kh, stride, padding), out_size(W, kw, stride, padding)))
        for i in range(out.shape[1]):
            for j in range(out.shape[2]):
                y, x = i * stride, j * stride
                out[:, i, j] = (K * padded[:, y:y + kh, x:x + kw]).sum(axis=(1, 2, 3)) + b
        return out
  fixed: |
    import numpy as np

    def out_size(n, k, stride, padding):
        return (n + 2 * padding - k) // stride + 1

    def conv2d(X, K, b, stride, padding):
        C, H, W = X.shape
        kh, kw = K.shape[2:]
        padded = np.zeros((C, H + 2 * padding, W + 2 * padding))
        padded[:, padding:padding + H, padding:padding + W] = X
        out = np.zeros((len(K), out_size(H, kh, stride, padding), out_size(W, kw, stride, padding)))
        for i in range(out.shape[1]):
            for j in range(out.shape[2]):
                y, x = i * stride, j * stride
                out[:, i, j] = (K * padded[:, y:y + kh, x:x + kw]).sum(axis=(1, 2, 3)) + b
        return out
- name: conv2d-pads-channels
  problem: conv2d
  mistakes: [every axis padded]
  lines: [4]
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        Xp = np.pad(X, padding)
        nf, nc, fh, fw = K.shape
        tops = range(0, Xp.shape[1] - fh + 1, stride)
        lefts = range(0, Xp.shape[2] - fw + 1, stride)
        columns = np.array([Xp[:, t:t + fh, l:l + fw].ravel() for t in tops for l in lefts])
        result = K.reshape(nf, -1) @ columns.T + b[:, None]
        return result.reshape(nf, len(tops), len(lefts))
  fixed: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        Xp = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
        nf, nc, fh, fw = K.shape
        tops = range(0, Xp.shape[1] - fh + 1, stride)
        lefts = range(0, Xp.shape[2] - fw + 1, stride)
        columns = np.array([Xp[:, t:t + fh, l:l + fw].ravel() for t in tops for l in lefts])
        result = K.reshape(nf, -1) @ columns.T + b[:, None]
        return result.reshape(nf, len(tops), len(lefts))
- name: conv2d-stride-only-down
  problem: conv2d
  mistakes: [stride forgotten across]
  lines: [12]
  code: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        p, s = padding, stride
        img = np.pad(X, ((0, 0), (p, p), (p, p)), mode="constant")
        filters, channels, h, w = K.shape
        rows = (img.shape[1] - h) // s + 1
        cols = (img.shape[2] - w) // s + 1
        output = np.zeros((filters, rows, cols))
        for f, i, j in np.ndindex(filters, rows, cols):
            r0 = s * i
            c0 = j
            acc = b[f]
            for c in range(channels):
                acc += np.sum(img[c, r0:r0 + h, c0:c0 + w] * K[f, c])
            output[f, i, j] = acc
        return output
  fixed: |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        p, s = padding, stride
        img = np.pad(X, ((0, 0), (p, p), (p, p)), mode="constant")
        filters, channels, h, w = K.shape
        rows = (img.shape[1] - h) // s + 1
        cols = (img.shape[2] - w) // s + 1
        output = np.zeros((filters, rows, cols))
        for f, i, j in np.ndindex(filters, rows, cols):
            r0 = s * i
            c0 = s * j
            acc = b[f]
            for c in range(channels):
                acc += np.sum(img[c, r0:r0 + h, c0:c0 + w] * K[f, c])
            output[f, i, j] = acc
        return output
- name: huber-loss-signed-test
  problem: huber-loss
  mistakes: [signed residual compared with delta]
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
- name: huber-loss-returns-inside-loop
  problem: huber-loss
  mistakes: [return indented into the loop]
  lines: [11]
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        total = 0
        for actual, predicted in zip(y_true, y_pred):
            err = abs(actual - predicted)
            if err <= delta:
                total += err * err / 2
            else:
                total += delta * (err - delta / 2)
            return total / len(y_true)
  fixed: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        total = 0
        for actual, predicted in zip(y_true, y_pred):
            err = abs(actual - predicted)
            if err <= delta:
                total += err * err / 2
            else:
                total += delta * (err - delta / 2)
        return total / len(y_true)
- name: huber-loss-half-without-delta
  problem: huber-loss
  mistakes: [offset of the line lacks a delta]
  lines: [5]
  code: |
    import numpy as np

    def one_loss(r, delta):
        if abs(r) > delta:
            return delta * abs(r) - 0.5 * delta
        return 0.5 * r ** 2

    def huber_loss(y_true, y_pred, delta):
        losses = [one_loss(t - p, delta) for t, p in zip(y_true, y_pred)]
        return sum(losses) / len(losses)
  fixed: |
    import numpy as np

    def one_loss(r, delta):
        if abs(r) > delta:
            return delta * abs(r) - 0.5 * delta ** 2
        return 0.5 * r ** 2

    def huber_loss(y_true, y_pred, delta):
        losses = [one_loss(t - p, delta) for t, p in zip(y_true, y_pred)]
        return sum(losses) / len(losses)
- name: huber-loss-no-half-and-summed
  problem: huber-loss
  mistakes: [parabola not halved, sum for mean]
  lines: [7, 8]
  code: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        error = np.abs(y_pred - y_true)
        inner = np.minimum(error, delta)
        outer = error - inner
        loss = inner ** 2 + delta * outer
        return float(np.sum(loss))
  fixed: |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        error = np.abs(y_pred - y_true)
        inner = np.minimum(error, delta)
        outer = error - inner
        loss = 0.5 * inner ** 2 + delta * outer
        return float(np.mean(loss))
- name: kl-divergence-in-bits
  problem: kl-divergence
  mistakes: [logarithm to base 2]
  lines: [10]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        total = 0.0
        for pk, qk in zip(p, q):
            if pk == 0:
                continue
            if qk == 0:
                return np.inf
            total += pk * np.log2(pk / qk)
        return total
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        total = 0.0
        for pk, qk in zip(p, q):
            if pk == 0:
                continue
            if qk == 0:
                return np.inf
            total += pk * np.log(pk / qk)
        return total
- name: kl-divergence-any-zero-is-infinite
  problem: kl-divergence
  mistakes: [infinite even where p is 0 too]
  lines: [5]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        support = p > 0
        if np.any(q == 0):
            return np.inf
        ratio = p[support] / q[support]
        return float(np.sum(p[support] * np.log(ratio)))
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        support = p > 0
        if np.any(q[support] == 0):
            return np.inf
        ratio = p[support] / q[support]
        return float(np.sum(p[support] * np.log(ratio)))
- name: kl-divergence-zeros-not-masked
  problem: kl-divergence
  mistakes: [omits leaving out the terms where p is 0]
  lines: [6, 7, 8]
  code: |
    import numpy as np

    def kl_divergence(p, q):
        if ((q == 0) & (p > 0)).any():
            return float("inf")
        log_ratio = np.log(p) - np.log(q)
        terms = p * log_ratio
        return float(terms.sum())
  fixed: |
    import numpy as np

    def kl_divergence(p, q):
        if ((q == 0) & (p > 0)).any():
            return float("inf")
        p, q = p[p > 0], q[p > 0]
        log_ratio = np.log(p) - np.log(q)
        terms = p * log_ratio
        return float(terms.sum())
- name: kl-divergence-difference-reversed
  problem: kl-divergence
  mistakes: [entropy less cross-entropy]
  lines: [11]
  code: |
    import numpy as np

    def cross_entropy(a, b):
        keep = a != 0
        with np.errstate(divide="ignore"):
            return -np.dot(a[keep], np.log(b[keep]))

    def kl_divergence(p, q):
        h_p = cross_entropy(p, p)
        h_pq = cross_entropy(p, q)
        return float(h_p - h_pq)
  fixed: |
    import numpy as np

    def cross_entropy(a, b):
        keep = a != 0
        with np.errstate(divide="ignore"):
            return -np.dot(a[keep], np.log(b[keep]))

    def kl_divergence(p, q):
        h_p = cross_entropy(p, p)
        h_pq = cross_entropy(p, q)
        return float(h_pq - h_p)
- name: precision-recall-f1-errors-swapped
  problem: precision-recall-f1
  mistakes: [false positives and false negatives swapped]
  lines: [8, 9, 10, 11]
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for truth, guess in zip(y_true, y_pred):
            if truth == 1 and guess == 1:
                tp += 1
            elif truth == 1 and guess == 0:
                fp += 1
            elif truth == 0 and guess == 1:
                fn += 1
        precision = tp / (tp + fp) if tp + fp else 0.0
        recall = tp / (tp + fn) if tp + fn else 0.0
        f1 = 2 * precision * recall / (precision + recall) if tp else 0.0
        return precision, recall, f1
  fixed: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        tp = fp = fn = 0
        for truth, guess in zip(y_true, y_pred):
            if truth == 1 and guess == 1:
                tp += 1
            elif truth == 1 and guess == 0:
                fn += 1
            elif truth == 0 and guess == 1:
                fp += 1
        precision = tp / (tp + fp) if tp + fp else 0.0
        recall = tp / (tp + fn) if tp + fn else 0.0
        f1 = 2 * precision * recall / (precision + recall) if tp else 0.0
        return precision, recall, f1
- name: precision-recall-f1-counts-all-matches
  problem: precision-recall-f1
  mistakes: [true negatives counted as true positives]
  lines: [7]
  code: |
    import numpy as np

    def safe_div(a, b):
        return a / b if b != 0 else 0.0

    def precision_recall_f1(y_true, y_pred):
        TP = np.sum(y_true == y_pred)
        FP = np.sum((y_true == 0) & (y_pred == 1))
        FN = np.sum((y_true == 1) & (y_pred == 0))
        P = safe_div(TP, TP + FP)
        R = safe_div(TP, TP + FN)
        return P, R, safe_div(2 * P * R, P + R)
  fixed: |
    import numpy as np

    def safe_div(a, b):
        return a / b if b != 0 else 0.0

    def precision_recall_f1(y_true, y_pred):
        TP = np.sum((y_true == 1) & (y_pred == 1))
        FP = np.sum((y_true == 0) & (y_pred == 1))
        FN = np.sum((y_true == 1) & (y_pred == 0))
        P = safe_div(TP, TP + FP)
        R = safe_div(TP, TP + FN)
        return P, R, safe_div(2 * P * R, P + R)
- name: precision-recall-f1-f1-unguarded
  problem: precision-recall-f1
  mistakes: [omits the guard for F1's denominator]
  lines: [9]
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        hits = int((y_true * y_pred).sum())
        flagged = int(y_pred.sum())
        positives = int(y_true.sum())
        prec = hits / flagged if flagged > 0 else 0.0
        rec = hits / positives if positives > 0 else 0.0
        f1 = 2 * prec * rec / (prec + rec)
        return prec, rec, f1
  fixed: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        hits = int((y_true * y_pred).sum())
        flagged = int(y_pred.sum())
        positives = int(y_true.sum())
        prec = hits / flagged if flagged > 0 else 0.0
        rec = hits / positives if positives > 0 else 0.0
        if prec + rec == 0:
            return 0.0, 0.0, 0.0
        f1 = 2 * prec * rec / (prec + rec)
        return prec, rec, f1
- name: precision-recall-f1-denominator-unbracketed
  problem: precision-recall-f1
  mistakes: [denominator without brackets]
  lines: [12]
  code: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        pairs = list(zip(y_true.tolist(), y_pred.tolist()))
        tp = pairs.count((1, 1))
        fp = pairs.count((0, 1))
        fn = pairs.count((1, 0))
        if tp == 0:
            return 0.0, 0.0, 0.0
        p = tp / (tp + fp)
        r = tp / (tp + fn)
        f = 2 * p * r / p + r
        return p, r, f
  fixed: |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        pairs = list(zip(y_true.tolist(), y_pred.tolist()))
        tp = pairs.count((1, 1))
        fp = pairs.count((0, 1))
        fn = pairs.count((1, 0))
        if tp == 0:
            return 0.0, 0.0, 0.0
        p = tp / (tp + fp)
        r = tp / (tp + fn)
        f = 2 * p * r / (p + r)
        return p, r, f
- name: confusion-matrix-fancy-increment
  problem: confusion-matrix
  mistakes: [repeated pairs counted once]
  lines: [5]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        C = np.zeros((num_classes, num_classes), dtype=int)
        C[y_true, y_pred] += 1
        return C
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        C = np.zeros((num_classes, num_classes), dtype=int)
        np.add.at(C, (y_true, y_pred), 1)
        return C
- name: confusion-matrix-shared-rows
  problem: confusion-matrix
  mistakes: [every row is the same list]
  lines: [4]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        table = [[0] * num_classes] * num_classes
        for i in range(len(y_true)):
            row = y_true[i]
            col = y_pred[i]
            table[row][col] += 1
        return np.array(table)
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        table = [[0] * num_classes for _ in range(num_classes)]
        for i in range(len(y_true)):
            row = y_true[i]
            col = y_pred[i]
            table[row][col] += 1
        return np.array(table)
- name: confusion-matrix-short-bincount
  problem: confusion-matrix
  mistakes: [bincount without a minimum length]
  lines: [5]
  code: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        codes = y_true * num_classes + y_pred
        counts = np.bincount(codes)
        return counts.reshape(num_classes, num_classes)
  fixed: |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        codes = y_true * num_classes + y_pred
        counts = np.bincount(codes, minlength=num_classes ** 2)
        return counts.reshape(num_classes, num_classes)
- name: confusion-matrix-rows-are-predictions
  problem: confusion-matrix
  mistakes: [rows and columns swapped]
  lines: [9]
  code: |
    import numpy as np

    def one_hot(labels, c):
        return np.eye(c, dtype=int)[labels]

    def confusion_matrix(y_true, y_pred, num_classes):
        actual = one_hot(y_true, num_classes)
        predicted = one_hot(y_pred, num_classes)
        matrix = predicted.T @ actual
        return matrix
  fixed: |
    import numpy as np

    def one_hot(labels, c):
        return np.eye(c, dtype=int)[labels]

    def confusion_matrix(y_true, y_pred, num_classes):
        actual = one_hot(y_true, num_classes)
        predicted = one_hot(y_pred, num_classes)
        matrix = actual.T @ predicted
        return matrix
- name: roc-auc-ties-win
  problem: roc-auc
  mistakes: [a tie counts as a win]
  lines: [11]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        pos = [s for s, y in zip(scores, y_true) if y == 1]
        neg = [s for s, y in zip(scores, y_true) if y == 0]
        if not pos or not neg:
            raise ValueError("need both classes")
        wins = 0
        for a in pos:
            for b in neg:
                if a >= b:
                    wins += 1
                elif a == b:
                    wins += 0.5
        return wins / (len(pos) * len(neg))
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        pos = [s for s, y in zip(scores, y_true) if y == 1]
        neg = [s for s, y in zip(scores, y_true) if y == 0]
        if not pos or not neg:
            raise ValueError("need both classes")
        wins = 0
        for a in pos:
            for b in neg:
                if a > b:
                    wins += 1
                elif a == b:
                    wins += 0.5
        return wins / (len(pos) * len(neg))
- name: roc-auc-one-class-unchecked
  problem: roc-auc
  mistakes: [omits the error for a single class]
  lines: [5, 6, 8]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        positives = scores[y_true == 1]
        negatives = scores[y_true == 0]
        diff = positives[:, None] - negatives[None, :]
        credit = (diff > 0) + 0.5 * (diff == 0)
        return float(credit.mean())
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        positives = scores[y_true == 1]
        negatives = scores[y_true == 0]
        if positives.size == 0 or negatives.size == 0:
            raise ValueError("only one class")
        diff = positives[:, None] - negatives[None, :]
        credit = (diff > 0) + 0.5 * (diff == 0)
        return float(credit.mean())
- name: roc-auc-rank-offset
  problem: roc-auc
  mistakes: [wrong triangular number in the rank formula]
  lines: [6, 14]
  code: |
    import numpy as np

    def average_ranks(values):
        below = (values[:, None] > values).sum(axis=1)
        equal = (values[:, None] == values).sum(axis=1)
        return below + (equal + 1) / 2

    def roc_auc(y_true, scores):
        n1 = int(y_true.sum())
        n0 = len(y_true) - n1
        if n1 == 0 or n0 == 0:
            raise ValueError("AUC is undefined")
        rank_sum = average_ranks(scores)[y_true == 1].sum()
        u = rank_sum - n1 * (n1 - 1) / 2
        return float(u / (n1 * n0))
  fixed: |
    import numpy as np

    def average_ranks(values):
        below = (values[:, None] > values).sum(axis=1)
        equal = (values[:, None] == values).sum(axis=1)
        return below + (equal + 1) / 2

    def roc_auc(y_true, scores):
        n1 = int(y_true.sum())
        n0 = len(y_true) - n1
        if n1 == 0 or n0 == 0:
            raise ValueError("AUC is undefined")
        rank_sum = average_ranks(scores)[y_true == 1].sum()
        u = rank_sum - n1 * (n1 + 1) / 2
        return float(u / (n1 * n0))
- name: roc-auc-thresholds-ascend
  problem: roc-auc
  mistakes: [thresholds taken from the bottom up]
  lines: [7]
  code: |
    import numpy as np

    def roc_auc(y_true, scores):
        if len(set(y_true)) < 2:
            raise ValueError("one class")
        tpr, fpr = [0.0], [0.0]
        for threshold in sorted(set(scores)):
            flagged = scores >= threshold
            tpr.append(flagged[y_true == 1].mean())
            fpr.append(flagged[y_true == 0].mean())
        area = 0.0
        for i in range(1, len(tpr)):
            area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
        return area
  fixed: |
    import numpy as np

    def roc_auc(y_true, scores):
        if len(set(y_true)) < 2:
            raise ValueError("one class")
        tpr, fpr = [0.0], [0.0]
        for threshold in sorted(set(scores), reverse=True):
            flagged = scores >= threshold
            tpr.append(flagged[y_true == 1].mean())
            fpr.append(flagged[y_true == 0].mean())
        area = 0.0
        for i in range(1, len(tpr)):
            area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
        return area
- name: standardisation-test-fitted-alone
  problem: standardisation
  mistakes: [test set scaled by its own statistics]
  lines: [10, 11]
  code: |
    import numpy as np

    def fit(X):
        sd = X.std(axis=0)
        return X.mean(axis=0), np.where(sd == 0, 1, sd)

    def standardise(X_train, X_test):
        mu, sd = fit(X_train)
        Z_train = (X_train - mu) / sd
        mu, sd = fit(X_test)
        Z_test = (X_test - mu) / sd
        return Z_train, Z_test
  fixed: |
    import numpy as np

    def fit(X):
        sd = X.std(axis=0)
        return X.mean(axis=0), np.where(sd == 0, 1, sd)

    def standardise(X_train, X_test):
        mu, sd = fit(X_train)
        Z_train = (X_train - mu) / sd
        mu, sd = fit(X_train)
        Z_test = (X_test - mu) / sd
        return Z_train, Z_test
- name: standardisation-constant-column
  problem: standardisation
  mistakes: [omits replacing a spread of 0]
  lines: [5, 6, 7]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        means = np.mean(X_train, axis=0)
        stds = np.std(X_train, axis=0)
        train_scaled = (X_train - means) / stds
        test_scaled = (X_test - means) / stds
        return train_scaled, test_scaled
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        means = np.mean(X_train, axis=0)
        stds = np.std(X_train, axis=0)
        stds[stds == 0] = 1
        train_scaled = (X_train - means) / stds
        test_scaled = (X_test - means) / stds
        return train_scaled, test_scaled
- name: standardisation-integer-output
  problem: standardisation
  mistakes: [results stored in integer arrays]
  lines: [4, 5]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        A = np.zeros_like(X_train)
        B = np.zeros_like(X_test)
        for j in range(X_train.shape[1]):
            column = X_train[:, j]
            m, s = column.mean(), column.std()
            if s == 0:
                s = 1
            A[:, j] = (column - m) / s
            B[:, j] = (X_test[:, j] - m) / s
        return A, B
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        A = np.zeros_like(X_train, dtype=float)
        B = np.zeros_like(X_test, dtype=float)
        for j in range(X_train.shape[1]):
            column = X_train[:, j]
            m, s = column.mean(), column.std()
            if s == 0:
                s = 1
            A[:, j] = (column - m) / s
            B[:, j] = (X_test[:, j] - m) / s
        return A, B
- name: standardisation-variance-and-test-uncentred
  problem: standardisation
  mistakes: [variance for the spread, test set not centred]
  lines: [6, 9]
  code: |
    import numpy as np

    def standardise(X_train, X_test):
        n = X_train.shape[0]
        mu = X_train.sum(axis=0) / n
        sigma = ((X_train - mu) ** 2).sum(axis=0) / n
        sigma[sigma == 0] = 1.0
        z_train = (X_train - mu) / sigma
        z_test = X_test / sigma
        return z_train, z_test
  fixed: |
    import numpy as np

    def standardise(X_train, X_test):
        n = X_train.shape[0]
        mu = X_train.sum(axis=0) / n
        sigma = np.sqrt(((X_train - mu) ** 2).sum(axis=0) / n)
        sigma[sigma == 0] = 1.0
        z_train = (X_train - mu) / sigma
        z_test = (X_test - mu) / sigma
        return z_train, z_test
- name: ridge-regression-penalised-intercept
  problem: ridge-regression
  mistakes: [omits sparing the intercept]
  lines: [6, 7]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        n, d = X.shape
        A = np.hstack([np.ones((n, 1)), X])
        penalty = lam * np.eye(d + 1)
        theta = np.linalg.solve(A.T @ A + penalty, A.T @ y)
        return theta
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        n, d = X.shape
        A = np.hstack([np.ones((n, 1)), X])
        penalty = lam * np.eye(d + 1)
        penalty[0, 0] = 0
        theta = np.linalg.solve(A.T @ A + penalty, A.T @ y)
        return theta
- name: ridge-regression-lambda-everywhere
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
        gram = Xc.T @ Xc + lam
        w = np.linalg.solve(gram, Xc.T @ yc)
        b = y_bar - x_bar @ w
        return np.concatenate([[b], w])
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        x_bar = X.mean(axis=0)
        y_bar = y.mean()
        Xc = X - x_bar
        yc = y - y_bar
        gram = Xc.T @ Xc + lam * np.eye(X.shape[1])
        w = np.linalg.solve(gram, Xc.T @ yc)
        b = y_bar - x_bar @ w
        return np.concatenate([[b], w])
- name: ridge-regression-means-after-centring
  problem: ridge-regression
  mistakes: [intercept from data already centred]
  lines: [5, 9]
  code: |
    import numpy as np

    def ridge_regression(X, y, lam):
        x_mean, y_mean = np.mean(X, axis=0), np.mean(y)
        X = X - x_mean
        y = y - y_mean
        I = np.identity(X.shape[1])
        weights = np.linalg.inv(X.T.dot(X) + lam * I).dot(X.T).dot(y)
        intercept = y_mean - X.mean(axis=0).dot(weights)
        return np.insert(weights, 0, intercept)
  fixed: |
    import numpy as np

    def ridge_regression(X, y, lam):
        x_mean, y_mean = np.mean(X, axis=0), np.mean(y)
        X = X - x_mean
        y = y - y_mean
        I = np.identity(X.shape[1])
        weights = np.linalg.inv(X.T.dot(X) + lam * I).dot(X.T).dot(y)
        intercept = y_mean - x_mean.dot(weights)
        return np.insert(weights, 0, intercept)
- name: ridge-regression-plus-and-intercept-last
  problem: ridge-regression
  mistakes: [sign in the intercept, intercept placed last]
  lines: [11, 12]
  code: |
    import numpy as np

    def centre(a):
        return a - a.mean(axis=0)

    def ridge_regression(X, y, lam):
        Z, t = centre(X), centre(y)
        lhs = Z.T @ Z + lam * np.eye(Z.shape[1])
        rhs = Z.T @ t
        coef = np.linalg.solve(lhs, rhs)
        bias = y.mean() + X.mean(axis=0) @ coef
        return np.append(coef, bias)
  fixed: |
    import numpy as np

    def centre(a):
        return a - a.mean(axis=0)

    def ridge_regression(X, y, lam):
        Z, t = centre(X), centre(y)
        lhs = Z.T @ Z + lam * np.eye(Z.shape[1])
        rhs = Z.T @ t
        coef = np.linalg.solve(lhs, rhs)
        bias = y.mean() - X.mean(axis=0) @ coef
        return np.append(bias, coef)
- name: k-nearest-neighbours-skips-nearest
  problem: k-nearest-neighbours
  mistakes: [nearest sample left out]
  lines: [8]
  code: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        predictions = []
        for q in queries:
            dists = np.linalg.norm(X - q, axis=1)
            order = np.argsort(dists, kind="stable")
            nearest = order[1:k + 1]
            predictions.append(np.bincount(y[nearest]).argmax())
        return np.array(predictions)
  fixed: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        predictions = []
        for q in queries:
            dists = np.linalg.norm(X - q, axis=1)
            order = np.argsort(dists, kind="stable")
            nearest = order[:k]
            predictions.append(np.bincount(y[nearest]).argmax())
        return np.array(predictions)
- name: k-nearest-neighbours-position-for-label
  problem: k-nearest-neighbours
  mistakes: [position among the labels returned]
  lines: [5]
  code: |
    import numpy as np

    def vote(labels):
        values, counts = np.unique(labels, return_counts=True)
        return np.argmax(counts)

    def knn_predict(X, y, queries, k):
        D = ((queries[:, None, :] - X[None, :, :]) ** 2).sum(axis=2)
        idx = np.argsort(D, axis=1, kind="stable")[:, :k]
        return np.array([vote(y[row]) for row in idx])
  fixed: |
    import numpy as np

    def vote(labels):
        values, counts = np.unique(labels, return_counts=True)
        return values[np.argmax(counts)]

    def knn_predict(X, y, queries, k):
        D = ((queries[:, None, :] - X[None, :, :]) ** 2).sum(axis=2)
        idx = np.argsort(D, axis=1, kind="stable")[:, :k]
        return np.array([vote(y[row]) for row in idx])
- name: k-nearest-neighbours-counter-breaks-ties
  problem: k-nearest-neighbours
  mistakes: [tied vote goes to the first label seen]
  lines: [8, 9]
  code: |
    import numpy as np
    from collections import Counter

    def knn_predict(X, y, queries, k):
        out = np.zeros(len(queries), dtype=int)
        for i, query in enumerate(queries):
            ranked = sorted(range(len(X)), key=lambda j: np.sum((X[j] - query) ** 2))
            votes = Counter(y[j] for j in ranked[:k])
            out[i] = votes.most_common(1)[0][0]
        return out
  fixed: |
    import numpy as np
    from collections import Counter

    def knn_predict(X, y, queries, k):
        out = np.zeros(len(queries), dtype=int)
        for i, query in enumerate(queries):
            ranked = sorted(range(len(X)), key=lambda j: np.sum((X[j] - query) ** 2))
            votes = Counter(y[j] for j in ranked[:k])
            out[i] = max(sorted(votes), key=votes.get)
        return out
- name: k-nearest-neighbours-sum-then-square
  problem: k-nearest-neighbours
  mistakes: [differences summed before squaring]
  lines: [4]
  code: |
    import numpy as np

    def distance(a, b):
        return np.sqrt(np.sum(a - b) ** 2)

    def knn_predict(X, y, queries, k):
        answers = []
        for q in queries:
            scored = [(distance(q, X[i]), i) for i in range(len(X))]
            scored.sort()
            labels = [y[i] for _, i in scored[:k]]
            answers.append(max(sorted(set(labels)), key=labels.count))
        return np.array(answers)
  fixed: |
    import numpy as np

    def distance(a, b):
        return np.sqrt(np.sum((a - b) ** 2))

    def knn_predict(X, y, queries, k):
        answers = []
        for q in queries:
            scored = [(distance(q, X[i]), i) for i in range(len(X))]
            scored.sort()
            labels = [y[i] for _, i in scored[:k]]
            answers.append(max(sorted(set(labels)), key=labels.count))
        return np.array(answers)
- name: k-nearest-neighbours-unsorted
  problem: k-nearest-neighbours
  mistakes: [omits sorting by distance]
  lines: [8, 9]
  code: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        result = []
        for point in queries:
            neighbours = []
            for sample, label in zip(X, y):
                neighbours.append((np.sum((sample - point) ** 2), label))
            closest = [label for dist, label in neighbours[:k]]
            result.append(np.argmax(np.bincount(closest)))
        return np.array(result)
  fixed: |
    import numpy as np

    def knn_predict(X, y, queries, k):
        result = []
        for point in queries:
            neighbours = []
            for sample, label in zip(X, y):
                neighbours.append((np.sum((sample - point) ** 2), label))
            neighbours.sort(key=lambda pair: pair[0])
            closest = [label for dist, label in neighbours[:k]]
            result.append(np.argmax(np.bincount(closest)))
        return np.array(result)
- name: pairwise-distances-cross-term-once
  problem: pairwise-distances
  mistakes: [cross term not doubled]
  lines: [6, 7]
  code: |
    import numpy as np

    def squared_distances(A, B):
        a2 = np.sum(A ** 2, axis=1)[:, None]
        b2 = np.sum(B ** 2, axis=1)[None, :]
        cross = A @ B.T
        return a2 + b2 - cross
  fixed: |
    import numpy as np

    def squared_distances(A, B):
        a2 = np.sum(A ** 2, axis=1)[:, None]
        b2 = np.sum(B ** 2, axis=1)[None, :]
        cross = A @ B.T
        return a2 + b2 - 2 * cross
- name: pairwise-distances-result-transposed
  problem: pairwise-distances
  mistakes: [new axes in the wrong places]
  lines: [4]
  code: |
    import numpy as np

    def squared_distances(A, B):
        diff = A[np.newaxis, :, :] - B[:, np.newaxis, :]
        sq = diff * diff
        return sq.sum(axis=-1)
  fixed: |
    import numpy as np

    def squared_distances(A, B):
        diff = A[:, np.newaxis, :] - B[np.newaxis, :, :]
        sq = diff * diff
        return sq.sum(axis=-1)
- name: pairwise-distances-not-squared
  problem: pairwise-distances
  mistakes: [distance not squared]
  lines: [7, 8]
  code: |
    import numpy as np

    def squared_distances(A, B):
        n, d = A.shape
        m = B.shape[0]
        gaps = A.reshape(n, 1, d) - B.reshape(1, m, d)
        D = np.linalg.norm(gaps, axis=2)
        return D
  fixed: |
    import numpy as np

    def squared_distances(A, B):
        n, d = A.shape
        m = B.shape[0]
        gaps = A.reshape(n, 1, d) - B.reshape(1, m, d)
        D = np.linalg.norm(gaps, axis=2) ** 2
        return D
- name: pairwise-distances-norms-as-a-row
  problem: pairwise-distances
  mistakes: [A's lengths laid along the columns]
  lines: [8]
  code: |
    import numpy as np

    def lengths(M):
        return (M * M).sum(axis=1)

    def squared_distances(A, B):
        D = -2 * A.dot(B.T)
        D += lengths(A)
        D += lengths(B)
        return D
  fixed: |
    import numpy as np

    def lengths(M):
        return (M * M).sum(axis=1)

    def squared_distances(A, B):
        D = -2 * A.dot(B.T)
        D += lengths(A)[:, None]
        D += lengths(B)
        return D
- name: fit-a-line-stale-then-fresh
  problem: fit-a-line
  mistakes: [bias slope taken after the weight has moved]
  lines: [7, 8]
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        w, b = 0.0, 0.0
        for _ in range(steps):
            dw = 2 * np.mean((w * x + b - y) * x)
            w = w - lr * dw
            db = 2 * np.mean(w * x + b - y)
            b = b - lr * db
        return w, b
  fixed: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        w, b = 0.0, 0.0
        for _ in range(steps):
            dw = 2 * np.mean((w * x + b - y) * x)
            db = 2 * np.mean(w * x + b - y)
            w = w - lr * dw
            b = b - lr * db
        return w, b
- name: fit-a-line-residual-reversed
  problem: fit-a-line
  mistakes: [residual's sign reversed]
  lines: [9, 10, 11, 12, 13]
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        n = len(x)
        w = 0.0
        b = 0.0
        for epoch in range(steps):
            y_hat = w * x + b
            error = y - y_hat
            grad_w = (2 / n) * np.dot(error, x)
            grad_b = (2 / n) * error.sum()
            w -= lr * grad_w
            b -= lr * grad_b
        return float(w), float(b)
  fixed: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        n = len(x)
        w = 0.0
        b = 0.0
        for epoch in range(steps):
            y_hat = w * x + b
            error = y_hat - y
            grad_w = (2 / n) * np.dot(error, x)
            grad_b = (2 / n) * error.sum()
            w -= lr * grad_w
            b -= lr * grad_b
        return float(w), float(b)
- name: fit-a-line-no-two-and-no-x
  problem: fit-a-line
  mistakes: [factor 2 dropped from one slope, x dropped from the other]
  lines: [5, 6]
  code: |
    import numpy as np

    def slopes(x, y, w, b):
        e = w * x + b - y
        slope_w = np.mean(2 * e)
        slope_b = np.mean(e)
        return slope_w, slope_b

    def fit_line(x, y, lr, steps):
        w = b = 0.0
        for i in range(steps):
            sw, sb = slopes(x, y, w, b)
            w, b = w - lr * sw, b - lr * sb
        return w, b
  fixed: |
    import numpy as np

    def slopes(x, y, w, b):
        e = w * x + b - y
        slope_w = np.mean(2 * e * x)
        slope_b = np.mean(2 * e)
        return slope_w, slope_b

    def fit_line(x, y, lr, steps):
        w = b = 0.0
        for i in range(steps):
            sw, sb = slopes(x, y, w, b)
            w, b = w - lr * sw, b - lr * sb
        return w, b
- name: fit-a-line-slopes-carried-over
  problem: fit-a-line
  mistakes: [slopes set to zero outside the loop]
  lines: [5, 6, 7, 9, 10]
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        weight, bias = 0.0, 0.0
        gw, gb = 0.0, 0.0
        for step in range(steps):
            for xi, yi in zip(x, y):
                miss = weight * xi + bias - yi
                gw += 2 * miss * xi / len(x)
                gb += 2 * miss / len(x)
            weight -= lr * gw
            bias -= lr * gb
        return weight, bias
  fixed: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        weight, bias = 0.0, 0.0
        for step in range(steps):
            gw, gb = 0.0, 0.0
            for xi, yi in zip(x, y):
                miss = weight * xi + bias - yi
                gw += 2 * miss * xi / len(x)
                gb += 2 * miss / len(x)
            weight -= lr * gw
            bias -= lr * gb
        return weight, bias
- name: fit-a-line-bias-without-rate
  problem: fit-a-line
  mistakes: [bias update lacks the learning rate]
  lines: [9]
  code: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        params = {"w": 0.0, "b": 0.0}
        done = 0
        while done < steps:
            residuals = params["w"] * x + params["b"] - y
            params["w"] -= lr * 2 * (residuals * x).mean()
            params["b"] -= 2 * residuals.mean()
            done += 1
        return params["w"], params["b"]
  fixed: |
    import numpy as np

    def fit_line(x, y, lr, steps):
        params = {"w": 0.0, "b": 0.0}
        done = 0
        while done < steps:
            residuals = params["w"] * x + params["b"] - y
            params["w"] -= lr * 2 * (residuals * x).mean()
            params["b"] -= lr * 2 * residuals.mean()
            done += 1
        return params["w"], params["b"]
- name: label-smoothing-spread-over-others
  problem: label-smoothing
  mistakes: [share divided by c - 1]
  lines: [7]
  code: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        m, c = logits.shape
        z = logits - logits.max(axis=1, keepdims=True)
        log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
        targets = np.full((m, c), alpha / (c - 1))
        targets[np.arange(m), labels] += 1 - alpha
        return float(-(targets * log_p).sum() / m)
  fixed: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        m, c = logits.shape
        z = logits - logits.max(axis=1, keepdims=True)
        log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
        targets = np.full((m, c), alpha / c)
        targets[np.arange(m), labels] += 1 - alpha
        return float(-(targets * log_p).sum() / m)
- name: label-smoothing-overflows
  problem: label-smoothing
  mistakes: [omits subtracting the largest logit]
  lines: [3, 4, 5]
  code: |
    import numpy as np

    def log_softmax(row):
        exps = np.exp(row)
        return row - np.log(exps.sum())

    def smoothed_cross_entropy(logits, labels, alpha):
        loss = 0.0
        for row, label in zip(logits, labels):
            lp = log_softmax(row)
            loss -= (1 - alpha) * lp[label] + alpha * lp.mean()
        return loss / len(labels)
  fixed: |
    import numpy as np

    def log_softmax(row):
        row = row - row.max()
        exps = np.exp(row)
        return row - np.log(exps.sum())

    def smoothed_cross_entropy(logits, labels, alpha):
        loss = 0.0
        for row, label in zip(logits, labels):
            lp = log_softmax(row)
            loss -= (1 - alpha) * lp[label] + alpha * lp.mean()
        return loss / len(labels)
- name: label-smoothing-classes-from-labels
  problem: label-smoothing
  mistakes: [number of classes read from the labels]
  lines: [4]
  code: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        num_classes = labels.max() + 1
        one_hot = np.eye(num_classes)[labels]
        soft = one_hot * (1 - alpha) + alpha / num_classes
        lse = np.logaddexp.reduce(logits, axis=1, keepdims=True)
        per_sample = np.sum(soft * (lse - logits), axis=1)
        return float(np.mean(per_sample))
  fixed: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        num_classes = logits.shape[1]
        one_hot = np.eye(num_classes)[labels]
        soft = one_hot * (1 - alpha) + alpha / num_classes
        lse = np.logaddexp.reduce(logits, axis=1, keepdims=True)
        per_sample = np.sum(soft * (lse - logits), axis=1)
        return float(np.mean(per_sample))
- name: label-smoothing-overwritten-and-mean-of-all
  problem: label-smoothing
  mistakes: [true class loses its share, mean over every entry]
  lines: [7, 10]
  code: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        n, k = logits.shape
        t = np.ones((n, k)) * alpha / k
        for i in range(n):
            t[i, labels[i]] = 1 - alpha
        shifted = logits - np.max(logits, axis=1)[:, None]
        logp = shifted - np.log(np.sum(np.exp(shifted), axis=1))[:, None]
        return -np.mean(t * logp)
  fixed: |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        n, k = logits.shape
        t = np.ones((n, k)) * alpha / k
        for i in range(n):
            t[i, labels[i]] += 1 - alpha
        shifted = logits - np.max(logits, axis=1)[:, None]
        logp = shifted - np.log(np.sum(np.exp(shifted), axis=1))[:, None]
        return -np.sum(t * logp) / n
- name: gradient-descent-integer-path
  problem: gradient-descent
  mistakes: [path takes the start's integer type]
  lines: [4, 7]
  code: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        path = np.tile(start, (steps + 1, 1))
        for t in range(1, steps + 1):
            previous = path[t - 1]
            path[t] = previous - learning_rate * gradient(previous)
        return path
  fixed: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        path = np.tile(start.astype(float), (steps + 1, 1))
        for t in range(1, steps + 1):
            previous = path[t - 1]
            path[t] = previous - learning_rate * gradient(previous)
        return path
- name: gradient-descent-start-left-out
  problem: gradient-descent
  mistakes: [path lacks its first row]
  lines: [5, 8]
  code: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        w = np.array(start, dtype=float)
        trail = []
        for _ in range(steps):
            w = w - learning_rate * gradient(w)
            trail.append(w)
        return np.array(trail)
  fixed: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        w = np.array(start, dtype=float)
        trail = [w]
        for _ in range(steps):
            w = w - learning_rate * gradient(w)
            trail.append(w)
        return np.array(trail)
- name: gradient-descent-point-never-advances
  problem: gradient-descent
  mistakes: [new point is not carried forward]
  lines: [8, 9]
  code: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        current = start.astype(float)
        points = [current]
        for i in range(steps):
            direction = -gradient(current)
            new_point = current + learning_rate * direction
            points.append(new_point)
        return np.stack(points)
  fixed: |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        current = start.astype(float)
        points = [current]
        for i in range(steps):
            direction = -gradient(current)
            new_point = current + learning_rate * direction
            points.append(new_point)
            current = new_point
        return np.stack(points)
- name: gradient-descent-uphill-and-extra-step
  problem: gradient-descent
  mistakes: [steps uphill, one step too many]
  lines: [4, 9]
  code: |
    import numpy as np

    def take_step(w, g, rate):
        return w + rate * g

    def gradient_descent(gradient, start, learning_rate, steps):
        ws = [np.asarray(start, dtype=float)]
        count = 0
        while count <= steps:
            ws.append(take_step(ws[-1], gradient(ws[-1]), learning_rate))
            count += 1
        return np.array(ws)
  fixed: |
    import numpy as np

    def take_step(w, g, rate):
        return w - rate * g

    def gradient_descent(gradient, start, learning_rate, steps):
        ws = [np.asarray(start, dtype=float)]
        count = 0
        while count < steps:
            ws.append(take_step(ws[-1], gradient(ws[-1]), learning_rate))
            count += 1
        return np.array(ws)
- name: k-means-mean-of-everything
  problem: k-means
  mistakes: [centre's mean has no axis]
  lines: [14]
  code: |
    import numpy as np

    def assign(X, centres):
        d = np.linalg.norm(X[:, None] - centres[None], axis=2)
        return d.argmin(axis=1)

    def k_means(X, centres, steps):
        centres = centres.astype(float)
        for _ in range(steps):
            labels = assign(X, centres)
            for j in range(len(centres)):
                members = X[labels == j]
                if len(members) > 0:
                    centres[j] = members.mean()
        return centres, assign(X, centres)
  fixed: |
    import numpy as np

    def assign(X, centres):
        d = np.linalg.norm(X[:, None] - centres[None], axis=2)
        return d.argmin(axis=1)

    def k_means(X, centres, steps):
        centres = centres.astype(float)
        for _ in range(steps):
            labels = assign(X, centres)
            for j in range(len(centres)):
                members = X[labels == j]
                if len(members) > 0:
                    centres[j] = members.mean(axis=0)
        return centres, assign(X, centres)
- name: k-means-integer-centres
  problem: k-means
  mistakes: [centres keep an integer type]
  lines: [4, 10]
  code: |
    import numpy as np

    def k_means(X, centres, steps):
        mu = centres.copy()
        for step in range(steps + 1):
            labels = np.array([np.argmin(((mu - x) ** 2).sum(axis=1)) for x in X])
            if step == steps:
                break
            for j in np.unique(labels):
                mu[j] = np.mean(X[labels == j], axis=0)
        return mu, labels
  fixed: |
    import numpy as np

    def k_means(X, centres, steps):
        mu = centres.astype(float)
        for step in range(steps + 1):
            labels = np.array([np.argmin(((mu - x) ** 2).sum(axis=1)) for x in X])
            if step == steps:
                break
            for j in np.unique(labels):
                mu[j] = np.mean(X[labels == j], axis=0)
        return mu, labels
- name: k-means-tie-goes-last
  problem: k-means
  mistakes: [a tie goes to the later centre]
  lines: [7]
  code: |
    import numpy as np

    def nearest(x, centres):
        best, best_dist = 0, float("inf")
        for j, c in enumerate(centres):
            dist = sum((x - c) ** 2)
            if dist <= best_dist:
                best, best_dist = j, dist
        return best

    def k_means(X, centres, steps):
        cs = [np.array(c, dtype=float) for c in centres]
        for _ in range(steps):
            groups = [[] for _ in cs]
            for x in X:
                groups[nearest(x, cs)].append(x)
            cs = [np.mean(g, axis=0) if g else c for g, c in zip(groups, cs)]
        return np.array(cs), np.array([nearest(x, cs) for x in X])
  fixed: |
    import numpy as np

    def nearest(x, centres):
        best, best_dist = 0, float("inf")
        for j, c in enumerate(centres):
            dist = sum((x - c) ** 2)
            if dist < best_dist:
                best, best_dist = j, dist
        return best

    def k_means(X, centres, steps):
        cs = [np.array(c, dtype=float) for c in centres]
        for _ in range(steps):
            groups = [[] for _ in cs]
            for x in X:
                groups[nearest(x, cs)].append(x)
            cs = [np.mean(g, axis=0) if g else c for g, c in zip(groups, cs)]
        return np.array(cs), np.array([nearest(x, cs) for x in X])
- name: k-means-empty-cluster-to-origin
  problem: k-means
  mistakes: [an empty cluster's centre moves to the origin]
  lines: [10, 12]
  code: |
    import numpy as np

    def closest(X, C):
        return np.argmin(np.square(X[:, None, :] - C).sum(-1), axis=1)

    def k_means(X, centres, steps):
        C = np.array(centres, dtype=float)
        for it in range(steps):
            which = closest(X, C)
            new_C = np.zeros_like(C)
            for j in range(C.shape[0]):
                if np.any(which == j):
                    new_C[j] = X[which == j].mean(axis=0)
            C = new_C
        return C, closest(X, C)
  fixed: |
    import numpy as np

    def closest(X, C):
        return np.argmin(np.square(X[:, None, :] - C).sum(-1), axis=1)

    def k_means(X, centres, steps):
        C = np.array(centres, dtype=float)
        for it in range(steps):
            which = closest(X, C)
            new_C = C.copy()
            for j in range(C.shape[0]):
                if np.any(which == j):
                    new_C[j] = X[which == j].mean(axis=0)
            C = new_C
        return C, closest(X, C)
- name: k-means-farthest-and-whole-count
  problem: k-means
  mistakes: [farthest centre chosen, sum divided by all the samples]
  lines: [5, 13]
  code: |
    import numpy as np

    def label_points(X, means):
        distances = np.stack([np.sum((X - m) ** 2, axis=1) for m in means])
        return distances.argmax(axis=0)

    def k_means(X, centres, steps):
        means = centres * 1.0
        for _ in range(steps):
            labels = label_points(X, means)
            for j in set(labels):
                cluster = X[labels == j]
                means[j] = cluster.sum(axis=0) / len(X)
        return means, label_points(X, means)
  fixed: |
    import numpy as np

    def label_points(X, means):
        distances = np.stack([np.sum((X - m) ** 2, axis=1) for m in means])
        return distances.argmin(axis=0)

    def k_means(X, centres, steps):
        means = centres * 1.0
        for _ in range(steps):
            labels = label_points(X, means)
            for j in set(labels):
                cluster = X[labels == j]
                means[j] = cluster.sum(axis=0) / len(cluster)
        return means, label_points(X, means)
- name: layer-norm-shift-before-scale
  problem: layer-norm
  mistakes: [beta added before gamma multiplies]
  lines: [8]
  code: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        flat = X.reshape(-1, X.shape[-1])
        result = np.empty_like(flat)
        for i, x in enumerate(flat):
            z = (x - np.mean(x)) / np.sqrt(np.var(x) + eps)
            result[i] = gamma * (z + beta)
        return result.reshape(X.shape)
  fixed: |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        flat = X.reshape(-1, X.shape[-1])
        result = np.empty_like(flat)
        for i, x in enumerate(flat):
            z = (x - np.mean(x)) / np.sqrt(np.var(x) + eps)
            result[i] = gamma * z + beta
        return result.reshape(X.shape)
