"""The rules. Nothing here touches Discord, SQL, files or the clock."""
