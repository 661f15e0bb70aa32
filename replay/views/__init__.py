"""Terminal and HTML. They draw; they decide nothing."""
