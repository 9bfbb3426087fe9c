"""The conversation with whoever is at the keyboard."""

from rich.text import Text

from lead.cli.terminal.board import question
from lead.cli.terminal.cards import NOTICE, WARNING, YOU
from lead.cli.terminal.commands import help_page, read_command, suggestion
from lead.cli.terminal.console import announce_compiling
from lead.cli.terminal.scores import score_sheet, standing
from lead.cli.terminal.screen import Quit, Screen
from lead.cli.terminal.transcript import auction_line, trick_line, write_lines
from lead.coach.claims import winning_order
from lead.rules.errors import UnreadableMove
from lead.rules.match import Match
from lead.rules.moves import Move
from lead.rules.notation import read_move
from lead.rules.options import Phase
from lead.rules.view import View

AUTO_IS_FOR_ONE = "Auto is for one person: a keyboard that was not passed would give a hand away"


class Undo(Exception):
    """A person takes back moves, until `length` are left."""

    def __init__(self, length: int) -> None:
        self.length = length


class RestClaimed(Exception):
    """The person on turn takes all the remaining tricks."""


class Prompt:
    """Answers commands by itself, but for `quit`, `undo` and `claim`, which it raises."""

    def __init__(self, screen: Screen, match: Match, rollouts: int | None) -> None:
        self.plays_forced_cards = False
        self._screen = screen
        self._match = match
        self._rollouts = rollouts
        self._people = [seat for seat, bot in enumerate(match.bots) if bot is None]

    def ask_move(self, view: View) -> Move:
        assert view.seat is not None
        name = self._match.distinct_names[view.seat]
        self._screen.say(question(view))
        if winning_order(view):
            offer = f"You are sure of the last {len(view.hand)} tricks: type claim to take them."
            self._screen.say(Text(offer, NOTICE))
        while True:
            line = self._read("Your move > " if name == YOU else f"{name} > ", view, view.seat)
            if not line:
                if len(view.legal_moves) == 1:
                    return view.legal_moves[0]
                self._screen.say(question(view))
                continue
            try:
                move = read_move(line[1:-1] if line[0] + line[-1] == "[]" else line)
            except UnreadableMove as error:
                self._refuse(f"{error}. {suggestion(line)}")
                continue
            if (reason := view.refusal(move)) is None:
                return move
            self._refuse(f"{reason}.")

    def wait(self, request: str, last_person: int | None) -> None:
        """Until Enter is pressed, with no hand on show. An `undo` is the last person's."""
        self._screen.drop_typed_ahead()
        self._screen.say(Text(request, NOTICE))
        while self._read("Enter to go on > ", self._match.deals[-1].view(None), last_person):
            self._refuse(request)

    def _read(self, prompt: str, view: View, asker: int | None) -> str:
        """The next line that is not a command."""
        while command := read_command(line := self._screen.read(prompt).strip()):
            match command:
                case "quit":
                    raise Quit
                case "undo":
                    self._undo(asker)
                case "claim":
                    self._claim(view)
                case "auto":
                    self._switch_auto()
                case "hint":
                    self._hint(view)
                case "last":
                    self._last(view)
                case "review":
                    self._review(view)
                case "score":
                    self._screen.say(score_sheet(self._match), standing(self._match))
                case "rules":
                    from lead.cli.terminal.rules_page import show_rules

                    show_rules(self._screen.console)
                case _:
                    self._screen.say(help_page(view.rules))
        return line

    def _refuse(self, reason: str) -> None:
        self._screen.say(Text(reason, WARNING))

    def _undo(self, asker: int | None) -> None:
        deal = self._match.deals[-1]
        if deal.is_over:
            return self._refuse("The deal is over and scored, so it stands.")
        length = None if asker is None else deal.undo_point(asker)
        if asker is None or length is None:
            return self._refuse("You have made no move in this deal to take back.")
        if len(self._people) > 1:
            names = self._match.distinct_names
            others = ", ".join(names[seat] for seat in self._people if seat != asker)
            self._screen.say(f"{names[asker]} asks to take back a move. Ask: {others}.")
            if self._screen.read("Does everyone agree? (y/n) > ").strip().lower()[:1] != "y":
                return self._refuse("The move stands.")
        raise Undo(length)

    def _claim(self, view: View) -> None:
        if not view.legal_moves or view.phase is not Phase.PLAY:
            return self._refuse("A claim comes on your turn to play, when your hand is showing.")
        if not winning_order(view):
            return self._refuse("You are not sure of all the remaining tricks.")
        raise RestClaimed

    def _switch_auto(self) -> None:
        if len(self._people) > 1:
            return self._refuse(f"{AUTO_IS_FOR_ONE}.")
        self.plays_forced_cards = not self.plays_forced_cards
        if self.plays_forced_cards:
            return self._screen.say("From your next turn, your only legal card plays itself.")
        return self._screen.say("Your only legal card now waits for Enter.")

    def _hint(self, view: View) -> None:
        if not view.legal_moves:
            return self._refuse("A hint comes on your turn, when your hand is showing.")
        from lead.cli.terminal.advice import show_hint
        from lead.coach.hints import hint

        announce_compiling("bots")
        advice = hint(view, rollouts=self._rollouts)
        return show_hint(self._screen.console, advice, self._match.distinct_names)

    def _last(self, view: View) -> None:
        if not view.auction:
            return self._refuse("Nothing has happened yet in this deal.")
        names, tricks = self._match.distinct_names, view.past_tricks
        last = trick_line(len(tricks), tricks[-1], names) if tricks else ["  No trick is finished."]
        return write_lines(self._screen.console, [auction_line(view, names), last])

    def _review(self, view: View) -> None:
        if not view.is_over:
            return self._refuse("A deal can be reviewed when it is over.")
        from lead.cli.terminal.reviewing import show_costliest, show_deal_review

        match, console = self._match, self._screen.console
        number = len(match.deals)
        verdicts = show_deal_review(console, match, number, self._people, self._rollouts)
        for seat in self._people:
            show_costliest(console, match, seat, {number: verdicts})
        return None
