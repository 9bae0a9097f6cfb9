"""A curated pool of solitaire deals that are proven winnable."""
