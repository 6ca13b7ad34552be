"""What a sysop can do: settings, moderation and upkeep."""
