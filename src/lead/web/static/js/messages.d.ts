// Made from the Python messages by `python -m lead.web.declarations`. Do not edit.

/** Take an empty seat before the match starts: the one given, or else the first. */
export interface Sit {
  type: "sit";
  id: string;
  version: number;
  name: string;
  seat?: number | null;
}

/** Change one's own name. */
export interface Rename {
  type: "rename";
  id: string;
  version: number;
  name: string;
}

/** Empty a seat before the match starts: one's own or, for the host, anyone's. */
export interface Vacate {
  type: "vacate";
  id: string;
  version: number;
  seat: number;
}

/** Give the empty seats to bots and deal. */
export interface Start {
  type: "start";
  id: string;
  version: number;
}

/** Bid, pass, name trumps, call a card or play one. */
export interface Play {
  type: "play";
  id: string;
  version: number;
  move: string;
}

/** Take all the remaining tricks, being sure of them wherever the unseen cards lie. */
export interface ClaimTricks {
  type: "claim_tricks";
  id: string;
  version: number;
}

/** Ask for the next deal, which comes when every person present has asked. */
export interface Ready {
  type: "ready";
  id: string;
  version: number;
}

/** Go back to before one's last move in this deal, if the other people agree. */
export interface AskUndo {
  type: "undo";
  id: string;
  version: number;
}

/** Against bots, have the rest of this deal played quickly. */
export interface PlayOut {
  type: "play_out";
  id: string;
  version: number;
}

/** Have a bot stand in: for oneself, or for someone who is away or idle. */
export interface HandToBot {
  type: "hand_to_bot";
  id: string;
  version: number;
  seat: number;
}

/** Play one's own seat again, after `hand_to_bot` or `play_out`. */
export interface TakeBack {
  type: "take_back";
  id: string;
  version: number;
}

/** As a watcher, ask the players for a seat: one's own from another browser, or a bot's. */
export interface Claim {
  type: "claim";
  id: string;
  version: number;
  seat: number;
  name: string;
}

/** Having come by the host's invitation during a deal, ask the players to be let back in. */
export interface AskToReturn {
  type: "return";
  id: string;
  version: number;
}

/** Agree to a request or turn it down. Turning down one's own withdraws it. */
export interface AnswerRequest {
  type: "answer";
  id: string;
  version: number;
  request: number;
  agree: boolean;
}

/** Add a line to the chat. */
export interface Say {
  type: "say";
  id: string;
  version: number;
  text: string;
}

/** Ask for the expert's move, which marks the result as assisted. */
export interface AskHint {
  type: "hint";
  id: string;
  version: number;
}

/** As host, allow or forbid hints at a table with other people. */
export interface AllowHints {
  type: "allow_hints";
  id: string;
  version: number;
  allowed: boolean;
}

/** As host, choose how quickly bots move and tricks are collected. */
export interface SetSpeed {
  type: "set_speed";
  id: string;
  version: number;
  speed: "fast" | "normal" | "slow";
}

/** After the match, open another table with the same seats. */
export interface Rematch {
  type: "rematch";
  id: string;
  version: number;
}

/** Play the rest of a guided deal without the guide. */
export interface LeaveGuide {
  type: "leave_guide";
  id: string;
  version: number;
}

/** Ask for a `pong`, to learn whether the socket still lives. */
export interface Ping {
  type: "ping";
}

/** How many play, which variant, and the score that wins. */
export interface Rules {
  players: number;
  variant: "separate" | "team" | "original";
  target: number;
}

/** What was chosen for the table, and what follows from it. */
export interface TableTerms {
  rules: Rules;
  level: string;
  hand_size: number;
  leftover_count: number;
  partner_counts: boolean;
}

/** `bot` is the level playing the seat: a bot's own, or that of a person's stand-in.

`named` is false for a person who has given no name. `awaited` means that the table waits for
them. The `can_` fields say what the receiver may do to this seat. */
export interface SeatState {
  kind: "bot" | "empty" | "person";
  name: string;
  named: boolean;
  bot: string | null;
  present: boolean;
  awaited: boolean;
  idle: boolean;
  ready: boolean;
  score: number;
  assisted: Array<"hints" | "play-out" | "undo">;
  can_vacate: boolean;
  can_hand_to_bot: boolean;
  can_claim: boolean;
  why_no_claim: string | null;
}

export interface SeatMove {
  seat: number;
  move: string;
}

/** `refusal` says why the card cannot be played now; it is null for a legal card. */
export interface HandCard {
  card: string;
  refusal: string | null;
}

/** Cards in the order played. `winner` is null until the trick is complete. */
export interface TrickState {
  leader: number;
  cards: Array<SeatMove>;
  winner: number | null;
}

