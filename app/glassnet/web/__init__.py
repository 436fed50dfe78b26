"""The HTTP and websocket face of Glassnet."""
