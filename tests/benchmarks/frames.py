"""A frame of the platformer room in the window, beside Arcade drawing the same sprites from one SpriteList."""

from gmlike import load
from gmlike.window import Session, open_window
from tests.benchmarks.crowds import path_of
from tests.benchmarks.display import in_own_display
from tests.benchmarks.timing import medians, report, seconds_of

FRAMES = 60


def measure() -> bool:
    import arcade

    world = load(path_of("platformer"))
    window = open_window(Session(world))
    window.set_visible()
    window.dispatch_events()

    def sprite_for(instance):
        shape = instance.sprite_index
        sprite = arcade.SpriteSolidColor(shape.width, shape.height)
        sprite.left, sprite.top = instance.bbox_left, -instance.bbox_top
        return sprite

    bots = {bot: sprite_for(bot) for bot in world.instances("obj_bot")}
    sprites = arcade.SpriteList()
    sprites.extend([*map(sprite_for, world.instances("obj_wall")), *bots.values()])
    window.game_view.on_draw()
    x, y, width, height = window.compositor.picture
    camera = arcade.Camera2D(
        viewport=arcade.LBWH(x, window.height - y - height, width, height),
        projection=arcade.LRBT(0, world.rooms.width, -world.rooms.height, 0),
        position=(0, 0),
    )

    def ours():
        window.game_view.on_draw()
        window.ctx.finish()

    def theirs():
        for bot, sprite in bots.items():
            sprite.position = bot.x, -bot.y
        window.clear()
        with camera.activate():
            sprites.draw(pixelated=True)
        window.ctx.finish()

    def play_round() -> dict[str, float]:
        spent = {ours: 0.0, theirs: 0.0}
        for _ in range(FRAMES):
            world.step()
            for draw in spent:
                spent[draw] += 1000 * seconds_of(draw) / FRAMES
        return {"gmlike": spent[ours], "arcade": spent[theirs], "ratio": spent[ours] / spent[theirs]}

    figures = medians(play_round)
    print(f" {window.width} x {window.height} on {window.ctx.info.RENDERER}")
    report("gmlike", figures["gmlike"], "ms a frame")
    report("Arcade", figures["arcade"], "ms a frame")
    window.close()
    return report("gmlike over Arcade", figures["ratio"], "x", most=1.5)


def main() -> bool:
    return in_own_display(__name__)
