"""Jobs for the tests of the workers, which import this module."""

import os
import time

from arbitro.service.calls import json_reply
from arbitro.service.routes import respond


def hoard(megabytes, seconds):
    """Holds some memory for a while. It says from when to when."""
    held, since = b"x" * (megabytes * 2**20), time.time()
    while time.time() < since + seconds:
        time.sleep(0.01)
    del held
    return json_reply([since, time.time()])


def spin(seconds):
    """Uses some processor time, and says which process did."""
    until = time.process_time() + seconds
    while time.process_time() < until:
        continue
    return json_reply(os.getpid())


def dawdle(before, call, after):
    """Spins on each side of a call."""
    spin(before)
    reply = respond(call)
    spin(after)
    return reply


def stall(folder):
    """Uses processor time without end, once it has left its process's id in a file."""
    (folder / str(os.getpid())).touch()
    return spin(600)
