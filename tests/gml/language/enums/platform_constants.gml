enum Pull { Off = ps5_gamepad_trigger_effect_state_off, Right = switch_controller_joycon_right, Mine = 50 }
show_debug_message([Pull.Right, Pull.Mine, m_scroll_up, network_socket_udp]); // expect: [ 16,50,40964,1 ]
// Few versions have this constant, so a game may have taken its name.
ov_friends = "own";
show_debug_message(ov_friends); // expect: own
var spaces = colspace;
show_debug_message(spaces[$ "ui_view"]); // expect: 1
