"""GRAD: the token graph of the evidence, and the guides that steer decoding along it."""
