"""The browser's side: routes, the WebSocket, templates and static files."""
