"""What several screens do with a device and the services: the handlers, hooks and dialogs that they share."""
