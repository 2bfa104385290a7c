"""Everything that the app says, as whole gettext messages: refusals, and the phrases that screens share."""
