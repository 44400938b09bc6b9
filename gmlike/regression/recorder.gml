// Writes a gmlike trace from inside GameMaker 2.3.1 or later. Paste this into a script. See gmlike's docs/recorder.md.
//
// Then make a new object, put it first in the first room's creation order, and give it these events and no others:
//   Create        gmlike_record_start("run.jsonl", {source: "MyGame.yyp", watch: ["obj_player:x,y,hsp", "global:coins"]});
//   Room Start    gmlike_record_step();
//   Draw GUI End  gmlike_record_step();
//   Game End      gmlike_record_stop();
//   Begin Step    gmlike_record_step();    Optional. It helps if the game clears its input in Begin Step.
//
// A game may deactivate or destroy that instance, so a time source counts the steps and a layer script stands in for
// Draw GUI End. A step that is not drawn, as when the room changes, is written without values.

#macro GMLIKE_RECORD_LAYER "gmlike_recorder"
// GameMaker resets `xprevious` as a step begins. While it still holds this, no new step has begun.
#macro GMLIKE_RECORD_MARK (-987654)

// Static, so that neither `game_load` nor a game that lists its globals meets it.
function gmlike_record_state() {
    static _state = {recording: undefined, first_seed: random_get_seed(), file_name: undefined};
    return _state;
}
// Read the seed before any Create event can change it.
gmlike_record_state();

/// Begin a trace in the game's save folder. The header may also give `seed`, `collision`, `target` and `gamemaker`.
function gmlike_record_start(_file_name, _header) {
    var _state = gmlike_record_state();
    var _rec = _state.recording;
    if (!is_undefined(_rec)) {
        // After a restart, the new instance may have the old one's id.
        if (_rec.keeper == id || !instance_exists(_rec.keeper)) gmlike_record_replace_keeper(_rec);
        return;
    }
    if (!is_undefined(_state.file_name) && _state.file_name == _file_name) return;
    _state.file_name = _file_name;

    _rec = {
        file_name: _file_name, watches: [], keeper: noone, keeper_object: object_index, marked: false,
        clock: undefined, has_layer: false, room_name: room_get_name(room),
        // "begun" in Begin Step, then "running", and at last "drawn", or "entered" if it ends in a new room.
        phase: "running", current_line: gmlike_record_new_line(0),
        // The step before waits, since this one may show that it is the last, or that its input was misread.
        previous_line: undefined, closing: false, closed: false,
        known_seed: 0, known_key: 0, known_text: "", held_buttons: 0,
        written_room: room_get_name(room), written_input: "", written_scopes: {}, new_notes: [], noted: {},
    };
    for (var _i = 0; _i < array_length(_header[$ "watch"]); _i++) {
        array_push(_rec.watches, gmlike_record_parse_watch(_header[$ "watch"][_i]));
    }
    gmlike_record_fill_header(_rec, _header, _state.first_seed);
    _state.recording = _rec;
    gmlike_record_keep(_rec);
    try {
        _rec.clock = time_source_create(time_source_global, 1, time_source_units_frames, gmlike_record_tick, [], -1);
        time_source_start(_rec.clock);
    } catch (_error) {
        // An older GameMaker has no time sources. Then the instance alone counts the steps.
        _rec.clock = undefined;
    }
    gmlike_record_save(file_text_open_write(_file_name), _header);
}

/// Call this in Room Start and Draw GUI End, and optionally in Begin Step.
function gmlike_record_step() {
    var _rec = gmlike_record_state().recording;
    if (is_undefined(_rec)) return;
    if (!instance_exists(_rec.keeper) && !gmlike_record_replace_keeper(_rec)) return;
    if (_rec.keeper != id) return;
    if (event_type == ev_other && event_number == ev_room_start) {
        if (gmlike_record_enter_room(_rec)) gmlike_record_settle_keyboard(_rec);
    } else if (event_type == ev_step && event_number == ev_step_begin) {
        if (!gmlike_record_catch_up(_rec)) return;
        gmlike_record_begin_step(_rec);
        _rec.phase = "begun";
    } else {
        gmlike_record_drawn(_rec);
    }
}

