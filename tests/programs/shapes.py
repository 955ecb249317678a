"""Programs of known shape: shapes.py NAME SECONDS. A function named a_X calls only b_X, and so on."""
import asyncio
import multiprocessing
import os
import sys
import threading
import time
import zlib

BLOB = bytes(range(256)) * 40


def spin(rounds):
    total = 0
    for i in range(rounds):
        total += i * i  # the hot line
    return total


def repeat(work):
    end = time.monotonic() + float(sys.argv[2])
    while time.monotonic() < end:
        work()


def c_left(x):
    return x + 1


def c_right(x):
    return x - 1


def b_left(x):
    return c_left(x) + c_left(x)


def b_right(x):
    return c_right(x) + c_right(x)


def a_left():
    return sum(map(b_left, range(20)))


def a_right():
    for i in range(20):
        b_right(i)


def b_zip():
    return zlib.crc32(BLOB)


def a_zip():
    return b_zip()


def calls():
    repeat(lambda: [(a_left(), a_right(), a_zip()) for _ in range(50)])


def c_odd():
    yield from range(20)


def c_even():
    yield from range(20)


def b_odd():
    for i in c_odd():
        yield i


def b_even():
    yield from c_even()


def a_odd():
    return sum(b_odd())


def a_even():
    return list(b_even())


def generators():
    repeat(lambda: [(a_odd(), a_even()) for _ in range(50)])


async def b_ping():
    spin(300)
    await asyncio.sleep(0)


async def b_pong():
    spin(300)
    await asyncio.sleep(0)


async def a_ping():
    for _ in range(100):
        await b_ping()


async def a_pong():
    for _ in range(100):
        await b_pong()


async def both():
    await asyncio.gather(a_ping(), a_pong())


def coroutines():
    repeat(lambda: asyncio.run(both()))


def descend(depth, rounds=200_000):
    return descend(depth - 1, rounds) if depth else spin(rounds)


def descend_through_c(depth):
    return sum(map(descend_through_c, [depth - 1])) if depth else spin(200_000)


def recursion():
    repeat(lambda: (descend(700), descend_through_c(200)))


def first():
    repeat(lambda: spin(1000))


def second():
    repeat(lambda: spin(1000))


def threads():
    for work in first, second, calls:
        threading.Thread(target=work).start()


def processes():
    for method, work in ("fork", first), ("spawn", second):
        multiprocessing.get_context(method).Process(target=work).start()


def replaced():
    first()
    os.execv(sys.executable, [sys.executable, __file__, "second", sys.argv[2]])


def größe_測定():
    repeat(lambda: spin(1000))


def reuse():
    """Each function is freed before the next is made, and is a millisecond's work."""

    def run(name):
        scope = {"descend": descend}
        exec(compile(f"def b_{name}(): descend(5, 30_000)", f"{name}.py", "exec"), scope)
        scope[f"b_{name}"]()
        scope.clear()

    def a_hot():
        run("hot")

    def a_wet():
        run("wet")

    repeat(lambda: (a_hot(), a_wet()))


if __name__ == "__main__":
    globals()[sys.argv[1]]()
