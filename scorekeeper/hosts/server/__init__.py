"""The live table: one machine serves phones and tablets over the local network."""
