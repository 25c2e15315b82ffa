"""The full screen. It draws views and turns keys into moves; no rule of a game lives here."""
