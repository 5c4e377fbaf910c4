"""The server and the page: HTTP, guards and workers around the service. No rule lives here."""
