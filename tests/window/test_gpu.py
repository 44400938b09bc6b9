"""Surfaces, shaders, meshes and the GPU's settings, on real pixels. Each picture is 8 x 4, with a letter a pixel."""

import pytest

from tests.window.canvases import letters, play_all, scene

EMPTY = "........"
SURFACE = "s = on(surface_create(4, 4)); draw_sprite(quad, 0, 0, 0); off();"
PLAIN = 'instance_create_layer(1, 1, "Instances", plain);'
FORMAT = """
vertex_format_begin(); vertex_format_add_position_3d(); vertex_format_add_colour(); vertex_format_add_texcoord();
vertex_format_add_custom(vertex_type_float2, vertex_usage_colour); f = vertex_format_end();
b = vertex_create_buffer(); vertex_begin(b, f);
for (var i = 0; i < 4; i++) {
    vertex_position_3d(b, 2 + 4 * (i mod 2), 4 * (i div 2), 0); vertex_colour(b, c_white, 1);
    vertex_texcoord(b, i mod 2, i div 2); vertex_float2(b, 1, 0);
}
vertex_end(b);
"""
STRIP = """
draw_primitive_begin_texture(pr_trianglestrip, TEXTURE);
for (var i = 0; i < 4; i++) draw_vertex_texture(4 * (i mod 2), 4 * (i div 2), SIZE * (i mod 2), SIZE * (i div 2));
draw_primitive_end();
"""
VIEWED = {
    "room": {"width": 8, "height": 4, "views_enabled": True},
    "views": [{"visible": True, "x": 1, "y": 1, "width": 4, "height": 2, "port_width": 8, "port_height": 4}],
}


def strip(texture="sprite_get_texture(quad, 0)", size=1):
    return STRIP.replace("TEXTURE", texture).replace("SIZE", str(size))


def rows(*given):
    return " ".join([*(row.ljust(8, ".") for row in given), *[EMPTY] * 4][:4])


def fragment(body, declarations=""):
    head = f"varying vec2 v_vTexcoord; varying vec4 v_vColour; {declarations}"
    return {"fragment": f"{head}\nvoid main() {{ vec4 c = texture2D(gm_BaseTexture, v_vTexcoord); {body} }}"}


SWAP = {"sh": fragment("gl_FragColor = c.gbra * v_vColour;")}
FLASH = {"sh": fragment("gl_FragColor = vec4(tint, c.a);", "uniform vec3 tint;")}
TINT = 'shader_set(sh); u = shader_get_uniform(sh, "tint");'
SHIFT = """
attribute vec3 in_Position; attribute vec4 in_Colour; attribute vec2 in_TextureCoord; attribute vec2 in_Colour2;
varying vec2 v_vTexcoord; varying vec4 v_vColour;
void main() {
    gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position.xy + in_Colour2, 0.0, 1.0);
    v_vTexcoord = in_TextureCoord; v_vColour = in_Colour;
}
"""
TRAIL = {"step": "on(s); dot(n mod 8, 0, n < 8 ? c_red : c_lime); off(); n++;", "draw": "draw_surface(s, 0, 0);"}
TRAIL_START = "n = 0; s = on(surface_create(8, 4)); dot(0, 3, c_blue); off();"
SHORT_HISTORY = "from gmlike.engine.drawing import histories as h; old, h.MAX_WEIGHT = h.MAX_WEIGHT, 50\n"

