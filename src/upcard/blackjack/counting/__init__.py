"""Card counting: the systems, what each card is worth, and when to leave the chart."""
