/**
 * Makes a game on the server a Source for the table.
 * @import { Color, GameEvent, Live, Seat, Update, View } from "../types.js"
 * @import { Frame } from "./outbox.js"
 */

import { rematchEntropy, rememberFairness } from "../fairness/notes.js";
import { noteShown } from "../fairness/shown.js";
import { askAs, tokenFor, tokenInUse } from "../storage/seats.js";
import { withoutDrawnCards } from "../table/state/secrets.js";
import { randomId, request, socketUrl } from "./api.js";
import { Connection } from "./connection.js";
import { openSocket } from "./early-socket.js";
import { mergePatch } from "./merge-patch.js";
import { createOutbox } from "./outbox.js";
import { createPlayTime } from "./play-time.js";

const EVENTS_PER_REQUEST = 1000;

/**
 * @param {View} firstView It comes by HTTP, so that a player can act while the socket is still connecting.
 * @param {Seat | undefined} firstSeat
 * @param {(code: string) => void} refused
 *   It is called when the server refuses this seat, page or game for good.
 */
export function createSocketSource(firstView, firstSeat, refused) {
  const path = `api/games/${firstView.id}`;
  const playTime = createPlayTime();
  /** @type {Set<(update: Update) => void>} */
  const listeners = new Set();
  let view = firstView;
  let viewSince = performance.now();
  /** @type {GameEvent[]} */
  let events = [];
  /** @type {Color | undefined} The socket speaks for this colour, which alternates at a shared device. */
  let color;

  const outbox = createOutbox(view.id, (frame) => connection.send(frame));
  const token = (seat = color) => (live.seat && seat ? tokenFor(live.seat, seat) : undefined);
  const flush = (fresh = false) => live.line === "online" && view.you === color && outbox.flush(color, fresh);

  /** @param {GameEvent[]} list */
  const forThisScreen = (list) => (live.seat?.otherToken ? withoutDrawnCards(list) : list);

  /** @param {Color | undefined} seat */
  function sitAs(seat) {
    color = seat;
    askAs(view.id, token());
  }

  /**
   * @param {View} next
   * @param {GameEvent[]} [incoming]
   * @param {boolean} [reset]
   */
  function publish(next, incoming = [], reset = false) {
    if (next.version !== view.version) viewSince = performance.now();
    view = next;
    noteShown(view.id, view, incoming);
    if (view.fairness && view.status !== "over") rememberFairness(view.id, view.fairness);
    const fresh = forThisScreen(incoming);
    events = reset ? fresh : events.concat(fresh);
    for (const listener of [...listeners]) listener({ view, events: fresh, reset });
  }

  /** @param {{view: View, events: GameEvent[]}} snapshot */
  function resume(snapshot) {
    const known = events.at(-1)?.n ?? 0;
    const sameViewer = snapshot.view.you === view.you || Boolean(live.seat?.otherToken);
    const continues = sameViewer && snapshot.events.some(({ n }) => n === known);
    publish(
      snapshot.view,
      continues ? snapshot.events.filter(({ n }) => n > known) : snapshot.events,
      !continues,
    );
    flush(true);
  }

  /** At a shared device the socket changes to the actor's seat, once the other seat's frames are answered. */
  function followActor() {
    const wanted = outbox.waiting()[0]?.seat ?? view.actor;
    if (!live.seat?.otherToken || !wanted || wanted === color) return;
    sitAs(wanted);
    connection.greet();
  }

  /** @type {import("./connection.js").Options["onFrame"]} */
  function receive(frame, roundTrip) {
    if (frame.play_time !== undefined) playTime.sync(frame.play_time, roundTrip, frame.hold);
    if (frame.presence) live.presence = frame.presence;
    if (frame.type === "snapshot") {
      live.line = "online";
      resume(frame);
    } else if (frame.type === "diff") publish(mergePatch(view, frame.patch), frame.events);
    else if (frame.type === "presence") publish(view);
    else if (frame.type === "pong") flush();
    else if (frame.type === "ack" || frame.type === "error") {
      outbox.answer(frame.id, frame.error);
      flush();
    }
    followActor();
  }

  /**
   * @param {Omit<Frame, "id">} frame
   * @param {string} [after]
   */
  function post(frame, after) {
    if (!view.you) return Promise.reject({ code: "no_seat" });
    const answered = outbox.add(view.you, { ...frame, id: randomId() }, after);
    flush();
    return answered;
  }

  /**
   * @param {string} answer
   * @param {Color | undefined} seat
   */
  function answerRematch(answer, seat) {
    const commitment = view.rematch?.commitment;
    const entropy =
      seat && commitment && answer !== "decline" ? rematchEntropy(view.id, seat, commitment) : undefined;
    return request("POST", `${path}/rematch`, { token: token(seat), body: { answer, entropy } });
  }

  const unanswered = () =>
    outbox.waiting().filter(({ seat, frame }) => seat === view.you && frame.type !== "chat");

  /**
   * Sends actions. If an earlier frame is still unanswered, they wait until that frame has succeeded.
   * @param {string[]} actions
   */
  function act(...actions) {
    const last = unanswered().at(-1)?.frame;
    const next = (last?.version ?? 0) + (last?.actions?.length ?? 1);
    const think_ms = Math.round(performance.now() - viewSince);
    if (last && next > view.version)
      return post({ type: "action", version: next, actions, think_ms }, last.id);
    return post({ type: "action", version: view.version, actions, think_ms });
  }

  /** @type {Live} */
  const live = {
    seat: firstSeat,
    line: "connecting",
    unanswered: unanswered(),
    unsentMessages: () => outbox.waiting().filter(({ frame }) => frame.type === "chat"),
    playTime: playTime.now,
    command: (seat, name, body) => request("POST", `${path}/${name}`, { token: token(seat), body }),
    chat: (text) => post({ type: "chat", text }),
    async rematch(answer) {
      await answerRematch(answer, color);
      if (live.seat?.otherToken && answer === "offer")
        await answerRematch("accept", color === "white" ? "black" : "white");
    },
    rescues: () => request("GET", `${path}/rescues`, { retries: 0 }),
    async earlierChat(before) {
      const query = `before=${before}&only=chat&limit=${EVENTS_PER_REQUEST}`;
      const { events } = await request("GET", `${path}/events?${query}`);
      return events.length < EVENTS_PER_REQUEST
        ? events
        : [...(await live.earlierChat(events[0].n)), ...events];
    },
    async earlier(before) {
      return forThisScreen((await request("GET", `${path}/events?before=${before}`)).events);
    },
  };

  sitAs(firstSeat?.color);
  const connection = new Connection({
    open: () => openSocket(socketUrl(`${path}/ws`)),
    timing: { pingMs: 2000, answerMs: 4000, firstPauseMs: 250, longestPauseMs: 3000 },
    greeting: () => [{ type: "hello", token: tokenInUse(view.id) }],
    onFrame: receive,
    onRefused: refused,
    onLost() {
      live.line = "offline";
      publish(view);
    },
  });

  return {
    live,
    view: () => view,

    /** @param {(update: Update) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      listener({ view, events, reset: true });
      return () => void listeners.delete(listener);
    },

    act,
    undo: (steps = 1) => post({ type: "undo", version: view.version, steps }),

    /** @param {Live["next"]} next */
    setNextGame(next) {
      live.next = next;
      publish(view);
    },

    /** @param {Seat | undefined} seat */
    changeSeat(seat) {
      live.seat = seat;
      sitAs(seat?.color);
      live.line = "connecting";
      if (!seat) for (const { frame } of outbox.waiting()) outbox.answer(frame.id, { code: "no_seat" });
      connection.open();
    },
  };
}
