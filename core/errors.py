"""The one error that is meant for people to read."""


class Refusal(Exception):
    """Something cannot be done. The message says why, and what to do instead.

    It is plain text, in the language that was spoken where it was raised. It may quote what people
    typed: whoever shows it escapes it.
    """