/// Finish the trace. `game_restart` runs Game End too, so a trace that ended there goes on if the game does.
function gmlike_record_stop() {
    var _rec = gmlike_record_state().recording;
    if (is_undefined(_rec) || _rec.closing || !gmlike_record_interrupt(_rec)) return;
    gmlike_record_close(_rec);
    if (event_type != ev_other || event_number != ev_game_end) gmlike_record_forget(_rec);
}

// ---- Starting and ending

function gmlike_record_fill_header(_rec, _header, _first_seed) {
    _header[$ "gmlike_trace"] = 1;
    _header[$ "recorder"] = 2;
    if (room != room_first) _header[$ "room"] = room_get_name(room);
    if (variable_struct_exists(_header, "seed")) {
        random_set_seed(_header[$ "seed"]);
        _rec.known_seed = random_get_seed();
    } else {
        _header[$ "seed"] = _first_seed;
    }
    if (!variable_struct_exists(_header, "target")) {
        if (os_browser != browser_not_a_browser) _header[$ "target"] = "html5";
        else if (os_type == os_windows) _header[$ "target"] = "windows";
        else gmlike_record_note(_rec, "this runner is neither Windows nor HTML5, so the trace names no target");
    }
    if (!variable_struct_exists(_header, "gamemaker")) {
        var _parts = gmlike_record_split(GM_runtime_version, ".");
        if (_parts[0] == "2") _header[$ "gamemaker"] = "2." + _parts[1] + (_parts[2] == "0" ? "" : "." + _parts[2]);
        else if (string_length(_parts[0]) == 4) _header[$ "gamemaker"] = _parts[0] + "." + _parts[1];
        else gmlike_record_note(_rec, "runtime " + GM_runtime_version + " is a beta, so the trace names no version");
    }
}

function gmlike_record_parse_watch(_text) {
    var _parts = gmlike_record_split(string_replace_all(_text, " ", ""), ":");
    var _is_global = _parts[0] == "global";
    if (array_length(_parts) != 2 || _parts[1] == "" || (!_is_global && asset_get_type(_parts[0]) != asset_object)) {
        show_error("gmlike: watch an object's variables, as in obj_player:x,y, not " + _text, true);
    }
    return {owner: _is_global ? undefined : asset_get_index(_parts[0]), variable_names: gmlike_record_split(_parts[1], ",")};
}

// Make the calling instance the one whose events count. Any others of its object are ignored.
function gmlike_record_keep(_rec) {
    _rec.keeper = id;
    _rec.marked = false;
    persistent = true;
    visible = true;
    depth = -15999;
}

function gmlike_record_replace_keeper(_rec) {
    if (is_undefined(_rec.clock) && !_rec.closing) return gmlike_record_give_up(_rec, "the recorder's instance was removed");
    gmlike_record_keep(_rec);
    return true;
}

// Write the last step that is known to be over, or else the current one without its values.
function gmlike_record_close(_rec) {
    var _line = is_undefined(_rec.previous_line) ? _rec.current_line : _rec.previous_line;
    _rec.previous_line = undefined;
    _rec.closing = true;
    gmlike_record_write(_rec, _line, true);
}

function gmlike_record_forget(_rec) {
    if (!is_undefined(_rec.clock)) time_source_stop(_rec.clock);
    var _state = gmlike_record_state();
    _state.recording = undefined;
}

// End the trace where the steps can no longer be counted. Returns false.
function gmlike_record_give_up(_rec, _reason) {
    gmlike_record_note(_rec, "the recording stops early, as the steps could not be counted: " + _reason);
    _rec.current_line.scopes = undefined;
    gmlike_record_close(_rec);
    gmlike_record_forget(_rec);
    return false;
}

// Say something once, in the Output window and in the trace.
function gmlike_record_note(_rec, _text) {
    if (variable_struct_exists(_rec.noted, _text)) return;
    _rec.noted[$ _text] = true;
    array_push(_rec.new_notes, "step " + string(_rec.current_line.step_number) + ": " + _text);
    show_debug_message("gmlike recorder: " + _text);
}

