/** Defines the types that the table shares with its sources of views and events. */

/** @import * as Wire from "./net/wire.js" */

/**
 * @typedef {Wire.PositionView["turn"]} Color
 * @typedef {Wire.Holdings["reserve"]} PieceCounts
 * @typedef {Wire.Traitor} Traitor
 * @typedef {Partial<Wire.RefusalView> & {text?: string}} Refusal
 * @typedef {Wire.CardPreview} CardPreview
 * @typedef {Wire.TableView & Partial<Wire.View> & {seenFrom?: Color}} View Only a live game's view has every
 *   field. With `seenFrom`, the viewer plays both sides, and sees the board from that one.
 * @typedef {import("./storage/seats.js").Seat} Seat
 */

/**
 * @template Union
 * @typedef {Union extends unknown ? keyof Union : never} KeyOfAny
 */

/**
 * Describes any of the server's events. The fields of other types of event may be read, and are undefined.
 * @template [Each=Wire.Event]
 * @typedef {Each extends unknown
 *   ? Each & {n: number} & {[Key in Exclude<KeyOfAny<Wire.Event>, keyof Each>]?: undefined}
 *   : never} GameEvent
 */

/**
 * @typedef {object} Update
 * @property {View} view
 * @property {GameEvent[]} events These happened since the last update.
 * @property {boolean} [reset] The events replace all earlier ones, and nothing is announced.
 */

/**
 * Holds what only a game on the server has.
 * @typedef {object} Live
 * @property {Seat} [seat]
 * @property {{id: string, count: number}} [next] It names the first other game that waits for the player.
 * @property {"connecting" | "online" | "offline"} line
 * @property {Wire.PresenceView} [presence]
 * @property {import("./net/outbox.js").Waiting[]} unanswered These actions date from before a reload.
 * @property {() => import("./net/outbox.js").Waiting[]} unsentMessages
 * @property {() => number | undefined} playTime
 * @property {(seat: Color, name: string, body?: object) => Promise<unknown>} command
 * @property {(answer: string) => Promise<unknown>} rematch
 * @property {(text: string) => Promise<void>} chat
 * @property {() => Promise<Wire.Rescues>} rescues
 * @property {(before: number) => Promise<GameEvent[]>} earlier
 * @property {(before: number) => Promise<GameEvent[]>} earlierChat It fetches all earlier chat at once.
 */

/**
 * A source gives the table views and events, and takes its actions. `act` and `undo` tell the listener before
 * they resolve, and reject with a Refusal.
 * @typedef {object} Source
 * @property {(listener: (update: Update) => void) => (() => void) | void} subscribe
 * @property {(...actions: string[]) => Promise<void>} [act] Only a live game takes several at once.
 * @property {(steps?: number) => Promise<void>} [undo]
 *   An exercise takes back the whole answer unless it is told a number.
 * @property {Live} [live]
 */

export {};
