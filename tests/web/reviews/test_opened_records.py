import html
import re

import pytest

import lead
from harness.reviews import destination, play_through, replay_of, upload
from lead.rules.records import dumps
from lead.service import limits
from tests.games import play_randomly


def record(last_seed=1, finished=2):
    """Its last deal is unfinished."""
    match = lead.Match(lead.Rules(6), ["Zoë", "<b>", "שרה", "Di", "Ed", "Flo"], seed=1)
    for seed in range(finished):
        play_randomly(match.next_deal(), seed)
    match.next_deal(lead.Deal(match.rules, seed=last_seed).dealt).play("1")
    return dumps(match)


def test_an_unfinished_deal_stays_hidden(reader):
    def answers(seed):
        ann = reader()
        path = destination(upload(ann, record(seed).encode()))
        got = [ann.http.get(path + more) for more in ("", "/2", "/3", "/3/findings/0", "/3/send")]
        assert [each.status_code for each in got] == [200, 200, 404, 404, 404]
        assert "Deal 3 is not finished" in got[0].text
        return [each.text.replace(path, "PATH") for each in got]

    assert answers(1) == answers(2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_is_the_same_record(reader, encoding):
    ann = reader()
    path = destination(upload(ann, record().replace("\n", "\r\n").encode(encoding)))
    assert replay_of(ann.http.get(f"{path}/1"))["names"][:3] == ["Zoë", "<b>", "שרה"]


def test_its_deals_can_be_tried_again_and_sent(reader):
    ann = reader()
    path = destination(upload(ann, record().encode()))
    table = destination(ann.http.post(f"{path}/2/retry", data={"seat": 3, "given": 30}))
    assert play_through(ann, table)["you"] == 3
    link = destination(ann.http.post(f"{path}/2/send", data={"seat": 4, "name": "Ed"}))
    assert replay_of(ann.http.get(f"{link}/0/review/1"))["you"] == 4


@pytest.mark.parametrize(
    ("data", "status", "reason"),
    [
        (b"", 422, "it is empty"),
        (b"\x89PNG\r\n\x1a\n\xff", 422, "not a picture"),
        (b"name,score\nAnn,3", 422, "not a record of Lead"),
        (b"format = 9", 422, "later version"),
        (record(finished=0).encode(), 422, "no finished deal. Deal 1 is not finished: "),
        (record().replace('trumps = "', 'trumps = "X', 1).encode(), 422, "Deal 1, trumps"),
        (b"#" * (limits.RECORD_BYTES + 1), 413, "at most 500 KB"),
        (b"#" * 3_000_000, 413, "at most 500 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(reader, data, status, reason):
    answer = upload(reader(), data)
    assert answer.status_code == status
    assert reason in html.unescape(answer.text)
    assert 'type="file"' in answer.text


def test_a_record_of_just_the_largest_size_opens(reader):
    destination(upload(reader(), record().encode().ljust(limits.RECORD_BYTES, b"\n")))


def test_a_body_of_unknown_length_is_not_read(reader):
    assert reader().http.post("/review", content=iter([b"format = 1"])).status_code == 411


def test_one_address_can_open_only_so_many(reader):
    ann, burst = reader(), limits.OPENED_RECORDS.burst
    statuses = [upload(ann, b"?").status_code for _ in range(burst + 10)]
    assert statuses[:burst] == [422] * burst
    assert 429 in statuses
    destination(upload(reader(), record().encode()))


def typed_text(page):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page.text, re.DOTALL)[1])


def test_the_example_opens_and_a_wrong_change_to_it_is_kept(reader):
    ann = reader()
    example = typed_text(ann.http.get("/review"))
    path = destination(ann.http.post("/review", files={"record": (None, example)}))
    assert replay_of(ann.http.get(f"{path}/1"))["result"]["points"] == [8, 3, 8, 1]
    wrong = example.replace("AS 3S", "AS 2H") + "# </textarea>"
    answer = ann.http.post("/review", files={"record": (None, wrong)})
    assert (answer.status_code, typed_text(answer)) == (422, wrong)
    assert "Deal 1, trick 1" in answer.text


def test_two_players_of_one_name_are_told_apart(reader):
    ann = reader()
    path = destination(upload(ann, record().replace('"Ed"', '"Di"').encode()))
    assert replay_of(ann.http.get(f"{path}/1"))["names"][3:5] == ["Di (1)", "Di (2)"]
    assert all(f">{each}<" in ann.http.get(path).text for each in ("Di (1)", "Di (2)", "D1", "D2"))


def test_a_stand_in_is_marked_in_its_deal_alone(reader):
    match, ann = lead.rules.records.loads(record()), reader()
    match.note_stand_in(1, 3)
    path = destination(upload(ann, dumps(match).encode()))
    assert [replay_of(ann.http.get(f"{path}/{n}"))["stand_ins"] for n in (1, 2)] == [[], [3]]
    assert ann.http.get(path).text.count("A bot made moves for <bdi>Di</bdi>") == 1


def test_after_a_restart_its_buttons_lead_to_the_form_and_say_why(own_server, reader):
    server = own_server("--rollouts", 20)
    ann = reader(at=server)
    path = destination(upload(ann, record().encode()))
    table = destination(ann.http.post(f"{path}/1/retry", data={"seat": 0, "given": 50}))
    assert play_through(ann, table)["practice"]["origin"] == f"{path}/1#move=51"
    server.kill()
    server.start()
    for answer in (ann.http.get(f"{path}/2"), ann.http.post(f"{path}/1/retry")):
        assert "no longer open" in ann.http.get(destination(answer)).text
    assert "no longer open" in ann.http.get(f"{path}/1/findings/0").json()["reason"]
    assert play_through(ann, table)["practice"]["origin"] is None
