"""The demo's page: simcord's preview, with every channel and thread of a server, and a clock."""
