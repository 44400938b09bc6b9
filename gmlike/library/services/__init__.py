"""What lies outside the game: extensions, online services and consoles. No native code runs, and nothing connects."""
