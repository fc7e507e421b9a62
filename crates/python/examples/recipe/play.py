"""Plays one league game with an exported policy. It needs ONNX Runtime, and not PyTorch.

python play.py policy.onnx
"""

import sys

import numpy as np
import onnxruntime
from numpy.typing import NDArray

import generals_rs as gr

FEATURES, DTYPE = "inference", np.uint8
# Always taking the likeliest move can walk in circles.
TEMPERATURE = 0.25


def load_policy(path: str) -> gr.Policy:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session, random = onnxruntime.InferenceSession(path, options), np.random.default_rng(0)

    def policy(observations: gr.Arrays) -> NDArray[np.int64]:
        actions, log_chances = session.run(None, observations)
        choices = (log_chances / TEMPERATURE + random.gumbel(size=log_chances.shape)).argmax(axis=1)
        return np.asarray(actions[np.arange(len(actions)), choices])

    return policy


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    gr.run(load_policy(sys.argv[1]), features=FEATURES, dtype=DTYPE)
