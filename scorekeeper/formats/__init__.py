"""Files in and out: the match file, backups, our own CSV, and score sheets as people keep them."""
