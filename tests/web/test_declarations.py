from lead.web.declarations import PATH, declarations


def test_the_committed_declarations_match_the_messages():
    assert PATH.read_text(encoding="utf-8") == declarations(), "run python -m lead.web.declarations"
