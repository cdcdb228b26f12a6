"""The pipeline: its stages in order, and `Grad` and `SafeChain` over it."""
