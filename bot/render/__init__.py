"""What all cards share. The one place that escapes and paginates."""
