"""Going on after a fault, so that one mistake gives one error."""
