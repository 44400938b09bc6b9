#region Any "text
a = 1 /* two
lines */ + 2; // a = 9;
/// @description Nothing
#endregion more
show_debug_message(a /**/ * /***/ 2); // expect: 6
