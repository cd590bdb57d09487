"""A class at once, against a server that this starts on 127.0.0.1. Each part takes under three minutes.

python -m tests.benchmarks.load [start | run | link | class | heavy | play | greedy] ... [--seconds 60] [--visitors N]

Without a part it runs those from `run` to `play`. A time runs from a request to the last message of its answer.
"""

import argparse
import asyncio
import os
import random
import tempfile
import time
from contextlib import asynccontextmanager, suppress

import numpy as np
import psutil

from tests.benchmarks.wire import visitor
from tests.browser.driving import serve

PAUSE = 5  # Seconds between one student's clicks, on average.
# One job just inside the limit on memory, and one just inside the limit on work.
HEAVY = ["/?m=20000&length=15&T=2700&n=18", "/?m=6000&length=100&T=50000&n=64"]
# The links that need the most memory for a sample, for a target and for a fit.
GREEDY = [
    "/?m=20000&tests=20000&length=500&lengths=fixed&learner=majority",
    "/target?target=random&states=5000&symbols=128",
    HEAVY[0],
]
ONE_LINK = "/?m=3000&length=15&T=10000&n=18"
seeds = random.Random(0)


def with_new_seed(link):
    return f"{link}&seed={seeds.randrange(10**9)}"


def processor_seconds(server):
    process = psutil.Process(server.pid)
    return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children()])


def spread(times):
    return f"median {np.median(times):.2f} s, p95 {np.percentile(times, 95):.2f} s, worst {max(times):.2f} s"


@asynccontextmanager
async def watching_memory(server):
    """Print the peak memory of the server and its processes, in each fifth of the block's time."""
    process = psutil.Process(server.pid)
    readings = []

    async def watch():
        while True:
            with suppress(psutil.NoSuchProcess):
                readings.append(sum(each.memory_info().rss for each in [process, *process.children()]) / 1e6)
            await asyncio.sleep(0.25)  # Listing processes is slow, and takes from the server's two cores.

    watcher = asyncio.create_task(watch())
    yield
    watcher.cancel()
    fifths = np.array_split(np.array(readings), 5)
    print("  peak memory in each fifth, MB:", *(f"{fifth.max(initial=0):.0f}" for fifth in fifths))


async def whole_page(server, link, opened=lambda seconds: None):
    async with visitor(server.url) as one:
        opened(await one.open(link))
        await one.ask_for_the_rest()
        assert not one.faults, one.faults


async def start():
    """From the start command to the first page: with nothing compiled, and then again."""
    with tempfile.TemporaryDirectory() as compiled:
        times = []
        for name in "nothing compiled", "compiled":
            began = time.perf_counter()
            with serve(env=os.environ | {"NUMBA_CACHE_DIR": compiled}) as server:
                async with visitor(server.url) as one:
                    await one.open("/?")
                    times.append(time.perf_counter() - began)
                    spent = processor_seconds(server)
                    await one.open("/compare?m=20")  # This page waits for every loop.
                whole = time.perf_counter() - began
                print(f"{name}: first page {times[-1]:.1f} s ({spent:.1f} s of processor), Compare too {whole:.1f} s")
        print(f"  the first start takes {times[0] / times[1]:.1f} times as long")


async def run(server, options):
    """What one new seed on Learn costs the server."""
    first = rest = 0
    async with visitor(server.url) as one:
        await one.open("/?")
        for _ in range(30):
            before = processor_seconds(server)
            await one.new_seed(seeds.randrange(10**9))
            between = processor_seconds(server)
            await one.ask_for_the_rest()
            assert all(one.player[2]["frames"])
            first += (between - before) / 30
            rest += (processor_seconds(server) - between) / 30
        assert not one.faults, one.faults
    print(f"one run of Learn: {1000 * first:.0f} ms of processor to the page, {1000 * rest:.0f} ms for the rest of its")
    print(f"  timeline, {one.bytes / 30e3:.0f} kB in all")


async def link(server, options):
    """Ten visitors open one link at once."""
    spent = []
    for count in 1, options.visitors or 10:
        before = processor_seconds(server)
        shared = with_new_seed(ONE_LINK)
        await asyncio.gather(*(whole_page(server, shared) for _ in range(count)))
        spent.append(processor_seconds(server) - before)
    print(f"{count} visitors of one link: {spent[1]:.1f} s of processor, against {spent[0]:.1f} s for one")


