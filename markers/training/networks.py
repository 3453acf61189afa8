"""The two networks, as lists of layers."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional


@dataclass(frozen=True)
class Layer:
    """A convolution of the layer before. `plus` is an earlier layer to add, which this one is first enlarged to match."""

    channels: int
    kernel: int = 3
    stride: int = 1
    plus: int | None = None


SURVEY = [Layer(16, 4, 2), Layer(32, 3, 2), Layer(48, 3, 2), Layer(48), Layer(48, plus=2), Layer(32, 1, plus=1), Layer(32), Layer(16, 1)]
PIECES = [
    Layer(32, 4, 2), Layer(32, 3, 2), Layer(32, plus=1), Layer(64, 3, 2), Layer(64), Layer(64, plus=3), Layer(96, 3, 2), Layer(96, plus=6),
    Layer(64, 1, plus=5), Layer(64), Layer(32, 1, plus=2), Layer(48), Layer(32, 1),
]


class Network(nn.Module):
    """Every layer but the last is normalised and rectified."""

    def __init__(self, inputs: int, layers: list[Layer]) -> None:
        super().__init__()
        self.layers = layers
        widths = [inputs, *(layer.channels for layer in layers)]
        self.convolutions = [nn.Conv2d(width, it.channels, it.kernel, it.stride, (it.kernel - 1) // 2, bias=it is layers[-1])
                             for width, it in zip(widths, layers, strict=False)]
        self.norms = [nn.BatchNorm2d(layer.channels, momentum=0.03) for layer in layers[:-1]]
        self.parts = nn.ModuleList([*self.convolutions, *self.norms])

    def forward(self, values: Tensor) -> Tensor:
        outputs: list[Tensor] = []
        for layer, convolution, norm in zip(self.layers, self.convolutions, self.norms, strict=False):
            values = norm(convolution(values))
            if layer.plus is not None:
                earlier = outputs[layer.plus]
                values = earlier + (values if values.shape == earlier.shape else functional.interpolate(values, scale_factor=2))
            outputs.append(values := values.relu_())
        return self.convolutions[-1].forward(values)

    @torch.no_grad()
    def resume(self, path: Path, examples: Tensor) -> None:
        """Undoes `export`, measuring on some examples what the normalisation must have been."""
        tensors = load_file(path)
        hooks = []
        for index, convolution in enumerate(self.convolutions):
            weight, bias = tensors[f"{index}.weight"].permute(3, 2, 0, 1), tensors[f"{index}.bias"]
            if convolution.bias is not None:
                convolution.load_state_dict({"weight": weight, "bias": bias})
                continue
            # The length that training keeps a filter at, which sets the size of its steps.
            shrink = weight.flatten(1).norm(dim=1) / 2.4
            convolution.weight.copy_(weight / shrink[:, None, None, None])

            def match(norm: nn.Module, inputs: tuple[Tensor], shrink: Tensor = shrink, bias: Tensor = bias) -> None:
                variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
                norm.load_state_dict({"weight": variance.sqrt() * shrink, "bias": mean * shrink + bias}, strict=False)

            hooks.append(self.norms[index].register_forward_pre_hook(match))
        self(examples)
        for hook in hooks:
            hook.remove()

    @torch.no_grad()
    def export(self, path: Path) -> None:
        """Weights are by row, column, input and output, with the normalisation folded in."""
        tensors: dict[str, Tensor] = {}
        for index, convolution in enumerate(self.convolutions):
            weight, bias = convolution.weight.data, convolution.bias.data if convolution.bias is not None else None
            if bias is None:
                state = self.norms[index].state_dict()
                gain = state["weight"] / (state["running_var"] + self.norms[index].eps).sqrt()
                weight, bias = weight * gain[:, None, None, None], state["bias"] - gain * state["running_mean"]
            tensors |= {f"{index}.weight": weight.permute(2, 3, 1, 0).contiguous(), f"{index}.bias": bias}
        save_file(tensors, path, {"layers": json.dumps([asdict(layer) for layer in self.layers])})