// ---- Following the steps

function gmlike_record_new_line(_number) {
    return {
        step_number: _number, room_name: room_get_name(room), scopes: undefined, written: false,
        held_keys: [], tapped_keys: [], held_buttons: 0, pointer_at: [0, 0], wheel_turn: 0, typed_text: "",
    };
}

function gmlike_record_begin_step(_rec) {
    gmlike_record_flush(_rec);
    _rec.previous_line = _rec.current_line;
    _rec.current_line = gmlike_record_new_line(_rec.previous_line.step_number + 1);
    _rec.phase = "running";
    _rec.closing = false;
    _rec.marked = false;
    gmlike_record_read_input(_rec, _rec.current_line, _rec.previous_line);
}

function gmlike_record_end_step(_rec, _phase) {
    _rec.phase = _phase;
    _rec.closing = false;
    _rec.room_name = room_get_name(room);
    _rec.current_line.room_name = _rec.room_name;
    _rec.marked = instance_exists(_rec.keeper);
    with (_rec.keeper) {
        xprevious = GMLIKE_RECORD_MARK;
        gmlike_record_last_step = _rec.current_line.step_number;
    }
    if (random_get_seed() != _rec.known_seed) {
        gmlike_record_note(_rec, "the random seed has changed; if randomise() chose it, a replay gets other numbers");
    }
    gmlike_record_flush(_rec);
}

// The time source's callback, which runs between Begin Step and the alarms.
function gmlike_record_tick() {
    var _rec = gmlike_record_state().recording;
    if (is_undefined(_rec) || !gmlike_record_catch_up(_rec)) return;
    if (_rec.phase != "begun") gmlike_record_begin_step(_rec);
    _rec.phase = "running";
    gmlike_record_add_layer(_rec);
    if (!instance_exists(_rec.keeper)) {
        // Game End may never come.
        gmlike_record_flush(_rec);
        instance_activate_object(_rec.keeper);
    }
}

// Account for a room that started while the instance was away. Returns whether the recording goes on.
function gmlike_record_catch_up(_rec) {
    var _lost = !instance_exists(_rec.keeper);
    if (_rec.marked && !_lost && variable_instance_get(_rec.keeper, "gmlike_record_last_step") != _rec.current_line.step_number) {
        return gmlike_record_give_up(_rec, "game_load was called in or just after drawing");
    }
    var _restarted = _lost && _rec.has_layer && !layer_exists(GMLIKE_RECORD_LAYER);
    if (room_get_name(room) == _rec.room_name && !_restarted) return true;
    _rec.marked = false;
    if (!gmlike_record_enter_room(_rec)) return false;
    gmlike_record_note(_rec, "a room started while the recorder's instance was inactive; if the game passed "
        + "straight through another room on the way, a step is missing");
    if (_lost) instance_create_depth(0, 0, 0, _rec.keeper_object);
    return true;
}

// Other instances may run Room Start later, so this step's values cannot be read.
function gmlike_record_enter_room(_rec) {
    if (!gmlike_record_interrupt(_rec)) return false;
    _rec.has_layer = false;
    gmlike_record_end_step(_rec, "entered");
    return true;
}

// The room or the game is ending. Make the step that asked for it the current one, and return whether that is known.
function gmlike_record_interrupt(_rec) {
    if (_rec.phase == "drawn") {
        // It was either a Draw event of this step, or an event of the next before the time source ran.
        if (!_rec.marked || !instance_exists(_rec.keeper)) {
            return gmlike_record_give_up(_rec, "the room ended in or just after drawing, with the recorder's instance inactive");
        }
        if (_rec.keeper.xprevious != GMLIKE_RECORD_MARK) gmlike_record_begin_step(_rec);
    } else if (_rec.phase == "entered") {
        gmlike_record_begin_step(_rec);
    }
    _rec.current_line.scopes = undefined;
    _rec.phase = "running";
    _rec.marked = false;
    return true;
}

