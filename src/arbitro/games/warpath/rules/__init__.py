"""What the rules allow, checked with exact distances."""
