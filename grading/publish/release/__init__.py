"""Makes the notebooks that students open from those that hold the answers."""
