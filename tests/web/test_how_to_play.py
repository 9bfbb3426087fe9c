import html
import re

from lead.coach.habits import habits
from lead.text.rulebook import chapters
from tests.games import ALL_RULES


def letters(text):
    return re.sub(r"[\W_]", "", text)


def test_the_page_has_the_rulebooks_words_and_a_picture_for_each_step(server, person):
    page = person(server.url).http.get("/rules").text
    shown = letters(html.unescape(re.sub(r"<[^>]*>", "", page)))
    for chapter in chapters():
        for passage in chapter.passages:
            if "worked-score" not in passage.ids:
                assert letters(re.sub(r"\]\(.*?\)", "", passage.text)) in shown
    assert page.count("<figure") == 7


def test_the_worked_score_is_the_specifications(server, person):
    page = person(server.url).http.get("/rules").text
    cases = re.findall(r'data-case="(.*?)"(.*?)</ul>', page, re.DOTALL)
    points = {case: " ".join(re.findall(r">([+−]\d+)<", text)) for case, text in cases}
    assert points == {
        "separate 4": "+4 +3 +4 +1",
        "separate 8": "−8 +3 +4 +1",
        "separate 10": "−10 +3 +4 +1",
        "team 4": "+4 +3 +4 +1",
        "team 8": "+8 +3 +8 +1",
        "team 10": "−10 +3 −10 +1",
        "original 4": "+9 +3 +9 +1",
        "original 8": "+9 +3 +9 +1",
        "original 10": "−10 +3 −10 +1",
    }


def test_the_advice_is_for_the_chosen_table_and_gives_only_rules_that_the_bots_follow(
    server, person
):
    http = person(server.url).http
    assert "/advice" in http.get("/rules").text
    for rules in ALL_RULES:
        page = http.get("/advice", params={"variant": rules.variant, "players": rules.players}).text
        measured = habits(rules)
        assert f"usually ends at {measured.usual_bid}, and {measured.made:.0%} of" in page
        shares = sorted(round(100 * share) for share in measured.shares.values() if share > 0.5)
        assert sorted(map(int, re.findall(r"The bots do, (\d+)%", page))) == shares
        assert ("no score depends on the call" in page) == (rules.variant == "separate")
    refused = http.get("/advice?players=9")
    assert refused.status_code == 400
    assert "3 to 6" in refused.text
