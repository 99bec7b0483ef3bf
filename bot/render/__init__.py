"""Values to embeds and text. Pure, and the one place that escapes and paginates."""
