"""The drills on the full screen."""
