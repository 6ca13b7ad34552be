"""Pictures of things. They are cached and shared: paste them, never draw on them."""