# The window and a read of the application surface must both give these.
AGREEING = {
    "a surface drawn on in Create": (scene(SURFACE, draw="draw_surface(s, 2, 1);"), rows("", "..rg", "..b")),
    "a surface scaled and tinted": (
        scene(SURFACE, draw="draw_surface_ext(s, 0, 0, 2, 1, 0, c_yellow, 1);"), rows("rrgg")),
    "a surface repeated": (
        scene(SURFACE, draw="draw_surface_tiled(s, 1, 2);"), rows("", "", ".rg..rg", ".b...b")),
    "a surface drawn before and after it changes": (
        scene(SURFACE, draw="draw_surface(s, 0, 0); on(s); dot(0, 0, c_white); off(); draw_surface(s, 4, 0);"),
        rows("rg..wg", "b...b")),
    "a surface on another": (
        scene(f"{SURFACE} t = on(surface_create(8, 4)); draw_surface(s, 3, 0); off(); surface_copy(t, 4, 1, s);",
              draw="draw_surface(t, 0, 0);"), rows("...rg", "...brg", "....b")),
    "lighting": (
        scene("s = surface_create(8, 4);", draw="""
            draw_clear(c_white); on(s); draw_clear_alpha(c_black, 1);
            gpu_set_blendmode(bm_subtract); dot(2, 1, c_white); gpu_set_blendmode(bm_normal);
            off(); draw_surface(s, 0, 0);"""), rows("", "..w")),
    "dropped frames": (scene(TRAIL_START, **TRAIL, play="step(2); show(); step(8)"), rows("ggrrrrrr", "", "", "b")),
    "rewinding": (
        scene(TRAIL_START, **TRAIL, play="step(2); show(); s = world.snapshot(); step(9); show(); world.restore(s)"),
        rows("rr", "", "", "b")),
    "surfaces that feed each other": (
        scene("s = on(surface_create(8, 4)); dot(0, 0, c_red); off(); t = surface_create(8, 4);",
              step="on(t); draw_surface(s, 1, 0); off(); on(s); draw_surface(t, 0, 0); off();",
              draw="draw_surface(s, 0, 0);", play="for _ in range(4): step(1); show()"), rows("rrrrr")),
    "a surface from a buffer": (
        scene("s = surface_create(1, 2); b = buffer_create(8, buffer_fixed, 1); buffer_write(b, buffer_u32, $FF0000FF);"
              "buffer_write(b, buffer_u32, $FFFF0000); buffer_set_surface(b, s, 0); on(s); dot(0, 1, c_lime); off();",
              draw="draw_surface(s, 1, 0);"), rows(".r", ".g")),
    "a camera on a surface": (
        scene("s = on(surface_create(8, 4)); camera_apply(camera_create_view(100, 50, 4, 2));"
              "draw_sprite(quad, 0, 101, 50); off();", draw="draw_surface(s, 0, 0);"),
        rows("..rrgg", "..rrgg", "..bb", "..bb")),
    "a layer drawn on a surface": (
        scene(f'{PLAIN} global.s = surface_create(8, 4); depth = -9;'
              'layer_script_begin("Instances", function() { on(global.s); }); layer_script_end("Instances", off);',
              draw="draw_surface(global.s, 4, 0);"), rows("", ".....rg", ".....b")),
    "the application surface as a target in a view": (
        scene(draw="dot(2, 1, c_red); on(application_surface); dot(0, 3, c_blue); off(); dot(4, 2, c_lime);",
              settings=VIEWED), rows("..rr", "..rr", "......gg", "b.....gg")),
    "the application surface drawn on after the views": (
        scene(PLAIN, post_draw="on(application_surface); dot(1, 1, c_white); off();"), rows("", ".wg", ".b")),
    "a copy onto the application surface in a view": (
        scene(SURFACE, draw="dot(7, 0, c_white); surface_copy(application_surface, 1, 0, s); dot(1, 0, c_yellow);"),
        rows(".yg....w", ".b")),
    "the application surface outside a view's port": (
        scene(draw="on(application_surface); dot(7, 3, c_red); off();",
              settings=VIEWED | {"views": [VIEWED["views"][0] | {"port_x": x, "port_width": 4, "visible": True}
                                           for x in (4, 0)]}), rows("", "", "", ".......r")),
    "a format with only red": (
        scene("s = on(surface_create(2, 1, surface_r16float)); dot(0, 0, c_white); off();",
              draw="draw_surface(s, 1, 0);"), rows(".r")),
    "a textured primitive": (scene(draw=strip()), rows("rrgg", "rrgg", "bb", "bb")),
    "a texture that repeats": (
        scene(draw=f"gpu_set_texrepeat(true); {strip(size=2)}"), rows("rgrg", "b.b.", "rgrg", "b.b.")),
    "a surface as a texture": (scene(SURFACE, draw=strip("surface_get_texture(s)")), rows("rg", "b")),
    "a vertex buffer": (
        scene(FORMAT, draw="vertex_submit(b, pr_trianglestrip, sprite_get_texture(quad, 0));"),
        rows("..rrgg", "..rrgg", "..bb", "..bb")),
    "part of a vertex buffer": (
        scene(FORMAT, draw="vertex_submit_ext(b, pr_pointlist, -1, 1, 1);"), rows("......w")),
    "the world matrix": (
        scene(f"{PLAIN} depth = 50;", draw="matrix_set(matrix_world, matrix_build(3, 4, 0, 0, 0, 90, 1, 1, 1));",
              draw_end="matrix_set(matrix_world, matrix_build_identity()); dot(0, 0, c_white);"),
        rows("w", "....g", "....rb")),
    "a world matrix that is left set": (
        scene(draw="dot(0, 0, c_red); matrix_set(matrix_world, matrix_build(3, 0, 0, 0, 0, 0, 1, 1, 1));",
              play="step(2)"), rows("r")),
    "a font that is a distance field": (
        scene(draw='draw_set_font(f); draw_text(3, 3, "a");', settings={"fonts": {"f": {
            "atlas": "field.png", "sdf_spread": 2, "line_height": 1, "glyphs": [[97, 0, 0, 2, 1, 1, 0]]}}}),
        rows("", "..w")),
    "the alpha test": (
        scene(draw="gpu_set_alphatestenable(true); gpu_set_alphatestref(128); draw_set_alpha(128 / 255);"
                   "dot(0, 0, c_red); gpu_set_alphatestref(127); dot(1, 0, c_red);"), rows(".h")),
    "colour write": (
        scene(draw="gpu_set_colourwriteenable(true, false, true, true); dot(0, 0, c_white);"), rows("m")),
    "the alpha that is there as a mask": (
        scene(draw="""
            gpu_set_blendenable(false); gpu_set_colourwriteenable(false, false, false, true);
            draw_set_alpha(0); draw_rectangle(0, 0, 7, 3, false); draw_set_alpha(1); draw_sprite(quad, 0, 1, 0);
            gpu_set_blendenable(true); gpu_set_colourwriteenable(true, true, true, true);
            gpu_set_blendmode_ext(bm_dest_alpha, bm_inv_dest_alpha); draw_rectangle(0, 0, 7, 3, false);"""),
        rows(".ww", ".w")),
    "blend equations": (
        scene(draw="""
            draw_rectangle_colour(0, 0, 2, 0, c_yellow, c_yellow, c_yellow, c_yellow, false);
            gpu_set_blendmode(bm_min); dot(0, 0, c_aqua); gpu_set_blendmode(bm_reverse_subtract); dot(1, 0, c_aqua);
            gpu_set_blendequation(bm_eq_subtract); dot(2, 0, c_aqua);"""), rows("gbr")),
    "fog": (scene(draw="gpu_set_fog(true, c_white, 0, 0); draw_sprite(quad, 0, 0, 0);"), rows("ww", "w")),
    "the scissor": (
        scene(draw="gpu_set_scissor(2, 1, 3, 1); draw_clear(c_red); draw_sprite(quad, 0, 1, 1);"), rows("", "..grr")),
}  # fmt: skip
# Only the window shows these.
SHOWN = {
    "the application surface drawn by the game": (
        scene(f"{PLAIN} application_surface_draw_enable(false);", draw="dot(0, 0, c_white);",
              post_draw="draw_surface(application_surface, 4, 0);"), rows("....w", ".....rg", ".....b")),
    "the application surface with a surface in it": (
        scene(f"{SURFACE} application_surface_draw_enable(false);", draw="draw_surface(s, 1, 0);",
              post_draw="draw_surface(application_surface, 4, 0);"), rows(".....rg", ".....b")),
    "the application surface through a shader": (
        scene(f"{PLAIN} application_surface_draw_enable(false);", shaders=SWAP,
              draw_gui="shader_set(sh); draw_surface(application_surface, 0, 0); shader_reset();"),
        rows("", ".br", ".g")),
    "a pause screen from a frame that was not shown": (
        scene(f"{PLAIN} s = surface_create(8, 4); n = 0;", play="step(5)", draw_gui="draw_surface(s, 3, 0);",
              step="if (++n == 2) { instance_deactivate_all(true); surface_copy(s, 0, 0, application_surface); }"),
        rows("", "....rg", "....b")),
    "a view's surface": (
        scene(f"{PLAIN} s = surface_create(4, 2); view_surface_id[0] = s;", draw_gui="draw_surface(s, 4, 2);",
              settings=VIEWED), rows("", "", "....rg", "....b")),
    "a view's surface as a target in that view": (
        scene("s = surface_create(4, 2); view_surface_id[0] = s;", draw_gui="draw_surface(s, 4, 2);", settings=VIEWED,
              draw="dot(1, 1, c_red); on(s); dot(3, 1, c_blue); off();"), rows("", "", "....r", ".......b")),
    "a sprite from a shaded surface while the window is open": (
        scene(shaders=SWAP, draw=f"shader_set(sh); {SURFACE} shader_reset();"
              "draw_sprite(sprite_create_from_surface(s, 0, 0, 2, 1, false, false, 0, 0), 0, 1, 0);"), rows(".br")),
    "painting for ever": (
        scene(TRAIL_START, **TRAIL, play=f"{SHORT_HISTORY}step(500); s = world.snapshot(); step(500); show()\n"
              "world.restore(s); h.MAX_WEIGHT = old"), rows("gggggggg", "", "", "b")),
    "a shader with a uniform for each sprite": (
        scene(shaders=FLASH, draw=f"""{TINT} shader_set_uniform_f(u, 1, 1, 1); draw_sprite(quad, 0, 0, 0);
              shader_set_uniform_f_array(u, [1, 1, 0]); draw_sprite(quad, 0, 2, 0); shader_reset();
              draw_sprite(quad, 0, 4, 0); shader_set(sh); dot(7, 0, c_red); shader_reset();"""),
        rows("wwyyrg.y", "w.y.b")),
    "a second sampler": (
        scene(shaders={"sh": fragment("gl_FragColor = texture2D(other, v_vTexcoord.yx);", "uniform sampler2D other;")},
              create=SURFACE, draw="""shader_set(sh); h = shader_get_sampler_index(sh, "other");
              texture_set_stage(h, sprite_get_texture(quad, 0)); draw_sprite(quad, 0, 0, 0);
              texture_set_stage(1, surface_get_texture(s)); shader_reset(); shader_set(sh);
              texture_set_stage(1, surface_get_texture(s)); draw_surface(s, 4, 0); shader_reset();"""),
        rows("rb..rb", "g...g")),
    "a primitive with no texture gives a shader its coordinates": (
        scene(shaders={"sh": fragment("gl_FragColor = vec4(step(0.5, v_vTexcoord), 0.0, 1.0);")},
              draw=f"shader_set(sh); {strip('-1')}"), rows("..rr", "..rr", "ggyy", "ggyy")),
    "a shader with the matrices that the game reads": (
        scene(shaders={"sh": {"vertex": SHIFT.replace("gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION]", "tint")
                                             .replace("void", "uniform mat4 tint; void")}},
              draw=f"""{TINT} var m = matrix_multiply(matrix_get(matrix_view), matrix_get(matrix_projection));
              shader_set_uniform_matrix_array(u, m); draw_sprite(quad, 0, 1, 0);"""), rows(".rg", ".b")),
    "a texel's size": (
        scene(shaders={"sh": fragment("gl_FragColor = texture2D(gm_BaseTexture, v_vTexcoord + vec2(tint, 0.0));",
                                      "uniform float tint;")},
              draw=f"{TINT} shader_set_uniform_f(u, -texture_get_texel_width(sprite_get_texture(quad, 0)));"
                   "draw_sprite(quad, 0, 0, 0); shader_reset();"), rows("rr", "bb")),
    "gl_FragCoord in the window and on a surface": (
        scene("s = surface_create(4, 4);",
              shaders={"sh": fragment("gl_FragColor = vec4(step(gl_FragCoord.xy, vec2(1.0, 2.0)), 0.0, 1.0);")},
              draw="shader_set(sh); draw_rectangle(0, 0, 1, 3, false); on(s); draw_rectangle(0, 0, 1, 3, false); off();"
                   "shader_reset(); draw_surface(s, 4, 0);"), rows("yg..yg", "yg..yg", "r...r", "r...r")),
    "a layer's shader": (
        scene(f'{PLAIN} instance_create_layer(4, 1, "Top", plain); layer_shader("Instances", sh);', shaders=SWAP),
        rows("", ".br.rg", ".g..b")),
    "a vertex shader with an attribute of its own": (
        scene(FORMAT, shaders={"sh": {"vertex": SHIFT}},
              draw="shader_set(sh); matrix_set(matrix_world, matrix_build(1, 1, 0, 0, 0, 0, 1, 1, 1));"
                   "vertex_submit(b, pr_trianglestrip, sprite_get_texture(quad, 0)); shader_reset();"),
        rows("", "....rrgg", "....rrgg", "....bb")),
    "a shader in a rotated view": (
        scene(f"{PLAIN} camera_set_view_angle(view_camera[0], 180); layer_shader(layer, sh);", shaders=SWAP,
              settings=VIEWED), rows("......gg", "......gg", "....rrbb", "....rrbb")),
    "a shaded surface that has been read": (
        scene(f"shader_set(sh); {SURFACE} shader_reset();", shaders=SWAP, step="seen = surface_getpixel(s, 0, 0);",
              draw="draw_surface(s, 0, 0); dot(7, 0, seen);", play="step(2)"), rows("br.....r", "g")),
    "a sprite from a shaded surface": (
        scene(f"shader_set(sh); {SURFACE} shader_reset(); t = surface_create(4, 4);"
              "made = sprite_create_from_surface(s, 0, 0, 2, 1, false, false, 0, 0); surface_free(s);"
              "on(t); draw_sprite(made, 0, 0, 1); off();", shaders=SWAP,
              draw="draw_surface(t, 4, 0); draw_sprite(made, 0, 1, 0);"), rows(".br", "....br")),
    "a shader that does not compile": (
        scene(FORMAT, shaders={"sh": {"fragment": "void main() {\n oops;\n}"}}, play="step(1); show(); step(1)",
              draw="shader_set(sh); draw_sprite(quad, 0, 0, 0); vertex_submit(b, pr_trianglestrip, -1);"),
        rows("rgwwww", "b.wwww", "..wwww", "..wwww")),
}  # fmt: skip
RAMP = "draw_sprite_ext(pair, 0, 0, 0, 4, 4, 0, c_white, 1);"
OTHERS = {
    "filtered": scene(draw=f"gpu_set_texfilter(true); {RAMP}"),
    "filtered by the project's option": scene(draw=RAMP, settings={"interpolate_pixels": True}),
    "settings that are put back": scene(
        draw="repeat (50) { gpu_set_blendmode(bm_add); gpu_set_blendmode(bm_normal); draw_sprite(quad, 0, 0, 0); }"
    ),
    "a host's settings": scene(
        SURFACE,
        shaders=SWAP,
        draw="gpu_set_blendmode(bm_min); gpu_set_colourwriteenable(1, 0, 1, 0); shader_set(sh); draw_surface(s, 0, 0);",
        play="""
from pyglet import gl
from gmlike.window.gl_state import integer
names = gl.GL_DEPTH_WRITEMASK, gl.GL_COLOR_WRITEMASK, gl.GL_BLEND_EQUATION_RGB, gl.GL_DRAW_FRAMEBUFFER_BINDING
step(1); gl.glDepthMask(False); gl.glColorMask(False, True, True, True)
notes.append(list(map(integer, names))); view.on_draw(); notes.append(list(map(integer, names)))
gl.glDepthMask(True); gl.glColorMask(True, True, True, True)""",
    ),
    "cleared in every frame": scene(
        "s = surface_create(8, 4);",
        draw="on(s); draw_clear(c_red); dot(0, 0, 0); off(); draw_surface(s, 0, 0);",
        play="for _ in range(40): step(1); show()\nnotes.append(len(view._renderer._textures._framebuffers))",
    ),
}


