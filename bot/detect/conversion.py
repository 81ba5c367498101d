"""The cache of converted models: first use fetches the bases, merges the adapters and quantises."""

import hashlib
import json
import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bot.detect.bases import fetch_base, verify
from bot.detect.manifest import Manifest
from bot.errors import ModelError
from bot.progress import progress

# Raise this when export.py would write different graphs.
_EXPORT_VERSION = 2
_SIZES = "sizes.json"

log = logging.getLogger(__name__)


def converted(model: Path, cache: Path, precision: str = "int8") -> Path:
    """The folder of a model's ONNX graphs, made now if it is missing or incomplete."""
    manifest = Manifest.read(model)
    identity = [_EXPORT_VERSION, manifest.weights_sha256, [member.base_sha256 for member in manifest.members]]
    folder = cache / f"{precision}-{hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]}"
    if not _is_whole(folder):
        from filelock import FileLock

        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "conversion.lock"):
            if not _is_whole(folder):
                _convert(model, manifest, folder, precision)
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except OSError, ValueError:
        return False


def _convert(model: Path, manifest: Manifest, folder: Path, precision: str) -> None:
    log.info("Preparing the %s model for first use; this takes a minute or two, once", model.name)
    verify(model, manifest.weights_sha256)
    for member in manifest.members:
        verify(fetch_base(member.base), member.base_sha256)
    for leftover in [folder, *folder.parent.glob("partial-*")]:
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="partial-", dir=folder.parent) as scratch:
        graphs = Path(scratch) / "graphs"
        graphs.mkdir()
        _export(
            model, graphs, precision, steps=sum(len(member.exit_layers) + 1 for member in manifest.members)
        )
        sizes = {path.name: path.stat().st_size for path in graphs.iterdir() if path.is_file()}
        (graphs / _SIZES).write_text(json.dumps(sizes))
        graphs.rename(folder)


def _export(model: Path, graphs: Path, precision: str, steps: int) -> None:
    command = [sys.executable, "-P", "-m", "bot.detect.export", str(model), str(graphs), precision]
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process,
        progress("Converting the model", steps) as advance,
    ):
        try:
            for _ in process.stdout or ():
                advance()
        except BaseException:
            process.kill()
            raise
        if code := process.wait():
            errors.seek(0)
            cause = (
                "it was killed, probably for lack of memory" if code < 0 else errors.read().splitlines()[-1]
            )
            raise ModelError(f"Can't convert the model in {model}: {cause}")
