"""Rooms from Tiled maps. The expected values are worked out from Tiled's description of its formats."""

import base64
import gzip
import json
import struct
import zlib

import pytest
from PIL import Image

from gmlike import NOONE, InputError, load
from gmlike.assets.images import open_image
from gmlike.builtins import layer_get_depth, layer_get_visible, layer_tilemap_get_id, tilemap_get_at_pixel
from gmlike.formats import read_game
from gmlike.formats.room_files import files_read
from gmlike.formats.room_files.writing import write_game

H, V, D = 1 << 31, 1 << 30, 1 << 29
OBJECTS = """
[sprites]
spr_box = { width = 8, height = 4, origin = [2, 1] }
[objects]
obj_box = { sprite = "spr_box" }
obj_hidden = { sprite = "spr_box", visible = false }
obj_bare = {}
"""


def tileset(inside="", attributes=""):
    """Four tiles of 16 x 16, with a margin of 1 and a spacing of 2."""
    return f"""<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" margin="1" spacing="2" {attributes}>
        <image source="tiles.png" trans="030303"/>{inside}</tileset>"""


def tiles(*gids, name="Walls", attributes=""):
    return f'<layer name="{name}" {attributes}><data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def things(*objects):
    return f'<objectgroup name="Things">{"".join(objects)}</objectgroup>'


@pytest.fixture
def room(tmp_path):
    """Writes a room file for a map of 2 x 2 cells. In the image, each pixel's red and green are its x and y."""
    image = Image.new("RGBA", (36, 36))
    image.putdata([(x, y, 3, 255) for y in range(36) for x in range(36)])
    image.save(tmp_path / "tiles.png")

    def write(layers, sets=None, options="", attributes="", objects=""):
        text = (
            f'<map width="2" height="2" tilewidth="16" tileheight="16" {attributes}>{sets or tileset()}{layers}</map>'
        )
        (tmp_path / "map.tmx").write_text(json.dumps(layers) if isinstance(layers, dict) else text)
        (tmp_path / "level.toml").write_text(f'[tiled]\nfile = "map.tmx"\n{options}\n{OBJECTS}{objects}')
        return tmp_path / "level.toml"

    return write


def layer_of(path, name="Walls"):
    return next(layer for layer in read_game(path).rooms[0].layers if layer.name == name)


def box(instance):
    return instance.bbox_left, instance.bbox_top, instance.bbox_right, instance.bbox_bottom


def notices(path):
    return "\n".join(notice.message for notice in read_game(path).source_notices)


def picture(tileset, number):
    row, column = divmod(number, tileset.columns)
    return open_image(tileset.sprite.images[0]).crop((column * 16, row * 16, column * 16 + 16, row * 16 + 16))


def packed(compress, gids=(1, 0, 0, 4)):
    return base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids))).decode()


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n1,0,\n0,4\n</data>',
        '<data><tile gid="1"/><tile/><tile/><tile gid="4"/></data>',
        f'<data encoding="base64">\n {packed(bytes)}\n </data>',
        f'<data encoding="base64" compression="zlib">{packed(zlib.compress)}</data>',
        f'<data encoding="base64" compression="gzip">{packed(lambda data: gzip.compress(data, mtime=0))}</data>',
    ],
)
def test_every_encoding_gives_the_same_tiles(room, data):
    assert layer_of(room(f'<layer name="Walls">{data}</layer>')).cells == (1, 0, 0, 4)


def test_groups_pass_on_their_offsets_and_visibility(room):
    inner = tiles(0, 3, 0, 0, attributes='offsety="5"') + things('<object type="obj_bare" x="1" y="2"/>')
    world = load(room(f'<group name="G" offsetx="100" visible="0">{inner}</group>' + tiles(0, 0, 0, 0, name="Top")))
    walls, (point,) = layer_tilemap_get_id(world, "Walls"), world.instances()
    assert [tilemap_get_at_pixel(world, walls, x, 5) for x in (99, 115, 116)] == [-1, 0, 3]
    assert (point.x, point.y, world.rooms.width, world.rooms.height) == (101, 2, 32, 32)
    assert [layer_get_depth(world, name) for name in ("Walls", "Things", "Top")] == [100, 0, -100]
    assert [layer_get_visible(world, name) for name in ("Walls", "Things", "Top")] == [False, False, True]


