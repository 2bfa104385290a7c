"""A group's scores on every member's phone: records, their merge, and their exchange through a relay."""