/** A finished deal, face up. Each list but `leftovers` has an entry for every seat. */
export interface DealResult {
  made: boolean;
  points: Array<number>;
  explanations: Array<string>;
  hands: Array<Array<string>>;
  leftovers: Array<string>;
}

/** The hand with which `seat` claimed the rest of the deal: a trick for each card. */
export interface ClaimedTricks {
  seat: number;
  cards: Array<string>;
}

/** The deal as one seat, or a watcher, may know it.

`legal` is empty off turn. While `collecting`, `trick` is the one just finished and nobody
may move. `partner` is set once this seat knows it, and `partner_public` once all do.
`counted` is the tricks towards the bid, null while that would give the partner away.
A `claimed` deal is over, and while `collecting` the hand is shown in place of its last trick. */
export interface DealState {
  number: number;
  phase: "auction" | "call" | "over" | "play" | "trumps";
  dealer: number;
  turn: number | null;
  move_count: number;
  last_move: SeatMove | null;
  hand: Array<HandCard>;
  legal: Array<string>;
  cards_left: Array<number>;
  auction: Array<SeatMove>;
  bidder: number | null;
  bid: number | null;
  trumps: string | null;
  called: string | null;
  partner: number | null;
  partner_public: boolean;
  counted: number | null;
  collecting: boolean;
  trick: TrickState | null;
  past_tricks: Array<TrickState>;
  tricks: Array<number>;
  result: DealResult | null;
  claimed: ClaimedTricks | null;
}

/** Something that waits for consent: `name` asks to undo the move of `seat`, or to have it.

A `return` is asked by the seat's own player, on a device that came by the host's invitation. */
export interface RequestState {
  id: number;
  kind: "claim" | "return" | "undo";
  name: string;
  seat: number;
  waiting_for: Array<number>;
  yours: boolean;
  can_answer: boolean;
  can_agree: boolean;
}

/** Which commands the receiver may send now. */
export interface Abilities {
  sit: boolean;
  rename: boolean;
  start: boolean;
  ready: boolean;
  undo: boolean;
  play_out: boolean;
  take_back: boolean;
  say: boolean;
  hint: boolean;
  allow_hints: boolean;
  set_speed: boolean;
  rematch: boolean;
  ask_return: boolean;
  claim_tricks: boolean;
}

/** Why not, for those of the `Abilities` whose absence the page explains. */
export interface Reasons {
  sit: string | null;
  start: string | null;
  ready: string | null;
  undo: string | null;
  play_out: string | null;
  say: string | null;
  hint: string | null;
  ask_return: string | null;
}

export interface ShownCard {
  card: string;
  label?: string;
  marked?: boolean;
}

/** How a rule shows in this deal. The page has the rule's own words, by `topic`. */
export interface Lesson {
  topic: "auction" | "call" | "following" | "leading" | "match" | "partner" | "score" | "taking" | "trumps" | "void";
  text: string;
  cards: Array<ShownCard>;
}

/** What the guide of a first deal says now. `move` is the one that `advice` suggests. */
export interface Guide {
  lessons: Array<Lesson>;
  advice: string;
  move: string | null;
}

/** One old deal played again. If `compared`, it is a first attempt at a sent deal.

`earlier_points` is what the seat scored before. `origin` is the path to go back to, null for
a watcher, and null with `origin_is_gone` once there is nothing there. */
export interface PracticeState {
  kind: "retry" | "sent";
  compared: boolean;
  earlier_points: number | null;
  earlier_was_own: boolean;
  origin: string | null;
  origin_is_gone: boolean;
}

/** The whole table, for one receiver. `you` is null for a watcher.

`solo` means one person among bots. `rematch` is the code of the table that follows this one.
`next_level` is offered to somebody who has beaten the bots. `returning_to` is the seat of a
watcher who owns it, but may not see its hand yet. */
export interface TableState {
  type: "state";
  version: number;
  stage: "finished" | "lobby" | "playing";
  terms: TableTerms;
  you: number | null;
  returning_to: number | null;
  host: number | null;
  solo: boolean;
  seats: Array<SeatState>;
  watchers: number;
  deal: DealState | null;
  requests: Array<RequestState>;
  can: Abilities;
  why_not: Reasons;
  hints_allowed: boolean;
  speed: "fast" | "normal" | "slow";
  winner: number | null;
  next_level: string | null;
  rematch: string | null;
  guide: Guide | null;
  practice: PracticeState | null;
}

/** A finished deal. `totals` are the scores after it, and a bot moved in `bot_seats`. */
export interface SheetRow {
  number: number;
  bidder: number;
  bid: number;
  trumps: string;
  called: string;
  partner: number | null;
  made: boolean;
  tricks: Array<number>;
  points: Array<number>;
  totals: Array<number>;
  bot_seats: Array<number>;
}