def test_tiles_of_several_sets_keep_their_pictures(room, tmp_path):
    (tmp_path / "sets").mkdir()
    part = {"id": 2, "image": "../tiles.png", "x": 7, "y": 9, "width": 16, "height": 16}
    (tmp_path / "sets/b.tsj").write_text(json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": [part]}))
    layer = layer_of(room(tiles(1, 4, 7, 0), tileset() + '<tileset firstgid="5" source="sets/b.tsj"/>'))
    corners = [picture(layer.tileset, number).getpixel((0, 0)) for number in layer.cells[:3]]
    assert corners == [(1, 1, 3, 255), (19, 19, 3, 255), (7, 9, 3, 255)]
    assert picture(layer.tileset, 1).getpixel((2, 2))[3] == 0, "(3, 3, 3) is the transparent colour"


def test_tint_and_opacity_multiply(room):
    layer = tiles(4, 0, 0, 0, attributes='opacity="0.5" tintcolor="#00ff00"')
    sheet = layer_of(room(f'<group opacity="0.4">{layer}</group>')).tileset
    assert picture(sheet, 4).getpixel((0, 0)) == (0, 19, 0, 51)


@pytest.mark.parametrize("as_instance", [False, True])
@pytest.mark.parametrize("flips", [0, H, V, H | V, D, D | H, D | V, D | H | V])
def test_a_tile_and_its_shape_flip_as_in_tiled(room, flips, as_instance):
    shape = '<tile id="0"><objectgroup><object x="8" y="0" width="4" height="4"/></objectgroup></tile>'
    world = load(room(tiles(1 | flips, 0, 0, 0), tileset(shape), 'layers.Walls = "obj_bare"' * as_instance))
    # The axes are swapped first, and then come the horizontal and vertical flips.
    x, y = (2, 10) if flips & D else (10, 2)
    expected = 16 - x if flips & H else x, 16 - y if flips & V else y
    asker, target = world.create("obj_bare", 0, 0), "obj_bare" if as_instance else layer_tilemap_get_id(world, "Walls")
    points = [(x, y) for x in range(2, 16, 4) for y in range(2, 16, 4)]
    assert [point for point in points if asker.position_meeting(*point, target)] == [expected]


def test_tile_shapes_can_be_turned_off(room):
    shape = '<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>'
    assert layer_of(room(tiles(1, 0, 0, 0), tileset(shape), "tile_shapes = false")).tileset.sprite.mask == "rectangle"


def test_animations_keep_their_own_times(room):
    def animated(number, *frames):
        listed = "".join(f'<frame tileid="{tile}" duration="{time}"/>' for tile, time in frames)
        return f'<tile id="{number}"><animation>{listed}</animation></tile>'

    sets = tileset(animated(0, (0, 100), (1, 200)) + animated(2, (2, 100), (3, 100)))
    sheet = layer_of(room(tiles(1, 3, 0, 0), sets)).tileset
    assert (sheet.fps, sheet.animation) == (10, {1: (1, 2, 2, 1, 2, 2), 3: (3, 4)})


def test_an_infinite_map_is_moved_into_the_room(room):
    chunks = '<chunk x="-4" y="0" width="2" height="1">0,1</chunk><chunk x="2" y="3" width="2" height="1">2,0</chunk>'
    layers = f'<layer name="Walls"><data encoding="csv">{chunks}</data></layer><layer><data encoding="csv"/></layer>'
    path = room(layers + things('<object type="obj_bare" x="-40" y="7"/>'), attributes='infinite="1"')
    world = load(path)
    walls = layer_tilemap_get_id(world, "Walls")
    assert (world.rooms.width, world.rooms.height, world.instances()[0].x) == (96, 64, 8)
    assert (tilemap_get_at_pixel(world, walls, 0, 0), tilemap_get_at_pixel(world, walls, 80, 48)) == (1, 2)
    assert "moved by (48, 0)" in notices(path)


def test_a_large_tile_stands_on_its_cell(room):
    large = '<tileset firstgid="1" tilewidth="36" tileheight="36"><tileoffset x="1" y="2"/><image source="tiles.png"/>'
    path = room(tiles(0, 0, 0, 1), large + "</tileset>")
    (sprite,) = layer_of(path, "Walls art").sprites
    assert (sprite.x, sprite.y, layer_of(path).cells) == (16 + 1, 32 - 36 + 2, (0, 0, 0, 1))


def test_image_layers_and_the_background(room):
    layers = '<imagelayer name="Sky" offsetx="3" repeatx="1"><image source="tiles.png"/></imagelayer><imagelayer/>'
    path = room(layers, attributes='backgroundcolor="#102030"')
    sky, ground = layer_of(path, "Sky"), layer_of(path, "Background")
    assert (sky.x, sky.htiled, sky.vtiled, sky.sprite.width, ground.colour) == (3, True, False, 36, 0x302010)
    assert ground.depth > sky.depth > 0


@pytest.mark.parametrize("name", ["obj_box", "obj_bare"])
@pytest.mark.parametrize(
    ("attributes", "alignment", "expected"),
    [
        ('width="24" height="8"', "unspecified", (100, 50, 124, 58)),
        ('width="24" height="8" rotation="90"', "unspecified", (92, 50, 100, 74)),
        ('gid="1"', "unspecified", (100, 34, 116, 50)),
        ('gid="1" width="32" height="8"', "unspecified", (100, 42, 132, 50)),
        (f'gid="{1 | H | V}" width="32" height="8"', "unspecified", (100, 42, 132, 50)),
        ('gid="1" width="32" height="8" rotation="90"', "unspecified", (100, 50, 108, 82)),
        ('gid="1" width="32" height="8"', "center", (84, 46, 116, 54)),
        ('gid="1" width="32" height="8" rotation="180"', "topright", (100, 42, 132, 50)),
    ],
)
def test_an_instance_covers_its_object(room, name, attributes, alignment, expected):
    item = f'<object type="{name}" x="100" y="50" {attributes}/>'
    (instance,) = load(room(things(item), tileset(attributes=f'objectalignment="{alignment}"'))).instances()
    assert box(instance) == pytest.approx(expected, abs=1e-4)


def test_points_polygons_and_ellipses(room):
    point, slope, disc = load(
        room(
            things(
                '<object class="obj_box" x="5" y="6"><point/></object>',
                '<object type="obj_box" x="100" y="50"><polygon points="0,0 20,-20 20,0"/></object>',
                '<object type="obj_bare" x="200" y="0" width="20" height="20"><ellipse/></object>',
            )
        )
    ).instances()
    assert (point.x, point.y, box(point)) == (5, 6, (3, 5, 11, 9))
    assert (box(slope), slope.vertices) == ((100, 30, 120, 50), [[100, 50], [120, 30], [120, 50]])
    assert point.position_meeting(115, 45, slope) and not point.position_meeting(105, 35, slope)
    assert point.position_meeting(210, 1, disc) and not point.position_meeting(201, 1, disc)


def test_tiles_become_instances_by_class_or_layer(room):
    sets = tileset(
        '<tile id="0" type="Coin"><properties><property name="worth" type="int" value="5"/></properties></tile>'
    )
    options = (
        'classes.Coin = { object = "obj_bare", variables = { worth = 1, shiny = true } }\nlayers.Walls = "obj_hidden"'
    )
    path = room(tiles(0, 1, 2, 0), sets, options)
    coin, wall = load(path).instances()
    assert (box(coin), coin.worth, coin.shiny, box(wall)) == ((16, 0, 32, 16), 5, True, (0, 16, 16, 32))
    assert open_image(coin.sprite_index.images[0]).getpixel((0, 0)) == (1, 1, 3, 255)
    assert layer_of(path).cells == (0, 0, 2, 0), "only an invisible instance leaves its tile"


def test_a_create_event_meets_the_tiles_that_are_placed_after_it(room):
    early = "obj_early = { sprite = 'spr_box', events.create = 'met = place_meeting(4, 4, obj_bare);' }"
    path = room(things('<object type="obj_early"/>') + tiles(1, 0, 0, 0), None, 'layers.Walls = "obj_bare"', "", early)
    assert load(path).instances("obj_early")[0].met is True


PROPERTIES = """<object id="1" name="Big door" type="obj_bare" visible="0"><properties>
    <property name="max hp" type="int" value="3"/><property name="locked" type="bool" value="true"/>
    <property name="glow" type="color" value="#ff102030"/><property name="unset" type="color" value=""/>
    <property name="says">a\nb</property><property name="blank"/>
    <property name="key" type="object" value="2"/><property name="spare" type="object" value="0"/>
    <property name="loot" type="class"><properties><property name="gold" type="float" value="1.5"/>
        <property name="from" type="list"><item type="object" value="3"/><item value="x"/></property>
    </properties></property>
</properties></object><object id="2" type="obj_box"/><object id="3" name="inst_chest" gid="2" type="obj_bare"/>"""


@pytest.mark.parametrize("rewritten", [False, True])
def test_properties_become_variables(room, tmp_path, rewritten):
    path = room(things(PROPERTIES), objects="[room]\ncreation_code = 'inst_chest.found = true;'")
    if rewritten:
        write_game(read_game(path), path := tmp_path / "copy")
    door, key, chest = load(path).instances()
    assert (door.name, door.visible, door.max_hp, door.locked) == ("Big door", False, 3, True)
    assert (door.glow, door.unset, door.says, door.blank) == (0x302010, None, "a\nb", "")
    assert door.key is key and door.spare == NOONE and chest.found
    assert (door.loot.gold, door.loot.gml_from) == (1.5, [chest, "x"])
    assert open_image(chest.sprite_index.images[0]).getpixel((0, 0)) == (19, 1, 3, 255)


def test_an_object_overrides_its_template_and_that_its_tile_and_class(room, tmp_path):
    def numbers(value, *names):
        return [{"name": name, "type": "int", "value": value} for name in names]

    members = [*numbers(1, *"abcd"), {"name": "part", "type": "class", "propertyType": "Part", "value": {}}]
    part = [{"name": "tint", "type": "color", "value": ""}, *numbers(7, "size")]
    types = [{"name": "obj_bare", "members": members}, {"name": "Part", "members": part}]
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    tile = {"id": 1, "type": "obj_bare", "properties": numbers(2, *"bcd")}
    sheet = {"tilewidth": 18, "tileheight": 18, "image": "tiles.png", "tiles": [tile]}
    (tmp_path / "set.tsj").write_text(json.dumps(sheet))
    listed = "".join(f'<property name="{name}" type="int" value="3"/>' for name in "cd")
    (tmp_path / "a.tx").write_text(
        '<template><tileset firstgid="1" source="set.tsj"/>'
        f'<object gid="2" width="10" height="10"><properties>{listed}</properties></object></template>'
    )
    own = [*numbers(4, "d"), {"name": "part", "type": "class", "propertytype": "Part", "value": {"tint": "#ff0000ff"}}]
    item = {"id": 1, "template": "a.tx", "x": 0, "y": 40, "width": 30, "properties": own}
    layers = [{"type": "group", "layers": [{"type": "objectgroup", "objects": [item]}]}]
    source = {"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers}
    path = room(source, options='project = "game.tiled-project"')
    (it,) = load(path).instances()
    assert (it.a, it.b, it.c, it.d, it.part.tint, it.part.size) == (1, 2, 3, 4, 0xFF0000, 7)
    assert box(it) == pytest.approx((0, 30, 30, 40))
    used = {"map.tmx", "game.tiled-project", "set.tsj", "a.tx", "tiles.png"}
    assert {file.name for file in read_game(path).files()} == used == {f.name for f in files_read(path)} - {path.name}


def test_a_python_class_must_say_where_its_sprite_comes_from(room, tmp_path):
    (tmp_path / "a.py").write_text("from gmlike import *\nclass A(Instance, sprite=Sprite(4, 4, (2, 2))): pass")
    item, objects = things('<object type="obj_a" gid="1" x="10" y="30"/>'), 'obj_a.python = "a.py:A"'
    with pytest.raises(InputError, match="obj_a is a Python class"):
        load(room(item, objects=objects))
    for flag, expected in (("true", (10, 14, 26, 30)), ("false", (10, 14, 14, 18))):
        options = f'classes.obj_a = {{ object = "obj_a", sprite_from_map = {flag} }}'
        assert box(load(room(item, options=options, objects=objects)).instances()[0]) == expected


def test_what_the_room_lacks_is_reported(room):
    layers = tiles(1, 0, 0, 0, attributes='parallaxx="0.5"') + f'<group name="G">{tiles(0, 0, 0, 0)}</group>'
    arguments = layers + things("<object/>"), tileset('<tile id="0" type="obj_bx"/>')
    assert notices(room(*arguments)).splitlines() == [
        "layer 'Walls': parallax is not applied, so the layer scrolls with the room",
        "layer 'Walls': 'obj_bx' is not an object, so the tiles of that class stay tiles",
        "layer 'G/Walls': it is named 'G/Walls' in the room, where each layer needs a name of its own",
        "layer 'Things': 1 of its objects is left out for having no class. "
        'Give each one, or set "Things" under [tiled.layers] to an object\'s name or to false',
    ]
    assert notices(room(*arguments, "quiet = true")) == ""


def test_an_image_outside_the_folder_is_reported(room, tmp_path):
    path = room(tiles(1, 0, 0, 0), tileset().replace("tiles.png", "../tiles.png"), "quiet = true")
    (inner := tmp_path / "game").mkdir()
    (tmp_path / "map.tmx").rename(inner / "map.tmx")
    assert "tiles.png, which is outside the game's folder" in notices(path.rename(inner / path.name))


def with_property(attributes):
    return things(f'<object id="1" type="obj_bare"><properties><property {attributes}/></properties></object>')


def encoded(text, compression):
    return f'<layer name="Walls"><data encoding="base64" compression="{compression}">{text}</data></layer>'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((tiles(1, 0, 0),), "layer 'Walls': 2 x 2 cells need 4 tiles, but its data has only 3"),
        ((tiles(1, 0, "x", 0),), "layer 'Walls': a tile's number must be a whole number, not 'x'"),
        ((tiles(9, 0, 0, 0),), "layer 'Walls': tile set 'set': it has no tile 8, as its image holds 4"),
        ((tiles(1, 1, 1, attributes='width="3" height="1"'),), "layer 'Walls': it has tiles outside the map"),
        ((encoded("AAAA", "zstd"),), "layer 'Walls': zstd compression is not supported"),
        ((encoded("AAAA", "zlib"),), "layer 'Walls': its data is damaged"),
        ((encoded(packed(zlib.compress), "gzip"),), "layer 'Walls': its data is not valid gzip"),
        ((encoded(packed(zlib.compress, [0] * 999), "zlib"),), "layer 'Walls': .* its data has more"),
        ((tiles(1, 0, 0, 0), tileset().replace("tiles.png", "no.png")), "layer 'Walls': .* no image 'no.png'"),
        ((tiles(1, 0, 0, 0), tileset(attributes='columns="3"')), "saved with 3 columns, but its image now has 2"),
        ((tiles(1, 0, 0, 0), tileset().replace("tiles.png", "a" * 300)), "layer 'Walls': .*aaaa"),
        (("", '<tileset firstgid="1" source="no.tsx"/>'), "tile set 'no.tsx': .* no such file"),
        (("", '<tileset firstgid="1" source="map.tmx"/>'), "this is not a Tiled tileset"),
        (("<layer>",), r"map\.tmx:2:\d+: not valid XML: mismatched tag"),
        (("", None, "", 'orientation="isometric"'), "the map is isometric"),
        ((things('<object id="4" type="obj_bx"/>'),), "layer 'Things': object 4: .* Did you mean 'obj_box'"),
        ((things('<object id="4" x="1,5"/>'),), "layer 'Things': object 4: 'x' must be a number"),
        ((things('<object template="no.tx"/>'),), "layer 'Things': object 0: its template: .* no such file"),
        ((things(*['<object name="inst_a" type="obj_box"/>'] * 2),), "already has something named 'inst_a'"),
        ((with_property('name="a" type="object" value="9"'),), "layer 'Things': object 1: .* refers to object 9"),
        ((with_property('name="a" type="color" value="red"'),), "object 1: property 'a': a colour must be"),
        ((with_property('name="speed" value="fast"'),), "'speed', a built-in variable, must be a number"),
        ((with_property('name="id" value="a"'),), "'id' would set a built-in variable that is read-only"),
        ((tiles(0, 0, 0, 0), None, "layers.Wals = false"), r"level\.toml:3:8: unknown layer 'Wals'\. Did you mean"),
        (("", None, "classes.A = true"), "must be an object's name, a table or false"),
    ],
)
def test_a_bad_map_is_explained(room, arguments, message):
    with pytest.raises(InputError, match=message):
        read_game(room(*arguments))


def test_a_layer_that_is_left_out_is_not_read(room):
    layers = read_game(room(encoded("AAAA", "zstd"), None, "layers.Walls = false")).rooms[0].layers
    assert [layer.name for layer in layers] == ["Instances"]


def test_a_json_map_is_not_taken_for_a_room_file(tmp_path):
    (tmp_path / "a.json").write_text('{"tilewidth": 8, "layers": []}')
    with pytest.raises(InputError, match=r'this is a Tiled map.* tiled = "a\.json"'):
        read_game(tmp_path / "a.json")


def test_a_reference_in_a_room_file_must_name_an_instance(room):
    listed = '[[instances]]\nobject = "obj_bare"\nx = 0\ny = 0\nname = "a"\nvariables.b = { "@instance" = "%s" }'
    (it,) = load(room("", objects=listed % "a")).instances()
    assert it.b is it
    with pytest.raises(InputError, match="unknown instance 'c'"):
        read_game(room("", objects=listed % "c"))
