"""The phone app: its Python in `engine/`, its TypeScript in `app/`, and what builds and serves it."""

FOR_LAYERS_ABOVE = (
    "server",
    "site",
    "workshop",
)
