s = {inner: {}}; kept = s;
delete s.inner;
delete s;
show_debug_message([s, kept.inner]); // expect: [ undefined,undefined ]
