"""The loops of record, replay, learn and play."""
