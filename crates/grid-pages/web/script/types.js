// The types that the scripts of a page share. The scripts are joined into one, so they import nothing.
//
// A cell is a row-major index. A step is one cell of the answer. A frame is what the viewer advances by:
// frame 0 is the start, and each later one plays a step or several.

/**
 * What a problem's `PLAYER` defines as `makePlayer`.
 * @callback MakePlayer
 * @param {string} inputText The input in clean form.
 * @param {number[]} cells The answer, as far as it is legal.
 * @param {Ending} ending
 * @returns {Player}
 */

/**
 * @typedef {object} Ending
 * @property {boolean} isLegal Whether `cells` are a whole legal answer.
 * @property {number[]} rest The faulty step and the one after it, as far as they are on the board.
 */

/**
 * @typedef {object} Player
 * @property {number} frames The last frame.
 * @property {number} start The frame that is shown first.
 * @property {string} [legend] A sentence on how to read the picture.
 * @property {(frame: number) => string} caption
 * @property {(context: CanvasRenderingContext2D, frame: number, view: View) => void} draw In cell units.
 * @property {string} [frameName] What a frame is called, if it is not one step.
 * @property {(frame: number) => number} [stepsAt] How many steps are played, if not one for each frame.
 * @property {(frame: number) => string} score The score so far.
 * @property {(frame: number, cell: number) => string} readout What there is to say of a cell.
 * @property {(frame: number) => number[]} [routeStart] The first cell of a route, and the second if any.
 * @property {(frame: number, isDark: boolean) => [string, string][]} key The colours in a frame, and what they mean.
 * @property {(view: View) => string} [hint] What zooming in would show.
 */

/**
 * The part of the board that is shown, in cells.
 * @typedef {object} View
 * @property {number} scale Pixels to a cell.
 * @property {number} left
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {boolean} isDark
 */

/**
 * One case as a page stores it.
 * @typedef {object} PackedReplay
 * @property {string} title
 * @property {string} verdict
 * @property {number} rows
 * @property {number} cols
 * @property {number} origin The number of the first row and column in an answer.
 * @property {boolean} isAnswered
 * @property {boolean} isLegal
 * @property {boolean} isFailed Whether it scores 0, as a legal but late answer does too.
 * @property {number | null} faultLine
 * @property {[number, number] | null} ringed The row and column that are ringed.
 * @property {string} ringLabel What the ring marks.
 * @property {string} details `Details`, as JSON, deflated and in base64.
 * @property {string} steps The coded steps, deflated and in base64.
 */

/**
 * @typedef {object} Details
 * @property {string} input
 * @property {number} stepCount
 * @property {number[]} rest
 * @property {[number, number][]} lineRuns So many steps, each so many lines after the one before.
 * @property {Chart | null} chart
 * @property {string} stderr
 */

/** @typedef {PackedReplay & Details & { cells: number[], lines: Int32Array }} Replay */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {[number, number]} range The first and the last value of x.
 * @property {number} barWidth How many values of x a bar covers.
 * @property {boolean} isLogarithmic
 * @property {boolean} isOverSteps Whether x counts the answer's steps.
 * @property {string[]} series The name of each part of a bar, if it has several.
 * @property {string} destination What a bar leads to, unless that is plain.
 * @property {Bar[]} bars In order of x.
 */

/** @typedef {{ x: number, values: number[], steps: number, cell: [number, number] }} Bar */

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number | null} y Null for a failure that has no place on the scale.
 * @property {number} row
 * @property {string | null} failure Its kind, such as "fixed" or "broken".
 */

/**
 * @typedef {object} Scatter
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {Point[]} points
 * @property {{ y: number, label: string }[]} rules Lines across the plot. The page explains those with a label.
 * @property {[number, number] | null} band A range of y to shade.
 */