/** Rows to add to the score sheet, ahead of the state: on connecting, the latest ones. */
export interface SheetRows {
  type: "sheet";
  rows: Array<SheetRow>;
}

/** `id` rises. A line with no `name` is the table's own notice, such as an undo. */
export interface ChatLine {
  id: number;
  seat: number | null;
  name: string | null;
  text: string;
}

/** Lines to add to the chat, ahead of the state: on connecting, all that are kept. */
export interface Chat {
  type: "chat";
  lines: Array<ChatLine>;
}

/** `url` is null while only this computer can reach the server.

`was_shared` tells the person at that computer that a restart has shut their friends out. */
export interface Invitation {
  type: "invitation";
  url: string | null;
  was_shared: boolean;
}

/** A move, with the cards that are equal to it, and its rating as it is to be shown. */
export interface HintChoice {
  moves: Array<string>;
  rating: number;
}

/** The best move and why, good while the deal's `move_count` is unchanged.

`order` is the move in words. `choices` are best first, and `key` says what their ratings
measure: a chance if `for_match`, or else points. `figures` are the other numbers. */
export interface ShownHint {
  type: "hint";
  move_count: number;
  move: string;
  order: string;
  lines: Array<string>;
  key: string;
  for_match: boolean;
  choices: Array<HintChoice>;
  figures: Array<string>;
}

/** The command is on disk. It follows the state that shows its effect. */
export interface Confirmed {
  type: "confirmed";
  id: string;
  version: number;
}

/** The command changed nothing. `id` is null if it was unreadable, or a bot's move. */
export interface Refused {
  type: "refused";
  id: string | null;
  cause: "damaged" | "denied" | "illegal" | "limit" | "stale" | "storage" | "unreadable";
  reason: string;
}

/** The answer to a `ping`. */
export interface Pong {
  type: "pong";
}

/** The last message of a socket that should not be opened again unasked.

`build` is set if the page is from another version of Lead: reloading brings this one. */
export interface Closing {
  type: "closing";
  reason: string;
  build?: string | null;
}

/** A move. `trick` counts from 1, and is 0 before the play; `taker` is set on its last card. */
export interface ReplayStep {
  seat: number;
  move: string;
  phase: "auction" | "call" | "over" | "play" | "trumps";
  occasion: string;
  forced: boolean;
  trick: number;
  taker: number | null;
}

/** A finished deal, face up. `you` is the receiver's seat, if they had one.

`subject` is the seat whose play it is about, if any, and `stand_ins` are those in which a bot
moved for a person. `partner` is set only where one counts. The `steps` from `claimed_from` on
are as a claim plays them, and are not judged. */
export interface Replay {
  type: "replay";
  names: Array<string>;
  you: number | null;
  subject: number | null;
  stand_ins: Array<number>;
  dealer: number;
  bidder: number;
  bid: number;
  partner: number | null;
  steps: Array<ReplayStep>;
  claimed_from: number;
  result: DealResult;
}

/** The marked move `steps[index]`. `cost` is short enough for a badge; `gravity` ranks. */
export interface Mistake {
  index: number;
  move: string;
  better: string;
  occasion: string;
  cost: string;
  gravity: number;
  reason: string | null;
  sentence: string;
}

/** How far one seat's decisions in a deal have been judged. Ask again until all have. */
export interface SeatFindings {
  type: "findings";
  judged: number;
  decisions: number;
  mistakes: Array<Mistake>;
}

/** What the bid was worth after each of the last `steps`. Ask again until it `is_final`.

`turn` is the index of the step that decided the bid. `summary` comes as soon as it is certain. */
export interface OpenCardsLine {
  type: "open_cards";
  tricks: Array<number>;
  is_final: boolean;
  turn: number | null;
  summary: string | null;
}

export type TableCommand = Sit | Rename | Vacate | Start | Play | ClaimTricks | Ready | AskUndo | PlayOut | HandToBot | TakeBack | Claim | AskToReturn | AnswerRequest | Say | AskHint | AllowHints | SetSpeed | Rematch | LeaveGuide;

export type ClientMessage = Sit | Rename | Vacate | Start | Play | ClaimTricks | Ready | AskUndo | PlayOut | HandToBot | TakeBack | Claim | AskToReturn | AnswerRequest | Say | AskHint | AllowHints | SetSpeed | Rematch | LeaveGuide | Ping;

export type ServerMessage = TableState | SheetRows | Chat | Invitation | ShownHint | Confirmed | Refused | Pong | Closing;

export type ReviewMessage = Replay | SeatFindings | OpenCardsLine;
