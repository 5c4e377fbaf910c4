"""The short phrases by which a plain sentence is understood."""
