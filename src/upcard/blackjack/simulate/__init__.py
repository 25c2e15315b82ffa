"""Many rounds with no person at the table, in the real engine or in a compiled loop."""
