import itertools
import re

import pytest

import lead
from harness.reviews import all_findings, destination, play_through, replay_of
from harness.serving import lead_after
from lead.coach.review import review_deal
from lead.coach.words import mistake_words
from lead.web.reviews.chart import LABEL_HEIGHT, score_chart
from tests.browser import pseudo_language
from tests.web.finished import Played


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_finished_deal_comes_with_every_card_and_move(server, reader, players):
    match = Played(server.data, players)
    deal = match.game.match.deals[1]
    replay = replay_of(reader(match.credentials[1]).http.get(f"{match.path}/review/2"))
    assert replay["you"] == 1
    piles = [*replay["result"]["hands"], replay["result"]["leftovers"]]
    assert list(map(set, piles)) == [set(map(str, pile)) for pile in (*deal.dealt, deal.leftovers)]
    assert [step["move"] for step in replay["steps"]] == list(map(str, deal.history))
    takers = [step["taker"] for step in replay["steps"] if step["taker"] is not None]
    assert takers == [trick.winner for trick in deal.past_tricks]


def test_the_marks_are_those_of_the_terminals_review(server, reader):
    match = Played(server.data)
    verdicts = review_deal(match.game.match.deals[0], [0], rollouts=20)
    found = all_findings(reader(), f"{match.path}/review/1", 0)
    names = [f"\u2068{name}\u2069" for name in match.game.names]
    assert found["judged"] == len(verdicts)
    assert [(each["index"], each["sentence"]) for each in found["mistakes"]] == [
        (verdict.index, mistake_words(verdict, names)) for verdict in verdicts if verdict.is_mistake
    ]
    assert found["mistakes"][0]["move"] == "13"


def test_marks_that_were_found_for_one_reader_come_in_the_next_ones_language(
    own_server, person, tmp_path
):
    server = own_server("--rollouts", 20, program=lead_after(pseudo_language.install(tmp_path)))
    path = f"{Played(server.data, players=6, deals=1).path}/review/1"
    english, other = (
        all_findings(person(server.url, headers={"accept-language": code}), path, 0)["mistakes"][0]
        for code in ("en", pseudo_language.CODE)
    )
    assert english["gravity"] == other["gravity"]
    assert (english["occasion"], "better" in english["sentence"]) == ("Auction", True)
    assert not re.search("[a-z]{2}", other["occasion"] + other["sentence"])


def test_whatever_the_live_deal_holds_every_answer_is_the_same(server, reader):
    def answers(seed):
        match = Played(server.data, deals=1, live=lead.Deal(seed=seed).dealt)
        ann, review = reader(match.credentials[0]), f"{match.path}/review"
        paths = ["", "/1", "/1/send", "/2", "/2/send", "/2/findings/1", "/2/open-cards", "/3"]
        got = [ann.http.get(review + path) for path in paths]
        form = {"seat": 1, "given": 0, "name": "Ann"}
        got += [ann.http.post(f"{review}/2/{action}", data=form) for action in ("retry", "send")]
        assert [each.status_code for each in got] == [200] * 3 + [404] * 7
        assert "stay hidden" in got[3].text
        texts = [each.text.replace(match.code, "CODE") for each in got]
        return texts, all_findings(ann, f"{review}/1", 1)

    assert answers(10) == answers(11)


def test_a_table_with_no_finished_deal_has_no_review(reader):
    ann = reader()
    for code in (ann.play_now(), ann.open_table()):
        assert "nothing to review" in ann.http.get(f"/t/{code}/review").text
        assert ann.http.get(f"/t/{code}/review/1").status_code == 404


