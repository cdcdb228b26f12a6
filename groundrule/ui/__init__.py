"""The playground: a page on loopback, over the public API."""
