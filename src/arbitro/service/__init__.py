"""The API with no transport: every route is a plain function, and `routes.respond` is the way in."""
