"""What a browser loads, whether from the server or from the static site."""
