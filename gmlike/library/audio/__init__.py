"""Sound. What is playing is worked out from the assets and the step count; a window only makes it heard."""
