"""What a crew could do, and how it would turn out."""
