"""A tablet that follows a phone through a relay. The host seals the messages and carries them."""
