// Writes a gmlike trace from inside GameMaker 2.3.1 or later. Paste this into a script.
//
// Then make a persistent, visible object, put it first in the first room's creation order, and give it these events:
//   Create        gmlike_record_start("run.jsonl", {source: "MyGame.yyp", watch: ["obj_player:x,y,hsp,vsp"]});
//   Room Start    gmlike_record_step();
//   Draw GUI End  gmlike_record_step();
//   Game End      gmlike_record_stop();
// A step ends with Draw GUI End, or with Room Start if it changed the room, so each step is recorded once.

/// Begin a trace in the game's save folder. The header may also give `seed`, `collision` and `target`.
function gmlike_record_start(file_name, header) {
    if (variable_global_exists("gmlike_recording") && !is_undefined(global.gmlike_recording)) return;
    header.gmlike_trace = 1;
    if (room != room_first) header[$ "room"] = room_get_name(room);
    if (!variable_struct_exists(header, "seed")) header.seed = 0;
    random_set_seed(header.seed);

    var watches = [];
    for (var i = 0; i < array_length(header.watch); i++) {
        array_push(watches, gmlike_record_parse_watch(header.watch[i]));
    }
    global.gmlike_recording = {
        file: file_text_open_write(file_name),
        watches: watches,
        step: 0,
        room_name: room_get_name(room),
        present: [],
        last_number: 0,
        last_input: "",
        // The newest line waits, since only what comes next shows whether it is the last.
        waiting: header,
    };
}

/// Record the step that has just ended.
function gmlike_record_step() {
    var recording = global.gmlike_recording;
    if (is_undefined(recording)) return;
    var line = {step: recording.step, instances: [], gone: []};
    if (recording.step > 0) {
        var input = gmlike_record_input();
        var input_text = json_stringify(input);
        if (input_text != recording.last_input) line.input = input;
        recording.last_input = input_text;
    }
    if (room_get_name(room) != recording.room_name) {
        recording.room_name = room_get_name(room);
        line[$ "room"] = recording.room_name;
    }

    gmlike_record_number_newcomers(recording);
    var entries = {};
    var present = [];
    for (var i = 0; i < array_length(recording.watches); i++) {
        var watch = recording.watches[i];
        with (watch.object) {
            var number = gmlike_record_number;
            if (!variable_struct_exists(entries, string(number))) {
                var entry = {object: object_get_name(object_index), vars: {}};
                entry[$ "id"] = number;
                entries[$ string(number)] = entry;
                array_push(line.instances, entry);
                array_push(present, number);
            }
            gmlike_record_variables(id, watch.names, entries[$ string(number)].vars);
        }
    }
    for (var i = 0; i < array_length(recording.present); i++) {
        if (!variable_struct_exists(entries, string(recording.present[i]))) array_push(line.gone, recording.present[i]);
    }
    recording.present = present;
    recording.step += 1;
    gmlike_record_write(line);
}

/// Finish the trace. Without this it counts as cut short.
function gmlike_record_stop() {
    var recording = global.gmlike_recording;
    if (is_undefined(recording)) return;
    recording.waiting[$ "end"] = "closed";
    gmlike_record_write(undefined);
    file_text_close(recording.file);
    global.gmlike_recording = undefined;
}

// A trace's ids rise in creation order and never repeat, whereas a restarted room uses its ids again.
function gmlike_record_number_newcomers(recording) {
    var newcomers = [];
    for (var i = 0; i < array_length(recording.watches); i++) {
        with (recording.watches[i].object) {
            if (!variable_instance_exists(id, "gmlike_record_number")) {
                gmlike_record_number = 0;
                array_push(newcomers, id);
            }
        }
    }
    array_sort(newcomers, function(a, b) { return sign(real(a) - real(b)); });
    for (var i = 0; i < array_length(newcomers); i++) {
        recording.last_number += 1;
        variable_instance_set(newcomers[i], "gmlike_record_number", recording.last_number);
    }
}

function gmlike_record_write(line) {
    var recording = global.gmlike_recording;
    file_text_write_string(recording.file, json_stringify(recording.waiting));
    file_text_writeln(recording.file);
    recording.waiting = line;
}

function gmlike_record_parse_watch(text) {
    var rest = string_replace_all(text, " ", "") + ",";
    var colon = string_pos(":", rest);
    var object = colon > 1 ? asset_get_index(string_copy(rest, 1, colon - 1)) : -1;
    if (object == -1) show_error("gmlike: watch an object's variables, as in obj_player:x,y, not " + text, true);
    rest = string_delete(rest, 1, colon);
    var names = [];
    while (rest != "") {
        var comma = string_pos(",", rest);
        array_push(names, string_copy(rest, 1, comma - 1));
        rest = string_delete(rest, 1, comma);
    }
    return {object: object, names: names};
}

function gmlike_record_variables(instance, names, into) {
    for (var i = 0; i < array_length(names); i++) {
        var value = variable_instance_get(instance, names[i]);
        if (!is_undefined(value) || variable_instance_exists(instance, names[i])) {
            into[$ names[i]] = gmlike_record_value(value);
        }
    }
}

function gmlike_record_value(value) {
    if (is_array(value)) {
        var items = [];
        for (var i = 0; i < array_length(value); i++) array_push(items, gmlike_record_value(value[i]));
        return items;
    }
    if (is_undefined(value) || is_string(value) || is_bool(value)) return value;
    if (!is_real(value) && !is_int32(value) && !is_int64(value)) {
        show_error("gmlike: only numbers, strings, booleans and arrays can be recorded, not " + string(value), true);
    }
    if (!is_nan(value) && !is_infinity(value)) return real(value);
    var special = {};
    special[$ "real"] = is_nan(value) ? "nan" : (value > 0 ? "inf" : "-inf");
    return special;
}

// A tap shorter than a step counts as held for that step.
function gmlike_record_input() {
    var keys = [];
    for (var code = 8; code < 256; code++) {
        if (keyboard_check(code) || keyboard_check_pressed(code)) array_push(keys, "code" + string(code));
    }
    var buttons = [];
    if (mouse_check_button(mb_left) || mouse_check_button_pressed(mb_left)) array_push(buttons, "mb_left");
    if (mouse_check_button(mb_right) || mouse_check_button_pressed(mb_right)) array_push(buttons, "mb_right");
    if (mouse_check_button(mb_middle) || mouse_check_button_pressed(mb_middle)) array_push(buttons, "mb_middle");
    return {keys: keys, mouse: [window_mouse_get_x(), window_mouse_get_y()], buttons: buttons};
}
