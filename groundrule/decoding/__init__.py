"""GRAD: the token graph, the guidance that reads it, and the decode loop."""
