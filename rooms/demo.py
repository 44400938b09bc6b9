"""A box that the arrow keys move, kept out of the walls by `push_out`, or after S is pressed by `separate`."""

from demo_lesson import Meeting, draw_lesson

from gmlike import Instance, push_out, separate

SPEED = 3


class Player(Instance):
    separates = False

    def on_step(self) -> None:
        keyboard = self.world.keyboard
        if keyboard.was_pressed("S"):
            self.separates = not self.separates
        self.hv = (keyboard.is_down("vk_right") - keyboard.is_down("vk_left")) * SPEED
        self.vv = (keyboard.is_down("vk_down") - keyboard.is_down("vk_up")) * SPEED
        self.x += self.hv
        self.y += self.vv
        meetings = []
        for wall in self.world.instances("obj_wall"):
            meeting = Meeting(self, wall)
            if self.separates:
                meeting.push = separate(self, wall)
            else:
                meeting.push = push_out(self, wall)
            meetings.append(meeting)
        # Two underscores keep it out of traces: it is for the picture, and not part of the game.
        self.__shown__ = min(meetings, key=Meeting.remoteness)

    def on_draw(self) -> None:
        self.draw_self()
        draw_lesson(self, getattr(self, "__shown__", None), separates=self.separates)
