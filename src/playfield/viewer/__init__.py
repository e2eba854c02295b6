"""The web page: looking at runs, and playing as a person."""
