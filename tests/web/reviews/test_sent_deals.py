import re

import pytest

from harness.reviews import all_findings, destination, play_through, replay_of
from tests.web.finished import Played


@pytest.fixture
def sent(server, reader):
    """The second deal of Ann's match, which she has sent."""

    def send(at=server, deal=2, **options):
        match = Played(at.data, people=min(4, options.get("players", 4)), **options)
        match.ann = reader(match.credentials[0], at)
        form = match.ann.http.post(f"{match.path}/review/{deal}/send", data={"name": "Ann"})
        match.link = destination(form)
        return match

    return send


def start(person, link, name="Gus"):
    return destination(person.http.post(link, data={"name": name}))


def test_a_friend_plays_the_same_cards_and_then_both_see_both_results(sent, reader):
    match, gus = sent(), reader()
    state = play_through(gus, start(gus, match.link))
    deal, result = match.game.match.deals[1], state["deal"]["result"]
    assert list(map(set, result["hands"])) == [set(map(str, hand)) for hand in deal.dealt]
    assert (state["you"], state["deal"]["dealer"]) == (0, deal.dealer)
    for person in (gus, match.ann):
        points = re.findall(r'class="points \w+">([^<]*)', person.http.get(match.link).text)
        assert [int(each.replace("\N{MINUS SIGN}", "-")) for each in points] == [
            deal.points[0],
            result["points"][0],
        ]
    listed = match.ann.http.get("/").text.partition(f'href="{match.link}"')[2].partition("</a>")[0]
    assert "1 result" in listed
    assert "Gus" in listed


def test_until_a_friend_has_played_nothing_tells_of_the_cards_or_the_result(sent, reader):
    def answers(match):
        gus, seen = reader(), []
        for _ in ("before the attempt", "during it"):
            review = f"{match.link}/0/review"
            refused = [
                gus.http.get(review + path) for path in ("", "/1", "/1/findings/0", "/1/open-cards")
            ]
            refused.append(gus.http.post(f"{review}/1/retry", data={"seat": 1, "given": 0}))
            assert {each.status_code for each in refused} == {403}
            seen += [each.text for each in (gus.http.get(match.link), *refused)]
            table = start(gus, match.link)
        assert gus.http.get(f"{table}/review/1").status_code == 404
        return [text.replace(match.link, "LINK").replace(table, "TABLE") for text in seen]

    assert answers(sent(deal=1)) == answers(sent(deal=2))


def test_a_link_works_with_the_full_stop_of_the_sentence_that_it_came_in(sent, reader):
    match, gus = sent(), reader()
    assert gus.http.get(f"{match.link.lower()}.").text == gus.http.get(match.link).text


def test_the_link_leads_to_nothing_else_of_the_match(sent, reader):
    match, gus = sent(target=777), reader()
    table = start(gus, match.link)
    state = play_through(gus, table)
    assert [seat["score"] for seat in state["seats"]] == state["deal"]["result"]["points"]
    all_findings(gus, f"{match.link}/0/review/1", 0)
    seen, unseen = {}, {match.link, table, f"{table}/record.toml"}
    while unseen:
        path = unseen.pop()
        seen[path] = gus.http.get(path, follow_redirects=True).text
        unseen |= set(re.findall(r'href="(/(?!static)[^"#]*)', seen[path])) - seen.keys()
    assert f"{match.link}/0/review/1" in seen
    everything = "".join([*seen.values(), *gus.received])
    for secret in (match.code, "Bodil", "Cyrus", "Dinah", *match.game.owners):
        assert secret not in everything
    assert state["terms"]["rules"]["target"] != 777
    assert gus.http.get(f"{match.link}/0/review/2").status_code == 404


def test_friends_see_the_sender_but_not_each_other(sent, reader):
    match, gus, hal = sent(players=6), reader(), reader()
    play_through(gus, start(gus, match.link))
    play_through(hal, start(hal, match.link, "Halvard"))
    plays = re.findall(r'href="(/d/[^"]*/review/1)"', match.ann.http.get(match.link).text)
    assert [replay_of(match.ann.http.get(play))["names"][0] for play in plays] == [
        "Ann",
        "Halvard",
        "Gus",
    ]
    assert [gus.http.get(play).status_code for play in plays] == [200, 404, 200]
    assert ">Gus</bdi>\u2019s play</h1>" in match.ann.http.get(plays[2]).text
    assert "<h1>Your play" in gus.http.get(plays[2]).text
    assert "Halvard" not in gus.http.get(match.link).text


def test_only_its_sender_can_withdraw_it(sent, reader):
    match, gus = sent(), reader()
    assert gus.http.post(f"{match.link}/withdraw").status_code == 403
    table = start(gus, match.link)
    for _ in ("from one tab", "and from another"):
        destination(match.ann.http.post(f"{match.link}/withdraw"))
    assert match.link not in match.ann.http.get("/").text
    assert play_through(gus, table)["practice"]["origin"] is None
    assert "withdrew" in gus.http.get(match.link).text
    assert match.ann.http.get(f"{match.path}/review/2").status_code == 200


def test_a_link_that_works_only_on_this_computer_is_not_offered(sent):
    match = sent()
    assert 'id="link"' not in match.ann.http.get(match.link).text
    assert match.ann.http.get(f"{match.link}/qr.svg").status_code == 404


def test_a_wrong_name_is_refused_with_the_reason_and_kept(sent, reader):
    match, long = sent(), "Gus" * 20
    for person, path in [(match.ann, f"{match.path}/review/1/send"), (reader(), match.link)]:
        answer = person.http.post(path, data={"name": long})
        assert answer.status_code == 422
        assert "at most 40" in answer.text
        assert f'value="{long}"' in answer.text


def test_a_link_is_shared_from_its_page_and_survives_kills(sent, reader, own_server):
    server = own_server("--rollouts", 20, "--network-address", "127.0.0.2")
    match, gus = sent(server, players=6), reader(at=server)
    sharing = match.ann.http.post("/share", data={"deal": match.link.rpartition("/")[2]})
    page = match.ann.http.get(destination(sharing)).text
    assert f'value="http://127.0.0.2:{server.port}{match.link}"' in page
    table = start(gus, match.link)
    server.kill()
    server.start()
    assert start(gus, match.link) == table
    play_through(gus, table)
    server.kill()
    server.start()
    assert "Gus" in match.ann.http.get(match.link).text


def test_a_deal_that_a_bot_played_for_you_is_marked_all_the_way(server, reader):
    ann, gus = reader(), reader()
    review = f"/t/{ann.play_now()}/review"
    ann.do("play_out")
    ann.until_state(lambda state: state["deal"]["result"])
    assert replay_of(ann.http.get(f"{review}/1"))["stand_ins"] == [0]
    link = destination(ann.http.post(f"{review}/1/send", data={"name": "Ann"}))
    for path in (review, f"{review}/1", f"{review}/1/send", link):
        assert "A bot made moves for you" in ann.http.get(path).text
    before = gus.http.get(link)
    play_through(gus, start(gus, link))
    for page in (before, gus.http.get(link), gus.http.get(f"{link}/0/review/1")):
        assert page.text.count("A bot made moves for <bdi>Ann</bdi>") == 1
