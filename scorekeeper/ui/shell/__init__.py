"""What every screen runs in: one device, with its connection, route, memory, notices and dialogs."""