async def student(server, seconds, times, faults):
    end = time.monotonic() + seconds
    await asyncio.sleep(seeds.uniform(0, PAUSE))
    async with visitor(server.url) as one:
        while (now := time.monotonic()) < end:
            next_click = now + seeds.uniform(0.6, 1.4) * PAUSE
            click = one.new_seed(seeds.randrange(10**9)) if one.seed_box else one.open(with_new_seed("/?"))
            times["page"].append(await click)
            # The next click does not wait for the rest.
            with suppress(TimeoutError):
                async with asyncio.timeout(next_click - time.monotonic()):
                    await one.ask_for_the_rest(lambda: not all(one.player[2]["frames"]))
                    times["curves"].append(time.monotonic() - now)
                    await one.ask_for_the_rest()
                    times["cures"].append(time.monotonic() - now)
            await asyncio.sleep(next_click - time.monotonic())
        faults += one.faults


async def hog(server, link):
    for _ in range(100):
        await whole_page(server, with_new_seed(link))


async def lecture(server, seconds, students, heavy_links):
    times = {"page": [], "curves": [], "cures": []}
    faults = []
    spent_before = processor_seconds(server)
    hogs = [asyncio.create_task(hog(server, link)) for link in heavy_links]
    async with watching_memory(server):
        await asyncio.gather(*(student(server, seconds, times, faults) for _ in range(students)))
        pages = times["page"]
        print(f"{students} students and {len(hogs)} heavy visitors for {seconds} s: {len(pages):,} pages")
        spent = processor_seconds(server) - spent_before
        print(f"  processor: {1000 * spent / len(pages):.0f} ms for each page")
        print(f"  the page: {spread(pages)}; {len(faults)} faults")
        for part in "curves", "cures":
            print(f"  {part} came before the next click for {len(times[part]):,}: {spread(times[part] or [np.nan])}")
    for task in hogs:
        if not task.cancel():
            task.result()
    await asyncio.sleep(1)
    before = processor_seconds(server)
    await asyncio.sleep(2)
    print(f"  processor use from a second after everyone left: {(processor_seconds(server) - before) / 2:.0%}")


async def whole_class(server, options):
    """Students ask Learn for a new seed every few seconds."""
    await lecture(server, options.seconds, options.visitors or 100, [])


async def heavy(server, options):
    """The same, beside two visitors who repeat the largest jobs that are allowed."""
    await lecture(server, min(options.seconds, 30), options.visitors or 28, HEAVY)


async def play(server, options):
    """Visitors press Play together, each with a seed of their own, on a language that needs breeding."""
    count = options.visitors or 30
    all_ready = asyncio.Barrier(count)
    started, ended = [], []

    async def press():
        async with visitor(server.url) as one:
            await one.open(with_new_seed("/?divisor=7"))
            await one.ask_for_the_rest()
            frames = len(one.player[2]["frames"])
            await all_ready.wait()
            pressed = time.perf_counter()
            await one.ask_player(breed=True)
            await one.ask_for_the_rest(lambda: len(one.player[2]["frames"]) == frames)
            started.append(time.perf_counter() - pressed)
            await one.ask_for_the_rest()
            ended.append(time.perf_counter() - pressed)
            assert not one.faults, one.faults

    async with watching_memory(server):
        await asyncio.gather(*(press() for _ in range(count)))
        print(f"{count} press Play: first bred generation {spread(started)}; last {spread(ended)}")


async def greedy(server, options):
    """Visitors ask at once for what needs the most memory, each with a seed of their own."""
    count = options.visitors or 30
    for link in [options.link] if options.link else GREEDY:
        async with watching_memory(server):
            opened = []
            pages = [asyncio.create_task(whole_page(server, with_new_seed(link), opened.append)) for _ in range(count)]
            done, waiting = await asyncio.wait(pages, timeout=0.8 * options.seconds)
            for page in done:
                page.result()
            for page in waiting:
                page.cancel()
            print(f"{count} visitors of {link}: {len(opened)} had their page when all left")


PARTS = {"run": run, "link": link, "class": whole_class, "heavy": heavy, "play": play, "greedy": greedy}


async def main(options):
    if "start" in options.parts:
        await start()
    if parts := [PARTS[name] for name in options.parts if name != "start"]:
        with serve() as server:
            await whole_page(server, "/compare?m=20")  # This page waits until every loop is loaded.
            await whole_page(server, "/?")
            for part in parts:
                await part(server, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=["run", "link", "class", "heavy", "play"])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--visitors", type=int)
    parser.add_argument("--link", help="the one link that the greedy visitors open")
    asyncio.run(main(parser.parse_args()))
