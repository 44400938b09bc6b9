"""Running the passes over a lowered function, and the last rewrites before Python compiles it."""

from __future__ import annotations

import ast

from gmlike.engine.host.watchdog import Loop
from gmlike.gml.counters import Counters
from gmlike.gml.lowering import Module, python
from gmlike.gml.passes.counting import Counting
from gmlike.gml.passes.inlining import Inliner
from gmlike.gml.passes.metering import Metering
from gmlike.gml.passes.operands import as_operand, may_repeat, needs_conversion, product
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime.control import not_an_array

# Fields that hold nothing to rewrite or to locate. Skipping them saves a noticeable share of compile time.
_LEAF_FIELDS = {"id", "attr", "ctx", "op", "ops", "kind"}
_OPERATIONS = (ast.BinOp, ast.AugAssign)


class Finisher:
    """Prepares lowered functions to run.

    After metering and inlining, one more walk turns number literals into floats (a Python int could grow without
    bound), adds the argument checks and operand conversions that the inliner has not handled, drops comments, and sets
    each node's column to its offset in the GML, for the source map.
    """

    def __init__(self, module: Module, counters: Counters | None = None) -> None:
        self.module = module
        self._counters = counters

    def finish(self, definition: ast.FunctionDef, signature: Signature) -> tuple[Loop, ...]:
        """Finish a function or an event in place, and return its loops."""
        loops = Metering(self.module).add_guards(definition, is_function=signature.is_function)
        # The linker applies these, and sets the line.
        definition.decorator_list = []
        # After metering, so that a game does the same work, and reads the same clock, whether or not it is counted.
        if self._counters is not None:
            Counting(self.module, signature, self._counters).visit(definition)
        Inliner(self.module, signature).function(definition)
        self._visit(definition, 0)
        return loops

    def _visit(self, node: ast.AST, at: int) -> ast.AST:
        fields, record = vars(node), python.info(node)
        at = at if record.at is None else record.at
        # Lowering may use a node twice, so each rewrite clears its flag, or is safe to repeat.
        if record.is_real:
            fields["value"] = float(fields["value"])
        elif entry := record.method:
            record.method = None
            fields["func"], fields["args"] = self.module.builtin(entry), [fields["func"].value, *fields["args"]]
        elif record.may_add_arrays:
            record.may_add_arrays = False
            assert isinstance(node, ast.expr)
            return self._visit(self.module.call(not_an_array, node), at)
        if isinstance(node, _OPERATIONS) and not record.is_converted:
            if may_repeat(node):
                return self._visit(self.module.call(product, fields["left"], fields["right"]), at)
            side = "right" if isinstance(node, ast.BinOp) else "value"
            if needs_conversion(node.op, fields[side]):
                fields[side] = self.module.call(as_operand, fields[side])
        for field in node._fields:
            if field in _LEAF_FIELDS:
                continue
            child = fields.get(field)
            if child.__class__ is list:
                fields[field] = [
                    self._visit(item, at) if isinstance(item, ast.AST) else item
                    for item in child
                    if not python.is_comment(item)
                ]
            elif isinstance(child, ast.AST):
                fields[field] = self._visit(child, at)
        fields["lineno"] = fields["end_lineno"] = 1
        fields["col_offset"] = fields["end_col_offset"] = at
        return node
