"""Files and folders, all inside `gmlike.engine.files.Files`."""
