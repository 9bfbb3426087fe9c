import pytest

from tests.browser.looks import SMALL_PHONE, layout_faults
from tests.browser.screens import PACE, SEATED_TOURS, TOURS, Walk

SIZES = (320, 568), (568, 320), (390, 844), (768, 1024), (1280, 600), (1366, 650), (1920, 1080)
WALKS = [(tour, 6) for tour in TOURS] + [(tour, 3) for tour in SEATED_TOURS]

OVERLAY = "position: fixed; background: red; pointer-events: none"
NAME = '<bdi class="name" style="display: block; width: 3em; overflow: hidden; {}">{}</bdi>'
FAULTY_PAGES = {
    "is covered": f'<button>Pass</button><p style="{OVERLAY}; inset: 0">',
    "is covered by # b": '<i>−13</i><b style="position: relative; left: -1em">−13</b>',
    "is cut": '<p style="height: 9px; overflow: hidden">Your turn</p>',
    "is off screen": '<button style="position: fixed; top: 100%">Pass</button>',
    "spills out": '<p style="width: 2em; background: red">Diamonds</p>',
    "scrolls sideways": '<p style="width: 200vw">Wide</p>',
    "two names read": "".join(
        NAME.format("text-overflow: ellipsis", name) for name in ("Christina", "Christopher")
    ),
    "the chat is": '<div id="chat-lines" style="height: 40px; line-height: 20px"></div>',
    "no way to the chat": '<main id="table" data-chat="true"></main>',
}


@pytest.fixture(scope="module")
def server(serve):
    return serve(pace=PACE).wait_for_bots()


@pytest.mark.parametrize(("tour", "players"), WALKS)
def test_nothing_is_covered_cut_or_off_screen(server, arrive, tour, players):
    faults = [
        f"{name}: {fault}"
        for name, page in TOURS[tour](Walk(server, arrive, players))
        for fault in layout_faults(page, SIZES)
    ]
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_found_but_not_what_can_be_scrolled_to(browser):
    with browser.new_page() as page:

        def faults(html):
            page.set_content(f"<!doctype html>{html}")
            return layout_faults(page, [SMALL_PHONE])

        for expected, html in FAULTY_PAGES.items():
            assert any(expected in fault for fault in faults(html)), expected
        footer = f'<p style="{OVERLAY}; inset: auto 0 0; height: 50px; margin: 0"></p>'
        long_page = '<p style="height: 200vh"></p><button>Deal</button>'
        assert faults(f'{long_page}<p style="height: 50px"></p>{footer}') == []
        assert faults(long_page + footer) != []
