"""The particle editor's files."""

import json

import pytest

from gmlike.assets.particles import MAX_SPAWN_DEPTH, Emitter, ParticleType, Quantity, Wait
from gmlike.errors import InputError

EMITTER = {
    "name": "Embers", "mode": 1, "emitCount": -3, "shape": 2, "distribution": 1, "enabled": False,
    "regionX": 10, "regionY": 0, "regionW": 64, "regionH": 8, "emitDelayMax": 2, "emitIntervalMin": 5,
    "emitIntervalMax": 11, "emitIntervalUnits": 1, "texture": -1, "spriteId": {"name": "spr_box"}, "headPosition": 1,
    "spriteStretch": True, "sizeMin": 0.5, "sizeMax": 2, "sizeIncrease": -0.25, "sizeWiggle": 0.1, "scaleX": 3,
    "lifetimeMin": 20, "lifetimeMax": 30, "speedMax": 5, "directionMin": 80, "directionMax": 100,
    "orientationIncrease": 2, "orientationRelative": True, "gravityForce": 0.5, "gravityDirection": 90,
    "startColour": 0xFF0000FF, "midColour": 0x3300FF00, "endColour": 0x00FF0000, "additiveBlend": True,
    "spawnOnDeathCount": 4, "spawnOnDeathId": {"name": "Ash"},
}  # fmt: skip


def add_preset(copy, name, **settings):
    copy.write(f"particlelib/{name}/{name}.yy", json.dumps({"resourceType": "GMPSEmitter", "name": name, **settings}))


def test_every_setting_is_read(project):
    copy = project("2024")
    add_preset(copy, "Ash", texture=12, spriteAnimate=True)
    copy.add("particles", "ps", "GMParticleSystem", emitters=[EMITTER], xorigin=4, yorigin=-1, drawOrder=1)
    asset, size = copy.asset("ps"), Quantity(0.5, 2, -0.25, 0.1)
    particle = ParticleType(
        shape=None, sprite=copy.asset("spr_box"), frame=1, animate=False, stretch=True, size_x=size, size_y=size,
        scale=(3, 1), life=(20, 30), speed=Quantity(0, 5), direction=Quantity(80, 100), orientation=Quantity(0, 0, 2),
        follows_direction=True, gravity=(0.5, 90), colours=(0xFF, 0xFF00, 0xFF0000), alphas=(1, 0.2, 0), additive=True,
        death_number=4, death_type=ParticleType(shape="smoke", colours=(0xFFFFFF,) * 3),
    )  # fmt: skip
    emitter = Emitter(
        name="Embers", enabled=False, mode="burst", number=-3, region=(-26, 38, -3, 5), shape="diamond",
        distribution="gaussian", delay=Wait(0, 2, "seconds"), interval=Wait(5, 11, "frames"), particle=particle,
    )  # fmt: skip
    assert (asset.emitters, asset.origin, asset.old_to_new) == ((emitter,), (4, -1), False)
    assert not [file for file, _, _ in copy.problems() if file in ("ps.yy", "Ash.yy")]


def test_a_linked_emitter_has_its_preset_s_particles(project):
    copy = project("2024")
    add_preset(copy, "Dust", texture=12, emitCount=9)
    copy.add("particles", "ps", "GMParticleSystem", emitters=[EMITTER | {"linkedEmitter": {"name": "Dust"}}])
    (emitter,) = copy.asset("ps").emitters
    assert (emitter.number, emitter.particle.shape) == (-3, "smoke")


def test_presets_that_cannot_be_followed_have_notices(project):
    copy = project("2024")
    add_preset(copy, "Ash", spawnOnDeathId={"name": "Ash"})
    emitter = EMITTER | {"spawnOnUpdateGMPreset": "GM_Smoke", "linkedEmitter": {"name": "Lost"}}
    copy.add("particles", "ps", "GMParticleSystem", emitters=[emitter])
    said = " ".join(message for _, _, message in copy.problems())
    assert f"more than {MAX_SPAWN_DEPTH} deep" in said and "the editor's own preset GM_Smoke" in said
    assert "the particle preset 'Lost' is not in the project" in said


@pytest.mark.parametrize(("key", "value", "message"), [("shape", 9, "from 0 to 3"), ("speedMin", "fast", "a number")])
def test_a_bad_setting_is_named(project, key, value, message):
    copy = project("2024")
    copy.add("particles", "ps", "GMParticleSystem", emitters=[{"name": "Embers", key: value}])
    with pytest.raises(InputError, match=f'in Embers: "{key}" must be {message}'):
        copy.read()
