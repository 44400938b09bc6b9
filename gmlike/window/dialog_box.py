"""A dialog's state and picture. It needs no display."""

from __future__ import annotations

from gmlike.engine.host.dialogs import Answer, Dialog
from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.theme import width_of, wrapped

# By kind of dialog. Enter presses the first button, and Esc the last.
_BUTTONS = {"message": ("OK",), "question": ("Yes", "No"), "prompt": ("OK", "Cancel")}
_WIDTH_IN_CHARACTERS = 36
_MAX_CHARACTERS = 4000


class DialogBox:
    """An open dialog. Once `is_done`, `answer` is what was chosen."""

    def __init__(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.text = dialog.default
        self.is_done = False
        self.answer: Answer = None
        # The default starts selected, so that typing replaces it.
        self._is_selected = bool(dialog.default)
        self._buttons: list[Area] = []

    def finish(self, *, accepted: bool) -> None:
        """Press the first button or the last."""
        if not self.is_done:
            self.is_done = True
            self.answer = accepted if self.dialog.kind != "prompt" else self.text if accepted else None

    def type(self, text: str) -> None:
        """Take typed characters. Y and N answer a question."""
        if self.dialog.kind == "question" and text.lower() in ("y", "n"):
            self.finish(accepted=text.lower() == "y")
        elif text.isprintable():
            self.text, self._is_selected = ("" if self._is_selected else self.text) + text, False

    def erase(self) -> None:
        """Backspace."""
        self.text, self._is_selected = "" if self._is_selected else self.text[:-1], False

    def click(self, x: float, y: float) -> None:
        """Press the button at a pixel of the last picture, if there is one."""
        for number, button in enumerate(self._buttons):
            if button.contains(x, y):
                self.finish(accepted=number == 0)

    def draw(self, pen: Pen) -> None:
        """Draw it in the middle of the pen's area."""
        style, area = pen.style, pen.area
        margin, row = style.size, style.line + style.gap
        width = min(_WIDTH_IN_CHARACTERS * style.size, area.width - 2 * style.gap)
        inner, rows_below = width - 2 * margin, 2 if self.dialog.kind == "prompt" else 1
        fixed_height = 2 * margin + rows_below * (row + margin)
        lines = self._lines(pen, inner, max(int(area.height - fixed_height) // style.line, 1))
        height = fixed_height + len(lines) * style.line
        panel = Area((area.width - width) // 2, max(area.height - height, 0) // 2, width, height)
        pen.rounded_rect(panel, theme.RAISED, 6)
        pen.rounded_rect(panel, theme.BORDER, 6, outline=True)
        x, y = panel.x + margin, panel.y + margin
        for line in lines:
            pen.text(x, y, line, theme.TEXT)
            y += style.line
        if self.dialog.kind == "prompt":
            self._draw_field(pen, Area(x, y + margin, inner, row))
            y += row + margin
        labels, pitch = _BUTTONS[self.dialog.kind], 6 * style.size
        left = x + inner + style.gap - pitch * len(labels)
        self._buttons = [
            Area(left + pitch * number, y + margin, pitch - style.gap, row) for number in range(len(labels))
        ]
        for label, button in zip(labels, self._buttons, strict=True):
            is_first = label == labels[0]
            pen.rounded_rect(button, theme.YES if is_first else theme.BORDER, 4)
            colour = theme.PANEL if is_first else theme.TEXT
            pen.text(button.x + button.width / 2, button.y + style.gap // 2, label, colour, style.bold, 0.5)

    def _lines(self, pen: Pen, width: float, most: int) -> list[str]:
        paragraphs = [_shown(line) for line in self.dialog.text[:_MAX_CHARACTERS].splitlines()]
        lines = [line for paragraph in paragraphs for line in wrapped(pen.style.plain, paragraph, width)]
        return lines if len(lines) <= most else [*lines[: most - 1], "… (the console has the rest)"]

    def _draw_field(self, pen: Pen, field: Area) -> None:
        style, shown = pen.style, _shown(self.text[-_MAX_CHARACTERS // 10 :])
        while shown and width_of(style.plain, shown) > field.width - 2 * style.gap:
            shown = shown[1:]
        x, y, width = field.x + style.gap, field.y + style.gap // 2, width_of(style.plain, shown)
        pen.fill(field, theme.PANEL)
        if self._is_selected:
            pen.fill(Area(x, y, width, style.line), theme.BORDER)
        pen.text(x, y, shown, theme.TEXT)
        pen.fill(Area(x + width, y, style.stroke, style.line), theme.YES)


def _shown(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
