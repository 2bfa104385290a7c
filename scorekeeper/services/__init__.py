"""The one service behind every screen: check role and revision, validate, commit, then notify."""
