"""What a handler may use of the running bot. The app provides it, so that nothing here imports the app."""

from bot.config import Config
from bot.delivery.courier import Courier
from bot.gateway import ShardedBot
from bot.interactions.throttle import Throttle
from bot.service import Service
from bot.sites.lookups import Lookups
from bot.turns import Turns
from bot.worker import Worker


class Client(ShardedBot):
    config: Config
    service: Service
    courier: Courier
    lookups: Lookups
    throttle: Throttle
    worker: Worker
    painter: Worker  # its own, so that no picture waits for a pairing
    turns: Turns  # for cards that are slow to make, but not worth sending the league to a worker
