"""What is said, in the same words on every screen."""
