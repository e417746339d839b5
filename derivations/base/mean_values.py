"""What a derivative says about a function on an interval."""
