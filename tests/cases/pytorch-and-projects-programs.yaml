# Model-written and model-labelled. The entries above the next comment were written from the
# statements alone.

- name: debug-a-training-loop-beginner
  problem: debug-a-training-loop
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        for order in orders:
            model.train()
            shuffled = x[order]
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[order][start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
                optimiser.zero_grad()
            model.eval()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: debug-a-training-loop-clears-once-an-epoch
  problem: debug-a-training-loop
  verdict: fail
  mistakes: [cleared-once-an-epoch]
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        for order in orders:
            model.train()
            shuffled = x[order]
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[order][start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
            optimiser.zero_grad()
            model.eval()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: debug-a-training-loop-stays-in-eval
  problem: debug-a-training-loop
  verdict: fail
  mistakes: [missing-train-mode]
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        model.train()
        for order in orders:
            shuffled = x[order]
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[order][start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
                optimiser.zero_grad()
            model.eval()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: debug-a-training-loop-expert
  problem: debug-a-training-loop
  verdict: pass
  code: |
    import torch
    from torch.utils.data import DataLoader, TensorDataset

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        criterion, losses = torch.nn.CrossEntropyLoss(), []
        for order in orders:
            model.train()
            for x, y in DataLoader(TensorDataset(*training), batch_size, sampler=order.tolist()):
                model.zero_grad(set_to_none=False)
                criterion(model(x), y).backward()
                optimiser.step()
            with torch.inference_mode():
                losses.append(float(criterion(model.eval()(validation[0]), validation[1])))
        return losses
- name: torch-autograd-beginner
  problem: torch-autograd
  verdict: pass
  code: |
    import torch

    def value_and_gradient(f, x):
        copy = torch.tensor(x.tolist(), dtype=x.dtype, requires_grad=True)
        y = f(copy)
        gradient = torch.autograd.grad(y, [copy])[0]
        return y.item(), gradient

    def sgd_update(parameters, lr):
        for p in parameters:
            if p.grad is not None:
                p.data -= lr * p.grad
                p.grad = None

    def hessian_vector(f, x, v):
        x = x.clone().requires_grad_()
        g = torch.autograd.grad(f(x), [x], create_graph=True)[0]
        (g * v).sum().backward()
        return x.grad
- name: torch-autograd-backward-leaves-a-trace
  problem: torch-autograd
  verdict: fail
  mistakes: [gradient-left-behind]
  code: |
    import torch

    def value_and_gradient(f, x):
        copy = torch.tensor(x.tolist(), dtype=x.dtype, requires_grad=True)
        y = f(copy)
        y.backward()
        gradient = copy.grad
        return y.item(), gradient

    def sgd_update(parameters, lr):
        for p in parameters:
            if p.grad is not None:
                p.data -= lr * p.grad
                p.grad = None

    def hessian_vector(f, x, v):
        x = x.clone().requires_grad_()
        g = torch.autograd.grad(f(x), [x], create_graph=True)[0]
        (g * v).sum().backward()
        return x.grad
- name: torch-autograd-zeroes-and-dots
  problem: torch-autograd
  verdict: fail
  mistakes: [gradient-zeroed]
  code: |
    import torch

    def value_and_gradient(f, x):
        copy = torch.tensor(x.tolist(), dtype=x.dtype, requires_grad=True)
        y = f(copy)
        gradient = torch.autograd.grad(y, [copy])[0]
        return y.item(), gradient

    def sgd_update(parameters, lr):
        for p in parameters:
            if p.grad is not None:
                p.data -= lr * p.grad
                p.grad.zero_()

    def hessian_vector(f, x, v):
        x = x.clone().requires_grad_()
        g = torch.autograd.grad(f(x), [x], create_graph=True)[0]
        torch.dot(g, v).backward()
        return x.grad
- name: torch-autograd-expert
  problem: torch-autograd
  verdict: pass
  code: |
    import torch

    def value_and_gradient(f, x):
        gradient, value = torch.func.grad_and_value(f)(x.detach())
        return value.item(), gradient.detach()

    @torch.no_grad()
    def sgd_update(parameters, lr):
        for p in [p for p in parameters if p.grad is not None]:
            p.add_(p.grad, alpha=-lr)
            p.grad = None

    def hessian_vector(f, x, v):
        return torch.autograd.functional.hvp(f, x, v)[1]
- name: torch-collate-beginner
  problem: torch-collate
  verdict: pass
  code: |
    import torch
    from torch.utils.data import Dataset

    class Pieces(Dataset):
        def __init__(self, tokens, context):
            self.pieces = []
            for start in range(0, len(tokens), context):
                piece = tokens[start : start + context + 1]
                if len(piece) >= 2:
                    self.pieces.append(piece)
        def __len__(self):
            return len(self.pieces)
        def __getitem__(self, i):
            return self.pieces[i]

    def collate(pieces, pad_id):
        t = max(len(p) for p in pieces) - 1
        inputs, targets, mask = [], [], []
        for piece in pieces:
            row = piece.tolist()
            extra = t - len(row) + 1
            inputs.append(row[:-1] + [pad_id] * extra)
            targets.append(row[1:] + [-100] * extra)
            mask.append([True] * (len(row) - 1) + [False] * extra)
        return torch.tensor(inputs), torch.tensor(targets), torch.tensor(mask)
- name: torch-collate-mask-from-pad
  problem: torch-collate
  verdict: fail
  mistakes: [mask-from-values]
  code: |
    import torch
    from torch.utils.data import Dataset

    class Pieces(Dataset):
        def __init__(self, tokens, context):
            self.pieces = []
            for start in range(0, len(tokens), context):
                piece = tokens[start : start + context + 1]
                if len(piece) >= 2:
                    self.pieces.append(piece)
        def __len__(self):
            return len(self.pieces)
        def __getitem__(self, i):
            return self.pieces[i]

    def collate(pieces, pad_id):
        t = max(len(p) for p in pieces) - 1
        inputs, targets, mask = [], [], []
        for piece in pieces:
            row = piece.tolist()
            extra = t - len(row) + 1
            inputs.append(row[:-1] + [pad_id] * extra)
            targets.append(row[1:] + [-100] * extra)
            mask.append([True] * (len(row) - 1) + [False] * extra)
        return torch.tensor(inputs), torch.tensor(targets), torch.tensor(inputs) != pad_id
- name: torch-collate-drops-short-piece
  problem: torch-collate
  verdict: fail
  mistakes: [last-piece-dropped]
  code: |
    import torch
    from torch.utils.data import Dataset

    class Pieces(Dataset):
        def __init__(self, tokens, context):
            self.pieces = []
            for start in range(0, len(tokens), context):
                piece = tokens[start : start + context + 1]
                if len(piece) == context + 1:
                    self.pieces.append(piece)
        def __len__(self):
            return len(self.pieces)
        def __getitem__(self, i):
            return self.pieces[i]

    def collate(pieces, pad_id):
        t = max(len(p) for p in pieces) - 1
        inputs, targets, mask = [], [], []
        for piece in pieces:
            row = piece.tolist()
            extra = t - len(row) + 1
            inputs.append(row[:-1] + [pad_id] * extra)
            targets.append(row[1:] + [-100] * extra)
            mask.append([True] * (len(row) - 1) + [False] * extra)
        return torch.tensor(inputs), torch.tensor(targets), torch.tensor(mask)
- name: torch-collate-expert
  problem: torch-collate
  verdict: pass
  code: |
    import torch
    from torch.nn.utils.rnn import pad_sequence

    class Pieces(torch.utils.data.Dataset):
        def __init__(self, tokens, context):
            self.tokens, self.c = tokens, context
        def __len__(self):
            return -((1 - self.tokens.numel()) // self.c)
        def __getitem__(self, i):
            return self.tokens[i * self.c :][: self.c + 1]

    def collate(pieces, pad_id):
        inputs = pad_sequence([p[:-1] for p in pieces], True, pad_id).long()
        targets = pad_sequence([p[1:].long() for p in pieces], True, -100)
        return inputs, targets, targets.ge(0)
- name: torch-custom-function-beginner
  problem: torch-custom-function
  verdict: pass
  code: |
    import torch

    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, beta):
            ctx.save_for_backward(x, beta)
            return x / (1 + torch.exp(-beta * x))
        @staticmethod
        def backward(ctx, upstream):
            x, beta = ctx.saved_tensors
            dx, db = torch.zeros_like(x), torch.zeros_like(beta)
            for j in range(len(beta)):
                s = 1 / (1 + torch.exp(-beta[j] * x[:, j]))
                dx[:, j] = upstream[:, j] * (s + beta[j] * x[:, j] * s * (1 - s))
                db[j] = (upstream[:, j] * x[:, j] ** 2 * s * (1 - s)).sum()
            return dx, db

    class RoundThrough(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, step):
            ctx.x = x
            return torch.round(torch.clamp(x, -1, 1) / step) * step
        @staticmethod
        def backward(ctx, upstream):
            grad = upstream.clone()
            grad[ctx.x > 1] = 0
            grad[ctx.x < -1] = 0
            return grad, None
- name: torch-custom-function-changes-upstream
  problem: torch-custom-function
  verdict: fail
  mistakes: [mutates-input]
  code: |
    import torch

    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, beta):
            ctx.save_for_backward(x, beta)
            return x / (1 + torch.exp(-beta * x))
        @staticmethod
        def backward(ctx, upstream):
            x, beta = ctx.saved_tensors
            dx, db = torch.zeros_like(x), torch.zeros_like(beta)
            for j in range(len(beta)):
                s = 1 / (1 + torch.exp(-beta[j] * x[:, j]))
                dx[:, j] = upstream[:, j] * (s + beta[j] * x[:, j] * s * (1 - s))
                db[j] = (upstream[:, j] * x[:, j] ** 2 * s * (1 - s)).sum()
            return dx, db

    class RoundThrough(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, step):
            ctx.x = x
            return torch.round(torch.clamp(x, -1, 1) / step) * step
        @staticmethod
        def backward(ctx, upstream):
            grad = upstream
            grad[ctx.x > 1] = 0
            grad[ctx.x < -1] = 0
            return grad, None
- name: torch-custom-function-no-inner-derivative
  problem: torch-custom-function
  verdict: fail
  mistakes: [missing-chain-rule]
  code: |
    import torch

    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, beta):
            ctx.save_for_backward(x, beta)
            return x / (1 + torch.exp(-beta * x))
        @staticmethod
        def backward(ctx, upstream):
            x, beta = ctx.saved_tensors
            dx, db = torch.zeros_like(x), torch.zeros_like(beta)
            for j in range(len(beta)):
                s = 1 / (1 + torch.exp(-beta[j] * x[:, j]))
                dx[:, j] = upstream[:, j] * (s + x[:, j] * s * (1 - s))
                db[j] = (upstream[:, j] * x[:, j] ** 2 * s * (1 - s)).sum()
            return dx, db

    class RoundThrough(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, step):
            ctx.x = x
            return torch.round(torch.clamp(x, -1, 1) / step) * step
        @staticmethod
        def backward(ctx, upstream):
            grad = upstream.clone()
            grad[ctx.x > 1] = 0
            grad[ctx.x < -1] = 0
            return grad, None
- name: torch-custom-function-expert
  problem: torch-custom-function
  verdict: pass
  code: |
    import torch
    from torch.autograd.function import once_differentiable

    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(x, beta):
            return x * (x * beta).sigmoid()
        @staticmethod
        def setup_context(ctx, inputs, output):
            ctx.save_for_backward(*inputs)
        @staticmethod
        @once_differentiable
        def backward(ctx, g):
            x, beta = ctx.saved_tensors
            z = x * beta
            dz = g * x * z.sigmoid() * (-z).sigmoid()
            return g * z.sigmoid() + dz * beta, torch.einsum("nd,nd->d", dz, x)

    class RoundThrough(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, step):
            ctx.save_for_backward(x.abs() <= 1)
            return x.clamp(-1, 1).div_(step).round_().mul_(step)
        @staticmethod
        def backward(ctx, g):
            return g * ctx.saved_tensors[0], None
- name: torch-gather-and-mask-beginner
  problem: torch-gather-and-mask
  verdict: pass
  code: |
    import torch

    def token_log_probs(logits, targets):
        shifted = logits - logits.max(dim=2, keepdim=True).values
        logs = shifted - torch.log(torch.exp(shifted).sum(dim=2, keepdim=True))
        return logs.gather(2, targets.unsqueeze(2)).squeeze(2)

    def length_mask(lengths, width):
        return torch.ones(len(lengths), width).cumsum(1) <= lengths.reshape(-1, 1)

    def masked_mean(values, mask):
        kept = values.clone()
        kept[~mask] = 0
        counts = mask.sum(dim=1)
        counts[counts == 0] = 1
        return kept.sum(dim=1) / counts
- name: torch-gather-and-mask-squeezes-every-axis
  problem: torch-gather-and-mask
  verdict: fail
  mistakes: [squeezed-every-axis]
  code: |
    import torch

    def token_log_probs(logits, targets):
        shifted = logits - logits.max(dim=2, keepdim=True).values
        logs = shifted - torch.log(torch.exp(shifted).sum(dim=2, keepdim=True))
        return logs.gather(2, targets.unsqueeze(2)).squeeze()

    def length_mask(lengths, width):
        return torch.ones(len(lengths), width).cumsum(1) <= lengths.reshape(-1, 1)

    def masked_mean(values, mask):
        kept = values.clone()
        kept[~mask] = 0
        counts = mask.sum(dim=1)
        counts[counts == 0] = 1
        return kept.sum(dim=1) / counts
- name: torch-gather-and-mask-multiplies-by-mask
  problem: torch-gather-and-mask
  verdict: fail
  mistakes: [multiplied-by-mask]
  code: |
    import torch

    def token_log_probs(logits, targets):
        shifted = logits - logits.max(dim=2, keepdim=True).values
        logs = shifted - torch.log(torch.exp(shifted).sum(dim=2, keepdim=True))
        return logs.gather(2, targets.unsqueeze(2)).squeeze(2)

    def length_mask(lengths, width):
        return torch.ones(len(lengths), width).cumsum(1) <= lengths.reshape(-1, 1)

    def masked_mean(values, mask):
        kept = values * mask
        counts = mask.sum(dim=1)
        counts[counts == 0] = 1
        return kept.sum(dim=1) / counts
- name: torch-gather-and-mask-expert
  problem: torch-gather-and-mask
  verdict: pass
  code: |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        return torch.distributions.Categorical(logits=logits).log_prob(targets)

    def length_mask(lengths, width):
        return torch.arange(width, device=lengths.device).lt(lengths[:, None])

    def masked_mean(values, mask):
        return torch.where(mask, values, 0).sum(-1) / mask.sum(-1).clamp_min(1)
- name: torch-gradient-accumulation-beginner
  problem: torch-gradient-accumulation
  verdict: pass
  code: |
    import torch.nn.functional as F

    def accumulated_step(model, optimiser, micro_batches):
        total = 0
        for inputs, targets in micro_batches:
            total += (targets != -100).sum().item()
        if total == 0:
            return 0.0
        optimiser.zero_grad()
        result = 0.0
        for inputs, targets in micro_batches:
            count = (targets != -100).sum().item()
            if count == 0:
                continue
            logits = model(inputs)
            loss = F.cross_entropy(logits.view(-1, logits.shape[2]), targets.view(-1)) * count / total
            loss.backward()
            result += loss.item()
        optimiser.step()
        return result
- name: torch-gradient-accumulation-mean-of-means
  problem: torch-gradient-accumulation
  verdict: fail
  mistakes: [mean-of-means]
  code: |
    import torch.nn.functional as F

    def accumulated_step(model, optimiser, micro_batches):
        total = 0
        for inputs, targets in micro_batches:
            total += (targets != -100).sum().item()
        if total == 0:
            return 0.0
        optimiser.zero_grad()
        result = 0.0
        for inputs, targets in micro_batches:
            count = (targets != -100).sum().item()
            if count == 0:
                continue
            logits = model(inputs)
            loss = F.cross_entropy(logits.view(-1, logits.shape[2]), targets.view(-1)) / len(micro_batches)
            loss.backward()
            result += loss.item()
        optimiser.step()
        return result
- name: torch-gradient-accumulation-clears-after-step
  problem: torch-gradient-accumulation
  verdict: fail
  mistakes: [missing-zero-grad]
  code: |
    import torch.nn.functional as F

    def accumulated_step(model, optimiser, micro_batches):
        total = 0
        for inputs, targets in micro_batches:
            total += (targets != -100).sum().item()
        if total == 0:
            return 0.0
        result = 0.0
        for inputs, targets in micro_batches:
            count = (targets != -100).sum().item()
            if count == 0:
                continue
            logits = model(inputs)
            loss = F.cross_entropy(logits.view(-1, logits.shape[2]), targets.view(-1)) * count / total
            loss.backward()
            result += loss.item()
        optimiser.step()
        optimiser.zero_grad()
        return result
- name: torch-gradient-accumulation-expert
  problem: torch-gradient-accumulation
  verdict: pass
  code: |
    import torch.nn.functional as F

    def accumulated_step(model, optimiser, micro_batches):
        model.zero_grad()
        total = count = 0
        for inputs, targets in micro_batches:
            loss = F.cross_entropy(model(inputs).transpose(1, 2), targets, reduction="sum")
            loss.backward()
            total += loss.detach()
            count += targets.ne(-100).sum()
        if not count:
            return 0.0
        for p in model.parameters():
            p.grad /= count
        optimiser.step()
        optimiser.zero_grad()
        return float(total / count)
- name: torch-module-beginner
  problem: torch-module
  verdict: pass
  code: |
    import torch
    from torch import nn

    class Centre(nn.Module):
        def __init__(self, features, momentum):
            super(Centre, self).__init__()
            self.m = momentum
            self.gain = nn.Parameter(torch.ones(features))
            self.register_buffer("running_mean", torch.zeros(features))
        def forward(self, x):
            if self.training:
                mu = x.mean(dim=0)
                self.running_mean = (1 - self.m) * self.running_mean + self.m * mu.detach()
            else:
                mu = self.running_mean
            return self.gain * (x - mu)

    class ResidualStack(nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = nn.ModuleList()
            for i in range(depth):
                self.layers.append(nn.Linear(width, width))
        def forward(self, x):
            for i in range(len(self.layers)):
                x = x + torch.tanh(self.layers[i](x))
            return x
- name: torch-module-detaches-the-mean
  problem: torch-module
  verdict: fail
  mistakes: [mean-detached]
  code: |
    import torch
    from torch import nn

    class Centre(nn.Module):
        def __init__(self, features, momentum):
            super(Centre, self).__init__()
            self.m = momentum
            self.gain = nn.Parameter(torch.ones(features))
            self.register_buffer("running_mean", torch.zeros(features))
        def forward(self, x):
            if self.training:
                mu = x.mean(dim=0).detach()
                self.running_mean = (1 - self.m) * self.running_mean + self.m * mu.detach()
            else:
                mu = self.running_mean
            return self.gain * (x - mu)

    class ResidualStack(nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = nn.ModuleList()
            for i in range(depth):
                self.layers.append(nn.Linear(width, width))
        def forward(self, x):
            for i in range(len(self.layers)):
                x = x + torch.tanh(self.layers[i](x))
            return x
- name: torch-module-one-layer-repeated
  problem: torch-module
  verdict: fail
  mistakes: [shared-layer]
  code: |
    import torch
    from torch import nn

    class Centre(nn.Module):
        def __init__(self, features, momentum):
            super(Centre, self).__init__()
            self.m = momentum
            self.gain = nn.Parameter(torch.ones(features))
            self.register_buffer("running_mean", torch.zeros(features))
        def forward(self, x):
            if self.training:
                mu = x.mean(dim=0)
                self.running_mean = (1 - self.m) * self.running_mean + self.m * mu.detach()
            else:
                mu = self.running_mean
            return self.gain * (x - mu)

    class ResidualStack(nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = nn.ModuleList([nn.Linear(width, width)] * depth)
        def forward(self, x):
            for i in range(len(self.layers)):
                x = x + torch.tanh(self.layers[i](x))
            return x
- name: torch-module-expert
  problem: torch-module
  verdict: pass
  code: |
    from functools import reduce
    import torch
    from torch import nn

    class Centre(nn.Module):
        def __init__(self, features: int, momentum: float):
            super().__init__()
            self.momentum = momentum
            self.running_mean = nn.Buffer(torch.zeros(features))
            self.gain = nn.Parameter(torch.empty(features))
            nn.init.ones_(self.gain)
        def forward(self, x):
            mu = x.mean(0) if self.training else self.running_mean
            if self.training:
                with torch.no_grad():
                    self.running_mean.lerp_(mu, self.momentum)
            return (x - mu) * self.gain

    class ResidualStack(nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = nn.Sequential(*(nn.Linear(width, width) for _ in range(depth)))
        def forward(self, x):
            return reduce(lambda h, layer: h + layer(h).tanh(), self.layers, x)
- name: torch-training-loop-beginner
  problem: torch-training-loop
  verdict: pass
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = F.cross_entropy(model(x), y)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y).item() * len(y)
                count += len(y)
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            losses.append(loss)
            if loss < best:
                best = loss
                waited = 0
                saved = copy.deepcopy(model.state_dict())
            else:
                waited += 1
            if waited == patience:
                break
        model.load_state_dict(saved)
        return losses
- name: torch-training-loop-shallow-copy
  problem: torch-training-loop
  verdict: fail
  mistakes: [state-not-copied]
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = F.cross_entropy(model(x), y)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y).item() * len(y)
                count += len(y)
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            losses.append(loss)
            if loss < best:
                best = loss
                waited = 0
                saved = model.state_dict().copy()
            else:
                waited += 1
            if waited == patience:
                break
        model.load_state_dict(saved)
        return losses
- name: torch-training-loop-mean-of-means-no-reset
  problem: torch-training-loop
  verdict: fail
  mistakes: [mean-of-means, patience-not-renewed]
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = F.cross_entropy(model(x), y)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y).item()
                count += 1
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            losses.append(loss)
            if loss < best:
                best = loss
                saved = copy.deepcopy(model.state_dict())
            else:
                waited += 1
            if waited == patience:
                break
        model.load_state_dict(saved)
        return losses
- name: torch-training-loop-expert
  problem: torch-training-loop
  verdict: pass
  code: |
    import io
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            def closure():
                optimiser.zero_grad()
                loss = F.cross_entropy(model(x), y)
                loss.backward()
                return loss
            optimiser.step(closure)

    @torch.inference_mode()
    def validation_loss(model, batches):
        model.eval()
        return torch.cat([F.cross_entropy(model(x), y, reduction="none") for x, y in batches]).mean().item()

    def fit_early(model, train, validate, max_epochs, patience):
        losses = []
        for epoch in range(max_epochs):
            train()
            losses.append(validate())
            age = epoch - losses.index(min(losses))
            if age == 0:
                torch.save(model.state_dict(), checkpoint := io.BytesIO())
            elif age >= patience:
                break
        checkpoint.seek(0)
        model.load_state_dict(torch.load(checkpoint))
        return losses
- name: autograd-engine-beginner
  problem: autograd-engine
  verdict: pass
  code: |
    import numpy as np

    class Node:
        def __init__(self, data, parents=()):
            self.data = np.array(data, dtype=float)
            self.parents = list(parents)
            self.grad = np.zeros_like(self.data)
        def __add__(self, other):
            def left(g):
                return unbroadcast(g, self.data.shape)
            def right(g):
                return unbroadcast(g, other.data.shape)
            return Node(self.data + other.data, [(self, left), (other, right)])
        def __mul__(self, other):
            def left(g):
                return unbroadcast(g * other.data, self.data.shape)
            def right(g):
                return unbroadcast(g * self.data, other.data.shape)
            return Node(self.data * other.data, [(self, left), (other, right)])
        def tanh(self):
            t = np.tanh(self.data)
            return Node(t, [(self, lambda g: g * (1 - t**2))])

    def backpropagate(root):
        order = []
        def visit(node):
            if node not in order:
                for parent, rule in node.parents:
                    visit(parent)
                order.append(node)
        visit(root)
        for node in order:
            node.grad = np.zeros(node.data.shape)
        root.grad = 1.0
        for node in order[::-1]:
            for parent, rule in node.parents:
                parent.grad += rule(node.grad)

    def unbroadcast(g, shape):
        while np.ndim(g) > len(shape):
            g = g.sum(axis=0)
        for i in range(len(shape)):
            if shape[i] == 1:
                g = g.sum(axis=i, keepdims=True)
        return g

    def product(a, b):
        return Node(a.data @ b.data, [(a, lambda g: g @ b.data.T), (b, lambda g: a.data.T @ g)])

    def average(a):
        return Node(a.data.mean(), [(a, lambda g: np.ones(a.data.shape) * g / a.data.size)])

    class TanhLayer:
        def __init__(self, W, b):
            self.weights = Node(W)
            self.bias = Node(b)
        def __call__(self, x):
            return (product(x, self.weights) + self.bias).tanh()
        def parameters(self):
            return [self.weights, self.bias]

    def descend(parameters, learning_rate):
        for p in parameters:
            p.data -= learning_rate * p.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers = [TanhLayer(W, b) for W, b in weights]
        losses = []
        for step in range(steps):
            out = Node(X)
            for layer in layers:
                out = layer(out)
            error = out + Node(-y.reshape(-1, 1))
            loss = average(error * error)
            losses.append(float(loss.data))
            backpropagate(loss)
            for layer in layers:
                descend(layer.parameters(), learning_rate)
        return losses
- name: autograd-engine-flat-targets
  problem: autograd-engine
  verdict: fail
  mistakes: [shape-broadcast]
  code: |
    import numpy as np

    class Node:
        def __init__(self, data, parents=()):
            self.data = np.array(data, dtype=float)
            self.parents = list(parents)
            self.grad = np.zeros_like(self.data)
        def __add__(self, other):
            def left(g):
                return unbroadcast(g, self.data.shape)
            def right(g):
                return unbroadcast(g, other.data.shape)
            return Node(self.data + other.data, [(self, left), (other, right)])
        def __mul__(self, other):
            def left(g):
                return unbroadcast(g * other.data, self.data.shape)
            def right(g):
                return unbroadcast(g * self.data, other.data.shape)
            return Node(self.data * other.data, [(self, left), (other, right)])
        def tanh(self):
            t = np.tanh(self.data)
            return Node(t, [(self, lambda g: g * (1 - t**2))])

    def backpropagate(root):
        order = []
        def visit(node):
            if node not in order:
                for parent, rule in node.parents:
                    visit(parent)
                order.append(node)
        visit(root)
        for node in order:
            node.grad = np.zeros(node.data.shape)
        root.grad = 1.0
        for node in order[::-1]:
            for parent, rule in node.parents:
                parent.grad += rule(node.grad)

    def unbroadcast(g, shape):
        while np.ndim(g) > len(shape):
            g = g.sum(axis=0)
        for i in range(len(shape)):
            if shape[i] == 1:
                g = g.sum(axis=i, keepdims=True)
        return g

    def product(a, b):
        return Node(a.data @ b.data, [(a, lambda g: g @ b.data.T), (b, lambda g: a.data.T @ g)])

    def average(a):
        return Node(a.data.mean(), [(a, lambda g: np.ones(a.data.shape) * g / a.data.size)])

    class TanhLayer:
        def __init__(self, W, b):
            self.weights = Node(W)
            self.bias = Node(b)
        def __call__(self, x):
            return (product(x, self.weights) + self.bias).tanh()
        def parameters(self):
            return [self.weights, self.bias]

    def descend(parameters, learning_rate):
        for p in parameters:
            p.data -= learning_rate * p.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers = [TanhLayer(W, b) for W, b in weights]
        losses = []
        for step in range(steps):
            out = Node(X)
            for layer in layers:
                out = layer(out)
            error = out + Node(-y)
            loss = average(error * error)
            losses.append(float(loss.data))
            backpropagate(loss)
            for layer in layers:
                descend(layer.parameters(), learning_rate)
        return losses
- name: autograd-engine-stale-gradients-and-rows
  problem: autograd-engine
  verdict: fail
  mistakes: [divided-by-rows, gradient-not-reset]
  code: |
    import numpy as np

    class Node:
        def __init__(self, data, parents=()):
            self.data = np.array(data, dtype=float)
            self.parents = list(parents)
            self.grad = np.zeros_like(self.data)
        def __add__(self, other):
            def left(g):
                return unbroadcast(g, self.data.shape)
            def right(g):
                return unbroadcast(g, other.data.shape)
            return Node(self.data + other.data, [(self, left), (other, right)])
        def __mul__(self, other):
            def left(g):
                return unbroadcast(g * other.data, self.data.shape)
            def right(g):
                return unbroadcast(g * self.data, other.data.shape)
            return Node(self.data * other.data, [(self, left), (other, right)])
        def tanh(self):
            t = np.tanh(self.data)
            return Node(t, [(self, lambda g: g * (1 - t**2))])

    def backpropagate(root):
        order = []
        def visit(node):
            if node not in order:
                for parent, rule in node.parents:
                    visit(parent)
                order.append(node)
        visit(root)
        root.grad = 1.0
        for node in order[::-1]:
            for parent, rule in node.parents:
                parent.grad += rule(node.grad)

    def unbroadcast(g, shape):
        while np.ndim(g) > len(shape):
            g = g.sum(axis=0)
        for i in range(len(shape)):
            if shape[i] == 1:
                g = g.sum(axis=i, keepdims=True)
        return g

    def product(a, b):
        return Node(a.data @ b.data, [(a, lambda g: g @ b.data.T), (b, lambda g: a.data.T @ g)])

    def average(a):
        return Node(a.data.mean(), [(a, lambda g: np.ones(a.data.shape) * g / len(a.data))])

    class TanhLayer:
        def __init__(self, W, b):
            self.weights = Node(W)
            self.bias = Node(b)
        def __call__(self, x):
            return (product(x, self.weights) + self.bias).tanh()
        def parameters(self):
            return [self.weights, self.bias]

    def descend(parameters, learning_rate):
        for p in parameters:
            p.data -= learning_rate * p.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers = [TanhLayer(W, b) for W, b in weights]
        losses = []
        for step in range(steps):
            out = Node(X)
            for layer in layers:
                out = layer(out)
            error = out + Node(-y.reshape(-1, 1))
            loss = average(error * error)
            losses.append(float(loss.data))
            backpropagate(loss)
            for layer in layers:
                descend(layer.parameters(), learning_rate)
        return losses
- name: autograd-engine-expert
  problem: autograd-engine
  verdict: pass
  code: |
    from functools import reduce
    from graphlib import TopologicalSorter
    import numpy as np

    class Node:
        def __init__(self, data, parents=()):
            self.data = np.array(data, dtype=float)
            self.parents = list(parents)
            self.grad = np.zeros_like(self.data)
        def _binary(self, other, value, slopes):
            return Node(value, [(n, lambda g, n=n, s=s: unbroadcast(g * s, n.data.shape)) for n, s in zip((self, other), slopes)])
        def __add__(self, other):
            return self._binary(other, self.data + other.data, (1, 1))
        def __mul__(self, other):
            return self._binary(other, self.data * other.data, (other.data, self.data))
        def tanh(self):
            return Node(np.tanh(self.data), [(self, lambda g: g / np.cosh(self.data) ** 2)])

    def backpropagate(root):
        graph, stack = {}, [root]
        while stack:
            if (node := stack.pop()) not in graph:
                graph[node] = [parent for parent, _ in node.parents]
                stack += graph[node]
        grads = {root: np.ones_like(root.data)}
        for node in reversed([*TopologicalSorter(graph).static_order()]):
            node.grad = grads[node]
            for parent, rule in node.parents:
                grads[parent] = grads.get(parent, 0) + rule(node.grad)

    def unbroadcast(g, shape):
        padded = (1,) * (np.ndim(g) - len(shape)) + tuple(shape)
        return np.sum(g, axis=tuple(i for i, n in enumerate(padded) if n == 1)).reshape(shape)

    def product(a, b):
        return Node(a.data.dot(b.data), [(a, lambda g: np.einsum("nm,dm->nd", g, b.data)), (b, lambda g: np.einsum("nd,nm->dm", a.data, g))])

    def average(a):
        return Node(np.mean(a.data), [(a, lambda g: np.broadcast_to(g / a.data.size, a.data.shape))])

    class TanhLayer:
        def __init__(self, W, b):
            self._nodes = Node(W), Node(b)
        def __call__(self, x):
            W, b = self._nodes
            return (product(x, W) + b).tanh()
        def parameters(self):
            return list(self._nodes)

    def descend(parameters, learning_rate):
        for p in parameters:
            p.data = p.data - learning_rate * p.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers = [TanhLayer(*pair) for pair in weights]
        def step():
            error = reduce(lambda h, layer: layer(h), layers, Node(X)) + Node(-y[:, None])
            backpropagate(loss := average(error * error))
            descend([p for layer in layers for p in layer.parameters()], learning_rate)
            return loss.data.item()
        return [step() for _ in range(steps)]
- name: boosted-trees-beginner
  problem: boosted-trees
  verdict: pass
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        out = pd.DataFrame(index=table.index)
        for name in train.columns:
            if name != "city":
                out[name] = table[name].fillna(train[name].median())
        for city in sorted(train["city"].dropna().unique()):
            out["city=" + city] = (table["city"] == city).astype(int)
        return out

    def grow_tree(X, r, depth):
        if depth == 0:
            return float(np.mean(r))
        n, total, best, split = len(r), float(sum(r)), 0, None
        for j in range(X.shape[1]):
            rows = sorted(zip(X[:, j].tolist(), r.tolist()))
            left = 0
            for i in range(1, n):
                left += rows[i - 1][1]
                if rows[i - 1][0] != rows[i][0]:
                    gain = round(left**2 / i + (total - left) ** 2 / (n - i) - total**2 / n, 9)
                    if gain > best:
                        best, split = gain, (j, (rows[i - 1][0] + rows[i][0]) / 2)
        if split is None:
            return float(np.mean(r))
        j, t = split
        m = X[:, j] <= t
        return (j, t, grow_tree(X[m], r[m], depth - 1), grow_tree(X[~m], r[~m], depth - 1))

    def tree_predict(tree, X):
        out = []
        for row in X:
            node = tree
            while isinstance(node, tuple):
                node = node[2] if row[node[0]] <= node[1] else node[3]
            out.append(node)
        return np.array(out)

    def sigmoid(z):
        return 1 / (1 + np.exp(-z))

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, z_val = np.zeros(len(y)), np.zeros(len(y_val))
        trees, losses = [], []
        for i in range(rounds):
            trees.append(grow_tree(X, y - sigmoid(z), depth))
            z += rate * tree_predict(trees[-1], X)
            z_val += rate * tree_predict(trees[-1], X_val)
            p = sigmoid(z_val)
            losses.append(-np.mean(y_val * np.log(p) + (1 - y_val) * np.log(1 - p)))
            best = losses.index(min(losses))
            if i - best >= patience:
                break
        return trees[: best + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        best, lowest = None, np.inf
        for t in sorted(p) + [np.inf]:
            cost = false_alarm_cost * np.sum((p >= t) & (y == 0)) + miss_cost * np.sum((p < t) & (y == 1))
            if cost <= lowest:
                best, lowest = t, cost
        return best

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", "reminders"])
        X, y = prepare_table(features, features).values, train["defaulted"].values
        trees, losses = boost_trees(X[:640], y[:640], X[640:], y[640:], 0.5, 3, 200, 10)
        X_new = prepare_table(features, new).values
        return sigmoid(sum(0.5 * tree_predict(tree, X_new) for tree in trees))
- name: boosted-trees-own-median-all-trees
  problem: boosted-trees
  verdict: fail
  mistakes: [all-trees-kept, median-of-new-rows]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        out = pd.DataFrame(index=table.index)
        for name in train.columns:
            if name != "city":
                out[name] = table[name].fillna(table[name].median())
        for city in sorted(train["city"].dropna().unique()):
            out["city=" + city] = (table["city"] == city).astype(int)
        return out

    def grow_tree(X, r, depth):
        if depth == 0:
            return float(np.mean(r))
        n, total, best, split = len(r), float(sum(r)), 0, None
        for j in range(X.shape[1]):
            rows = sorted(zip(X[:, j].tolist(), r.tolist()))
            left = 0
            for i in range(1, n):
                left += rows[i - 1][1]
                if rows[i - 1][0] != rows[i][0]:
                    gain = round(left**2 / i + (total - left) ** 2 / (n - i) - total**2 / n, 9)
                    if gain > best:
                        best, split = gain, (j, (rows[i - 1][0] + rows[i][0]) / 2)
        if split is None:
            return float(np.mean(r))
        j, t = split
        m = X[:, j] <= t
        return (j, t, grow_tree(X[m], r[m], depth - 1), grow_tree(X[~m], r[~m], depth - 1))

    def tree_predict(tree, X):
        out = []
        for row in X:
            node = tree
            while isinstance(node, tuple):
                node = node[2] if row[node[0]] <= node[1] else node[3]
            out.append(node)
        return np.array(out)

    def sigmoid(z):
        return 1 / (1 + np.exp(-z))

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, z_val = np.zeros(len(y)), np.zeros(len(y_val))
        trees, losses = [], []
        for i in range(rounds):
            trees.append(grow_tree(X, y - sigmoid(z), depth))
            z += rate * tree_predict(trees[-1], X)
            z_val += rate * tree_predict(trees[-1], X_val)
            p = sigmoid(z_val)
            losses.append(-np.mean(y_val * np.log(p) + (1 - y_val) * np.log(1 - p)))
            best = losses.index(min(losses))
            if i - best >= patience:
                break
        return trees, losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        best, lowest = None, np.inf
        for t in sorted(p) + [np.inf]:
            cost = false_alarm_cost * np.sum((p >= t) & (y == 0)) + miss_cost * np.sum((p < t) & (y == 1))
            if cost <= lowest:
                best, lowest = t, cost
        return best

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", "reminders"])
        X, y = prepare_table(features, features).values, train["defaulted"].values
        trees, losses = boost_trees(X[:640], y[:640], X[640:], y[640:], 0.5, 3, 200, 10)
        X_new = prepare_table(features, new).values
        return sigmoid(sum(0.5 * tree_predict(tree, X_new) for tree in trees))
- name: boosted-trees-expert
  problem: boosted-trees
  verdict: pass
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - np.argmin(losses) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: small-language-model-beginner
  problem: small-language-model
  verdict: pass
  code: |
    import math
    import torch
    import torch.nn.functional as F

    def merge(ids, pair, new):
        out, i = [], 0
        while i < len(ids):
            if i + 1 < len(ids) and (ids[i], ids[i + 1]) == pair:
                out.append(new)
                i += 2
            else:
                out.append(ids[i])
                i += 1
        return out

    def learn_merges(text, count):
        ids, merges = list(text.encode("utf-8")), []
        while len(merges) < count and len(ids) >= 2:
            counts = {}
            for pair in zip(ids, ids[1:]):
                counts[pair] = counts.get(pair, 0) + 1
            best = max(sorted(counts), key=counts.get)
            ids = merge(ids, best, 256 + len(merges))
            merges.append(best)
        return merges

    def bpe_encode(text, merges):
        ids = list(text.encode("utf-8"))
        for i, pair in enumerate(merges):
            ids = merge(ids, pair, 256 + i)
        return ids

    def bpe_decode(ids, merges):
        vocab = [bytes([i]) for i in range(256)]
        for a, b in merges:
            vocab.append(vocab[a] + vocab[b])
        return b"".join(vocab[i] for i in ids).decode("utf-8", errors="replace")

    def shifted_batch(ids, starts, length):
        inputs = [ids[s : s + length] for s in starts]
        targets = [ids[s + 1 : s + length + 1] for s in starts]
        return torch.stack(inputs), torch.stack(targets)

    def norm(x):
        return x / torch.sqrt((x**2).mean(dim=-1, keepdim=True) + 1e-6)

    def prenorm_block(x, p, past=None):
        B, T, d = x.shape
        h = norm(x)
        Q, K, V = h @ p["q"], h @ p["k"], h @ p["v"]
        if past is not None:
            K = torch.cat([past[0], K], dim=1)
            V = torch.cat([past[1], V], dim=1)
        scores = Q @ K.transpose(1, 2) / math.sqrt(d)
        old = K.shape[1] - T
        for i in range(T):
            scores[:, i, old + i + 1 :] = -1e9
        x = x + F.softmax(scores, dim=-1) @ V @ p["out"]
        x = x + F.relu(norm(x) @ p["up"]) @ p["down"]
        return x, (K, V)

    def language_model(ids, params, past=None):
        start = past[0][0].shape[1] if past else 0
        x = params["tokens"][ids] + params["positions"][start : start + ids.shape[1]]
        cache = []
        for i, p in enumerate(params["blocks"]):
            x, kv = prenorm_block(x, p, past[i] if past else None)
            cache.append(kv)
        return norm(x) @ params["tokens"].T, cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        tensors = [params["tokens"], params["positions"]]
        for p in params["blocks"]:
            tensors += p.values()
        for t in tensors:
            t.requires_grad = True
        optimiser = torch.optim.Adam(tensors, lr=learning_rate)
        losses = []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            logits, _ = language_model(x, params)
            loss = F.cross_entropy(logits.view(-1, logits.shape[-1]), y.view(-1))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
        return losses

    def continue_tokens(prompt, params, count):
        out, new, past = list(prompt), prompt, None
        for _ in range(count):
            logits, past = language_model(torch.tensor([new]), params, past)
            new = [logits[0, -1].argmax().item()]
            out += new
        return out
- name: small-language-model-first-pair-no-clearing
  problem: small-language-model
  verdict: fail
  mistakes: [first-of-a-tie, gradients-not-zeroed]
  code: |
    import math
    import torch
    import torch.nn.functional as F

    def merge(ids, pair, new):
        out, i = [], 0
        while i < len(ids):
            if i + 1 < len(ids) and (ids[i], ids[i + 1]) == pair:
                out.append(new)
                i += 2
            else:
                out.append(ids[i])
                i += 1
        return out

    def learn_merges(text, count):
        ids, merges = list(text.encode("utf-8")), []
        while len(merges) < count and len(ids) >= 2:
            counts = {}
            for pair in zip(ids, ids[1:]):
                counts[pair] = counts.get(pair, 0) + 1
            best = max(counts, key=counts.get)
            ids = merge(ids, best, 256 + len(merges))
            merges.append(best)
        return merges

    def bpe_encode(text, merges):
        ids = list(text.encode("utf-8"))
        for i, pair in enumerate(merges):
            ids = merge(ids, pair, 256 + i)
        return ids

    def bpe_decode(ids, merges):
        vocab = [bytes([i]) for i in range(256)]
        for a, b in merges:
            vocab.append(vocab[a] + vocab[b])
        return b"".join(vocab[i] for i in ids).decode("utf-8", errors="replace")

    def shifted_batch(ids, starts, length):
        inputs = [ids[s : s + length] for s in starts]
        targets = [ids[s + 1 : s + length + 1] for s in starts]
        return torch.stack(inputs), torch.stack(targets)

    def norm(x):
        return x / torch.sqrt((x**2).mean(dim=-1, keepdim=True) + 1e-6)

    def prenorm_block(x, p, past=None):
        B, T, d = x.shape
        h = norm(x)
        Q, K, V = h @ p["q"], h @ p["k"], h @ p["v"]
        if past is not None:
            K = torch.cat([past[0], K], dim=1)
            V = torch.cat([past[1], V], dim=1)
        scores = Q @ K.transpose(1, 2) / math.sqrt(d)
        old = K.shape[1] - T
        for i in range(T):
            scores[:, i, old + i + 1 :] = -1e9
        x = x + F.softmax(scores, dim=-1) @ V @ p["out"]
        x = x + F.relu(norm(x) @ p["up"]) @ p["down"]
        return x, (K, V)

    def language_model(ids, params, past=None):
        start = past[0][0].shape[1] if past else 0
        x = params["tokens"][ids] + params["positions"][start : start + ids.shape[1]]
        cache = []
        for i, p in enumerate(params["blocks"]):
            x, kv = prenorm_block(x, p, past[i] if past else None)
            cache.append(kv)
        return norm(x) @ params["tokens"].T, cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        tensors = [params["tokens"], params["positions"]]
        for p in params["blocks"]:
            tensors += p.values()
        for t in tensors:
            t.requires_grad = True
        optimiser = torch.optim.Adam(tensors, lr=learning_rate)
        losses = []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            logits, _ = language_model(x, params)
            loss = F.cross_entropy(logits.view(-1, logits.shape[-1]), y.view(-1))
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
        return losses

    def continue_tokens(prompt, params, count):
        out, new, past = list(prompt), prompt, None
        for _ in range(count):
            logits, past = language_model(torch.tensor([new]), params, past)
            new = [logits[0, -1].argmax().item()]
            out += new
        return out
- name: small-language-model-positions-restart
  problem: small-language-model
  verdict: fail
  mistakes: [positions-restart]
  code: |
    import math
    import torch
    import torch.nn.functional as F

    def merge(ids, pair, new):
        out, i = [], 0
        while i < len(ids):
            if i + 1 < len(ids) and (ids[i], ids[i + 1]) == pair:
                out.append(new)
                i += 2
            else:
                out.append(ids[i])
                i += 1
        return out

    def learn_merges(text, count):
        ids, merges = list(text.encode("utf-8")), []
        while len(merges) < count and len(ids) >= 2:
            counts = {}
            for pair in zip(ids, ids[1:]):
                counts[pair] = counts.get(pair, 0) + 1
            best = max(sorted(counts), key=counts.get)
            ids = merge(ids, best, 256 + len(merges))
            merges.append(best)
        return merges

    def bpe_encode(text, merges):
        ids = list(text.encode("utf-8"))
        for i, pair in enumerate(merges):
            ids = merge(ids, pair, 256 + i)
        return ids

    def bpe_decode(ids, merges):
        vocab = [bytes([i]) for i in range(256)]
        for a, b in merges:
            vocab.append(vocab[a] + vocab[b])
        return b"".join(vocab[i] for i in ids).decode("utf-8", errors="replace")

    def shifted_batch(ids, starts, length):
        inputs = [ids[s : s + length] for s in starts]
        targets = [ids[s + 1 : s + length + 1] for s in starts]
        return torch.stack(inputs), torch.stack(targets)

    def norm(x):
        return x / torch.sqrt((x**2).mean(dim=-1, keepdim=True) + 1e-6)

    def prenorm_block(x, p, past=None):
        B, T, d = x.shape
        h = norm(x)
        Q, K, V = h @ p["q"], h @ p["k"], h @ p["v"]
        if past is not None:
            K = torch.cat([past[0], K], dim=1)
            V = torch.cat([past[1], V], dim=1)
        scores = Q @ K.transpose(1, 2) / math.sqrt(d)
        old = K.shape[1] - T
        for i in range(T):
            scores[:, i, old + i + 1 :] = -1e9
        x = x + F.softmax(scores, dim=-1) @ V @ p["out"]
        x = x + F.relu(norm(x) @ p["up"]) @ p["down"]
        return x, (K, V)

    def language_model(ids, params, past=None):
        start = past[0][0].shape[1] if past else 0
        x = params["tokens"][ids] + params["positions"][: ids.shape[1]]
        cache = []
        for i, p in enumerate(params["blocks"]):
            x, kv = prenorm_block(x, p, past[i] if past else None)
            cache.append(kv)
        return norm(x) @ params["tokens"].T, cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        tensors = [params["tokens"], params["positions"]]
        for p in params["blocks"]:
            tensors += p.values()
        for t in tensors:
            t.requires_grad = True
        optimiser = torch.optim.Adam(tensors, lr=learning_rate)
        losses = []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            logits, _ = language_model(x, params)
            loss = F.cross_entropy(logits.view(-1, logits.shape[-1]), y.view(-1))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            losses.append(loss.item())
        return losses

    def continue_tokens(prompt, params, count):
        out, new, past = list(prompt), prompt, None
        for _ in range(count):
            logits, past = language_model(torch.tensor([new]), params, past)
            new = [logits[0, -1].argmax().item()]
            out += new
        return out
- name: small-language-model-expert
  problem: small-language-model
  verdict: pass
  code: |
    from collections import Counter
    from itertools import pairwise
    import torch
    import torch.nn.functional as F

    def learn_merges(text, count):
        s, merges = text.encode().decode("latin1"), []
        for new in range(256, 256 + count):
            if not (counts := Counter(pairwise(s))):
                break
            a, b = min(counts, key=lambda pair: (-counts[pair], pair))
            s = s.replace(a + b, chr(new))
            merges.append((ord(a), ord(b)))
        return merges

    def bpe_encode(text, merges):
        s = text.encode().decode("latin1")
        for new, (a, b) in enumerate(merges, 256):
            s = s.replace(chr(a) + chr(b), chr(new))
        return [*map(ord, s)]

    def bpe_decode(ids, merges):
        def spell(tokens):
            return b"".join(bytes([t]) if t < 256 else spell(merges[t - 256]) for t in tokens)
        return spell(ids).decode(errors="replace")

    def shifted_batch(ids, starts, length):
        windows = ids.unfold(0, length + 1, 1)[starts]
        return windows[:, :-1], windows[:, 1:]

    def norm(x):
        return F.rms_norm(x, x.shape[-1:], eps=1e-6)

    def prenorm_block(x, p, past=None):
        q, k, v = (norm(x) @ p[name] for name in "qkv")
        if past:
            k, v = (torch.cat(pair, 1) for pair in zip(past, (k, v)))
        t, s = q.size(1), k.size(1)
        x = x + F.scaled_dot_product_attention(q, k, v, torch.ones(t, s, dtype=bool).tril(s - t)) @ p["out"]
        return x + (norm(x) @ p["up"]).relu() @ p["down"], (k, v)

    def language_model(ids, params, past=None):
        positions = torch.arange(ids.size(1)) + (past[0][0].size(1) if past else 0)
        x = F.embedding(ids, params["tokens"]) + F.embedding(positions, params["positions"])
        cache = list(past or [None] * len(params["blocks"]))
        for i, p in enumerate(params["blocks"]):
            x, cache[i] = prenorm_block(x, p, cache[i])
        return F.linear(norm(x), params["tokens"]), cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        leaves = [t.requires_grad_() for t in torch.utils._pytree.tree_leaves(params)]
        optimiser, losses = torch.optim.Adam(leaves, learning_rate), []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            (loss := F.cross_entropy(language_model(x, params)[0].mT, y)).backward()
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        return losses

    @torch.inference_mode()
    def continue_tokens(prompt, params, count):
        chunks, past = [torch.tensor([prompt])], None
        for _ in range(count):
            logits, past = language_model(chunks[-1], params, past=past)
            chunks.append(logits[:, -1:].argmax(-1))
        return torch.cat(chunks, 1)[0].tolist()

# Written after reading the tests, to try their gaps.

- name: debug-a-training-loop-never-shuffles
  problem: debug-a-training-loop
  verdict: fail
  mistakes: [order-ignored]
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        for order in orders:
            model.train()
            shuffled = x
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
                optimiser.zero_grad()
            model.eval()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: debug-a-training-loop-never-evaluates
  problem: debug-a-training-loop
  verdict: fail
  mistakes: [missing-eval-mode]
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        for order in orders:
            model.train()
            shuffled = x[order]
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[order][start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
                optimiser.zero_grad()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: debug-a-training-loop-two-faults-left
  problem: debug-a-training-loop
  verdict: fail
  mistakes: [labels-not-shuffled, missing-zero-grad]
  code: |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        x_val, y_val = validation
        losses = []
        for order in orders:
            model.train()
            shuffled = x[order]
            for start in range(0, len(x), batch_size):
                inputs = shuffled[start : start + batch_size]
                labels = y[start : start + batch_size]
                loss = F.cross_entropy(model(inputs), labels)
                loss.backward()
                optimiser.step()
            model.eval()
            with torch.no_grad():
                losses.append(F.cross_entropy(model(x_val), y_val).item())
        return losses
- name: small-language-model-rereads-everything
  problem: small-language-model
  verdict: fail
  mistakes: [cache-not-used]
  code: |
    from collections import Counter
    from itertools import pairwise
    import torch
    import torch.nn.functional as F

    def learn_merges(text, count):
        s, merges = text.encode().decode("latin1"), []
        for new in range(256, 256 + count):
            if not (counts := Counter(pairwise(s))):
                break
            a, b = min(counts, key=lambda pair: (-counts[pair], pair))
            s = s.replace(a + b, chr(new))
            merges.append((ord(a), ord(b)))
        return merges

    def bpe_encode(text, merges):
        s = text.encode().decode("latin1")
        for new, (a, b) in enumerate(merges, 256):
            s = s.replace(chr(a) + chr(b), chr(new))
        return [*map(ord, s)]

    def bpe_decode(ids, merges):
        def spell(tokens):
            return b"".join(bytes([t]) if t < 256 else spell(merges[t - 256]) for t in tokens)
        return spell(ids).decode(errors="replace")

    def shifted_batch(ids, starts, length):
        windows = ids.unfold(0, length + 1, 1)[starts]
        return windows[:, :-1], windows[:, 1:]

    def norm(x):
        return F.rms_norm(x, x.shape[-1:], eps=1e-6)

    def prenorm_block(x, p, past=None):
        q, k, v = (norm(x) @ p[name] for name in "qkv")
        if past:
            k, v = (torch.cat(pair, 1) for pair in zip(past, (k, v)))
        t, s = q.size(1), k.size(1)
        x = x + F.scaled_dot_product_attention(q, k, v, torch.ones(t, s, dtype=bool).tril(s - t)) @ p["out"]
        return x + (norm(x) @ p["up"]).relu() @ p["down"], (k, v)

    def language_model(ids, params, past=None):
        positions = torch.arange(ids.size(1)) + (past[0][0].size(1) if past else 0)
        x = F.embedding(ids, params["tokens"]) + F.embedding(positions, params["positions"])
        cache = list(past or [None] * len(params["blocks"]))
        for i, p in enumerate(params["blocks"]):
            x, cache[i] = prenorm_block(x, p, cache[i])
        return F.linear(norm(x), params["tokens"]), cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        leaves = [t.requires_grad_() for t in torch.utils._pytree.tree_leaves(params)]
        optimiser, losses = torch.optim.Adam(leaves, learning_rate), []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            (loss := F.cross_entropy(language_model(x, params)[0].mT, y)).backward()
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        return losses

    @torch.inference_mode()
    def continue_tokens(prompt, params, count):
        chunks, past = [torch.tensor([prompt])], None
        for _ in range(count):
            logits, past = language_model(torch.cat(chunks, 1), params)
            chunks.append(logits[:, -1:].argmax(-1))
        return torch.cat(chunks, 1)[0].tolist()
- name: small-language-model-extends-the-prompt
  problem: small-language-model
  verdict: fail
  mistakes: [mutates-input]
  code: |
    from collections import Counter
    from itertools import pairwise
    import torch
    import torch.nn.functional as F

    def learn_merges(text, count):
        s, merges = text.encode().decode("latin1"), []
        for new in range(256, 256 + count):
            if not (counts := Counter(pairwise(s))):
                break
            a, b = min(counts, key=lambda pair: (-counts[pair], pair))
            s = s.replace(a + b, chr(new))
            merges.append((ord(a), ord(b)))
        return merges

    def bpe_encode(text, merges):
        s = text.encode().decode("latin1")
        for new, (a, b) in enumerate(merges, 256):
            s = s.replace(chr(a) + chr(b), chr(new))
        return [*map(ord, s)]

    def bpe_decode(ids, merges):
        def spell(tokens):
            return b"".join(bytes([t]) if t < 256 else spell(merges[t - 256]) for t in tokens)
        return spell(ids).decode(errors="replace")

    def shifted_batch(ids, starts, length):
        windows = ids.unfold(0, length + 1, 1)[starts]
        return windows[:, :-1], windows[:, 1:]

    def norm(x):
        return F.rms_norm(x, x.shape[-1:], eps=1e-6)

    def prenorm_block(x, p, past=None):
        q, k, v = (norm(x) @ p[name] for name in "qkv")
        if past:
            k, v = (torch.cat(pair, 1) for pair in zip(past, (k, v)))
        t, s = q.size(1), k.size(1)
        x = x + F.scaled_dot_product_attention(q, k, v, torch.ones(t, s, dtype=bool).tril(s - t)) @ p["out"]
        return x + (norm(x) @ p["up"]).relu() @ p["down"], (k, v)

    def language_model(ids, params, past=None):
        positions = torch.arange(ids.size(1)) + (past[0][0].size(1) if past else 0)
        x = F.embedding(ids, params["tokens"]) + F.embedding(positions, params["positions"])
        cache = list(past or [None] * len(params["blocks"]))
        for i, p in enumerate(params["blocks"]):
            x, cache[i] = prenorm_block(x, p, cache[i])
        return F.linear(norm(x), params["tokens"]), cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        leaves = [t.requires_grad_() for t in torch.utils._pytree.tree_leaves(params)]
        optimiser, losses = torch.optim.Adam(leaves, learning_rate), []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            (loss := F.cross_entropy(language_model(x, params)[0].mT, y)).backward()
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        return losses

    @torch.inference_mode()
    def continue_tokens(prompt, params, count):
        chunks, past = [torch.tensor([prompt])], None
        for _ in range(count):
            logits, past = language_model(chunks[-1], params, past=past)
            chunks.append(logits[:, -1:].argmax(-1))
        prompt += [chunk.item() for chunk in chunks[1:]]
        return prompt
- name: small-language-model-ignores-epsilon
  problem: small-language-model
  verdict: fail
  mistakes: [missing-epsilon]
  code: |
    from collections import Counter
    from itertools import pairwise
    import torch
    import torch.nn.functional as F

    def learn_merges(text, count):
        s, merges = text.encode().decode("latin1"), []
        for new in range(256, 256 + count):
            if not (counts := Counter(pairwise(s))):
                break
            a, b = min(counts, key=lambda pair: (-counts[pair], pair))
            s = s.replace(a + b, chr(new))
            merges.append((ord(a), ord(b)))
        return merges

    def bpe_encode(text, merges):
        s = text.encode().decode("latin1")
        for new, (a, b) in enumerate(merges, 256):
            s = s.replace(chr(a) + chr(b), chr(new))
        return [*map(ord, s)]

    def bpe_decode(ids, merges):
        def spell(tokens):
            return b"".join(bytes([t]) if t < 256 else spell(merges[t - 256]) for t in tokens)
        return spell(ids).decode(errors="replace")

    def shifted_batch(ids, starts, length):
        windows = ids.unfold(0, length + 1, 1)[starts]
        return windows[:, :-1], windows[:, 1:]

    def norm(x):
        return F.rms_norm(x, x.shape[-1:])

    def prenorm_block(x, p, past=None):
        q, k, v = (norm(x) @ p[name] for name in "qkv")
        if past:
            k, v = (torch.cat(pair, 1) for pair in zip(past, (k, v)))
        t, s = q.size(1), k.size(1)
        x = x + F.scaled_dot_product_attention(q, k, v, torch.ones(t, s, dtype=bool).tril(s - t)) @ p["out"]
        return x + (norm(x) @ p["up"]).relu() @ p["down"], (k, v)

    def language_model(ids, params, past=None):
        positions = torch.arange(ids.size(1)) + (past[0][0].size(1) if past else 0)
        x = F.embedding(ids, params["tokens"]) + F.embedding(positions, params["positions"])
        cache = list(past or [None] * len(params["blocks"]))
        for i, p in enumerate(params["blocks"]):
            x, cache[i] = prenorm_block(x, p, cache[i])
        return F.linear(norm(x), params["tokens"]), cache

    def train_language_model(ids, params, schedule, length, learning_rate):
        leaves = [t.requires_grad_() for t in torch.utils._pytree.tree_leaves(params)]
        optimiser, losses = torch.optim.Adam(leaves, learning_rate), []
        for starts in schedule:
            x, y = shifted_batch(ids, starts, length)
            (loss := F.cross_entropy(language_model(x, params)[0].mT, y)).backward()
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
        return losses

    @torch.inference_mode()
    def continue_tokens(prompt, params, count):
        chunks, past = [torch.tensor([prompt])], None
        for _ in range(count):
            logits, past = language_model(chunks[-1], params, past=past)
            chunks.append(logits[:, -1:].argmax(-1))
        return torch.cat(chunks, 1)[0].tolist()
- name: boosted-trees-columns-of-the-table
  problem: boosted-trees
  verdict: fail
  mistakes: [columns-of-new-rows]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table.select_dtypes("number").fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - np.argmin(losses) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new[features.columns]))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-keeps-the-leak
  problem: boosted-trees
  verdict: fail
  mistakes: []
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - np.argmin(losses) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted"])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-cities-unsorted
  problem: boosted-trees
  verdict: fail
  mistakes: [cities-not-sorted]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = train.city.dropna().unique()
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - np.argmin(losses) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-splits-equal-values
  problem: boosted-trees
  verdict: fail
  mistakes: [not-finite, split-between-equal-values]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(True, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - np.argmin(losses) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-tie-is-a-new-low
  problem: boosted-trees
  verdict: fail
  mistakes: [tie-improves]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) - 1 - (len(losses) - 1 - np.argmin(losses[::-1])) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: (len(losses) - 1 - np.argmin(losses[::-1])) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-patience-not-renewed
  problem: boosted-trees
  verdict: fail
  mistakes: [patience-not-renewed]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or sum(losses[i] >= min(losses[:i]) for i in range(1, len(losses))) < patience):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: boosted-trees-compares-with-last-round
  problem: boosted-trees
  verdict: fail
  mistakes: [compared-with-last-round]
  code: |
    import numpy as np
    import pandas as pd

    leaking_column = "reminders"

    def prepare_table(train, table):
        medians = train.median(numeric_only=True)
        cities = sorted(set(train.city.dropna()))
        dummies = pd.get_dummies(table.city).reindex(columns=cities, fill_value=False).add_prefix("city=")
        return pd.concat([table[medians.index].fillna(medians), dummies], axis=1)

    def grow_tree(X, r, depth):
        n = len(r)
        if depth and n > 1:
            order = X.argsort(0)
            xs, S, k = np.take_along_axis(X, order, 0).T, r[order].cumsum(0)[:-1].T, np.arange(1, n)
            gain = np.where(np.diff(xs) > 0, S**2 / k + (r.sum() - S) ** 2 / (n - k) - r.sum() ** 2 / n, 0).round(9)
            j, i = np.unravel_index(gain.argmax(), gain.shape)
            if gain[j, i] > 0:
                t = xs[j, i : i + 2].mean()
                return j, t, *(grow_tree(X[m], r[m], depth - 1) for m in (X[:, j] <= t, X[:, j] > t))
        return r.mean()

    def tree_predict(tree, X):
        match tree:
            case (j, t, left, right):
                return np.where(X[:, j] <= t, tree_predict(left, X), tree_predict(right, X))
        return np.full(len(X), tree)

    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
        z, v, trees, losses = 0, 0, [], []
        while len(trees) < rounds and (not losses or len(losses) <= patience or (np.diff(losses)[-patience:] < 0).any()):
            trees.append(tree := grow_tree(X, y - sigmoid(z), depth))
            z, v = z + rate * tree_predict(tree, X), v + rate * tree_predict(tree, X_val)
            losses.append(np.mean(np.logaddexp(0, v) - y_val * v))
        return trees[: np.argmin(losses) + 1], losses

    def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
        t = np.r_[np.inf, np.unique(p)[::-1]]
        refused = p >= t[:, None]
        return t[np.argmin(refused @ (1 - y) * false_alarm_cost + ~refused @ y * miss_cost)]

    def predict_defaults(train, new):
        features = train.drop(columns=["defaulted", leaking_column])
        X, N = (prepare_table(features, t).to_numpy(float) for t in (features, new))
        y, folds, out = train.defaulted.to_numpy(), np.arange(len(train)) % 5, []
        for k in range(5):
            v = folds == k
            trees, _ = boost_trees(X[~v], y[~v], X[v], y[v], 1.0, 2, 200, 15)
            out.append(sigmoid(sum(tree_predict(t, N) for t in trees)))
        return np.mean(out, axis=0)
- name: autograd-engine-parents-first-seen
  problem: autograd-engine
  verdict: fail
  mistakes: [passed-on-too-early]
  code: |
    import numpy as np

    class Node:
        def __init__(self, data, parents=()):
            self.data = np.array(data, dtype=float)
            self.parents = list(parents)
            self.grad = np.zeros_like(self.data)
        def __add__(self, other):
            def left(g):
                return unbroadcast(g, self.data.shape)
            def right(g):
                return unbroadcast(g, other.data.shape)
            return Node(self.data + other.data, [(self, left), (other, right)])
        def __mul__(self, other):
            def left(g):
                return unbroadcast(g * other.data, self.data.shape)
            def right(g):
                return unbroadcast(g * self.data, other.data.shape)
            return Node(self.data * other.data, [(self, left), (other, right)])
        def tanh(self):
            t = np.tanh(self.data)
            return Node(t, [(self, lambda g: g * (1 - t**2))])

    def backpropagate(root):
        order = []
        def visit(node):
            if node not in order:
                order.insert(0, node)
                for parent, rule in node.parents:
                    visit(parent)
        visit(root)
        for node in order:
            node.grad = np.zeros(node.data.shape)
        root.grad = 1.0
        for node in order[::-1]:
            for parent, rule in node.parents:
                parent.grad += rule(node.grad)

    def unbroadcast(g, shape):
        while np.ndim(g) > len(shape):
            g = g.sum(axis=0)
        for i in range(len(shape)):
            if shape[i] == 1:
                g = g.sum(axis=i, keepdims=True)
        return g

    def product(a, b):
        return Node(a.data @ b.data, [(a, lambda g: g @ b.data.T), (b, lambda g: a.data.T @ g)])

    def average(a):
        return Node(a.data.mean(), [(a, lambda g: np.ones(a.data.shape) * g / a.data.size)])

    class TanhLayer:
        def __init__(self, W, b):
            self.weights = Node(W)
            self.bias = Node(b)
        def __call__(self, x):
            return (product(x, self.weights) + self.bias).tanh()
        def parameters(self):
            return [self.weights, self.bias]

    def descend(parameters, learning_rate):
        for p in parameters:
            p.data -= learning_rate * p.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers = [TanhLayer(W, b) for W, b in weights]
        losses = []
        for step in range(steps):
            out = Node(X)
            for layer in layers:
                out = layer(out)
            error = out + Node(-y.reshape(-1, 1))
            loss = average(error * error)
            losses.append(float(loss.data))
            backpropagate(loss)
            for layer in layers:
                descend(layer.parameters(), learning_rate)
        return losses
- name: torch-training-loop-compares-with-last-epoch
  problem: torch-training-loop
  verdict: fail
  mistakes: [compared-with-last-epoch]
  code: |
    import copy
    import torch
    import torch.nn.functional as F

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = F.cross_entropy(model(x), y)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        total, count = 0, 0
        with torch.no_grad():
            for x, y in batches:
                total += F.cross_entropy(model(x), y).item() * len(y)
                count += len(y)
        return total / count

    def fit_early(model, train, validate, max_epochs, patience):
        losses, best, waited = [], float("inf"), 0
        for epoch in range(max_epochs):
            train()
            loss = validate()
            losses.append(loss)
            if loss < best:
                best = loss
                waited = 0
                saved = copy.deepcopy(model.state_dict())
            else:
                waited += 1
                best = loss
            if waited == patience:
                break
        model.load_state_dict(saved)
        return losses
