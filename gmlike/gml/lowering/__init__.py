"""Lowering: from the resolved GML tree to a Python `ast` tree.

Some GML expressions, such as `i++` and `a ?? b`, need Python statements. So lowering an expression has two results:
setup statements, which are emitted into the current block, and a Python expression for the value, which is returned.

The invariant is that GML's order of evaluation is kept. Setup statements run before the whole Python statement that
uses the value, so they would overtake any operand lowered earlier. To prevent that, a caller collects the setup in a
`Writer.block`, and if there is any it first spills the earlier operands, that is, assigns them to temporaries:

    a = b + b++;        value = b; before = b; b = before + 1; a = value + before

`effects` says when the order cannot be observed, and then nothing is spilled. For an operand that may not be evaluated
(in `&&`, `||`, `??` and `?:`) the setup goes inside an `if`, and for a loop's condition it goes inside the loop.

The output reads as a person might write it, and keeps the GML's comments and source positions, because `port` prints
it. Anything that serves only speed or safety is added afterwards, in `passes`. A node may appear twice in the tree.
"""

from gmlike.gml.lowering import assignments, calls, expressions, statements, switches
from gmlike.gml.lowering.functions import lower_function
from gmlike.gml.lowering.writer import Module

# Importing these registers how each kind of node is lowered.
__all__ = ["Module", "assignments", "calls", "expressions", "lower_function", "statements", "switches"]
