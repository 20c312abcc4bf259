"""The geometry behind maps: where regions go, their borders, and the texture of their ground."""
