/** The shapes that the server gives the lobby's modules. docs/lobby.md describes them. */

/**
 * @typedef {object} Occupant
 * @property {"free" | "taken" | "bot" | "held"} state
 * @property {string | null} name
 * @property {number | null} rating
 * @property {string | null} bot
 * @property {boolean} guest
 * @property {boolean} [staff]
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {"waiting" | "running" | "finished" | "void"} status
 * @property {number} hands
 * @property {boolean} partners
 * @property {number} turn_seconds
 * @property {boolean} private
 * @property {boolean} rated
 * @property {boolean} friendly
 * @property {boolean} may_be_rated It is neither friendly nor of one hand.
 * @property {boolean} auto_start
 * @property {number | null} min_rating
 * @property {number} version
 * @property {number | null} owner
 * @property {string | null} maker Who opened it, if it is private.
 * @property {boolean} [parked] The server cannot read its match, and has stopped it.
 * @property {number} free
 * @property {number[]} idle
 * @property {boolean} open_bots
 * @property {number | null} starts_in
 * @property {number[]} awaited
 * @property {number | null} bots_offered_at
 * @property {Occupant[]} seats
 */

/** @typedef {{name: string, rating: number, guest: boolean} | null} Visitor */

/**
 * What the page of one table, waiting or in play, is told of it and of its visitor.
 * @typedef {object} TableData
 * @property {string} code
 * @property {Visitor} visitor
 * @property {Record<string, string>} phrases
 * @property {number} chatLength
 * @property {boolean} isPrivate
 * @property {boolean} [isContest] A tournament's match, or the daily deal.
 */

/**
 * What a waiting table's page is told besides.
 * @typedef {object} WaitingData
 * @property {Card} table
 * @property {{code: string, message: string} | null} barred Why its visitor would be refused a seat.
 * @property {boolean} startsItself For a practice table, the first time that it is shown.
 * @property {string | null} clubPath The page of the club whose table it is.
 * @property {boolean} warmsUp For a table that "Play now" found, the first time too.
 */

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} guest
 * @property {boolean} [staff]
 * @property {number | null} seat
 * @property {boolean} to_table An onlooker's, which the seated hear too.
 * @property {string} text
 * @property {string} phrase
 */

export {};
