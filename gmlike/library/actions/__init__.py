"""The functions behind the drag-and-drop actions of Studio 1.x. Most are another built-in under an older name."""
