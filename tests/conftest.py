"""No test can reach a real game site, whatever configuration it makes."""

from bot.sites.client import Client

Client.loopback_only = True
