/** The shapes of docs/protocol.md, for the type checker. No page loads this file. */

/**
 * @typedef {object} Meld
 * @property {"run" | "set" | "pair"} kind
 * @property {string[]} tiles
 * @property {number} owner
 * @property {number} number
 * @property {Record<string, "low" | "high">} lay_offs
 * @property {("low" | "high")[]} ends
 * @property {Record<string, number>} swaps
 * @property {("low" | "high")[]} [closed] Ends that take no more in this turn.
 */

/**
 * @typedef {object} Action
 * @property {string} do
 * @property {string} [tile]
 * @property {number} [meld]
 * @property {"low" | "high"} [end]
 * @property {string[][]} [melds]
 * @property {string[][]} [pairs]
 */

/**
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {number | null} rating
 * @property {boolean} [guest]
 * @property {boolean} [staff]
 * @property {string | null} bot
 * @property {"present" | "offline" | "away" | "free" | "bot"} state
 */

/**
 * @typedef {{seat: number, rule: string, amount: number, by: number, tile: string | null}} Charge
 * @typedef {{role: string, base: number, factor: number, fouls: string[], total: number, charges?: Charge[]}} Penalty
 * @typedef {{commitment: string, secret: string, nonces: string[]}} Proof
 * @typedef {{melds: number, pairs: number}} Count
 * @typedef {"no_from_hand" | "no_lay_off" | "pairs_void"} OpeningTerm
 */

/**
 * @typedef {object} Finish
 * @property {number} seat
 * @property {boolean} from_hand
 * @property {boolean} with_pairs
 * @property {boolean} with_okey
 * @property {number} multiplier
 */

/**
 * @typedef {object} Result
 * @property {Finish | null} finish
 * @property {Penalty[]} penalties
 * @property {string} okey
 * @property {string[][]} racks
 * @property {Proof} proof
 * @property {boolean} [void]
 */

/**
 * @typedef {object} Costs A house rule's is there only while that rule is on.
 * @property {number} foul
 * @property {number} flight In rating points.
 * @property {Count} [taken_tile_penalty] Times the tile's number, by the kind of opening.
 * @property {number} [give_back_penalty]
 * @property {number} [okey_swap_penalty]
 * @property {number} [big_opening_bonus]
 */

/**
 * @typedef {object} View
 * @property {number} hand
 * @property {number} hands With one more for each void hand.
 * @property {number} void_hands
 * @property {boolean} unaided
 * @property {boolean} partners
 * @property {number} turn_seconds
 * @property {boolean} rated
 * @property {"daily" | "tournament" | "club"} [occasion]
 * @property {boolean} [shared_deals]
 * @property {boolean} [friendly] Four people began it, and chose that no rating moves.
 * @property {boolean} open_bots
 * @property {string} indicator
 * @property {string} okey
 * @property {string[]} pair_wilds The tiles that pair with any tile.
 * @property {Costs} costs
 * @property {number} starter
 * @property {string[]} rack
 * @property {string[][]} [racks] Never from a match in play: all four, to be shown face up.
 * @property {number} turn
 * @property {"draw" | "play" | "hand_over" | "match_over"} phase
 * @property {number | null} deadline
 * @property {boolean} paused
 * @property {boolean} [plays_out] Whether bots finish the match if nobody ends that wait.
 * @property {number} stock
 * @property {number[]} rack_sizes
 * @property {string[][]} pockets
 * @property {Meld[]} melds
 * @property {string[]} playable
 * @property {({kind: "melds" | "pairs", size: number} | null)[]} openings
 * @property {Count[]} needs
 * @property {OpeningTerm[][]} [opening_terms] What house rules attach to each seat's opening.
 * @property {Count} [big_opening] The sizes that earn the bonus.
 * @property {Count} laid
 * @property {string | null} taken
 * @property {string[]} legal
 * @property {string[][]} fouls
 * @property {number[]} foul_counts
 * @property {Charge[]} charges
 * @property {Seat[]} seats
 * @property {boolean[]} ready
 * @property {number[][]} sheet
 * @property {(string | null)[][]} sheet_names
 * @property {number[]} totals
 * @property {Result[]} results
 * @property {{void: boolean, places: number[] | null, changes: (number | null)[] | null} | null} outcome
 */

/**
 * @typedef {object} Missed
 * @property {number} seq
 * @property {number} hand
 * @property {"move" | "charge" | "hand_end" | "match_end"} kind
 * @property {"bot" | "clock"} [by]
 * @property {Action} [action]
 * @property {string} [foul]
 * @property {number} [cost]
 * @property {{kind: string, size: number}} [opening]
 * @property {number} [score]
 * @property {Charge[]} [charges]
 */

/**
 * @typedef {{missed: Missed[], leaving_cost: number, leaves_at: number | null}} Own
 * @typedef {{seat: number, cost: number, by_absence: boolean}} Departure
 * @typedef {{stand_in: number, limit: number}} Absence
 * @typedef {{seat: number, place: number, change: number | null}} SeatOnOffer
 * @typedef {{refusal: {code: string, message: string} | null, seats: SeatOnOffer[]}} MaySit
 */

/**
 * @typedef {object} Snapshot
 * @property {number} seq
 * @property {number | null} seat
 * @property {View | null} view
 * @property {number} [now]
 * @property {Own | null} [own]
 * @property {Departure | null} [left]
 * @property {Absence} [absence]
 */

export {};
