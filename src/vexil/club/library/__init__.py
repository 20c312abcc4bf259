"""What members keep outside any game's log: maps, photos, saved armies and unsent forms."""
