"""What needs no pool: solving, replaying and hinting a deal or a position."""
