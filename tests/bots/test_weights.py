import numpy as np
import pytest

from lead.bots import weights


def test_weights_for_other_features_are_refused(monkeypatch):
    monkeypatch.setattr(weights, "FEATURES_VERSION", 99)
    with pytest.raises(ValueError, match=r"trained on version \d+ .* this code has version 99"):
        weights.load_arrays(weights.WEIGHTS)


def test_weights_with_no_version_are_refused(tmp_path):
    np.savez(tmp_path / "old.npz", **weights.shipped_arrays())
    with pytest.raises(ValueError, match="version unknown"):
        weights.load_arrays(tmp_path / "old.npz")


def test_the_weights_are_small():
    assert weights.WEIGHTS.stat().st_size < 2_000_000
