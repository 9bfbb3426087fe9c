import _thread
import subprocess
import sys

import pytest

import lead
from lead.solver import findings, solving
from tests.games import example_deal, play_randomly, random_deal

CALLED = "6 pass 7 pass 8 pass S AD"


def test_the_partners_tricks_count_except_under_separate():
    assert lead.solve(example_deal(CALLED, "team")) == 9
    assert lead.solve(example_deal(CALLED, "separate")) == 5


def test_a_finished_deal_is_worth_what_was_taken():
    deal = random_deal(lead.Rules(5, "team"), 1)
    assert lead.solve(deal) == deal.outcome.counted
    assert lead.solve_moves(deal) == {}


def test_solving_leaves_the_deal_as_it_was():
    deal = example_deal(f"{CALLED} AS 3S")
    before = bytes(deal.state())
    assert tuple(lead.solve_moves(deal)) == deal.legal_moves
    assert bytes(deal.state()) == before


@pytest.mark.parametrize("solve", [lead.solve, lead.solve_moves])
def test_what_cannot_be_solved_is_refused(solve):
    with pytest.raises(ValueError, match="only after its call"):
        solve(example_deal("6 pass 7 pass 8 pass S"))
    with pytest.raises(TypeError, match="needs a Deal"):
        solve(example_deal(CALLED).view(0))
    with pytest.raises(ValueError, match="limit"):
        solve(example_deal(CALLED), limit=-1)


@pytest.mark.parametrize("solve", [lead.solve, lead.solve_moves])
def test_a_limit_gives_the_exact_answer_or_none(solve):
    deal = example_deal(CALLED)
    answers = [solve(deal, limit) for limit in (0, *(4**power for power in range(13)))]
    too_few = answers.count(None)
    assert 2 < too_few < len(answers)
    assert answers[too_few:] == [solve(deal)] * (len(answers) - too_few)


def test_a_search_that_is_often_paused_does_the_same_work(monkeypatch):
    def work():
        solver = solving.Solver(deal := example_deal(CALLED))
        return solver.tricks(deal), solver.positions

    at_once = work()
    monkeypatch.setattr(solving, "_POSITIONS_A_CALL", 7)
    assert work() == at_once


def test_ctrl_c_is_heard_in_the_middle_of_a_search(monkeypatch):
    advance, verdicts = solving.advance, []

    def advance_and_press(*arguments):
        verdicts.append(advance(*arguments))
        if verdicts[-1] == solving.OPEN:
            _thread.interrupt_main()
        return verdicts[-1]

    monkeypatch.setattr(solving, "_POSITIONS_A_CALL", 100)
    monkeypatch.setattr(solving, "advance", advance_and_press)
    with pytest.raises(KeyboardInterrupt):
        lead.solve(example_deal(CALLED))
    assert verdicts.count(solving.OPEN) == 1


def test_a_game_loads_none_of_the_solver():
    code = "import sys, lead.bots; lead.bots.warm_up(); sys.exit('lead.solver' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_one_solver_follows_a_deal_in_any_order_and_refuses_another():
    whole = play_randomly(example_deal(CALLED), 1)
    deals = [whole.before(index) for index in (50, 8, 31, 60, 9, 20)]
    solver = solving.Solver(whole)
    assert list(map(solver.tricks, deals)) == list(map(lead.solve, deals))
    with pytest.raises(ValueError, match="other trumps or other sides"):
        solver.tricks(example_deal(CALLED, "separate"))


def test_memory_stays_within_its_bounds(monkeypatch):
    monkeypatch.setattr(findings, "MOST_LISTS", 256)
    solver = solving.Solver(deal := example_deal(CALLED))
    solver.tricks_by_card(deal)
    assert solver.positions > 50_000
    assert solver._table.size == 256
    assert not any(bytes(solver._table.lists[512]))
    assert not any(bytes(solver._table.findings[256 * findings.FINDINGS_A_LIST]))
