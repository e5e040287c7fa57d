/** The shapes of docs/api.md, and the interface between the table and whatever feeds it. */

/**
 * @typedef {"white" | "black"} Color
 * @typedef {Record<string, number>} PieceCounts
 * @typedef {{at: string, owner: Color, value: number}} Traitor
 * @typedef {Record<string, string | number | (string | number)[]>} Params
 * @typedef {{code?: string, reason?: string, params?: Params, text?: string}} Refusal
 * @typedef {{idle?: boolean, decision?: string, money?: number, traitor?: number}} CardPreview
 * @typedef {{online: boolean, away_since?: number}} SeatPresence
 * @typedef {{white?: SeatPresence, black?: SeatPresence, spectators: number}} Presence
 * @typedef {import("./seats.js").Seat} Seat
 */

/**
 * @typedef {object} Holdings
 * @property {number} money
 * @property {PieceCounts} reserve
 * @property {PieceCounts} captured
 * @property {number} hand_size
 * @property {number[]} [hand]
 */

/**
 * @typedef {object} Position
 * @property {Record<string, string>} board
 * @property {Traitor} traitor
 * @property {Holdings} white
 * @property {Holdings} black
 * @property {number[]} discards
 * @property {number} deck_size
 * @property {Color} turn
 */

/**
 * @typedef {object} Hints
 * @property {boolean} [undo]
 * @property {Record<string, Refusal>} [blocked]
 * @property {number} [save_loses]
 * @property {Record<string, CardPreview>} [cards]
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "over"} status
 * @property {Color} [you]
 * @property {Partial<Record<Color, {name: string, computer?: number}>>} players
 * @property {Record<string, boolean>} [options]
 * @property {{initial?: number, increment?: number, days?: number}} [time_control]
 * @property {{prices: PieceCounts, saving: number, max_money: number, max_hand: number, deck: Record<string, number>}} rules
 * @property {Position} position
 * @property {Record<Color, PieceCounts>} [supply]
 * @property {number} [turn_number]
 * @property {Color} [actor]
 * @property {string} [decision]
 * @property {string} [step]
 * @property {{card?: number, die?: number, left?: number}} [effect]
 * @property {string} [promotion]
 * @property {{kings: string[], traitor: string[]}} [threats]
 * @property {string[]} [legal]
 * @property {Hints} [hints]
 * @property {boolean} [can_abort]
 * @property {{white: number, black: number, running?: Color, since?: number, claim_after?: number}} [clock]
 * @property {Color} [draw_offer]
 * @property {{winner?: Color, reason: string, note?: string}} [result]
 * @property {{commitment: string, offered_by?: Color, id?: string}} [rematch]
 * @property {Record<Color, number>} [score]
 * @property {string} [previous]
 * @property {boolean} [revealed]
 * @property {{commitment: string, entropy?: Partial<Record<Color, string>>, seed?: string}} [fairness]
 */

/**
 * Which other fields an event has depends on its type.
 * @typedef {{n: number, type: string, by?: Color, [field: string]: any}} GameEvent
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
 * @property {"connecting" | "online" | "offline"} line
 * @property {Presence} [presence]
 * @property {import("./net/outbox.js").Waiting} [unanswered] An action from before a reload.
 * @property {() => import("./net/outbox.js").Waiting[]} unsentMessages
 * @property {() => number | undefined} playTime
 * @property {(seat: Color, name: string, body?: object) => Promise<unknown>} command
 * @property {(answer: string) => Promise<unknown>} rematch
 * @property {(text: string) => Promise<void>} chat
 * @property {(before: number) => Promise<GameEvent[]>} earlier
 */

/**
 * Views and events in, actions out. `act` and `undo` tell the listener before they resolve,
 * and reject with a Refusal.
 * @typedef {object} Source
 * @property {(listener: (update: Update) => void) => (() => void) | void} subscribe
 * @property {(action: string) => Promise<void>} [act]
 * @property {() => Promise<void>} [undo]
 * @property {Live} [live]
 */

export {};
