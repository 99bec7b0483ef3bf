"""Rules that span the leagues of a series. A season is its leagues, from the top division down."""
