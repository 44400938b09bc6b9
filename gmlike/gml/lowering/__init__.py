"""From the resolved tree to Python's. An expression becomes statements to run first, and then a value.

What comes out reads as a person might write it, with the comments and source positions of the GML. Whatever serves
only speed or safety is added afterwards, in `passes`.
"""

from gmlike.gml.lowering import assignments, calls, expressions, statements, switches
from gmlike.gml.lowering.functions import lower_function
from gmlike.gml.lowering.writer import Module

# Importing these registers how each kind of node is lowered.
__all__ = ["Module", "assignments", "calls", "expressions", "lower_function", "statements", "switches"]
