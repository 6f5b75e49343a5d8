// Trees to start from.

/** @type {(value: number, probability: number) => object} */
const draw = (value, probability) => ({ value, probability });

/** @param {number[]} values */
const shared = (...values) => ({ values });

/** @type {Record<string, unknown>} */
export const EXAMPLES = {
  "A small tree": JSON.parse("[[3,12,8],[2,4,6],[14,5,2]]"),
  "A deep cut": JSON.parse("[[[[6,9],[4,8]],[[7,11],[3,5]]],[[[2,10],[5,1]],[[12,7],[8,4]]]]"),
  "A gamble": [
    { name: "safe", kind: "chance", children: [draw(4, 0.5), draw(6, 0.5)] },
    { name: "bold", kind: "chance", children: [draw(20, 0.3), draw(-2, 0.7)] },
  ],
  "Three players": [
    [
      [shared(3, 3, 3), shared(6, 2, 1)],
      [shared(4, 1, 4), shared(2, 5, 2)],
    ],
    [
      [shared(1, 2, 6), shared(7, 1, 1)],
      [shared(5, 4, 1), shared(6, 3, 0)],
    ],
  ],
};
