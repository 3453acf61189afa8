"""Trains one network on the files that examples.py made.

    train.py survey|pieces FOLDER OUT.safetensors --steps N [--seed N] [--stop N] [--resume EARLIER.safetensors]
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from networks import PIECES, SURVEY, Network
from torch import Tensor
from torch.nn import functional

Losses = dict[str, Tensor]
# Channels that change sign in a mirror.
MIRRORED = {"survey": [1, 6], "pieces": [5]}


def batches(folder: Path, name: str, size: int, rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    files = [[np.load(str(path).replace("-pictures", part), "r") for part in ("-pictures", "-targets")] for path in sorted(folder.glob(f"{name}-*-pictures.npy"))]
    places = [(file, row) for file in files for row in range(len(file[0]))]
    if len(places) < size:
        raise SystemExit(f"{folder} has too few {name}")
    while True:
        for chosen in rng.permutation(len(places))[: len(places) // size * size].reshape(-1, size):
            pictures, targets = (torch.from_numpy(np.stack([places[k][0][part][places[k][1]] for k in chosen])) for part in (0, 1))
            yield pictures, targets.float()


def varied(network: str, pictures: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """The network's input: levels from -1 to 1, then the lean. Half are mirrored, and maps are also turned over their diagonal."""
    half = len(pictures) // 2
    pictures[:half], targets[:half] = pictures[:half].flip(2), targets[:half].flip(3)
    targets[:half, MIRRORED[network]] *= -1
    if network == "pieces":
        targets[:half, 7:11] = targets[:half, [8, 7, 10, 9]]
    else:
        pictures[::2], targets[::2] = pictures[::2].transpose(1, 2).clone(), targets[::2].transpose(2, 3)[:, [0, 2, 1, *range(3, 10)]]
        targets[::2, 5] *= -1
    gain = (1 + 0.04 * torch.randn(len(pictures), 1, 1, 1) + 0.012 * torch.randn(len(pictures), 1, 1, 3)) / 127.5
    values = torch.empty(*pictures.shape[:3], 4 if network == "pieces" else 3, dtype=torch.bfloat16)
    values[..., :3] = pictures * gain - 1
    if network == "pieces":
        values[..., 3] = targets[:, -1, :1, :1]
    return values.permute(0, 3, 1, 2), targets


def presence(logits: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, target.clamp(0), (target >= 0).float())


def survey_losses(out: Tensor, targets: Tensor) -> Losses:
    disc, lane = (targets[:, :1] > 0), targets[:, 4:5].clamp(0)
    return {
        "disc": 20 * presence(out[:, 0], targets[:, 0]),
        "way": 30 * (disc * (out[:, 1:4] - targets[:, 1:4]).abs()).mean(),
        "lane": 12 * presence(out[:, 4], targets[:, 4]),
        "heading": 3 * (lane * (out[:, 5:7] - targets[:, 5:7]).square()).mean(),
        "end": 25 * presence(out[:, 7], targets[:, 7]),
        "piece": 8 * presence(out[:, 8], targets[:, 8]),
        "obstacle": 2 * presence(out[:, 9], targets[:, 9]),
    }


def piece_losses(out: Tensor, targets: Tensor) -> Losses:
    """Outputs: kind (8), colour (13), shade (3), the way to the foot (2), cover (4)."""
    out, targets = out.permute(0, 2, 3, 1).flatten(0, 2), targets.permute(0, 2, 3, 1).flatten(0, 2)
    kind, unit = targets[:, 0].long(), 20 / len(out)
    near, truth = out[kind != 0], targets[kind != 0]
    is_plastic, is_edge = (truth[:, 1] >= 0) & (truth[:, 0] > 0), truth[:, 0] < 0
    return {
        "kind": unit * functional.cross_entropy(out[:, :8], kind, ignore_index=-1, reduction="sum"),
        "colour": 0.5 * unit * functional.cross_entropy(near[is_plastic, 8:21], truth[is_plastic, 1].long(), reduction="sum"),
        "shade": 0.4 * unit * (near[is_plastic, 21:24] - truth[is_plastic, 2:5]).abs().sum(),
        "way": 0.3 * unit * ((1 - 0.7 * is_edge[:, None]) * functional.smooth_l1_loss(near[:, 24:26], truth[:, 5:7], reduction="none", beta=0.2)).sum(),
        "cover": 2 * presence(out[:, 26:30], targets[:, 7:11]),
    }


def orthogonalised(update: Tensor) -> Tensor:
    """The Newton-Schulz iteration of the Muon optimiser."""
    x = update.reshape(len(update), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.reshape(update.shape)


def train(name: str, folder: Path, out: Path, steps: int, seed: int, stop: int | None, resume: Path | None) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network, losses = (Network(3, SURVEY), survey_losses) if name == "survey" else (Network(4, PIECES), piece_losses)
    network = network.to(memory_format=torch.channels_last)
    sets = [batches(folder, "maps", 12, rng)] if name == "survey" else [batches(folder, "discs", 16, rng), batches(folder, "spots", 12, rng)]
    if resume:
        network.resume(resume, varied(name, *next(sets[0]))[0].float())
    filters = [convolution.weight for convolution in network.convolutions[:-1]]
    momenta = [torch.zeros_like(weight) for weight in filters]
    adam = torch.optim.AdamW([p for p in network.parameters() if all(p is not weight for weight in filters)], betas=(0.9, 0.98), weight_decay=0, fused=True)
    totals: dict[str, float] = defaultdict(float)
    for step in range(1, (stop or steps) + 1):
        pace = min(step / 60, 1, (1 - step / steps) * (0.6 if resume else 1 / 0.7) + 0.01)
        network.zero_grad()
        for weight, examples in zip((1, 0.35), sets, strict=False):
            values, targets = varied(name, *next(examples))
            with torch.autocast("cpu", torch.bfloat16):
                outputs = network(values)
            parts = losses(outputs.float(), targets)
            torch.autograd.backward(weight * torch.stack(list(parts.values())).sum())
            for part, loss in parts.items():
                totals[part] += weight * loss.item() / 250
        adam.param_groups[0]["lr"] = 5e-3 * pace
        adam.step()
        with torch.no_grad():
            for weights, momentum in zip(filters, momenta, strict=True):
                assert weights.grad is not None
                momentum.lerp_(weights.grad, 0.08)
                weights.mul_(1 - 2.5e-4 * pace).sub_(orthogonalised(weights.grad.lerp(momentum, 0.92)), alpha=0.014 * pace)
        if step % 250 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", *(f"{part} {total:.3f}" for part, total in totals.items()), sep="  ", flush=True)
            totals.clear()
            network.export(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=MIRRORED)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stop", type=int, help="leave off at this step, a multiple of 250")
    parser.add_argument("--resume", type=Path, help="start from these weights, more gently")
    args = parser.parse_args()
    torch.set_num_threads(1)
    train(args.network, args.folder, args.out, args.steps, args.seed, args.stop, args.resume)


if __name__ == "__main__":
    main()
