"""What the costliest files cost `lead.load`, beside an ordinary record of their size."""

import gc
import itertools
import re
import threading
import time
import tracemalloc
from contextlib import suppress
from functools import cache

import lead
from benchmarks.library import long_match
from lead.rules.records import MAX_DEALS, dumps, loads

SIZES = (20_000, 500_000, 2_000_000)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
HEADING = 'format = 1\nplayers = ["Ann", "Bo", "Cy", "Di"]\ntarget = 1000\n'


@cache
def ordinary_deals():
    return dumps(long_match(MAX_DEALS)).split("[[deals]]")[1:]


def tight(deal):
    """As few bytes as a deal can have, and in lower case, which is the slower to read."""
    return re.sub(r"(?<=[CDHS]) |(?<=[,\[])\s+| (?==)|(?<==) ", "", deal).lower()


def files(size):
    def filled(unit, before="", after=""):
        return HEADING + before + unit * (size // len(unit.encode())) + after

    def numbered(line, before=""):
        count = size // len(line.format(size // 10))
        return HEADING + before + "".join(map(line.format, range(count)))

    def deals(change, form="[[deals]]{}", around="{}"):
        texts, length = [], 0
        for deal in ordinary_deals():
            texts.append(form.format(change(deal)))
            if (length := length + len(texts[-1].encode())) >= size:
                break
        return HEADING + around.format("".join(texts))

    def between_cards(text):
        return deals(lambda deal: re.sub(r"(?<=\w[CDHS]) ", lambda space: text, deal))

    return {
        "ordinary": deals(str),
        "dotted keys": numbered("k{}" + ".a" * 899 + "=1\n", "[" + "a." * 900 + "a]\n"),
        "many keys": numbered("k{}=1\n"),
        "many tables": numbered("[k{}]\n"),
        "many headings": filled("[[deals]]\n"),
        "nested arrays": filled("[", "a="),
        "nested inline tables": filled("{a=", "a="),
        "empty arrays": filled("[],", "a=[", "]"),
        "empty inline tables": filled("{},", "deals=[", "]"),
        "full inline tables": filled("{a=[" + "1," * 480 + "]},", "deals=[", "]"),
        "brackets in inline tables": filled("{a=[" + "[]," * 240 + "]},", "deals=[", "]"),
        "many numbers": filled("1,", "a=[", "]"),
        "a long number": filled("9", "a="),
        "a long hexadecimal": filled("f", "a=0x"),
        "escapes": filled("\\n", 'a="', '"'),
        "an open string": filled('"x', 'a="""'),
        "curly quotes": filled("‘a", "a="),
        "comments": filled("#\n"),
        "blank lines": filled("\n"),
        "one wide character": filled(" ", "#🃏\n"),
        "deals with no spaces": deals(tight),
        "inline deals with no spaces": deals(
            lambda deal: tight(deal).strip().replace("\n", ","), "{{{}}},", "deals=[{}]"
        ),
        "deals full of comments": deals(lambda deal: deal.replace("\n", "#\n" + " " * 13 + "\n")),
        "deals full of commas": between_cards("," * 300),
        "deals full of escapes": between_cards("\\t" * 200),
        "deals full of filler words": between_cards("of" * 150),
        "deals full of wide letters": between_cards("ｏｆ" * 150),
        "deals in suit symbols": deals(lambda deal: tight(deal.translate(SYMBOLS))),
        "deals full of names": deals(lambda deal: tight(deal) + f"stand_ins={['di'] * 6}\n"),
        "deals full of lists": deals(
            lambda deal: re.sub(r'"(\w\w) (\w\w) (\w\w) (\w\w)"', r'["\1","\2","\3","\4"]', deal)
        ),
    }


def read(data):
    with suppress(lead.RecordError):
        return loads(data)


def seconds(data):
    def once():
        started = time.process_time()
        read(data)
        return time.process_time() - started

    return min(once() for _ in range(3))


def peak_bytes(data):
    tracemalloc.start()
    read(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def longest_hold(data):
    """The most CPU time that passes while another thread waits for the interpreter."""
    reader, ticks = threading.Thread(target=read, args=(data,)), [time.process_time()]
    reader.start()
    while reader.is_alive():
        time.sleep(0.001)
        ticks.append(time.process_time())
    ticks.append(time.process_time())
    return max(later - earlier for earlier, later in itertools.pairwise(ticks))


def main():
    ordinary_deals()
    gc.freeze()  # Or looking over Numba's objects would be charged to some file by chance.
    for size in SIZES:
        print(f"\n{size // 1000:,} KB: time and memory against the ordinary record; longest hold")
        usual = None
        for name, text in files(size).items():
            data = text.encode()
            cost = seconds(data) / len(data), peak_bytes(data) / len(data)
            usual = usual or cost
            verdict = "read" if read(data) else "refused"
            ratios = f"{cost[0] / usual[0]:5.2f} × {cost[1] / usual[1]:5.2f} ×"
            print(f"  {name:<28} {ratios} {longest_hold(data) * 1000:5.1f} ms  {verdict}")


if __name__ == "__main__":
    main()
