"""Files and folders. All access goes through the sandbox in `gmlike.engine.host.files.Files`."""
