"""What leaves a pool or an install: exports, bundles, sites, kits and compiled code."""
