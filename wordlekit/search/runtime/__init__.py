"""What runs a search: worker pools, the clock, saved results and memory."""
