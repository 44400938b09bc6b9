"""Files and folders, all inside `gmlike.engine.host.files.Files`."""
