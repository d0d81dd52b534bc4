"""What every screen shows and says, as plain data and text."""
