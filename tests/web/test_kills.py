from harness.kills import survive


def test_kills_under_load_lose_and_double_no_confirmed_move(compiled_bots, data_folder):
    tally = survive(data_folder, kills=3, tables=5, seed=1)
    assert tally["resent"] > 0
    assert tally["moves confirmed"] > 0
    assert (tally["lost"], tally["doubled"], tally["tables that differ on disk"]) == (0, 0, 0)


def test_after_a_kill_the_bot_on_turn_moves_once_somebody_is_back(own_server, person):
    server = own_server("--pace", 10)
    ann = person(server.url)
    code = ann.open_table(company="bots")
    if ann.state["deal"]["legal"]:
        ann.move()
    before = ann.state["deal"]
    server.kill()

    own_server(port=server.port)
    after = ann.visit(code).state["deal"]
    assert after["hand"] == before["hand"]
    assert after["auction"][: len(before["auction"])] == before["auction"]
    assert ann.until_state(lambda state: state["deal"]["move_count"] > after["move_count"])
