"""The best attacks for a model, and the Overlord that plays by them."""
