"""The menus. Each is written once, as data, for line mode and the full screen."""
