"""What a pool records about a deal, and the filters that choose among deals. No SQL is here."""
