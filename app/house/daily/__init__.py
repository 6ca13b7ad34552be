"""The Daily Deal: the same decks for everyone, ranked by how well they were played."""
