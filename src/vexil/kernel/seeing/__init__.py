"""What one seat may know of a game. `Perspective` is the only way in."""
