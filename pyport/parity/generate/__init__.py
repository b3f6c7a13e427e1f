"""Fill specs with values: batches to search with, nudged copies, and simpler variants."""
