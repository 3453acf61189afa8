"""Turns a trained network into the whole numbers that markers/src/vision/network runs.

    quantise.py survey|pieces FOLDER TRAINED.safetensors OUT.safetensors

FOLDER holds the files that examples.py made. Some of them show what range each value has.
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from networks import PIECES, SURVEY, Layer
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from train import batches, varied

# Two products with a byte must fit in 16 bits, for AVX2.
LARGEST_WEIGHT = 63
# What a step of each input byte is worth, and what a byte of 0 stands for: red, green, blue and lean.
INPUT_STEPS, INPUT_ZEROS = torch.tensor([1 / 127.5] * 3 + [0.01]), torch.tensor([-1.0] * 3 + [0.0])


def rounded(weights: Tensor, products: Tensor) -> Tensor:
    """Rounds one input's weights at a time, and has the others make up for the error (GPTQ, Frantar et al. 2022)."""
    damped = products.double() + 0.01 * products.diag().mean() * torch.eye(len(products))
    spread = torch.linalg.cholesky(torch.linalg.inv(damped), upper=True).float()
    weights = weights.clone()
    for k in range(len(spread)):
        whole = weights[:, k].round().clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        weights[:, k:] -= ((weights[:, k] - whole) / spread[k, k])[:, None] * spread[k, k:]
    return weights.round()


def quantised(layers: list[Layer], trained: dict[str, Tensor], examples: Tensor) -> dict[str, Tensor]:
    """A layer's output is its sum of products times `gain`, plus `bias`, plus the earlier layer's bytes times `carry`."""
    tensors: dict[str, Tensor] = {}
    earlier: list[tuple[Tensor, Tensor]] = []
    values, steps, zeros = functional.pad(examples, (0, 0, 0, 0, 0, 4 - examples.shape[1])), INPUT_STEPS, INPUT_ZEROS
    for index, layer in enumerate(layers):
        weight, bias, padding = trained[f"{index}.weight"].permute(3, 2, 0, 1), trained[f"{index}.bias"], (layer.kernel - 1) // 2
        weight = functional.pad(weight, (0, 0, 0, 0, 0, len(steps) - weight.shape[1]))
        output = functional.conv2d(values, weight, bias, layer.stride, padding)

        patches = functional.unfold(values[::8] / steps[:, None, None], layer.kernel, 1, padding, layer.stride).transpose(0, 1).flatten(1)
        exact = (weight * steps[:, None, None]).flatten(1)
        gain = exact.abs().amax(1).clamp(1e-12) / LARGEST_WEIGHT
        whole = rounded(exact / gain[:, None], torch.cov(patches))
        bias = bias + (exact - gain[:, None] * whole) @ patches.mean(1) + gain * (whole @ (zeros / steps).repeat_interleave(layer.kernel**2))

        carry = torch.zeros(layer.channels)
        if layer.plus is not None:
            other, carry = earlier[layer.plus]
            output = other + functional.interpolate(output, size=other.shape[2:])
        values, zeros = output.relu_(), torch.zeros(layer.channels)
        steps = torch.ones(layer.channels) if layer is layers[-1] else values.amax((0, 2, 3)).clamp(0.05) / 255
        earlier.append((values, steps))
        # By row, column, group of four inputs, output, and input in its group.
        grouped = whole.reshape(layer.channels, -1, 4, layer.kernel, layer.kernel).permute(3, 4, 1, 0, 2)
        parts = {"weight": grouped.to(torch.int8).contiguous(), "gain": gain / steps, "bias": bias / steps, "carry": carry / steps}
        tensors |= {f"{index}.{name}": part for name, part in parts.items()}
    return tensors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=["survey", "pieces"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("trained", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(1)
    layers, kind = (SURVEY, "maps") if args.network == "survey" else (PIECES, "discs")
    examples = varied(args.network, *next(batches(args.folder, kind, 800, np.random.default_rng(1))))[0].float()
    save_file(quantised(layers, load_file(args.trained), examples), args.out, {"layers": json.dumps([asdict(layer) for layer in layers])})


if __name__ == "__main__":
    main()
