"""What a simulated bot's files hold."""


def on_disk(sim):
    database = sim.config.database
    return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
