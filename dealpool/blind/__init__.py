"""Playing without peeking. An advisor is handed a `Sight` and a seed made from it, and no more."""
