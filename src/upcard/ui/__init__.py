"""What people read and type: line mode, the full screen and the reports."""