@pytest.fixture(scope="module")
def played(desktop, tmp_path_factory):
    scenes = {name: each for name, (each, _) in (AGREEING | SHOWN).items()} | OTHERS
    results = play_all(scenes, tmp_path_factory.mktemp("gpu"), desktop)

    def result(name):
        assert "error" not in results[name], results[name]["error"]
        return results[name]

    return result


@pytest.mark.parametrize("name", AGREEING)
def test_the_window_and_a_pixel_read_agree(played, name):
    assert [letters(played(name)[way]) for way in ("shown", "read")] == [AGREEING[name][1]] * 2


@pytest.mark.parametrize("name", SHOWN)
def test_the_window_shows(played, name):
    assert letters(played(name)["shown"]) == SHOWN[name][1]


def test_what_is_drawn_gives_no_notice(played):
    assert [notice for name in AGREEING for notice in played(name)["notices"] if "skipped" in notice] == []


def test_a_shader_that_does_not_compile_is_named_once_with_its_line(played):
    (notice,) = played("a shader that does not compile")["notices"]
    assert "the shader sh" in notice and "oops" in notice


def test_a_read_through_a_shader_is_a_named_stand_in(played):
    assert "lacks what a shader does" in played("a shaded surface that has been read")["notices"][0]


@pytest.mark.parametrize("name", ["filtered", "filtered by the project's option"])
def test_filtering_blends_neighbouring_texels_and_nothing_beyond_the_image(played, name):
    def ramp(offset):
        # The two texels' centres are at 2 and 6.
        return [pytest.approx(255 * min(max((x + offset - 2) / 4, 0), 1), abs=3) for x in range(8)]

    for way, offset in (("shown", 0.25), ("read", 0.5)):
        assert [pixel[0] for pixel in played(name)[way]] == ramp(offset) * 4


def test_a_setting_that_is_put_back_costs_no_draw_call(played):
    assert played("settings that are put back")["calls"] == 1


def test_a_surface_that_is_cleared_in_every_frame_reuses_its_texture(played):
    assert played("cleared in every frame")["notes"][0] <= 2


def test_a_host_s_settings_are_put_back(played):
    before, after = played("a host's settings")["notes"]
    assert before == after and before[:2] == [0, 0]