function gmlike_record_add_layer(_rec) {
    if (!layer_exists(GMLIKE_RECORD_LAYER)) layer_script_end(layer_create(-16000, GMLIKE_RECORD_LAYER), gmlike_record_layer_end);
    _rec.has_layer = true;
}

// The layer's script, which runs after each Draw event of every instance.
function gmlike_record_layer_end() {
    var _rec = gmlike_record_state().recording;
    if (is_undefined(_rec) || event_type != ev_draw) return;
    if (event_number != ev_draw_end && event_number != ev_gui_end) return;
    var _active = instance_exists(_rec.keeper);
    if (is_undefined(_rec.clock)) {
        if (!_active || !_rec.keeper.visible) gmlike_record_give_up(_rec, "the recorder's instance is inactive or hidden");
    } else if (!_active || !_rec.keeper.visible) {
        gmlike_record_drawn(_rec);
    }
}

// Read the watched values. This may happen more than once in a step, and the last reading counts.
function gmlike_record_drawn(_rec) {
    if (is_undefined(_rec.clock)) {
        if (_rec.phase != "begun") gmlike_record_begin_step(_rec);
        gmlike_record_add_layer(_rec);
    } else if (time_source_get_state(_rec.clock) != time_source_state_active) {
        gmlike_record_give_up(_rec, "the game stopped the recorder's time source");
        return;
    } else if (_rec.phase == "entered") {
        gmlike_record_begin_step(_rec);
    }
    _rec.current_line.scopes = gmlike_record_read_scopes(_rec);
    gmlike_record_end_step(_rec, "drawn");
    gmlike_record_settle_keyboard(_rec);
}

// ---- Input

function gmlike_record_read_input(_rec, _line, _before) {
    for (var _code = 8; _code < 256; _code++) {
        var _down = keyboard_check(_code);
        var _pressed = keyboard_check_pressed(_code);
        if (!_down && !_pressed) continue;
        var _key = gmlike_record_key_name(_code);
        array_push(!_down && keyboard_check_released(_code) ? _line.tapped_keys : _line.held_keys, _key);
        // It was not pressed now, so it was down a step ago, and cleared before it was read.
        if (!_pressed && !gmlike_record_contains(_before.held_keys, _key)) array_push(_before.held_keys, _key);
    }
    if (keyboard_key != _rec.known_key && keyboard_key >= 8 && keyboard_key < 256) {
        // A press that was cleared before it was read still shows here.
        var _seen = keyboard_get_map(keyboard_key);
        if (!keyboard_check(_seen) && !keyboard_check_pressed(_seen) && !keyboard_check_released(_seen)) {
            array_push(_line.held_keys, "code" + string(keyboard_key));
        }
    }
    _line.typed_text = gmlike_record_typed(_rec.known_text, keyboard_string);
    gmlike_record_settle_keyboard(_rec);

    gmlike_record_read_buttons(_rec, _line, _before);
    _line.pointer_at = [window_mouse_get_x(), window_mouse_get_y()];
    _line.wheel_turn = mouse_wheel_up() ? 1 : (mouse_wheel_down() ? -1 : 0);
    for (var _pad = gamepad_get_device_count() - 1; _pad >= 0; _pad--) {
        if (gamepad_is_connected(_pad)) gmlike_record_note(_rec, "a gamepad is connected, and gamepads are not recorded");
    }
}

// A game may write these two variables, so only what changes after this counts as the player's doing.
function gmlike_record_settle_keyboard(_rec) {
    _rec.known_key = keyboard_key;
    _rec.known_text = keyboard_string;
}

// A key that the game sees as this code, after `keyboard_set_map`.
function gmlike_record_key_name(_code) {
    var _key = _code;
    for (var _other = 8; _other < 256 && keyboard_get_map(_key) != _code; _other++) {
        if (keyboard_get_map(_other) == _code) _key = _other;
    }
    return "code" + string(_key);
}

