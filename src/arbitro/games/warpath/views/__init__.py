"""A battle as sheets and as a picture."""
