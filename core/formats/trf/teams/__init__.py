"""Team events. The games stay on the player lines, and further records group them into matches."""
