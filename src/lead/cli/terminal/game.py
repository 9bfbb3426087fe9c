"""A match in the terminal, move by move."""

from collections.abc import Mapping

from rich.console import RenderableType
from rich.text import Text

from lead.bots.asking import CheckedBot, MoveFailure
from lead.bots.simple import sensible_move
from lead.cli.exits import printable
from lead.cli.terminal.board import board, trick_taken
from lead.cli.terminal.cards import DIM, NOTICE, WARNING, does, in_a_row, shown
from lead.cli.terminal.prompt import Prompt, RestClaimed, Undo
from lead.cli.terminal.saves import SavedMatch
from lead.cli.terminal.scores import deal_result, standing
from lead.cli.terminal.screen import Screen
from lead.cli.terminal.transcript import hands, transcript, write_lines
from lead.coach.claims import claimed_moves, is_last_trick, winning_order
from lead.rules.chance import derive_seed
from lead.rules.deal import Deal
from lead.rules.match import Match
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.records import MAX_DEALS

_BOT_SECONDS = 0.6
_TRICK_SECONDS = 1.2
_SCORE_SECONDS = 5


class TerminalGame:
    def __init__(
        self,
        screen: Screen,
        match: Match,
        saved: SavedMatch,
        bots: Mapping[int, CheckedBot],
        seed: int,
        rollouts: int | None,
        *,
        auto: bool,
    ) -> None:
        self._screen = screen
        self._match = match
        self._saved = saved
        self._bots = bots
        self._seed = seed
        self._prompt = Prompt(screen, match, rollouts)
        self._prompt.plays_forced_cards = auto
        self._people = [seat for seat in range(match.rules.players) if seat not in bots]
        self._is_shared = len(self._people) > 1
        self._showing = self._people[0] if len(self._people) == 1 else None
        """The seat whose hand is on the screen."""
        self._last_person: int | None = None
        # Nobody should have to sit through the bots' pauses before their first prompt.
        self._is_paced = screen.is_live and not self._people
        self.notices: list[Text] = []
        """Shown under the board until a person has had time to read them."""
        self.save_error: OSError | None = None

    def play(self, most_deals: int | None) -> None:
        """Until somebody wins, or `most_deals` have been finished."""
        match, played = self._match, 0
        try:
            while not match.is_over and played != most_deals:
                deal = match.deal
                if deal is None or deal.is_over:
                    if len(match.deals) == MAX_DEALS:
                        return
                    if played:
                        self._pause_on_the_score()
                    deal = self._next_deal()
                self._play_deal(deal)
                self._show_result(deal)
                played += 1
        finally:
            self._save()
            self._hide_hand()

    def _next_deal(self) -> Deal:
        # Shuffled here, not by the match, so that a seed also holds for one that was loaded.
        match = self._match
        fresh = Deal(match.rules, seed=derive_seed(self._seed, len(match.deals)))
        deal = match.next_deal(fresh.dealt, None if match.deal else fresh.dealer)
        self._last_person = None
        self._save()
        return deal

    def _play_deal(self, deal: Deal) -> None:
        # A card that has just been taken back must not fall again by itself.
        undone_to = None
        while (seat := deal.turn) is not None:
            try:
                if seat in self._bots:
                    move = self._ask_bot(deal, seat)
                elif len(deal.history) != undone_to and self._plays_itself(deal):
                    move = self._forced_card(deal)
                else:
                    move = self._ask(deal, seat)
            except RestClaimed:
                self._claim(deal, seat)
                continue
            except Undo as undo:
                while len(deal.history) > undo.length:
                    taken_back = deal.undo()
                self._save()
                self.notices.append(Text(f"Taken back: {taken_back.words}.", DIM))
                undone_to = undo.length
                continue
            deal.play(move)
            self._save()
            if deal.turn != self._showing:
                self._hide_hand()
            if deal.past_tricks and not deal.trick:
                self._collect_trick(deal)

    def _plays_itself(self, deal: Deal) -> bool:
        is_forced = deal.phase is Phase.PLAY and len(deal.legal_moves) == 1
        is_wanted = is_forced and self._prompt.plays_forced_cards
        return is_last_trick(deal) or (is_wanted and not winning_order(deal.view(deal.turn)))

    def _forced_card(self, deal: Deal) -> Move:
        (card,) = deal.legal_moves
        if self._is_paced:
            self._draw(deal)
            self._screen.hold(_BOT_SECONDS)
        if not is_last_trick(deal):
            self.notices.append(Text.assemble("Played for you: ", shown(card), "."))
        return card

    def _claim(self, deal: Deal, seat: int) -> None:
        hand = winning_order(deal.view(seat))
        for move in claimed_moves(deal):
            deal.play(move)
        self._save()
        self._hide_hand()
        claims = does(self._match.distinct_names[seat], "claim")
        report = Text(f"{claims} the last {len(hand)} tricks with ", NOTICE)
        self.notices.append(Text.assemble(report, *in_a_row(hand), "."))

    def _ask_bot(self, deal: Deal, seat: int) -> Move:
        if self._is_paced:
            self._draw(deal)
        view = deal.view(seat)
        try:
            move = self._bots[seat].move(view)
        except MoveFailure as failure:
            move = sensible_move(view)
            report = printable(
                f"Lead moved for {self._match.distinct_names[seat]}. The bot {failure}"[:300]
            )
            self.notices = [*self.notices[-2:], Text(report, WARNING)]
        self._screen.hold(_BOT_SECONDS)
        return move

    def _ask(self, deal: Deal, seat: int) -> Move:
        self._is_paced = self._screen.is_live
        if self._showing != seat:
            self._draw(deal)
            request = f"Pass the keyboard to {self._match.distinct_names[seat]}, then press Enter."
            self._prompt.wait(request, self._last_person)
            self._showing = seat
        self._last_person = seat
        self._draw(deal)
        self.notices.clear()
        return self._prompt.ask_move(deal.view(seat))

    def _collect_trick(self, deal: Deal) -> None:
        # In a pipe, the next board shows this trick; but after the last there is no next.
        if self._is_paced or (deal.is_over and self._people):
            self._draw(
                deal, trick_taken(deal.past_tricks[-1], self._match.distinct_names), collecting=True
            )
            self._screen.hold(_TRICK_SECONDS)

    def _draw(self, deal: Deal, *remarks: RenderableType, collecting: bool = False) -> None:
        match = self._match
        table = board(deal.view(self._showing), match.distinct_names, len(match.deals), collecting)
        self._screen.draw(table, *self.notices, *remarks)

    def _hide_hand(self) -> None:
        if self._is_shared and self._showing is not None:
            self._showing = None
            self._screen.wipe()

    def _show_result(self, deal: Deal) -> None:
        match, screen = self._match, self._screen
        if self._people or screen.is_live:
            screen.draw(deal_result(match))
            write_lines(screen.console, [*hands(deal, match.distinct_names), []])
        else:
            write_lines(screen.console, transcript(deal, match.distinct_names, len(match.deals)))
        screen.say(*self.notices)
        self.notices.clear()
        if not match.is_over and max(match.scores) >= match.rules.target:
            screen.say(standing(match))

    def _pause_on_the_score(self) -> None:
        if self._people:
            self._prompt.wait("Press Enter for the next deal, or type review.", None)
        else:
            self._screen.hold(_SCORE_SECONDS)

    def _save(self) -> None:
        """A full disk does not end the match: every move tries again."""
        try:
            self._saved.write(self._match)
        except OSError as error:
            if self.save_error is None:
                self.notices.append(Text(printable(f"The match is not saved: {error}"), WARNING))
            self.save_error = error
        else:
            self.save_error = None
