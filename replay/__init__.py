"""The referee and everything built on it. The public names are in `upcard`, and in `replay.api`.

Each package here is a layer. Its `FOR_LAYERS_ABOVE` lists the modules that other layers may import. They are
not imported there, so that a command loads only what it uses.
"""
