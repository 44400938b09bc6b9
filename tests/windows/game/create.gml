t = 0;
try { error = never_set; } catch (e) { error = e.longMessage; }
first_file = file_find_first("*.txt", 0);
folder = working_directory;
date = date_datetime_string(date_create_datetime(1969, 7, 20, 20, 17, 0));
now = date_datetime_string(date_current_datetime());
numbers = string(1 / 3) + string_format(pi, 5, 18) + json_stringify([0.1, power(10, 21), NaN]);
width = string_width("Some text");

var file = file_text_open_write("temp.txt");
file_text_write_real(file, 0.1);
file_text_writeln(file);
file_text_close(file);
text = md5_file("temp.txt");
var archive = zip_create();
zip_add_file(archive, "inner\\temp.txt", "temp.txt");
zip_save(archive, "temp.zip");
zip = md5_file("temp.zip");
file_delete("temp.txt");
file_delete("temp.zip");
