"""All that people read and type: line mode, the full screen, the menu and the reports."""
