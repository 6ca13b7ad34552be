"""What is printed without a screen, by the `blackjack` command and over SSH alike."""
