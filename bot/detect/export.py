"""A trained model to int8 ONNX graphs. Run as a process of its own, so that torch's memory is given back."""

import gc
import logging
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from bot.detect.bases import fetch_base
from bot.detect.manifest import Manifest, Member
from bot.detect.network import Screen, Tagger, load_bert, load_weights


class _RowScaled(nn.Module):
    """A linear layer that brings each piece's values into the same range first.

    ONNX Runtime picks one int8 scale for a whole sentence, and BERT has a few huge values, on punctuation.
    Unscaled, they leave the words so few steps that the logits wander three times as far.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear

    def forward(self, values: Tensor) -> Tensor:
        scales = values.abs().amax(-1, keepdim=True)
        return nn.functional.linear(values / scales, self.linear.weight) * scales + self.linear.bias


class _Block(nn.Module):
    """Some layers of a tagger and the exit after them or, for the last block, the head."""

    def __init__(self, tagger: Tagger, number: int) -> None:
        super().__init__()
        self.tagger, self.number = tagger, number

    def forward(self, state: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        state = self.tagger.encode(self.number, state)
        if self.number < len(self.tagger.exits):
            return self.tagger.exits[self.number](state), state
        logit, tags = self.tagger.head(state, features)
        return logit, tags.softmax(-1)


def load_tagger(model: Path, manifest: Manifest, member: Member) -> Tagger:
    bert = load_bert(fetch_base(member.base), attention="eager")
    tagger = Tagger(bert, member.exit_layers, len(manifest.lexicon), len(manifest.kinds))
    load_weights(tagger, model / f"{member.name}.safetensors")
    tagger.merge_adapter()
    return tagger.eval()


@torch.no_grad()
def export(model: Path, out: Path, quantise: bool) -> None:
    manifest = Manifest.read(model)
    for member in manifest.members:
        tagger = load_tagger(model, manifest, member)
        shutil.copyfile(fetch_base(member.base) / "tokenizer.json", out / f"{member.name}.tokenizer.json")
        embeddings = tagger.bert.get_input_embeddings().weight
        np.save(out / f"{member.name}.embeddings.npy", embeddings.numpy())
        if member is manifest.members[0]:
            screen = Screen(embeddings)
            load_weights(screen, model / "screen.safetensors")
            screen.fold_embeddings()
            _trace(screen, {"pieces": torch.ones((2, 9), dtype=torch.long)}, out / "screen.onnx")
            del screen
        if quantise:
            _scale_rows(tagger.bert.encoder)
        inputs = {"state": embeddings[None, :9], "features": torch.zeros((1, 9, len(manifest.lexicon)))}
        for number in range(len(tagger.blocks)):
            path = out / f"{member.name}-{number}.onnx"
            _trace(_Block(tagger, number).eval(), inputs, path)
            if quantise:
                _quantise(path, tagger)
            gc.collect()  # the tools leave several copies of the weights in reference cycles
            print(flush=True)  # one step of the parent's progress bar
        del tagger, embeddings, inputs


def _scale_rows(network: nn.Module) -> None:
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear):
            network.set_submodule(name, _RowScaled(module))


def _trace(network: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    # The tracing exporter takes seconds where the compiling one takes minutes.
    torch.onnx.export(
        network,
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        dynamic_axes={name: {0: "sentences", 1: "pieces"} for name in inputs},
        opset_version=17,
        dynamo=False,
    )


def _quantise(path: Path, tagger: Tagger) -> None:
    config = tagger.bert.config
    fusions = FusionOptions("bert")
    fusions.enable_skip_layer_norm = False  # on a CPU, several times as slow as the two steps that it joins
    fused = optimize_model(
        str(path),
        num_heads=config.num_attention_heads,
        hidden_size=config.hidden_size,
        optimization_options=fusions,
        opt_level=0,
    )
    fused.save_model_to_file(str(path))
    quantize_dynamic(
        path,
        path,
        op_types_to_quantize=["MatMul"],
        nodes_to_exclude=[node.name for node in fused.nodes() if node.name.startswith(("/head", "/exits"))],
        per_channel=True,
        # Seven-bit weights: on processors without VNNI, sums of eight-bit products overflow.
        reduce_range=True,
        # Weights in a file of their own are mapped into memory, not parsed.
        use_external_data_format=True,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    # The quantiser's scratch copies are large; beside the output, they are removed with it after a crash.
    tempfile.tempdir = sys.argv[2]
    export(Path(sys.argv[1]), Path(sys.argv[2]), quantise=sys.argv[3] == "int8")
