"""What passes from a law to its conditional laws."""
