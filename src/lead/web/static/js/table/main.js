// Wires the table page together.

import { find } from "../dom.js";
import { bindAttention } from "./attention.js";
import { Table } from "./controller.js";
import { bindForcedCards, playForcedCards } from "./forced-cards.js";
import { bindKeyboard, keepFocus, noteFocus } from "./keyboard.js";
import { announce } from "./screen-reader.js";
import { playSounds } from "./sound.js";
import { guardTaps } from "./touch.js";
import { bindUpdating } from "./updating.js";
import { drawActions } from "./views/actions.js";
import { bindChat, drawChat } from "./views/chat.js";
import { drawContract } from "./views/contract.js";
import { drawHand } from "./views/hand.js";
import { bindHint, drawHint } from "./views/hint.js";
import { drawInvitation } from "./views/invitation.js";
import { bindLobby, drawLobby } from "./views/lobby.js";
import { bindMenu, drawMenu } from "./views/menu.js";
import { drawMoment } from "./views/moment.js";
import { bindNaming, drawNaming } from "./views/naming.js";
import { bindNotices, drawNotices } from "./views/notices.js";
import { drawPastTricks } from "./views/past-tricks.js";
import { drawPicker } from "./views/picker.js";
import { drawPlayers } from "./views/players.js";
import { drawPrompt } from "./views/prompt.js";
import { bindResult, drawResult } from "./views/result.js";
import { drawScreen } from "./views/screen.js";
import { drawSeats } from "./views/seats.js";
import { drawSheet, drawStandings } from "./views/sheet.js";
import { drawTrick } from "./views/trick.js";
import { bindWarming } from "./views/warming.js";

const { base = "", code = "" } = find("#table").dataset;

export const table = new Table(base, code);

for (const bind of [
  bindAttention,
  bindChat,
  bindForcedCards,
  bindHint,
  bindKeyboard,
  bindLobby,
  bindMenu,
  bindNaming,
  bindNotices,
  bindResult,
  bindUpdating,
  bindWarming,
  guardTaps,
]) {
  bind(table);
}

table.watch(
  noteFocus,
  drawScreen,
  drawLobby,
  drawInvitation,
  drawNotices,
  drawContract,
  drawSeats,
  drawPicker,
  // Before the hand, from which a card flies to the trick.
  drawTrick,
  drawHand,
  drawPrompt,
  drawActions,
  drawMoment,
  drawResult,
  drawSheet,
  drawStandings,
  drawPastTricks,
  drawPlayers,
  drawNaming,
  drawMenu,
  drawChat,
  drawHint,
  announce,
  playSounds,
  keepFocus,
  playForcedCards,
);
