import pytest

from gmlike import Instance, Sprite
from gmlike.errors import FatalError
from gmlike.library.saved_games import MAX_SAVES
from tests.library.scenes import BOX, SECOND, Scene, constant


class Walker(Instance, sprite=Sprite(8, 8)):
    def on_create(self):
        self.hspeed, self.bag, self.alarm[0] = 2, [1.0], 10
        self.world.globals.created = getattr(self.world.globals, "created", 0) + 1

    def on_alarm_0(self):
        pass


def test_a_load_brings_back_instances_globals_and_the_room_when_the_step_stops():
    scene = Scene(target="windows")
    world, walker = scene.world, scene.world.create(Walker, 0, 0)
    world.step(3)
    scene["score"] = 5.0
    scene.game_save("slot.sav")
    scene["score"], walker.bag[0], world.globals.late = 9.0, 2.0, True
    scene.room_goto(SECOND)
    world.step()
    newcomer = world.create(Walker, 0, 0)
    scene.game_load("SLOT.sav")
    assert scene["room"].name == "second"
    world.step()
    assert (scene["room"].name, scene["score"], world.instances()) == ("first", 5, [walker])
    assert (walker.x, walker.alarm[0], walker.bag, vars(world.globals)) == (6, 7, [1], {"created": 1})
    world.step(2)
    assert (walker.x, walker.alarm[0], world.clock.step) == (10, 5, 7)
    assert world.create(Walker, 0, 0).id == newcomer.id + 1


def test_data_structures_files_and_sprites_go_on_through_a_load():
    scene = Scene()
    numbers, walker = scene.ds_list_create(), scene.world.create(Walker, 0, 0, sprite_index=BOX)
    scene.action_save_game("slot")
    scene.ds_list_add(numbers, 1.0)
    scene.sprite_set_offset(BOX, 4, 0)
    scene.action_load_game("slot")
    scene.world.step()
    assert (scene.ds_list_size(numbers), scene.file_exists("slot"), walker.bbox_left) == (1, True, -4)


def test_collisions_see_the_loaded_crowd_however_often_it_is_loaded():
    scene = Scene()
    crowd = [scene.world.create(Walker, 20 * at, 0) for at in range(40)]
    buffer = scene.buffer_create(1, constant("buffer_grow"), 1)
    scene.game_save_buffer(buffer)
    for _ in range(2):
        scene.world.step(4)
        crowd[3].instance_destroy()
        assert scene.collision_point(70, 4, Walker, False, False) == -4
        scene.buffer_seek(buffer, constant("buffer_seek_start"), 0)
        scene.game_load_buffer(buffer)
        scene.world.step()
        assert scene.collision_point(62, 4, Walker, False, False) is crowd[3]


def test_an_instance_that_saves_as_it_dies_can_die_again():
    scene = Scene()

    class Flag(Instance):
        def on_destroy(self):
            scene.game_save("slot")

    flag = scene.world.create(Flag, 0, 0)
    flag.instance_destroy()
    scene.game_load("slot")
    scene.world.step()
    assert scene.world.instances() == [flag]
    flag.instance_destroy()
    assert scene.world.instances() == []


def test_a_snapshot_keeps_the_saved_games():
    scene = Scene()
    walker = scene.world.create(Walker, 0, 0)
    scene.game_save("slot")
    snapshot = scene.world.snapshot()
    scene.world.step(5)
    scene.game_save("slot")
    scene.world.restore(snapshot)
    scene.game_load("slot")
    scene.world.step()
    assert walker.x == 0


def test_a_save_that_is_not_kept_stops_the_game_and_a_missing_file_does_not():
    scene = Scene()
    scene.game_load("absent")
    scene.game_save("old")
    scene.file_copy("old", "copy")
    scene.game_save("old")
    for _ in range(MAX_SAVES):
        scene.game_save("new")
    scene.game_load("old")
    with pytest.raises(FatalError, match="'copy' holds no game"):
        scene.game_load("copy")


def test_a_load_withdraws_the_list_of_instances_whose_looks_changed():
    scene = Scene()
    scene.game_save("slot")
    scene.world.needs_redraw = {}
    scene.game_load("slot")
    scene.world.step()
    assert scene.world.needs_redraw is None