def test_a_second_try_is_listed_as_one_and_cannot_be_sent(server, reader):
    match = Played(server.data, deals=1)
    ann, last = reader(match.credentials[0]), len(match.game.deal.history) - 1
    form = {"seat": match.game.deal.movers[last], "given": last}
    table = destination(ann.http.post(f"{match.path}/review/1/retry", data=form))
    ann.visit(table.rpartition("/")[2]).move()
    assert ann.state["practice"]["origin"] == f"{match.path}/review/1#move={last + 1}"
    assert "Second try" in ann.http.get("/").text
    page = ann.http.get(f"{table}/review", follow_redirects=True)
    assert way_back(page) == "/"
    refusal = ann.http.post(f"{table}/review/1/send", data={"name": "Ann"})
    assert refusal.status_code == 403
    assert "/send" not in page.text
    assert all("not one played again" in each.text for each in (page, refusal))


def way_back(page):
    return re.search(r'id="way-back" href="([^"]*)"', page.text)[1]


def link(page, ending):
    return re.search(rf'(?:href|action)="([^"]*{ending}(\?[^"]*)?)"', page.text)[1]


def test_the_way_back_from_a_deal_is_the_way_that_one_came(server, reader):
    match = Played(server.data)
    ann, review = reader(match.credentials[0]), f"{match.path}/review"
    get = ann.http.get
    assert way_back(get(link(get(f"{review}/1"), "review/2"))) == match.path
    second = get(link(get(link(get(review), "review/1")), "review/2"))
    assert way_back(second) == review
    assert way_back(get(link(get(link(second, "/send")), "review/2"))) == review
    table = destination(ann.http.post(link(second, "/retry"), data={"seat": 0, "given": 50}))
    assert way_back(get(play_through(ann, table)["practice"]["origin"])) == review


def test_a_second_try_does_not_lead_back_to_a_match_that_was_removed(server, reader):
    match = Played(server.data, people=1)
    ann, form = reader(match.credentials[0]), {"seat": 0, "given": 50}
    table = destination(ann.http.post(f"{match.path}/review/1/retry", data=form))
    destination(ann.http.post(f"{match.path}/remove"))
    assert play_through(ann, table)["practice"]["origin"] is None
    assert "removed" in ann.http.get(f"{match.path}/review/1/findings/0").json()["reason"]


def test_somebody_with_no_name_is_you_only_to_themselves(server, reader):
    match = Played(server.data, people=1, names=[""])
    ann, other = reader(match.credentials[0]), reader()
    for person, name in [(ann, "You"), (other, "Player 1")]:
        assert replay_of(person.http.get(f"{match.path}/review/1"))["names"][0] == name
        assert f"{name} failed" in re.sub(
            "</?bdi>", "", person.http.get(f"{match.path}/review").text
        )
    assert 'name="name" value=""' in ann.http.get(f"{match.path}/review/1/send").text


@pytest.mark.parametrize("variant", ["separate", "team"])
def test_a_partner_is_shown_only_where_one_counts(server, reader, variant):
    match = Played(server.data, deals=1, variant=variant)
    replay = replay_of(reader().http.get(f"{match.path}/review/1"))
    assert replay["partner"] == (match.game.deal.outcome.partner if variant == "team" else None)


@pytest.mark.parametrize(
    "totals",
    [
        [[0, 0, 0]],
        [[1] * 6],
        [[-8, 3, 4, 1], [35, 3, 4, 2]],
        [[-n, -2 * n, -n] for n in range(900)],
    ],
    ids=["nothing", "level", "won", "sinking"],
)
@pytest.mark.parametrize("target", [1, 30, 1000])
def test_the_chart_holds_every_score_and_keeps_its_labels_apart(totals, target):
    chart = score_chart(totals, target)
    for line in chart.lines:
        assert len(line.points) == len(totals) + 1
        assert all(0 <= value <= 100 for point in line.points for value in point)
    ends = [line.points[-1][1] for line in chart.lines]
    assert ends.index(min(ends)) == totals[-1].index(max(totals[-1]))
    labels = sorted(line.label_at for line in chart.lines)
    assert 0 <= labels[0] <= labels[-1] <= 100
    assert all(b - a > LABEL_HEIGHT - 0.1 for a, b in itertools.pairwise(labels))
    assert 0 in dict(chart.scores)
    assert 1 <= len(chart.deals) <= 8