function gmlike_record_typed(_old, _new) {
    if (_old == _new) return "";
    var _erased = "";
    while (string_copy(_new, 1, string_length(_old)) != _old) {
        // Without Backspace, it was the game that changed the text.
        if (!keyboard_check(vk_backspace) && !keyboard_check_pressed(vk_backspace)) return "";
        _old = string_delete(_old, string_length(_old), 1);
        _erased += chr(8);
    }
    return _erased + string_delete(_new, 1, string_length(_old));
}

// Each button is a bit. A cleared button is still held, until its release is seen.
function gmlike_record_read_buttons(_rec, _line, _before) {
    for (var _button = 1; _button <= 5; _button++) {
        var _bit = 1 << _button;
        var _was_held = (_rec.held_buttons & _bit) != 0;
        var _pressed = mouse_check_button_pressed(_button);
        var _released = mouse_check_button_released(_button);
        if (_pressed && _was_held && !_released) _before.held_buttons &= ~_bit;
        if (_released && !_was_held && !_pressed) {
            gmlike_record_note(_rec, "a mouse button was released, but its press is missing: it was cleared before it was read");
        }
        var _held = mouse_check_button(_button) || ((_was_held || _pressed) && !_released);
        _rec.held_buttons = _held ? (_rec.held_buttons | _bit) : (_rec.held_buttons & ~_bit);
        if (_held || _pressed) _line.held_buttons |= _bit;
    }
}

function gmlike_record_input_of(_line) {
    var _names = ["mb_left", "mb_right", "mb_middle", "mb_side1", "mb_side2"];
    var _buttons = [];
    for (var _i = 0; _i < 5; _i++) {
        if ((_line.held_buttons & (2 << _i)) != 0) array_push(_buttons, _names[_i]);
    }
    var _input = {};
    _input[$ "keys"] = _line.held_keys;
    _input[$ "mouse"] = _line.pointer_at;
    _input[$ "buttons"] = _buttons;
    if (array_length(_line.tapped_keys) > 0) _input[$ "tapped"] = _line.tapped_keys;
    if (_line.wheel_turn != 0) _input[$ "wheel"] = _line.wheel_turn;
    if (_line.typed_text != "") _input[$ "typed"] = _line.typed_text;
    return _input;
}

// ---- Values

// The watched values, by instance id or "global".
function gmlike_record_read_scopes(_rec) {
    var _scopes = {};
    for (var _i = 0; _i < array_length(_rec.watches); _i++) {
        var _watch = _rec.watches[_i];
        var _names = _watch.variable_names;
        if (is_undefined(_watch.owner)) {
            var _globals = gmlike_record_scope(_scopes, "global", "");
            for (var _n = 0; _n < array_length(_names); _n++) {
                if (variable_global_exists(_names[_n])) _globals[$ _names[_n]] = gmlike_record_encode(variable_global_get(_names[_n]));
            }
            continue;
        }
        with (_watch.owner) {
            var _values = gmlike_record_scope(_scopes, string(real(id)), object_get_name(object_index));
            for (var _v = 0; _v < array_length(_names); _v++) gmlike_record_read_variable(_names[_v], _values);
        }
    }
    return _scopes;
}

function gmlike_record_scope(_scopes, _key, _object_name) {
    if (!variable_struct_exists(_scopes, _key)) _scopes[$ _key] = {object_name: _object_name, encoded: {}, texts: {}};
    return _scopes[$ _key].encoded;
}

// Read a variable of the calling instance, if it has it.
function gmlike_record_read_variable(_name, _into) {
    if (_name == "alarm") {
        var _alarms = [];
        for (var _i = 0; _i < 12; _i++) array_push(_alarms, alarm[_i]);
        _into[$ _name] = _alarms;
        return;
    }
    var _value = variable_instance_get(id, _name);
    if (!is_undefined(_value) || variable_instance_exists(id, _name)) _into[$ _name] = gmlike_record_encode(_value);
}

function gmlike_record_encode(_value) {
    if (is_array(_value) || is_struct(_value)) return gmlike_record_nested(_value, {enclosing: [], budget: 10000});
    return gmlike_record_simple(_value);
}

