/** The server's shapes under the browser's names, and the interface between the table and whatever feeds it. */

/** @import * as Wire from "./net/wire.js" */

/**
 * @typedef {Wire.PositionView["turn"]} Color
 * @typedef {Wire.Holdings["reserve"]} PieceCounts
 * @typedef {Wire.Traitor} Traitor
 * @typedef {NonNullable<Wire.RefusalView["params"]>} Params
 * @typedef {Partial<Wire.RefusalView> & {text?: string}} Refusal
 * @typedef {Wire.CardPreview} CardPreview
 * @typedef {Wire.SeatPresence} SeatPresence
 * @typedef {Wire.PresenceView} Presence
 * @typedef {Wire.Holdings} Holdings
 * @typedef {Wire.PositionView} Position
 * @typedef {Wire.TableView & Partial<Wire.View>} View A replay's and the guided game's lack what only a live game has.
 * @typedef {import("./seats.js").Seat} Seat
 */

/**
 * @template Union
 * @typedef {Union extends unknown ? keyof Union : never} KeyOfAny
 */

/**
 * One of the server's events. A field of another type of event may be read, and is undefined.
 * @template [Each=Wire.Event]
 * @typedef {Each extends unknown
 *   ? Each & {n: number} & {[Key in Exclude<KeyOfAny<Wire.Event>, keyof Each>]?: undefined}
 *   : never} GameEvent
 */

/**
 * @typedef {object} Update
 * @property {View} view
 * @property {GameEvent[]} events Those since the last update.
 * @property {boolean} [reset] The events replace all earlier ones, and nothing is announced.
 */

/**
 * What only a game on the server has.
 * @typedef {object} Live
 * @property {Seat} [seat]
 * @property {{id: string, count: number}} [next] The first of the player's other games that wait for them.
 * @property {"connecting" | "online" | "offline"} line
 * @property {Presence} [presence]
 * @property {import("./net/outbox.js").Waiting[]} unanswered The actions from before a reload.
 * @property {() => import("./net/outbox.js").Waiting[]} unsentMessages
 * @property {() => number | undefined} playTime
 * @property {(seat: Color, name: string, body?: object) => Promise<unknown>} command
 * @property {(answer: string) => Promise<unknown>} rematch
 * @property {(text: string) => Promise<void>} chat
 * @property {(before: number) => Promise<GameEvent[]>} earlier
 * @property {(before: number) => Promise<GameEvent[]>} earlierChat All of it.
 */

/**
 * Views and events in, actions out. `act` and `undo` tell the listener before they resolve,
 * and reject with a Refusal.
 * @typedef {object} Source
 * @property {(listener: (update: Update) => void) => (() => void) | void} subscribe
 * @property {(...actions: string[]) => Promise<void>} [act] Only a live game takes several at once.
 * @property {(steps?: number) => Promise<void>} [undo] An exercise takes back the whole answer unless it is told a number.
 * @property {Live} [live]
 */

export {};
