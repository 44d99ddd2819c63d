"""The weights file, in integers. `docs/training.md` gives its layout."""

import io

import numpy as np
import torch
from model import ACTIVATION_SCALE, CHANNELS, EMBEDDING_SCALE, HEAD_SCALE, WEIGHT_SCALE, Model
from torch import Tensor

MAGIC = b"HEXNET\x00\x01"


def _parts(model: Model) -> list[tuple[Tensor, str, float, float]]:
    """Views of the weights in the file's order, each with its type, scale and offset."""
    parts = [(model.embeddings.data, "i1", float(EMBEDDING_SCALE), 0.0)]
    for layer in model.layers():
        quads = layer.weight.data.view(CHANNELS, -1, 4).transpose(0, 1)
        parts.append((quads, "i1", WEIGHT_SCALE, 0))
        # The offset makes the integer shift round to nearest.
        parts.append((layer.bias.data, "<i4", ACTIVATION_SCALE * WEIGHT_SCALE, WEIGHT_SCALE / 2))
    return [*parts, (model.heads.data, "<i2", HEAD_SCALE, 0)]


def to_bytes(model: Model) -> bytes:
    integers = (
        (values * scale + offset).round().numpy().astype(kind).tobytes()
        for values, kind, scale, offset in _parts(model)
    )
    return b"".join([MAGIC, bytes([len(model.blocks)]), *integers])


def from_bytes(data: bytes) -> Model:
    if not data.startswith(MAGIC) or data == MAGIC:
        raise ValueError("not a weights file of this version")
    model, stream = Model(data[len(MAGIC)]), io.BytesIO(data[len(MAGIC) + 1 :])
    if len(data) != len(to_bytes(model)):
        raise ValueError("the weights file has the wrong length")
    for values, kind, scale, offset in _parts(model):
        integers = np.frombuffer(stream.read(values.numel() * np.dtype(kind).itemsize), kind)
        values.copy_((torch.tensor(integers).view(values.shape) - offset) / scale)
    return model
