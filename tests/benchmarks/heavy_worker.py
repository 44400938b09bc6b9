"""Plays one game for `heavy.py`, in whichever gmlike is on the path. It uses only what the first release offered."""

import json
import sys
import time
from contextlib import redirect_stdout


def player(project, plan):
    """The World, and a function that plays its next step. `plan` gives a room to go to or keys to hold, by step."""
    from gmlike import builtins, load

    world = load(project)
    rooms = {room.name: room for room in world.game.rooms}

    def step():
        action = plan.get(str(world.clock.step + 1))
        if isinstance(action, str):
            builtins.room_goto(world, rooms[action])
        elif action is not None:
            world.keyboard.hold(*action)
        world.step()

    return world, step


def main(project, plan, lead_in, turn):
    answers = sys.stdout
    with redirect_stdout(sys.stderr):
        world, step = player(project, json.loads(plan))
        for _ in range(int(lead_in)):
            step()
        for _ in sys.stdin:
            start = time.process_time()
            for _ in range(int(turn)):
                step()
            seconds = time.process_time() - start
            state = {"room": world.rooms.current.name, "instances": len(world.instances()), "ended": world.ended}
            state["positions"] = round(sum(each.x + each.y for each in world.instances()), 2)
            print(json.dumps({"seconds": seconds, **state}), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
