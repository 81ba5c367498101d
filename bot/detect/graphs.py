"""Converted graphs under ONNX Runtime."""

from pathlib import Path
from threading import Lock

import numpy as np
from onnxruntime import InferenceSession, SessionOptions

from bot.errors import ModelError


class Graph:
    """Loaded when it is first needed. Each call uses one thread, so that calls can run side by side."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._session: InferenceSession | None = None
        self._loading = Lock()

    def __call__(self, **inputs: np.ndarray) -> list[np.ndarray]:
        with self._loading:
            if self._session is None:
                self._session = self._load()
                self._names = [wanted.name for wanted in self._session.get_inputs()]
        return self._session.run(None, {name: inputs[name] for name in self._names})

    def _load(self) -> InferenceSession:
        options = SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # a plan for each sentence length would only pile up
        options.log_severity_level = 4
        try:
            # That fusion is slower than what it replaces, so the export leaves it out too.
            return InferenceSession(
                self._path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
            )
        except Exception as error:  # ONNX Runtime's errors have no common base.
            raise ModelError(
                f"Can't load the model; delete {self._path.parent} and run again: {error}"
            ) from error
