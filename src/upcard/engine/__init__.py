"""What runs any game: the table, records, rule files, bots and workers. It never prints."""
