"""Reading sequences from a project, and keeping them in a room file."""

import pytest

from gmlike.assets import CurveChannel, CurvePoint
from gmlike.assets.exporting import as_exported
from gmlike.assets.rooms import SequenceElement
from gmlike.assets.sequences import Key, Track
from gmlike.errors import InputError
from gmlike.formats import read_game
from gmlike.formats.room_files.writing import write_game
from tests.formats.contents import first_difference

ROOM = "rooms/rm_cellar/rm_cellar.yy"
CURVE = {"function": 0, "channels": [{"name": "x", "points": [{"x": 0, "y": 1}, {"x": 1, "y": 3}]}]}


def store(*keys):
    return {"Keyframes": [{"Key": frame, "Length": 1, "Channels": channels} for frame, channels in keys]}


def track(kind, *keys, **fields):
    return {"resourceType": kind, "name": "it", "interpolation": 1, "keyframes": store(*keys), **fields}


def with_sequence(copy):
    parameters = [
        track("GMRealTrack", (9, {"1": {"RealValue": 2.5}}), (0, {"0": {"EmbeddedAnimCurve": CURVE}}), builtinName=14),
        track("GMColourTrack", (0, {"0": {"Colour": 0x330000FF}}), builtinName=10, isCreationTrack=True),
    ]
    tracks = [
        track("GMInstanceTrack", (0, {"0": {"Id": {"name": "obj_player"}}}), tracks=parameters),
        track("GMTextTrack", (0, {"0": {"Text": "Hi", "Alignment": 513}}), modifiers=[{"$InvisibleModifier": ""}]),
        track("GMAudioTrack", (0, {"0": {"Id": None, "Mode": 1}})),
        track("GMHologramTrack"),
    ]
    copy.add(
        "sequences", "seq_intro", "GMSequence", length=30, playback=2, playbackSpeed=2, playbackSpeedType=1, xorigin=4,
        tracks=tracks, eventToFunction={"0": "", "3": "each_step"}, moments=store((5, {"0": {"Events": ["boom"]}})),
        events=store((7, {"0": {"Events": ["a", "b"]}})),
    )  # fmt: skip
    placed = {"resourceType": "GMRSequenceGraphic", "sequenceId": {"name": "seq_intro"}, "x": 3, "animationSpeed": 2}
    layer = {"resourceType": "GMRAssetLayer", "name": "Intro", "assets": [placed]}
    copy.update(ROOM, layers=[*copy.json(ROOM)["layers"], layer])
    return copy


@pytest.mark.parametrize("version", ["2.3", "2024"])
def test_a_sequence_is_read(project, version):
    copy = with_sequence(project(version))
    it = copy.asset("seq_intro")
    assert (it.length, it.playback, it.speed, it.per_step, it.origin) == (30, "pingpong", 2, True, (4, 0))
    assert (it.events, it.moments, it.messages) == ({"step": "each_step"}, ((5, "boom"),), ((7, "a"), (7, "b")))
    curve = (CurveChannel(name="x", points=(CurvePoint(0, 1), CurvePoint(1, 3))),)
    position = Track(kind="real", name="position", keys=(Key(values=(curve,)), Key(frame=9, values=(None, 2.5))))
    blend = Track(kind="colour", name="blend_multiply", keys=(Key(colour=0xFF, alpha=0.2),), initial=True)
    assert it.tracks == (
        Track(kind="instance", name="it", keys=(Key(asset="obj_player"),), tracks=(position, blend)),
        Track(kind="text", name="it", keys=(Key(text="Hi", halign=1, valign=2),), visible=False),
        Track(kind="audio", name="it", keys=(Key(loop=True),)),
    )
    assert copy.asset("rm_cellar").layers[-1].sequences == (
        SequenceElement(sequence="seq_intro", x=3, y=0, speed_scale=2),
    )
    assert ["GMHologramTrack" in message for file, _, message in copy.problems() if file == "seq_intro.yy"] == [True]


def test_a_skipped_track_has_a_notice(project):
    copy = project("2024")
    copy.add("sequences", "seq_dust", "GMSequence", length=1, tracks=[track("GMAudioEffectTrack")])
    assert ("seq_dust.yy", "notice", "the audio effect it is skipped") in copy.problems()


def test_a_sequence_comes_back_from_a_room_file(project, tmp_path):
    game = with_sequence(project("2024")).read()
    write_game(game, tmp_path / "written")
    assert first_difference(as_exported(game), read_game(tmp_path / "written")) is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("tracks = [{ kind = 'graphic', keys = [{ asset = 'spr_bx' }] }]", "unknown asset 'spr_bx'.*spr_box"),
        ("tracks = [{ kind = 'grafic' }]", "graphic"),
        ("tracks = [{ kind = 'real', keys = [{ values = [true] }] }]", "a number, a curve's name"),
        ("events.begin_step = 'f'", "unknown key 'begin_step'"),
        ("tracks = [" + "{ kind = 'group', tracks = [" * 40 + "]}" * 40 + "]", "nested 32 deep"),
    ],
)
def test_mistakes_in_a_room_file(tmp_path, settings, message):
    text = "room = { width = 9, height = 9 }\nsprites.spr_box = { width = 1, height = 1 }\n[sequences.seq]\n"
    (file := tmp_path / "room.toml").write_text(text + settings)
    with pytest.raises(InputError, match=message):
        read_game(file)
