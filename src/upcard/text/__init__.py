"""Text and pictures as strings, for line mode and the full screen."""
