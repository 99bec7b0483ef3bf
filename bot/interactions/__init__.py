"""How any command, button or form is received and answered."""
