"""After a restore: telling each league, and a moderator's word that it may carry on."""
