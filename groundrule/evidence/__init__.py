"""What the model reads, and what its answer rests on: selection, verification and citations."""