function gmlike_record_simple(_value) {
    switch (typeof(_value)) {
        case "undefined": case "string": case "bool":
            return _value;
        case "number": case "int32":
            if (is_nan(_value)) return gmlike_record_tagged("real", "nan");
            if (is_infinity(_value)) return gmlike_record_tagged("real", _value > 0 ? "inf" : "-inf");
            return real(_value);
        case "int64":
            return abs(real(_value)) < power(2, 53) ? real(_value) : gmlike_record_tagged("int64", string(_value));
        case "ref":
            return gmlike_record_handle(_value);
        case "struct":
            if (instanceof(_value) == "instance") return gmlike_record_tagged("instance", real(_value.id));
    }
    return gmlike_record_tagged("unknown", typeof(_value));
}

// A handle prints as "ref sprite spr_wall" or "ref sprite 3", and the first ones for instances as "ref 100001".
function gmlike_record_handle(_value) {
    var _number = real(_value);
    if (_number < 0) return _number;
    var _words = gmlike_record_split(string(_value), " ");
    var _kind = array_length(_words) > 2 ? _words[1] : "instance";
    var _name = "";
    switch (_kind) {
        case "instance": return gmlike_record_tagged("instance", _number);
        case "object": if (object_exists(_value)) _name = object_get_name(_value); break;
        case "sprite": if (sprite_exists(_value)) _name = sprite_get_name(_value); break;
        case "room": if (room_exists(_value)) _name = room_get_name(_value); break;
        case "sound": if (audio_exists(_value)) _name = audio_get_name(_value); break;
        case "font": if (font_exists(_value)) _name = font_get_name(_value); break;
        case "path": if (path_exists(_value)) _name = path_get_name(_value); break;
        case "timeline": if (timeline_exists(_value)) _name = timeline_get_name(_value); break;
        case "script": if (script_exists(_value)) _name = script_get_name(_value); break;
    }
    // The runner chooses the numbers of other handles, and the names of assets that are made during play.
    if (_name == "" || string_pos("__new", _name) == 1 || asset_get_index(_name) == -1) return gmlike_record_tagged("unknown", _kind);
    return gmlike_record_tagged("asset", _name);
}

function gmlike_record_nested(_value, _walk) {
    var _is_array = is_array(_value);
    if (!_is_array && (typeof(_value) != "struct" || instanceof(_value) == "instance")) return gmlike_record_simple(_value);
    var _level = array_length(_walk.enclosing);
    for (var _outer = 0; _outer < _level; _outer++) {
        var _container = _walk.enclosing[_outer];
        if (is_array(_container) == _is_array && _container == _value) return gmlike_record_tagged("cycle", _level - _outer);
    }
    var _names = _is_array ? undefined : variable_struct_get_names(_value);
    var _count = array_length(_is_array ? _value : _names);
    if (_level >= 32 || _count > _walk.budget) return gmlike_record_tagged("unknown", "too large");
    _walk.budget -= _count;
    array_push(_walk.enclosing, _value);
    var _members = _is_array ? [] : {};
    for (var _i = 0; _i < _count; _i++) {
        if (_is_array) array_push(_members, gmlike_record_nested(_value[_i], _walk));
        else _members[$ _names[_i]] = gmlike_record_nested(_value[$ _names[_i]], _walk);
    }
    array_pop(_walk.enclosing);
    return _is_array ? _members : gmlike_record_tagged("struct", _members);
}

function gmlike_record_tagged(_tag, _value) {
    var _tagged = {};
    _tagged[$ _tag] = _value;
    return _tagged;
}

// ---- Writing

function gmlike_record_flush(_rec) {
    if (!is_undefined(_rec.previous_line)) gmlike_record_write(_rec, _rec.previous_line, false);
    _rec.previous_line = undefined;
}

