"""The functions behind the drag-and-drop actions of Studio 1.x. Most only call another built-in."""
