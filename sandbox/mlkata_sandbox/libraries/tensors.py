"""PyTorch."""

import ast
import importlib
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from mlkata_sandbox.encoding import convert
from mlkata_sandbox.libraries.library import LibrarySetup
from mlkata_sandbox.protocol import Failure
from mlkata_sandbox.values import Layer, Network, Tensor, rebuild


class PyTorch(LibrarySetup):
    """How a warm parent gets PyTorch ready, and what a child does for it around each call."""

    package, title, alias = "torch", "PyTorch", "torch"
    # Every optimiser imports `_dynamo`, which takes over a second.
    preloaded = "torch._dynamo torch.utils.data"
    preloaded_without_files = """torch._subclasses.schema_check_mode torch.nn.attention.bias
        torch.utils.checkpoint torch.utils.serialization.config"""

    def load(self, *, files_open: bool) -> None:
        """Turns TorchScript off, so that `jit.script` and `jit.trace` return what they are given.

        It would look for a function's source on disk. The results are the same without it.
        """
        os.environ["PYTORCH_JIT"] = "0"
        super().load(files_open=files_open)
        del os.environ["PYTORCH_JIT"]

    def prepare(self) -> None:
        torch = sys.modules["torch"]
        torch.set_num_threads(1)
        _train_briefly(torch)
        _compile_forward_rules(torch)
        # OpenMP ends the process when it cannot start a thread. One thread gives the same results.
        vars(torch).update(set_num_threads=_ignore, set_num_interop_threads=_ignore)
        vars(torch).update(compile=_uncompiled, save=_save)
        torch.utils.data.dataloader._MultiProcessingDataLoaderIter.__init__ = _refuse_workers
        convert(torch.Tensor, _as_tensor)
        convert(torch.nn.Module, _as_network)
        rebuild(Tensor, _tensor_from)
        rebuild(Network, _network_from)

    def before_load(self) -> None:
        torch = sys.modules["torch"]
        torch.set_default_dtype(torch.float32)
        torch.set_grad_enabled(True)
        self.before_call()

    def before_call(self) -> None:
        """A call that makes a layer gets the same weights, whatever ran before it."""
        sys.modules["torch"].default_generator.manual_seed(0)

    def explained(self, failure: Failure) -> Failure:
        if "DefaultCPUAllocator" in failure.message or failure.message == "std::bad_alloc":
            return Failure("memory", "MemoryError", "", failure.line, ["MemoryError"])
        return failure


def _train_briefly(torch: Any) -> None:
    """The first convolution reads /proc, and the first optimiser and `repr` import modules."""
    nn = torch.nn
    model = nn.Sequential(nn.Conv2d(1, 2, 3), nn.ReLU(), nn.Flatten(), nn.Linear(8, 2))
    data = torch.utils.data.TensorDataset(torch.ones(2, 1, 4, 4), torch.tensor([0, 1]))
    for optimiser in torch.optim.SGD(model.parameters()), torch.optim.Adam(model.parameters()):
        for images, labels in torch.utils.data.DataLoader(data, batch_size=2, shuffle=True):
            optimiser.zero_grad()
            loss = nn.functional.cross_entropy(model(images), labels)
            loss.backward(torch.ones(()))
            optimiser.step()
    repr(loss)


def _compile_forward_rules(torch: Any) -> None:
    """Loads the rules that `jvp` and `hessian` use, which need TorchScript on as they load."""
    torch.jit._state.enable()
    importlib.import_module("torch._decomp.decompositions_for_jvp")
    torch.jit._state.disable()


def _ignore(*_: object) -> None:
    pass


def _uncompiled(model: object = None, **_: object) -> object:
    """Stands for `torch.compile`. No compiler can run here, and the results are the same."""
    return _uncompiled if model is None else model


def _save(obj: object, f: Any, *arguments: Any, **options: Any) -> None:
    """Opens a path with Python's `open`, since PyTorch's own would go to the real disk."""
    is_path = isinstance(f, str | os.PathLike)
    with Path(f).open("wb") if is_path else nullcontext(f) as stream:
        sys.modules["torch.serialization"].save(obj, stream, *arguments, **options)


def _refuse_workers(*_: object) -> NoReturn:
    raise RuntimeError(
        "a DataLoader cannot start workers here. Use num_workers=0: the batches are the same."
    )


def _as_tensor(tensor: Any) -> Tensor:
    torch = sys.modules["torch"]
    dense = tensor.detach().to_dense()
    if dense.dtype == torch.bfloat16:  # NumPy has no such type.
        dense = dense.float()
    kind = str(tensor.dtype).removeprefix("torch.")
    return Tensor.of(dense.numpy(force=True), kind, tensor.requires_grad)


def _tensor_from(numbers: np.ndarray[Any, Any], kind: str, requires_grad: bool) -> Any:
    torch = sys.modules["torch"]
    tensor = torch.from_numpy(numbers.copy()).to(getattr(torch, kind))
    return tensor.requires_grad_(requires_grad and tensor.is_floating_point())


def _as_network(module: Any) -> Network:
    state = {name: _as_tensor(each) for name, each in module.state_dict(keep_vars=True).items()}
    return Network(_layer_of(module), state, module.training)


def _layer_of(module: Any) -> Layer:
    """PyTorch's own layers print the arguments that they were made with."""
    name = type(module).__name__
    if name == "Sequential":
        return Layer(name, tuple(map(_layer_of, module)), {})
    try:
        call = ast.parse(f"layer({module.extra_repr()})", mode="eval").body
        assert isinstance(call, ast.Call)
        keywords = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
        return Layer(name, tuple(map(ast.literal_eval, call.args)), keywords)
    except (SyntaxError, ValueError):
        return Layer(name, (), {})


def _module_from(layer: Layer) -> Any:
    arguments = (_module_from(each) if type(each) is Layer else each for each in layer.arguments)
    return getattr(sys.modules["torch.nn"], layer.name)(*arguments, **layer.keywords)


def _network_from(layer: Layer, state: dict[str, Any], is_training: bool) -> Any:
    module = _module_from(layer)
    wants_gradient = {name: each.requires_grad for name, each in state.items()}
    module.load_state_dict({name: each.detach() for name, each in state.items()}, assign=True)
    for name, parameter in module.named_parameters():
        parameter.requires_grad_(wants_gradient[name])
    return module.train(is_training)