function gmlike_record_write(_rec, _line, _is_last) {
    if (_line.written) return;
    _line.written = true;
    var _json = gmlike_record_tagged("step", _line.step_number);
    if (_rec.closed) _json[$ "restarted"] = true;
    if (_line.step_number > 0) {
        var _input = gmlike_record_input_of(_line);
        var _text = json_stringify(_input);
        // The three lasting parts need no repeating, but a tap, the wheel or typing does.
        if (_text != _rec.written_input || variable_struct_names_count(_input) > 3) _json[$ "input"] = _input;
        _rec.written_input = _text;
    }
    if (_line.room_name != _rec.written_room) _json[$ "room"] = _line.room_name;
    _rec.written_room = _line.room_name;
    if (is_undefined(_line.scopes)) _json[$ "unobserved"] = true;
    else gmlike_record_add_changes(_rec, _line.scopes, _json);
    if (array_length(_rec.new_notes) > 0) _json[$ "notes"] = _rec.new_notes;
    if (_is_last) _json[$ "end"] = "closed";
    _rec.new_notes = [];
    _rec.closed = _is_last;
    gmlike_record_save(file_text_open_append(_rec.file_name), _json);
}

function gmlike_record_add_changes(_rec, _scopes, _json) {
    var _entries = [];
    var _keys = variable_struct_get_names(_scopes);
    for (var _i = 0; _i < array_length(_keys); _i++) {
        var _scope = _scopes[$ _keys[_i]];
        var _entry = gmlike_record_changes(_scope, _rec.written_scopes[$ _keys[_i]]);
        if (is_undefined(_entry)) continue;
        if (_keys[_i] == "global") {
            _json[$ "globals"] = _entry;
        } else {
            _entry[$ "id"] = real(_keys[_i]);
            _entry[$ "object"] = _scope.object_name;
            array_push(_entries, _entry);
        }
    }
    var _gone = [];
    _keys = variable_struct_get_names(_rec.written_scopes);
    for (var _k = 0; _k < array_length(_keys); _k++) {
        if (!variable_struct_exists(_scopes, _keys[_k])) array_push(_gone, real(_keys[_k]));
    }
    if (array_length(_entries) > 0) _json[$ "instances"] = _entries;
    if (array_length(_gone) > 0) _json[$ "gone"] = _gone;
    _rec.written_scopes = _scopes;
}

// The `vars` and `unset` that lead from the old scope to this one; undefined if nothing has changed.
function gmlike_record_changes(_scope, _old) {
    var _changed = is_undefined(_old) || _old.object_name != _scope.object_name;
    var _old_texts = is_undefined(_old) ? {} : _old.texts;
    var _vars = {};
    var _names = variable_struct_get_names(_scope.encoded);
    for (var _i = 0; _i < array_length(_names); _i++) {
        var _name = _names[_i];
        // As text, since `==` has a tolerance and does not look inside arrays.
        var _text = json_stringify([_scope.encoded[$ _name]]);
        _scope.texts[$ _name] = _text;
        if (variable_struct_exists(_old_texts, _name) && _old_texts[$ _name] == _text) continue;
        _vars[$ _name] = _scope.encoded[$ _name];
        _changed = true;
    }
    var _unset = [];
    _names = variable_struct_get_names(_old_texts);
    for (var _n = 0; _n < array_length(_names); _n++) {
        if (!variable_struct_exists(_scope.texts, _names[_n])) array_push(_unset, _names[_n]);
    }
    if (!_changed && array_length(_unset) == 0) return undefined;
    var _entry = gmlike_record_tagged("vars", _vars);
    if (array_length(_unset) > 0) _entry[$ "unset"] = _unset;
    return _entry;
}

// Only closing a file is sure to save it, and the game may end without warning.
function gmlike_record_save(_file, _json) {
    if (_file == -1) show_error("gmlike: the trace cannot be written", true);
    file_text_write_string(_file, json_stringify(_json));
    file_text_writeln(_file);
    file_text_close(_file);
}

function gmlike_record_split(_text, _separator) {
    var _parts = [];
    _text += _separator;
    while (_text != "") {
        var _at = string_pos(_separator, _text);
        array_push(_parts, string_copy(_text, 1, _at - 1));
        _text = string_delete(_text, 1, _at);
    }
    return _parts;
}

function gmlike_record_contains(_array, _value) {
    for (var _i = 0; _i < array_length(_array); _i++) {
        if (_array[_i] == _value) return true;
    }
    return false;
}
